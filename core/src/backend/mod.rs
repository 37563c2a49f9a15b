//! What the controller needs from a physics engine. Each method's documentation is its contract.

mod body;
mod cast;
mod contact;
pub(crate) mod filtered;
mod mark;
mod ray_sweep;
mod recorder;
mod sweep_contacts;

pub use body::{BodyId, BodyKind, BodyState, CapsuleBody, Load, Surface};
pub use cast::{Feature, Hit, Ray, Sweep};
pub use contact::{
    BodyOrCollider, CapsuleContact, ColliderId, ContactList, ContactQuery, Overlap, StepReport,
};
pub use mark::{Mark, MarkKind};
pub use recorder::{Cast, CastRecorder};

use crate::{Error, Result, Vector};

/// Read-only questions about a physics world. Everything is in world space.
pub trait PhysicsQuery {
    /// The body's position and velocity now, including what was written since the last step.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed, even if another has taken its slot.
    fn body_state(&self, body: BodyId) -> Result<BodyState>;

    /// The nearest thing along the ray, or `None` if there is nothing within its length.
    ///
    /// - It skips sensors, every collider of [`Ray::caster`], and whatever the caster would not
    ///   collide with: also what it [ignores](PhysicsControl::set_ignored), or is tied to by a joint without contacts.
    /// - It sees colliders that were added since the last step.
    /// - [`Hit::distance`] is in metres, and [`Hit::normal`] faces the ray's origin.
    /// - A ray that starts inside a solid either hits it at distance 0, with any normal, or does
    ///   not see it. It never reports the point where it comes out.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the caster was removed.
    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>>;

    /// The first thing that a moving sphere or capsule touches. It skips what a ray skips.
    ///
    /// - [`Hit::distance`] is how far the shape travels, and [`Hit::point`] lies on the obstacle.
    /// - [`Hit::normal`] points from the obstacle to the shape: at an edge it is not a face's.
    /// - What the shape overlaps at the start is a hit at distance 0 if the move leads deeper,
    ///   and is skipped otherwise.
    ///
    /// The default feels its way with rays. It is exact on faces, but costs dozens of rays and
    /// can miss things that are much thinner than the shape.
    ///
    /// # Errors
    /// As [`cast_ray`](Self::cast_ray).
    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        sweep.cast_with_rays(|ray| self.cast_ray(ray))
    }

    /// All that lies within a margin of a capsule at rest. It skips what a ray skips.
    ///
    /// - There is one contact for each convex piece, such as a box or one triangle of a mesh, at the
    ///   place where it is nearest. [`ContactList::add`] picks from them.
    /// - An overlap is a contact with a negative gap, whose normal is the way out.
    ///
    /// The controller asks only when something is near. The default feels around with eight sweeps or
    /// more, and can miss a contact that lies behind another.
    ///
    /// # Errors
    /// What [`ContactQuery::validate`] gives, or as [`cast_ray`](Self::cast_ray).
    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        query.find_with_sweeps(|sweep| self.cast_shape(sweep))
    }

    /// Calls `found` with what lies within a margin of a capsule at rest, and is not scenery: bodies that move, and sensors
    /// that have no mark. It skips whatever else a ray skips.
    ///
    /// The controller asks in every tick, so it has to be cheap where there is nothing. By default nothing is found. A trigger
    /// that is lower than the collider's clearance is then missed, and a heavy body can press a character into its floor.
    ///
    /// # Errors
    /// As [`find_contacts`](Self::find_contacts).
    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        let _ = (query, found);
        Ok(())
    }

    /// What the solver did to a character's body in the latest step, whoever took that step.
    ///
    /// Any other change of the body's velocity is then known to be the game's, and is kept.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed. By default [`Error::Unsupported`]: the contacts'
    /// part is then estimated from their normals and from how far the body is off its course.
    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        let _ = body;
        Err(Error::Unsupported("step_report"))
    }

    /// The nearest collider along the ray whose [`Mark`] is of this `kind`, sensors too. A ray that
    /// starts inside one hits it at distance 0. For water, a mesh has an inside too, however it is wound: the ray is in it if
    /// the faces behind its origin do not pair up. So a ray that leads down from under an open mesh is in water.
    ///
    /// A backend that has this has marks: it also gives each hit's [`Surface::mark`], and heeds
    /// [`Ray::skips_one_way`] and [`CapsuleBody::passes_one_way`].
    ///
    /// # Errors
    /// As [`cast_ray`](Self::cast_ray); by default [`Error::Unsupported`].
    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        let _ = (ray, kind);
        Err(Error::Unsupported("cast_marked"))
    }

    /// The world's gravity in m/s². The default, `None`, stands for 9.81 against the
    /// character's `up`.
    fn gravity(&self) -> Option<Vector> {
        None
    }

    /// From how far, in metres, a step holds a body to the plane of the scenery that is nearest to it. A
    /// [replay](crate::Character::replay) does the same. The default is the 2 cm of most engines.
    fn contact_range(&self) -> f32 {
        crate::step::USUAL_CONTACT_RANGE
    }

    /// Calls `work` once, with this world or with a view of it that gives the same answers.
    ///
    /// All of one character's casts for a tick are made in it. They are close together, so a view can look up the colliders
    /// around the first, and test the others against only those. A type that wraps a world to change or record its casts keeps
    /// the default.
    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        work(&self);
    }

    /// Calls `work` once, with a view of only those colliders whose body it `keeps`. A [replay](crate::Character::replay) asks
    /// the view of [`with_cache`](Self::with_cache) for it, to see each platform where it was.
    ///
    /// The default drops the hits on the others, and so can miss what lies behind one.
    fn with_filter(&self, keeps: &dyn Fn(Option<BodyId>) -> bool, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        work(&filtered::Filtered { world: &self, keeps });
    }
}

