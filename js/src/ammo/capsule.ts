// Sets a rigid body up as a character's.

import type Ammo from "ammojs-typed";

import type { BodyId, BodyState, CapsuleBody, Contact, Load } from "../backend.js";
import { UP, ZERO, add, rotate, turnBetween } from "../vector.js";
import type { Vec3 } from "../vector.js";
import { NO_CONTACT_RESPONSE, ONE_WAY_GROUP } from "./marks.js";
import { copy, placementOf } from "./scratch.js";
import type { AmmoModule, Scratch } from "./scratch.js";

const [ACTIVE, NEVER_SLEEP] = [1, 4];
const STATIC_OR_KINEMATIC = 3;
const STATIC_GROUP = 2;

export interface Groups {
  group: number;
  mask: number;
}

/** What all characters of a backend share. */
export interface Setting {
  ammo: AmmoModule;
  world: Ammo.btDiscreteDynamicsWorld;
  scratch: Scratch;
  filter: Groups;
}

export class Capsule {
  /** Whether the body is the game's for now. */
  isReleased = false;
  /** Whether the game has said that a constraint holds it. */
  hasJoint = false;
  load: Load | undefined;
  /** The ids of the bodies that it passes through. */
  readonly ignored = new Set<BodyId>();
  /** The body that its latest tick has found under it. */
  ground: BodyId | undefined;
  /** Whether the latest ground that it has found is kinematic. That lasts through a jump. */
  isRiding = false;
  /** What its latest tick has found around it. */
  contacts: Contact[] = [];
  private shape: Ammo.btCollisionShape | undefined;

  /** Bullet's origin is the collider's centre; the `offset` of the size leads from Surefoot's to it. */
  constructor(
    private readonly setting: Setting,
    readonly body: Ammo.btRigidBody,
    public size: CapsuleBody,
    /** The shape that it had, if the game made the body. */
    readonly gamesShape: Ammo.btCollisionShape | undefined,
  ) {}

  /** A new body, which has yet to be `set`. */
  static make(setting: Setting, size: CapsuleBody): Capsule {
    const { ammo, scratch } = setting;
    const shape = new ammo.btSphereShape(size.radius);
    const info = new ammo.btRigidBodyConstructionInfo(
      size.mass,
      ammo.wrapPointer(0, ammo.btMotionState),
      shape,
      scratch.vector(ZERO),
    );
    const capsule = new Capsule(setting, new ammo.btRigidBody(info), size, undefined);
    ammo.destroy(info);
    capsule.shape = shape;
    return capsule;
  }

  get state(): BodyState {
    const pose = this.body.getWorldTransform();
    const up = this.isReleased ? rotate(placementOf(pose).rotation, UP) : this.size.up;
    return {
      position: add(copy(pose.getOrigin()), up, -this.size.offset),
      velocity: copy(this.body.getLinearVelocity()),
    };
  }

  /** That of its collider. */
  get center(): Vec3 {
    return copy(this.body.getWorldTransform().getOrigin());
  }

  /** Its group and its mask as the game has them now. */
  get groups(): Groups {
    const [{ ammo, filter }, proxy] = [this.setting, this.body.getBroadphaseHandle()];
    if (ammo.getPointer(proxy) === 0) return filter;
    const passed = this.size.passesOneWay ? filter.mask & ONE_WAY_GROUP : 0;
    return { group: proxy.get_m_collisionFilterGroup(), mask: proxy.get_m_collisionFilterMask() | passed };
  }

  set(size: CapsuleBody): void {
    const { body, groups } = this;
    const { ammo, world, scratch, filter } = this.setting;
    // Bullet's own group for what is static or kinematic does not collide with the level.
    const { group, mask } = body.isStaticOrKinematicObject() && groups.group === STATIC_GROUP ? filter : groups;
    // Only leaving the world clears the contacts that the old shape made.
    world.removeRigidBody(body);
    if (this.shape) ammo.destroy(this.shape);
    [this.shape, this.size, this.isReleased] = [new ammo.btCapsuleShape(size.radius, size.cylinderHeight), size, false];
    body.setCollisionShape(this.shape);
    body.setMassProps(size.mass, scratch.vector(ZERO));
    body.updateInertiaTensor();
    body.setCollisionFlags(body.getCollisionFlags() & ~STATIC_OR_KINEMATIC);
    body.setAngularFactor(scratch.vector(ZERO));
    body.setAngularVelocity(scratch.vector(ZERO));
    body.setDamping(0, 0);
    body.setFriction(0);
    body.setRestitution(0);
    body.forceActivationState(NEVER_SLEEP);
    this.place(size.position);
    world.addRigidBody(body, group, size.passesOneWay ? mask & ~ONE_WAY_GROUP : mask);
    this.dropGravity();
  }

  /** Bullet gives a body the world's whenever that is set. */
  dropGravity(): void {
    if (!this.isReleased) this.body.setGravity(this.setting.scratch.vector(ZERO));
  }

  release(): void {
    const { body, size } = this;
    const [{ world, scratch }, { group, mask }] = [this.setting, this.groups];
    const inertia = scratch.vector(ZERO);
    world.removeRigidBody(body);
    this.shape?.calculateLocalInertia(size.mass, inertia);
    body.setMassProps(size.mass, inertia);
    body.updateInertiaTensor();
    body.setAngularFactor(scratch.vector([1, 1, 1]));
    body.setFriction(0.5);
    body.forceActivationState(ACTIVE);
    body.activate();
    [this.isReleased, this.load] = [true, undefined];
    world.addRigidBody(body, group, mask);
  }

  setPassesOneWay(passes: boolean): void {
    const { group, mask } = this.groups;
    const wanted = passes ? mask & ~ONE_WAY_GROUP : mask;
    if (wanted !== this.body.getBroadphaseHandle().get_m_collisionFilterMask()) this.enterAnew({ group, mask: wanted });
  }

  /** Drops its contacts. Bullet also looks at groups only when it makes a pair. */
  enterAnew(groups?: Groups): void {
    const [{ world, scratch }, proxy, gravity] = [
      this.setting,
      this.body.getBroadphaseHandle(),
      copy(this.body.getGravity()),
    ];
    const { group, mask } = groups ?? {
      group: proxy.get_m_collisionFilterGroup(),
      mask: proxy.get_m_collisionFilterMask(),
    };
    world.removeRigidBody(this.body);
    world.addRigidBody(this.body, group, mask);
    this.body.setGravity(scratch.vector(gravity));
  }

  setSolid(solid: boolean): void {
    this.body.setCollisionFlags(
      (this.body.getCollisionFlags() & ~NO_CONTACT_RESPONSE) | (solid ? 0 : NO_CONTACT_RESPONSE),
    );
  }

  place(position: Vec3): void {
    const { up, offset } = this.size;
    this.body.setCenterOfMassTransform(
      this.setting.scratch.transform({ position: add(position, up, offset), rotation: turnBetween(UP, up) }),
    );
  }

  /** A body that was the game's gets its own shape back, and is still the game's to destroy. */
  destroy(isBodyThere: boolean): void {
    const { ammo, world } = this.setting;
    if (isBodyThere) {
      world.removeRigidBody(this.body);
      if (this.gamesShape) this.body.setCollisionShape(this.gamesShape);
      else ammo.destroy(this.body);
    }
    if (this.shape) ammo.destroy(this.shape);
  }
}
