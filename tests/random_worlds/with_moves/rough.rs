//! Things that are not square: they slope, lean, have cracks and ribs, or are thin. Half of them are triangle meshes.

use serde_json::json;
use surefoot::Vector;

use super::generate::Builder;

/// Each builds one thing on the builder's plot.
pub const PLANS: [fn(&mut Builder); 7] = [
    Builder::leaning_wall,
    Builder::cracked_wall,
    Builder::thin_deck,
    Builder::leaning_duct,
    Builder::eaves,
    Builder::set_back,
    Builder::hill,
];

impl Builder {
    /// The height of a ledge for a mantle or, more often, for a hang.
    fn ledge_height(&mut self) -> f32 {
        if self.dice.0.u8(..3) == 0 { self.dice.between(1.2, 3.0) } else { self.dice.between(3.0, 3.7) }
    }

    /// A mesh of quads between two rows of points in the plot.
    fn strip(&mut self, rungs: &[[[f32; 3]; 2]]) {
        let vertices: Vec<_> =
            rungs.as_flattened().iter().map(|&point| self.center + self.turn * Vector::from(point)).collect();
        let firsts = (0..vertices.len() - 2).step_by(2);
        let triangles: Vec<_> = firsts.flat_map(|i| [[i, i + 1, i + 3], [i, i + 3, i + 2]]).collect();
        self.bodies.push(json!({"mesh": {"vertices": vertices, "triangles": triangles}, "at": [0, 0, 0]}));
    }

    /// An outline in x and y, clockwise, drawn across the plot: as a sheet with open ends, or as thin boxes.
    fn outline(&mut self, corners: &[[f32; 2]]) {
        if self.dice.0.bool() {
            let rungs: Vec<_> = corners.iter().map(|&[x, y]| [[x, y, -1.7], [x, y, 1.7]]).collect();
            return self.strip(&rungs);
        }
        let half = self.dice.between(0.01, 0.06);
        for side in corners.windows(2) {
            let [run, rise] = [side[1][0] - side[0][0], side[1][1] - side[0][1]];
            let tilt = rise.atan2(run);
            let at =
                [side[0][0] + run / 2.0 + half * tilt.sin(), side[0][1] + rise / 2.0 - half * tilt.cos()];
            self.slab([run.hypot(rise) / 2.0, half, 1.7], at, tilt);
        }
    }

    /// It leans back or overhangs, and its top slopes.
    fn leaning_wall(&mut self) {
        let (top, lean, slope) = (self.ledge_height(), self.dice.between(-0.2, 0.35), self.dice.within(0.5));
        let edge = lean * top - 0.6;
        self.outline(&[[-0.6, 0.0], [edge, top], [1.8, top + slope], [1.8, 0.0]]);
    }

    /// Blocks with cracks between them, which stand out and up by different amounts.
    fn cracked_wall(&mut self) {
        let (top, center, mut from) = (self.ledge_height(), self.center, -1.9);
        while from < 1.4 {
            let (length, [out, up]) =
                (self.dice.between(0.3, 0.9), [0.06, 0.08].map(|most| self.dice.within(most)));
            self.center = center + self.turn * Vector::z() * (from + length / 2.0);
            self.block([out - 0.5, 1.0], [0.0, top + up], length / 2.0);
            from += length + self.dice.between(0.0, 0.1);
        }
        self.center = center;
    }

    fn thin_deck(&mut self) {
        let (top, slope) = (self.ledge_height(), self.dice.within(0.4));
        self.outline(&[[-0.6, top], [1.6, top + slope]]);
    }

    /// A roof to crouch under, and at its end a wall that leans in.
    fn leaning_duct(&mut self) {
        let (roof, lean) = (self.dice.between(1.25, 2.3), self.dice.between(0.0, 0.15));
        self.outline(&[[0.8, 0.0], [0.8 - 3.0 * lean, 3.0]]);
        let slope = self.dice.within(0.15);
        self.outline(&[[-1.2, roof + slope.abs()], [1.2, roof + slope]]);
    }

    /// A wall with a cornice, under a roof that slopes up over whoever stands before it.
    fn eaves(&mut self) {
        let (top, depth, rise) =
            (self.dice.between(1.2, 3.2), self.dice.between(0.05, 0.3), self.dice.between(0.2, 2.0));
        let cornice = [[1.0, top - 0.35], [1.0 - depth, top - 0.14], [1.0 - depth, top], [1.0, top]];
        self.outline(&[&[[1.0, 0.0]], &cornice[..], &[[-1.5, top + rise]]].concat());
    }

    /// A storey whose wall turns away from that of the one below.
    fn set_back(&mut self) {
        let (top, back) = (self.ledge_height(), self.dice.between(0.3, 2.0));
        let lower = top - self.dice.between(0.2, 1.0);
        self.block([-0.5, 1.7], [0.0, lower], 1.7);
        let front = [[-0.5, -1.7], [-0.5, 0.2], [back - 0.5, 1.7], [1.7, 1.7], [1.7, -1.7], [-0.5, -1.7]];
        self.strip(&front.map(|[x, z]| [[x, top, z], [x, lower, z]]));
        self.strip(&front.map(|[x, z]| [[1.6, top, -1.6], [x, top, z]]));
    }

    /// A way up that gets flatter or steeper, and has a drop at each side and at its end.
    fn hill(&mut self) {
        let mut corners = vec![[-2.0, 0.0]];
        for x in [-1.0, 0.0, 1.0, 1.9] {
            corners.push([x, corners[corners.len() - 1][1] + self.dice.between(0.1, 0.85)]);
        }
        self.outline(&corners);
    }
}
