import { SurefootError, checkFields, checkObject } from "./error.js";
import { putInput, readInput } from "./generated.js";
import type { Slots } from "./slots.js";
import { running } from "./tracker.js";
import { UP, ZERO, toVec3 } from "./vector.js";
import type { Vec3, Vec3Like } from "./vector.js";
import { Owned, core } from "./wasm.js";

/** What a character is asked to do in one tick. Buttons are as they are held. `Input<Vec3Like>` has any kind of vector. */
export interface Input<V = Vec3> {
  /** In world axes. Length 1 is full speed. */
  movement?: V;
  jump?: boolean;
  sprint?: boolean;
  dash?: boolean;
  crouch?: boolean;
  dropDown?: boolean;
  /** In place of the config's. */
  up?: V;
  /** In place of the world's. */
  gravity?: V;
  /** The direction to face, in place of that of the movement. */
  look?: V | undefined;
  /** Up (1) or down (−1), in water, in flight, on a ladder and at a ledge. */
  vertical?: number;
  /** States, not buttons. Both need the setting `fly`. */
  fly?: boolean;
  noclip?: boolean;
  /** Whether it lies down, and whether it takes hold of walls. They are states, and need the settings of these names. */
  prone?: boolean;
  climb?: boolean;
  /** The water where it is, in place of that which marks show: for waves and rivers. */
  water?: Water<V> | undefined;
  /** A place to walk straight to and stop at, in place of the movement. Its height is ignored. */
  destination?: V | undefined;
  rootMotion?: RootMotion<V> | undefined;
  /** For each of its own moves, what that is told. They are in the order of the moves. */
  moves?: readonly unknown[];
}

/** How an animation moves a character in one tick. */
export interface RootMotion<V = Vec3> {
  /** In metres and world axes. */
  displacement?: V;
  /** In radians, counter-clockwise from above. */
  turn?: number;
  /** Whether it is added to walking, and does not replace that. */
  additive?: boolean;
  /** Only then does the displacement's vertical part count. */
  ignoresGravity?: boolean;
}

export interface Water<V = Vec3> {
  /** A point on its surface, above or below the character. Only its height counts. */
  surface: V;
  /** Its current in m/s. Leave the rise and fall of the surface out: a swimmer follows that by itself. */
  flow?: V;
}

const ROOT_MOTION_FIELDS = ["displacement", "turn", "additive", "ignoresGravity"];

export function putCheckedInput(slots: Slots, input: Input<Vec3Like>): Slots {
  checkObject("the input", input, "an object, such as {}");
  const { rootMotion, water } = input;
  if (rootMotion != null) checkFields("rootMotion", rootMotion, ROOT_MOTION_FIELDS, "{ displacement: [0.1, 0, 0] }");
  if (water != null) {
    checkFields("water", water, ["surface", "flow"], "{ surface: [0, 1.5, 0] }");
    checkObject("the water's `surface`", water.surface, "a point");
  }
  return putInput(slots, input);
}

/** It has no key for what is not set, so that it can be spread over another input. */
export function readSparseInput(slots: Slots): Input & { movement: Vec3 } {
  const [all, input] = [readInput(slots), {} as Record<string, unknown>];
  for (const key in all) if (all[key as keyof typeof all] !== undefined) input[key] = all[key as keyof typeof all];
  return { ...input, movement: all.movement };
}

/** A stick held at [right, forward], or four keys. */
export type Steering =
  readonly [number, number] | { forward?: boolean; back?: boolean; left?: boolean; right?: boolean };

function putSteering(steering: Steering, up: Vec3Like): Slots {
  const slots = core().slots.start();
  if (0 in steering) slots.putFlag(false).put(steering[0]).put(steering[1]);
  else
    slots.putFlag(true).putFlag(steering.forward).putFlag(steering.back).putFlag(steering.left).putFlag(steering.right);
  return slots.putVector(up);
}

