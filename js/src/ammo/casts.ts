import type Ammo from "ammojs-typed";

import type { Hit, Ray, Sweep } from "../backend.js";
import { UP, add, dot, length, scale, turnBetween } from "../vector.js";
import type { Quat, Vec3 } from "../vector.js";
import { waterAround } from "../water.js";
import { objectOfSweep, useExactRays } from "./memory.js";
import { copy } from "./scratch.js";
import type { AmmoModule, Scratch } from "./scratch.js";

/** How far either way the two sides of a marked volume are looked for, in metres. */
const DEEPEST_VOLUME = 1000;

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

/** `normal`, or its opposite if that is what leads from `point` to a capsule's axis. Bullet can turn a slanted triangle's round. */
export function towardsAxis(normal: Vec3, point: Vec3, center: Vec3, halfAxis: Vec3): Vec3 {
  const half = dot(halfAxis, halfAxis);
  const along = half > 0 ? Math.max(-1, Math.min(dot(add(point, center, -1), halfAxis) / half, 1)) : 0;
  return dot(add(add(center, halfAxis, along), point, -1), normal) < 0 ? scale(normal, -1) : normal;
}

/** Rays and sweeps with a filter, which Bullet's callbacks cannot be given from JavaScript. */
export class Casts {
  private readonly rays: Ammo.ClosestRayResultCallback;
  private readonly sweeps: Ammo.ClosestConvexResultCallback;
  /** A line with a margin. Bullet finds its nearest points exactly, and those of its own capsule only roughly. */
  private readonly shape: Ammo.btConvexHullShape;

  constructor(
    private readonly ammo: AmmoModule,
    private readonly world: Ammo.btCollisionWorld,
    private readonly scratch: Scratch,
  ) {
    const zero = scratch.vector([0, 0, 0]);
    this.rays = new ammo.ClosestRayResultCallback(zero, zero);
    useExactRays(ammo, this.rays);
    this.sweeps = new ammo.ClosestConvexResultCallback(zero, zero);
    this.shape = new ammo.btConvexHullShape();
    for (const end of [UP, scale(UP, -1)]) this.shape.addPoint(scratch.vector(end));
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
    const found = this.nearest(this.sweeps, sweep, filter, () => {
      this.world.convexSweepTest(shape, from, to, this.sweeps, 0);
      return objectOfSweep(this.ammo, this.sweeps);
    });
    // The axis is outside of what a shape with a radius has come up to.
    if (found && found.hit.distance > 0 && sweep.radius > 0) {
      const { normal, point, distance } = found.hit;
      found.hit.normal = towardsAxis(normal, point, add(sweep.origin, sweep.direction, distance), sweep.halfAxis);
    }
    return found;
  }

  /** Bullet does not see a shape from inside. The ray's origin is in one that lies on both sides of it. */
  around({ origin, direction }: Ray, filter: Filter): Ammo.btCollisionObject | undefined {
    const towards = (way: Vec3): Ray => ({
      origin: add(origin, way, -DEEPEST_VOLUME),
      direction: way,
      length: DEEPEST_VOLUME,
    });
    const behind = new Set<number>();
    const note = (object: Ammo.btCollisionObject): boolean => {
      if (filter.accepts(object)) behind.add(this.ammo.getPointer(object));
      return false;
    };
    this.ray(towards(direction), { ...filter, accepts: note });
    if (behind.size === 0) return undefined;
    const accepts = (object: Ammo.btCollisionObject): boolean => behind.has(this.ammo.getPointer(object));
    return this.ray(towards(scale(direction, -1)), { ...filter, accepts })?.object;
  }

  /** The same for water, which can be a mesh. */
  waterAround(ray: Ray, filter: Filter): Ammo.btCollisionObject | undefined {
    return waterAround(ray, (line, accepted) => {
      const accepts = (object: Ammo.btCollisionObject): boolean =>
        accepted(this.ammo.getPointer(object)) && filter.accepts(object);
      const found = this.ray(line, { ...filter, accepts });
      return found && { distance: found.hit.distance, key: this.ammo.getPointer(found.object), found: found.object };
    });
  }

  /** A capsule that holds until the next call, and the rotation that lays it along `halfAxis`. */
  capsule(radius: number, halfAxis: Vec3): { shape: Ammo.btCollisionShape; rotation: Quat } {
    const half = length(halfAxis);
    this.shape.setMargin(radius);
    this.shape.setLocalScaling(this.scratch.vector([1, half, 1]));
    return { shape: this.shape, rotation: turnBetween(UP, half > 0 ? scale(halfAxis, 1 / half) : UP) };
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
      while (path.length > 0) {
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

  destroy(): void {
    this.ammo.destroy(this.shape);
    this.ammo.destroy(this.rays);
    this.ammo.destroy(this.sweeps);
  }
}
