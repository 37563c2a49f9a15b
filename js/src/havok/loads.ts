// The characters' weights on dynamic bodies. Havok has no forces, so each is an impulse just before the step.

import type { HP_BodyId } from "@babylonjs/havok";

import type { BodyId, Load } from "../backend.js";
import { add, length, rotate, scale, turnFrom } from "../vector.js";
import type { Transform, Vec3 } from "../vector.js";
import { toHavok, transformOf } from "./convert.js";
import type { HavokModule } from "./convert.js";

export interface Motion {
  linear: Vec3;
  angular: Vec3;
}

/** A body that was pushed for the latest step. */
interface Bearer {
  /** Its centre of mass and its rotation before that. */
  start: Transform;
  /** By how much the pushes changed its motion. */
  change: number;
  dt: number;
}

/** How fast two motions part, with a lever of one metre for the spin. */
function gap(a: Motion, b: Motion): number {
  return length(add(a.linear, b.linear, -1)) + length(add(a.angular, b.angular, -1));
}

export class Loads {
  private readonly loads = new Map<BodyId, Load>();
  private readonly bearers = new Map<BodyId, Bearer>();

  constructor(
    private readonly havok: HavokModule,
    private readonly bodyOf: (id: BodyId) => HP_BodyId | undefined,
  ) {}

  /** Replaces the load of `character`. */
  set(character: BodyId, load: Load | undefined): void {
    if (load) this.loads.set(character, load);
    else this.loads.delete(character);
  }

  /** Gives the bodies their loads for a step of `dt`. */
  apply(dt: number): void {
    const { havok, bearers } = this;
    if (bearers.size > 0) bearers.clear();
    for (const [character, { body: id, force, point }] of this.loads) {
      const body = this.bodyOf(character) && this.bodyOf(id);
      if (!body || havok.HP_Body_GetMotionType(body)[1] !== havok.MotionType.DYNAMIC) continue;
      const [bearer, before] = [bearers.get(id) ?? { start: this.placeOf(body), change: 0, dt }, this.velocityOf(body)];
      havok.HP_Body_ApplyImpulse(body, toHavok(point), toHavok(scale(force, dt)));
      bearer.change += gap(before, this.velocityOf(body));
      bearers.set(id, bearer);
    }
  }

  /**
   * How a body moves. The solver leaves a part of a load in the velocity of a crate that stands still, and a rider would slide
   * off by that. So a body that bore one is taken to move as it really did, unless its velocity is further from that than the
   * load can explain.
   */
  motionOf(id: BodyId, body: HP_BodyId): Motion {
    const [bearer, velocity] = [this.bearers.get(id), this.velocityOf(body)];
    if (!bearer) return velocity;
    const [{ start, dt }, now] = [bearer, this.placeOf(body)];
    const moved = {
      linear: scale(add(now.position, start.position, -1), 1 / dt),
      angular: scale(turnFrom(start.rotation, now.rotation), 1 / dt),
    };
    return gap(velocity, moved) <= bearer.change ? moved : velocity;
  }

  private velocityOf(body: HP_BodyId): Motion {
    return {
      linear: this.havok.HP_Body_GetLinearVelocity(body)[1],
      angular: this.havok.HP_Body_GetAngularVelocity(body)[1],
    };
  }

  private placeOf(body: HP_BodyId): Transform {
    const [{ position, rotation }, [local]] = [
      transformOf(this.havok, body),
      this.havok.HP_Body_GetMassProperties(body)[1],
    ];
    return { position: add(position, rotate(rotation, local)), rotation };
  }
}
