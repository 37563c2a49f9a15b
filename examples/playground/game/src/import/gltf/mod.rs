//! The triangles of a glTF or GLB file's scene, where its nodes put them.

mod file;
mod numbers;
mod surface;
mod tree;

use std::path::Path;

use draco_gltf::Import;
use surefoot::Vector;
use surefoot::nalgebra::Matrix4;

use super::Triangle;
use crate::Outcome;
use numbers::Numbers;
use surface::Surface;
use tree::{Node, Tree};

/// Instances can ask for more triangles than there is memory.
const MOST_TRIANGLES: usize = 20_000_000;

pub fn read(bytes: &[u8], path: &Path) -> Outcome<Vec<Triangle>> {
    let (tree, data) = file::open(bytes, path)?;
    let poses = tree.poses()?;
    let mut triangles = Vec::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        let (Some(mesh), Some(pose)) = (node.mesh, poses[index]) else { continue };
        let name = node.name.as_ref().map_or(index.to_string(), |name| format!("'{name}'"));
        let damaged = |error| format!("the mesh of its node {name} is damaged: {error}");
        let surfaces = Surface::all_of(mesh, &data).map_err(damaged)?;
        let instances = instances(node, &data).map_err(damaged)?;
        let joints = node.skin.map(|skin| joints(skin, &tree, &poses, &data)).transpose().map_err(damaged)?;
        for surface in &surfaces {
            if triangles.len() + surface.faces.len().saturating_mul(instances.len()) > MOST_TRIANGLES {
                return Err(format!("it has over {MOST_TRIANGLES} triangles").into());
            }
            // A skin takes the place of the node's own pose, and is where a quantized mesh has its scale.
            let skinned = joints.as_ref().and_then(|joints| surface.skinned(joints)).transpose();
            let skinned = skinned.map_err(damaged)?;
            let (corners, pose) =
                skinned.as_ref().map_or((&surface.corners, pose), |at| (at, Matrix4::identity()));
            for transform in instances.iter().map(|instance| pose * instance) {
                let place =
                    |corner: usize| -> Vector { transform.transform_point(&corners[corner].into()).coords };
                let is_mirrored = transform.determinant() < 0.0;
                let wound = |&[a, b, c]: &[usize; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
                triangles.extend(surface.faces.iter().map(|face| wound(face).map(place)));
            }
        }
    }
    Ok(triangles)
}

/// The pose of each copy of the node's mesh, within the node.
fn instances(node: &Node, data: &Import) -> Outcome<Vec<Matrix4<f32>>> {
    let Some(instancing) = &node.extensions.instancing else { return Ok(vec![Matrix4::identity()]) };
    let read = |name: &str| {
        instancing.attributes.get(name).map(|&index| Numbers::of_accessor(index, data)).transpose()
    };
    let places = read("TRANSLATION")?.map(|numbers| numbers.rows()).transpose()?;
    let turns = read("ROTATION")?.map(|numbers| numbers.rows()).transpose()?;
    let scales = read("SCALE")?.map(|numbers| numbers.rows()).transpose()?;
    let counts = [places.as_ref().map(Vec::len), turns.as_ref().map(Vec::len), scales.as_ref().map(Vec::len)];
    let count = counts.into_iter().flatten().max().unwrap_or(1);
    if counts.into_iter().flatten().any(|other| other != count) {
        return Err("its instances have unequal numbers of translations, rotations and scales".into());
    }
    let instance = |index: usize| {
        let [place, scale] = [&places, &scales].map(|rows| rows.as_ref().map(|rows| rows[index]));
        tree::compose(place, turns.as_ref().map(|rows| rows[index]), scale)
    };
    Ok((0..count).map(instance).collect())
}

/// Where each joint of a skin takes the corners that follow it.
fn joints(
    skin: usize,
    tree: &Tree,
    poses: &[Option<Matrix4<f32>>],
    data: &Import,
) -> Outcome<Vec<Matrix4<f32>>> {
    let skin = tree.skins.get(skin).ok_or(format!("there is no skin {skin}"))?;
    let binds = skin.inverse_bind_matrices.map(|index| Numbers::of_accessor(index, data)?.rows::<16>());
    let binds = binds.transpose()?.unwrap_or_default();
    let joint = |(index, &node): (usize, &usize)| {
        let pose =
            poses.get(node).copied().flatten().ok_or(format!("its joint {node} is not in the scene"))?;
        Ok(binds.get(index).map_or(pose, |bind| pose * Matrix4::from_column_slice(bind)))
    };
    skin.joints.iter().enumerate().map(joint).collect()
}
