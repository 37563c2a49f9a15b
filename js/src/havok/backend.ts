import type { HP_BodyId, HP_ShapeId, HP_WorldId } from "@babylonjs/havok";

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
import { ZERO, add, dot, length, scale, toVec3 } from "../vector.js";
import type { Quat, Transform, Vec3, Vec3Like } from "../vector.js";
import { waterAround } from "../water.js";
import { Capsule } from "./capsule.js";
import { Casts, colliderKey } from "./casts.js";
import type { Filter, Found } from "./casts.js";
import { ALL, gravityOf, keyOf, toHavok, toPose } from "./convert.js";
import type { HavokModule } from "./convert.js";
import { Ignoring } from "./ignoring.js";
import { Loads } from "./loads.js";
import { ONE_WAY_GROUP } from "./marks.js";
import { jointsOf, watchStep } from "./report.js";
import { placementOf, surfaceOf } from "./surface.js";
import { Watch } from "./watch.js";
import type { KnownBody } from "./watch.js";

/** A prop that a head has grown into leaves at this many times its depth a second. */
const PARTING_RATE = 15;

/**
 * A backend over your own Havok world. In each tick, move your platforms, update the characters, step the world by the same
 * `dt`, and sync them. `surefoot/babylon` does that in a Babylon.js scene.
 */
export class HavokBackend extends CastingBackend implements Backend {
  /** @internal */
  stepListener: { before(dt: number): void; after(): void } | undefined;
  private readonly watch: Watch;
  /** The calls that the watch does not hear of. */
  private readonly raw: HavokModule;
  private readonly casts: Casts;
  private readonly loads: Loads;
  private readonly ignoring: Ignoring;
  private readonly capsules = new Map<BodyId, Capsule>();
  /** The characters that were teleported since the last step, which casts would look for at their old places. */
  private readonly teleported = new Set<Capsule>();
  private readonly stopListening: () => void;
  private afterStep: (() => void)[] = [];
  private filterChanges = 0;
  private isDestroyed = false;

  /** Characters fall by the world's gravity, unless you give a `worldGravity` in its place. */
  constructor(
    private readonly havok: HavokModule,
    private readonly world: HP_WorldId,
    public worldGravity?: Vec3Like,
  ) {
    super();
    checkObject("the world", world, "an `HP_WorldId`");
    this.watch = Watch.of(havok);
    const raw = (this.raw = this.watch.raw);
    [this.casts, this.ignoring] = [new Casts(raw, world), new Ignoring(raw)];
    this.loads = new Loads(raw, (id) => this.known(id)?.body);
    this.stopListening = this.watch.listen(world, {
      beforeStep: (dt) => this.beginStep(dt),
      afterStep: () => this.endStep(),
      leave: (known) => this.ignoring.leave(known),
      end: () => this.destroy(),
    });
  }

  /** The id of a body of yours: for a character to take it over, to follow it or to ignore it. Hits give the same. */
  track(body: HP_BodyId): BodyId {
    this.checkAlive();
    checkObject("the body", body, "an `HP_BodyId`");
    if (keyOf(body) === 0 || this.watch.isFreed(body))
      throw new SurefootError("the body is not in the physics world: was it removed?");
    return this.watch.know(body).id;
  }

  /** Havok's id of the body with this one, such as a character's. */
  rigidBody(id: BodyId): HP_BodyId {
    return this.find(id).body;
  }

  /**
   * Marks a shape, and those in it, on every body that has it. Water becomes a trigger, and a one-way platform a member of
   * `ONE_WAY_GROUP` alone. Another mark, or none, undoes that.
   */
  setMark(shape: HP_ShapeId, mark: Mark<Vec3Like> | undefined): void {
    this.checkAlive();
    checkObject("the shape", shape, "an `HP_ShapeId`");
    this.watch.marks.set(shape, mark && checkedMark(mark));
  }

  /** Sets what a character is a member of, and what it collides with. It starts with its body's, or else with all. */
  setFilter(id: BodyId, membership: number, mask: number): void {
    this.capsuleOf(id)?.setFilter([membership >>> 0, mask >>> 0]);
  }

