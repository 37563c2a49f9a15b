import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";

import { SurefootError } from "../error.js";
import { ClipBlender } from "../player/blender.js";
import type { BlendOptions, Playback } from "../player/blender.js";
import { CharacterController } from "./controller.js";

/** Plays those of a model's animation groups that fit what a character does. It gives way while the game plays one itself. */
export class Animator {
  readonly blender: ClipBlender;
  /** The groups that it shows, each with its frame. */
  private readonly playing = new Map<AnimationGroup, number>();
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
        const hasGames = groups.some((group) => group.isPlaying);
        for (const [clip, group] of groups.entries())
          if (hasGames || playbacks[clip]?.weight === 0) this.stop(group);
          else this.show(group, clip, playbacks[clip] as Playback);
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
    for (const group of this.playing.keys()) this.stop(group);
  }

  /** One that the game has started anew stays the game's. */
  private stop(group: AnimationGroup): void {
    if (!this.playing.delete(group)) return;
    group.weight = NO_WEIGHT;
    if (!group.isPlaying) group.stop();
  }

  private show(group: AnimationGroup, clip: number, { weight, time }: Playback): void {
    const [last, frame] = [this.playing.get(group), group.from + time * rateOf(group)];
    // The blender keeps the time, so the group only has to be evaluated.
    if (last === undefined) group.start(true).pause();
    this.playing.set(group, frame);
    group.weight = weight;
    group.goToFrame(frame, true);
    if (last !== undefined && this.blender.leads(clip)) fireEvents(group, last, frame);
  }
}

const NO_WEIGHT = -1;

/** A group that is sent to a frame skips its events. A long way back is once round its loop. */
function fireEvents(group: AnimationGroup, last: number, now: number): void {
  const hasLooped = last - now > (group.to - group.from) / 2;
  for (const { animation } of group.targetedAnimations)
    for (const { frame, action, onlyOnce } of [...animation.getEvents()]) {
      if (!(hasLooped ? frame >= last || frame < now : frame >= last && frame < now)) continue;
      if (onlyOnce) animation.removeEvents(frame);
      action(now);
    }
}

/** In frames a second. */
function rateOf(group: AnimationGroup): number {
  return group.targetedAnimations[0]?.animation.framePerSecond ?? 60;
}
