//! The JavaScript backend of the present call, as a Rust one. `src/bridge.ts` is the other end.

use surefoot_core::step::USUAL_CONTACT_RANGE;
use surefoot_core::*;

use crate::{Numbers, Slots};

#[link(wasm_import_module = "surefoot")]
unsafe extern "C" {
    /// Calls a method with the arguments in the buffer, and leaves its answer there. It never throws.
    safe fn call(method: u32) -> u32;
}

macro_rules! methods {
    ($($method:ident = $name:literal)*) => {
        #[derive(Clone, Copy)]
        pub enum Method {
            $($method),*
        }

        impl Method {
            pub const ALL: &[Self] = &[$(Self::$method),*];
            /// As JavaScript has them.
            pub const NAMES: &[&str] = &[$($name),*];
        }
    };
}

methods! {
    BodyState = "bodyState" CastRay = "castRay" CastShape = "castShape" CastMarked = "castMarked"
    FindContacts = "findContacts" FindOverlaps = "findOverlaps" StepReport = "stepReport" Gravity = "gravity"
    SetLinearVelocity = "setLinearVelocity" SetLoad = "setLoad" SetCapsule = "setCapsule" SetPosition = "setPosition"
    SetSolid = "setSolid" ReleaseCapsule = "releaseCapsule" SetUpright = "setUpright" SetIgnored = "setIgnored"
    SetPassesOneWay = "setPassesOneWay" SpawnCapsule = "spawnCapsule" Despawn = "despawn" Step = "step"
    Gather = "gather" Describe = "describe" Move = "a move" Add = "add" SetMotion = "setMotion"
    ContactRange = "contactRange" NoteMove = "noteMove" Tick = "a tick" Sample = "a sample"
    SetAngularVelocity = "setAngularVelocity"
}

#[derive(Clone, Copy)]
pub struct Host;

impl Host {
    /// Calls `method` with the arguments that are in the buffer. Returns its answer, unless it gave none.
    pub fn ask(method: Method) -> Result<Option<Slots>> {
        match call(method as u32) {
            0 => Ok(None),
            1 => Ok(Some(Slots::default())),
            2 => Err(Error::Unsupported(Method::NAMES[method as usize])),
            _ => Err(Error::Backend(Method::NAMES[method as usize])),
        }
    }

    /// [`ask`](Self::ask) on behalf of `body`. A backend throws at a body that is gone, and then has no state of it either.
    pub fn ask_for(body: Option<BodyId>, method: Method) -> Result<Option<Slots>> {
        Self::ask(method).map_err(|error| match (error, body) {
            (Error::Backend(_), Some(body)) if Self.body_state(body) == Err(Error::UnknownBody(body)) => {
                Error::UnknownBody(body)
            }
            _ => error,
        })
    }

    fn tell(body: BodyId, method: Method, arguments: impl FnOnce(&mut Slots) -> &mut Slots) -> Result<()> {
        arguments(Slots::default().put(body));
        Self::ask_for(Some(body), method).map(drop)
    }

    fn cast(method: Method, sweep: &Sweep, kind: MarkKind) -> Result<Option<Hit>> {
        sweep.validate()?;
        Slots::default().put(*sweep).put(kind);
        Ok(Self::ask_for(sweep.path.caster, method)?.map(|mut answer| answer.get()))
    }
}

impl PhysicsQuery for Host {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        Slots::default().put(body);
        Ok(Self::ask(Method::BodyState)?.ok_or(Error::UnknownBody(body))?.get())
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        Self::cast(Method::CastRay, &Sweep::sphere(*ray, 0.0), MarkKind::Solid)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        match Self::cast(Method::CastShape, sweep, MarkKind::Solid) {
            Err(Error::Unsupported(_)) => sweep.cast_with_rays(|ray| self.cast_ray(ray)),
            answer => answer,
        }
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        Self::cast(Method::CastMarked, &Sweep::sphere(*ray, 0.0), kind)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        query.validate()?;
        Slots::default().put(*query);
        let mut contacts = ContactList::new(query);
        match Self::ask_for(query.caster, Method::FindContacts) {
            Err(Error::Unsupported(_)) => return query.find_with_sweeps(|sweep| self.cast_shape(sweep)),
            Ok(Some(mut list)) => (0..list.number() as usize).for_each(|_| contacts.add(list.get())),
            nothing => _ = nothing?,
        }
        Ok(contacts)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        query.validate()?;
        Slots::default().put(*query);
        match Self::ask_for(query.caster, Method::FindOverlaps) {
            Ok(Some(mut list)) => {
                (0..list.number() as usize)
                    .for_each(|_| found(Overlap { is_sensor: list.get(), contact: list.get() }));
                Ok(())
            }
            Err(Error::Unsupported(_)) => Ok(()),
            nothing => nothing.map(drop),
        }
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        Slots::default().put(body);
        Ok(Self::ask_for(Some(body), Method::StepReport)?.ok_or(Error::Unsupported("step_report"))?.get())
    }

    fn contact_range(&self) -> f32 {
        Self::ask(Method::ContactRange).ok().flatten().map_or(USUAL_CONTACT_RANGE, |mut answer| answer.get())
    }

    fn gravity(&self) -> Option<Vector> {
        match Self::ask(Method::Gravity) {
            // This method cannot fail, but the core refuses what it gives.
            Err(Error::Backend(_)) => Some(Vector::repeat(f32::NAN)),
            answer => Some(answer.ok()??.get()),
        }
    }
}

