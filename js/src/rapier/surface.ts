// How a body that was hit will move in the coming step.

import type { Surface } from "../backend.js";
import { add, cross, rotate, scale, turnFrom } from "../vector.js";
import type { Vec3 } from "../vector.js";
import { fromPoint, fromRotation } from "./convert.js";
import type { KnownBody, KnownCollider } from "./registry.js";

const [DYNAMIC, FIXED, BY_POSE] = [0, 1, 2];

/** The surface of a collider, and for a platform that is moved by its pose the velocity that `point` had in the last step. */
export function surfaceOf(known: KnownCollider, point: Vec3, dt: number): [Surface, Vec3?] {
  const { collider, parent } = known;
  const mark = known.mark && {
    ...known.mark,
    conveyor: rotate(fromRotation(collider.rotation()), known.mark.conveyor),
  };
  if (!parent) return [{ mark }];
  const { id, body } = parent;
  const type: number = body.bodyType();
  if (type === FIXED) return [{ body: id, mark }];
  const [at, turn, local] = [fromPoint(body.translation()), fromRotation(body.rotation()), fromPoint(body.localCom())];
  const center = add(at, rotate(turn, local));
  const [linear, angular] = [fromPoint(body.linvel()), fromPoint(body.angvel())];
  const surface: Surface = {
    body: id,
    kind: "kinematic",
    center,
    linearVelocity: linear,
    angularVelocity: angular,
    mark,
  };
  if (type === DYNAMIC) return [{ ...surface, ...looseness(parent) }];
  if (type !== BY_POSE) return [surface];
  // Rapier only works this velocity out during the step. Until then the body has the last one's.
  const next = fromRotation(body.nextRotation());
  surface.linearVelocity = scale(add(add(fromPoint(body.nextTranslation()), rotate(next, local)), center, -1), 1 / dt);
  surface.angularVelocity = scale(turnFrom(turn, next), 1 / dt);
  return [surface, add(linear, cross(angular, add(point, center, -1)))];
}

/** A dynamic body that no character can move counts as a platform. */
function looseness({ body, capsule }: KnownBody): Surface {
  if (capsule && !capsule.isReleased) return { kind: "character", mass: body.mass() };
  const { m11, m22, m33 } = body.effectiveWorldInvInertia();
  const isLocked = [...fromPoint(body.effectiveInvMass()), m11, m22, m33].every((part) => part === 0);
  return isLocked || body.dominanceGroup() > 0 ? {} : { kind: "dynamic", mass: body.mass() };
}
