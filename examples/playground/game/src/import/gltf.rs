//! The triangles of a glTF or GLB file's scene, where its nodes put them.

use std::collections::HashSet;
use std::path::Path;

use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::{Data, Source};
use gltf::mesh::Mode;
use gltf::{Document, Gltf, Node, Primitive, Semantic};
use surefoot::Vector;
use surefoot::nalgebra::Matrix4;

use super::Triangle;
use crate::Outcome;

/// The extensions that change where triangles are, or how they are stored. All others can be ignored.
const UNREADABLE: [(&str, &str); 5] = [
    ("KHR_draco_mesh_compression", "compression"),
    ("EXT_meshopt_compression", "compression"),
    ("KHR_meshopt_compression", "compression"),
    ("KHR_mesh_quantization", "quantization"),
    ("EXT_mesh_gpu_instancing", "GPU instances"),
];

pub fn read(bytes: &[u8], path: &Path) -> Outcome<Vec<Triangle>> {
    let invalid = |error| format!("it is not valid glTF: {error}");
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Gltf { document, mut blob } = Gltf::from_slice_without_validation(bytes).map_err(invalid)?;
    if let Some((name, what)) =
        UNREADABLE.iter().find(|(name, _)| document.extensions_used().any(|used| used == *name))
    {
        return Err(
            format!("it uses {name}, which the playground cannot read: export it without {what}").into()
        );
    }
    let document = Document::from_json(geometry_of(document)?).map_err(invalid)?;
    let read_buffer = |buffer: gltf::Buffer<'_>| {
        let name = match buffer.source() {
            Source::Uri(uri) if !uri.starts_with("data:") => uri.to_owned(),
            _ => buffer.index().to_string(),
        };
        match Data::from_source_and_blob(buffer.source(), path.parent(), &mut blob) {
            Ok(data) if data.len() >= buffer.length() => Ok(data),
            Ok(data) => Err(format!("its buffer {name} has {} of {} bytes", data.len(), buffer.length())),
            Err(error) => Err(format!("its buffer {name} cannot be read: {error}")),
        }
    };
    let buffers = document.buffers().map(read_buffer).collect::<Result<Vec<_>, _>>()?;

    let scene = document.default_scene().or(document.scenes().next()).ok_or("it has no scene")?;
    let mut nodes: Vec<(Node<'_>, Matrix4<f32>)> =
        scene.nodes().map(|node| (node, Matrix4::identity())).collect();
    let (mut triangles, mut seen) = (Vec::new(), HashSet::new());
    while let Some((node, parent)) = nodes.pop() {
        if !seen.insert(node.index()) {
            return Err(format!("its node {} has two parents, or is its own", node.index()).into());
        }
        let transform = parent * Matrix4::from(node.transform().matrix());
        let place = |corner: Vector| transform.transform_point(&corner.into()).coords;
        let is_mirrored = transform.determinant() < 0.0;
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let name = node.name().map_or(node.index().to_string(), |name| format!("'{name}'"));
            let faces =
                faces(&primitive, &buffers).ok_or(format!("the mesh of its node {name} is damaged"))?;
            triangles.extend(
                faces.iter().map(|&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(place)),
            );
        }
        nodes.extend(node.children().map(|child| (child, transform)));
    }
    Ok(triangles)
}

/// The document without its looks, which may need extensions that `gltf` would refuse.
fn geometry_of(document: Document) -> Outcome<gltf::json::Root> {
    let mut root = document.into_json();
    for primitive in root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.material = None;
        // `gltf` would look these up before it checks them.
        if let Some(bad) = primitive.attributes.values().find(|index| index.value() >= root.accessors.len()) {
            return Err(format!("a mesh uses accessor {bad}, but there are {}", root.accessors.len()).into());
        }
    }
    let gltf::json::Root {
        accessors, asset, buffers, buffer_views, scene, scenes, meshes, mut nodes, ..
    } = root;
    nodes.iter_mut().for_each(|node| (node.camera, node.skin) = (None, None));
    Ok(gltf::json::Root {
        accessors,
        asset,
        buffers,
        buffer_views,
        scene,
        scenes,
        meshes,
        nodes,
        ..Default::default()
    })
}

/// `None` if the primitive's data is not what it has to be.
fn faces(primitive: &Primitive<'_>, buffers: &[Data]) -> Option<Vec<Triangle>> {
    // `gltf` takes the types and the sizes on trust.
    let is = |accessor: gltf::Accessor<'_>, dimensions, types: &[DataType]| {
        let stride = accessor.view().and_then(|view| view.stride()).unwrap_or(usize::MAX);
        accessor.dimensions() == dimensions
            && types.contains(&accessor.data_type())
            && accessor.count() > 0
            && stride >= accessor.size()
    };
    let whole_numbers = [DataType::U8, DataType::U16, DataType::U32];
    if !is(primitive.get(&Semantic::Positions)?, Dimensions::Vec3, &[DataType::F32])
        || !primitive.indices().is_none_or(|indices| is(indices, Dimensions::Scalar, &whole_numbers))
    {
        return None;
    }
    let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()]));
    let mut corners: Vec<_> = reader.read_positions()?.map(Vector::from).collect();
    if primitive.indices().is_some() {
        let indices = reader.read_indices()?.into_u32();
        corners = indices.map(|index| corners.get(index as usize).copied()).collect::<Option<_>>()?;
    }
    let lasts = 2..corners.len();
    Some(match primitive.mode() {
        Mode::Triangles => corners.as_chunks().0.to_vec(),
        Mode::TriangleFan => lasts.map(|last| [0, last - 1, last].map(|index| corners[index])).collect(),
        Mode::TriangleStrip => lasts
            .map(|last| [last - 2 + last % 2, last - 1 - last % 2, last].map(|index| corners[index]))
            .collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    })
}
