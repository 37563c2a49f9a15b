//! Places for crouching, climbing, swimming, surfaces and planets.

use super::*;

const SPECIAL: Color = [170, 120, 214];

const PAD: Vector = Vector::new(-18.0, 0.1, 4.0);
const PLANET: Vector = Vector::new(-22.0, 14.0, -10.0);
const PLANET_RADIUS: f32 = 5.0;
/// How far above its surface the planet takes over from the floor, in metres.
const PLANET_REACH: f32 = 3.5;

impl Level {
    pub(super) fn moves(&mut self) {
        self.obstacles();
        self.pool();
        self.surfaces();
        self.add(Prop::cuboid([0.8, 0.05, 0.8], (PAD - Vector::y() * 0.05).into()), SPECIAL, Script::None);
        self.add(Prop::new(Shape::Ball(PLANET_RADIUS), PLANET.into()), WALKABLE, Script::None);
        self.station("launch pad to the planet", [PAD.x, 2.2, PAD.z], 3.0);
        self.pad = Some((PAD, Vector::new(-1.5, 15.0, -5.0)));
        self.planet = Some((PLANET, PLANET_RADIUS + PLANET_REACH));
        for (x, mass) in [(10.5, 30.0), (13.5, 200.0)] {
            let config = Config::new().with_mass(mass);
            self.residents.push(Resident { config, home: Vector::new(x, 0.0, 10.0), patrol: None });
        }
        self.station("other characters", [12.0, 2.8, 10.0], 4.0);
    }

    fn obstacles(&mut self) {
        self.add(Prop::cuboid([1.3, 0.15, 2.0], [-24.0, 1.55, -23.0]), STONE, Script::None);
        for side in [-1.0, 1.0] {
            self.block([0.3, 1.4, 4.0], [-24.0 + 1.15 * side, -23.0], STONE);
            self.block([0.6, 7.0, 4.0], [-17.0 + 1.6 * side, -23.0], STONE);
        }
        self.station("crouch", [-24.0, 2.2, -21.0], 3.0);
        self.station("wall jump", [-17.0, 3.0, -21.0], 3.0);
        self.block([3.0, 2.7, 3.0], [-10.0, -22.5], STONE);
        self.station("mantle", [-10.0, 3.2, -21.0], 3.0);
        self.block([3.0, 5.0, 3.0], [-4.0, -22.5], STONE);
        self.marked([0.5, 2.5, 0.05], [-4.0, 2.5, -20.95], Mark::new(MarkKind::Ladder), WOOD);
        self.station("ladder", [-4.0, 5.5, -21.0], 3.0);
        for z in [-12.0, -24.0] {
            self.block([3.0, 1.0, 4.0], [24.0, z], STONE);
        }
        self.station("sprint or dash across", [24.0, 1.8, -10.0], 3.0);
    }

    /// A tank on the floor, with a ramp over its front wall.
    fn pool(&mut self) {
        const DEPTH: f32 = 2.6;
        for side in [-1.0f32, 1.0] {
            self.block([0.4, DEPTH, 8.4], [13.0 + 4.0 * side, -25.0], STONE);
            self.block([7.6, DEPTH, 0.4], [13.0, -25.0 + 4.0 * side], STONE);
            let ramp = Prop::cuboid([1.2, 0.1, DEPTH], [13.0, DEPTH / 2.0 - 0.09, -21.0 + 2.4 * side]);
            self.add(ramp.turned([1.0, 0.0, 0.0], 30.0 * side), WALKABLE, Script::None);
        }
        // It reaches into the walls and the floor, as faces in one plane would flicker.
        self.marked([3.9, 1.25, 3.9], [13.0, 1.05, -25.0], Mark::new(MarkKind::Water), WATER);
        self.station("swim", [12.3, 3.2, -21.0], 5.5);
    }

    fn surfaces(&mut self) {
        for height in [1.2, 2.4, 3.6] {
            self.marked([1.5, 0.05, 1.5], [3.0, height, -22.0], Mark::new(MarkKind::OneWay), SPECIAL);
        }
        self.station("one-way", [3.0, 4.2, -22.0], 4.0);
        self.marked([4.0, 0.02, 4.0], [-10.0, 0.02, 13.0], Mark::default().with_grip(0.08), ICE);
        self.station("ice", [-10.0, 1.8, 13.0], 6.0);
        self.marked(
            [3.0, 0.05, 1.0],
            [0.0, 0.05, 13.0],
            Mark::default().with_conveyor([2.0, 0.0, 0.0]),
            MACHINE,
        );
        self.station("conveyor", [0.0, 2.2, 13.0], 3.0);
    }
}
