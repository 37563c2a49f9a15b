import * as raw from "../pkg/surefoot.js";
import { Reader } from "./numbers.js";
import { UP, ZERO } from "./vector.js";
import type { Vec3 } from "./vector.js";

/** What a character is asked to do in one tick. Buttons are as they are held. */
export interface Input {
  /** In world axes. Length 1 is full speed. */
  movement?: Vec3;
  jump?: boolean;
  sprint?: boolean;
  dash?: boolean;
  crouch?: boolean;
  dropDown?: boolean;
  /** In place of the config's. */
  up?: Vec3;
  /** In place of the world's. */
  gravity?: Vec3;
  /** The direction to face, in place of that of the movement. */
  look?: Vec3;
  /** Up (1) or down (−1), in water, in flight, on a ladder and at a ledge. */
  vertical?: number;
  /** States, not buttons. Both need the setting `fly`. */
  fly?: boolean;
  noclip?: boolean;
  /** A place to walk straight to and stop at, in place of the movement. */
  destination?: Vec3;
  rootMotion?: RootMotion;
}

/** How an animation moves a character in one tick. */
export interface RootMotion {
  /** In metres and world axes. */
  displacement?: Vec3;
  /** In radians, counter-clockwise from above. */
  turn?: number;
  /** Whether it is added to walking, and does not replace that. */
  additive?: boolean;
  /** Only then does the displacement's vertical part count. */
  ignoresGravity?: boolean;
}

export function inputNumbers(input: Input): Float64Array {
  const { jump, sprint, dash, crouch, dropDown, fly, noclip, rootMotion } = input;
  const optional = (vector: Vec3 | undefined): number[] => [vector ? 1 : 0, ...(vector ?? ZERO)];
  const flags = (...all: (boolean | undefined)[]): number[] => all.map((flag) => (flag ? 1 : 0));
  return Float64Array.from([
    ...[...(input.movement ?? ZERO), ...optional(input.up), ...optional(input.gravity)],
    ...[...flags(jump, sprint, dash, crouch, dropDown, fly, noclip), input.vertical ?? 0],
    ...[...optional(input.look), ...optional(input.destination)],
    ...[...optional(rootMotion && (rootMotion.displacement ?? ZERO)), rootMotion?.turn ?? 0],
    ...flags(rootMotion?.additive, rootMotion?.ignoresGravity),
  ]);
}

/** A stick held at [right, forward], or four keys. */
export type Steering =
  readonly [number, number] | { forward?: boolean; back?: boolean; left?: boolean; right?: boolean };

function stickOf(steering: Steering): readonly [number, number] {
  if (0 in steering) return steering;
  const { forward = false, back = false, left = false, right = false } = steering;
  const read = new Reader(raw.stickOfKeys(forward, back, left, right));
  return [read.number(), read.number()];
}

/** The world movement for a player who is turned by `yaw` radians from −Z. */
export function moveByYaw(steering: Steering, yaw: number, up: Vec3 = UP): Vec3 {
  return new Reader(raw.moveByYaw(...stickOf(steering), yaw, Float64Array.from(up))).vector();
}

/** The world movement under a camera that looks along `look`, with `top` towards the top of the screen. */
export function moveByCamera(steering: Steering, look: Vec3, top: Vec3, up: Vec3 = UP): Vec3 {
  const list = (vector: Vec3): Float64Array => Float64Array.from(vector);
  return new Reader(raw.moveByCamera(...stickOf(steering), list(look), list(top), list(up))).vector();
}

/** Carries input from events to ticks: a tap between two ticks reaches the next one, once. */
export class Controls {
  private readonly raw = new raw.RawControls();
  private latest: Input = {};

  /** Sets what is held now. */
  set(input: Input): void {
    this.latest = input;
    this.raw.set(inputNumbers(input));
  }

  /** The input for the next tick. */
  take(): Input {
    const read = new Reader(this.raw.take());
    const [movement, jump, sprint, dash] = [read.vector(), read.flag(), read.flag(), read.flag()];
    return { ...this.latest, movement, jump, sprint, dash, crouch: read.flag(), dropDown: read.flag() };
  }

  destroy(): void {
    this.raw.free();
  }
}

/** Turns frame times into fixed ticks. */
export class FixedStep {
  private readonly raw: raw.RawFixedStep;

  constructor(
    readonly dt = 1 / 60,
    maxSteps = 10,
  ) {
    this.raw = new raw.RawFixedStep(dt, maxSteps);
  }

  /** Lets `elapsed` seconds pass, and calls `tick` for each tick that is due. */
  advance(elapsed: number, tick: (dt: number) => void): void {
    for (let due = this.raw.advance(elapsed); due > 0; due--) tick(this.dt);
  }

  /** How far the present is through the latest tick: what `Character.pose` takes. */
  get alpha(): number {
    return this.raw.alpha();
  }

  destroy(): void {
    this.raw.free();
  }
}
