import { Matrix4, Vector3 } from "three";
import type { Object3D } from "three";

import type { Pose } from "../readings.js";
import { pitched } from "../vector.js";
import type { Vec3 } from "../vector.js";

const [ORIGIN, forward, up, toLocal, turn] = [
  new Vector3(),
  new Vector3(),
  new Vector3(),
  new Matrix4(),
  new Matrix4(),
];

/** Stands an object that faces −Z at a pose, under any parent. */
export function place(object: Object3D, pose: Pose): void {
  placeAt(object, pose.feet, pitched(pose));
}

/** Puts an object at a place in the world, and turns it if a way is given. */
export function placeAt(object: Object3D, position: Vec3, way?: Pick<Pose, "facing" | "up">): void {
  object.parent?.updateWorldMatrix(true, false);
  if (object.parent) toLocal.copy(object.parent.matrixWorld).invert();
  else toLocal.identity();
  object.position.set(...position).applyMatrix4(toLocal);
  if (!way) return;
  forward.set(...way.facing).transformDirection(toLocal);
  up.set(...way.up).transformDirection(toLocal);
  object.quaternion.setFromRotationMatrix(turn.lookAt(ORIGIN, forward, up));
}
