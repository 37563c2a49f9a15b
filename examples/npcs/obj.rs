//! Reads a level from an OBJ file.

use std::path::Path;

/// The vertices and the triangles of all its objects.
pub type Mesh = (Vec<[f32; 3]>, Vec<[u32; 3]>);

pub fn load(path: &Path) -> Result<Mesh, String> {
    let in_file = |error: &dyn std::fmt::Display| format!("{}: {error}", path.display());
    let text = std::fs::read_to_string(path).map_err(|error| in_file(&error))?;
    let options =
        tobj::LoadOptions { triangulate: true, ignore_points: true, ignore_lines: true, single_index: false };
    let no_materials = |_: &Path| Ok(Default::default());
    let (models, _) =
        tobj::load_obj_buf(&mut text.trim_start_matches('\u{feff}').as_bytes(), &options, no_materials)
            .map_err(|error| in_file(&error))?;
    let (mut vertices, mut triangles) = Mesh::default();
    for tobj::Model { mesh, .. } in models {
        let first = vertices.len() as u32;
        vertices.extend(mesh.positions.as_chunks().0);
        triangles
            .extend(mesh.indices.as_chunks().0.iter().map(|triangle| triangle.map(|index| first + index)));
    }
    if triangles.is_empty() {
        return Err(in_file(&"it has no faces, but must be an OBJ level"));
    }
    Ok((vertices, triangles))
}
