// What the server and the client both simulate.

import type { RigidBody, World } from "@dimforge/rapier3d-compat";
import { Character, preset } from "surefoot";
import type { Input } from "surefoot";
import { RapierBackend } from "surefoot/rapier";

import type { RapierModule } from "../rapier/stage.js";

export const DT = 1 / 60;

/** Its index, and then its position, rotation, velocity and spin. */
export type CrateState = number[];

/** A field, a truck at 20 m/s with the player on it, and crates where the player will jump off. */
export class Game {
  readonly player: Character;
  private readonly world: World;
  private readonly crates: RigidBody[];

  constructor(rapier: RapierModule) {
    const { World, RigidBodyDesc, ColliderDesc } = rapier;
    const world = (this.world = new World({ x: 0, y: -9.81, z: 0 }));
    world.createCollider(ColliderDesc.cuboid(500, 0.5, 50).setTranslation(0, -0.5, 0));
    const truck = RigidBodyDesc.kinematicVelocityBased().setTranslation(-110, 0.6, 0).setLinvel(20, 0, 0);
    world.createCollider(ColliderDesc.cuboid(8, 0.4, 2), world.createRigidBody(truck));
    this.crates = Array.from({ length: 12 }, (_, index) => {
      const place = RigidBodyDesc.dynamic().setTranslation((index % 4) * 4, 0.4, Math.floor(index / 4) * 3 + 6);
      const body = world.createRigidBody(place);
      world.createCollider(ColliderDesc.cuboid(0.4, 0.4, 0.4).setMass(15), body);
      return body;
    });
    this.player = new Character(new RapierBackend(rapier, world), [-110, 1, 0], preset("shooter"));
  }

  tick(input: Input): void {
    this.player.update(input, DT);
    this.world.step();
    this.player.sync();
  }

  movingCrates(): CrateState[] {
    return this.crates.flatMap((body, index) => {
      const [at, turn, velocity, spin] = [body.translation(), body.rotation(), body.linvel(), body.angvel()];
      if (Math.hypot(velocity.x, velocity.y, velocity.z) <= 1e-3) return [];
      return [[index, ...[at, turn, velocity, spin].flatMap(({ x, y, z }) => [x, y, z]), turn.w]];
    });
  }

  placeCrate([index = 0, ...numbers]: CrateState): void {
    const body = this.crates[index];
    const next = (): { x: number; y: number; z: number } => {
      const [x = 0, y = 0, z = 0] = numbers.splice(0, 3);
      return { x, y, z };
    };
    body?.setTranslation(next(), true);
    body?.setRotation({ ...next(), w: numbers.at(-1) ?? 1 }, true);
    body?.setLinvel(next(), true);
    body?.setAngvel(next(), true);
  }
}
