//! What characters pass through. Rapier's solver can only learn of single pairs from a hook.

use bevy::ecs::system::{StaticSystemParam, SystemParam, SystemParamItem};
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use surefoot_core::{BodyOrCollider, PhysicsControl};

use super::{Control, held};
use crate::ecs::{CharacterIgnores, body_id};

/// The hooks that [`CharacterIgnores`] needs: use `RapierPhysicsPlugin::<CharacterHooks>`, or
/// `RapierPhysicsPlugin::<CharacterHooks<YourHooks>>` if you have hooks of your own.
#[derive(SystemParam)]
pub struct CharacterHooks<'w, 's, Games: SystemParam + 'static = NoUserData> {
    games: StaticSystemParam<'w, 's, Games>,
    ignores: Query<'w, 's, &'static CharacterIgnores>,
    asked: Query<'w, 's, &'static ActiveHooks>,
    _installed: Local<'s, Installer>,
}

impl<Games: SystemParam> std::fmt::Debug for CharacterHooks<'_, '_, Games> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CharacterHooks").finish_non_exhaustive()
    }
}

/// Says that the step runs with [`CharacterHooks`].
#[derive(Resource)]
struct Installed;

/// A `Local` is made when its system is.
#[doc(hidden)]
#[derive(Debug)]
pub struct Installer;

impl FromWorld for Installer {
    fn from_world(world: &mut World) -> Self {
        world.insert_resource(Installed);
        Self
    }
}

impl<'w, 's, Games: SystemParam> BevyPhysicsHooks for CharacterHooks<'w, 's, Games>
where
    SystemParamItem<'w, 's, Games>: BevyPhysicsHooks,
{
    fn filter_contact_pair(&self, pair: PairFilterContextView) -> Option<SolverFlags> {
        let sides = [(pair.collider1(), pair.rigid_body1()), (pair.collider2(), pair.rigid_body2())];
        let ignores = |(_, own): (Entity, Option<Entity>), (collider, body)| {
            own.and_then(|own| self.ignores.get(own).ok()).is_some_and(|ignores| ignores.has(collider, body))
        };
        let game_asks = |(collider, _)| {
            self.asked.get(collider).is_ok_and(|hooks| hooks.contains(ActiveHooks::FILTER_CONTACT_PAIRS))
        };
        match () {
            () if ignores(sides[0], sides[1]) || ignores(sides[1], sides[0]) => None,
            () if sides.into_iter().any(game_asks) => self.games.filter_contact_pair(pair),
            () => Some(SolverFlags::COMPUTE_RIGID_IMPULSES),
        }
    }

    fn filter_intersection_pair(&self, pair: PairFilterContextView) -> bool {
        self.games.filter_intersection_pair(pair)
    }

    fn modify_solver_contacts(&self, context: ContactModificationContextView) {
        self.games.modify_solver_contacts(context);
    }
}

/// What the Rapier adapter was last told that this character ignores, by Rapier's ids.
#[derive(Component)]
pub(crate) struct Applied(Vec<BodyOrCollider>);

type Lists<'a> = (Entity, AnyOf<(&'a CharacterIgnores, &'a Applied)>);

/// Tells the Rapier adapter what each character ignores, for its casts.
pub(crate) fn apply_ignores(world: &mut World, characters: &mut QueryState<Lists<'static>>) {
    let lists = characters.iter(world).map(|(entity, (wanted, applied))| {
        let wanted = wanted.into_iter().flat_map(|CharacterIgnores { bodies, colliders }| {
            let bodies = bodies.iter().filter_map(|&body| world.get::<RapierRigidBodyHandle>(body));
            let colliders =
                colliders.iter().filter_map(|&collider| world.get::<RapierColliderHandle>(collider));
            let bodies = bodies.map(|body| surefoot_rapier::body_id(body.0).into());
            bodies.chain(colliders.map(|collider| surefoot_rapier::collider_id(collider.0).into()))
        });
        (
            entity,
            wanted.collect::<Vec<BodyOrCollider>>(),
            applied.map_or(Vec::new(), |applied| applied.0.clone()),
        )
    });
    for (entity, wanted, applied) in lists.collect::<Vec<_>>() {
        if !wanted.is_empty() && !world.contains_resource::<Installed>() {
            error_once!(
                "`CharacterIgnores` does nothing without its hooks: add `RapierPhysicsPlugin::<CharacterHooks>::default()` to the app, in place of the one that it has"
            );
            continue;
        }
        // What is wanted is told anew each time: an `ActiveHooks` of the game's overwrites the flag that asks for the hook.
        let dropped = applied.iter().filter(|old| !wanted.contains(old)).map(|&old| (old, false));
        let mut changes = dropped.chain(wanted.iter().map(|&new| (new, true)));
        let told = Control::new(world, entity).change(body_id(entity), |physics, raw| {
            changes.try_for_each(|(other, is_ignored)| physics.set_ignored(raw, other, is_ignored))
        });
        if told.is_ok() {
            held::note_set_up(world, entity, |_| ());
            world.entity_mut(entity).insert(Applied(wanted));
        }
    }
}
