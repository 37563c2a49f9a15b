import type * as Rapier from "@dimforge/rapier3d-compat";

import { toPoint, transformOf } from "../rapier/convert.js";
import { ZERO, add, invert, rotate, scale } from "../vector.js";
import type { Vec3 } from "../vector.js";

/** A character's touch of `other`, in the form of Rapier's manifolds. The normal is towards the character. */
export function manifoldOf(
  own: Rapier.Collider,
  other: Rapier.Collider,
  point: Vec3,
  normal: Vec3,
  impulse: number,
): Rapier.TempContactManifold {
  const [first, second] = [transformOf(own), transformOf(other)];
  const manifold: Omit<Rapier.TempContactManifold, "raw" | "bodies"> = {
    free: () => undefined,
    normal: () => toPoint(scale(normal, -1)),
    localNormal1: () => toPoint(rotate(invert(first.rotation), scale(normal, -1))),
    localNormal2: () => toPoint(rotate(invert(second.rotation), normal)),
    localContactPoint1: () => toPoint(rotate(invert(first.rotation), add(point, first.position, -1))),
    localContactPoint2: () => toPoint(rotate(invert(second.rotation), add(point, second.position, -1))),
    subshape1: () => 0,
    subshape2: () => 0,
    numContacts: () => 1,
    contactDist: () => 0,
    contactFid1: () => 0,
    contactFid2: () => 0,
    contactImpulse: () => impulse,
    contactTangentImpulseX: () => 0,
    contactTangentImpulseY: () => 0,
    numSolverContacts: () => 1,
    solverContactPoint: () => toPoint(point),
    solverContactDist: () => 0,
    solverContactTangentVelocity: () => toPoint(ZERO),
    friction: () => 0,
    restitution: () => 0,
  };
  return manifold as Rapier.TempContactManifold;
}