  /** Removes every character's body, and frees what the backend holds. The world stays yours. */
  destroy(): void {
    if (this.isDestroyed) return;
    for (const [id, capsule] of [...this.capsules])
      if ((capsule.isOwn || !capsule.isReleased) && this.known(id)) this.despawn(id);
      else this.forget(id);
    this.stopListening();
    this.casts.destroy();
    this.tracker.clear();
    this.isDestroyed = true;
  }

  bodyState(id: BodyId): BodyState | undefined {
    const body = this.known(id)?.body;
    if (!body) return undefined;
    const [position, rotation] = this.raw.HP_Body_GetQTransform(body)[1];
    return { position, rotation, velocity: this.raw.HP_Body_GetLinearVelocity(body)[1] };
  }

  castRay(ray: Ray): Hit | undefined {
    const filter = this.filterFor(ray);
    return this.describe(ray.length > 0 ? this.casts.ray(ray, filter) : undefined);
  }

  castShape(sweep: Sweep): Hit | undefined {
    if (sweep.radius === 0) return this.castRay(sweep);
    const filter = this.filterFor(sweep);
    return this.describe(sweep.length > 0 ? this.casts.sweep(sweep, filter) : undefined);
  }

  castMarked(ray: Ray, kind: MarkKind): Hit | undefined {
    const filter = this.filterFor(ray, kind);
    if (!this.watch.marks.hasAny(kind)) return undefined;
    // Havok's rays do not see a shape from inside.
    const around =
      kind === "water"
        ? waterAround(ray, (line, accepted) => {
            const accepts = (found: Found): boolean => accepted(colliderKey(found)) && filter.accepts(found);
            const found = this.casts.ray(line, { ...filter, accepts });
            return found && { distance: found.distance, key: colliderKey(found), found };
          })
        : this.casts
            .near({ center: ray.origin, radius: 1e-4, halfAxis: ZERO, margin: 0 }, filter)
            .find(({ distance }) => distance < 0);
    if (around) return this.describe({ ...around, distance: 0, point: ray.origin, normal: scale(ray.direction, -1) });
    return this.describe(ray.length > 0 ? this.casts.ray(ray, filter) : undefined);
  }

  findContacts(query: ContactQuery): Contact[] {
    return this.casts
      .near(query, this.filterFor(query))
      .map((found) => ({ ...this.hitOf(found), gap: found.distance }));
  }

  findOverlaps(query: ContactQuery): Overlap[] {
    const { triggers, solids } = this.casts.overlaps(query, this.filterFor(query));
    const { raw, watch } = this;
    const overlap = (isSensor: boolean) => (found: Found) => ({ ...this.hitOf(found), gap: found.distance, isSensor });
    return [
      ...triggers.filter(({ body, shape }) => !watch.marks.at(body, shape)).map(overlap(true)),
      ...solids.filter(({ body }) => raw.HP_Body_GetMotionType(body)[1] === raw.MotionType.DYNAMIC).map(overlap(false)),
    ];
  }

  stepReport(id: BodyId): StepReport | undefined {
    return this.capsuleOf(id)?.report;
  }

  gravity(): Vec3 {
    this.checkAlive();
    return this.worldGravity ? toVec3(this.worldGravity) : gravityOf(this.raw, this.world);
  }

  setLinearVelocity(id: BodyId, velocity: Vec3): void {
    this.raw.HP_Body_SetLinearVelocity(this.rigidBody(id), toHavok(velocity));
  }

  setAngularVelocity(id: BodyId, spin: Vec3): void {
    this.raw.HP_Body_SetAngularVelocity(this.rigidBody(id), toHavok(spin));
  }

  setLoad(character: BodyId, load: Load | undefined): void {
    this.loads.set(character, load);
  }

  setCapsule(id: BodyId, size: CapsuleBody): void {
    const capsule = this.capsuleOf(id) ?? new Capsule(this.raw, this.find(id), size, false);
    this.capsules.set(id, capsule);
    const top = ({ offset, radius, cylinderHeight }: CapsuleBody): number => offset + radius + cylinderHeight / 2;
    const growth = top(size) - top(capsule.size);
    capsule.set(size);
    this.setPosition(id, size.position);
    if (growth > 0) this.liftProps(id, size);
  }

