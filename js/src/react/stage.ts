// Runs the characters of one `<Physics>`. They tick inside the world's `step`, and so after every `useBeforePhysicsStep`.

import type * as Rapier from "@dimforge/rapier3d-compat";
import type { RapierContext } from "@react-three/rapier";

import { intercept } from "../intercept.js";
import { RapierBackend } from "../rapier/index.js";
import type { RapierModule } from "../rapier/index.js";
import { Collisions } from "./collisions.js";
import { MarkedObjects } from "./marked.js";

export interface Ticking {
  tick(dt: number): void;
  sync(): void;
}

/** By the stand-in for the world that `<Physics>` hands out, which outlives any one world. */
const stages = new WeakMap<object, Stage>();

export class Stage {
  readonly backend: RapierBackend;
  readonly collisions: Collisions;
  readonly marks: MarkedObjects;
  readonly actors = new Set<Ticking>();

  private constructor(physics: RapierContext) {
    const world = physics.world as unknown as Rapier.World;
    const backend = (this.backend = new RapierBackend(physics.rapier as unknown as RapierModule, world));
    this.collisions = new Collisions(backend, world);
    this.marks = new MarkedObjects(backend, world, physics.colliderStates);
    // A collider that takes the place of another does not change their number, which is all that the backend looks at.
    intercept(physics.colliderStates, "set", (set, handle, state) => {
      backend.colliderId(state.collider as unknown as Rapier.Collider);
      this.marks.noteNew(handle);
      return set(handle, state);
    });
    backend.steps.listener = { before: (dt, queue) => this.beginStep(dt, queue), after: () => this.endStep() };
    backend.steps.watch();
    physics.beforeStepCallbacks.add({ current: () => backend.followWorld() });
  }

  static of(physics: RapierContext): Stage {
    const stage = stages.get(physics.world) ?? new Stage(physics);
    stages.set(physics.world, stage);
    return stage;
  }

  /** Each actor tells of each frame, and one of them counts. */
  noteFrame(teller: Ticking, elapsed: number): void {
    if (this.actors.values().next().value === teller) this.backend.noteFrame(Math.max(elapsed, 0));
  }

  private beginStep(dt: number, queue: Rapier.EventQueue | undefined): void {
    if (queue) this.collisions.watch(queue);
    this.marks.apply();
    if (dt > 0) for (const actor of this.actors) actor.tick(dt);
    this.collisions.endTick();
  }

  private endStep(): void {
    for (const actor of this.actors) actor.sync();
  }
}
