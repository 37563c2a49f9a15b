import type Ammo from "ammojs-typed";

import type {
  Backend,
  BodyId,
  CapsuleBody,
  Contact,
  ContactQuery,
  Hit,
  Load,
  Mark,
  MarkKind,
  Ray,
  StepReport,
  Sweep,
} from "../backend.js";
import { SurefootError, checkObject, staleBody } from "../error.js";
import { checkedMark } from "../marks.js";
import { UP, ZERO, add, cross, dot, rotate, scale, turnBetween } from "../vector.js";
import type { Vec3, Vec3Like } from "../vector.js";
import { Casts } from "./casts.js";
import type { Filter, Found } from "./casts.js";
import { Contacts } from "./contacts.js";
import { Hits } from "./hits.js";
import { Marks, NO_CONTACT_RESPONSE, ONE_WAY_GROUP } from "./marks.js";
import { Scratch, copy, placementOf } from "./scratch.js";
import type { AmmoModule } from "./scratch.js";

export { ONE_WAY_GROUP };

const [ACTIVE, NEVER_SLEEP] = [1, 4];
const STATIC_OR_KINEMATIC = 3;
const STATIC_GROUP = 2;
const NO_WORLD_GRAVITY = 1;

type Groups = Pick<Filter, "group" | "mask">;

interface Own {
  body: Ammo.btRigidBody;
  shape: Ammo.btCollisionShape;
  /** Bullet's origin is the collider's centre; the capsule's `offset` leads from Surefoot's to it. */
  capsule: CapsuleBody;
  hasJoint?: boolean;
  /** Whether the body is the game's for now. */
  isReleased?: boolean;
  /** The shape that it had, if the game made the body. */
  gamesShape?: Ammo.btCollisionShape;
}

/**
 * A backend over your own Bullet world. Step that through `step`, or once a tick with
 * `stepSimulation(dt, 0)`. Move kinematic bodies before the characters are updated.
 */
export class AmmoBackend implements Backend {
  private readonly scratch: Scratch;
  private readonly casts: Casts;
  private readonly contacts: Contacts;
  private readonly hits: Hits;
  /** Characters have odd ids, which are never reused. Your bodies have twice their address. */
  private readonly own = new Map<BodyId, Own>();
  private readonly ownIds = new Map<number, BodyId>();
  private readonly marks: Marks;
  private readonly tracked = new Map<BodyId, Ammo.btRigidBody>();
  private nextId = 1;
  private isDestroyed = false;
  /** The length of the coming step, as the latest cast gave it. */
  private dt = 1 / 60;

  /** Characters get this collision `group` and `mask`. */
  constructor(
    private readonly ammo: AmmoModule,
    private readonly world: Ammo.btDiscreteDynamicsWorld,
    private readonly filter = { group: 1, mask: -1 },
  ) {
    this.scratch = new Scratch(ammo);
    this.marks = new Marks(ammo, world, this.scratch);
    this.casts = new Casts(ammo, world, this.scratch);
    this.contacts = new Contacts(ammo, world, this.scratch, this.casts);
    this.hits = new Hits(ammo, this.scratch, this.marks, {
      idOf: (object) => this.idOf(object),
      isCharacter: (id) => this.own.get(id)?.isReleased === false,
    });
  }

  /** A character's rigid body. */
  rigidBody(id: BodyId): Ammo.btRigidBody {
    return this.find(id).body;
  }

  /** The id that hits give for a body. */
  idOf(object: Ammo.btCollisionObject): BodyId {
    const address = this.ammo.getPointer(object);
    return this.ownIds.get(address) ?? 2 * address;
  }

  /**
   * Marks a body that is in the world; take the mark off before you destroy the body. A one-way
   * platform is put into `ONE_WAY_GROUP` alone, and water stops nothing. Another mark, or none, undoes that.
   */
  setMark(object: Ammo.btCollisionObject, mark: Mark<Vec3Like> | undefined): void {
    checkObject("the body", object, "a `btCollisionObject`");
    this.marks.set(object, mark && checkedMark(mark));
  }

