// What a move of your own is. It mirrors the Rust trait `CharacterMove`, whose documentation has the details.

import type { BodyId, BodyState, Contact, Hit, MarkKind, Ray, Surface, Sweep } from "./backend.js";
import type { CharacterEvent, JumpState, MOVE_EXITS, Mode } from "./generated.js";
import type { Input } from "./input.js";
import type { Ground } from "./readings.js";
import type { Vec3, Vec3Like } from "./vector.js";

/** Why a move stops being active. */
export type MoveExit = (typeof MOVE_EXITS)[number];

/** What the jump button does during a move: end it, jump within it, wait, nothing, or push off at this velocity. */
export type OnJump = "ends" | "continues" | "waits" | "taken" | { pushesOff: Vec3Like };

/** A way to move other than walking, such as a glider. One move at a time is active, and steers. */
export interface Move<State = unknown, MoveInput = unknown, Event = unknown> {
  /** What it remembers at first: plain data. Each character works on a copy, which is saved in its snapshots. */
  state?: State;
  /** It can replace only a move of a lower one: see `PRIORITY`. Default: above all built-in moves but noclip. */
  priority?: number;
  /** Runs in every tick, active or not: the place for timers, presses, speed and height. */
  update?(now: Situation, data: MoveData<State, MoveInput, Event>, modifiers: Modifiers): void;
  /** Returns whether it becomes active now. It then drives in this very tick. */
  start?(now: Situation, data: MoveData<State, MoveInput, Event>): boolean;
  /** Steers for one tick, and returns whether it goes on. If not, the tick goes to the next move or to walking. */
  drive?(now: Situation, data: MoveData<State, MoveInput, Event>, intent: Intent): boolean;
  /** Runs in every tick, after whatever steers: the place to add wind or recoil. */
  adjust?(now: Situation, data: MoveData<State, MoveInput, Event>, intent: Intent): void;
  /** Runs in every tick, with the motion that obstacles have left. */
  moved?(data: MoveData<State, MoveInput, Event>, motion: Vec3): void;
  /** Default: "ends". */
  onJump?(now: Situation, data: MoveData<State, MoveInput, Event>): OnJump;
  /** Whether it stays active through a knockback or a launch. */
  survives?(exit: MoveExit): boolean;
  /** Runs once for each start. The character goes on with the intent's velocity and momentum. */
  exit?(now: Situation, data: MoveData<State, MoveInput, Event>, exit: MoveExit, intent: Intent): void;
  /** Runs at the end of every tick, with what happened in it. */
  endTick?(data: MoveData<State, MoveInput, Event>, events: CharacterEvent[]): void;
  /** Returns `state` with `offset` added to each place in the world that it holds. */
  shiftOrigin?(state: State, offset: Vec3): State;
  /** Returns `state` with each id that it holds replaced, for `mapIds` of `surefoot/storage`. */
  mapIds?(state: State, map: Record<"body" | "collider", (id: number) => number>): State;
}

export interface MoveData<State, MoveInput, Event> {
  /** Change it or replace it. If the tick fails, the change is undone. */
  state: State;
  /** Its entry in the input's `moves`. */
  readonly input: MoveInput | undefined;
  readonly active: boolean;
  /** Tells the game, in `Character.moveEvents`. */
  emit(event: Event): void;
}

/** What a move has emitted, and that move's place among the character's own. */
export interface MoveEvent {
  move: number;
  event: unknown;
}

type Path = Pick<Ray, "origin" | "direction" | "length">;

