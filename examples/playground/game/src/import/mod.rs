//! Reads a level from an OBJ, glTF or GLB file.

mod gltf;
mod obj;
mod places;
mod warnings;

use std::collections::HashMap;
use std::path::Path;

use surefoot::conformance::{Mesh, Shape};
use surefoot::{Config, Vector};

use crate::Outcome;
use crate::level::{Level, bounds};

/// Counter-clockwise from the front.
type Triangle = [Vector; 3];

/// In metres. Far short of this, `f32` is too coarse to walk on.
const FURTHEST: f32 = 1e6;

/// How the numbers in a level's file are meant.
#[derive(clap::Args, Clone, Copy)]
pub struct Options {
    /// Metres in one unit of the level, such as 0.01 for centimetres
    #[arg(long, default_value_t = 1.0, requires = "level", allow_negative_numbers = true)]
    pub scale: f32,
    /// The level's up is Z, and not Y
    #[arg(long, requires = "level")]
    pub z_up: bool,
    /// Where the feet start, as the panel shows them. By default a place is found
    #[arg(long, value_name = "X,Y,Z", requires = "level", allow_hyphen_values = true, value_parser = point)]
    pub start: Option<Vector>,
}

impl Default for Options {
    fn default() -> Self {
        Self { scale: 1.0, z_up: false, start: None }
    }
}

fn point(text: &str) -> Result<Vector, &'static str> {
    let parts: Option<Vec<f32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let parts = parts.filter(|parts| parts.len() == 3 && parts.iter().all(|part| part.abs() <= FURTHEST));
    parts.map(Vector::from_vec).ok_or("it must be three numbers within a million, such as 4,0,-2.5")
}

/// The level in the file at `path`, with places where a character of this `config` can stand.
pub fn load(path: &Path, options: Options, config: &Config) -> Outcome<Level> {
    if !(options.scale > 0.0 && options.scale.is_finite()) {
        return Err(format!("--scale is {}, but must be above 0 and finite", options.scale).into());
    }
    let in_file = |error| format!("{}: {error}", path.display());
    let mesh = read_mesh(path, options).map_err(in_file)?;
    let feet: Vec<_> = options.start.into_iter().chain(places::find(&mesh, config)?).collect();
    let of_scale = warnings::of_scale(&mesh, options.scale, config);
    if feet.is_empty() {
        let (level, height) = (describe(&mesh), config.capsule.total_height());
        let cause = of_scale.map_or_else(
            || format!("it has {level}, and no floor with room for a character of {height} m. Try --scale, --z-up or --start"),
            |advice| format!("it has no floor with room to stand: {advice}"),
        );
        return Err(in_file(cause.into()).into());
    }
    let name = |index| if index == 0 { "start".to_owned() } else { format!("place {}", index + 1) };
    let of_start = options.start.and_then(|start| warnings::of_start(&mesh, start, config));
    let places = feet.into_iter().enumerate().map(|(index, at)| (name(index), at)).collect();
    let mut level = Level::of(Shape::Mesh(mesh), places);
    level.warnings.extend(of_scale.into_iter().chain(of_start));
    Ok(level)
}

/// The mesh's size, in words.
pub fn describe(mesh: &Mesh) -> String {
    let size = bounds::around(mesh.vertices.iter().copied()).extents();
    format!("{} triangles in {:.1} × {:.1} m, {:.1} m high", mesh.triangles.len(), size.x, size.z, size.y)
}

fn read_mesh(path: &Path, options: Options) -> Outcome<Mesh> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let bytes = std::fs::read(path)?;
    let triangles = match extension.as_str() {
        "obj" => obj::read(&bytes)?,
        "gltf" | "glb" => gltf::read(&bytes, path)?,
        _ => return Err(format!("its extension is '{extension}', but must be obj, gltf or glb").into()),
    };
    let place = |at: Vector| if options.z_up { Vector::new(at.x, at.z, -at.y) } else { at } * options.scale;
    let triangles: Vec<_> = triangles.into_iter().map(|triangle| triangle.map(place)).collect();
    let mut coordinates = triangles.as_flattened().iter().flatten();
    if let Some(bad) = coordinates.find(|part| !(-FURTHEST..=FURTHEST).contains(*part)) {
        return Err(format!("a vertex is at {bad} m, but must be within ±{FURTHEST} m").into());
    }
    let mesh = weld(triangles.into_iter().filter(|triangle| area_normal(triangle).norm() > 0.0));
    if mesh.triangles.is_empty() { Err("it has no faces".into()) } else { Ok(mesh) }
}

/// The triangle's normal, as long as twice its area.
fn area_normal([a, b, c]: &Triangle) -> Vector {
    (b - a).cross(&(c - a))
}

/// The mesh in which corners at the same place are one vertex.
pub(crate) fn weld(triangles: impl Iterator<Item = Triangle>) -> Mesh {
    let (mut vertices, mut known) = (Vec::new(), HashMap::new());
    let mut index = |corner: Vector| {
        *known.entry(corner.map(f32::to_bits)).or_insert_with(|| {
            vertices.push(corner.into());
            vertices.len() as u32 - 1
        })
    };
    let triangles = triangles.map(|triangle| triangle.map(&mut index)).collect();
    Mesh { vertices, triangles }
}
