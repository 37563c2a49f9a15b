//! How each of the core's values lies in the buffer. `src/layouts.ts` has the same layouts.

use surefoot_core::*;

use crate::Slots;

pub trait Flat: Sized {
    fn read(slots: &mut Slots) -> Self;
    fn write(self, slots: &mut Slots);
}

macro_rules! numbers {
    ($($type:ty: |$number:ident| $read:expr, |$value:ident| $write:expr;)*) => {$(
        impl Flat for $type {
            fn read(slots: &mut Slots) -> Self {
                let $number = slots.number();
                $read
            }

            fn write(self, slots: &mut Slots) {
                let $value = self;
                slots.put_number($write);
            }
        }
    )*};
}

numbers! {
    f32: |number| number as f32, |value| value.into();
    u8: |number| number as u8, |value| value.into();
    bool: |number| number == 1.0, |value| value.into();
    BodyId: |number| BodyId(number as u64), |id| id.0 as f64;
    ColliderId: |number| ColliderId(number as u64), |id| id.0 as f64;
}

impl Flat for Vector {
    fn read(slots: &mut Slots) -> Self {
        Self::new(slots.get(), slots.get(), slots.get())
    }

    fn write(self, slots: &mut Slots) {
        slots.put(self.x).put(self.y).put(self.z);
    }
}

impl Flat for nalgebra::UnitQuaternion<f32> {
    fn read(slots: &mut Slots) -> Self {
        Self::new_unchecked([(); 4].map(|()| slots.get()).into())
    }

    fn write(self, slots: &mut Slots) {
        slots.put(self.i).put(self.j).put(self.k).put(self.w);
    }
}

/// A flag, and then the value only if that is set.
impl<T: Flat> Flat for Option<T> {
    fn read(slots: &mut Slots) -> Self {
        slots.get::<bool>().then(|| slots.get())
    }

    fn write(self, slots: &mut Slots) {
        slots.put(self.is_some());
        self.into_iter().for_each(|value| value.write(slots));
    }
}

/// Structs that lie as these fields of theirs, each with a value to start from.
macro_rules! structs {
    ($($type:ty = $blank:expr => { $($field:ident)* })*) => {$(
        impl Flat for $type {
            fn read(slots: &mut Slots) -> Self {
                let mut value = $blank;
                $(value.$field = slots.get();)*
                value
            }

            fn write(self, slots: &mut Slots) {
                $(slots.put(self.$field);)*
            }
        }
    )*};
}

const ZERO: Vector = Vector::new(0.0, 0.0, 0.0);

structs! {
    BodyState = BodyState::new(ZERO, ZERO) => { position velocity is_disabled rotation }
    Ray = Ray::new(ZERO, ZERO, 0.0) => { origin direction length caster dt skips_one_way }
    Sweep = Sweep::sphere(Ray::new(ZERO, ZERO, 0.0), 0.0) => { path radius half_axis }
    ContactQuery = ContactQuery::new(ZERO, 0.0, ZERO, 0.0) => { center radius half_axis margin caster dt skips_one_way }
    Mark = Mark::default() => { kind grip conveyor }
    Surface = Surface::default() => { body kind mass center linear_velocity angular_velocity mark catch_up }
    Hit = Hit::new(0.0, ZERO, ZERO) => { distance point normal collider feature surface }
    CapsuleContact = CapsuleContact::new(ZERO, ZERO, 0.0) => { gap point normal collider feature surface }
    CharacterContact = CharacterContact::default() => { body collider kind point normal closing_speed }
    StepReport = StepReport::default() => { contact_delta_v has_joint speed_limit has_extra_collider }
    Load = Load::new(BodyId(0), ZERO, ZERO) => { body force point }
    CapsuleBody = CapsuleBody::new(CapsuleSize::default(), ZERO) => {
        position up radius cylinder_height offset clearance mass passes_one_way
    }
    RootMotion = RootMotion::default() => { displacement turn is_additive ignores_gravity }
    Water = Water::new(ZERO) => { surface flow }
    Seat = Seat::new(ZERO) => { offset facing }
    Hold = Hold::new(ZERO) => { offset max_force reach follows_look }
    Pose = Pose::default() => { center feet eye up height facing pitch }
    PlacedFoot = PlacedFoot::default() => { position normal has_ground }
    Input = Input::new() => {
        movement jump sprint dash crouch drop_down prone climb fly noclip vertical up gravity look destination root_motion water
    }
    MoveTo = MoveTo::default() => { target seconds arc_height body }
}

impl Slots {
    pub fn put_ground(&mut self, ground: Ground) -> &mut Self {
        self.put(ground.footing).put(ground.contact.is_some());
        if let Some(GroundContact { point, normal, distance, surface, collider, velocity, .. }) =
            ground.contact
        {
            self.put(point).put(normal).put(distance).put(surface.body).put(collider).put(velocity);
        }
        self
    }

    /// The number of `values`, and then each.
    pub fn put_list<T: Flat + Copy>(&mut self, values: &[T]) -> &mut Self {
        values.iter().fold(self.put_number(values.len() as f64), |slots, &value| slots.put(value))
    }
}
