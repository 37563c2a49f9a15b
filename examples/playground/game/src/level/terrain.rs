//! The ground to walk on: stairs, ramps, ledges, machines and props.

use super::*;

impl Level {
    pub(super) fn terrain(&mut self) {
        self.place("start", [0.0; 3]);
        self.stairs();
        self.ramps();
        self.ledges();
        self.machines();
        self.props();
    }

    fn stairs(&mut self) {
        for step in 1..=12u8 {
            let step = f32::from(step);
            self.block([3.0, 0.2 * step, 0.3], [0.0, -5.85 - 0.3 * step], STONE);
        }
        self.block([3.0, 2.4, 3.0], [0.0, -11.1], STONE);
        self.label([0.0, 3.0, -9.6], "stairs");
    }

    fn ramps(&mut self) {
        const HALF_LENGTH: f32 = 2.2;
        const HALF_THICKNESS: f32 = 0.1;
        for (x, degrees) in [(-3.4, 20.0f32), (-5.8, 35.0), (-8.2, 44.0), (-10.6, 50.0), (-13.0, 65.0)] {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let (y, z) =
                (HALF_LENGTH * sin - HALF_THICKNESS * cos, -7.0 - HALF_LENGTH * cos - HALF_THICKNESS * sin);
            let slab =
                Prop::cuboid([1.0, HALF_THICKNESS, HALF_LENGTH], [x, y, z]).turned([1.0, 0.0, 0.0], degrees);
            let (top, end) = (2.0 * HALF_LENGTH * sin, -7.0 - 2.0 * HALF_LENGTH * cos);
            self.add(slab, if degrees <= 45.0 { WALKABLE } else { TOO_STEEP }, Script::None);
            self.block([2.0, top, 2.0], [x, end - 1.0], STONE);
            self.label([x, top + 0.5, end], format!("{degrees}°"));
        }
    }

    fn ledges(&mut self) {
        for (z, height) in [(3.0, 0.15), (1.0, 0.33), (-1.0, 0.5), (-3.0, 1.2)] {
            self.block([2.0, height, 1.6], [-8.0, z], if height <= 0.35 { WALKABLE } else { TOO_STEEP });
            self.label([-8.0, height + 0.4, z], format!("{height} m"));
        }
    }

    fn machines(&mut self) {
        let slab = |half_extents, at| Prop::cuboid(half_extents, at).with_kind(PropKind::Kinematic);
        let shuttle = |travel, seconds| Script::Shuttle { travel, seconds };
        self.add(slab([1.2, 0.1, 1.2], [2.9, 0.1, -11.1]), MACHINE, shuttle([0.0, 4.0, 0.0], 7.0));
        self.label([2.9, 3.0, -9.9], "lift");
        self.add(slab([1.2, 0.1, 1.2], [5.6, 2.3, -11.1]), MACHINE, shuttle([6.0, 0.0, 0.0], 8.0));
        self.block([3.0, 2.4, 3.0], [14.4, -11.1], STONE);
        self.label([8.6, 3.2, -11.1], "platform");
        self.add(slab([2.2, 0.12, 2.2], [11.0, 0.12, -4.0]), MACHINE, Script::Spin(0.8));
        self.label([11.0, 1.0, -4.0], "carousel");
    }

    fn props(&mut self) {
        for (x, half, mass) in [(2.8, 0.25, 5.0), (4.1, 0.4, 40.0), (5.8, 0.6, 400.0)] {
            self.add(Prop::cuboid([half; 3], [x, half, -5.0]).with_mass(mass), WOOD, Script::None);
            self.label([x, 2.0 * half + 0.4, -5.0], format!("{mass} kg"));
        }
        self.block([0.2, 0.3, 1.0], [7.0, 2.0], STONE);
        let mut plank =
            Prop::cuboid([3.0, 0.06, 0.7], [7.0, 0.5, 2.0]).with_mass(60.0).turned([0.0, 0.0, 1.0], 8.0);
        plank.hinge = Some(2);
        self.add(plank, WOOD, Script::None);
        self.label([7.0, 1.3, 2.0], "seesaw");
    }
}