  /** Says whether a constraint of yours holds a character, which ammo.js cannot be asked. */
  setHasJoint(id: BodyId, hasJoint: boolean): void {
    this.find(id).hasJoint = hasJoint;
  }

  /** Removes every character, and frees what the backend holds. The world stays yours, and so does a detached body with its capsule. */
  destroy(): void {
    if (this.isDestroyed) return;
    for (const [id, { gamesShape, isReleased }] of [...this.own]) if (!(gamesShape && isReleased)) this.despawn(id);
    this.own.clear();
    this.isDestroyed = true;
    this.tracked.clear();
    this.contacts.destroy();
    this.casts.destroy();
    this.scratch.destroy();
  }

  bodyState(id: BodyId): { position: Vec3; velocity: Vec3 } | undefined {
    const own = this.own.get(id);
    if (!own) return this.stateOfOther(id);
    if (!this.isInWorld(own.body)) return undefined;
    const pose = own.body.getWorldTransform();
    const up = own.isReleased ? rotate(placementOf(pose).rotation, UP) : own.capsule.up;
    return {
      position: add(copy(pose.getOrigin()), up, -own.capsule.offset),
      velocity: copy(own.body.getLinearVelocity()),
    };
  }

  castRay(ray: Ray): Hit | undefined {
    return this.describe(this.casts.ray(ray, this.filterFor(ray)), ray);
  }

  castShape(sweep: Sweep): Hit | undefined {
    return this.describe(this.casts.sweep(sweep, this.filterFor(sweep)), sweep);
  }

  castMarked(ray: Ray, kind: MarkKind): Hit | undefined {
    const filter = this.filterFor(ray, kind);
    if (!this.marks.hasAny(kind)) return this.describe(undefined, ray);
    const object = kind === "water" ? this.casts.waterAround(ray, filter) : this.casts.around(ray, filter);
    const inside = object && { object, hit: { distance: 0, point: ray.origin, normal: scale(ray.direction, -1) } };
    return this.describe(inside ?? this.casts.ray(ray, filter), ray);
  }

  findContacts(query: ContactQuery): Contact[] {
    return this.contacts.near(query, this.filterFor(query)).map(({ point, normal, gap, object }) => {
      const ray = { origin: point, direction: scale(normal, -1), length: 0, dt: query.dt };
      const hit = this.hits.on({ hit: { distance: 0, point, normal }, object }, ray, this.dt);
      const moved = dot(add(point, hit.point, -1), normal);
      return { ...hit, gap: gap + moved };
    });
  }

  stepReport(id: BodyId): StepReport {
    const { body, capsule, hasJoint = false } = this.find(id);
    return { contactDeltaV: scale(this.contacts.impulseOn(body), 1 / capsule.mass), hasJoint };
  }

  gravity(): Vec3 {
    return copy(this.world.getGravity());
  }

  setLinearVelocity(id: BodyId, velocity: Vec3): void {
    this.find(id).body.setLinearVelocity(this.scratch.vector(velocity));
  }

  /** Bullet clears forces in each step, so there is never an earlier load to take back. */
  setLoad(_: BodyId, load: Load | undefined): void {
    const own = load && this.own.get(load.body);
    if (!load || (own ? !own.isReleased : load.body % 2 === 1)) return;
    const body = own?.body ?? this.ammo.wrapPointer(load.body / 2, this.ammo.btRigidBody);
    const lever = add(load.point, copy(body.getWorldTransform().getOrigin()), -1);
    body.activate();
    body.applyCentralForce(this.scratch.vector(load.force));
    // Bullet's friction does not see a torque in the step that it acts in, and the body would creep.
    body.applyTorqueImpulse(this.scratch.vector(scale(cross(lever, load.force), this.dt)));
  }