/// Changes to the bodies of a physics world.
pub trait PhysicsControl {
    /// Replaces the body's linear velocity. Unless it meets something, the next step of `dt`
    /// moves a character's body by exactly `velocity × dt`.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed.
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()>;

    /// Replaces the spin of a dynamic body that a character [holds](crate::Character::hold), in rad/s.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed; by default [`Error::Unsupported`]. A held prop then spins freely.
    fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()> {
        let _ = (body, spin);
        Err(Error::Unsupported("set_angular_velocity"))
    }

    /// Sets the force that `character` puts on the dynamic body under it during the next step.
    ///
    /// It replaces that character's earlier load and leaves every other force alone. A load on
    /// a body that is gone or is not dynamic is dropped.
    ///
    /// # Errors
    /// By default [`Error::Unsupported`]. Characters then weigh nothing on dynamic bodies.
    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        let _ = (character, load);
        Err(Error::Unsupported("set_load"))
    }

    /// Makes an existing body what [`PhysicsBackend::spawn_capsule`] would have made, at
    /// [`CapsuleBody::position`]. Its id, velocity and collision filters stay.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed; by default [`Error::Unsupported`].
    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        let _ = (body, capsule);
        Err(Error::Unsupported("set_capsule"))
    }

    /// Puts the body's origin at `position` without travelling there.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed; by default [`Error::Unsupported`].
    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        let _ = (body, position);
        Err(Error::Unsupported("set_position"))
    }

    /// Makes a character's body an ordinary one of the engine: it has gravity and the default friction, and can turn
    /// and sleep. Its capsule, mass and velocity stay. [`set_capsule`](Self::set_capsule) undoes this.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed; by default [`Error::Unsupported`].
    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        let _ = body;
        Err(Error::Unsupported("release_capsule"))
    }

    /// Sets whether the solver lets a [released](Self::release_capsule) body through one-way platforms. It is called in each
    /// tick, mostly with no change. [`set_capsule`](Self::set_capsule) and `release_capsule` undo it.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed; by default [`Error::Unsupported`]. A body that is released halfway
    /// through a platform can then be wedged in it.
    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        let _ = (body, passes);
        Err(Error::Unsupported("set_passes_one_way"))
    }

    /// If the body's collider is a capsule, turns the body by the least that stands that along `up`.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed; by default [`Error::Unsupported`]. The body then keeps its
    /// rotation, and only its collider is upright.
    fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()> {
        let _ = (body, up);
        Err(Error::Unsupported("set_upright"))
    }

    /// Sets whether `character` passes through `other`: the solver makes no contact between them, and the casts that
    /// are made for it skip `other`.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the character was removed; by default [`Error::Unsupported`].
    fn set_ignored(&mut self, character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()> {
        let _ = (character, other, is_ignored);
        Err(Error::Unsupported("set_ignored"))
    }

    /// Sets whether a character's body is solid. If not, it passes through everything, and nobody's casts see it.
    /// [`set_capsule`](Self::set_capsule) leaves this as it is.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed; by default [`Error::Unsupported`].
    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        let _ = (body, is_solid);
        Err(Error::Unsupported("set_solid"))
    }

    /// Tells that a character has its velocity for the coming step, and whether its move `is_clear`: the casts found no
    /// wall and no step near it. It is a chance to save work, and must change nothing that a game can see.
    ///
    /// For a clear move, most of a step goes into looking for contacts with the floor, which the collider is kept just
    /// out of reach of. An engine can skip those where a cheaper test shows that there are none. A body whose velocity is
    /// zero can sleep. The game can still push the body or change the world before the step.
    fn note_move(&mut self, body: BodyId, is_clear: bool) {
        let _ = (body, is_clear);
    }
}

