// The characters' weights on dynamic bodies. They are forces: an impulse falls in the first substep alone, and a crate creeps.

import type * as Rapier from "@dimforge/rapier3d-compat";

import type { BodyId, Load } from "../backend.js";
import { ZERO, add, cross } from "../vector.js";
import { fromPoint, toPoint } from "./convert.js";
import { SharedSum } from "./shared-sum.js";

interface Bearer {
  loads: Map<BodyId, Load>;
  force: SharedSum;
  torque: SharedSum;
}

export class Loads {
  private readonly bearers = new Map<BodyId, Bearer>();
  private readonly bearerOf = new Map<BodyId, BodyId>();

  constructor(private readonly bodyOf: (id: BodyId) => Rapier.RigidBody | undefined) {}

  /** Replaces the load of `character`. */
  set(character: BodyId, load: Load | undefined): void {
    const old = this.bearerOf.get(character);
    if (old !== undefined) {
      this.bearerOf.delete(character);
      this.bearers.get(old)?.loads.delete(character);
    }
    if (load && this.bodyOf(load.body)?.isDynamic()) {
      const bearer = this.bearers.get(load.body) ?? {
        loads: new Map<BodyId, Load>(),
        force: new SharedSum(),
        torque: new SharedSum(),
      };
      bearer.loads.set(character, load);
      this.bearerOf.set(character, load.body);
      this.bearers.set(load.body, bearer);
      this.write(load.body);
    }
    if (old !== undefined && old !== this.bearerOf.get(character)) this.write(old);
  }

  clear(): void {
    for (const character of [...this.bearerOf.keys()]) this.set(character, undefined);
  }

  /** Forgets them, for a world that has been replaced. */
  forget(): void {
    this.bearers.clear();
    this.bearerOf.clear();
  }

  private write(id: BodyId): void {
    const [bearer, body] = [this.bearers.get(id), this.bodyOf(id)];
    if (bearer?.loads.size === 0) this.bearers.delete(id);
    if (!bearer || !body) return;
    const [center, isBorne] = [fromPoint(body.worldCom()), bearer.loads.size > 0];
    let [force, torque] = [ZERO, ZERO];
    for (const load of bearer.loads.values())
      [force, torque] = [add(force, load.force), add(torque, cross(add(load.point, center, -1), load.force))];
    force = bearer.force.replace(fromPoint(body.userForce()), isBorne ? force : undefined);
    torque = bearer.torque.replace(fromPoint(body.userTorque()), isBorne ? torque : undefined);
    body.resetForces(true);
    body.resetTorques(true);
    body.addForce(toPoint(force), true);
    body.addTorque(toPoint(torque), true);
  }
}
