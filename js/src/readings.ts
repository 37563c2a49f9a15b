// What a game reads of a character.

import type { BodyId, ColliderId } from "./backend.js";
import { readEventRecord, readTouch } from "./generated.js";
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
  ground?: Ground | undefined;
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
    const { kind, mode, impactSpeed } = readEventRecord(slots);
    if (kind === "mode_began" || kind === "mode_ended") into.push({ kind, mode });
    else into.push(kind === "landed" ? { kind, impactSpeed } : { kind });
  }
  return into;
}

export function readTouchEvent(slots: Slots): TouchEvent {
  const { began, contact } = readTouch(slots);
  return began ? { began, ...contact } : { began, body: contact.body, collider: contact.collider, kind: contact.kind };
}
