// Where a character sits and how it holds a prop, and who rides whom.

import type { Backend, BodyId } from "./backend.js";
import { SurefootError, checkFields, checkObject } from "./error.js";
import type { Vec3Like } from "./vector.js";
import { core } from "./wasm.js";

/** On a rigid body it is in that body's own axes, from its origin. On a character it is from the feet, with −Z ahead. */
export interface Seat {
  /** Where the rider's feet are. */
  offset: Vec3Like;
  /** The way that the rider faces. Default: −Z. */
  facing?: Vec3Like;
}

export interface Hold {
  /** Where the prop's origin goes: from the feet, with +X to the right, +Y up and −Z ahead. It comes down with a crouch. */
  offset: Vec3Like;
  /** The hardest that it pulls, in newtons. Default: the character's push force. A heavier prop is dragged. */
  maxForce?: number | undefined;
  /** How far the prop may be from its place before it is dropped, in metres. Default: 2.5. */
  reach?: number;
  /** Whether the place swings up and down with the input's `look`, as in first person. */
  followsLook?: boolean;
}

export function checkedSeat(seat: Seat): Seat {
  checkFields("seat", seat, ["offset", "facing"], "{ offset: [0, 1.2, 0] }");
  checkObject("the seat's `offset`", seat.offset, "a vector");
  return seat;
}

export function checkedHold(hold: Hold): Hold {
  checkFields("hold", hold, ["offset", "maxForce", "reach", "followsLook"], "{ offset: [0, 1.2, -1] }");
  checkObject("the hold's `offset`", hold.offset, "a vector");
  return hold;
}

export function checkedBody(body: BodyId): BodyId {
  if (Number.isSafeInteger(body)) return body;
  throw new SurefootError("`body` must be the id that the backend's `track` gives for your body");
}

interface Member {
  readonly body: BodyId;
  address(): number;
}

const stables = new WeakMap<Backend, Stable>();

/** The characters of one backend. It turns each rider with the character that it rides, whichever of the two is synced last. */
export class Stable {
  private readonly members = new Map<BodyId, Member>();
  private readonly mounts = new Map<Member, BodyId>();

  static of(backend: Backend): Stable {
    const stable = stables.get(backend) ?? new Stable();
    stables.set(backend, stable);
    return stable;
  }

  add(member: Member): void {
    this.members.set(member.body, member);
  }

  remove(member: Member): void {
    if (this.members.get(member.body) === member) this.members.delete(member.body);
    this.mounts.delete(member);
  }

  noteMount(rider: Member, mount: BodyId | undefined): void {
    if (mount === undefined) this.mounts.delete(rider);
    else this.mounts.set(rider, mount);
  }

  noteSynced(member: Member): void {
    if (this.mounts.size === 0) return;
    for (const [rider, body] of this.mounts) {
      const mount = rider === member || body === member.body ? this.members.get(body) : undefined;
      if (mount && mount !== rider) core().exports.follow_mount(rider.address(), mount.address());
    }
  }
}