  setPosition(id: BodyId, position: Vec3): void {
    const [body, capsule] = [this.rigidBody(id), this.capsuleOf(id)];
    const old = this.raw.HP_Body_GetPosition(body)[1];
    this.raw.HP_Body_SetPosition(body, toHavok(position));
    if (capsule) capsule.left ??= old;
    if (capsule && length(add(position, old, -1)) > capsule.size.radius) this.teleported.add(capsule);
  }

  setSolid(id: BodyId, isSolid: boolean): void {
    this.capsuleOf(id)?.setSolid(isSolid);
  }

  releaseCapsule(id: BodyId): void {
    this.capsuleOf(id)?.release();
    this.loads.set(id, undefined);
  }

  setPassesOneWay(id: BodyId, passes: boolean): void {
    this.capsuleOf(id)?.setPassesOneWay(passes);
  }

  setUpright(id: BodyId, up: Vec3): void {
    this.capsuleOf(id)?.standUp(up);
  }

  /** A collider has the id of its body. */
  setIgnored(character: BodyId, other: Obstacle, isIgnored: boolean): void {
    const [capsule, id] = [this.capsuleOf(character), "body" in other ? other.body : other.collider];
    const known = this.watch.find(id);
    if (isIgnored && !known) throw notInWorld(id);
    capsule?.ignored[isIgnored ? "add" : "delete"](id);
    if (capsule && known) this.ignoring.set(capsule.known, known, isIgnored);
  }

  spawnCapsule(size: CapsuleBody): BodyId {
    this.checkAlive();
    const known = this.watch.know(this.havok.HP_Body_Create()[1]);
    const capsule = new Capsule(this.raw, known, size, true);
    this.capsules.set(known.id, capsule);
    capsule.set(size);
    this.raw.HP_Body_SetPosition(known.body, toHavok(size.position));
    this.havok.HP_World_AddBody(this.world, known.body, false);
    return known.id;
  }

  /** A body that was yours leaves the world, and is still yours to release. */
  despawn(id: BodyId): void {
    const [body, isOwn] = [this.rigidBody(id), this.capsuleOf(id)?.isOwn];
    this.havok.HP_World_RemoveBody(this.world, body);
    this.forget(id);
    if (isOwn) this.havok.HP_Body_Release(body);
  }

  step(dt: number): void {
    this.checkAlive();
    checkStep(dt);
    if (dt === 0) return;
    this.havok.HP_World_SetIdealStepTime(this.world, dt);
    this.havok.HP_World_Step(this.world, dt);
  }

  /**
   * The rotation of a character's body, while that is the game's.
   * @internal
   */
  rotationIfReleased(id: BodyId): Quat | undefined {
    return this.capsuleOf(id)?.isReleased ? this.raw.HP_Body_GetOrientation(this.rigidBody(id))[1] : undefined;
  }

  /** @internal */
  protected readPlacement(id: BodyId): Placement | undefined {
    const known = this.known(id);
    return known && placementOf(this.raw, known, this.tracker.dt);
  }

  /** @internal */
  protected put(id: BodyId, pose: Transform): void {
    const known = this.known(id);
    if (known) this.raw.HP_Body_SetQTransform(known.body, toPose(pose));
  }

  private beginStep(dt: number): void {
    this.stepListener?.before(dt);
    this.ignoring.tie();
    this.loads.apply(dt);
    // Havok asks the filters of a pair only when it makes that, and a new shape makes it anew.
    const hasNewFilter = this.filterChanges !== this.watch.filterChanges;
    [this.afterStep, this.filterChanges] = [[], this.watch.filterChanges];
    for (const [id, capsule] of this.capsules) {
      capsule.left = undefined;
      if (hasNewFilter && this.known(id)) capsule.refit();
      if (!this.watch.find(id)) this.forget(id);
      else if (capsule.known.isInWorld && !capsule.isReleased)
        this.afterStep.push(
          watchStep(this.raw, this.world, capsule, dt, (...place) => this.findContacts(capsule.around(...place))),
        );
    }
  }

  private endStep(): void {
    for (const finish of this.afterStep) finish();
    this.teleported.clear();
    this.tracker.noteStep();
    this.stepListener?.after();
  }

