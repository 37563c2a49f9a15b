// A copy of the clock by which `stepSimulation` cuts frames into fixed steps. Bullet's cannot be read, and its builds round in
// different ways. So a frame that would end on the brink of a step is made to end just past it.

import type { FrameClock } from "../tracker.js";

/** How near that is, as a share of a step. */
const BRINK = 1e-3;

export class Clock {
  /** The length of a step, or nothing while the game steps by what it is given. */
  private fixed: number | undefined = undefined;
  private mostSteps = 1;
  /** The time that no step has been taken for. */
  private left = 0;
  /** The time that all calls so far were given. */
  private passed = 0;
  private readonly frames = { time: 0, latest: 0 };

  /** How far the present is through the latest step. */
  get alpha(): number {
    return this.fixed === undefined ? 1 : Math.min(this.left / this.fixed, 1);
  }

  /** The clock of the game's frames, up to the end of one of `elapsed` seconds that has yet to be stepped. */
  framesAfter(elapsed: number): FrameClock | undefined {
    [this.frames.time, this.frames.latest] = [this.passed + elapsed, elapsed];
    return this.fixed === undefined ? undefined : this.frames;
  }

  /** The time to give Bullet for a frame of `elapsed` seconds. */
  given(elapsed: number): number {
    if (this.fixed === undefined || !(elapsed > 0)) return elapsed;
    const steps = (this.left + elapsed) / this.fixed;
    const past = steps - Math.round(steps);
    return Math.fround(Math.abs(past) < BRINK / 2 ? elapsed + (BRINK - past) * this.fixed : elapsed);
  }

  /** The time that the steps for such a frame will come to. */
  stepLength(elapsed: number): number {
    const { fixed } = this;
    if (fixed === undefined) return elapsed;
    const length = Math.min(Math.floor((this.left + this.given(elapsed)) / fixed), this.mostSteps) * fixed;
    return Math.fround(length) === Math.fround(elapsed) ? elapsed : length;
  }

  set(mostSteps: number, fixed: number): void {
    [this.fixed, this.mostSteps] = [mostSteps > 0 ? Math.fround(fixed) : undefined, mostSteps];
  }

  /** Notes a frame, for which Bullet has said that `due` steps were due. */
  note(elapsed: number, due: number): void {
    const { fixed = 0 } = this;
    const left = Math.fround(Math.fround(this.left + this.given(elapsed)) - Math.fround(due * fixed));
    [this.left, this.passed] = [Math.max(0, Math.min(left, fixed)), this.passed + elapsed];
  }
}
