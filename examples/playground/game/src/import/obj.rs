//! The faces of an OBJ file.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use surefoot::Vector;

use super::{Triangle, area_normal};
use crate::Outcome;

/// Only vertices and faces are read, so nothing else in the file can be wrong.
pub fn read(bytes: &[u8]) -> Outcome<Vec<Triangle>> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
    let (mut vertices, mut faces, mut words) = (Vec::new(), Vec::new(), Vec::new());
    let mut lines = (1..).zip(text.split(['\n', '\r'])).peekable();
    while let Some((number, line)) = lines.next() {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        let is_last = lines.peek().is_none();
        words.extend(line.trim_end_matches('\\').split_whitespace());
        let on_line = |cause| format!("line {number}: {cause}");
        match words.as_slice() {
            ["v" | "f", ..] if line.ends_with('\\') && !is_last => continue,
            ["v", numbers @ ..] => vertices.push(vertex(numbers).map_err(on_line)?),
            // Elsewhere, that is how some programs write a loose edge.
            ["f", corners @ ..] if corners.len() < 3 && is_last => {
                return Err(on_line("the file ends in the middle of a face".to_owned()).into());
            }
            ["f", corners @ ..] => {
                let face = corners.iter().map(|corner| index(corner, vertices.len()));
                faces.push((number, face.collect::<Result<Vec<_>, _>>().map_err(on_line)?));
            }
            _ => {}
        }
        words.clear();
    }
    let mut triangles = Vec::new();
    for (number, face) in faces {
        let count = vertices.len();
        let lacks = |index| format!("line {number}: a face uses vertex {}, but there are {count}", index + 1);
        let corners = face.into_iter().map(|index| vertices.get(index).copied().ok_or_else(|| lacks(index)));
        triangles.extend(triangulate(&corners.collect::<Result<Vec<_>, _>>()?));
    }
    Ok(triangles)
}

/// A weight or a colour may follow the three coordinates.
fn vertex(words: &[&str]) -> Result<[f32; 3], String> {
    let Some([x, y, z]) = words.first_chunk() else {
        return Err(format!("a vertex has {} numbers, but needs 3", words.len()));
    };
    let number = |word: &str| {
        let number = word.parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| format!("a vertex has '{word:.20}', which is not a finite number"))
    };
    Ok([number(x)?, number(y)?, number(z)?])
}

/// The index from 0 of the vertex in a corner such as `7/2/5`. A negative one counts back from the `count` so far.
fn index(corner: &str, count: usize) -> Result<usize, String> {
    let word = corner.split('/').next().unwrap_or_default();
    match word.parse::<isize>() {
        Ok(number @ 1..) => Ok(number.unsigned_abs() - 1),
        Ok(number) if number < 0 => count
            .checked_add_signed(number)
            .ok_or_else(|| format!("a face uses vertex {number}, but {count} come before it")),
        _ => Err(format!("a face has '{corner:.20}', which is not the number of a vertex")),
    }
}

/// A fan would cover the notch of a concave face.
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
