// Rays, sweeps and contacts with a filter. Havok's own can skip one body only.

import type { ContactPoint, FilterInfo, HP_BodyId, HP_CollectorId, HP_ShapeId, HP_WorldId } from "@babylonjs/havok";

import type { ContactQuery, Ray, Sweep } from "../backend.js";
import { add, dot, scale } from "../vector.js";
import type { Vec3 } from "../vector.js";
import { toHavok } from "./convert.js";
import type { HavokModule } from "./convert.js";

/** How many hits a search that has to look past the nearest can hold. */
const MOST_HITS = 128;
const UNTURNED: [number, number, number, number] = [0, 0, 0, 1];
const NO_BODY: HP_BodyId = [0n];
/** A move that closes in more slowly than this sine slides along. */
const SLIDING = 1e-4;

export interface Found {
  /** Or the gap, of a contact. */
  distance: number;
  point: Vec3;
  normal: Vec3;
  body: HP_BodyId;
  shape: HP_ShapeId;
}

export interface Filter {
  info: FilterInfo;
  /** The caster's own body. */
  own: HP_BodyId | undefined;
  seesTriggers: boolean;
  accepts(found: Found): boolean;
}

/** Bodies can share a shape, and one body can have several. */
export function colliderKey({ body, shape }: Found): string {
  return `${String(body[0])} ${String(shape[0])}`;
}

function foundAt(distance: number, [body, shape, , point, normal]: ContactPoint): Found {
  return { distance, point, normal, body, shape };
}

export class Casts {
  private readonly nearest: HP_CollectorId;
  private readonly all: HP_CollectorId;

  constructor(
    private readonly havok: HavokModule,
    private readonly world: HP_WorldId,
  ) {
    [this.nearest, this.all] = [havok.HP_QueryCollector_Create(1)[1], havok.HP_QueryCollector_Create(MOST_HITS)[1]];
  }

  ray({ origin, direction, length }: Ray, filter: Filter): Found | undefined {
    const { havok, world } = this;
    const [from, to] = [toHavok(origin), toHavok(add(origin, direction, length))];
    const hit = this.first(
      (collector) =>
        havok.HP_World_CastRayWithCollector(world, collector, [
          from,
          to,
          filter.info,
          filter.seesTriggers,
          filter.own ?? NO_BODY,
        ]),
      (collector, index) => {
        const [fraction, point] = havok.HP_QueryCollector_GetCastRayResult(collector, index)[1];
        return foundAt(fraction * length, point);
      },
      (found) => filter.accepts(found),
    );
    return hit && dot(hit.normal, direction) > 0 ? { ...hit, normal: scale(hit.normal, -1) } : hit;
  }

  sweep({ origin, direction, length, radius, halfAxis }: Sweep, filter: Filter): Found | undefined {
    const { havok, world } = this;
    const [from, to] = [toHavok(origin), toHavok(add(origin, direction, length))];
    return this.withCapsule(radius, halfAxis, filter, (shape) =>
      this.first(
        (collector) =>
          havok.HP_World_ShapeCastWithCollector(world, collector, [
            shape,
            UNTURNED,
            from,
            to,
            false,
            filter.own ?? NO_BODY,
          ]),
        (collector, index) => {
          const [fraction, , point] = havok.HP_QueryCollector_GetShapeCastResult(collector, index)[1];
          return foundAt(Math.max(fraction, 0) * length, point);
        },
        (found) => dot(found.normal, direction) < -SLIDING && filter.accepts(found),
      ),
    );
  }

  near(query: ContactQuery, filter: Filter): Found[] {
    return this.withCapsule(query.radius, query.halfAxis, filter, (shape) =>
      this.readNear(this.countNear(shape, query, filter), filter),
    );
  }

  /**
   * The triggers near a capsule, and the solids that are well within its margin. That leaves out the floor, which is dear to
   * read. Havok does not say of a hit whether it is a trigger, so those are what one search finds and the other does not.
   */
  overlaps(query: ContactQuery, filter: Filter): { triggers: Found[]; solids: Found[] } {
    const [all, solid] = [true, false].map((seesTriggers) => ({ ...filter, seesTriggers })) as [Filter, Filter];
    return this.withCapsule(query.radius, query.halfAxis, filter, (shape) => {
      const count = this.countNear(shape, query, all);
      if (count === 0) return { triggers: [], solids: [] };
      let triggers: Found[] = [];
      if (this.countNear(shape, query, solid) < count) {
        const solids = new Set(this.near(query, solid).map(colliderKey));
        triggers = this.near(query, all).filter((found) => !solids.has(colliderKey(found)));
      }
      return {
        triggers,
        solids: this.readNear(this.countNear(shape, { ...query, margin: query.margin / 2 }, solid), solid),
      };
    });
  }

  destroy(): void {
    for (const collector of [this.nearest, this.all]) this.havok.HP_QueryCollector_Release(collector);
  }

  private countNear(shape: HP_ShapeId, { center, margin }: ContactQuery, { seesTriggers, own }: Filter): number {
    const { havok, all } = this;
    havok.HP_World_ShapeProximityWithCollector(this.world, all, [
      shape,
      toHavok(center),
      UNTURNED,
      margin,
      seesTriggers,
      own ?? NO_BODY,
    ]);
    return havok.HP_QueryCollector_GetNumHits(all)[1];
  }

  private readNear(count: number, filter: Filter): Found[] {
    const read = (_: unknown, index: number): Found => {
      const [gap, , point] = this.havok.HP_QueryCollector_GetShapeProximityResult(this.all, index)[1];
      return foundAt(gap, point);
    };
    return Array.from({ length: count }, read).filter((found) => filter.accepts(found));
  }

  private withCapsule<T>(radius: number, halfAxis: Vec3, { info }: Filter, work: (shape: HP_ShapeId) => T): T {
    const { havok } = this;
    const [, shape] = halfAxis.some((part) => part !== 0)
      ? havok.HP_Shape_CreateCapsule(toHavok(scale(halfAxis, -1)), toHavok(halfAxis), radius)
      : havok.HP_Shape_CreateSphere([0, 0, 0], radius);
    try {
      havok.HP_Shape_SetFilterInfo(shape, info);
      return work(shape);
    } finally {
      havok.HP_Shape_Release(shape);
    }
  }

  private read(collector: HP_CollectorId, each: (index: number) => Found): Found[] {
    return Array.from({ length: this.havok.HP_QueryCollector_GetNumHits(collector)[1] }, (_, index) => each(index));
  }

  /** The nearest hit that counts. Reading a hit is slow, so all are only asked for if the nearest does not. */
  private first(
    cast: (collector: HP_CollectorId) => unknown,
    read: (collector: HP_CollectorId, index: number) => Found,
    counts: (found: Found) => boolean,
  ): Found | undefined {
    for (const collector of [this.nearest, this.all]) {
      cast(collector);
      const hits = this.read(collector, (index) => read(collector, index));
      const hit = hits.sort((a, b) => a.distance - b.distance).find(counts);
      if (hit || hits.length === 0) return hit;
    }
    return undefined;
  }
}
