import type Ammo from "ammojs-typed";

import type {
  Backend,
  BodyId,
  BodyState,
  CapsuleBody,
  Contact,
  ContactQuery,
  Hit,
  Load,
  Mark,
  MarkKind,
  Obstacle,
  Overlap,
  Ray,
  StepReport,
  Sweep,
} from "../backend.js";
import { SurefootError, checkObject, checkStep, notInWorld, staleBody } from "../error.js";
import { checkedMark } from "../marks.js";
import { CastingBackend } from "../tracked.js";
import type { Placement } from "../tracker.js";
import { add, dot, length, scale } from "../vector.js";
import type { Transform, Vec3, Vec3Like } from "../vector.js";
import { Capsule } from "./capsule.js";
import type { Setting } from "./capsule.js";
import { Casts } from "./casts.js";
import type { Filter, Found } from "./casts.js";
import { Contacts } from "./contacts.js";
import type { Touched } from "./contacts.js";
import { Joints } from "./joints.js";
import { Marks, NO_CONTACT_RESPONSE, ONE_WAY_GROUP } from "./marks.js";
import { Registry } from "./registry.js";
import type { Known } from "./registry.js";
import { Scratch, copy, placementOf } from "./scratch.js";
import type { AmmoModule } from "./scratch.js";
import { Steps } from "./steps.js";
import { poseOf, surfaceOf } from "./surface.js";

/** What faces up by more than this cosine is under a character. */
const UNDERFOOT_COS = 0.5;
/** A query within so many metres of a character is about where it is, and not about where it might go. */
const SAME_PLACE = 1e-3;

type Asker = Pick<Ray, "caster" | "skipsOneWay" | "dt">;

/**
 * A backend over your own Bullet world. In each frame, move your platforms, update the characters, call `stepSimulation` with
 * the same time, and sync them.
 */
export class AmmoBackend extends CastingBackend implements Backend {
  private readonly setting: Setting;
  private readonly registry: Registry;
  private readonly casts: Casts;
  private readonly contacts: Contacts;
  private readonly marks: Marks;
  private readonly joints: Joints;
  private readonly steps: Steps;
  private isDestroyed = false;

  /** Characters get this collision `group` and `mask`. */
  constructor(
    ammo: AmmoModule,
    private readonly world: Ammo.btDiscreteDynamicsWorld,
    filter = { group: 1, mask: -1 },
  ) {
    super();
    if (typeof (ammo as Partial<AmmoModule> | undefined)?.btRigidBody !== "function")
      throw new SurefootError("`ammo` must be the loaded module: what `await Ammo()` gives");
    checkObject("the world", world, "a `btDiscreteDynamicsWorld`");
    const scratch = new Scratch(ammo);
    this.setting = { ammo, world, scratch, filter };
    this.registry = new Registry(ammo);
    this.marks = new Marks(ammo, world, scratch);
    this.casts = new Casts(ammo, world, scratch);
    this.contacts = new Contacts(ammo, world, scratch, this.casts);
    this.joints = new Joints(this.setting);
    this.steps = new Steps(
      this.setting,
      this.registry,
      this.joints,
      this.tracker,
      (ray) => this.castRay(ray),
      (query) => this.contacts.near(query, this.filterFor(query)),
    );
  }

  /** How far the present is through Bullet's latest steps: what `Character.pose` takes if you step once a frame. */
  get alpha(): number {
    return 1 - (1 - this.steps.clock.alpha) / this.steps.count;
  }

  /** The body with this id, such as a character's. */
  rigidBody(id: BodyId): Ammo.btRigidBody {
    const { body } = this.find(id);
    if (body) return body;
    throw new SurefootError(`${String(id)} is the id of a collision object, but must be a rigid body's`);
  }

  /** The id that hits give for a body or for any other collision object. */
  idOf(object: Ammo.btCollisionObject): BodyId {
    checkObject("the body", object, "a `btCollisionObject`");
    return this.registry.know(object).id;
  }

  /** The id of a body of yours: for a character to take it over, to follow it or to ignore it. */
  track(body: Ammo.btRigidBody): BodyId {
    return this.idOf(body);
  }

  /** Ends the id and the mark of a body now. They also end when it is destroyed. */
  forget(body: Ammo.btRigidBody): void {
    const known = this.registry.at(this.setting.ammo.getPointer(body));
    if (known && !known.capsule) this.registry.forget(known);
  }

  /**
   * Marks a body that is in the world. A one-way platform is put into `ONE_WAY_GROUP` alone, and water stops nothing. Another
   * mark, or none, undoes that.
   */
  setMark(object: Ammo.btCollisionObject, mark: Mark<Vec3Like> | undefined): void {
    checkObject("the body", object, "a `btCollisionObject`");
    this.marks.set(this.registry.know(object), mark && checkedMark(mark));
  }