  private checkAlive(): void {
    if (this.isDestroyed) throw new SurefootError("the backend was destroyed");
  }

  private forget(id: BodyId): void {
    const capsule = this.capsules.get(id);
    capsule?.destroy();
    if (capsule) this.teleported.delete(capsule);
    this.capsules.delete(id);
    this.ignoring.remove(({ own }) => own.id === id);
    this.loads.set(id, undefined);
    this.tracker.forget(id);
  }

  private known(id: BodyId): KnownBody | undefined {
    const known = this.isDestroyed ? undefined : this.watch.find(id);
    return known?.isInWorld ? known : undefined;
  }

  private find(id: BodyId): KnownBody {
    const known = this.known(id);
    if (known) return known;
    this.checkAlive();
    throw new SurefootError(staleBody(id));
  }

  private capsuleOf(id: BodyId): Capsule | undefined {
    this.find(id);
    return this.capsules.get(id);
  }

  /** Havok parts bodies at 0.3 m/s, and a character that stands up under a light prop would wait for that. */
  private liftProps(caster: BodyId, { position, up, offset, radius, cylinderHeight, mass }: CapsuleBody): void {
    const head = { center: add(position, up, offset + cylinderHeight / 2), radius, halfAxis: ZERO, margin: 0, caster };
    for (const { gap, normal, point, surface } of this.findContacts(head)) {
      if (surface?.kind !== "dynamic" || surface.body === undefined || (surface.mass ?? mass) >= mass) continue;
      const lacking = -gap * PARTING_RATE + dot(surface.linearVelocity ?? ZERO, normal);
      const impulse = scale(normal, -lacking * (surface.mass ?? 0));
      if (lacking > 0)
        this.raw.HP_Body_ApplyImpulse(this.rigidBody(surface.body), toHavok(surface.center ?? point), toHavok(impulse));
    }
  }

  /** Havok finds a body at a new place once it has left the world and come back. That would lose the game's joints. */
  private showTeleported(caster: Capsule | undefined): void {
    for (const capsule of this.teleported) {
      if (capsule === caster) continue;
      const { body, isInWorld, joints } = capsule.known;
      this.teleported.delete(capsule);
      if (!isInWorld || joints.size > 0) continue;
      this.havok.HP_World_RemoveBody(this.world, body);
      this.havok.HP_World_AddBody(this.world, body, false);
    }
  }

  /** What the ray's caster would collide with, or what is marked as `kind`. */
  private filterFor({ caster, skipsOneWay }: Pick<Ray, "caster" | "skipsOneWay">, kind?: MarkKind): Filter {
    this.checkAlive();
    const { raw, watch } = this;
    const own = caster === undefined ? undefined : this.find(caster);
    const capsule = own && this.capsules.get(own.id);
    if (this.teleported.size > 0) this.showTeleported(capsule);
    const tied = (own ? jointsOf(raw, own) : []).filter(
      ({ constraint }) => !raw.HP_Constraint_GetCollisionsEnabled(constraint)[1],
    );
    const accepts = ({ body, shape }: Found): boolean => {
      const [other, marked] = [watch.know(body), kind || skipsOneWay ? watch.marks.at(body, shape)?.kind : undefined];
      if (capsule?.ignored.has(other.id) || tied.some(({ parent, child }) => parent === other || child === other))
        return false;
      return kind ? marked === kind : marked !== "one_way";
    };
    const [membership, mask] = capsule?.filter ?? [ALL, ALL];
    return {
      info: [membership, (mask | ONE_WAY_GROUP) >>> 0],
      own: own?.body,
      seesTriggers: kind !== undefined,
      accepts,
    };
  }

  private describe(found: Found | undefined): Hit | undefined {
    return found && this.hitOf(found);
  }

  private hitOf({ distance, point, normal, body, shape }: Found): Hit {
    const [{ tracker }, known] = [this, this.watch.know(body)];
    tracker.see(known.id);
    const surface = surfaceOf(this.raw, this.loads, known, this.watch.marks.at(body, shape), tracker.isTicking);
    return { distance, point, normal, surface: tracker.carry(known.id, surface, point), collider: known.id };
  }
}
