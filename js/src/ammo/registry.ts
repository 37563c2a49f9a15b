// Ids for a world's objects. Bullet's own are addresses, which the next object gets.

import type Ammo from "ammojs-typed";

import type { BodyId, Mark } from "../backend.js";
import type { Capsule } from "./capsule.js";
import type { AmmoModule } from "./scratch.js";

export interface Known {
  readonly id: BodyId;
  readonly address: number;
  readonly object: Ammo.btCollisionObject;
  /** The same, if it is one. */
  readonly body: Ammo.btRigidBody | undefined;
  /** Its mark, and the group and the response that that has replaced. */
  marked: { mark: Required<Mark>; group: number; response: number } | undefined;
  /** If it is a character's. */
  capsule: Capsule | undefined;
}

/** The bindings keep one wrapper for each living object of a class, until `destroy` is called on it. */
interface Wrappers {
  getClass(object: object): unknown;
  getCache(type: unknown): Record<number, object | undefined>;
}

export class Registry {
  private readonly byAddress = new Map<number, Known>();
  private readonly byId = new Map<BodyId, Known>();
  private nextId = 1;

  constructor(private readonly ammo: AmmoModule) {}

  /** No id is used twice. */
  know(object: Ammo.btCollisionObject): Known {
    const { ammo } = this;
    const address = ammo.getPointer(object);
    let known = this.at(address);
    if (!known) {
      const rigid = ammo.btRigidBody.prototype.upcast(object);
      const body = ammo.getPointer(rigid) === 0 ? undefined : rigid;
      known = { id: this.nextId++, address, object: body ?? object, body, marked: undefined, capsule: undefined };
      this.byAddress.set(address, known);
      this.byId.set(known.id, known);
    }
    return known;
  }

  /** Nothing if it was destroyed. */
  find(id: BodyId): Known | undefined {
    return this.alive(this.byId.get(id));
  }

  at(address: number): Known | undefined {
    return this.alive(this.byAddress.get(address));
  }

  isInWorld({ object }: Known): boolean {
    return this.ammo.getPointer(object.getBroadphaseHandle()) !== 0;
  }

  forget({ id, address }: Known): void {
    this.byId.delete(id);
    this.byAddress.delete(address);
  }

  private alive(known: Known | undefined): Known | undefined {
    const wrappers = this.ammo as unknown as Wrappers;
    if (!known || wrappers.getCache(wrappers.getClass(known.object))[known.address] === known.object) return known;
    this.forget(known);
    return undefined;
  }
}