/** The start of the tick. Its methods only work while the method that was given it runs. */
export interface Situation {
  /** Its movement is horizontal, and no longer than 1. */
  readonly input: Input & { movement: Vec3 };
  /** The movement as the game gave it. */
  readonly rawMovement: Vec3;
  readonly up: Vec3;
  readonly gravity: Vec3;
  readonly feet: Vec3;
  readonly facing: Vec3;
  readonly velocity: Vec3;
  readonly lastVelocity: Vec3;
  /** The part of its momentum that it has from what it stands on or holds on to, or last did. */
  readonly ride: Vec3;
  readonly radius: number;
  readonly height: number;
  /** At full input, with sprinting and other modifiers in it. */
  readonly speed: number;
  readonly airTime: number;
  readonly dt: number;
  readonly crouching: boolean;
  /** False for a moment after it has pushed off, or been knocked back or launched. */
  readonly canGrab: boolean;
  readonly jumpState: JumpState;
  readonly mode: Mode;
  /** The knockback, launch or teleport since the last tick, if there was one. */
  readonly interruption: MoveExit | undefined;
  readonly ground: Ground | undefined;

  /** Casts skip the character, and what it passes through. */
  castRay(ray: Path): Hit | undefined;
  castShape(sweep: Path & Pick<Sweep, "radius"> & Partial<Pick<Sweep, "halfAxis">>): Hit | undefined;
  castMarked(ray: Path, kind: MarkKind): Hit | undefined;
  /** What is within `margin` of the character. */
  findContacts(margin: number): Contact[];
  /** The ground within `range` below these feet. */
  groundAt(feet: Vec3Like, range: number): Ground | undefined;
  /** A top to stand on in `direction`, between two heights above the feet. */
  findLedge(direction: Vec3Like, lowest: number, highest: number): { feet: Vec3; surface: Surface } | undefined;
  hasHeadroom(height: number): boolean;
  fits(feet: Vec3Like): boolean;
  bodyState(body: BodyId): BodyState | undefined;
  /** The part of `vector` that lies in the plane that it is locked to, or else all of it. */
  inPlane(vector: Vec3Like): Vec3;
  /** The velocity that keeps `point` on `surface` through this tick: what `holdOn` takes. */
  carry(surface: Surface, point: Vec3Like): Vec3;
}

/** What moves change about the character for one tick, active or not. */
export interface Modifiers {
  /** The factor on its speed. Multiply it. */
  speed: number;
  canJump: boolean;
  /** Whether a change of height in the air moves the feet, and not the head. */
  tucksFeet: boolean;
  /** Whether it stretches out along its facing. It needs the setting `prone`. */
  liesDown: boolean;
  /** The total height to crouch to. */
  height: number | undefined;
  /** The deepest drop that it walks down. */
  maxDrop: number | undefined;
  /** In place of the input's. */
  movement: Vec3 | undefined;
  /** Something to jump off in the air: the velocity with which a jump leaves it, and its own. */
  foothold: { push: Vec3; velocity: Vec3 } | undefined;
}

/** What the character means to do in this tick. It arrives as what would happen without the move. */
export interface Intent {
  /** Its own velocity. An upward part lifts it off the ground. */
  velocity: Vec3;
  /** What a platform, a launch or an impulse gave it, which input does not erase. */
  momentum: Vec3;
  /** A further move in this tick alone, in metres. */
  displacement: Vec3;
  gravityScale: number;
  fastestFall: number;
  /** A further turn of its facing, in radians. */
  turn: number;
  holdsOn: boolean;
  keepsToGround: boolean;
  collides: boolean;
  /** Whether the velocity is that of a thrown body, and not a wish. */
  inertial: boolean;
  /** The direction to turn to. */
  facing: Vec3 | undefined;

  /** Replaces the velocity and the momentum. */
  setWorldVelocity(velocity: Vec3Like): void;
  /** Hangs at rest, with no gravity, on something that moves at `velocity`. */
  holdOn(velocity: Vec3Like): void;
  /** Changes the velocity by `change`, at no more than `rate` m/s². It covers the same distance at every tick rate. */
  accelerate(change: Vec3Like, rate: number): void;
  /** Turns the horizontal speed beyond what the input asks for into momentum. */
  coast(): void;
  /** Steers as the character does with no move. */
  steer(): void;
}
