// The characters' weights on dynamic bodies. Havok has no forces, so each is an impulse, given at once.

import type { HP_BodyId } from "@babylonjs/havok";

import type { BodyId, Load } from "../backend.js";
import { add, length, rotate, scale, turnFrom } from "../vector.js";
import type { Quat, Vec3 } from "../vector.js";
import { toHavok } from "./casts.js";
import type { HavokModule } from "./casts.js";

export interface Motion {
  linear: Vec3;
  angular: Vec3;
}

/** A body that was pushed. As long as it moves as the last push left it, no step has come since. */
interface Bearer {
  /** How it really moved, apart from the pushes. */
  unloaded: Motion;
  after: Motion;
  center: Vec3;
  rotation: Quat;
  dt: number;
  pushes: Map<BodyId, { impulse: Vec3; point: Vec3 }>;
}

/** How fast two motions part, with a lever of one metre for the spin. */
function gap(a: Motion, b: Motion): number {
  return length(add(a.linear, b.linear, -1)) + length(add(a.angular, b.angular, -1));
}

export class Loads {
  private readonly bearers = new Map<BodyId, Bearer>();
  private readonly bearerOf = new Map<BodyId, BodyId>();

  constructor(
    private readonly havok: HavokModule,
    private readonly bodyOf: (id: BodyId) => HP_BodyId | undefined,
  ) {}

  /** Replaces the load of `character` for a step of `dt`. */
  set(character: BodyId, load: Load | undefined, dt: number): void {
    const [old, body] = [this.takeBack(character), load && this.bodyOf(load.body)];
    if (load && body && this.havok.HP_Body_GetMotionType(body)[1] === this.havok.MotionType.DYNAMIC) {
      const bearer = this.pending(load.body, body) ?? {
        ...this.placeOf(body),
        unloaded: this.motionOf(load.body, body),
        after: this.velocityOf(body),
        dt,
        pushes: new Map(),
      };
      const push = { impulse: scale(load.force, dt), point: load.point };
      this.bearerOf.set(character, load.body);
      this.bearers.set(load.body, bearer);
      bearer.pushes.set(character, push);
      this.push(body, bearer, push.impulse, push.point);
    }
    if (old !== undefined && this.bearers.get(old)?.pushes.size === 0) this.bearers.delete(old);
  }

  /**
   * How a body moves, apart from the loads of this tick. The solver leaves a part of a load in the velocity of a crate that
   * stands still, and a rider would slide off by that. So a body that bore one is taken to move as it really did, unless its
   * velocity is further from that than the load can explain.
   */
  motionOf(id: BodyId, body: HP_BodyId): Motion {
    const [bearer, velocity] = [this.bearers.get(id), this.velocityOf(body)];
    if (!bearer) return velocity;
    if (gap(velocity, bearer.after) === 0) return bearer.unloaded;
    const { center, rotation } = this.placeOf(body);
    const moved = {
      linear: scale(add(center, bearer.center, -1), 1 / bearer.dt),
      angular: scale(turnFrom(bearer.rotation, rotation), 1 / bearer.dt),
    };
    return gap(velocity, moved) <= gap(bearer.after, bearer.unloaded) ? moved : velocity;
  }

  private velocityOf(body: HP_BodyId): Motion {
    return {
      linear: this.havok.HP_Body_GetLinearVelocity(body)[1],
      angular: this.havok.HP_Body_GetAngularVelocity(body)[1],
    };
  }

  private placeOf(body: HP_BodyId): Pick<Bearer, "center" | "rotation"> {
    const [[position, rotation], [local]] = [
      this.havok.HP_Body_GetQTransform(body)[1],
      this.havok.HP_Body_GetMassProperties(body)[1],
    ];
    return { center: add(position, rotate(rotation, local)), rotation };
  }

  private pending(id: BodyId, body: HP_BodyId): Bearer | undefined {
    const bearer = this.bearers.get(id);
    return bearer && gap(this.velocityOf(body), bearer.after) === 0 ? bearer : undefined;
  }

  /** Returns the body that bore `character`. */
  private takeBack(character: BodyId): BodyId | undefined {
    const id = this.bearerOf.get(character);
    if (id === undefined) return undefined;
    const [body, bearer] = [this.bodyOf(id), this.bearers.get(id)];
    const push = bearer?.pushes.get(character);
    if (body && push && this.pending(id, body)) this.push(body, bearer as Bearer, scale(push.impulse, -1), push.point);
    bearer?.pushes.delete(character);
    this.bearerOf.delete(character);
    return id;
  }

  private push(body: HP_BodyId, bearer: Bearer, impulse: Vec3, point: Vec3): void {
    this.havok.HP_Body_ApplyImpulse(body, toHavok(point), toHavok(impulse));
    bearer.after = this.velocityOf(body);
  }
}
