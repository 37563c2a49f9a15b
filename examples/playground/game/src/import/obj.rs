//! The faces of an OBJ file.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use surefoot::Vector;

use super::{Triangle, area_normal};
use crate::Outcome;

pub fn read(bytes: &[u8]) -> Outcome<Vec<Triangle>> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let options = tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let no_materials = |_: &_| Ok(Default::default());
    let (models, _) = tobj::load_obj_buf(&mut text.as_bytes(), &options, no_materials)
        .map_err(|error| format!("it is not valid OBJ: {error}"))?;
    let mut triangles = Vec::new();
    for tobj::Model { mesh, .. } in models {
        let (positions, _) = mesh.positions.as_chunks::<3>();
        let mut corners = mesh.indices.iter().map(|&index| positions[index as usize]);
        // It lists no arities for a mesh of triangles alone.
        for arity in mesh.face_arities.iter().copied().chain(std::iter::repeat(3)) {
            let face: Vec<_> = corners.by_ref().take(arity as usize).collect();
            if face.is_empty() {
                break;
            }
            triangles.extend(triangulate(&face));
        }
    }
    Ok(triangles)
}

/// `tobj` would make a fan, which covers the notch of a concave face.
fn triangulate(face: &[[f32; 3]]) -> Vec<Triangle> {
    let triangle = |corners: &[usize; 3]| corners.map(|index| Vector::from(face[index]));
    let fan: Vec<_> = (2..face.len()).map(|last| triangle(&[0, last - 1, last])).collect();
    let front: Vector = fan.iter().map(area_normal).sum();
    if !fan.iter().any(|part| area_normal(part).dot(&front) < 0.0) {
        return fan;
    }
    let (mut flat, mut indices) = (Vec::new(), Vec::new());
    project3d_to_2d(
        &face.iter().map(|corner| corner.map(f64::from)).collect::<Vec<_>>(),
        face.len(),
        &mut flat,
    );
    Earcut::new().earcut(flat, &[], &mut indices);
    let wind =
        |[a, b, c]: Triangle| if area_normal(&[a, b, c]).dot(&front) < 0.0 { [a, c, b] } else { [a, b, c] };
    indices.as_chunks().0.iter().map(triangle).map(wind).collect()
}
