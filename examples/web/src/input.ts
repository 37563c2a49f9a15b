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
}

export function inputNumbers({ movement, up, gravity, jump, sprint, dash, crouch, dropDown }: Input): Float64Array {
  const optional = (vector: Vec3 | undefined): number[] => [vector ? 1 : 0, ...(vector ?? ZERO)];
  const buttons = [jump, sprint, dash, crouch, dropDown].map((held) => (held ? 1 : 0));
  return Float64Array.of(...(movement ?? ZERO), ...optional(up), ...optional(gravity), ...buttons);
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
