// Children for a `<CharacterController>`: a player who steers it, and a figure that shows it.

import { useThree } from "@react-three/fiber";
import type { ThreeElements } from "@react-three/fiber";
import { createElement, use, useEffect, useImperativeHandle, useMemo, useState } from "react";
import type { ReactElement, Ref } from "react";

import { SurefootError } from "../error.js";
import type { BlendOptions } from "../player/blender.js";
import type { PlayerOptions } from "../player/player.js";
import type { Pose } from "../readings.js";
import * as three from "../three/index.js";
import type { Actor } from "./actor.js";
import { ActorContext } from "./controller.js";

function useActor(name: string): Actor | null {
  const actor = use(ActorContext);
  if (actor === undefined) throw new SurefootError(`<${name}> must be inside a <CharacterController>`);
  return actor;
}

export interface PlayerProps extends PlayerOptions {
  /** While it is false, nothing is held: for menus and cutscenes. */
  enabled?: boolean;
  ref?: Ref<three.Player | null>;
}

/** Steers the character by keyboard, gamepad and touch, and circles it with the camera. The controller's `input` is laid over it. */
export function Player({ ref, enabled = true, ...options }: PlayerProps): null {
  const [actor, camera, canvas] = [
    useActor("Player"),
    useThree((state) => state.camera),
    useThree((state) => state.gl.domElement),
  ];
  const [player, setPlayer] = useState<three.Player | null>(null);
  const { keys, gamepad, touch, pointerLock, orbit = true, ...view } = options;
  useImperativeHandle(ref, () => player as three.Player, [player]);

  useEffect(() => {
    if (!actor) return undefined;
    const made = new three.Player(actor.character, camera, canvas, options);
    const follow = (pose: Pose, elapsed: number): void => {
      actor.isHidden = made.update(pose, elapsed)?.isInside ?? false;
    };
    actor.driver = () => made.take();
    actor.followers.add(follow);
    setPlayer(made);
    return () => {
      [actor.driver, actor.isHidden] = [undefined, false];
      actor.followers.delete(follow);
      made.destroy();
    };
  }, [actor, canvas, JSON.stringify([keys, gamepad, touch, pointerLock])]);

  useEffect(() => {
    if (player) [player.camera, player.isOrbiting, player.input.enabled] = [camera, orbit, enabled];
  }, [player, camera, orbit, enabled]);
  useEffect(() => player?.orbit.configure(view), [player, JSON.stringify(view)]);
  return null;
}

export interface FigureProps extends BlendOptions, Pick<ThreeElements["group"], "scale" | "position" | "rotation"> {
  /** What `useGLTF` or `useLoader(GLTFLoader, …)` gives. It is copied, so many figures can share it. */
  model: three.Model;
  /** For `play`. */
  ref?: Ref<three.Figure>;
}

/** A model that plays the clips that fit what the character does. */
export function Figure({
  model,
  ref,
  clips,
  walkSpeed,
  runSpeed,
  sprintSpeed,
  fadeTime,
  ...placement
}: FigureProps): ReactElement {
  const [actor, options] = [useActor("Figure"), JSON.stringify({ clips, walkSpeed, runSpeed, sprintSpeed, fadeTime })];
  const figure = useMemo(() => new three.Figure(model, JSON.parse(options) as BlendOptions), [model?.scene, options]);
  useImperativeHandle(ref, () => figure, [figure]);
  useEffect(() => () => figure.dispose(), [figure]);
  useEffect(() => {
    if (!actor) return undefined;
    const follow = (pose: Pose, elapsed: number): void => {
      figure.object.visible = !actor.isHidden;
      figure.animate(actor.character, pose, actor.isStill ? 0 : elapsed);
    };
    actor.followers.add(follow);
    return () => void actor.followers.delete(follow);
  }, [actor, figure]);
  return createElement("group", placement, createElement("primitive", { object: figure.object }));
}
