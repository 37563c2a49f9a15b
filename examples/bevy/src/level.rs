//! The level: plain Avian bodies, with nothing of Surefoot's on them.

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot::avian::CharacterController;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.6, 0.75, 0.92)))
        .add_systems(Startup, spawn_level)
        .add_systems(FixedUpdate, move_ferry)
        .add_systems(Update, show_score);
}

#[derive(Component)]
struct Ferry;

#[derive(Component)]
struct Coin;

fn spawn_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let coin =
        (Mesh3d(meshes.add(Sphere::new(0.25))), MeshMaterial3d(materials.add(Color::srgb(1.0, 0.85, 0.1))));
    let mut block = |body: RigidBody, size: Vec3, at: Vec3, color: Color| {
        let look = (Mesh3d(meshes.add(Cuboid::from_size(size))), MeshMaterial3d(materials.add(color)));
        (body, Collider::cuboid(size.x, size.y, size.z), Transform::from_translation(at), look)
    };
    let (grass, stone) = (Color::srgb(0.35, 0.55, 0.35), Color::srgb(0.7, 0.7, 0.75));
    commands.spawn(block(RigidBody::Static, vec3(20.0, 1.0, 20.0), vec3(0.0, -0.5, 0.0), grass));
    for step in 1..=8 {
        let (height, z) = (0.25 * step as f32, -1.0 - 0.5 * step as f32);
        commands.spawn(block(RigidBody::Static, vec3(3.0, height, 0.5), vec3(0.0, height / 2.0, z), stone));
    }
    commands.spawn(block(RigidBody::Static, vec3(3.0, 2.0, 3.0), vec3(0.0, 1.0, -6.75), stone));
    commands.spawn(block(RigidBody::Static, vec3(3.0, 2.0, 3.0), vec3(13.0, 1.0, -6.75), stone));
    let ferry =
        block(RigidBody::Kinematic, vec3(2.5, 0.3, 2.5), vec3(3.0, 1.85, -6.75), Color::srgb(0.3, 0.5, 0.85));
    commands.spawn((ferry, Ferry, TransformInterpolation));
    for x in [-3.0, -4.5, -6.0] {
        let wood =
            block(RigidBody::Dynamic, Vec3::splat(0.9), vec3(x, 0.45, 0.0), Color::srgb(0.8, 0.6, 0.3));
        commands.spawn((wood, Mass(25.0), TransformInterpolation));
    }
    for at in [vec3(0.0, 2.8, -4.0), vec3(13.0, 3.0, -6.75), vec3(-4.5, 3.8, 0.0)] {
        let trigger = (RigidBody::Static, Collider::sphere(0.4), Sensor, CollisionEventsEnabled);
        commands.spawn((Coin, coin.clone(), trigger, Transform::from_translation(at))).observe(collect);
    }
    let sun = DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(5.0, 10.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y)));
}

fn move_ferry(mut velocity: Single<&mut LinearVelocity, With<Ferry>>, time: Res<Time>) {
    velocity.x = 2.8 * (0.8 * time.elapsed_secs()).sin();
}

fn collect(touch: On<CollisionStart>, players: Query<(), With<CharacterController>>, mut commands: Commands) {
    if players.contains(touch.collider2) {
        commands.entity(touch.collider1).despawn();
    }
}

fn show_score(coins: Query<(), With<Coin>>, mut window: Single<&mut Window>) {
    let title = match coins.count() {
        0 => "All coins found!".to_owned(),
        left => format!(
            "Coins left: {left} · WASD, Shift walks, Space jumps, E dodges, drag to look, C for casts"
        ),
    };
    if window.title != title {
        window.title = title;
    }
}