impl PhysicsControl for Host {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        Self::tell(body, Method::SetLinearVelocity, |slots| slots.put(velocity))
    }

    fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()> {
        Self::tell(body, Method::SetAngularVelocity, |slots| slots.put(spin))
    }

    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        Self::tell(character, Method::SetLoad, |slots| slots.put(load))
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        Self::tell(body, Method::SetCapsule, |slots| slots.put(*capsule))
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        Self::tell(body, Method::SetPosition, |slots| slots.put(position))
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        Self::tell(body, Method::SetSolid, |slots| slots.put(is_solid))
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        Self::tell(body, Method::ReleaseCapsule, |slots| slots)
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        Self::tell(body, Method::SetPassesOneWay, |slots| slots.put(passes))
    }

    fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()> {
        Self::tell(body, Method::SetUpright, |slots| slots.put(up))
    }

    fn set_ignored(&mut self, character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()> {
        Self::tell(character, Method::SetIgnored, |slots| match other {
            BodyOrCollider::Body(body) => slots.put(true).put(body).put(is_ignored),
            BodyOrCollider::Collider(collider) => slots.put(false).put(collider).put(is_ignored),
        })
    }

    fn note_move(&mut self, body: BodyId, is_clear: bool) {
        let _ = Self::tell(body, Method::NoteMove, |slots| slots.put(is_clear));
    }
}

impl PhysicsBackend for Host {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        Slots::default().put(*capsule);
        let id = Self::ask(Method::SpawnCapsule)?.map(|mut answer| answer.number());
        let id = id.filter(|&id| id >= 0.0 && id.fract() == 0.0).map(|id| BodyId(id as u64));
        id.ok_or(Error::Backend("spawnCapsule must return a whole number of 0 or more"))
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        Self::tell(body, Method::Despawn, |slots| slots)
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        Error::check_dt(dt)?;
        Slots::default().put(dt);
        Self::ask(Method::Step).map(drop)
    }
}

/// Implements [`PhysicsControl`] and [`PhysicsBackend`] for a type, by the methods of [`Host`]. The type can name another
/// `PhysicsControl` to use, and add methods.
#[macro_export]
macro_rules! control_by_host {
    ($world:ty) => {
        $crate::control_by_host!($world, |_this| $crate::Host,);
    };
    ($world:ty, |$this:ident| $control:expr, $($more:item)*) => {
        impl PhysicsControl for $world {
            $($more)*

            $crate::control_by_host! { @methods $this $control;
                set_linear_velocity(body: BodyId, velocity: Vector) -> ();
                set_angular_velocity(body: BodyId, spin: Vector) -> ();
                set_load(character: BodyId, load: Option<Load>) -> ();
                set_capsule(body: BodyId, capsule: &CapsuleBody) -> ();
                set_position(body: BodyId, position: Vector) -> ();
                set_solid(body: BodyId, is_solid: bool) -> ();
                release_capsule(body: BodyId) -> ();
                set_passes_one_way(body: BodyId, passes: bool) -> ();
                set_upright(body: BodyId, up: Vector) -> ();
                set_ignored(character: BodyId, other: BodyOrCollider, is_ignored: bool) -> ();
            }
        }

        impl PhysicsBackend for $world {
            $crate::control_by_host! { @methods _this $crate::Host;
                spawn_capsule(capsule: &CapsuleBody) -> BodyId;
                despawn(body: BodyId) -> ();
                step(dt: f32) -> ();
            }
        }
    };
    (@methods $this:ident $target:expr; $($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $name(&mut self, $($argument: $type),*) -> Result<$result> {
            let $this = self;
            $target.$name($($argument),*)
        }
    )*};
}
