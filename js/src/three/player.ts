import { Quaternion, Vector3 } from "three";
import type { Camera } from "three";

import type { Character } from "../character.js";
import { checkObject } from "../error.js";
import type { Input } from "../input.js";
import type { View } from "../player/orbit.js";
import { Player as AnyPlayer } from "../player/player.js";
import type { PlayerOptions } from "../player/player.js";
import type { Pose } from "../readings.js";
import { placeAt } from "./place.js";

const [turn, axis] = [new Quaternion(), new Vector3()];

/** Steers a character by keyboard, gamepad and touch, and circles it with `camera`. */
export class Player extends AnyPlayer {
  constructor(
    character: Character,
    public camera: Camera,
    canvas: HTMLElement,
    options?: PlayerOptions,
  ) {
    checkObject("the camera", (camera as Partial<Camera> | undefined)?.projectionMatrix, "a three.js `Camera`");
    super(character, canvas, options);
  }

  /** The input for one tick. */
  override take(): Input {
    if (this.isOrbiting) return super.take();
    this.camera.getWorldQuaternion(turn);
    const [forward, top] = [
      axis.set(0, 0, -1).applyQuaternion(turn).toArray(),
      axis.set(0, 1, 0).applyQuaternion(turn).toArray(),
    ];
    return super.take({ forward, top });
  }

  /** Moves the camera. Call it in each frame with the pose that is drawn. */
  override update(pose: Pose, elapsed: number): View | undefined {
    const view = super.update(pose, elapsed);
    if (view) placeAt(this.camera, view.position, { facing: view.forward, up: view.top });
    return view;
  }
}