  setCapsule(id: BodyId, capsule: CapsuleBody): void {
    const own = this.own.get(id) ?? this.adopt(id, capsule);
    // Only leaving the world clears the contacts that the old shape made.
    const groups = this.filterOf(own);
    // Bullet's own group for what is static or kinematic does not collide with the level.
    const filter = own.body.isStaticOrKinematicObject() && groups.group === STATIC_GROUP ? this.filter : groups;
    this.world.removeRigidBody(own.body);
    this.ammo.destroy(own.shape);
    own.shape = new this.ammo.btCapsuleShape(capsule.radius, capsule.cylinderHeight);
    own.capsule = capsule;
    own.body.setCollisionShape(own.shape);
    own.body.setMassProps(capsule.mass, this.scratch.vector(ZERO));
    own.body.updateInertiaTensor();
    own.isReleased = false;
    this.hold(own.body);
    this.enter(own, filter);
  }

  releaseCapsule(id: BodyId): void {
    const own = this.find(id);
    const [{ body, shape, capsule }, { group, mask }] = [own, this.filterOf(own)];
    const inertia = this.scratch.vector(ZERO);
    this.world.removeRigidBody(body);
    shape.calculateLocalInertia(capsule.mass, inertia);
    body.setMassProps(capsule.mass, inertia);
    body.updateInertiaTensor();
    body.setAngularFactor(this.scratch.vector([1, 1, 1]));
    body.setFriction(0.5);
    body.setFlags(0);
    body.forceActivationState(ACTIVE);
    body.activate();
    own.isReleased = true;
    this.world.addRigidBody(body, group, mask);
  }

  setPassesOneWay(id: BodyId, passes: boolean): void {
    const own = this.find(id);
    if (!this.isInWorld(own.body)) return;
    const { group, mask } = this.filterOf(own);
    const wanted = passes ? mask & ~ONE_WAY_GROUP : mask;
    if (wanted === own.body.getBroadphaseHandle().get_m_collisionFilterMask()) return;
    // Bullet only looks at groups when it makes a pair.
    const gravity = copy(own.body.getGravity());
    this.world.removeRigidBody(own.body);
    this.world.addRigidBody(own.body, group, wanted);
    own.body.setGravity(this.scratch.vector(gravity));
  }

  setPosition(id: BodyId, position: Vec3): void {
    const own = this.find(id);
    this.place(own, position);
    this.world.updateSingleAabb(own.body);
  }

  setSolid(id: BodyId, solid: boolean): void {
    const { body } = this.find(id);
    body.setCollisionFlags((body.getCollisionFlags() & ~NO_CONTACT_RESPONSE) | (solid ? 0 : NO_CONTACT_RESPONSE));
  }

  /** The id of a body of yours, for a character to take it over or to follow it. Call `forget` before you destroy it. */
  track(body: Ammo.btRigidBody): BodyId {
    checkObject("the body", body, "a `btRigidBody`");
    this.tracked.set(this.idOf(body), body);
    return this.idOf(body);
  }

  forget(body: Ammo.btRigidBody): void {
    this.tracked.delete(this.idOf(body));
  }

  spawnCapsule(capsule: CapsuleBody): BodyId {
    this.checkAlive();
    const { ammo, scratch } = this;
    const shape = new ammo.btCapsuleShape(capsule.radius, capsule.cylinderHeight);
    const info = new ammo.btRigidBodyConstructionInfo(
      capsule.mass,
      ammo.wrapPointer(0, ammo.btMotionState),
      shape,
      scratch.vector(ZERO),
    );
    const body = new ammo.btRigidBody(info);
    ammo.destroy(info);
    this.hold(body);
    const [id, own] = [this.nextId, { body, shape, capsule, isReleased: false }];
    this.nextId += 2;
    this.own.set(id, own);
    this.ownIds.set(ammo.getPointer(body), id);
    this.enter(own, this.filter);
    return id;
  }

  /** A body that was yours leaves the world with its own shape, and is still yours to destroy. */
  despawn(id: BodyId): void {
    const { body, shape, gamesShape } = this.find(id);
    this.tracked.delete(id);
    this.own.delete(id);
    this.ownIds.delete(this.ammo.getPointer(body));
    this.world.removeRigidBody(body);
    if (gamesShape) body.setCollisionShape(gamesShape);
    else this.ammo.destroy(body);
    this.ammo.destroy(shape);
  }

