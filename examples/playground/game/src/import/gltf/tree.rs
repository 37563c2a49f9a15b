//! The nodes of a glTF file, and where each one is.

use std::collections::HashMap;

use serde::Deserialize;
use surefoot::nalgebra::{Matrix4, UnitQuaternion};

use crate::Outcome;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tree {
    scene: usize,
    scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub skins: Vec<Skin>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scene {
    nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Option<String>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub extensions: Extensions,
    children: Vec<usize>,
    matrix: Option<[f32; 16]>,
    translation: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
}

#[derive(Default, Deserialize)]
pub struct Extensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub struct Instancing {
    /// The index of the accessor for each of `TRANSLATION`, `ROTATION` and `SCALE`.
    pub attributes: HashMap<String, usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skin {
    pub joints: Vec<usize>,
    pub inverse_bind_matrices: Option<usize>,
}

impl Tree {
    /// Where each node is in the world, if it is in the scene.
    pub fn poses(&self) -> Outcome<Vec<Option<Matrix4<f32>>>> {
        let scene = self.scenes.get(self.scene).ok_or("it has no scene")?;
        let mut poses = vec![None; self.nodes.len()];
        let mut open: Vec<_> = scene.nodes.iter().map(|&index| (index, Matrix4::identity())).collect();
        while let Some((index, parent)) = open.pop() {
            let node = self
                .nodes
                .get(index)
                .ok_or_else(|| format!("its scene has a node {index}, but the file does not"))?;
            let parts = || compose(node.translation, node.rotation, node.scale);
            let pose = parent * node.matrix.map_or_else(parts, |matrix| Matrix4::from_column_slice(&matrix));
            if poses[index].replace(pose).is_some() {
                return Err(format!("its node {index} has two parents, or is its own").into());
            }
            open.extend(node.children.iter().map(|&child| (child, pose)));
        }
        Ok(poses)
    }
}

/// Scales, turns and then moves. A quantized rotation is only nearly of unit length.
pub fn compose(
    translation: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> Matrix4<f32> {
    let rotation =
        rotation.and_then(|rotation| UnitQuaternion::try_new(rotation.into(), 0.0)).unwrap_or_default();
    let scaled = rotation.to_homogeneous().prepend_nonuniform_scaling(&scale.unwrap_or([1.0; 3]).into());
    scaled.append_translation(&translation.unwrap_or_default().into())
}
