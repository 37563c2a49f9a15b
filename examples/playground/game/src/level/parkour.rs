//! Places for parkour, Quake's movement, flight, animation and NPCs.

use super::*;

/// The two spots between which an NPC walks.
const PATROL: [[f32; 3]; 2] = [[22.0, 0.0, 56.0], [27.0, 0.0, 54.0]];

impl Level {
    pub(super) fn parkour(&mut self) {
        self.slides();
        self.walls();
        self.ramps_to_leave();
        self.edges();
        self.block([4.0, 3.0, 4.0], [10.0, 54.0], STONE);
        self.station("fly (G), noclip (N)", [10.0, 3.5, 56.0], 4.0);
        self.block([3.0, 1.0, 0.3], [16.5, 56.0], WOOD);
        self.station("vault (Q), lunge (L)", [16.5, 2.4, 56.0], 1.5);
        for [x, _, z] in PATROL {
            self.block([0.5, 0.01, 0.5], [x, z], MACHINE);
        }
        let [home, spot] = PATROL.map(Vector::from);
        self.residents.push(Resident { config: Config::shooter(), home, patrol: Some(spot) });
        self.station("an NPC arrives", [24.5, 2.6, 55.0], 6.0);
    }

    /// A slab whose top starts on the floor at `z`, and rises by `degrees` over a `length` towards −Z, or +Z if they are
    /// negative. Returns the height and the z of its upper end.
    pub(super) fn incline(&mut self, [x, z]: [f32; 2], length: f32, degrees: f32, mark: Mark) -> [f32; 2] {
        const HALF_THICKNESS: f32 = 0.1;
        let (sin, cos) = degrees.to_radians().sin_cos();
        let (rise, run) = (length * sin.abs(), -length * cos * degrees.signum());
        let at = [x, rise / 2.0 - HALF_THICKNESS * cos, z + run / 2.0 - HALF_THICKNESS * sin];
        let slab = Prop::cuboid([1.5, HALF_THICKNESS, length / 2.0], at).turned([1.0, 0.0, 0.0], degrees);
        let color = if mark.kind == MarkKind::Unwalkable || degrees.abs() > 45.0 {
            TOO_STEEP
        } else if mark.grip < 1.0 {
            ICE
        } else {
            WALKABLE
        };
        self.add(slab.with_mark(mark), color, Script::None);
        [rise, z + run]
    }

    fn slides(&mut self) {
        let [top, z] = self.incline([-26.0, 30.0], 9.0, -25.0, Mark::default());
        self.block([3.0, top, 6.0], [-26.0, z + 3.0], STONE);
        self.add(Prop::cuboid([1.8, 0.15, 1.5], [-26.0, 1.5, 25.0]), STONE, Script::None);
        for side in [-1.0, 1.0] {
            self.block([0.3, 1.35, 3.0], [-26.0 + 1.65 * side, 25.0], STONE);
        }
        self.label([-26.0, top + 2.4, z], "slide: sprint, then crouch");
        self.place("slide", [-26.0, top, z + 5.0]);
    }

    fn walls(&mut self) {
        self.block([3.0, 2.1, 3.0], [-19.0, 33.0], STONE);
        self.station("crouch-jump", [-19.0, 2.7, 34.5], 3.0);
        self.block([4.0, 3.6, 4.0], [-11.5, 33.0], STONE);
        self.block([2.0, 3.6, 2.0], [-8.5, 32.0], STONE);
        self.station("hang and shimmy", [-11.5, 4.1, 35.0], 3.0);
        self.block([0.5, 5.0, 14.0], [-3.0, 30.0], STONE);
        self.station("wall run", [-2.2, 3.0, 37.0], 4.0);
        const RADIUS: f32 = 9.0;
        for degrees in (0..16u8).map(|piece| 6.0 * f32::from(piece)) {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let piece = Prop::cuboid([0.25, 2.5, 0.49], [12.0 - RADIUS * cos, 2.5, 35.0 - RADIUS * sin]);
            self.add(piece.turned([0.0, 1.0, 0.0], -degrees), STONE, Script::None);
        }
        self.station("curved wall run", [3.8, 3.0, 35.5], 4.0);
    }

    fn ramps_to_leave(&mut self) {
        let ramp = Prop::cuboid([3.5, 0.1, 11.0], [20.0, 2.95, 29.0]).turned([0.0, 0.0, 1.0], 60.0);
        self.add(ramp, TOO_STEEP, Script::None);
        self.block([2.0, 3.0, 5.0], [19.0, 42.6], STONE);
        self.label([19.0, 5.4, 40.0], "surf, with the quake preset");
        self.place("surf", [19.0, 3.0, 44.5]);

        let [top, z] = self.incline([-25.0, 59.0], 4.0, 20.0, Mark::default());
        self.incline([-25.0, 2.0 * z - 59.0], 4.0, -20.0, Mark::default());
        self.station("crest: sprint over it", [-25.0, top + 1.2, z], 8.0);
        let [top, z] = self.incline([-18.0, 58.0], 4.0, 15.0, Mark::new(MarkKind::Unwalkable));
        self.station("unwalkable", [-18.0, top + 1.2, z], 7.0);
    }

    fn edges(&mut self) {
        for (x, name) in [(-10.0, "ledge guard: crouch"), (-3.5, "flat foot")] {
            self.block([3.0, 1.2, 4.0], [x, 56.0], STONE);
            self.label([x, 3.4, 54.0], name);
            self.place(name, [x, 1.2, 57.0]);
        }
        for step in (1..=4u8).map(f32::from) {
            self.block([3.0, 0.5 * step, 1.0], [3.0, 52.0 + step], STONE);
        }
        self.block([3.0, 2.0, 2.0], [3.0, 57.5], STONE);
        self.label([3.0, 4.2, 55.5], "snap distance");
        self.place("snap distance", [3.0, 2.0, 57.5]);
    }
}