  step(dt: number): void {
    if (!(dt >= 0 && dt < Infinity)) throw new RangeError(`dt is ${String(dt)}, but must be finite and at least 0`);
    if (dt > 0) this.world.stepSimulation(dt, 0);
  }

  private find(id: BodyId): Own {
    const own = this.own.get(id);
    if (own) return own;
    this.checkAlive();
    throw new SurefootError(staleBody(id));
  }

  private checkAlive(): void {
    if (this.isDestroyed) throw new SurefootError("the backend was destroyed");
  }

  /** Makes a tracked body a character's, with a shape for `setCapsule` to replace. */
  private adopt(id: BodyId, capsule: CapsuleBody): Own {
    const body = this.tracked.get(id) ?? this.find(id).body;
    const own = { body, capsule, shape: new this.ammo.btSphereShape(1), gamesShape: body.getCollisionShape() };
    this.own.set(id, own);
    this.ownIds.set(this.ammo.getPointer(body), id);
    return own;
  }

  /** Leaves a body to the controller's velocity and to contacts. */
  private hold(body: Ammo.btRigidBody): void {
    const zero = this.scratch.vector(ZERO);
    body.setCollisionFlags(body.getCollisionFlags() & ~STATIC_OR_KINEMATIC);
    body.setAngularFactor(zero);
    body.setAngularVelocity(zero);
    body.setGravity(zero);
    body.setDamping(0, 0);
    body.setFriction(0);
    body.setRestitution(0);
    body.forceActivationState(NEVER_SLEEP);
    body.setFlags(NO_WORLD_GRAVITY);
  }

  private isInWorld(body: Ammo.btRigidBody): boolean {
    return this.ammo.getPointer(body.getBroadphaseHandle()) !== 0;
  }

  private stateOfOther(id: BodyId): { position: Vec3; velocity: Vec3 } | undefined {
    const body = this.tracked.get(id);
    if (!body || !this.isInWorld(body)) return undefined;
    return { position: copy(body.getWorldTransform().getOrigin()), velocity: copy(body.getLinearVelocity()) };
  }

  private place({ body, capsule: { up, offset } }: Own, position: Vec3): void {
    body.setCenterOfMassTransform(
      this.scratch.transform({ position: add(position, up, offset), rotation: turnBetween(UP, up) }),
    );
  }

  /** A character's group and mask as the game has them now. */
  private filterOf({ body, capsule }: Own): Groups {
    if (!this.isInWorld(body)) return this.filter;
    const proxy = body.getBroadphaseHandle();
    const passed = capsule.passesOneWay ? this.filter.mask & ONE_WAY_GROUP : 0;
    return { group: proxy.get_m_collisionFilterGroup(), mask: proxy.get_m_collisionFilterMask() | passed };
  }

  private enter(own: Own, { group, mask }: Groups): void {
    this.place(own, own.capsule.position);
    this.world.addRigidBody(own.body, group, own.capsule.passesOneWay ? mask & ~ONE_WAY_GROUP : mask);
  }

  /** What the ray's caster would collide with, or what is marked as `kind`. */
  private filterFor(ray: Pick<Ray, "caster" | "skipsOneWay">, kind?: MarkKind): Filter {
    this.checkAlive();
    const accepts = (object: Ammo.btCollisionObject): boolean => {
      const marked = this.marks.get(object)?.kind;
      if (kind) return marked === kind;
      return !(object.getCollisionFlags() & NO_CONTACT_RESPONSE) && !(ray.skipsOneWay && marked === "one_way");
    };
    if (ray.caster === undefined) return { group: -1, mask: -1, own: undefined, accepts };
    const own = this.find(ray.caster);
    const { group, mask } = this.filterOf(own);
    return { group, mask: mask | ONE_WAY_GROUP, own: own.body, accepts };
  }

  private describe(found: Found | undefined, ray: Ray): Hit | undefined {
    this.dt = ray.dt ?? this.dt;
    return found && this.hits.on(found, ray, this.dt);
  }
}
