import type Ammo from "ammojs-typed";

import type { Mark, MarkKind } from "../backend.js";
import { copy } from "./scratch.js";
import type { AmmoModule, Scratch } from "./scratch.js";

export const NO_CONTACT_RESPONSE = 4;
/** The collision group of one-way platforms. A character that heeds surfaces leaves it out. */
export const ONE_WAY_GROUP = 1 << 14;

/** A mark, and what it has replaced. */
interface Entry {
  mark: Mark;
  group: number;
  response: number;
}

/** The marks on a world's bodies. */
export class Marks {
  private readonly entries = new Map<number, Entry>();
  private readonly counts = new Map<MarkKind | undefined, number>();

  constructor(
    private readonly ammo: AmmoModule,
    private readonly world: Ammo.btDiscreteDynamicsWorld,
    private readonly scratch: Scratch,
  ) {}

  get(object: Ammo.btCollisionObject): Mark | undefined {
    return this.entries.get(this.ammo.getPointer(object))?.mark;
  }

  hasAny(kind: MarkKind): boolean {
    return Boolean(this.counts.get(kind));
  }

  set(object: Ammo.btCollisionObject, mark: Mark | undefined): void {
    const [address, proxy] = [this.ammo.getPointer(object), object.getBroadphaseHandle()];
    const [old, isInWorld] = [this.entries.get(address), this.ammo.getPointer(proxy) !== 0];
    if (mark?.kind === "one_way" && !isInWorld)
      throw new RangeError("the body is not in the world, but must be to become a one-way platform");
    const flags = object.getCollisionFlags();
    const group = old?.mark.kind === "one_way" || !isInWorld ? (old?.group ?? 0) : proxy.get_m_collisionFilterGroup();
    const response = old?.mark.kind === "water" ? old.response : flags & NO_CONTACT_RESPONSE;
    object.setCollisionFlags(
      (flags & ~NO_CONTACT_RESPONSE) | (mark?.kind === "water" ? NO_CONTACT_RESPONSE : response),
    );
    if (isInWorld) this.regroup(object, mark?.kind === "one_way" ? ONE_WAY_GROUP : group);
    this.count(old?.mark, -1);
    this.count(mark, 1);
    if (mark) this.entries.set(address, { mark, group, response });
    else this.entries.delete(address);
  }

  private count(mark: Mark | undefined, change: number): void {
    if (mark) this.counts.set(mark.kind, (this.counts.get(mark.kind) ?? 0) + change);
  }

  /** Bullet only looks at groups when it makes a pair, so the body has to enter the world anew. */
  private regroup(object: Ammo.btCollisionObject, group: number): void {
    const proxy = object.getBroadphaseHandle();
    if (proxy.get_m_collisionFilterGroup() === group) return;
    const [mask, body] = [proxy.get_m_collisionFilterMask(), this.ammo.btRigidBody.prototype.upcast(object)];
    this.world.removeCollisionObject(object);
    if (this.ammo.getPointer(body) === 0) {
      this.world.addCollisionObject(object, group, mask);
      return;
    }
    const gravity = copy(body.getGravity());
    this.world.addRigidBody(body, group, mask);
    body.setGravity(this.scratch.vector(gravity));
  }
}
