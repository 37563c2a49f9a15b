// A character inside React Three Rapier's `<Physics>`.

import type * as Rapier from "@dimforge/rapier3d-compat";
import { useFrame } from "@react-three/fiber";
import { useAfterPhysicsStep, useBeforePhysicsStep, useRapier } from "@react-three/rapier";
import { createElement, use, useCallback, useEffect, useImperativeHandle, useRef, useState } from "react";
import type { ReactElement, ReactNode, Ref, RefObject } from "react";
import { Matrix4, Vector3 } from "three";
import type { Group } from "three";

import { Character } from "./character.js";
import type { CharacterEvent, Config } from "./generated.js";
import { Controls } from "./input.js";
import type { Input } from "./input.js";
import type { Move } from "./move.js";
import { RapierBackend } from "./rapier/index.js";
import type { RapierModule } from "./rapier/index.js";
import type { Pose, TouchEvent } from "./readings.js";
import { ZERO } from "./vector.js";
import type { Vec3Like } from "./vector.js";
import { init } from "./wasm.js";

/** By the world's set of colliders: `<Physics>` hands out one stand-in for each world that it makes. */
const backends = new WeakMap<object, RapierBackend>();

/** Returns a function that gives the backend of the surrounding `<Physics>`, for marks and ids. Call that in an effect or an event. */
export function useBackend(): () => RapierBackend {
  const { rapier, world } = useRapier() as unknown as { rapier: RapierModule; world: Rapier.World };
  return useCallback(() => {
    const backend = backends.get(world.colliders) ?? new RapierBackend(rapier, world);
    backends.set(world.colliders, backend);
    return backend;
  }, [rapier, world]);
}

export interface CharacterControllerProps {
  /** What is held, or a function that is asked for that in each frame. A tap between two ticks reaches the next. */
  input?: Input<Vec3Like> | (() => Input<Vec3Like>);
  /** Where its feet start. Later changes do nothing: call `teleport`. */
  position?: Vec3Like;
  /** Its settings, which may change. */
  config?: Config<Vec3Like>;
  /** Moves of your own. Later changes do nothing. */
  moves?: readonly Move[];
  /** Whether its children turn to face the way that it does. Model them facing −Z. Default: true. */
  turns?: boolean;
  onEvent?: (event: CharacterEvent, character: Character) => void;
  onTouch?: (touch: TouchEvent, character: Character) => void;
  /** Called in each frame with where it is drawn: the place to put a camera. The pose is used again in the next. */
  onFrame?: (pose: Pose, character: Character, elapsed: number) => void;
  /** The character, from its first tick on. */
  ref?: Ref<Character | null>;
  /** They are drawn with their origin at its feet. */
  children?: ReactNode;
}

/** A character as long as it is mounted, and its clock. */
interface Live {
  character: Character;
  controls: Controls;
  config: string;
  pose: Pose;
  /** How far the frames are past the start of the latest tick, and that tick's length. */
  lag: number;
  dt: number;
  /** Whether each frame is one step, as with `timeStep="vary"`. */
  isVarying: boolean;
}

/** `<Physics>` cuts a frame down to this many seconds. */
const LONGEST_FRAME = 0.5;

/**
 * Tells whether the level that was mounted with the caller has its colliders. `<RigidBody>` makes those of its meshes one
 * render late, and on a slow device many steps pass before that.
 */
function useIsLevelSolid(): RefObject<boolean> {
  const [[isMounted, setMounted], isSolid] = [useState(false), useRef(false)];
  useEffect(() => {
    isSolid.current = isMounted;
    setMounted(true);
  }, [isMounted]);
  return isSolid;
}

/** A character that walks by its `input`, and is drawn smoothly between ticks. It suspends until Surefoot is loaded. */
export function CharacterController(props: CharacterControllerProps): ReactElement {
  use(init());
  const { input = {}, position = ZERO, config = {}, moves = [], turns = true, onEvent, onTouch, onFrame } = props;
  const [backend, { isPaused }] = [useBackend(), useRapier()];
  const [group, live, frame] = [useRef<Group>(null), useRef<Live>(null), useRef(0)];
  const [handle, setHandle] = useState<Character | null>(null);
  const isLevelSolid = useIsLevelSolid();
  const held = (): Input<Vec3Like> => (typeof input === "function" ? input() : input);
  useImperativeHandle(props.ref, () => handle as Character, [handle]);

  useEffect(
    () => () => {
      live.current?.character.destroy();
      live.current?.controls.destroy();
      live.current = null;
      setHandle(null);
    },
    [backend],
  );

  // Before `<Physics>` takes its steps.
  useFrame((_, elapsed) => {
    const now = live.current;
    frame.current = Math.min(elapsed, LONGEST_FRAME);
    if (!now || isPaused) return;
    now.controls.set(held());
    now.lag += frame.current;
  }, -1);

  useBeforePhysicsStep(() => {
    if (!live.current) return;
    const [now, text] = [live.current, JSON.stringify(config)];
    const { character, controls } = now;
    if (text !== now.config) {
      now.config = text;
      character.resetConfig(config);
    }
    controls.set(held());
    for (const event of character.update(controls.take(), now.isVarying ? frame.current : now.dt))
      onEvent?.(event, character);
    if (onTouch) for (const touch of character.touchEvents) onTouch(touch, character);
  });

  // It is made after a step, which tells the length of a tick. Strict mode has settled on a world by then.
  useAfterPhysicsStep(({ timestep: dt }: { timestep: number }) => {
    if (!isLevelSolid.current) return;
    if (!live.current) {
      const character = new Character(backend(), position, config, { moves });
      live.current = {
        character,
        controls: new Controls(),
        config: JSON.stringify(config),
        pose: character.pose(),
        lag: dt,
        dt,
        isVarying: false,
      };
      setHandle(character);
    }
    const now = live.current;
    now.character.sync();
    now.isVarying = dt === Math.fround(frame.current) && (now.isVarying || dt !== now.dt);
    [now.dt, now.lag] = [dt, now.lag - dt];
  });

  useFrame((_, elapsed) => {
    const [now, drawn] = [live.current, group.current];
    if (!now || !drawn) return;
    now.lag = Math.min(Math.max(now.lag, 0), now.dt);
    const pose = now.character.pose(now.isVarying ? 1 : now.lag / now.dt, now.pose);
    place(drawn, pose, turns);
    onFrame?.(pose, now.character, elapsed);
  });

  return createElement("group", { ref: group, visible: handle !== null }, props.children);
}

const [ORIGIN, forward, up, turn] = [new Vector3(), new Vector3(), new Vector3(), new Matrix4()];

function place(group: Group, pose: Pose, turns: boolean): void {
  group.position.set(...pose.feet);
  group.parent?.worldToLocal(group.position);
  if (turns)
    group.quaternion.setFromRotationMatrix(turn.lookAt(ORIGIN, forward.set(...pose.facing), up.set(...pose.up)));
}
