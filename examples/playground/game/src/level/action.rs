//! Places for other bodies, for climbing and sliding, and for gravity, vehicles and waves.

use surefoot::{LongBodyConfig, NeckConfig, Water};

use super::*;

/// The middle of the pool with waves, and how far its water reaches from there.
const POOL: Vector = Vector::new(-22.0, 2.2, 98.0);
const POOL_REACH: f32 = 3.8;
/// The middle of the face of a wall that gravity turns to, and how far from there it does so along each axis.
const WALL: Vector = Vector::new(-4.0, 4.0, 98.0);
const WALL_REACH: Vector = Vector::new(2.5, 4.0, 3.0);

/// How far the waves have raised the water at `z`.
pub(super) fn swell(z: f32, time: f64) -> f32 {
    0.35 * (1.8 * time + 0.7 * f64::from(z)).sin() as f32
}

impl Level {
    pub(super) fn action(&mut self) {
        self.paddock();
        self.add(Prop::cuboid([1.5, 0.6, 2.0], [-13.0, 1.1, 76.0]), STONE, Script::None);
        for side in [-1.0, 1.0] {
            self.block([1.2, 0.5, 4.0], [-13.0 + 0.9 * side, 76.0], STONE);
        }
        self.station("prone (Z)", [-13.0, 2.2, 78.0], 3.0);
        for (x, half, mass) in [(-7.2, 0.15, 2.0), (-5.1, 0.25, 20.0), (-3.7, 0.4, 300.0)] {
            let prop = Prop::cuboid([half; 3], [x, half, 77.0]).with_kind(PropKind::Dynamic).with_mass(mass);
            self.add(prop, WOOD, Script::None);
            self.label([x, 2.0 * half + 0.4, 77.0], format!("{mass} kg"));
        }
        self.station("pick up and throw (Y)", [-6.0, 2.4, 77.0], 1.5);
        self.cliffs();
        self.wave_pool();
        self.block([0.5, 8.0, 6.0], [WALL.x - 0.25, WALL.z], WALKABLE);
        self.block([WALL_REACH.x, 0.01, 6.0], [WALL.x + WALL_REACH.x / 2.0, WALL.z], MACHINE);
        self.station("gravity turns to the wall", [WALL.x + 1.2, 2.8, WALL.z + 3.0], 4.0);
        self.has_zones = true;
        let truck = Prop::cuboid([1.2, 0.12, 2.5], [25.0, 0.15, 98.0]).with_kind(PropKind::Kinematic);
        self.add(truck, MACHINE, Script::Circle { radius: 9.0, speed: 7.0, ahead: 0.0 });
        let cab = Prop::cuboid([1.1, 0.7, 0.55], [25.0, 0.97, 96.1]).with_kind(PropKind::Kinematic);
        self.add(cab, MACHINE, Script::Circle { radius: 9.0, speed: 7.0, ahead: 1.9 });
        self.station("truck: jump on it, or ride it (Y)", [16.0, 2.6, 106.0], 3.5);
    }

    fn paddock(&mut self) {
        let long = LongBodyConfig::new().with_neck(NeckConfig::new());
        let config = Config::shooter()
            .with_capsule(surefoot::CapsuleSize::from_total_height(0.4, 1.5))
            .with_mass(450.0)
            .with_long_body(long)
            .with_speed(8.0);
        let home = Vector::new(-24.0, 0.0, 80.0);
        self.residents.push(Resident { config, home, patrol: None });
        for side in [-1.0, 1.0] {
            self.block([0.3, 1.6, 5.0], [-20.0 + 0.8 * side, 75.0], WOOD);
        }
        for step in (1..=5u8).map(f32::from) {
            self.block([3.0, 0.2 * step, 5.0 - 0.8 * step], [-25.0, 73.0], STONE);
        }
        self.label([-24.0, 2.8, 80.0], "horse (Y)");
        self.place("horse", [-22.6, 0.0, 81.5]);
    }

    fn cliffs(&mut self) {
        self.block([4.0, 9.0, 4.0], [1.0, 75.0], STONE);
        self.add(
            Prop::cuboid([1.2, 1.0, 1.0], [0.3, 5.0, 76.6]).turned([1.0, 0.0, 0.0], 35.0),
            STONE,
            Script::None,
        );
        let giant = Prop::cuboid([1.2, 3.5, 1.2], [8.0, 3.5, 75.0]).with_kind(PropKind::Kinematic);
        self.add(giant, MACHINE, Script::Spin(0.5));
        self.station("free climbing (H)", [2.0, 2.6, 77.0], 3.0);
        let [top, z] = self.incline([16.0, 74.0], 10.0, -55.0, Mark::default());
        self.block([3.0, top, 3.0], [16.0, z + 1.5], STONE);
        self.label([16.0, top + 2.4, z], "slope slide");
        self.place("slope slide", [16.0, top, z + 2.0]);
        let [top, z] = self.incline([24.0, 80.0], 7.0, 15.0, Mark::default().with_grip(0.08));
        self.station("ice on a slope", [24.0, top + 1.2, z], 9.0);
    }

    /// A tank with a ramp up to its rim. The strips only show the water, which is in the input.
    fn wave_pool(&mut self) {
        for side in [-1.0, 1.0] {
            self.block([0.4, 2.7, 8.4], [POOL.x + 4.0 * side, POOL.z], STONE);
            self.block([7.6, 2.7, 0.4], [POOL.x, POOL.z + 4.0 * side], STONE);
        }
        self.incline([POOL.x, POOL.z + 8.85], 5.4, 30.0, Mark::default());
        for z in (0..19u8).map(|strip| POOL.z - 3.6 + 0.4 * f32::from(strip)) {
            let strip =
                Prop::cuboid([POOL_REACH, 0.03, 0.2], [POOL.x, POOL.y, z]).with_kind(PropKind::Sensor);
            self.add(strip, WATER, Script::Swell);
        }
        self.label([POOL.x, 4.6, POOL.z], "waves");
        self.place("waves", [POOL.x, 2.7, POOL.z + 4.0]);
    }

    /// The water at `point`, if that is in the pool with waves.
    pub fn water_at(&self, point: Vector, time: f64) -> Option<Water> {
        let surface = POOL + Vector::y() * swell(point.z, time);
        (self.has_zones && (point - POOL).xz().amax() < POOL_REACH)
            .then(|| Water::new(surface).with_flow([0.0, 0.0, -0.3]))
    }

    /// Which way is up at `point`, if that is beside the wall that gravity turns to.
    pub(super) fn up_by_wall(&self, point: Vector) -> Option<Vector> {
        (self.has_zones && point.x > WALL.x && (point - WALL).abs() < WALL_REACH).then(Vector::x)
    }
}
