import type Ammo from "ammojs-typed";

import type { Mark, MarkKind } from "../backend.js";
import type { Known } from "./registry.js";
import { copy } from "./scratch.js";
import type { AmmoModule, Scratch } from "./scratch.js";

export const NO_CONTACT_RESPONSE = 4;
/** The collision group of one-way platforms. A character that heeds surfaces leaves it out. */
export const ONE_WAY_GROUP = 1 << 14;

/** The marks on a world's bodies. */
export class Marks {
  /** The kinds that anything has had. */
  private readonly kinds = new Set<MarkKind>();

  constructor(
    private readonly ammo: AmmoModule,
    private readonly world: Ammo.btDiscreteDynamicsWorld,
    private readonly scratch: Scratch,
  ) {}

  hasAny(kind: MarkKind): boolean {
    return this.kinds.has(kind);
  }

  set(known: Known, mark: Required<Mark> | undefined): void {
    const { object, marked: old } = known;
    const proxy = object.getBroadphaseHandle();
    const isInWorld = this.ammo.getPointer(proxy) !== 0;
    if (mark?.kind === "one_way" && !isInWorld)
      throw new RangeError("the body is not in the world, but must be to become a one-way platform");
    const flags = object.getCollisionFlags();
    const group = old?.mark.kind === "one_way" || !isInWorld ? (old?.group ?? 0) : proxy.get_m_collisionFilterGroup();
    const response = old?.mark.kind === "water" ? old.response : flags & NO_CONTACT_RESPONSE;
    object.setCollisionFlags(
      (flags & ~NO_CONTACT_RESPONSE) | (mark?.kind === "water" ? NO_CONTACT_RESPONSE : response),
    );
    if (isInWorld) this.regroup(object, mark?.kind === "one_way" ? ONE_WAY_GROUP : group);
    if (mark) this.kinds.add(mark.kind);
    known.marked = mark && { mark, group, response };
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
