//! A jointed figure of boxes with clips of its own, as a file would give them. It faces +Z, and is 1.8 m tall.

use std::f32::consts::{PI, TAU};

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;

use super::stance::Leg;
use super::{Clips, Role, Stance};

const HIP_HEIGHT: f32 = 0.9;
/// How far the dodge goes, in metres.
pub const DODGE: f32 = 2.5;
const KEYFRAMES: u8 = 24;

/// A bone's name, the index of its parent, its place in that, and the centre and the size of its box.
type Bone = (&'static str, usize, [f32; 3], [f32; 3], [f32; 3]);

const BONES: [Bone; 12] = [
    ("hips", 0, [0.0, HIP_HEIGHT, 0.0], [0.0, 0.28, 0.0], [0.4, 0.6, 0.24]),
    ("head", 0, [0.0, 0.6, 0.0], [0.0, 0.16, 0.0], [0.26, 0.28, 0.26]),
    ("visor", 1, [0.0, 0.19, 0.12], [0.0; 3], [0.22, 0.07, 0.06]),
    ("left thigh", 0, [0.11, 0.0, 0.0], [0.0, -0.22, 0.0], [0.16, 0.46, 0.17]),
    ("left shin", 3, [0.0, -0.45, 0.0], [0.0, -0.225, 0.0], [0.14, 0.45, 0.15]),
    ("left arm", 0, [0.27, 0.53, 0.0], [0.0, -0.13, 0.0], [0.12, 0.34, 0.13]),
    ("left forearm", 5, [0.0, -0.3, 0.0], [0.0, -0.15, 0.0], [0.1, 0.32, 0.11]),
    ("right thigh", 0, [-0.11, 0.0, 0.0], [0.0, -0.22, 0.0], [0.16, 0.46, 0.17]),
    ("right shin", 7, [0.0, -0.45, 0.0], [0.0, -0.225, 0.0], [0.14, 0.45, 0.15]),
    ("right arm", 0, [-0.27, 0.53, 0.0], [0.0, -0.13, 0.0], [0.12, 0.34, 0.13]),
    ("right forearm", 9, [0.0, -0.3, 0.0], [0.0, -0.15, 0.0], [0.1, 0.32, 0.11]),
    ("pack", 0, [0.0, 0.35, -0.17], [0.0; 3], [0.28, 0.32, 0.12]),
];
const FIRST_LIMB: usize = 3;

/// The figure at one moment. Angles are in radians, and positive ones swing a limb backwards.
struct Pose {
    /// The hips' offset from where they stand.
    shift: Vec3,
    lean: f32,
    /// The thigh, the shin, the arm and the forearm, on the left and on the right.
    limbs: [[f32; 4]; 2],
}

/// The length of a role's clip in seconds, and the pose at a share `t` of it.
fn pose(role: Role, t: f32) -> (f32, Pose) {
    let gait = |swing: f32, knee: f32, elbow: f32, lean| {
        let side =
            |(sin, cos): (f32, f32)| [swing * sin - lean, knee * (0.25 - cos).max(0.1), -swing * sin, elbow];
        let sink = 0.5 * HIP_HEIGHT * (1.0 - (swing * (TAU * t).sin()).cos());
        Pose { shift: Vec3::NEG_Y * sink, lean, limbs: [TAU * t, TAU * t + PI].map(|at| side(at.sin_cos())) }
    };
    let squat = |depth: f32| Pose {
        shift: Vec3::NEG_Y * HIP_HEIGHT * (1.0 - depth.cos()),
        lean: 0.5 * depth,
        limbs: [[-1.5 * depth, 2.0 * depth, -0.6 * depth, -0.2 - depth]; 2],
    };
    let flutter = 0.12 * (TAU * t).sin();
    match role {
        Role::Idle => (3.0, squat(0.1 + 0.4 * flutter)),
        Role::Walk => (1.0, gait(0.4, 0.6, -0.3, 0.03)),
        Role::Run => (0.65, gait(0.85, 1.3, -1.4, 0.2)),
        Role::Jump => (
            0.5,
            Pose { shift: Vec3::ZERO, lean: 0.1, limbs: [[-1.2, 1.5, 0.7, -0.8], [0.2, 0.4, -2.2, -0.6]] },
        ),
        Role::Fall => {
            let limbs = [[-0.5, 0.7, -2.5 + flutter, -0.3], [-0.1, 0.6, -2.5 - flutter, -0.3]];
            (0.5, Pose { shift: Vec3::ZERO, lean: 0.0, limbs })
        }
        Role::Land => (0.35, squat(0.8 * (PI * t.sqrt()).sin().abs())),
        Role::Dodge => {
            let (tuck, eased) = (squat(1.2 * (PI * t).sin().abs().sqrt()), t * t * (3.0 - 2.0 * t));
            (
                0.6,
                Pose {
                    shift: tuck.shift * 0.2 + Vec3::Z * DODGE * eased,
                    lean: tuck.lean + TAU * eased,
                    ..tuck
                },
            )
        }
    }
}

fn target(bone: usize) -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new(BONES[bone].0))
}

