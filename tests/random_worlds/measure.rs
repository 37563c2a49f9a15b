//! Measures a capsule against the geometry, with nothing of the controller's.

use surefoot::Vector;
use surefoot::rapier3d::prelude as parry;

/// Nothing further from the capsule than this is measured, in metres.
pub const NEAR: f32 = 0.15;

/// Where one convex piece is nearest to the capsule, relative to the capsule's centre.
#[derive(Clone, Copy)]
pub struct Nearest {
    pub gap: f32,
    pub point: Vector,
    pub normal: Vector,
    pub can_move: bool,
}

/// Each piece of `shape` that is near the capsule, which is at the origin. They are measured from
/// points along its axis: Parry's contact query can be decimetres off.
pub fn nearest(
    pose: &parry::Pose,
    shape: &dyn parry::Shape,
    capsule: &parry::Capsule,
    can_move: bool,
) -> Vec<Nearest> {
    let (axis, mut found) = (capsule.segment.transformed(&pose.inverse()), Vec::new());
    let mut measure = |piece: &dyn parry::Shape| {
        let points = (0..=16).map(|step| axis.a.lerp(axis.b, step as f32 / 16.0));
        let pairs = points.map(|point| (point, piece.project_local_point(point, true).point));
        let (on_axis, point) = pairs.min_by(|a, b| a.0.distance(a.1).total_cmp(&b.0.distance(b.1))).unwrap();
        let normal = pose.rotation * (on_axis - point).normalize_or_zero();
        let [point, normal] = [*pose * point, normal].map(|vector| Vector::from(vector.to_array()));
        let gap = Vector::from((*pose * on_axis).to_array()).metric_distance(&point) - capsule.radius;
        found.extend((gap < NEAR).then_some(Nearest { gap, point, normal, can_move }));
    };
    let bounds = axis.local_aabb().add_half_extents(parry::Vector::splat(capsule.radius + NEAR));
    match shape.as_typed_shape() {
        _ if !parry::BoundingVolume::intersects(&shape.compute_local_aabb(), &bounds) => {}
        parry::TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&bounds, &mut |_, face| measure(face))
        }
        parry::TypedShape::TriMesh(mesh) => {
            mesh.bvh().intersect_aabb(&bounds).for_each(|face| measure(&mesh.triangle(face)))
        }
        _ => measure(shape),
    }
    found
}

/// What the pieces within `range` leave of a horizontal `wish`, if steps are taken for walls: the
/// longest part of it that leads into no wall, neither level nor along any floor.
pub fn way_to_slide(pieces: &[Nearest], range: f32, wish: Vector) -> Vector {
    let is_seam = |piece: &Nearest| {
        let covers = |other: &Nearest| {
            let is_in_plane = (piece.point - other.point).dot(&other.normal) < 1e-4;
            other.gap < piece.gap && is_in_plane && other.normal.dot(&piece.normal) > 0.9
        };
        pieces.iter().any(covers)
    };
    let normals =
        pieces.iter().filter(|piece| piece.gap < range && !is_seam(piece)).map(|piece| piece.normal);
    let (floors, walls): (Vec<_>, Vec<_>) = normals.partition(|normal| normal.y > 42f32.to_radians().cos());
    let is_open = |way: &Vector| {
        let slopes = floors.iter().map(|floor| -way.dot(floor) / floor.y).chain([0.0]);
        slopes.map(|rise| way + Vector::y() * rise).all(|way| walls.iter().all(|wall| way.dot(wall) >= 0.0))
    };
    let ways = (0..90u8).flat_map(|degrees| [1.0, -1.0].map(|side| side * f32::from(degrees).to_radians()));
    let mut ways = ways.map(|turn| (wish * turn.cos() + wish.cross(&Vector::y()) * turn.sin()) * turn.cos());
    ways.find(is_open).unwrap_or_default()
}
