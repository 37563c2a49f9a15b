import type { Character } from "./character.js";
import type { Vec3, Vec3Like } from "./vector.js";
import { Owned, core } from "./wasm.js";

/** Keeps a third-person camera out of walls: it comes in at once, and eases back out. */
export class CameraArm {
  /** How far the camera keeps from walls, in metres. */
  radius: number;
  /** How long it takes to get two thirds of the way back out, in seconds. */
  easeTime: number;
  private readonly raw = new Owned("`CameraArm`", core().exports.arm_new());

  /** `length` is its length with nothing in the way. */
  constructor(public length: number) {
    const defaults = core().slots.start();
    [this.radius, this.easeTime] = [defaults.number(), defaults.number()];
  }

  /**
   * The place for a camera that looks along `forward` at `pivot`, such as the character's eye, after a frame of `elapsed`
   * seconds. It passes through characters, and through all that `character` does.
   */
  update(character: Character, pivot: Vec3Like, forward: Vec3Like, elapsed: number): Vec3 {
    core()
      .slots.start()
      .put(this.length)
      .put(this.radius)
      .put(this.easeTime)
      .putVector(pivot)
      .putVector(forward)
      .put(elapsed);
    return character.call(core().exports.arm_update, this.raw.get()).vector();
  }

  /** Makes the next update go straight to its place, as after a teleport. */
  reset(): void {
    core().exports.arm_reset(this.raw.get());
  }

  destroy(): void {
    this.raw.free(core().exports.arm_free);
  }
}
