// Sets a rigid body up as a character's.

import type * as Rapier from "@dimforge/rapier3d-compat";

import type { CapsuleBody } from "../backend.js";
import { UP, ZERO, dot, invert, multiply, rotate, scale, turnBetween } from "../vector.js";
import type { Vec3 } from "../vector.js";
import { fromRotation, toPoint, toRotation } from "./convert.js";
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
const DYNAMIC: Rapier.RigidBodyType = 0;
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
  private isFlipped = false;

  /** The body's first solid collider becomes the capsule, and so keeps its handle, its groups and its events. */
  constructor(
    private readonly rapier: RapierModule,
    world: Rapier.World,
    readonly body: Rapier.RigidBody,
  ) {
    this.collider =
      collidersOf(body).find((own) => !own.isSensor()) ?? world.createCollider(rapier.ColliderDesc.ball(0.1), body);
  }

  set({ position, up, radius, cylinderHeight, offset, mass, passesOneWay }: CapsuleBody): void {
    const { body, collider } = this;
    body.setBodyType(DYNAMIC, true);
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
    if (radius !== this.radius || end.some((part, index) => part !== this.end[index])) {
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
    const [rotation, size] = [fromRotation(this.body.rotation()), Math.sqrt(dot(this.end, this.end))];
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
