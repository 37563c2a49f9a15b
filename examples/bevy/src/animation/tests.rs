//! The figure's animation, in an app with no window.

#[path = "../../headless.rs"]
mod headless;

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot::prelude::*;

use super::blend::Blend;
use super::dodge::Root;
use super::{Dodge, Role, Stance, figure};

struct Game {
    app: App,
    player: Entity,
}

impl Game {
    /// The player stands on a floor that moves at `drift`.
    fn new(drift: Vec3) -> Self {
        let mut app = headless::app();
        app.add_plugins((AssetPlugin::default(), AnimationPlugin, PhysicsPlugins::default()))
            .add_plugins((CharacterPlugin::default(), super::plugin))
            .init_asset::<Mesh>()
            .init_asset::<StandardMaterial>()
            .finish();
        let world = app.world_mut();
        world.spawn((RigidBody::Kinematic, LinearVelocity(drift), Collider::cuboid(99.0, 1.0, 99.0)));
        let player = (
            CharacterController::default(),
            CharacterLean::default(),
            Dodge::default(),
            Transform::from_xyz(0.0, 1.5, 0.0),
        );
        let player = world.spawn(player).id();
        let model = world.spawn((ChildOf(player), Stance::default())).id();
        world.run_system_cached_with(figure::spawn, (model, None)).unwrap();
        let mut game = Self { app, player };
        game.play(30);
        game
    }

    /// The roles that show most, one after another.
    fn play(&mut self, frames: usize) -> Vec<Role> {
        let mut roles = Vec::new();
        for _ in 0..frames {
            self.app.update();
            let world = self.app.world_mut();
            let weights = world.query::<&Blend>().single(world).unwrap().weights;
            roles.extend(
                Role::ALL.into_iter().max_by(|a, b| weights[*a as usize].total_cmp(&weights[*b as usize])),
            );
        }
        roles.dedup();
        roles
    }

    fn input(&mut self) -> Mut<'_, CharacterInput> {
        self.app.world_mut().get_mut(self.player).unwrap()
    }

    fn feet(&self) -> Vec3 {
        self.app.world().get::<CharacterPose>(self.player).unwrap().feet
    }

    fn dodge(&mut self) {
        self.app.world_mut().get_mut::<Dodge>(self.player).unwrap().is_asked = true;
    }
}

#[test]
fn the_gait_follows_the_speed_over_the_ground() {
    let mut game = Game::new(Vec3::X * 4.0);
    for (stick, role) in [(0.0, Role::Idle), (0.3, Role::Walk), (1.0, Role::Run), (0.0, Role::Idle)] {
        game.input().movement = Vec3::Z * stick;
        assert_eq!(game.play(30).last(), Some(&role));
    }
}

#[test]
fn a_jump_rises_falls_and_lands() {
    let mut game = Game::new(Vec3::ZERO);
    game.input().jump = true;
    game.play(2);
    game.input().jump = false;
    assert_eq!(game.play(120), [Role::Jump, Role::Fall, Role::Land, Role::Idle]);
}

#[test]
fn a_dodge_goes_as_far_as_its_clip_and_the_model_stays_on_the_character() {
    let mut game = Game::new(Vec3::ZERO);
    game.input().movement = Vec3::X;
    game.play(40);
    game.input().movement = Vec3::ZERO;
    game.play(10);
    let start = game.feet();
    game.dodge();
    for _ in 0..60 {
        game.play(1);
        let (feet, world) = (game.feet(), game.app.world_mut());
        let hips =
            world.query_filtered::<&GlobalTransform, With<Root>>().single(world).unwrap().translation();
        // The model leans about its feet.
        let up = world.query_filtered::<&GlobalTransform, With<Stance>>().single(world).unwrap().up();
        assert!((hips - feet).reject_from(*up).length() < 1e-3, "{hips} is not over {feet}");
    }
    assert!(game.feet().distance(start + Vec3::X * figure::DODGE) < 0.01, "{}", game.feet() - start);
}

#[test]
fn a_wall_stops_a_dodge() {
    let mut game = Game::new(Vec3::ZERO);
    let wall = (RigidBody::Static, Collider::cuboid(9.0, 9.0, 1.0), Transform::from_xyz(0.0, 0.0, -2.0));
    game.app.world_mut().spawn(wall);
    game.dodge();
    assert!(game.play(60).contains(&Role::Dodge));
    assert!((game.feet().z + 1.5 - Config::new().capsule.radius()).abs() < 0.03, "{}", game.feet());
}

#[test]
fn each_foot_stands_on_its_own_stair() {
    let mut game = Game::new(Vec3::ZERO);
    let stair = (RigidBody::Static, Collider::cuboid(2.0, 0.2, 2.0), Transform::from_xyz(1.02, 0.6, 3.0));
    game.app.world_mut().spawn(stair);
    game.app.world_mut().get_mut::<Transform>(game.player).unwrap().translation = vec3(0.0, 1.8, 3.0);
    game.play(90);
    let world = game.app.world_mut();
    let shins: Vec<_> =
        world.query::<&Stance>().single(world).unwrap().legs.iter().map(|leg| leg.shin).collect();
    for shin in shins {
        let sole = world.get::<GlobalTransform>(shin).unwrap().transform_point(Vec3::NEG_Y * 0.45);
        assert!((sole.y - if sole.x > 0.0 { 0.7 } else { 0.5 }).abs() < 0.015, "{sole}");
    }
}
