// What Rapier's solver did to a body in the latest step. Its narrow phase keeps each contact's impulse until the next.

import type * as Rapier from "@dimforge/rapier3d-compat";

import { POINT } from "./convert.js";
import type { KnownBody } from "./registry.js";

const sum = { x: 0.5, y: 0.5, z: 0.5 };
const report = { contactDeltaV: sum, hasJoint: false, hasExtraCollider: false };
/** By their handles: one that was removed since the step has no object any more, but its contacts are still there. */
const others: { handle: Rapier.ColliderHandle }[] = [];
const found = { count: 0, hasJoint: false, touching: 0, solved: 0 };

function noteOther(handle: Rapier.ColliderHandle): void {
  (others[found.count++] ??= { handle }).handle = handle;
}

function noteJoint(): void {
  found.hasJoint = true;
}

/** A manifold that has left the solver keeps its last impulses. */
function addManifold(manifold: Rapier.TempContactManifold, flipped: boolean): void {
  if (manifold.numContacts() > 0) found.touching++;
  if (manifold.numSolverContacts() === 0) return;
  found.solved++;
  let impulse = 0;
  for (let index = manifold.numContacts() - 1; index >= 0; index--) impulse += manifold.contactImpulse(index);
  if (impulse === 0) return;
  const [normal, size] = [manifold.normal(POINT), flipped ? impulse : -impulse];
  sum.x += normal.x * size;
  sum.y += normal.y * size;
  sum.z += normal.z * size;
}

/**
 * The report on a body, if it is known, in an object that the next call uses again. Rapier 0.21 merges the manifolds that a collider
 * has with a mesh before it solves them, and JavaScript cannot read the merged ones.
 */
export function reportOn(world: Rapier.World, { body, capsule }: KnownBody): typeof report | undefined {
  const count = body.numColliders();
  const hasExtraCollider = count > 1 && capsule?.adoptColliders();
  let isMerged = false;
  sum.x = sum.y = sum.z = 0;
  for (let index = count - 1; index >= 0; index--) {
    const own = body.collider(index);
    found.count = 0;
    world.narrowPhase.contactPairsWith(own.handle, noteOther);
    for (let pair = 0; pair < found.count; pair++) {
      found.touching = found.solved = 0;
      world.contactPair(own, others[pair] as Rapier.Collider, addManifold);
      isMerged ||= found.touching > 0 && found.solved === 0;
    }
  }
  found.hasJoint = false;
  if (world.impulseJoints.len() > 0) world.impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, noteJoint);
  if (isMerged && !found.hasJoint && !hasExtraCollider) return undefined;
  const inverse = body.effectiveInvMass(POINT);
  sum.x *= inverse.x;
  sum.y *= inverse.y;
  sum.z *= inverse.z;
  report.hasJoint = found.hasJoint;
  report.hasExtraCollider = hasExtraCollider === true;
  return report;
}
