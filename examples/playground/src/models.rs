//! The meshes and materials of a level's pieces.

use playground_game::level::{Color, Piece, STONE, TOO_STEEP, WALKABLE};
use surefoot::conformance::{self, PropKind, Shape};
use three_d::*;

pub type Model = Gm<Mesh, PhysicalMaterial>;

/// A face whose normal points up by less than this is a wall, and by more than `FLAT` a floor.
const UPRIGHT: f32 = 0.17;
const FLAT: f32 = 0.996;

pub fn model(context: &Context, mesh: &CpuMesh, albedo: Srgba, albedo_texture: Option<CpuTexture>) -> Model {
    let material = CpuMaterial { albedo, albedo_texture, roughness: 0.9, ..Default::default() };
    Gm::new(Mesh::new(context, mesh), PhysicalMaterial::new(context, &material))
}

/// A piece that `is_floor` has a square for each metre. A mesh shows which of its faces are too steep for `max_slope_degrees`.
pub fn piece(context: &Context, piece: &Piece, is_floor: bool, max_slope_degrees: f32) -> Model {
    let mesh = match &piece.prop.shape {
        Shape::Box(half_extents) => {
            let corners = CpuMesh::cube().positions.to_f32();
            faceted(
                corners.iter().map(|corner| corner.zip(Vec3::from(*half_extents), |a, b| a * b)).collect(),
            )
        }
        Shape::Ball(radius) => {
            let ball = CpuMesh::sphere(32);
            let points = ball.positions.to_f32().into_iter().map(|point| point * *radius).collect();
            CpuMesh { positions: Positions::F32(points), ..ball }
        }
        Shape::Mesh(mesh) => by_slope(mesh, max_slope_degrees.to_radians().cos()),
        _ => unreachable!("a level has only boxes, balls and meshes"),
    };
    let ([r, g, b], alpha) = (piece.color, if piece.prop.kind == PropKind::Sensor { 150 } else { 255 });
    model(context, &mesh, Srgba::new(r, g, b, alpha), is_floor.then(checkers))
}

/// Flat triangles, three corners each, with a texture of two metres laid along the nearest axis.
fn faceted(corners: Vec<Vec3>) -> CpuMesh {
    let normal = |face: &[Vec3]| [(face[1] - face[0]).cross(face[2] - face[0]).normalize(); 3];
    let normals: Vec<_> = corners.chunks(3).flat_map(normal).collect();
    let uv = |(at, normal): (&Vec3, &Vec3)| {
        let (at, normal) = (at / 2.0, normal.map(f32::abs));
        if normal.y >= normal.x.max(normal.z) {
            vec2(at.x, at.z)
        } else {
            vec2(if normal.x > normal.z { at.z } else { at.x }, at.y)
        }
    };
    let uvs = Some(corners.iter().zip(&normals).map(uv).collect());
    CpuMesh { positions: Positions::F32(corners), normals: Some(normals), uvs, ..Default::default() }
}

fn by_slope(mesh: &conformance::Mesh, least_rise: f32) -> CpuMesh {
    let corners = mesh.triangles.as_flattened().iter().map(|&index| mesh.vertices[index as usize].into());
    let mesh = faceted(corners.collect());
    let color = |normal: &Vec3| -> Color {
        match normal.y {
            FLAT.. => [200, 204, 196],
            rise if rise >= least_rise => WALKABLE,
            UPRIGHT.. => TOO_STEEP,
            _ => STONE,
        }
    };
    let colors =
        mesh.normals.iter().flatten().map(color).map(|[r, g, b]| Srgba::new_opaque(r, g, b)).collect();
    CpuMesh { colors: Some(colors), ..mesh }
}

fn checkers() -> CpuTexture {
    const SIZE: u32 = 128;
    let shade =
        |index: u32| if (index % SIZE < SIZE / 2) == (index / SIZE < SIZE / 2) { [255; 3] } else { [230; 3] };
    let data = TextureData::RgbU8((0..SIZE * SIZE).map(shade).collect());
    CpuTexture { data, width: SIZE, height: SIZE, ..Default::default() }
}
