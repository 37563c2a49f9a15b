// What a character's replay and its look ahead take and give. `rust/wasm/src/alone.rs` has the same layouts.

import { SurefootError, checkRange } from "./error.js";
import { MODES } from "./generated.js";
import type { Mode } from "./generated.js";
import type { Slots } from "./slots.js";
import type { Vec3, Vec3Like } from "./vector.js";

/** A character at the end of one tick of a look ahead. */
export interface Sample {
  /** The seconds from now. */
  time: number;
  feet: Vec3;
  velocity: Vec3;
  facing: Vec3;
  mode: Mode;
  /** Whether it lands in that tick. */
  landed: boolean;
}

/** A quaternion. */
export type QuatLike = readonly [number, number, number, number] | Readonly<Record<"x" | "y" | "z" | "w", number>>;

export interface PlatformPose {
  position: Vec3Like;
  rotation?: QuatLike;
}

/** Where the world has a platform `now`, and where it went `from` and `to` in a tick. They can be of any one point of it. */
export type PlatformPoses = Record<"now" | "from" | "to", PlatformPose>;

/** The backends on which a character is being played alone. */
export const replaying = new Set<object>();

export function putPlatformPose(slots: Slots, position: Vec3Like, rotation: QuatLike = [0, 0, 0, 1]): Slots {
  slots.putVector(position);
  return "w" in rotation
    ? slots.putPoint(rotation).put(rotation.w)
    : slots.put(rotation[0]).put(rotation[1]).put(rotation[2]).put(rotation[3]);
}

export function readSample(slots: Slots, time: number, landed: boolean, into: Sample | undefined): Sample {
  const [feet, velocity, facing] = [slots.vector(into?.feet), slots.vector(into?.velocity), slots.vector(into?.facing)];
  const mode = slots.oneOf(MODES);
  if (!into) return { time, feet, velocity, facing, mode, landed };
  into.time = time;
  into.mode = mode;
  into.landed = landed;
  return into;
}

export function checkedTicks(ticks: number): number {
  if (Number.isInteger(checkRange("the number of ticks", ticks, 0, 1e6))) return ticks;
  throw new SurefootError(`the number of ticks is ${String(ticks)}, but must be a whole number`);
}