  /** Says whether a character is held by a constraint that was added before the backend was made. It hears of any other. */
  setHasJoint(id: BodyId, hasJoint: boolean): void {
    this.capsuleOf(id).hasJoint = hasJoint;
  }

  /** Removes every character, and frees what the backend holds. The world stays yours, and so does a detached body with its capsule. */
  destroy(): void {
    if (this.isDestroyed) return;
    for (const { id, capsule } of [...this.steps.characters])
      if (!(capsule?.gamesShape && capsule.isReleased) && this.registry.find(id)) this.despawn(id);
    this.isDestroyed = true;
    for (const part of [this.steps, this.joints, this.contacts, this.casts, this.setting.scratch]) part.destroy();
    this.tracker.clear();
  }

  bodyState(id: BodyId): BodyState | undefined {
    const known = this.isDestroyed ? undefined : this.registry.find(id);
    if (!known?.body || !this.registry.isInWorld(known)) return undefined;
    const { body, capsule } = known;
    return (
      capsule?.state ?? {
        ...placementOf(body.getWorldTransform()),
        velocity: copy(body.getLinearVelocity()),
      }
    );
  }

  castRay(ray: Ray): Hit | undefined {
    return this.describe(this.casts.ray(ray, this.filterFor(ray)), ray);
  }

  castShape(sweep: Sweep): Hit | undefined {
    const filter = this.filterFor(sweep);
    const found = this.casts.sweep(sweep, filter);
    const missed =
      sweep.radius > 0 ? this.contacts.missedBy(sweep, found?.hit.distance ?? sweep.length, filter) : undefined;
    return this.describe(missed ?? found, sweep);
  }

  castMarked(ray: Ray, kind: MarkKind): Hit | undefined {
    const filter = this.filterFor(ray, ({ marked }) => marked?.mark.kind === kind);
    if (!this.marks.hasAny(kind)) return undefined;
    const object = kind === "water" ? this.casts.waterAround(ray, filter) : this.casts.around(ray, filter);
    const inside = object && { object, hit: { distance: 0, point: ray.origin, normal: scale(ray.direction, -1) } };
    return this.describe(inside ?? this.casts.ray(ray, filter), ray);
  }

  findContacts(query: ContactQuery): Contact[] {
    const contacts = this.contacts.near(query, this.filterFor(query)).map((touched) => this.contactOf(touched, query));
    const capsule = this.tickingCapsule(query.caster);
    if (capsule && length(add(query.center, capsule.state.position, -1)) < SAME_PLACE) capsule.contacts = contacts;
    return contacts;
  }

  findOverlaps(query: ContactQuery): Overlap[] {
    const isWanted = ({ object, marked }: Known): boolean =>
      isSensor(object) ? !marked : !object.isStaticOrKinematicObject();
    const near = this.contacts.near(query, this.filterFor(query, isWanted));
    return near.map((touched) => ({ ...this.contactOf(touched, query), isSensor: isSensor(touched.object) }));
  }

  /** Bullet keeps the impulses of one step only. */
  stepReport(id: BodyId): StepReport | undefined {
    const { body, size, hasJoint: isTold } = this.capsuleOf(id);
    const hasJoint = isTold || this.joints.holds(this.find(id).address);
    if (this.steps.count > 1 && !hasJoint) return undefined;
    return { contactDeltaV: scale(this.contacts.impulseOn(body), 1 / size.mass), hasJoint };
  }

  gravity(): Vec3 {
    return copy(this.world.getGravity());
  }

  stepLength(elapsed: number): number {
    this.tracker.engineClock = this.steps.clock.framesAfter(elapsed);
    return this.steps.clock.stepLength(elapsed);
  }

  override beginTick(character: BodyId, dt: number): void {
    const capsule = this.isDestroyed ? undefined : this.registry.find(character)?.capsule;
    if (capsule) [capsule.ground, capsule.contacts] = [undefined, []];
    super.beginTick(character, dt);
  }

  setLinearVelocity(id: BodyId, velocity: Vec3): void {
    const body = this.rigidBody(id);
    body.setLinearVelocity(this.setting.scratch.vector(velocity));
    // Bullet does not wake a prop for a velocity.
    if (!this.find(id).capsule) body.activate();
  }

  setAngularVelocity(id: BodyId, spin: Vec3): void {
    this.rigidBody(id).setAngularVelocity(this.setting.scratch.vector(spin));
  }

  setLoad(character: BodyId, load: Load | undefined): void {
    const capsule = this.registry.find(character)?.capsule;
    if (capsule) capsule.load = load;
  }

  setCapsule(id: BodyId, size: CapsuleBody): void {
    const [known, body] = [this.find(id), this.rigidBody(id)];
    known.capsule ??= new Capsule(this.setting, body, size, body.getCollisionShape());
    known.capsule.set(size);
    this.steps.characters.add(known);
  }

  releaseCapsule(id: BodyId): void {
    this.capsuleOf(id).release();
  }

