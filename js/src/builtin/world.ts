// A world with no physics engine. `rust/builtin` is the other end.

import { putPlatformPose } from "../alone.js";
import type { QuatLike } from "../alone.js";
import type { BodyId, Mark } from "../backend.js";
import { SurefootError } from "../error.js";
import { Module } from "../module.js";
import type { Source } from "../module.js";
import type { Slots } from "../slots.js";
import { running } from "../tracker.js";
import { ZERO } from "../vector.js";
import type { Transform, Vec3Like } from "../vector.js";
import { Owned, init } from "../wasm.js";
import { BuiltinBackend } from "./backend.js";
import { prepare, putLayers, putOptionalMark } from "./collider.js";
import type { Collider, Layers } from "./collider.js";

type Command =
  `set_${"gravity" | "mark" | "layers" | "velocity" | "pose" | "frame_pose"}` | "note_frame" | "shift_origin" | "pose";
type Builtin = Module<
  Command | "serve" | "world_new" | "world_free" | "collider_new" | "add" | "trigger_event" | "trigger_around"
>;

export interface TriggerEvent {
  trigger: BodyId;
  /** The character's `body`. */
  character: BodyId;
  entered: boolean;
}

const NAME = "`BuiltinWorld`";
let loading: Promise<Builtin> | undefined;

/**
 * Colliders that stand still or that you move, and characters, which meet those and each other. It has no dynamic props.
 * Each collider is a body of its own, and the two ids are the same number.
 */
export class BuiltinWorld extends BuiltinBackend {
  /** The time of the `FixedStep` whose frame the world was last told of. */
  private frameTime: number | undefined;
  private isByFrame = false;

  private constructor(
    private readonly module: Builtin,
    original = 0,
  ) {
    super(module, new Owned(NAME, module.exports.world_new(original)));
  }

  /** An empty world. It calls `init`, and loads `surefoot/builtin.wasm`: from beside the module, or from `source`. */
  static async create(source?: Source): Promise<BuiltinWorld> {
    loading ??= Module.load(source ?? new URL("../builtin.wasm", import.meta.url));
    loading.catch(() => (loading = undefined));
    const [module] = await Promise.all([loading, init()]);
    return new BuiltinWorld(module);
  }

  /** Adds a collider, which casts see at once. `despawn` removes it. */
  add(collider: Collider): BodyId {
    const [raw, make] = [this.raw.get(), prepare(this.module, collider)];
    return this.module.call(undefined, this.module.exports.add, raw, make()).number();
  }

  /** Sends a collider to a pose in the coming step, with its riders. Call it in each tick, or once a frame. */
  setPose(body: BodyId, position: Vec3Like, rotation: QuatLike = this.pose(body).rotation): void {
    const isByFrame = !running.clock && this.isByFrame;
    this.run(isByFrame ? "set_frame_pose" : "set_pose", putPlatformPose(this.about(body), position, rotation));
  }

  /** Sets a collider's velocity, and its spin in rad/s. They hold until they are set again, or it is given a pose. */
  setVelocity(body: BodyId, velocity: Vec3Like, spin: Vec3Like = ZERO): void {
    this.run("set_velocity", this.about(body).putVector(velocity).putVector(spin));
  }

  /** Where a collider is. It gets to a pose that you have set in the next step. */
  pose(body: BodyId): Transform {
    const slots = this.run("pose", this.about(body));
    return { position: slots.vector(), rotation: [...slots.vector(), slots.number()] };
  }

  setMark(body: BodyId, mark: Mark<Vec3Like> | null): void {
    this.run("set_mark", putOptionalMark(this.about(body), mark));
  }

  /** For a collider, or for a character's body. */
  setLayers(body: BodyId, layers: Layers): void {
    this.run("set_layers", putLayers(this.about(body), layers));
  }

  /** By default it is 9.81 m/s² against Y. */
  setGravity(gravity: Vec3Like): void {
    this.run("set_gravity", this.start().putVector(gravity));
  }

  /** Moves every collider by `offset`. Call `shiftOrigin` on each character too. */
  shiftOrigin(offset: Vec3Like): void {
    this.run("shift_origin", this.start().putVector(offset));
  }

  /** What the latest step has brought. A character that has passed right through a trigger has entered and left. */
  get triggerEvents(): TriggerEvent[] {
    const events: TriggerEvent[] = [];
    for (;;) {
      this.module.exports.trigger_event(this.raw.get(), events.length);
      const slots = this.start();
      if (!slots.flag()) return events;
      events.push({ trigger: slots.number(), character: slots.number(), entered: slots.flag() });
    }
  }

  /** The triggers that a character's body was in at the end of the latest step. */
  triggersAround(character: BodyId): BodyId[] {
    const triggers: BodyId[] = [];
    for (;;) {
      this.about(character);
      this.module.exports.trigger_around(this.raw.get(), triggers.length);
      const trigger = this.start().optional();
      if (trigger === undefined) return triggers;
      triggers.push(trigger);
    }
  }

  /** Tells that a frame has passed. Call it before a frame's ticks if you move platforms by the frame, and have no `FixedStep`. */
  noteFrame(elapsed: number): void {
    this.run("note_frame", this.start().put(elapsed));
    this.isByFrame = true;
  }

  /** @internal */
  beginTick(): void {
    const time = running.clock?.time;
    if (time === undefined || time === this.frameTime) return;
    this.noteFrame(Math.max(time - (this.frameTime ?? 0), 0));
    this.frameTime = time;
  }

  /** A copy of the whole world, with its characters' bodies, for `restore`. Meshes are shared. */
  clone(): BuiltinWorld {
    return new BuiltinWorld(this.module, this.raw.get());
  }

  /** Makes this world what `saved` is. Restore its characters next. */
  restore(saved: BuiltinWorld): void {
    if (!(saved instanceof BuiltinWorld)) throw new SurefootError("a world is restored from what `clone` returned");
    this.raw.get();
    const copy = new Owned(NAME, this.module.exports.world_new(saved.raw.get()));
    this.destroy();
    this.raw = copy;
  }

  /** Frees its memory. Destroy its characters first. */
  destroy(): void {
    this.raw.free(this.module.exports.world_free);
  }

  /** Calls the export `name`, whose arguments are in `slots`. */
  private run(name: Command, slots: Slots): Slots {
    this.module.call(undefined, this.module.exports[name], this.raw.get());
    return slots;
  }
}
