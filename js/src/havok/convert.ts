import type { HP_BodyId, HavokPhysicsWithBindings, QTransform, Quaternion, Vector3 } from "@babylonjs/havok";

import type { Transform, Vec3 } from "../vector.js";

/** The loaded Havok module. */
export type HavokModule = HavokPhysicsWithBindings;

/** The filter that has every group. */
export const ALL = 0xffffffff;

/** Any of Havok's ids, as a key of a map. */
export function keyOf(id: [bigint]): number {
  return Number(id[0] ?? 0);
}

export function toHavok(vector: Vec3): Vector3 {
  return vector as Vector3;
}

export function toPose({ position, rotation }: Transform): QTransform {
  return [toHavok(position), rotation as Quaternion];
}

export function transformOf(havok: HavokModule, body: HP_BodyId): Transform {
  const [position, rotation] = havok.HP_Body_GetQTransform(body)[1];
  return { position, rotation };
}

/** The bindings lack this call, but the module has it. */
export function gravityOf(havok: HavokModule, [world]: [bigint]): Vec3 {
  const answer = havok._malloc(16);
  (havok as HavokModule & { _HP_World_GetGravity(world: bigint, answer: number): number })._HP_World_GetGravity(
    world,
    answer,
  );
  const [x = 0, y = 0, z = 0] = new Float32Array(havok.HEAPU8.buffer, answer, 3);
  havok._free(answer);
  return [x, y, z];
}
