// How far a frame is between two ticks. `<Physics>` only tells that by how it moves a body's object, so this takes those calls.

import type { Object3D } from "three";

import { intercept } from "../intercept.js";

/** The share by which each new count of frames goes into their mean. */
const LEARNING = 0.5;

export class Between {
  /** What `Character.pose` takes. */
  alpha = 1;
  /** Set whenever `<Physics>` is given time. */
  isStepped = false;
  private ticks = 0;
  private frames = 0;
  private framesPerTick = 1;
  private readonly undo: (() => void)[];

  /** `draw` places the object. */
  constructor(object: Object3D, draw: () => void, isPaused: () => boolean) {
    const { position, quaternion } = object;
    this.undo = [
      intercept(position, "lerp", (_, _to, alpha) => {
        this.alpha = isPaused() ? this.byHand() : alpha;
        [this.ticks, this.isStepped] = [0, true];
        return position;
      }),
      intercept(quaternion, "slerp", () => {
        draw();
        return quaternion;
      }),
    ];
  }

  noteTick(): void {
    this.ticks++;
  }

  destroy(): void {
    for (const undo of this.undo) undo();
  }

  /** A paused `<Physics>` that the game steps by hand always says 1, so the calls between its ticks are counted. */
  private byHand(): number {
    this.frames++;
    if (this.ticks > 0) {
      this.framesPerTick += (Math.max(this.frames / this.ticks, 1) - this.framesPerTick) * LEARNING;
      this.frames = 0;
    }
    const stride = 1 / this.framesPerTick;
    return Math.min(this.ticks > 0 ? Math.max(this.alpha + stride - this.ticks, stride) : this.alpha + stride, 1);
  }
}
