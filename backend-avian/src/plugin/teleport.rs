//! Keeps a teleport that an observer makes during a tick. The engine has read the `Transform` by then, and would write
//! over it.

use bevy::prelude::*;

/// A character's translation at the stages of a tick.
#[derive(Component, Clone, Copy, Default)]
pub(super) enum Translation {
    #[default]
    BetweenTicks,
    /// As it was before any event was sent.
    Noted(Vec3),
    /// As the game has written it since.
    Written(Vec3),
}

type Characters<'a> = (&'a mut Translation, &'a Transform);

pub(super) fn note(mut characters: Query<Characters<'_>>) {
    for (mut translation, transform) in &mut characters {
        *translation = Translation::Noted(transform.translation);
    }
}

/// For after the step, and before the engine writes its `Transform`s.
pub(super) fn hold(mut characters: Query<Characters<'_>>) {
    for (mut translation, transform) in &mut characters {
        *translation = match *translation {
            Translation::Noted(noted) if noted != transform.translation => {
                Translation::Written(transform.translation)
            }
            _ => Translation::BetweenTicks,
        };
    }
}

/// For after it has. The next tick finds the teleport as it does any other.
pub(super) fn put_back(mut characters: Query<(&mut Translation, &mut Transform)>) {
    for (mut translation, mut transform) in &mut characters {
        if let Translation::Written(written) = std::mem::take(&mut *translation) {
            transform.translation = written;
        }
    }
}
