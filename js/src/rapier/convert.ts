import type * as Rapier from "@dimforge/rapier3d-compat";

import type { Quat, Transform, Vec3 } from "../vector.js";

/** The loaded Rapier module, or as much of it as is needed. */
export type RapierModule = Pick<typeof Rapier, "RigidBodyDesc" | "ColliderDesc" | "Capsule" | "EventQueue">;

export function toPoint([x, y, z]: Vec3): Rapier.Vector {
  return { x, y, z };
}

export function toRotation([x, y, z, w]: Quat): Rapier.Rotation {
  return { x, y, z, w };
}

export function fromPoint({ x, y, z }: Rapier.Vector): Vec3 {
  return [x, y, z];
}

export function fromRotation({ x, y, z, w }: Rapier.Rotation): Quat {
  return [x, y, z, w];
}

export function transformOf(placed: Rapier.RigidBody | Rapier.Collider): Transform {
  return { position: fromPoint(placed.translation(POINT)), rotation: fromRotation(placed.rotation(TURN)) };
}

/** Rapier's `RigidBodyType`. */
export const BODY = { dynamic: 0, fixed: 1, byPose: 2, byVelocity: 3 } as const;

/** What Rapier 0.21 writes its answers into. An earlier one returns new objects, so use what is returned. */
export const POINT: Rapier.Vector = { x: 0.5, y: 0.5, z: 0.5 };
export const TURN: Rapier.Rotation = { x: 0.5, y: 0.5, z: 0.5, w: 0.5 };

/** Whether two of Rapier's `InteractionGroups` meet. */
export function meet(a: number, b: number): boolean {
  return ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;
}
