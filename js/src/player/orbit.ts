import { CameraArm } from "../camera.js";
import type { Character } from "../character.js";
import { checkRange } from "../error.js";
import type { Pose } from "../readings.js";
import { UP, add, invert, length, multiply, rotate, turnBetween } from "../vector.js";
import type { Quat, Vec3 } from "../vector.js";
import type { Look } from "./input.js";

export interface OrbitOptions {
  /** How far the camera is from the eyes, in metres. 0 is first person. Default: 5. */
  distance?: number;
  /** How far the wheel can zoom in and out. Default: 1.5 and 12. */
  minDistance?: number;
  maxDistance?: number;
  /** In radians above the horizon. Default: −0.3. */
  pitch?: number;
  /** A factor on how fast the view turns. Default: 1. */
  sensitivity?: number;
  invertY?: boolean;
}

/** Where a camera is, the way that it looks, and the way to the top of its picture. */
export interface View {
  position: Vec3;
  forward: Vec3;
  top: Vec3;
  /** Whether it is so near to the eyes that the character's model should be hidden. */
  isInside: boolean;
}

const STEEPEST = 1.5;
/** The part of its height within which a camera would see a model from inside. */
const HEAD_ROOM = 0.35;

/** A camera that circles a character on a `CameraArm`. It starts behind it, and turns along with its up. */
export class OrbitCamera implements Required<OrbitOptions> {
  distance = 5;
  minDistance = 1.5;
  maxDistance = 12;
  pitch = -0.3;
  sensitivity = 1;
  invertY = false;
  /** In radians about up, from −Z towards −X. */
  yaw = 0;
  readonly arm: CameraArm;
  /** As of the latest update. */
  view: View;
  private tilt: Quat = [0, 0, 0, 1];
  private up = UP;

  constructor(
    private readonly character: Character,
    options: OrbitOptions = {},
    private readonly isLeftHanded = false,
  ) {
    this.configure(options);
    this.arm = new CameraArm(this.distance);
    this.view = this.reset();
  }

  /** Changes the options that are named. */
  configure(options: OrbitOptions): void {
    const checked = (name: Exclude<keyof OrbitOptions, "invertY">, least: number, most: number): [string, number] => [
      name,
      options[name] === undefined ? this[name] : checkRange(name, options[name], least, most),
    ];
    const lengths = (["distance", "minDistance", "maxDistance"] as const).map((name) => checked(name, 0, 1000));
    const numbers = [...lengths, checked("pitch", -Math.PI / 2, Math.PI / 2), checked("sensitivity", 0, 100)];
    Object.assign(this, Object.fromEntries(numbers), { invertY: options.invertY ?? this.invertY });
  }

  /** Puts it behind the character at once, as after a teleport. */
  reset(): View {
    const pose = this.character.pose();
    this.turnUp(pose.up);
    const [x, , z] = rotate(invert(this.tilt), pose.facing);
    this.yaw = Math.atan2(-x, -z);
    this.arm.reset();
    return this.update(pose, 0);
  }

  turn({ right, up, zoom }: Look): void {
    this.yaw += right * this.sensitivity * (this.isLeftHanded ? 1 : -1);
    this.pitch += up * this.sensitivity * (this.invertY ? -1 : 1);
    // The wheel leaves first person alone, and does not jump to the range from a distance that the game has set.
    const [least, most] = [Math.min(this.minDistance, this.distance), Math.max(this.maxDistance, this.distance)];
    this.distance = Math.min(Math.max(this.distance * zoom, least), most);
  }

  /** Follows the character's `pose` of a frame of `elapsed` seconds. */
  update({ eye, up, height }: Pose, elapsed: number): View {
    this.turnUp(up);
    this.pitch = Math.min(Math.max(this.pitch, -STEEPEST), STEEPEST);
    const along = (pitch: number): Vec3 =>
      rotate(this.tilt, [
        -Math.sin(this.yaw) * Math.cos(pitch),
        Math.sin(pitch),
        -Math.cos(this.yaw) * Math.cos(pitch),
      ]);
    const [forward, top] = [along(this.pitch), along(this.pitch + Math.PI / 2)];
    this.arm.length = this.distance;
    const position: Vec3 =
      this.distance === 0 ? [...eye] : this.arm.update(this.character, eye, forward, Math.max(elapsed, 0));
    return (this.view = { position, forward, top, isInside: length(add(position, eye, -1)) < HEAD_ROOM * height });
  }

  destroy(): void {
    this.arm.destroy();
  }

  private turnUp(up: Vec3): void {
    if (length(add(up, this.up, -1)) < 1e-6) return;
    this.tilt = multiply(turnBetween(this.up, up), this.tilt);
    this.up = [...up];
  }
}
