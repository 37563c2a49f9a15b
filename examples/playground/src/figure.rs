//! Draws a character as capsules. A long body has legs in place of its upright one.

use playground_game::level::Color;
use surefoot::{Character, Mode, Pose};
use three_d::*;

use crate::camera::to_vec3;
use crate::models::{self, Model};

/// A visor, and then the two ends and the middle of each capsule: the trunk, the neck and four legs.
pub type Figure = [Model; 19];

pub fn new(context: &Context, skin: Color) -> Figure {
    let [end, middle] = [CpuMesh::sphere(24), CpuMesh::cylinder(48)];
    std::array::from_fn(|part| {
        let [r, g, b] = if part == 0 { [30; 3] } else { skin };
        let mesh = if part > 0 && part % 3 == 0 { &middle } else { &end };
        models::model(context, mesh, Srgba::new_opaque(r, g, b), None)
    })
}

pub fn place([visor, parts @ ..]: &mut Figure, character: &Character, pose: Pose) {
    let (size, long) = (character.config().capsule, character.config().long_body);
    let (radius, (sin, cos)) = (size.radius().min(pose.height / 2.0), pose.pitch.sin_cos());
    let [up, ahead] = [pose.up * cos - pose.facing * sin, pose.facing * cos + pose.up * sin].map(to_vec3);
    let at = |[forward, height]: [f32; 2]| to_vec3(pose.feet) + ahead * forward + up * height;
    let upright = ([[0.0, radius], [0.0, pose.height - radius]], radius);
    let lying = ([-1.0, 1.0].map(|side| [side * (size.total_height() / 2.0 - radius), radius]), radius);
    let trunk = long.map(|long| {
        let (height, radius) = (long.height.unwrap_or(pose.height / 2.0), long.radius.unwrap_or(radius));
        ([[radius - long.back, height], [long.front - radius, height]], radius)
    });
    let trunk = trunk.unwrap_or(if character.mode() == Mode::Prone { lying } else { upright });
    let neck = long.and_then(|long| long.neck);
    let head =
        neck.map_or(trunk, |neck| ([trunk.0[1], [neck.front - neck.radius, neck.height]], neck.radius));
    let in_world = |(ends, radius): ([[f32; 2]; 2], f32)| (ends.map(at), radius);
    let legs = [(0, -0.5), (0, 0.5), (1, -0.5), (1, 0.5)].map(|(end, side)| {
        let ([forward, height], thickness) = (trunk.0[end], trunk.1 * 0.3);
        let aside = up.cross(ahead) * side * trunk.1;
        let leg = ([thickness, height].map(|height| at([forward, height]) + aside), thickness);
        if long.is_some() { leg } else { in_world(trunk) }
    });
    let capsules = [trunk, head].map(in_world).into_iter().chain(legs);
    for ([first, second, middle], ([from, to], radius)) in parts.as_chunks_mut().0.iter_mut().zip(capsules) {
        first.set_transformation(Mat4::from_translation(from) * Mat4::from_scale(radius));
        second.set_transformation(Mat4::from_translation(to) * Mat4::from_scale(radius));
        // The cylinder's axis is X.
        let axis = to - from + up * 1e-3;
        let turn = Mat4::from(Quat::from_arc(Vec3::unit_x(), axis, None));
        let stretch = Mat4::from_nonuniform_scale(axis.magnitude(), radius, radius);
        middle.set_transformation(Mat4::from_translation(from) * turn * stretch);
    }
    let ([_, face], radius) = head;
    let axes = Mat4::from(Mat3::from_cols(up * 0.3, ahead * 0.55, up.cross(ahead) * 0.75) * radius);
    visor.set_transformation(Mat4::from_translation(at(face) + ahead * 0.6 * radius) * axes);
}
