// What Surefoot needs from a physics engine. It mirrors the Rust traits `PhysicsQuery`,
// `PhysicsControl` and `PhysicsBackend`, whose documentation is the contract.

import { BODY_KINDS, MARK_KINDS } from "./generated.js";
import type { Quat, Vec3 } from "./vector.js";

/** A backend's name for a rigid body: a whole number from 0 to 2⁵³. */
export type BodyId = number;

/** Likewise for a collider. */
export type ColliderId = number;

export { BODY_KINDS, MARK_KINDS };
export type MarkKind = (typeof MARK_KINDS)[number];

/** What a game says about a collider. */
export interface Mark<V = Vec3> {
  kind?: MarkKind;
  /** From 0 to 1. Default: 1. */
  grip?: number;
  /** In the collider's own axes when attached, and in the world's in a hit. */
  conveyor?: V;
}

export interface Ray {
  origin: Vec3;
  /** Of length 1. */
  direction: Vec3;
  length: number;
  /** The body that it is cast for, which it must not hit. */
  caster?: BodyId | undefined;
  /** The length of the coming step. */
  dt?: number | undefined;
  skipsOneWay?: boolean;
}

/** A sphere or a capsule whose centre travels along a ray. */
export interface Sweep extends Ray {
  radius: number;
  /** From its centre to the centre of one end; zero for a sphere. */
  halfAxis: Vec3;
}

/** What was hit, and how it will move in the coming step. What is left out is still scenery's. */
export interface Surface {
  body?: BodyId | undefined;
  kind?: (typeof BODY_KINDS)[number];
  mass?: number;
  center?: Vec3;
  linearVelocity?: Vec3;
  angularVelocity?: Vec3;
  /** The part of that motion which only takes a platform to a pose that the game has written. A jump does not keep it. */
  catchUp?: Vec3;
  mark?: Mark | undefined;
}

export interface Hit {
  /** In metres. */
  distance: number;
  point: Vec3;
  /** Out of the obstacle. */
  normal: Vec3;
  surface?: Surface;
  collider?: ColliderId | undefined;
  /** The part that a sweep touched, if its point and its normal are exact. Otherwise the core checks it with a ray. */
  feature?: "face" | "edge" | "unknown";
}

/** A capsule at rest, and how far around it to look. It skips what a ray skips. */
export interface ContactQuery extends Pick<Ray, "caster" | "dt" | "skipsOneWay"> {
  center: Vec3;
  radius: number;
  /** From its centre to the centre of one end; zero for a sphere. */
  halfAxis: Vec3;
  margin: number;
}

/** The place where one convex piece of the world, such as a triangle, is nearest to a capsule. */
export interface Contact extends Omit<Hit, "distance"> {
  /** In metres; negative in an overlap. */
  gap: number;
}

/** A sensor or a dynamic body next to a character. */
export interface Overlap extends Contact {
  isSensor: boolean;
}

/** What the solver did to a character's body in the latest step. */
export interface StepReport {
  /** The sum of its contacts' impulses, over its mass. */
  contactDeltaV: Vec3;
  hasJoint?: boolean;
  /** The speed that the engine cuts every body down to, if it does. */
  speedLimit?: number | undefined;
  /** Whether the game has given the body a solid collider besides its capsule. What stops that one then counts as a wall. */
  hasExtraCollider?: boolean;
}

/** A dynamic capsule with no rotation, friction, bounce, sleep or gravity. */
export interface CapsuleBody {
  /** The body's origin. */
  position: Vec3;
  up: Vec3;
  radius: number;
  cylinderHeight: number;
  /** How far the collider's centre lies above the origin. */
  offset: number;
  mass: number;
  passesOneWay: boolean;
}

/** A character's weight on the dynamic body under it. */
export interface Load {
  body: BodyId;
  force: Vec3;
  point: Vec3;
}

export interface BodyState {
  position: Vec3;
  velocity: Vec3;
  /** Whether the game has taken it out of the simulation. A character then waits for it. */
  disabled?: boolean;
  /** Without it, a seat does not turn with its body, and a held prop does not turn with its holder. */
  rotation?: Quat | undefined;
}

/** What a character can pass through: a body with all its colliders, or one collider. */
export type Obstacle = { body: BodyId } | { collider: ColliderId };

/** A physics world. Any method may throw: the character's call then fails, and changes nothing. */
export interface Backend {
  /** Nothing if the body was removed. */
  bodyState(body: BodyId): BodyState | undefined;
  /** The nearest hit, past sensors and what the caster would not collide with. */
  castRay(ray: Ray): Hit | undefined;
  setLinearVelocity(body: BodyId, velocity: Vec3): void;
  spawnCapsule(capsule: CapsuleBody): BodyId;
  despawn(body: BodyId): void;
  /** One step of exactly `dt` seconds. */
  step(dt: number): void;

  /** Without it, sweeps are made of rays. */
  castShape?(sweep: Sweep): Hit | undefined;
  /** In any order. Without it, contacts are found with sweeps. */
  findContacts?(query: ContactQuery): Contact[];
  /**
   * Dynamic bodies, and sensors with no mark. Without it, a trigger that lies flat on the floor is missed, and a heavy body can
   * press a character into its floor.
   */
  findOverlaps?(query: ContactQuery): Overlap[];
  /** Without it, or in a step for which it gives nothing, what contacts did to the velocity is estimated. */
  stepReport?(body: BodyId): StepReport | undefined;
  /** Without it, ladders, swimming and surfaces are refused. */
  castMarked?(ray: Ray, kind: MarkKind): Hit | undefined;
  /** Without it, gravity is 9.81 m/s² against the character's up. */
  gravity?(): Vec3;
  /** Without it, characters weigh nothing on dynamic bodies. */
  setLoad?(character: BodyId, load: Load | undefined): void;
  /** For a prop that a character holds, in rad/s. Without it, that spins freely. */
  setAngularVelocity?(body: BodyId, spin: Vec3): void;
  /** Without it, crouching and changes of size or of up are refused. */
  setCapsule?(body: BodyId, capsule: CapsuleBody): void;
  /** Without it, teleports are refused. */
  setPosition?(body: BodyId, position: Vec3): void;
  /** A body that is not solid passes through everything, and no cast sees it. Without it, noclip is refused. */
  setSolid?(body: BodyId, solid: boolean): void;
  /** Makes it an ordinary body, which falls and tumbles, until the next `setCapsule`. Without it, `disable` is refused. */
  releaseCapsule?(body: BodyId): void;
  /** For a released body, in each tick. Without it, one that is released halfway through a one-way platform can be wedged. */
  setPassesOneWay?(body: BodyId, passes: boolean): void;
  /** Turns the body by the least that stands its capsule along `up`. Without it, only the collider is stood up. */
  setUpright?(body: BodyId, up: Vec3): void;
  /** For the character's casts and for the solver alike. Without it, `setIgnored` is refused. */
  setIgnored?(character: BodyId, other: Obstacle, ignored: boolean): void;

  /** For an engine that keeps a fixed clock of its own: how long its step will be if the game lets `elapsed` seconds pass. It can be 0. */
  stepLength?(elapsed: number): number;
  /** Comes before the casts of a character's tick. */
  beginTick?(character: BodyId, dt: number): void;
  /** Comes after the tick, also if that has failed. */
  endTick?(): void;
  /** Comes when the game has put a character somewhere, among things as they are now. */
  notePlaced?(character: BodyId): void;
}
