// The contenders. A tick is the whole of one: the controllers and the engine's step.

import { Character } from "surefoot";
import type { CharacterEvent, Config } from "surefoot";

import { RapierStage } from "../rapier/stage.js";
import type { RapierModule } from "../rapier/stage.js";
import type { AnyStage } from "../stage.js";
import { DT, props, starts, steer } from "./hills.js";
import type { Steering } from "./hills.js";

export interface Crowd {
  tick(number: number): void;
  /** The share of them that is on the ground. */
  grounded(): number;
}

const steering: Steering = { movement: [0.5, 0, 0.5], jump: false };

export function surefootCrowd(stage: AnyStage, count: number, config?: Config): Crowd {
  for (const prop of props(count)) stage.add(prop);
  const [all, events] = [
    starts(count).map((feet) => new Character(stage.backend, feet, config)),
    [] as CharacterEvent[],
  ];
  return {
    tick(number) {
      events.length = 0;
      for (let index = 0; index < count; index++) all[index]?.update(steer(steering, index, number), DT, events);
      stage.backend.step(DT);
      for (const character of all) character.sync();
    },
    grounded: () => all.filter(({ state }) => state.jumpState === "grounded").length / count,
  };
}

/** Rapier's `KinematicCharacterController`, with the same capsule, step height, speed and jump. */
export function kinematicCrowd(rapier: RapierModule, count: number): Crowd {
  const stage = new RapierStage(rapier);
  const { world } = stage;
  for (const prop of props(count)) stage.add(prop);
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(0.35, 0.2, false);
  controller.enableSnapToGround(0.35);
  const all = starts(count).map(([x, y, z]) => {
    const body = world.createRigidBody(rapier.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y + 1, z));
    return {
      body,
      collider: world.createCollider(rapier.ColliderDesc.capsule(0.6, 0.4), body),
      rise: 0,
      isGrounded: false,
    };
  });
  world.step();
  return {
    tick(number) {
      for (const [index, walker] of all.entries()) {
        const { movement, jump } = steer(steering, index, number);
        if (walker.isGrounded && walker.rise <= 0) walker.rise = jump ? 5.5 : 0;
        walker.rise -= 9.81 * DT;
        controller.computeColliderMovement(walker.collider, {
          x: 5 * movement[0] * DT,
          y: walker.rise * DT,
          z: 5 * movement[2] * DT,
        });
        const [at, moved] = [walker.body.translation(), controller.computedMovement()];
        walker.body.setNextKinematicTranslation({ x: at.x + moved.x, y: at.y + moved.y, z: at.z + moved.z });
        walker.isGrounded = controller.computedGrounded();
      }
      world.step();
    },
    grounded: () => all.filter(({ isGrounded }) => isGrounded).length / count,
  };
}
