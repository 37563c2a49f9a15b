// Where a collider is going, and how a body that was hit will move in the coming step.

import type * as Rapier from "@dimforge/rapier3d-compat";

import type { Surface } from "../backend.js";
import type { Placement } from "../tracker.js";
import { add, compose, isSame, rotate, scale, turnFrom } from "../vector.js";
import type { Transform } from "../vector.js";
import { BODY, fromPoint, fromRotation, transformOf } from "./convert.js";
import type { KnownBody, KnownCollider } from "./registry.js";

function nextPoseOf(body: Rapier.RigidBody): Transform {
  return { position: fromPoint(body.nextTranslation()), rotation: fromRotation(body.nextRotation()) };
}

export function offsetOf(collider: Rapier.Collider): Transform | undefined {
  const [position, rotation] = [collider.translationWrtParent(), collider.rotationWrtParent()];
  return position && rotation ? { position: fromPoint(position), rotation: fromRotation(rotation) } : undefined;
}

/** Where a collider is. Rapier's own answer only follows a write to its body or to its offset in the next step. */
export function poseOf({ collider, parent }: KnownCollider): Transform {
  const offset = parent && offsetOf(collider);
  return offset ? compose(transformOf(parent.body), offset) : transformOf(collider);
}

export function placementOf({ collider, parent }: KnownCollider): Placement | undefined {
  if (!collider.isValid()) return undefined;
  if (!parent) return { pose: transformOf(collider) };
  const { body } = parent;
  const [type, now] = [body.bodyType() as number, transformOf(body)];
  const pose = type === BODY.byPose ? nextPoseOf(body) : now;
  return {
    pose,
    seed: isSame(pose, now) ? undefined : now,
    offset: offsetOf(collider),
    center: fromPoint(body.localCom()),
    isMovedByEngine: type === BODY.dynamic || (type === BODY.byVelocity && body.isMoving()),
  };
}

/** The surface of a collider in a step of `dt`. If it `isTracked`, the way to its body's next pose is left out. */
export function surfaceOf(known: KnownCollider, dt: number, isTracked: boolean): Surface {
  const { collider, parent } = known;
  const mark = known.mark && {
    ...known.mark,
    conveyor: rotate(fromRotation(collider.rotation()), known.mark.conveyor),
  };
  if (!parent) return { mark };
  const { id, body } = parent;
  const type: number = body.bodyType();
  if (type === BODY.fixed) return { body: id, mark };
  const [{ position, rotation }, local] = [transformOf(body), fromPoint(body.localCom())];
  const center = add(position, rotate(rotation, local));
  const still: Surface = { body: id, kind: "kinematic", center, mark };
  if (type !== BODY.byPose) {
    const moving = { ...still, linearVelocity: fromPoint(body.linvel()), angularVelocity: fromPoint(body.angvel()) };
    return type === BODY.dynamic ? { ...moving, ...looseness(parent) } : moving;
  }
  if (isTracked) return still;
  // Rapier only works this velocity out during the step. Until then the body has the last one's.
  const next = nextPoseOf(body);
  return {
    ...still,
    linearVelocity: scale(add(add(next.position, rotate(next.rotation, local)), center, -1), 1 / dt),
    angularVelocity: scale(turnFrom(rotation, next.rotation), 1 / dt),
  };
}

/** A dynamic body that no character can move counts as a platform. */
function looseness({ body, capsule }: KnownBody): Surface {
  if (capsule && !capsule.isReleased) return { kind: "character", mass: body.mass() };
  const { m11, m22, m33 } = body.effectiveWorldInvInertia();
  const isLocked = [...fromPoint(body.effectiveInvMass()), m11, m22, m33].every((part) => part === 0);
  return isLocked || body.dominanceGroup() > 0 ? {} : { kind: "dynamic", mass: body.mass() };
}
