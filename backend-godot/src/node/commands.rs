//! What a script can tell the node to do. Each command returns whether it was carried out.

use godot::classes::{PhysicsBody3D, RigidBody3D};
use godot::prelude::*;
use surefoot_core::{Character, Error, Hold, MoveTo, Result, Seat};

use super::SurefootCharacter3D;
use crate::Outcome;
use crate::clock::Clock;
use crate::convert::{body_id, vector, vector3};
use crate::physics::View;

impl SurefootCharacter3D {
    /// Having no room is no mistake of the script's, and prints nothing.
    fn command(this: &Gd<Self>, command: impl FnOnce(&mut Character, &mut View<'_>) -> Result<()>) -> bool {
        let carried_out = Self::with(this, |actor| {
            actor.command(|character, physics| match command(character, physics) {
                Err(Error::NoRoom) => Ok(false),
                result => Ok(result.map(|()| true)?),
            })
        });
        carried_out == Some(true)
    }

    /// Keeps a leap that it `has_gone` from being drawn as a glide, and returns that.
    fn leap(mut this: Gd<Self>, has_gone: bool) -> bool {
        if has_gone && this.is_instance_valid() {
            this.reset_physics_interpolation();
        }
        has_gone
    }
}

#[godot_api(secondary)]
impl SurefootCharacter3D {
    /// Puts it at rest with its feet here, and resets its physics interpolation.
    #[func(gd_self)]
    fn teleport(this: Gd<Self>, feet: Vector3) -> bool {
        let has_gone = Self::command(&this, |character, physics| character.teleport(physics, vector(feet)));
        Self::leap(this, has_gone)
    }

    /// Moves it by `offset`, and it goes on with its jump or its move. To shift the origin of a large world, call this on each
    /// character in `_physics_process`, and move the other bodies yourself. Do not move a parent of the character as well.
    #[func(gd_self)]
    fn shift_origin(this: Gd<Self>, offset: Vector3) -> bool {
        let has_gone = Self::with(&this, |actor| actor.shift_origin(vector(offset))).is_some();
        Self::leap(this, has_gone)
    }

    /// Says what the characters of two teams do when they meet, as a `MEETING_` constant, or takes that back with -1. This rule
    /// comes before their own, and lasts through changes of scene.
    #[func]
    fn set_team_rule(
        first: i64,
        second: i64,
        meeting: i64,
        #[opt(default = true)] stands_on_heads: bool,
    ) -> bool {
        let set = || -> Outcome {
            let team = |team| {
                u32::try_from(team).or(Err(format!("a team is {team}, but must be from 0 to {}", u32::MAX)))
            };
            let rule = Self::crowd_rule(meeting, stands_on_heads);
            if rule.is_none() && meeting != -1 {
                return Err(format!("meeting is {meeting}, but must be a MEETING_ constant or -1").into());
            }
            Clock::set_team_rule(team(first)?, team(second)?, rule)
        };
        set().inspect_err(|error| godot_error!("set_team_rule: {error}")).is_ok()
    }

    /// Adds a velocity that wears off.
    #[func(gd_self)]
    fn knockback(this: Gd<Self>, velocity: Vector3) -> bool {
        Self::command(&this, |character, _| character.knockback(vector(velocity)))
    }

    /// Replaces its velocity, as a jump pad does.
    #[func(gd_self)]
    fn launch(this: Gd<Self>, velocity: Vector3) -> bool {
        Self::command(&this, |character, _| character.launch(vector(velocity)))
    }

    /// Takes its feet to `target` in a set time, over an arc of `arc_height`. A target on a moving body goes with that body, and
    /// walls still stop the character.
    #[func(gd_self)]
    fn move_to(this: Gd<Self>, target: Vector3, seconds: f32, #[opt(default = 0.0)] arc_height: f32) -> bool {
        Self::command(&this, |character, _| {
            character.move_to(MoveTo::new(vector(target), seconds).with_arc_height(arc_height))
        })
    }