/** The world movement for a player who is turned by `yaw` radians from −Z. */
export function moveByYaw(steering: Steering, yaw: number, up: Vec3Like = UP): Vec3 {
  putSteering(steering, up).putFlag(true).put(yaw);
  return core().call(undefined, core().exports.steer).vector();
}

/** The world movement under a camera that looks along `look`, with `top` towards the top of the screen. */
export function moveByCamera(steering: Steering, look: Vec3Like, top: Vec3Like, up: Vec3Like = UP): Vec3 {
  putSteering(steering, up).putFlag(false).putVector(look).putVector(top);
  return core().call(undefined, core().exports.steer).vector();
}

/** The directions that a player calls forward and right. It is carried along with up, so that holding forward goes right round a planet. */
export class Heading {
  forward: Vec3;
  right: Vec3 = ZERO;
  up: Vec3;

  /** It starts turned by `yaw` radians from −Z. */
  constructor(yaw = 0, up: Vec3Like = UP) {
    [this.forward, this.up] = [moveByYaw([0, 1], yaw, up), toVec3(up)];
    this.turn(0);
  }

  /** Carries it along to a new `up`, by the least turn, and then turns it by `yaw` radians about that, counter-clockwise from above. */
  turn(yaw: number, up: Vec3Like = this.up): void {
    core().slots.start().putVector(this.forward).putVector(this.up).putVector(up).put(yaw);
    const slots = core().call(undefined, core().exports.carry_heading);
    const axes = [slots.vector(), slots.vector(), slots.vector()] as const;
    if (!axes.flat().every(Number.isFinite))
      throw new SurefootError(
        `the yaw is ${String(yaw)} and up is ${toVec3(up).join(", ")}, but they must be finite, and up not zero`,
      );
    [this.forward, this.right, this.up] = axes;
  }

  /** The world movement for a stick or for keys. */
  movement(steering: Steering): Vec3 {
    return moveByCamera(steering, this.forward, this.up, this.up);
  }
}

/** Carries input from events to ticks: a tap between two ticks reaches the next one, once. */
export class Controls {
  private readonly raw = new Owned("`Controls`", core().exports.controls_new());
  private moves: Input["moves"];

  /** Sets what is held now. */
  set(input: Input<Vec3Like>): void {
    putCheckedInput(core().slots.start(), input);
    core().exports.controls_set(this.raw.get());
    this.moves = input.moves;
  }

  /** The input for the next tick. */
  take(): Input {
    const input = readSparseInput(core().call(undefined, core().exports.controls_take, this.raw.get()));
    if (this.moves) input.moves = this.moves;
    return input;
  }

  destroy(): void {
    this.raw.free(core().exports.controls_free);
  }
}

/** Turns frame times into fixed ticks. */
export class FixedStep {
  private readonly raw: Owned;
  private readonly frames = { time: 0, latest: 0 };

  /** Ticks of `dt` seconds, at most `maxSteps` in a frame. By default 1/60 s and 10. */
  constructor(
    readonly dt = 1 / 60,
    maxSteps = 10,
  ) {
    this.raw = new Owned("`FixedStep`", core().call(undefined, core().exports.clock_new, dt, maxSteps).number());
  }

  /** Lets `elapsed` seconds pass, and calls `tick` for each tick that is due. A first frame's negative time counts as none. */
  advance(elapsed: number, tick: (dt: number) => void): void {
    const passed = elapsed < 0 && elapsed > -Infinity ? 0 : elapsed;
    const due = core().call(undefined, core().exports.clock_advance, this.raw.get(), passed).whole();
    const outer = running.clock;
    this.frames.time += this.frames.latest = passed;
    running.clock = this.frames;
    try {
      for (let done = 0; done < due; done++) tick(this.dt);
    } finally {
      running.clock = outer;
    }
  }

  /** How far the present is through the latest tick: what `Character.pose` takes. */
  get alpha(): number {
    return core().exports.clock_alpha(this.raw.get());
  }

  destroy(): void {
    this.raw.free(core().exports.clock_free);
  }
}
