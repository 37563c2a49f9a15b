//! Answers the calls that the core's module makes on a backend. `rust/host/src/backend.rs` has the same layouts.

use surefoot_core::*;
use surefoot_host::{Flat, Method, Numbers, Slots, answer};
use surefoot_world::BuiltinWorld;

/// The buffer has room for this many.
const MOST_OVERLAPS: usize = 48;

/// Leaves the number of the answer's slots in the first, which is 0 for no answer, and the answer after that.
#[unsafe(no_mangle)]
extern "C" fn serve(world: &mut BuiltinWorld, method: usize) -> u32 {
    let (asked, answered) = (&mut Slots::default(), &mut Slots::default());
    answered.number();
    let result = Method::ALL.get(method).map_or(Ok(()), |&method| carry_out(world, method, asked, answered));
    answer(result, |slots, ()| slots.put_number((answered.count() - 1) as f64))
}

fn put_any<T: Flat>(slots: &mut Slots, value: Option<T>) {
    value.into_iter().for_each(|value| _ = slots.put(value));
}

fn carry_out(world: &mut BuiltinWorld, method: Method, asked: &mut Slots, out: &mut Slots) -> Result<()> {
    match method {
        Method::BodyState => put_any(out, world.body_state(asked.get()).ok()),
        Method::CastRay => put_any(out, world.cast_ray(&asked.get::<Sweep>().path)?),
        Method::CastShape => put_any(out, world.cast_shape(&asked.get())?),
        Method::CastMarked => put_any(out, world.cast_marked(&asked.get::<Sweep>().path, asked.get())?),
        Method::FindContacts => _ = out.put_list(&world.find_contacts(&asked.get())?),
        Method::FindOverlaps => {
            let mut all = Vec::new();
            world.find_overlaps(&asked.get(), &mut |overlap| all.push(overlap))?;
            all.truncate(MOST_OVERLAPS);
            out.put_number(all.len() as f64);
            all.into_iter().for_each(|Overlap { is_sensor, contact }| _ = out.put(is_sensor).put(contact));
        }
        Method::StepReport => _ = out.put(world.step_report(asked.get())?),
        Method::ContactRange => _ = out.put(world.contact_range()),
        Method::Gravity => put_any(out, world.gravity()),
        Method::SetLinearVelocity => world.set_linear_velocity(asked.get(), asked.get())?,
        Method::SetCapsule => world.set_capsule(asked.get(), &asked.get())?,
        Method::SetPosition => world.set_position(asked.get(), asked.get())?,
        Method::SetSolid => world.set_solid(asked.get(), asked.get())?,
        Method::ReleaseCapsule => world.release_capsule(asked.get())?,
        Method::SetPassesOneWay => world.set_passes_one_way(asked.get(), asked.get())?,
        Method::SetIgnored => {
            let (character, _, other): (_, bool, BodyId) = (asked.get(), asked.get(), asked.get());
            world.set_ignored(character, other.into(), asked.get())?;
        }
        Method::NoteMove => world.note_move(asked.get(), asked.get()),
        Method::SpawnCapsule => _ = out.put(world.spawn_capsule(&asked.get())?),
        Method::Despawn => world.despawn(asked.get())?,
        Method::Step => world.step(asked.get())?,
        _ => return Err(Error::Unsupported(Method::NAMES[method as usize])),
    }
    Ok(())
}
