//! A JavaScript backend as a Rust one. `src/bridge.ts` is the other end, with the same layouts.

use surefoot_core::*;
use wasm_bindgen::prelude::*;

use crate::numbers::{Reader, flatten, index_in};

/// Room for any request, and for any answer but a list of contacts.
const SLOTS: usize = 32;
const MAX_CONTACTS: usize = 48;
const MARK_KINDS: [MarkKind; 5] =
    [MarkKind::Solid, MarkKind::OneWay, MarkKind::Water, MarkKind::Ladder, MarkKind::Unwalkable];
const BODY_KINDS: [BodyKind; 4] =
    [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic, BodyKind::Character];

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ call(method: number, slots: Float64Array): number }")]
    pub type Bridge;

    /// Calls a method with the arguments in `slots`, and leaves its answer there. It never throws.
    #[wasm_bindgen(method)]
    fn call(this: &Bridge, method: u8, slots: &mut [f64]) -> u8;
}

#[derive(Clone, Copy)]
enum Method {
    BodyState,
    CastRay,
    CastShape,
    CastMarked,
    Gravity,
    SetLinearVelocity,
    SetLoad,
    SetCapsule,
    SetPosition,
    SpawnCapsule,
    Despawn,
    Step,
    FindContacts,
    StepReport,
    SetSolid,
}

const NAMES: [&str; 15] = [
    "bodyState",
    "castRay",
    "castShape",
    "castMarked",
    "gravity",
    "setLinearVelocity",
    "setLoad",
    "setCapsule",
    "setPosition",
    "spawnCapsule",
    "despawn",
    "step",
    "findContacts",
    "stepReport",
    "setSolid",
];

pub struct Backend<'a>(pub &'a Bridge);

impl Backend<'_> {
    /// `None` if the method gave nothing.
    fn ask<T>(
        &self,
        method: Method,
        request: &[f64],
        read: impl FnOnce(&mut Reader<'_>) -> T,
    ) -> Result<Option<T>> {
        let slots: &mut [f64] = match method {
            Method::FindContacts => &mut [0.0; SLOTS * MAX_CONTACTS],
            _ => &mut [0.0; SLOTS],
        };
        slots[..request.len()].copy_from_slice(request);
        match self.0.call(method as u8, slots) {
            0 => Ok(None),
            1 => Ok(Some(read(&mut Reader(slots.iter())))),
            2 => Err(Error::Unsupported(NAMES[method as usize])),
            _ => Err(Error::Backend(NAMES[method as usize])),
        }
    }

    fn tell(&self, method: Method, request: &[f64]) -> Result<()> {
        self.ask(method, request, |_| ()).map(drop)
    }

    fn cast(&self, method: Method, sweep: &Sweep, kind: MarkKind) -> Result<Option<Hit>> {
        self.ask(method, &sweep_numbers(sweep, kind), read_hit)
    }
}

fn sweep_numbers(&Sweep { path, radius, half_axis, .. }: &Sweep, kind: MarkKind) -> Vec<f64> {
    let (length, dt) = (path.length.into(), path.dt.map_or(f64::NAN, f64::from));
    let rest = [
        length,
        id_number(path.caster),
        dt,
        path.skips_one_way.into(),
        radius.into(),
        index_in(&MARK_KINDS, kind),
    ];
    flatten(&[path.origin, path.direction, half_axis], &rest)
}

pub fn id_number(id: Option<BodyId>) -> f64 {
    id.map_or(f64::NAN, |id| id.0 as f64)
}

fn read_hit(numbers: &mut Reader<'_>) -> Hit {
    let hit = Hit::new(numbers.number(), numbers.vector(), numbers.vector());
    let mut surface = Surface::default().with_motion(numbers.vector(), numbers.vector(), numbers.vector());
    let body = numbers.exact();
    surface.body = (body >= 0.0).then_some(BodyId(body as u64));
    surface.kind = BODY_KINDS.get(numbers.exact() as usize).copied().unwrap_or_default();
    surface.mass = numbers.number();
    let kind = MARK_KINDS.get(numbers.exact() as usize).copied().unwrap_or_default();
    hit.with_surface(
        surface.with_mark(Mark::new(kind).with_grip(numbers.number()).with_conveyor(numbers.vector())),
    )
}