fn clip(role: Role) -> AnimationClip {
    let shares = (0..=KEYFRAMES).map(|frame| f32::from(frame) / f32::from(KEYFRAMES));
    let frames: Vec<_> =
        shares.map(|t| (t, pose(role, t))).map(|(t, (seconds, pose))| (t * seconds, pose)).collect();
    let mut clip = AnimationClip::default();
    let places = frames.iter().map(|(time, pose)| (*time, Vec3::Y * HIP_HEIGHT + pose.shift));
    let places = AnimatableKeyframeCurve::new(places).expect("there are several keyframes");
    clip.add_curve_to_target(
        target(0),
        AnimatableCurve::new(animated_field!(Transform::translation), places),
    );
    for bone in (FIRST_LIMB..FIRST_LIMB + 8).chain([0]) {
        let angle =
            |pose: &Pose| if bone == 0 { pose.lean } else { pose.limbs.as_flattened()[bone - FIRST_LIMB] };
        let turns = frames.iter().map(|(time, pose)| (*time, Quat::from_rotation_x(angle(pose))));
        let turns = AnimatableKeyframeCurve::new(turns).expect("there are several keyframes");
        clip.add_curve_to_target(
            target(bone),
            AnimatableCurve::new(animated_field!(Transform::rotation), turns),
        );
    }
    clip
}

/// Makes the entity the figure. A dodge is stretched to the distance, if there is one.
pub fn spawn(
    In((model, dodge_distance)): In<(Entity, Option<f32>)>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut clips: ResMut<Assets<AnimationClip>>,
) {
    let [suit, trim] =
        [Color::srgb(1.0, 0.5, 0.2), Color::srgb(0.15, 0.17, 0.25)].map(|color| materials.add(color));
    let mut bones = Vec::new();
    for (index, (name, parent, at, center, size)) in BONES.into_iter().enumerate() {
        let mesh = meshes.add(Mesh::from(Cuboid::from_size(size.into())).translated_by(center.into()));
        let is_trim = ["visor", "pack", "shin", "forearm"].iter().any(|part| name.ends_with(part));
        let look = (Mesh3d(mesh), MeshMaterial3d(if is_trim { &trim } else { &suit }.clone()));
        let place =
            (ChildOf(bones.get(parent).copied().unwrap_or(model)), Transform::from_translation(at.into()));
        bones.push(commands.spawn((look, place, target(index), AnimatedBy(model))).id());
    }
    let handles = Role::ALL.map(|role| Some(clips.add(clip(role))));
    let clips = Clips { handles, walk_speed: 1.4, run_speed: 5.0, dodge_distance };
    let mut stance = Stance::default();
    stance.legs.extend([3, 7].map(|thigh| Leg {
        thigh: bones[thigh],
        shin: bones[thigh + 1],
        lengths: [HIP_HEIGHT / 2.0; 2],
    }));
    commands.entity(model).insert((clips, stance, AnimationPlayer::default()));
}
