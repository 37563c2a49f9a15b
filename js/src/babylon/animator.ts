import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";

import { SurefootError } from "../error.js";
import { ClipBlender } from "../player/blender.js";
import type { BlendOptions, Playback } from "../player/blender.js";
import { CharacterController } from "./controller.js";

/** Plays those of a model's animation groups that fit what a character does. */
export class Animator {
  readonly blender: ClipBlender;
  private readonly playing = new Set<AnimationGroup>();
  private readonly observers: { remove(): void }[];

  constructor(controller: CharacterController, groups: readonly AnimationGroup[], options?: BlendOptions) {
    if (!(controller instanceof CharacterController) || !(groups instanceof Array))
      throw new SurefootError(
        "an animator's arguments must be a `CharacterController` and a model's `animationGroups`",
      );
    const clips = groups.map((group) => ({ name: group.name, duration: (group.to - group.from) / rateOf(group) }));
    this.blender = new ClipBlender(clips, options);
    // The glTF loader starts the first.
    for (const group of groups) group.stop();
    this.observers = [
      controller.onFrameObservable.add(({ pose, elapsed }) => {
        const isRunning = controller.node.getScene().physicsEnabled;
        const playbacks = this.blender.update(controller.character.state, isRunning ? elapsed : 0, pose.up);
        for (const [clip, group] of groups.entries()) this.show(group, playbacks[clip] as Playback);
      }),
      controller.onDisposeObservable.add(() => this.dispose()),
    ];
  }

  /** Plays a clip once, such as an attack. */
  play(name: string): void {
    this.blender.play(name);
  }

  dispose(): void {
    for (const observer of this.observers) observer.remove();
    for (const group of this.playing) group.stop();
    this.playing.clear();
  }

  private show(group: AnimationGroup, { weight, time }: Playback): void {
    if (weight === 0) {
      if (this.playing.delete(group)) group.stop();
      return;
    }
    // The blender keeps the time, so the group only has to be evaluated.
    if (!this.playing.has(group)) group.start(true).pause();
    this.playing.add(group);
    group.weight = weight;
    group.goToFrame(group.from + time * rateOf(group), true);
  }
}

/** In frames a second. */
function rateOf(group: AnimationGroup): number {
  return group.targetedAnimations[0]?.animation.framePerSecond ?? 60;
}
