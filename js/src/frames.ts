// Carries input across the frames in which an engine with a clock of its own takes no step.

import { Controls } from "./input.js";
import type { Input, RootMotion } from "./input.js";
import { ZERO, add, toVec3 } from "./vector.js";
import type { Vec3Like } from "./vector.js";

export class SkippedFrames {
  private readonly controls = new Controls();
  private motion: RootMotion | undefined;

  add(input: Input<Vec3Like>): void {
    this.controls.set(input);
    const [old, motion] = [this.motion, input.rootMotion];
    if (!motion) return;
    const displacement = add(old?.displacement ?? ZERO, toVec3(motion.displacement ?? ZERO));
    this.motion = { ...motion, displacement, turn: (old?.turn ?? 0) + (motion.turn ?? 0) };
  }

  /** The input for a tick: each press of those frames, and the sum of their root motion. */
  take(): Input {
    const input = { ...this.controls.take(), rootMotion: this.motion };
    this.motion = undefined;
    return input;
  }

  destroy(): void {
    this.controls.destroy();
  }
}
