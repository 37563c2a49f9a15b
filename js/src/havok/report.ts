// What a step does to a character's body. Havok has no forces, and the body has no gravity, so all of that is the solver's.

import type { HP_WorldId } from "@babylonjs/havok";

import type { Contact } from "../backend.js";
import { ZERO, add, length, scale } from "../vector.js";
import type { Vec3 } from "../vector.js";
import type { Capsule } from "./capsule.js";
import { keyOf, toHavok } from "./convert.js";
import type { HavokModule } from "./convert.js";
import type { Joint, KnownBody } from "./watch.js";

/** Havok brakes a body that is slower than this, in m/s, as it would one that is about to sleep. */
const SLOW = 0.15;
/** It does so by at most this much, in m/s². */
const BRAKING = 0.32;
/** A push by up to this many radii can be Havok's own error. */
const SLIGHT = 0.15;
/** A change by this share of the speed is none. */
const ROUNDING = 1e-5;
/** Havok's events for a collision that starts, and for one that goes on. */
const CONTACT_EVENTS = 1 | 2;

export function jointsOf(havok: HavokModule, { joints }: KnownBody): Joint[] {
  return joints.size === 0 ? [] : [...joints].filter(({ constraint }) => havok.HP_Constraint_GetEnabled(constraint)[1]);
}

/**
 * Looks at a character before a step of `dt`, and returns what to call after it. `near` finds what is within a margin of its
 * collider, with the body at a place.
 */
export function watchStep(
  havok: HavokModule,
  world: HP_WorldId,
  capsule: Capsule,
  dt: number,
  near: (position: Vec3, margin: number) => Contact[],
): () => void {
  const { body } = capsule.known;
  const [given, [, speedLimit]] = [havok.HP_Body_GetLinearVelocity(body)[1], havok.HP_World_GetSpeedLimit(world)];
  const [speed, hasJoint] = [length(given), jointsOf(havok, capsule.known).length > 0];
  const goal = add(havok.HP_Body_GetPosition(body)[1], given, dt);
  const events = hasJoint ? havok.HP_Body_GetEventMask(body)[1] : 0;
  if (hasJoint) havok.HP_Body_SetEventMask(body, events | CONTACT_EVENTS);
  // Havok bends the normal at a mesh's edge to that of a face, and then pushes off a body that does not touch it.
  const isPushedByNothing = (): boolean => {
    const [miss, reach] = [length(add(havok.HP_Body_GetPosition(body)[1], goal, -1)), SLIGHT * capsule.size.radius];
    return miss <= reach && near(goal, reach + speed * dt).every(({ gap, surface }) => gap >= 0 && !surface?.kind);
  };
  return () => {
    let change = add(havok.HP_Body_GetLinearVelocity(body)[1], given, -Math.min(1, speedLimit / speed));
    const isBraked = speed < SLOW && length(change) <= BRAKING * dt;
    if (length(change) > ROUNDING * speed && !hasJoint && (isBraked || isPushedByNothing())) {
      havok.HP_Body_SetPosition(body, toHavok(goal));
      havok.HP_Body_SetLinearVelocity(body, given);
      change = ZERO;
    }
    if (hasJoint) {
      change = scale(impulseOn(havok, world, keyOf(body)), 1 / capsule.size.mass);
      havok.HP_Body_SetEventMask(body, events);
    }
    capsule.report = { contactDeltaV: change, hasJoint, speedLimit };
  };
}

/** The sum of the impulses that the latest step's collision events tell of. */
function impulseOn(havok: HavokModule, world: HP_WorldId, key: number): Vec3 {
  let sum = ZERO;
  for (
    let at = havok.HP_World_GetCollisionEvents(world)[1];
    at;
    at = havok.HP_World_GetNextCollisionEvent(keyOf(world), at)
  ) {
    const [, first, second, impulse] = havok.HP_Event_AsCollision(at)[1];
    const own = [first, second].find(([body]) => keyOf(body) === key);
    if (own) sum = add(sum, own[4], -impulse);
  }
  return sum;
}
