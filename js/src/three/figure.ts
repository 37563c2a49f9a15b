import { AnimationMixer, Group } from "three";
import type { AnimationAction, AnimationClip, Object3D, SkinnedMesh } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";

import type { Character } from "../character.js";
import { checkObject } from "../error.js";
import { ClipBlender } from "../player/blender.js";
import type { BlendOptions } from "../player/blender.js";
import type { Pose } from "../readings.js";
import { place } from "./place.js";

/** What `GLTFLoader` gives. The model stands on its origin and faces +Z, as glTF has it. */
export interface Model {
  scene: Object3D;
  animations: readonly AnimationClip[];
}

/** A copy of a model, which plays the clips that fit what a character does. */
export class Figure {
  /** Add this to your scene. Its scale stays yours. */
  readonly object = new Group();
  readonly blender: ClipBlender;
  private readonly mixer: AnimationMixer;
  private readonly actions: AnimationAction[];

  constructor(model: Model, options?: BlendOptions) {
    checkObject("the model's `scene`", (model as Partial<Model> | undefined)?.scene, "that of a loaded glTF");
    const copy = clone(model.scene);
    this.object.add(new Group().rotateY(Math.PI).add(copy));
    this.blender = new ClipBlender(model.animations, options);
    this.mixer = new AnimationMixer(copy);
    this.actions = model.animations.map((clip) => this.mixer.clipAction(clip));
  }

  /** Frees what the copy has of its own on the GPU. Geometry and materials stay the model's. */
  dispose(): void {
    this.object.traverse((part) => (part as Partial<SkinnedMesh>).skeleton?.dispose());
  }

  /** Plays a clip once, such as an attack. */
  play(name: string): void {
    this.blender.play(name);
  }

  /** Puts it at the `pose` of a frame of `elapsed` seconds, and animates it. */
  update(character: Character, pose: Pose, elapsed: number): void {
    place(this.object, pose);
    this.animate(character, pose, elapsed);
  }

  /** The same for a figure that something else has placed. */
  animate(character: Character, { up }: Pose, elapsed: number): void {
    for (const [clip, { weight, time }] of this.blender.update(character.state, elapsed, up).entries()) {
      const action = this.actions[clip] as AnimationAction;
      if (weight > 0) Object.assign(action.play(), { weight, time });
      else if (action.isScheduled()) action.stop();
    }
    this.mixer.update(0);
  }
}
