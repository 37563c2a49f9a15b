// Where a body is going, and how one that was hit will move in the coming step.

import type { Mark, Surface } from "../backend.js";
import type { Placement } from "../tracker.js";
import { add, length, multiply, rotate, turnBy, scale } from "../vector.js";
import type { Capsule } from "./capsule.js";
import { transformOf } from "./convert.js";
import type { HavokModule } from "./convert.js";
import type { Loads } from "./loads.js";
import type { KnownBody } from "./watch.js";

/** Nothing, unless the game moves the body by its pose or by a target. */
export function placementOf(havok: HavokModule, known: KnownBody, dt: number): Placement | undefined {
  const { body, start, target, isPosed, isAimed } = known;
  if (!(isPosed || isAimed) || havok.HP_Body_GetMotionType(body)[1] === havok.MotionType.DYNAMIC) return undefined;
  const [now, [center]] = [transformOf(havok, body), havok.HP_Body_GetMassProperties(body)[1]];
  if (target) return { pose: target, start: now, center, isUnderWay: true };
  if (!isAimed) return { pose: now, start, center, isMovedByEngine: !start && isMoving(havok, known) };
  // It keeps the velocity that its last target gave it.
  const rotation = multiply(turnBy(scale(havok.HP_Body_GetAngularVelocity(body)[1], dt)), now.rotation);
  const middle = add(add(now.position, rotate(now.rotation, center)), havok.HP_Body_GetLinearVelocity(body)[1], dt);
  return {
    pose: { position: add(middle, rotate(rotation, center), -1), rotation },
    start: now,
    center,
    isUnderWay: true,
  };
}

function isMoving(havok: HavokModule, { body }: KnownBody): boolean {
  return length(havok.HP_Body_GetLinearVelocity(body)[1]) + length(havok.HP_Body_GetAngularVelocity(body)[1]) > 0;
}

/** If it `isTracked`, the way to its target is left out. */
export function surfaceOf(
  havok: HavokModule,
  loads: Loads,
  known: KnownBody,
  marked: Required<Mark> | undefined,
  isTracked: boolean,
): Surface {
  const { id, body } = known;
  const type = havok.HP_Body_GetMotionType(body)[1];
  if (type === havok.MotionType.STATIC && !marked) return { body: id };
  const { position, rotation } = transformOf(havok, body);
  const mark = marked && { ...marked, conveyor: rotate(rotation, marked.conveyor) };
  if (type === havok.MotionType.STATIC) return { body: id, mark };
  const [local, mass] = havok.HP_Body_GetMassProperties(body)[1];
  const still: Surface = { body: id, mark, kind: "kinematic", center: add(position, rotate(rotation, local)) };
  const isKinematic = type === havok.MotionType.KINEMATIC;
  if (isKinematic && isTracked && known.isAimed) return still;
  const { linear, angular } = loads.motionOf(id, body);
  const moving = { ...still, linearVelocity: linear, angularVelocity: angular };
  if (isKinematic || mass === 0) return moving;
  return {
    ...moving,
    mass,
    kind: (known.owner as Capsule | undefined)?.isReleased === false ? "character" : "dynamic",
  };
}
