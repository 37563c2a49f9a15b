// A copy of the clock by which `stepSimulation` cuts frames into fixed steps. It counts in single precision, as Bullet does.

import type { FrameClock } from "../tracker.js";

const { fround } = Math;

export class Clock {
  /** The length of a step, or nothing while the game steps by what it is given. */
  private fixed: number | undefined = undefined;
  private mostSteps = 1;
  /** The time that no step has been taken for. */
  private left = 0;

  /** The time that all calls so far were given. */
  private passed = 0;
  private readonly frames = { time: 0 };

  /** The clock of the game's frames, up to the end of one of `elapsed` seconds that has yet to be stepped. */
  framesAfter(elapsed: number): FrameClock | undefined {
    this.frames.time = this.passed + elapsed;
    return this.fixed === undefined ? undefined : this.frames;
  }

  /** How far the present is through the latest step. */
  get alpha(): number {
    return this.fixed === undefined ? 1 : Math.min(this.left / this.fixed, 1);
  }

  /** The time that the steps for a frame of `elapsed` seconds will come to. */
  stepLength(elapsed: number): number {
    const { fixed } = this;
    if (fixed === undefined) return elapsed;
    const length = Math.min(this.due(elapsed, fixed), this.mostSteps) * fixed;
    return fround(length) === fround(elapsed) ? elapsed : length;
  }

  set(mostSteps: number, fixed: number): void {
    [this.fixed, this.mostSteps] = [mostSteps > 0 ? fround(fixed) : undefined, mostSteps];
  }

  /** Notes a call, which has said that `due` steps were due. */
  note(elapsed: number, due: number): void {
    const { fixed = 0 } = this;
    this.passed += elapsed;
    const left = fround(fround(this.left + fround(elapsed)) - fround(due * fixed));
    // Bullet's can have been running before this one.
    this.left = Math.max(0, Math.min(left, fixed));
  }

  private due(elapsed: number, fixed: number): number {
    return Math.floor(fround(fround(this.left + fround(elapsed)) / fixed));
  }
}
