// How the values of the backend's contract lie in the slots. `rust/host/src/flat.rs` has the same layouts.

import type { BodyState, CapsuleBody, Contact, ContactQuery, Hit, Ray, Surface, Sweep } from "./backend.js";
import { BODY_KINDS, FEATURES, MARK_KINDS } from "./generated.js";
import type { Slots } from "./slots.js";
import { ZERO } from "./vector.js";

export function readBodyState(slots: Slots): BodyState {
  const state = { position: slots.vector(), velocity: slots.vector(), disabled: slots.flag() };
  return slots.flag() ? { ...state, rotation: [...slots.vector(), slots.number()] } : state;
}

export function putBodyState(slots: Slots, { position, velocity, disabled, rotation }: BodyState): Slots {
  slots.putVector(position).putVector(velocity).putFlag(disabled).putFlag(rotation);
  for (const part of rotation ?? []) slots.put(part);
  return slots;
}

export function readSweep(slots: Slots): Sweep {
  return {
    origin: slots.vector(),
    direction: slots.vector(),
    length: slots.number(),
    caster: slots.optional(),
    dt: slots.optional(),
    skipsOneWay: slots.flag(),
    radius: slots.number(),
    halfAxis: slots.vector(),
  };
}

export function putRay(slots: Slots, { origin, direction, length, caster, dt, skipsOneWay }: Ray): Slots {
  return slots
    .putVector(origin)
    .putVector(direction)
    .put(length)
    .putOptional(caster)
    .putOptional(dt)
    .putFlag(skipsOneWay);
}

export function putSweep(slots: Slots, sweep: Ray & Partial<Sweep>): Slots {
  return putRay(slots, sweep)
    .put(sweep.radius ?? 0)
    .putVector(sweep.halfAxis ?? ZERO);
}

export function readQuery(slots: Slots): ContactQuery {
  return {
    center: slots.vector(),
    radius: slots.number(),
    halfAxis: slots.vector(),
    margin: slots.number(),
    caster: slots.optional(),
    dt: slots.optional(),
    skipsOneWay: slots.flag(),
  };
}

export function putQuery(
  slots: Slots,
  { center, radius, halfAxis, margin, caster, dt, skipsOneWay }: ContactQuery,
): Slots {
  return slots
    .putVector(center)
    .put(radius)
    .putVector(halfAxis)
    .put(margin)
    .putOptional(caster)
    .putOptional(dt)
    .putFlag(skipsOneWay);
}

export function readCapsule(slots: Slots): CapsuleBody {
  const [position, up, radius, cylinderHeight] = [slots.vector(), slots.vector(), slots.number(), slots.number()];
  const [offset, , mass, passesOneWay] = [slots.number(), slots.number(), slots.number(), slots.flag()];
  return { position, up, radius, cylinderHeight, offset, mass, passesOneWay };
}

export function putCapsule(slots: Slots, capsule: CapsuleBody): Slots {
  const { position, up, radius, cylinderHeight, offset, mass, passesOneWay } = capsule;
  slots.putVector(position).putVector(up).put(radius).put(cylinderHeight);
  return slots.put(offset).put(0).put(mass).putFlag(passesOneWay);
}

export function readSurface(slots: Slots): Surface {
  const [body, kind, mass] = [slots.optional(), slots.oneOf(BODY_KINDS), slots.number()];
  const motion = { center: slots.vector(), linearVelocity: slots.vector(), angularVelocity: slots.vector() };
  const mark = { kind: slots.oneOf(MARK_KINDS), grip: slots.number(), conveyor: slots.vector() };
  return { ...(body === undefined ? {} : { body }), kind, mass, ...motion, mark, catchUp: slots.vector() };
}

export function putSurface(
  slots: Slots,
  { body, kind, mass, center, linearVelocity, angularVelocity, mark, catchUp }: Surface,
): Slots {
  slots
    .putOptional(body)
    .putOneOf(BODY_KINDS, kind ?? "static")
    .put(mass ?? 0);
  slots
    .putVector(center ?? ZERO)
    .putVector(linearVelocity ?? ZERO)
    .putVector(angularVelocity ?? ZERO);
  return slots
    .putOneOf(MARK_KINDS, mark?.kind ?? "solid")
    .put(mark?.grip ?? 1)
    .putVector(mark?.conveyor ?? ZERO)
    .putVector(catchUp ?? ZERO);
}

function readTouch(slots: Slots): Omit<Hit, "distance"> {
  const [point, normal, collider, feature] = [slots.vector(), slots.vector(), slots.optional(), slots.oneOf(FEATURES)];
  return { point, normal, collider, feature, surface: readSurface(slots) };
}

export function readHit(slots: Slots): Hit {
  return { distance: slots.number(), ...readTouch(slots) };
}

export function readOptionalHit(slots: Slots): Hit | undefined {
  return slots.flag() ? readHit(slots) : undefined;
}

export function readContact(slots: Slots): Contact {
  return { gap: slots.number(), ...readTouch(slots) };
}

/** A hit after its distance, or a contact after its gap. */
export function putTouch(slots: Slots, { point, normal, collider, feature, surface }: Omit<Hit, "distance">): Slots {
  slots
    .putVector(point)
    .putVector(normal)
    .putOptional(collider)
    .putOneOf(FEATURES, feature ?? "unknown");
  return putSurface(slots, surface ?? {});
}
