// What is known of one Havok module's bodies.
//
// Havok's ids are addresses: a freed one still answers, and the next body gets it. Nor can it be asked for a body's target or
// its joints. So this stands in front of the module's own calls, and hears of all that from there.

import type { HP_BodyId, HP_ConstraintId, HP_WorldId, QTransform, Vector3 } from "@babylonjs/havok";

import type { BodyId } from "../backend.js";
import { intercept } from "../intercept.js";
import { ZERO, add, length } from "../vector.js";
import type { Transform, Vec3 } from "../vector.js";
import { keyOf, transformOf } from "./convert.js";
import type { HavokModule } from "./convert.js";
import { Marks } from "./marks.js";

export interface KnownBody {
  readonly id: BodyId;
  readonly body: HP_BodyId;
  isInWorld: boolean;
  /** Where the last step left it, if the game has written its pose since. */
  start: Transform | undefined;
  /** Where the coming step is to take it. */
  target: Transform | undefined;
  /** Whether the game has ever done the one, and the other. */
  isPosed: boolean;
  isAimed: boolean;
  readonly joints: Set<Joint>;
  owner: Owner | undefined;
}

/** Whoever has made a body a character's. */
export interface Owner {
  /** Where it was before a teleport that no step has followed yet. */
  left: Vec3 | undefined;
  /** The game has changed its shape or its mass. */
  refit(): void;
}

export interface Joint {
  readonly constraint: HP_ConstraintId;
  parent?: KnownBody;
  child?: KnownBody;
}

export interface WorldListener {
  beforeStep(dt: number): void;
  afterStep(dt: number): void;
  /** It comes before a body leaves the world. */
  leave(known: KnownBody): void;
  /** It comes before the world is released. */
  end(): void;
}

/** A write that is this near to an old place, in metres, only repeats it. */
const ECHO = 1e-3;

const watches = new WeakMap<HavokModule, Watch>();

export class Watch {
  /** The module's calls, of which this hears nothing. */
  readonly raw: HavokModule;
  readonly marks: Marks;
  /** Counts the times that the game has set the filter of a shape. */
  filterChanges = 0;
  private readonly byKey = new Map<number, KnownBody>();
  private readonly byId = new Map<BodyId, KnownBody>();
  /** The addresses of released bodies that no new one has got. */
  private readonly freed = new Set<number>();
  private readonly joints = new Map<number, Joint>();
  private readonly listeners = new Map<number, Set<WorldListener>>();
  /** Those that have a start or a target. */
  private readonly written = new Set<KnownBody>();
  private nextId = 1;

  private constructor(havok: HavokModule) {
    this.marks = new Marks(havok);
    const calls = Object.entries(havok).filter(([name]) => name.startsWith("HP_"));
    this.raw = Object.assign(Object.create(havok) as HavokModule, Object.fromEntries(calls));
    this.watchLives(havok);
    this.watchWrites(havok);
    this.watchJoints(havok);
    this.watchSteps(havok);
  }

  static of(havok: HavokModule): Watch {
    if (!watches.has(havok)) watches.set(havok, new Watch(havok));
    return watches.get(havok) as Watch;
  }

  /** No id is used twice. */
  know(body: HP_BodyId): KnownBody {
    let known = this.byKey.get(keyOf(body));
    if (!known) {
      const state = { isInWorld: true, start: undefined, target: undefined, isPosed: false, isAimed: false };
      known = { id: this.nextId++, body: [body[0]], ...state, joints: new Set(), owner: undefined };
      this.byKey.set(keyOf(body), known);
      this.byId.set(known.id, known);
    }
    return known;
  }

  find(id: BodyId): KnownBody | undefined {
    return this.byId.get(id);
  }

  isFreed(body: HP_BodyId): boolean {
    return this.freed.has(keyOf(body));
  }

  /** It returns a function that ends the listening. */
  listen(world: HP_WorldId, listener: WorldListener): () => void {
    const all = this.listeners.get(keyOf(world)) ?? new Set();
    this.listeners.set(keyOf(world), all.add(listener));
    return () => all.delete(listener);
  }

  private listenersOf(world: HP_WorldId): Iterable<WorldListener> {
    return this.listeners.get(keyOf(world)) ?? [];
  }

