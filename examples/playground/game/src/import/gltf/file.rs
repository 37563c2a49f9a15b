//! Opens a glTF or GLB file with its buffers, and without its looks.

use std::path::Path;

use draco_gltf::{
    ExternalFilePolicy, FileResourceResolver, GltfError, Import, ImportOptions, ResourceLimits,
    ResourceResolver, import_slice_with_options, parse_gltf_container,
};
use serde::Deserialize;
use serde_json::Value;

use super::tree::Tree;
use crate::Outcome;

/// The URI that a GLB's own buffer goes by here.
const INSIDE: &str = "glb:";
/// In one buffer or accessor. A damaged length could ask for all memory.
const MOST_BYTES: usize = 1 << 31;
/// Where a primitive lists the attributes that its Draco stream holds.
const IN_DRACO: &str = "/extensions/KHR_draco_mesh_compression/attributes";
/// The attributes that say where a corner is.
const PLACING: [&str; 3] = ["POSITION", "JOINTS_0", "WEIGHTS_0"];

pub fn open(bytes: &[u8], path: &Path) -> Outcome<(Tree, Import)> {
    let container = parse_gltf_container(bytes).map_err(|error| invalid(error.into()))?;
    let (text, ..) = encoding_rs::UTF_8.decode(container.json);
    let not_json = |error| format!("it is not valid glTF: {error}");
    // Some exporters pad a GLB's text with zeros.
    let mut root: Value = serde_json::from_str(text.trim_end_matches('\0')).map_err(not_json)?;
    let tree = Tree::deserialize(&root).map_err(not_json)?;
    let mut in_draco = Vec::new();
    for primitives in list(&mut root, "meshes").filter_map(|mesh| mesh.get_mut("primitives")?.as_array_mut())
    {
        primitives.retain(has_faces);
        primitives.iter_mut().for_each(drop_looks);
        in_draco.extend(primitives.iter_mut().flat_map(unhook_draco));
    }
    for index in in_draco {
        root.pointer_mut(&format!("/accessors/{index}/count"))
            .into_iter()
            .for_each(|count| *count = 1.into());
    }
    if let Some(Value::Object(first)) = list(&mut root, "buffers").next().filter(|_| container.bin.is_some())
    {
        first.entry("uri").or_insert(INSIDE.into());
    }
    list(&mut root, "buffers").for_each(skip_fallback);
    let beside = FileResourceResolver::new(path.parent().unwrap_or(path), ExternalFilePolicy::Allow);
    let buffers = Buffers { inside: container.bin.unwrap_or_default(), beside };
    let limits = ResourceLimits { max_resource_bytes: Some(MOST_BYTES), ..ResourceLimits::default() };
    let options = ImportOptions { resolver: Some(&buffers), limits, ..ImportOptions::default() };
    Ok((tree, import_slice_with_options(root.to_string().as_bytes(), &options).map_err(invalid)?))
}

fn invalid(error: draco_gltf::Error) -> String {
    format!("it is not valid glTF: {}", cause(error))
}

/// The error's own words, without those of each layer that it came through.
pub fn cause(error: draco_gltf::Error) -> String {
    use draco_gltf::Error::{Container, Extension, Validation};
    match error {
        Container(GltfError::InvalidGlb(words) | GltfError::InvalidGltf(words)) | Extension(words) => words,
        Validation(faults) => faults.join(", "),
        error => error.to_string(),
    }
}

fn list<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// Modes 0 to 3 are points and lines.
fn has_faces(primitive: &Value) -> bool {
    primitive["mode"].as_u64().is_none_or(|mode| mode > 3) && !primitive["attributes"]["POSITION"].is_null()
}

/// Normals, colours and texture coordinates are then neither read nor checked.
fn drop_looks(primitive: &mut Value) {
    for path in ["/attributes", IN_DRACO] {
        if let Some(Value::Object(attributes)) = primitive.pointer_mut(path) {
            attributes.retain(|name, _| PLACING.contains(&name.as_str()));
        }
    }
}

/// A Draco encoder can merge corners and drop flat faces after the exporter has counted them, and `draco_gltf` would refuse
/// such counts. This removes the primitive's count of indices, and returns the accessors whose counts must not be held to.
fn unhook_draco(primitive: &mut Value) -> Vec<u64> {
    let Some(Value::Object(streamed)) = primitive.pointer(IN_DRACO) else { return Vec::new() };
    let accessors = streamed.keys().filter_map(|name| primitive["attributes"][name].as_u64()).collect();
    primitive.as_object_mut().into_iter().for_each(|keys| _ = keys.remove("indices"));
    accessors
}

/// Meshopt is decoded into a buffer that has either no data, or a plain copy for older readers, which may be missing.
fn skip_fallback(buffer: &mut Value) {
    let is_marked = |name| buffer["extensions"][name]["fallback"] == true;
    let is_copy = is_marked("EXT_meshopt_compression") || is_marked("KHR_meshopt_compression");
    if is_copy && let Value::Object(keys) = buffer {
        keys.remove("uri");
    }
}

struct Buffers<'a> {
    inside: &'a [u8],
    beside: FileResourceResolver,
}

impl ResourceResolver for Buffers<'_> {
    fn resolve(&self, uri: &str) -> Result<Vec<u8>, GltfError> {
        if uri == INSIDE {
            return Ok(self.inside.to_vec());
        }
        let named = |error| GltfError::InvalidGltf(format!("its buffer {uri} cannot be read: {error}"));
        self.beside.resolve(uri).map_err(named)
    }
}
