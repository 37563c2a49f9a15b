import type Ammo from "ammojs-typed";

import type { ContactQuery } from "../backend.js";
import { ZERO, add, scale } from "../vector.js";
import type { Vec3 } from "../vector.js";
import type { Casts, Filter } from "./casts.js";
import { copy } from "./scratch.js";
import type { AmmoModule, Scratch } from "./scratch.js";

export interface Touched {
  point: Vec3;
  normal: Vec3;
  gap: number;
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
    return this.found.filter(isSeen).map((touched) => ({ ...touched, gap: touched.gap + margin }));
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
