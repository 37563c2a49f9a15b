import type Ammo from "ammojs-typed";

import type { Hit, Ray, Sweep } from "../backend.js";
import { UP, add, length, scale, turnBetween } from "../vector.js";
import type { Quat, Vec3 } from "../vector.js";
import { copy } from "./scratch.js";
import type { AmmoModule, Scratch } from "./scratch.js";

/** Makes rays against convex shapes exact. Without it they are a centimetre off on a large box. */
const USE_GJK = 8;
/** How many colliders one cast can look past. */
const MAX_SKIPS = 64;
/** How many shapes are kept for reuse. The one that was used longest ago makes way. */
const MAX_SHAPES = 10;

export interface Found {
  hit: Hit;
  object: Ammo.btCollisionObject;
}

export interface Filter {
  group: number;
  mask: number;
  /** The caster's own body. */
  own: Ammo.btCollisionObject | undefined;
  accepts(object: Ammo.btCollisionObject): boolean;
}

/** Rays and sweeps with a filter, which Bullet's callbacks cannot be given from JavaScript. */
export class Casts {
  private readonly rays: Ammo.ClosestRayResultCallback;
  private readonly sweeps: Ammo.ClosestConvexResultCallback;
  private readonly shapes = new Map<string, Ammo.btCollisionShape>();

  constructor(
    private readonly ammo: AmmoModule,
    private readonly world: Ammo.btCollisionWorld,
    private readonly scratch: Scratch,
  ) {
    const zero = scratch.vector([0, 0, 0]);
    this.rays = new ammo.ClosestRayResultCallback(zero, zero);
    this.rays.set_m_flags(USE_GJK);
    this.sweeps = new ammo.ClosestConvexResultCallback(zero, zero);
  }

  ray(ray: Ray, filter: Filter): Found | undefined {
    const { rays, scratch } = this;
    const [from, to] = [scratch.vector(ray.origin), scratch.vector(add(ray.origin, ray.direction, ray.length), 1)];
    rays.set_m_rayFromWorld(from);
    rays.set_m_rayToWorld(to);
    return this.nearest(rays, ray, filter, () => {
      this.world.rayTest(from, to, rays);
      return rays.get_m_collisionObject();
    });
  }

  sweep(sweep: Sweep, filter: Filter): Found | undefined {
    const { shape, rotation } = this.capsule(sweep.radius, sweep.halfAxis);
    const from = this.scratch.transform({ position: sweep.origin, rotation });
    const to = this.scratch.transform({ position: add(sweep.origin, sweep.direction, sweep.length), rotation }, 1);
    return this.nearest(this.sweeps, sweep, filter, () => {
      this.world.convexSweepTest(shape, from, to, this.sweeps, 0);
      return this.sweeps.get_m_hitCollisionObject();
    });
  }

  /** A shape that stays the cache's, and the rotation that lays it along `halfAxis`. */
  capsule(radius: number, halfAxis: Vec3): { shape: Ammo.btCollisionShape; rotation: Quat } {
    const half = length(halfAxis);
    return { shape: this.shape(radius, half), rotation: turnBetween(UP, half > 0 ? scale(halfAxis, 1 / half) : UP) };
  }

  /** Casts again and again, each time with what was wrongly hit taken out of every group. */
  private nearest(
    result: Ammo.ClosestRayResultCallback | Ammo.ClosestConvexResultCallback,
    path: Ray,
    filter: Filter,
    cast: () => Ammo.btCollisionObject,
  ): Found | undefined {
    const hidden: [Ammo.btBroadphaseProxy, number][] = [];
    const hide = (object: Ammo.btCollisionObject): void => {
      const proxy = object.getBroadphaseHandle();
      hidden.push([proxy, proxy.get_m_collisionFilterGroup()]);
      proxy.set_m_collisionFilterGroup(0);
    };
    result.set_m_collisionFilterGroup(filter.group);
    result.set_m_collisionFilterMask(filter.mask);
    try {
      if (filter.own) hide(filter.own);
      while (hidden.length < MAX_SKIPS && path.length > 0) {
        result.set_m_closestHitFraction(1);
        const [object, fraction] = [cast(), result.get_m_closestHitFraction()];
        if (fraction >= 1) break;
        if (filter.accepts(object)) {
          const [point, normal] = [copy(result.get_m_hitPointWorld()), copy(result.get_m_hitNormalWorld())];
          return { hit: { distance: fraction * path.length, point, normal }, object };
        }
        hide(object);
      }
      return undefined;
    } finally {
      for (const [proxy, group] of hidden) proxy.set_m_collisionFilterGroup(group);
    }
  }

  private shape(radius: number, half: number): Ammo.btCollisionShape {
    const key = `${radius.toPrecision(6)} ${half.toPrecision(6)}`;
    const make = (): Ammo.btCollisionShape =>
      half > 0 ? new this.ammo.btCapsuleShape(radius, 2 * half) : new this.ammo.btSphereShape(radius);
    const shape = this.shapes.get(key) ?? make();
    this.shapes.delete(key);
    this.shapes.set(key, shape);
    this.keepShapes(MAX_SHAPES);
    return shape;
  }

  private keepShapes(count: number): void {
    for (const [key, shape] of this.shapes) {
      if (this.shapes.size <= count) break;
      this.ammo.destroy(shape);
      this.shapes.delete(key);
    }
  }

  destroy(): void {
    this.keepShapes(0);
    this.ammo.destroy(this.rays);
    this.ammo.destroy(this.sweeps);
  }
}