fn read_contacts(query: &ContactQuery, numbers: &mut Reader<'_>) -> ContactList {
    let mut contacts = ContactList::new(query);
    for _ in 0..numbers.exact() as usize {
        let (Hit { distance: gap, point, normal, surface, .. }, collider) =
            (read_hit(numbers), numbers.exact());
        let mut contact = CapsuleContact::new(point, normal, gap).with_surface(surface);
        contact.collider = (collider >= 0.0).then_some(ColliderId(collider as u64));
        contacts.add(contact);
    }
    contacts
}

fn capsule_numbers(body: Option<BodyId>, capsule: &CapsuleBody) -> Vec<f64> {
    let CapsuleBody { position, up, radius, cylinder_height, offset, mass, passes_one_way, .. } = *capsule;
    let sizes = [radius, cylinder_height, offset, mass, passes_one_way.into()].map(f64::from);
    flatten(&[position, up], &[&sizes[..], &[id_number(body)]].concat())
}

impl PhysicsQuery for Backend<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        let read = |numbers: &mut Reader<'_>| BodyState::new(numbers.vector(), numbers.vector());
        self.ask(Method::BodyState, &[body.0 as f64], read)?.ok_or(Error::UnknownBody(body))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.cast(Method::CastRay, &Sweep::sphere(*ray, 0.0), MarkKind::Solid)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        match self.cast(Method::CastShape, sweep, MarkKind::Solid) {
            Err(Error::Unsupported(_)) => sweep.cast_with_rays(|ray| self.cast_ray(ray)),
            answer => answer,
        }
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.cast(Method::CastMarked, &Sweep::sphere(*ray, 0.0), kind)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        let shape = Sweep::capsule(query.ray(Vector::zeros(), query.margin), query.radius, query.half_axis);
        let request = sweep_numbers(&shape, MarkKind::Solid);
        match self.ask(Method::FindContacts, &request, |numbers| read_contacts(query, numbers)) {
            Err(Error::Unsupported(_)) => query.find_with_sweeps(|sweep| self.cast_shape(sweep)),
            answer => Ok(answer?.unwrap_or_else(|| ContactList::new(query))),
        }
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        let read = |numbers: &mut Reader<'_>| StepReport::new(numbers.vector()).with_joint(numbers.flag());
        self.ask(Method::StepReport, &[body.0 as f64], read)?.ok_or(Error::UnknownBody(body))
    }

    fn gravity(&self) -> Option<Vector> {
        match self.ask(Method::Gravity, &[], |numbers| numbers.vector()) {
            // This method cannot fail, but the core refuses what it gives.
            Err(Error::Backend(_)) => Some(Vector::repeat(f32::NAN)),
            answer => answer.ok().flatten(),
        }
    }
}

impl PhysicsControl for Backend<'_> {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.tell(Method::SetLinearVelocity, &flatten(&[velocity], &[body.0 as f64]))
    }

    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        let vectors = load.map(|load| [load.force, load.point]).unwrap_or_default();
        self.tell(
            Method::SetLoad,
            &flatten(&vectors, &[id_number(load.map(|load| load.body)), character.0 as f64]),
        )
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        self.tell(Method::SetCapsule, &capsule_numbers(Some(body), capsule))
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        self.tell(Method::SetSolid, &[body.0 as f64, is_solid.into()])
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        self.tell(Method::SetPosition, &flatten(&[position], &[body.0 as f64]))
    }
}

impl PhysicsBackend for Backend<'_> {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        let id =
            self.ask(Method::SpawnCapsule, &capsule_numbers(None, capsule), |numbers| numbers.exact())?;
        let id = id.filter(|&id| id >= 0.0 && id.fract() == 0.0).map(|id| BodyId(id as u64));
        id.ok_or(Error::Backend("spawnCapsule must return a whole number of 0 or more"))
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.tell(Method::Despawn, &[body.0 as f64])
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        Error::check_dt(dt).and_then(|()| self.tell(Method::Step, &[dt.into()]))
    }
}
