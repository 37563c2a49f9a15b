// Where a body is going, and how one that was hit will move in the coming step.

import type Ammo from "ammojs-typed";

import type { Surface } from "../backend.js";
import type { Placement } from "../tracker.js";
import { ZERO, add, isSame, rotate, scale, turnFrom } from "../vector.js";
import type { Setting } from "./capsule.js";
import { lastPoseOf } from "./memory.js";
import type { Known } from "./registry.js";
import { copy, placementOf } from "./scratch.js";

/** Nothing for a dynamic body. The step takes a kinematic one to where its motion state says. */
export function poseOf({ ammo, scratch }: Setting, { object, body }: Known): Placement | undefined {
  if (body && !object.isStaticOrKinematicObject()) return undefined;
  const now = placementOf(object.getWorldTransform());
  const state = body && object.isKinematicObject() && object.isActive() ? body.getMotionState() : undefined;
  if (!state) return { pose: now };
  const isUnderWay = ammo.getPointer(state) !== 0;
  const [start, pose] = isUnderWay ? [now, scratch.goalOf(state)] : [placementOf(lastPoseOf(ammo, object)), now];
  return isSame(start, pose) ? { pose } : { pose, start, isUnderWay };
}

/** Without a `dt`, the way to a platform's next pose is left out. */
export function surfaceOf(setting: Setting, known: Known, dt: number | undefined): Surface {
  const { id, object, body, marked, capsule } = known;
  const { position, rotation } = placementOf(object.getWorldTransform());
  const mark = marked && { ...marked.mark, conveyor: rotate(rotation, marked.mark.conveyor) };
  const still: Surface = { body: id, center: position, mark };
  if (!body || (object.isStaticObject() && !object.isKinematicObject())) return still;
  if (object.isKinematicObject()) {
    const goal = dt ? poseOf(setting, known)?.pose : undefined;
    if (!goal || !dt) return { ...still, kind: "kinematic" };
    const linearVelocity = scale(add(goal.position, position, -1), 1 / dt);
    return {
      ...still,
      kind: "kinematic",
      linearVelocity,
      angularVelocity: scale(turnFrom(rotation, goal.rotation), 1 / dt),
    };
  }
  const [linearVelocity, angularVelocity] = [copy(body.getLinearVelocity()), copy(body.getAngularVelocity())];
  const [moving, mass] = [{ ...still, linearVelocity, angularVelocity }, massOf(setting, body)];
  // No push moves a body whose linear factor is zero.
  if (mass === Infinity) return { ...moving, kind: "kinematic" };
  return { ...moving, kind: capsule?.isReleased === false ? "character" : "dynamic", mass };
}

/** Ammo has no getter for it, but an impulse shows it. */
function massOf({ scratch }: Setting, body: Ammo.btRigidBody): number {
  const velocity = copy(body.getLinearVelocity());
  body.setLinearVelocity(scratch.vector(ZERO));
  body.applyCentralImpulse(scratch.vector([1, 1, 1]));
  const inverse = Math.max(...copy(body.getLinearVelocity()));
  body.setLinearVelocity(scratch.vector(velocity));
  return 1 / inverse;
}
