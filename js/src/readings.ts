// What a game reads of a character. `rust/wasm/src/readings.rs` has the same layouts.

import type { BodyId, ColliderId } from "./backend.js";
import { checkObject } from "./error.js";
import { CONTACT_KINDS, EVENTS, FOOTINGS, JUMP_STATES, MODES } from "./generated.js";
import type { CharacterEvent, ContactKind, JumpState, Mode } from "./generated.js";
import type { Slots } from "./slots.js";
import type { Vec3 } from "./vector.js";

export interface Pose {
  /** The centre of the standing capsule. */
  center: Vec3;
  /** The place for a model. It is on the ground, and glides over steps. For the game's logic, use the character's `feet`. */
  feet: Vec3;
  /** The place for a camera. It glides over steps and into a crouch. */
  eye: Vec3;
  up: Vec3;
  /** Less in a crouch. */
  height: number;
  /** The horizontal direction to turn a model to. */
  facing: Vec3;
  /** How far to raise the nose of a long body, or of one that lies down, in radians and about `feet`. */
  pitch: number;
}

export interface State {
  velocity: Vec3;
  /** Relative to the platform that it rides. */
  relativeVelocity: Vec3;
  facing: Vec3;
  jumpState: JumpState;
  mode: Mode;
  crouching: boolean;
  sprinting: boolean;
  airTime: number;
  /** Whether its ledge guard is holding it back. */
  atLedge: boolean;
  /** Whether it stands at the input's destination. */
  arrived: boolean;
  /** The part of the latest root motion that obstacles have let it make. */
  rootMotionMade: Vec3;
  /** Whether the body is the game's for now. */
  disabled: boolean;
  timeScale: number;
  /** The place, among its own moves, of the one that is active. */
  activeMove: number | undefined;
  /** The body that it rides, and the prop that it holds. */
  riding: BodyId | undefined;
  held: BodyId | undefined;
  /** What lies within the margin of the feet, if anything. */
  ground?: Ground;
}

export interface Ground {
  tooSteep: boolean;
  point: Vec3;
  normal: Vec3;
  distance: number;
  body: BodyId | undefined;
  collider: ColliderId | undefined;
  /** That of its surface, where the feet are. */
  velocity: Vec3;
}

/** One collider as ground, as a wall or as a ceiling. */
export interface Touched {
  body: BodyId | undefined;
  collider: ColliderId | undefined;
  kind: ContactKind;
}

export interface CharacterContact extends Touched {
  point: Vec3;
  /** Towards the character. */
  normal: Vec3;
  /** How fast the two would have closed along the normal. At the first touch it is the speed of the impact. */
  closingSpeed: number;
}

export type TouchEvent = ({ began: true } & CharacterContact) | ({ began: false } & Touched);

export function readEvents(slots: Slots, into: CharacterEvent[]): CharacterEvent[] {
  for (let left = slots.whole(); left > 0; left--) {
    const kind = slots.oneOf(EVENTS);
    const value = slots.number();
    if (kind === "mode_began" || kind === "mode_ended") into.push({ kind, mode: MODES[value] ?? "custom" });
    else if (kind === "landed") into.push({ kind, impactSpeed: value });
    else into.push({ kind });
  }
  return into;
}

export function readPose(slots: Slots, into?: Pose): Pose {
  if (!into)
    return {
      center: slots.vector(),
      feet: slots.vector(),
      eye: slots.vector(),
      up: slots.vector(),
      height: slots.number(),
      facing: slots.vector(),
      pitch: slots.number(),
    };
  slots.vector(into.center);
  slots.vector(into.feet);
  slots.vector(into.eye);
  slots.vector(into.up);
  into.height = slots.number();
  slots.vector(into.facing);
  into.pitch = slots.number();
  return into;
}

export function putPose(slots: Slots, pose: Pose): Slots {
  checkObject("the pose", (pose as Partial<Pose> | undefined)?.eye, "one that `character.pose` has given");
  const { center, feet, eye, up, height, facing, pitch } = pose;
  return slots.putVector(center).putVector(feet).putVector(eye).putVector(up).put(height).putVector(facing).put(pitch);
}

export function readGround(slots: Slots): Ground | undefined {
  const footing = slots.oneOf(FOOTINGS);
  if (!slots.flag()) return undefined;
  const [point, normal, distance, body] = [slots.vector(), slots.vector(), slots.number(), slots.optional()];
  const ground = {
    tooSteep: footing === "too_steep",
    point,
    normal,
    distance,
    body,
    collider: slots.optional(),
    velocity: slots.vector(),
  };
  return footing === "airborne" ? undefined : ground;
}

export function readState(slots: Slots): State {
  const state: State = {
    velocity: slots.vector(),
    relativeVelocity: slots.vector(),
    facing: slots.vector(),
    rootMotionMade: slots.vector(),
    jumpState: slots.oneOf(JUMP_STATES),
    mode: slots.oneOf(MODES),
    airTime: slots.number(),
    timeScale: slots.number(),
    crouching: slots.flag(),
    sprinting: slots.flag(),
    atLedge: slots.flag(),
    arrived: slots.flag(),
    disabled: slots.flag(),
    activeMove: slots.optional(),
    riding: slots.optional(),
    held: slots.optional(),
  };
  const ground = readGround(slots);
  return ground ? { ...state, ground } : state;
}

function readTouched(slots: Slots): Touched {
  return { body: slots.optional(), collider: slots.optional(), kind: slots.oneOf(CONTACT_KINDS) };
}

export function readCharacterContact(slots: Slots): CharacterContact {
  return { ...readTouched(slots), point: slots.vector(), normal: slots.vector(), closingSpeed: slots.number() };
}

export function readTouches(slots: Slots): TouchEvent[] {
  const touches: TouchEvent[] = [];
  while (slots.flag())
    touches.push(
      slots.flag() ? { began: true, ...readCharacterContact(slots) } : { began: false, ...readTouched(slots) },
    );
  return touches;
}
