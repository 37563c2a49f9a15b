// Sets a rigid body up as a character's.

import type * as Rapier from "@dimforge/rapier3d-compat";

import type { CapsuleBody } from "../backend.js";
import { UP, ZERO, add, dot, invert, length, multiply, rotate, scale, turnBetween } from "../vector.js";
import type { Quat, Vec3 } from "../vector.js";
import { BODY, TURN, fromPoint, fromRotation, toPoint, toRotation } from "./convert.js";
import type { RapierModule } from "./convert.js";

/** The solver group of one-way platforms. A character that heeds surfaces leaves it out. */
export const ONE_WAY_GROUP = 1 << 15;

/**
 * Rapier reuses a contact until the pair has drifted 5 cm, and the stale plane of an edge then stops a slow character for
 * good. A collider with any hook flag is exempt, and this one names no hook that JavaScript has.
 */
const FRESH_CONTACTS = 4;
/** The half of a collider's groups that says what it meets. The other says what it is. */
const FILTER = 0xffff;
const AVERAGE: Rapier.CoefficientCombineRule = 0;
const MULTIPLY: Rapier.CoefficientCombineRule = 2;

export function collidersOf(body: Rapier.RigidBody): Rapier.Collider[] {
  return Array.from({ length: body.numColliders() }, (_, index) => body.collider(index));
}

export class Capsule {
  readonly collider: Rapier.Collider;
  /** Whether the body is the game's for now. */
  isReleased = false;
  /** From the body's origin to the capsule's centre, and from there to its upper end, in the body's axes. */
  center = ZERO;
  end = ZERO;
  radius = 0;
  /** The colliders that are sensors only while the character passes through everything, with their solver memberships. */
  private readonly ghosts = new Map<Rapier.Collider, number>();
  /** Those of the capsule, when it last became such a sensor. */
  private memberships = ~FILTER;
  private isFlipped = false;
  private lastCollider: Rapier.Collider | undefined;
  /** What it was last set to. */
  private latest: CapsuleBody | undefined;

  /** The body's first solid collider becomes the capsule, and so keeps its handle, its groups and its events. */
  constructor(
    private readonly rapier: RapierModule,
    world: Rapier.World,
    readonly body: Rapier.RigidBody,
    solid = collidersOf(body).find((own) => !own.isSensor()),
  ) {
    this.collider = solid ?? world.createCollider(rapier.ColliderDesc.ball(0.1), body);
  }

  /** The same in a world that was restored from a snapshot, in which it may have had another shape. */
  restoredAs(world: Rapier.World, body: Rapier.RigidBody): Capsule {
    const twin = new Capsule(this.rapier, world, body, world.colliders.get(this.collider.handle) ?? undefined);
    const { collider } = twin;
    const turn = fromRotation(collider.rotationWrtParent() ?? collider.rotation());
    const axis = rotate(turn, UP);
    twin.isFlipped = dot(axis, rotate(invert(fromRotation(body.rotation())), this.latest?.up ?? UP)) < 0;
    twin.center = fromPoint(collider.translationWrtParent() ?? toPoint(ZERO));
    twin.end = scale(axis, twin.isFlipped ? -collider.halfHeight() : collider.halfHeight());
    twin.memberships = this.memberships;
    [twin.radius, twin.latest, twin.isReleased] = [collider.radius(), this.latest, this.isReleased];
    if (collider.isSensor()) twin.ghosts.set(collider, this.memberships);
    return twin;
  }

  /** Sets the body up again, after the game has added a collider to it or has changed one. */
  refit(): void {
    if (this.latest && !this.isReleased) this.set({ ...this.latest, position: fromPoint(this.body.translation()) });
  }

  /** Sets up the colliders that the game has added since the last call. Returns whether there is a solid one besides the capsule. */
  adoptColliders(): boolean {
    const all = collidersOf(this.body);
    if (all.at(-1) !== this.lastCollider) this.refit();
    this.lastCollider = all.at(-1);
    return all.some((own) => own !== this.collider && !own.isSensor());
  }

  /** Turns the body, and with it any further collider. The capsule stays as it is. */
  turnTo(rotation: Quat): void {
    const old = fromRotation(this.body.rotation(TURN));
    if (this.isReleased || rotation.every((part, index) => Math.fround(part) === old[index])) return;
    this.body.setRotation(toRotation(rotation), true);
    if (length(add(rotate(rotation, this.end), rotate(old, this.end), -1)) > 1e-4) this.refit();
  }