  setPassesOneWay(id: BodyId, passes: boolean): void {
    if (this.registry.isInWorld(this.find(id))) this.capsuleOf(id).setPassesOneWay(passes);
  }

  setPosition(id: BodyId, position: Vec3): void {
    this.capsuleOf(id).place(position);
    this.world.updateSingleAabb(this.rigidBody(id));
  }

  setSolid(id: BodyId, solid: boolean): void {
    this.capsuleOf(id).setSolid(solid);
  }

  /** A collider has the id of its body. */
  setIgnored(character: BodyId, other: Obstacle, isIgnored: boolean): void {
    const [capsule, id] = [this.capsuleOf(character), "body" in other ? other.body : other.collider];
    if (isIgnored && !this.registry.find(id)?.body) throw notInWorld(id);
    if (capsule.ignored.has(id) === isIgnored) return;
    capsule.ignored[isIgnored ? "add" : "delete"](id);
    if (this.registry.isInWorld(this.find(character))) capsule.enterAnew();
  }

  spawnCapsule(size: CapsuleBody): BodyId {
    this.checkAlive();
    const capsule = Capsule.make(this.setting, size);
    const known = this.registry.know(capsule.body);
    known.capsule = capsule;
    this.setCapsule(known.id, size);
    return known.id;
  }

  /** A body that was yours leaves the world with its own shape, and is still yours to destroy. */
  despawn(id: BodyId): void {
    const known = this.find(id);
    this.capsuleOf(id).destroy(true);
    this.steps.characters.delete(known);
    this.registry.forget(known);
    this.tracker.forget(id);
  }

  step(dt: number): void {
    checkStep(dt);
    if (dt > 0) this.world.stepSimulation(dt, 0);
  }

  /** @internal */
  protected readPlacement(id: BodyId): Placement | undefined {
    const known = this.registry.find(id);
    return known && this.registry.isInWorld(known) ? poseOf(this.setting, known) : undefined;
  }

  /** @internal */
  protected put(id: BodyId, pose: Transform): void {
    const known = this.registry.find(id);
    if (!known || !this.registry.isInWorld(known)) return;
    known.object.setWorldTransform(this.setting.scratch.transform(pose));
    this.world.updateSingleAabb(known.object);
  }

  private checkAlive(): void {
    if (this.isDestroyed) throw new SurefootError("the backend was destroyed");
  }

  private find(id: BodyId): Known {
    this.checkAlive();
    const known = this.registry.find(id);
    if (known) return known;
    throw new SurefootError(staleBody(id));
  }

  private capsuleOf(id: BodyId): Capsule {
    const { capsule } = this.find(id);
    if (capsule) return capsule;
    throw new SurefootError(`${String(id)} must be the id of a character's body`);
  }

  /** Of what the caster does not pass through, that which `isWanted`. By default that is all that would stop it. */
  private filterFor({ caster, skipsOneWay }: Asker, isWanted?: (known: Known) => boolean): Filter {
    this.checkAlive();
    const own = caster === undefined ? undefined : this.find(caster);
    const accepts = (object: Ammo.btCollisionObject): boolean => {
      const other = this.registry.know(object);
      if (own && (own.capsule?.ignored.has(other.id) || this.joints.ties(own.address, other.address))) return false;
      return isWanted?.(other) ?? (!isSensor(object) && !(skipsOneWay && other.marked?.mark.kind === "one_way"));
    };
    const { group, mask } = own?.capsule?.groups ?? { group: -1, mask: -1 };
    return { group, mask: mask | ONE_WAY_GROUP, own: own?.object, accepts };
  }

  private tickingCapsule(caster: BodyId | undefined): Capsule | undefined {
    return this.tracker.isTicking && caster !== undefined ? this.registry.find(caster)?.capsule : undefined;
  }

  private contactOf({ point, normal, gap, object }: Touched, asker: Asker): Contact {
    return { ...(this.describe({ hit: { distance: 0, point, normal }, object }, asker) as Hit), gap };
  }

  private describe(found: Found | undefined, { caster, dt }: Asker): Hit | undefined {
    if (!found) return undefined;
    const [{ tracker, registry }, { hit }] = [this, found];
    const known = registry.know(found.object);
    tracker.see(known.id);
    const capsule = this.tickingCapsule(caster);
    const surface = surfaceOf(this.setting, known, tracker.isTicking ? undefined : (dt ?? tracker.dt));
    const carried = tracker.carry(known.id, surface, hit.point);
    if (capsule && dot(hit.normal, capsule.size.up) > UNDERFOOT_COS)
      [capsule.ground, capsule.isRiding] = [known.id, carried.kind === "kinematic"];
    return { ...hit, collider: known.id, surface: carried };
  }
}

function isSensor(object: Ammo.btCollisionObject): boolean {
  return (object.getCollisionFlags() & NO_CONTACT_RESPONSE) !== 0;
}
