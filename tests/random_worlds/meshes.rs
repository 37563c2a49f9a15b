//! Meshes as modellers make them: closed pieces that are pushed together with their inner faces left
//! in, and whose faces are cut up with no regard for their neighbours.

use std::f32::consts::PI;

use serde_json::{Value, json};
use surefoot::Vector;
use surefoot::nalgebra::Isometry3;

use crate::generate::Dice;

/// A mesh in the making.
pub struct Modeller<'a> {
    dice: &'a mut Dice,
    corners: Vec<Vector>,
    /// Where the next piece goes.
    place: Isometry3<f32>,
}

/// A floor with walls, doorways, benches and banks on it.
pub fn level(dice: &mut Dice) -> Value {
    let mut mesh = Modeller { dice, corners: Vec::new(), place: Isometry3::identity() };
    mesh.face([[-5.5, -5.5], [-5.5, 5.5], [5.5, 5.5], [5.5, -5.5]].map(|[x, z]| Vector::new(x, 0.002, z)), 4);
    for _ in 0..mesh.dice.0.u8(3..=7) {
        // Half of all pieces run along the axes, as the outer walls do.
        let yaw = if mesh.dice.0.bool() {
            mesh.dice.within(PI)
        } else {
            f32::from(mesh.dice.0.u8(0..4)) * PI / 2.0
        };
        mesh.place =
            Isometry3::new([mesh.dice.within(4.0), 0.0, mesh.dice.within(4.0)].into(), Vector::y() * yaw);
        match mesh.dice.0.u8(0..5) {
            0 | 1 => mesh.wall_with_doorway(),
            2 => mesh.bench(),
            3 => mesh.bank(),
            _ => mesh.ramp(),
        }
    }
    let triangles: Vec<_> =
        (0..mesh.corners.len()).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    json!({"mesh": {"vertices": mesh.corners, "triangles": triangles}, "at": [0, 0, 0]})
}

impl Modeller<'_> {
    /// A quad, cut up to `cuts` times. That leaves T-junctions, and at times slivers.
    fn face(&mut self, [a, b, c, d]: [Vector; 4], cuts: u8) {
        if cuts == 0 || self.dice.0.u8(0..3) == 0 {
            self.corners
                .extend([a, b, c, a, c, d].map(|corner| self.place.transform_point(&corner.into()).coords));
            return;
        }
        let share = if self.dice.0.u8(0..4) == 0 {
            self.dice.between(0.001, 0.01)
        } else {
            self.dice.between(0.2, 0.8)
        };
        let (near, far) = (a.lerp(&b, share), d.lerp(&c, share));
        self.face([near, far, d, a], cuts - 1);
        self.face([b, c, far, near], cuts - 1);
    }

    /// A convex `profile` of `[x, y]`, counter-clockwise, drawn along Z in one to three closed lengths.
    fn extrude(&mut self, profile: &[[f32; 2]], [from, to]: [f32; 2]) {
        let lengths = self.dice.0.u8(1..=3);
        let along = |length: u8| from + (to - from) * f32::from(length) / f32::from(lengths);
        let at = |index: usize, z: f32| {
            Vector::new(profile[index % profile.len()][0], profile[index % profile.len()][1], z)
        };
        for [near, far] in (0..lengths).map(|length| [along(length), along(length + 1)]) {
            for side in 0..profile.len() {
                self.face([at(side, near), at(side + 1, near), at(side + 1, far), at(side, far)], 2);
            }
            for fan in 1..profile.len() - 1 {
                let caps = [
                    at(0, far),
                    at(fan, far),
                    at(fan + 1, far),
                    at(0, near),
                    at(fan + 1, near),
                    at(fan, near),
                ];
                self.corners.extend(caps.map(|corner| self.place.transform_point(&corner.into()).coords));
            }
        }
    }

    /// A bar from `bottom` to `top` whose upper edges are bevelled.
    fn bar(&mut self, half_width: f32, [bottom, top]: [f32; 2], span: [f32; 2]) {
        let bevel = self.dice.between(0.005, 0.12).min(0.8 * half_width).min(0.8 * (top - bottom));
        let half = [[half_width, bottom], [half_width, top - bevel], [half_width - bevel, top]];
        let profile: Vec<_> = half.into_iter().chain(half.into_iter().rev().map(|[x, y]| [-x, y])).collect();
        self.extrude(&profile, span);
    }

    /// It has skirting boards, and a threshold in its doorway.
    fn wall_with_doorway(&mut self) {
        let (half_width, door, end) =
            (self.dice.between(0.05, 0.25), self.dice.between(0.42, 0.8), self.dice.between(1.5, 3.5));
        let (skirting, lintel) =
            ([self.dice.between(0.01, 0.12), self.dice.between(0.05, 0.4)], self.dice.between(2.05, 2.6));
        for span in [[-end, -door], [door, end]] {
            self.bar(half_width, [0.0, 3.0], span);
            self.bar(half_width + skirting[0], [0.0, skirting[1]], span);
        }
        self.bar(half_width, [lintel, 3.0], [-door, door]);
        let threshold = self.dice.between(0.01, 0.3);
        self.bar(half_width, [0.0, threshold], [-door, door]);
    }

    fn bench(&mut self) {
        let (half_width, top, end) =
            (self.dice.between(0.1, 0.8), self.dice.between(0.08, 0.7), self.dice.between(0.4, 2.5));
        self.bar(half_width, [0.0, top], [-end, end]);
    }

    /// Its side is just over the slope limit, and may end in a lip.
    fn bank(&mut self) {
        let (top, end) = (self.dice.between(0.3, 2.0), self.dice.between(1.0, 3.0));
        let (run, lip) =
            (top / self.dice.between(45.5, 55.0).to_radians().tan(), self.dice.between(-0.2, 0.2).max(0.001));
        self.extrude(
            &[[run, -0.1], [run, lip], [0.0, top + lip], [-0.6, top + lip], [-0.6, -0.1]],
            [-end, end],
        );
    }

    fn ramp(&mut self) {
        let (run, end) = (self.dice.between(1.0, 3.5), self.dice.between(0.6, 2.5));
        let top = (run * self.dice.between(4.0, 40.0).to_radians().tan()).min(1.8);
        self.extrude(&[[run, 0.0], [-0.3, top], [-0.3, 0.0]], [-end, end]);
    }
}