  private watchLives(havok: HavokModule): void {
    intercept(havok, "HP_Body_Create", (create) => {
      const made = create();
      this.freed.delete(keyOf(made[1]));
      return made;
    });
    intercept(havok, "HP_World_AddBody", (addBody, world, body, isAsleep) => {
      const known = this.byKey.get(keyOf(body));
      if (known) known.isInWorld = true;
      return addBody(world, body, isAsleep);
    });
    intercept(havok, "HP_World_RemoveBody", (remove, world, body) => {
      const known = this.byKey.get(keyOf(body));
      if (known) this.leave(known, this.listenersOf(world));
      return remove(world, body);
    });
    intercept(havok, "HP_Body_Release", (release, body) => {
      const known = this.byKey.get(keyOf(body));
      if (known?.isInWorld)
        this.leave(
          known,
          [...this.listeners.values()].flatMap((all) => [...all]),
        );
      if (known) this.byId.delete(known.id);
      this.byKey.delete(keyOf(body));
      this.freed.add(keyOf(body));
      return release(body);
    });
    intercept(havok, "HP_World_Release", (release, world) => {
      for (const listener of [...this.listenersOf(world)]) listener.end();
      this.listeners.delete(keyOf(world));
      return release(world);
    });
  }

  private leave(known: KnownBody, listeners: Iterable<WorldListener>): void {
    for (const listener of listeners) listener.leave(known);
    known.isInWorld = false;
  }

  private watchWrites(havok: HavokModule): void {
    /** Returns whether the write is to be made. Babylon.js can write a node's old place over a teleport. */
    const notePose = (body: HP_BodyId, position?: Vector3): boolean => {
      const known = this.byKey.get(keyOf(body));
      if (known?.owner) return !(position && known.owner.left && length(add(position, known.owner.left, -1)) < ECHO);
      if (!known?.isInWorld) return true;
      known.start ??= transformOf(this.raw, body);
      known.isPosed = true;
      this.written.add(known);
      return true;
    };
    const { RESULT_OK } = havok.Result;
    intercept(havok, "HP_Body_SetQTransform", (set, body, pose) =>
      notePose(body, pose[0]) ? set(body, pose) : RESULT_OK,
    );
    intercept(havok, "HP_Body_SetPosition", (set, body, position) =>
      notePose(body) ? set(body, position) : RESULT_OK,
    );
    intercept(havok, "HP_Body_SetOrientation", (set, body, rotation) =>
      notePose(body) ? set(body, rotation) : RESULT_OK,
    );
    intercept(havok, "HP_Body_SetTargetQTransform", (set, body, pose: QTransform) => {
      const known = this.know(body);
      [known.target, known.isAimed] = [{ position: add(pose[0], ZERO), rotation: [...pose[1]] }, true];
      this.written.add(known);
      return set(body, pose);
    });
    const refitting = <Value, Result>(
      set: (body: HP_BodyId, value: Value) => Result,
      body: HP_BodyId,
      value: Value,
    ): Result => {
      const result = set(body, value);
      this.byKey.get(keyOf(body))?.owner?.refit();
      return result;
    };
    intercept(havok, "HP_Shape_SetFilterInfo", (set, shape, filter) => {
      this.filterChanges++;
      return set(shape, filter);
    });
    intercept(havok, "HP_Body_SetShape", refitting);
    intercept(havok, "HP_Body_SetMassProperties", refitting);
  }

  private watchJoints(havok: HavokModule): void {
    for (const [name, side] of [
      ["HP_Constraint_SetParentBody", "parent"],
      ["HP_Constraint_SetChildBody", "child"],
    ] as const)
      intercept(havok, name, (set, constraint, body) => {
        const joint = this.joints.get(keyOf(constraint)) ?? { constraint: [constraint[0]] };
        this.joints.set(keyOf(constraint), joint);
        joint[side]?.joints.delete(joint);
        if (keyOf(body) !== 0) (joint[side] = this.know(body)).joints.add(joint);
        return set(constraint, body);
      });
    intercept(havok, "HP_Constraint_Release", (release, constraint) => {
      const joint = this.joints.get(keyOf(constraint));
      for (const end of joint ? [joint.parent, joint.child] : []) end?.joints.delete(joint as Joint);
      this.joints.delete(keyOf(constraint));
      return release(constraint);
    });
  }

  private watchSteps(havok: HavokModule): void {
    intercept(havok, "HP_World_Step", (step, world, dt) => {
      const listeners = dt > 0 ? [...this.listenersOf(world)] : [];
      for (const listener of listeners) listener.beforeStep(dt);
      const result = step(world, dt);
      for (const known of this.written) known.start = known.target = undefined;
      this.written.clear();
      for (const listener of listeners) listener.afterStep(dt);
      return result;
    });
  }
}
