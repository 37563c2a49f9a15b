import type Ammo from "ammojs-typed";

import type { ContactQuery, Sweep } from "../backend.js";
import { ZERO, add, dot, scale } from "../vector.js";
import type { Vec3 } from "../vector.js";
import { towardsAxis } from "./casts.js";
import type { Casts, Filter, Found } from "./casts.js";
import { joinAllGroups } from "./memory.js";
import { copy } from "./scratch.js";
import type { AmmoModule, Scratch } from "./scratch.js";

/** Bullet's sweeps stop within this many metres of a surface. */
const SWEEP_ERROR = 0.002;
/** A move that closes in more slowly than this sine slides along. */
const SLIDING = 0.01;
/** A sweep is checked at up to so many places, and is taken back from each in up to so many rounds. */
const [MOST_LOOKS, ROUNDS] = [32, 3];

export interface Touched {
  point: Vec3;
  normal: Vec3;
  gap: number;
  /** Whether Bullet has this normal the wrong way round. */
  isFlipped?: boolean;
  object: Ammo.btCollisionObject;
}

/** What is near a capsule, and what contacts did to a body. */
export class Contacts {
  private readonly probe: Ammo.btGhostObject;
  private readonly results: Ammo.ConcreteContactResultCallback;
  private found: Touched[] = [];

  constructor(
    private readonly ammo: AmmoModule,
    private readonly world: Ammo.btCollisionWorld,
    private readonly scratch: Scratch,
    private readonly casts: Casts,
  ) {
    this.probe = new ammo.btGhostObject();
    this.results = new ammo.ConcreteContactResultCallback();
    joinAllGroups(ammo, this.results);
    this.results.addSingleResult = (point, first, _part, _index, second) => {
      this.note(ammo.wrapPointer(point, ammo.btManifoldPoint), first, second);
      return 0;
    };
  }

  /** Bullet only reports overlaps, so the capsule is made wider by the margin. */
  near({ center, radius, halfAxis, margin }: ContactQuery, filter: Filter): Touched[] {
    const { shape, rotation } = this.casts.capsule(radius + margin, halfAxis);
    this.probe.setCollisionShape(shape);
    this.probe.setWorldTransform(this.scratch.transform({ position: center, rotation }));
    this.found = [];
    this.world.contactTest(this.probe, this.results as unknown as Ammo.ContactResultCallback);
    const isSeen = ({ object }: Touched): boolean => {
      const proxy = object.getBroadphaseHandle();
      const collides =
        proxy.get_m_collisionFilterGroup() & filter.mask && proxy.get_m_collisionFilterMask() & filter.group;
      return Boolean(collides) && !(filter.own && this.ammo.compare(object, filter.own)) && filter.accepts(object);
    };
    return this.found.filter(isSeen).map(({ point, normal, gap, object }) => {
      const isAxisOutside = gap > -(radius + margin);
      const outward = isAxisOutside ? towardsAxis(normal, point, center, halfAxis) : normal;
      return { point, normal: outward, gap: gap + margin, object, isFlipped: outward !== normal };
    });
  }

  /**
   * What Bullet's own sweep has missed on its way of `reached` metres. Bullet turns a normal round if it points towards the
   * middle of the other shape's bounds, as that of a slanted triangle can, and its sweep then takes that for one that it leaves.
   */
  missedBy(sweep: Sweep, reached: number, filter: Filter): Found | undefined {
    const { origin, direction, radius, halfAxis } = sweep;
    const count = Math.min(Math.max(Math.ceil(reached / radius), 1), MOST_LOOKS);
    const deepestAt = (distance: number): { touched: Touched; back: number } | undefined =>
      this.near({ center: add(origin, direction, distance), radius, halfAxis, margin: 0 }, filter)
        .filter(({ gap, normal }) => gap < -SWEEP_ERROR && dot(normal, direction) < -SLIDING)
        .map((touched) => ({ touched, back: touched.gap / dot(touched.normal, direction) }))
        .sort((a, b) => b.back - a.back)[0];
    for (let look = 1; look <= count; look++) {
      let [distance, found] = [(reached * look) / count, undefined as Found | undefined];
      for (let round = 0; round < ROUNDS && distance > 0; round++) {
        const deepest = deepestAt(distance);
        if (!deepest) break;
        distance = Math.max(distance - deepest.back, (reached * (look - 1)) / count);
        found = {
          hit: { distance, point: deepest.touched.point, normal: deepest.touched.normal },
          object: deepest.touched.object,
        };
      }
      if (found) return found;
    }
    return undefined;
  }

  /** The sum of the impulses that contacts gave `body` in the latest step. */
  impulseOn(body: Ammo.btCollisionObject): Vec3 {
    const dispatcher = this.world.getDispatcher();
    let sum = ZERO;
    for (let index = 0; index < dispatcher.getNumManifolds(); index++) {
      const manifold = dispatcher.getManifoldByIndexInternal(index);
      const is = (other: Ammo.btCollisionObject): number => Number(this.ammo.compare(other, body));
      const sign = is(manifold.getBody0()) - is(manifold.getBody1());
      for (let place = 0; sign !== 0 && place < manifold.getNumContacts(); place++) {
        const point = manifold.getContactPoint(place);
        sum = add(sum, copy(point.get_m_normalWorldOnB()), sign * point.getAppliedImpulse());
      }
    }
    return sum;
  }

  destroy(): void {
    this.ammo.destroy(this.probe);
    this.ammo.destroy(this.results);
  }

  /** The probe can be either of the two. */
  private note(point: Ammo.btManifoldPoint, first: number, second: number): void {
    const objectOf = (wrapper: number): Ammo.btCollisionObject =>
      this.ammo.wrapPointer(wrapper, this.ammo.btCollisionObjectWrapper).getCollisionObject();
    const isFirst = this.ammo.compare(objectOf(first), this.probe);
    this.found.push({
      point: copy(isFirst ? point.getPositionWorldOnB() : point.getPositionWorldOnA()),
      normal: scale(copy(point.get_m_normalWorldOnB()), isFirst ? 1 : -1),
      gap: point.getDistance(),
      object: objectOf(isFirst ? second : first),
    });
  }
}