  set(capsule: CapsuleBody): void {
    const [{ body, collider }, { position, up, radius, cylinderHeight, offset, mass, passesOneWay }] = [this, capsule];
    this.latest = capsule;
    body.setBodyType(BODY.dynamic, true);
    body.lockRotations(true, true);
    body.setAngvel(toPoint(ZERO), true);
    body.setLinearDamping(0);
    body.setGravityScale(0, true);
    body.setAdditionalMass(0, true);
    body.setTranslation(toPoint(position), true);
    for (const own of collidersOf(body)) {
      // A factor of 0 wins over every rule but `Max`.
      setMaterial(own, 0, MULTIPLY);
      own.setContactSkin(0);
      own.setMass(own === collider ? mass : 0);
    }
    this.setPassesOneWay(passesOneWay);
    const axis = rotate(invert(fromRotation(body.rotation())), up);
    const [center, end] = [scale(axis, offset), scale(axis, cylinderHeight / 2)];
    // Rapier keeps a pair's contact points for as long as its pose stays, even through a new shape: a prop would hover
    // where the head was. So each new capsule is stored upside down from the last.
    if (Math.fround(radius) !== Math.fround(this.radius) || Math.abs(length(end) - length(this.end)) > 1e-6) {
      this.isFlipped = this.radius > 0 && !this.isFlipped;
      collider.setShape(new this.rapier.Capsule(cylinderHeight / 2, radius));
    }
    collider.setTranslationWrtParent(toPoint(center));
    collider.setRotationWrtParent(
      toRotation(multiply(turnBetween(UP, axis), this.isFlipped ? [1, 0, 0, 0] : [0, 0, 0, 1])),
    );
    collider.setActiveHooks(collider.activeHooks() | FRESH_CONTACTS);
    body.recomputeMassPropertiesFromColliders();
    [this.center, this.end, this.radius, this.isReleased] = [center, end, radius, false];
  }

  /** Gives the body Rapier's defaults for what `set` has changed. */
  release(): void {
    this.body.lockRotations(false, true);
    this.body.setGravityScale(1, true);
    for (const own of collidersOf(this.body)) setMaterial(own, 0.5, AVERAGE);
    this.setPassesOneWay(false);
    this.collider.setActiveHooks(this.collider.activeHooks() & ~FRESH_CONTACTS);
    this.isReleased = true;
  }

  setPassesOneWay(passes: boolean): void {
    for (const own of collidersOf(this.body)) {
      const groups = own.solverGroups();
      if (Boolean(groups & ONE_WAY_GROUP) === passes) own.setSolverGroups((groups ^ ONE_WAY_GROUP) >>> 0);
    }
  }

  standUp(up: Vec3): void {
    const [rotation, size] = [fromRotation(this.body.rotation()), length(this.end)];
    if (size > 0)
      this.body.setRotation(
        toRotation(multiply(turnBetween(rotate(rotation, scale(this.end, 1 / size)), up), rotation)),
        true,
      );
  }

  setSolid(solid: boolean): void {
    for (const own of this.ghosts.keys()) {
      if (!own.isValid()) continue;
      own.setSensor(false);
      own.setSolverGroups(this.solverGroups(own));
    }
    this.ghosts.clear();
    for (const own of solid ? [] : collidersOf(this.body).filter((own) => !own.isSensor())) {
      this.ghosts.set(own, own.solverGroups() & ~FILTER);
      if (own === this.collider) this.memberships = own.solverGroups() & ~FILTER;
      own.setSensor(true);
      // Rapier 0.19 goes on solving the contacts that a collider had when it became a sensor.
      own.setSolverGroups(own.solverGroups() & FILTER);
    }
  }

  /** The solver groups that a collider of the body has while it is solid. */
  solverGroups(own: Rapier.Collider): number {
    const groups = own.solverGroups();
    return groups & ~FILTER ? groups : (groups | (this.ghosts.get(own) ?? 0)) >>> 0;
  }
}

function setMaterial(collider: Rapier.Collider, friction: number, rule: Rapier.CoefficientCombineRule): void {
  collider.setFriction(friction);
  collider.setFrictionCombineRule(rule);
  collider.setRestitution(0);
  collider.setRestitutionCombineRule(rule);
}