    /// Turns its facing at once, and with that its model, or its view in the first person.
    #[func(gd_self)]
    fn set_facing(this: Gd<Self>, direction: Vector3) -> bool {
        let actor = this.bind().actor.clone();
        Self::command(&this, |character, _| {
            character.set_facing(vector(direction))?;
            let (ahead, up) = (-this.get_global_basis().col_c(), character.up());
            let angle = ahead.signed_angle_to(vector3(character.facing()), vector3(up));
            actor.iter().for_each(|actor| actor.turn_view(character, up * angle));
            Ok(())
        })
    }

    /// Runs its time at `scale` of the world's: from 0.01 to 4, or 0 for a hit-stop.
    #[func(gd_self)]
    fn set_time_scale(this: Gd<Self>, scale: f32) -> bool {
        Self::command(&this, |character, _| character.set_time_scale(scale))
    }

    /// Keeps it in the upright plane through its feet that has this normal, for a 2.5D game.
    #[func(gd_self)]
    fn lock_to_plane(this: Gd<Self>, normal: Vector3) -> bool {
        Self::command(&this, |character, _| character.lock_to_plane(vector(normal)))
    }

    /// Lets it out of that plane.
    #[func(gd_self)]
    fn unlock_from_plane(this: Gd<Self>) -> bool {
        Self::command(&this, |character, _| {
            character.unlock_from_plane();
            Ok(())
        })
    }

    /// Makes it an ordinary rigid body, which falls and tumbles.
    #[func(gd_self)]
    fn disable(this: Gd<Self>) -> bool {
        Self::command(&this, |character, physics| character.disable(physics))
    }

    /// Stands it up again, at the nearest place with room. If there is none, it returns `false`.
    #[func(gd_self)]
    fn resume(this: Gd<Self>) -> bool {
        Self::command(&this, |character, physics| character.resume(physics))
    }

    /// Seats it on a body or on another character, with its feet at `offset` and turned to `facing`. Those are in the body's axes,
    /// or from the other character's feet with -Z ahead. The rider goes with its mount, and passes through everything.
    #[func(gd_self)]
    fn mount(
        this: Gd<Self>,
        body: Gd<PhysicsBody3D>,
        offset: Vector3,
        #[opt(default = Vector3::FORWARD)] facing: Vector3,
    ) -> bool {
        let seat = Seat::new(vector(offset)).with_facing(vector(facing));
        let other = body
            .clone()
            .try_cast::<Self>()
            .ok()
            .and_then(|other| Self::with(&other, |actor| Ok(actor.catch_up()?.clone())));
        Self::command(&this, |character, physics| match &other {
            Some(other) => character.mount(physics, other, seat),
            None => character.mount(physics, body_id(body.get_rid()), seat),
        })
    }

    /// Gets it off beside its mount. If there is no room, it returns `false`.
    #[func(gd_self)]
    fn dismount(this: Gd<Self>) -> bool {
        Self::command(&this, |character, physics| character.dismount(physics))
    }

    /// Holds a prop at `offset` from its feet, with -Z ahead. If it `follows_look`, that swings up and down with the input's look.
    /// It pulls with at most `max_force` newtons, or with its `push_force` if that is -1, and drops a prop that is over `reach` away.
    #[func(gd_self)]
    fn hold(
        this: Gd<Self>,
        prop: Gd<RigidBody3D>,
        offset: Vector3,
        #[opt(default = false)] follows_look: bool,
        #[opt(default = -1.0)] max_force: f32,
        #[opt(default = Hold::new([0.0; 3]).reach)] reach: f32,
    ) -> bool {
        let mut hold = Hold::new(vector(offset));
        (hold.follows_look, hold.reach) = (follows_look, reach);
        hold.max_force = (max_force != -1.0).then_some(max_force);
        Self::command(&this, |character, physics| character.hold(physics, body_id(prop.get_rid()), hold))
    }

    /// Lets go of that.
    #[func(gd_self)]
    fn release(this: Gd<Self>) -> bool {
        Self::command(&this, |character, _| {
            character.release();
            Ok(())
        })
    }

    /// Lets go of it, and gives it `velocity` on top of the character's own.
    #[func(gd_self)]
    fn throw(this: Gd<Self>, velocity: Vector3) -> bool {
        Self::command(&this, |character, physics| character.throw(physics, vector(velocity)))
    }
}
