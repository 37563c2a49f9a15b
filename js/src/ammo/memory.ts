// What some builds of ammo.js have no call for, such as that of three.js. Each is a word of Bullet's own objects, at a place that
// is the same in all its releases.

import type Ammo from "ammojs-typed";

import type { AmmoModule } from "./scratch.js";

/** Makes rays against convex shapes exact, in the releases in which they are not so anyway. */
const USE_GJK = 8;
/** In bytes. */
const VECTOR = 16;
const TRANSFORM = 64;
const WORD = 4;
/** Where a constraint has its two bodies. */
const FIRST_BODY = 28;

function words(ammo: AmmoModule): Int32Array {
  return (ammo as unknown as EmscriptenModule).HEAP32;
}

/** The flags come just before the ray's start. */
export function useExactRays(ammo: AmmoModule, rays: Ammo.ClosestRayResultCallback): void {
  words(ammo)[ammo.getPointer(rays.get_m_rayFromWorld()) / WORD - 1] = USE_GJK;
}

/** It comes just after the point. */
export function objectOfSweep(ammo: AmmoModule, sweeps: Ammo.ClosestConvexResultCallback): Ammo.btCollisionObject {
  const address = words(ammo)[(ammo.getPointer(sweeps.get_m_hitPointWorld()) + VECTOR) / WORD] ?? 0;
  return ammo.wrapPointer(address, ammo.btCollisionObject);
}

/** The pose that the latest step has left a kinematic body in. It comes just after its present one. */
export function lastPoseOf(ammo: AmmoModule, object: Ammo.btCollisionObject): Ammo.btTransform {
  return ammo.wrapPointer(ammo.getPointer(object.getWorldTransform()) + TRANSFORM, ammo.btTransform);
}

/** Puts a search for contacts into every group. That is its first field. */
export function joinAllGroups(ammo: AmmoModule, results: Ammo.ConcreteContactResultCallback): void {
  words(ammo)[ammo.getPointer(results) / WORD + 1] = -1;
}

/** The addresses of its bodies. */
export function endsOf(ammo: AmmoModule, constraint: Ammo.btTypedConstraint): number[] {
  const first = (ammo.getPointer(constraint) + FIRST_BODY) / WORD;
  return [...words(ammo).subarray(first, first + 2)];
}
