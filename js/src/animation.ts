// Readings for an animator. None of them affects the simulation.

import type { Character } from "./character.js";
import { SurefootError, checkObject } from "./error.js";
import { putPose, readPlacedFoot } from "./generated.js";
import type { Pose } from "./readings.js";
import { UP, ZERO } from "./vector.js";
import type { Vec3, Vec3Like } from "./vector.js";
import { Owned, core } from "./wasm.js";

const MOST_FEET = 8;

/** What to lean and tilt a model by. Update it once a frame, and read its fields. */
export class Lean {
  private readonly raw = new Owned("`Lean`", core().exports.lean_new());
  /** How long a reading takes to get two thirds of the way to a new value, in seconds. */
  smoothing = core().slots.start().number();
  /** The horizontal acceleration relative to what carries the character, in m/s². In a bend it points inward. */
  acceleration = ZERO;
  /** How fast it turns relative to its ground, in rad/s and counter-clockwise from above. */
  turnRate = 0;
  /** The normal of the ground that it stands or slides on. Elsewhere it is the character's up. */
  groundNormal = UP;

  /** Takes in a frame of `elapsed` seconds, in which `character` is drawn at `pose`. */
  update(character: Character, pose: Pose, elapsed: number): this {
    putPose(core().slots.start().put(this.smoothing), checked(pose)).put(elapsed);
    const slots = character.call(core().exports.lean_update, this.raw.get());
    [this.acceleration, this.turnRate, this.groundNormal] = [slots.vector(), slots.number(), slots.vector()];
    return this;
  }

  /** Makes the next update start afresh, as after a teleport. */
  reset(): void {
    core().exports.lean_reset(this.raw.get());
  }

  destroy(): void {
    this.raw.free(core().exports.lean_free);
  }
}

export interface PlacedFoot {
  /** The target for its leg's IK, in world space. It is as far above the ground as the animation has it above the model's floor. */
  position: Vec3;
  /** The normal of the ground under it, to tilt it by. */
  normal: Vec3;
  hasGround: boolean;
}

/** Places a model's feet on the ground, and lowers its hips. Update it once a frame, after the animation and before your IK solver. */
export class FootIk {
  private readonly raw = new Owned("`FootIk`", core().exports.foot_ik_new());
  /** How long the feet and the hips take to get two thirds of the way to their places, in seconds. */
  smoothing = core().slots.start().number();
  /** How far a foot is raised or lowered at most, in metres. Default: one and a half step heights. */
  reach: number | undefined;
  /** What to add to the place of the hips, or of the whole model, as of the latest update. It points down, or is zero. */
  hips = ZERO;

  /** Places up to eight feet, after a frame of `elapsed` seconds. `animated` has their places in world space, for a model at `pose`. */
  update(character: Character, pose: Pose, animated: readonly Vec3Like[], elapsed: number): PlacedFoot[] {
    if (!(animated.length <= MOST_FEET))
      throw new SurefootError(`the number of feet is ${String(animated.length)}, but must be at most 8`);
    const asked = core().slots.start().putOptional(this.reach).put(this.smoothing);
    putPose(asked, checked(pose)).put(elapsed).put(animated.length);
    for (const foot of animated) asked.putVector(foot);
    const slots = character.call(core().exports.foot_ik_update, this.raw.get());
    this.hips = slots.vector();
    return slots.list(readPlacedFoot);
  }

  /** Makes the next update go straight to its places, as after a teleport. */
  reset(): void {
    core().exports.foot_ik_reset(this.raw.get());
  }

  destroy(): void {
    this.raw.free(core().exports.foot_ik_free);
  }
}

function checked(pose: Pose): Pose {
  checkObject("the pose", (pose as Partial<Pose> | undefined)?.eye, "one that `character.pose` has given");
  return pose;
}
