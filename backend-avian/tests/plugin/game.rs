//! An app as a game has it, on the engine of the crate that is tested.

use super::*;

/// Bevy's default tick, in seconds.
pub const DT: f32 = 1.0 / 64.0;

/// An app with a floor and one character on it, at the origin. A frame is one tick long.
pub struct Game {
    pub app: App,
    pub floor: Entity,
    pub hero: Entity,
}

impl Game {
    pub fn new() -> Self {
        Self::with(|_| ())
    }

    pub fn with(extend: impl FnOnce(&mut App)) -> Self {
        Self::with_plugins((CharacterPlugin::default(), physics()), extend)
    }

    pub fn with_plugins<M>(plugins: impl bevy::app::Plugins<M>, extend: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin)).add_plugins(plugins);
        extend(&mut app);
        app.finish();
        app.update();
        let floor = app.world_mut().spawn(slab(STATIC, -0.5)).id();
        let hero =
            app.world_mut().spawn((CharacterController::default(), Transform::from_xyz(0.0, 1.0, 0.0))).id();
        let mut game = Self { app, floor, hero };
        game.set_frame_time(DT);
        game
    }

    pub fn set_frame_time(&mut self, seconds: f32) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn insert(&mut self, bundle: impl Bundle) {
        self.entity(self.hero).insert(bundle);
    }

    pub fn get<C: Component>(&self) -> &C {
        self.app.world().get(self.hero).unwrap()
    }

    pub fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> Mut<'_, C> {
        self.app.world_mut().get_mut(self.hero).unwrap()
    }

    pub fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.app.update());
    }

    pub fn walk(&mut self, movement: Vec3, frames: usize) {
        self.edit::<CharacterInput>().movement = movement;
        self.run(frames);
    }

    pub fn position(&self) -> Vec3 {
        pose_of(self.app.world(), self.hero).translation.into()
    }

    #[track_caller]
    pub fn assert_feet(&self, expected: [f32; 3]) {
        let feet = self.position() - Vec3::Y * self.get::<CharacterController>().capsule.total_height / 2.0;
        assert!(feet.distance(expected.into()) < 0.01, "the feet are at {feet}, not {expected:?}");
    }
}

/// A 40 m square, 1 m thick, with its centre at `y`.
pub fn slab(body: RigidBody, y: f32) -> impl Bundle {
    (body, cuboid(40.0, 1.0, 40.0), Transform::from_xyz(0.0, y, 0.0))
}
