//! What a move in GDScript can ask of its tick.

use godot::prelude::*;
use surefoot_boundary::Now;
use surefoot_core::{Intent, MarkKind, Ray, Result, Situation, Sweep};

use super::records::{SurefootHit, SurefootInput, SurefootIntent, SurefootSituation};
use super::value::Value;
use crate::Outcome;
use crate::clock::Clock;
use crate::convert::vector;

/// What a method of a [SurefootMove] is handed. It can look at the world only until that returns.
#[derive(GodotClass)]
#[class(no_init)]
pub struct SurefootTick {
    /// The character at the start of the tick.
    #[var(no_set)]
    now: Gd<SurefootSituation>,
    /// Its input, with a movement that is horizontal.
    #[var(no_set)]
    input: Gd<SurefootInput>,
    /// What the move remembers for this character. It goes into snapshots, so keep no objects in it.
    #[var(no_set)]
    state: VarDictionary,
    /// Whether it is the active move.
    #[var(no_set)]
    is_active: bool,
    pub emitted: Vec<Variant>,
    situation: Option<*const Situation<'static>>,
}

impl SurefootTick {
    fn look<T: Default>(&self, look: impl FnOnce(&Situation<'_>) -> Outcome<T>) -> T {
        Clock::running().iter().for_each(|clock| clock.physics.forget());
        // SAFETY: it is set only for the length of a call on this thread, which the situation outlasts.
        let now = self.situation.filter(|_| godot::init::is_main_thread()).map(|now| unsafe { &*now });
        let found =
            now.ok_or_else(|| "it can be used only while the move's method runs".into()).and_then(look);
        found.inspect_err(|error| godot_error!("SurefootTick: {error}")).unwrap_or_default()
    }

    fn change(
        &self,
        mut intent: Gd<SurefootIntent>,
        change: impl FnOnce(&mut Intent, &Situation<'_>) -> Result<()>,
    ) {
        self.look(|now| Ok(change(&mut intent.bind_mut().value, now)?));
    }
}

fn ray(from: Vector3, to: Vector3) -> Ray {
    Ray::new(
        vector(from),
        vector((to - from).try_normalized().unwrap_or(Vector3::DOWN)),
        from.distance_to(to),
    )
}

#[godot_api]
impl SurefootTick {
    /// Has the character emit `move_emitted` with `value`, after the tick. A replay and a look ahead emit nothing.
    #[func]
    fn emit(&mut self, value: Variant) {
        self.emitted.push(value);
    }

    /// The first thing between two places that the character would collide with, or `null`. With a `radius` it sweeps a sphere.
    #[func]
    fn cast(&self, from: Vector3, to: Vector3, #[opt(default = 0.0)] radius: f32) -> Option<Gd<SurefootHit>> {
        let cast = |now: &Situation<'_>| {
            if radius == 0.0 {
                now.cast_ray(ray(from, to))
            } else {
                now.cast_shape(Sweep::sphere(ray(from, to), radius))
            }
        };
        self.look(|now| Ok(cast(now)?.map(SurefootHit::of)))
    }

    /// The first body or area between two places whose mark is this `MARK_` constant of [SurefootCharacter3D], or `null`.
    #[func]
    fn cast_marked(&self, from: Vector3, to: Vector3, kind: i64) -> Option<Gd<SurefootHit>> {
        self.look(|now| {
            Ok(now.cast_marked(ray(from, to), MarkKind::read(&kind.to_variant())?)?.map(SurefootHit::of))
        })
    }

    /// Whether the character would fit with its feet here.
    #[func]
    fn fits(&self, feet: Vector3) -> bool {
        self.look(|now| Ok(now.fits(vector(feet))?))
    }

    /// The place for the feet on a top in `direction`, between two heights above them, or `null`.
    #[func]
    fn find_ledge(&self, direction: Vector3, lowest: f32, highest: f32) -> Variant {
        self.look(|now| Ok(now.find_ledge(vector(direction), lowest..=highest)?.map(|ledge| ledge.feet)))
            .variant()
    }

    /// Steers `intent` as the character does with no move.
    #[func]
    fn steer(&self, intent: Gd<SurefootIntent>) {
        self.change(intent, |intent, now| now.steer(intent));
    }

    /// Makes `intent` hang at rest, with no gravity, at the point of `hit`, which may move.
    #[func]
    fn hold_on(&self, intent: Gd<SurefootIntent>, hit: Gd<SurefootHit>) {
        let hit = hit.bind().value;
        self.change(intent, |intent, now| {
            intent.hold_on(hit.surface.carry(hit.point, now.dt));
            Ok(())
        });
    }

    /// Changes the velocity of `intent` by `by`, at no more than `rate` m/s². It covers the same distance at every tick rate.
    #[func]
    fn accelerate(&self, intent: Gd<SurefootIntent>, by: Vector3, rate: f32) {
        self.change(intent, |intent, now| {
            intent.accelerate(vector(by), rate, now.dt);
            Ok(())
        });
    }

    /// Turns the speed of `intent` beyond what the input asks for into momentum, so that the character flies on after the move.
    #[func]
    fn coast(&self, intent: Gd<SurefootIntent>) {
        self.change(intent, |intent, now| {
            intent.coast(now);
            Ok(())
        });
    }
}

/// A tick whose look at the world ends with this, also if the call fails.
pub struct Lent<'s>(pub Gd<SurefootTick>, std::marker::PhantomData<&'s ()>);

impl<'s> Lent<'s> {
    pub fn new(
        now: &'s Situation<'_>,
        custom: &VarDictionary,
        state: VarDictionary,
        is_active: bool,
    ) -> Self {
        let (situation, input) = (Some(std::ptr::from_ref(now).cast()), SurefootInput::of(now.input, custom));
        let tick = SurefootTick {
            now: SurefootSituation::of(Now::from(now)),
            input,
            state,
            is_active,
            emitted: Vec::new(),
            situation,
        };
        Self(Gd::from_object(tick), std::marker::PhantomData)
    }
}

impl Drop for Lent<'_> {
    fn drop(&mut self) {
        self.0.bind_mut().situation = None;
        Clock::running().iter().for_each(|clock| clock.physics.forget());
    }
}