/// A whole physics world: one that can also create bodies and advance time.
pub trait PhysicsBackend: PhysicsQuery + PhysicsControl {
    /// Adds a dynamic capsule at rest, which casts see at once.
    ///
    /// It cannot rotate, and sleeps only where [`note_move`](PhysicsControl::note_move) allows. It has no damping, and no friction or bounce against
    /// any surface. The engine's gravity does not act on it: the controller applies gravity
    /// itself, because each engine integrates it differently.
    ///
    /// # Errors
    /// What [`CapsuleBody::validate`] gives.
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId>;

    /// Removes a body, its colliders and its [`Load`].
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if it was already removed.
    fn despawn(&mut self, body: BodyId) -> Result<()>;

    /// Advances the world by one step of exactly `dt` seconds. A `dt` of 0 does nothing.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if `dt` is negative or not finite: see [`Error::check_dt`].
    fn step(&mut self, dt: f32) -> Result<()>;
}

/// Implements [`PhysicsQuery`] for a type by forwarding every method, the provided ones too, to
/// what its `query` method returns.
#[doc(hidden)]
#[macro_export]
macro_rules! forward_query {
    ([$($generics:tt)*] $type:ty, |$this:ident| $view:expr) => {
        impl<$($generics)*> $crate::PhysicsQuery for $type {
            $crate::forward_query! { @methods $this $view;
                body_state(body: $crate::BodyId) -> $crate::Result<$crate::BodyState>;
                cast_ray(ray: &$crate::Ray) -> $crate::Result<Option<$crate::Hit>>;
                cast_shape(sweep: &$crate::Sweep) -> $crate::Result<Option<$crate::Hit>>;
                cast_marked(ray: &$crate::Ray, kind: $crate::MarkKind) -> $crate::Result<Option<$crate::Hit>>;
                find_contacts(query: &$crate::ContactQuery) -> $crate::Result<$crate::ContactList>;
                find_overlaps(query: &$crate::ContactQuery, found: &mut dyn FnMut($crate::Overlap)) -> $crate::Result<()>;
                step_report(body: $crate::BodyId) -> $crate::Result<$crate::StepReport>;
                gravity() -> Option<$crate::Vector>;
                contact_range() -> f32;
                with_cache(work: &mut dyn FnMut(&dyn $crate::PhysicsQuery)) -> ();
                with_filter(keeps: &dyn Fn(Option<$crate::BodyId>) -> bool, work: &mut dyn FnMut(&dyn $crate::PhysicsQuery)) -> ();
            }
        }
    };
    (@methods $this:ident $view:expr; $($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $name(&self, $($argument: $type),*) -> $result {
            let $this = self;
            $crate::PhysicsQuery::$name(&$view, $($argument),*)
        }
    )*};
    ($type:ty) => {
        $crate::forward_query!([] $type, |this| this.query());
    };
}

forward_query!([Q: PhysicsQuery + ?Sized] &Q, |this| **this);
