import type * as Rapier from "@dimforge/rapier3d-compat";

import type {
  Backend,
  BodyId,
  BodyState,
  CapsuleBody,
  ColliderId,
  Contact,
  ContactQuery,
  Hit,
  Load,
  Mark,
  MarkKind,
  Obstacle,
  Ray,
  StepReport,
  Sweep,
} from "../backend.js";
import { Bridge, HANDLERS } from "../bridge.js";
import type { Handlers } from "../bridge.js";
import { SurefootError, checkObject, checkStep, notInWorld, staleBody } from "../error.js";
import {
  MARK_KINDS,
  putBodyState,
  putContactQuery,
  putStepReport,
  putSurface,
  putSweep,
  readCapsuleContact,
  readHit,
} from "../generated.js";
import { checkedMark } from "../marks.js";
import { TrackingBackend } from "../tracked.js";
import type { Placement } from "../tracker.js";
import type { Vec3, Vec3Like } from "../vector.js";
import { core } from "../wasm.js";
import { Capsule, ONE_WAY_GROUP, collidersOf } from "./capsule.js";
import { POINT, TURN, fromPoint, fromRotation, toPoint } from "./convert.js";
import type { RapierModule } from "./convert.js";
import { Gatherer } from "./gather.js";
import { Loads } from "./loads.js";
import { Registry } from "./registry.js";
import type { KnownBody } from "./registry.js";
import { reportOn } from "./report.js";
import { COMPUTE_IMPULSE, Steps } from "./steps.js";
import { placementOf, surfaceOf } from "./surface.js";

/**
 * A backend over your own Rapier world. In each tick, move your platforms, update the characters, step the world by the
 * same `dt`, and sync them.
 */
export class RapierBackend extends TrackingBackend implements Backend {
  /** Hooks that skip what characters ignore. Any `world.step` does that by itself. */
  readonly hooks: Rapier.PhysicsHooks = {
    filterContactPair: (first, second) => (this.ignores(first, second) ? null : COMPUTE_IMPULSE),
    filterIntersectionPair: () => true,
  };
  /** @internal */
  readonly [HANDLERS]: Handlers;
  /** @internal */
  readonly registry: Registry;
  /** @internal */
  readonly steps: Steps;
  private readonly gatherer: Gatherer;
  private readonly loads: Loads;
  private readonly bridge: Bridge;
  private isDestroyed = false;

  constructor(
    private readonly rapier: RapierModule,
    private world: Rapier.World,
  ) {
    super();
    this.registry = new Registry(world.colliders, world.bodies);
    this.steps = new Steps(rapier, world, this.registry);
    this.gatherer = new Gatherer(world, this.registry, this.tracker, (id) => this.find(id));
    this.loads = new Loads((id) => this.known(id)?.body);
    this[HANDLERS] = this.makeHandlers();
    this.bridge = new Bridge(this);
  }

  /**
   * Goes over to a world that was restored from a snapshot of its own. Ids, marks and what is ignored stay, and so do the
   * characters: `restore` them next.
   */
  setWorld(world: Rapier.World): void {
    checkObject("the world", (world as Partial<Rapier.World> | undefined)?.colliders, "a `World` that was not freed");
    if (this.isDestroyed) this.checkAlive();
    this.world = this.gatherer.world = world;
    this.registry.moveTo(world);
    this.steps.moveTo(world);
    this.loads.forget();
    this.tracker.clear();
    for (const known of this.registry.bodies.values())
      known.capsule =
        known.capsule && world.colliders.contains(known.capsule.collider.handle)
          ? known.capsule.restoredAs(world, known.body)
          : undefined;
  }

  /** The id of a body of yours: for a character to take it over, to follow it or to ignore it. Hits give the same. */
  track(body: Rapier.RigidBody): BodyId {
    this.checkAlive();
    checkObject("the body", body, "a `RigidBody`");
    if (!body.isValid()) throw new SurefootError("the body is not in the physics world: was it removed?");
    return this.registry.body(body).id;
  }

  /** The id that hits and contacts give for a collider. */
  colliderId(collider: Rapier.Collider): ColliderId {
    this.checkAlive();
    return this.registry.collider(collider).id;
  }

  /** The body with this id, such as a character's. */
  rigidBody(id: BodyId): Rapier.RigidBody {
    return this.find(id).body;
  }

  /** The collider with this id, unless it was removed. */
  collider(id: ColliderId): Rapier.Collider | undefined {
    const collider = this.isFreed ? undefined : this.registry.colliders.get(id)?.collider;
    return collider?.isValid() ? collider : undefined;
  }

  /**
   * Marks a collider. Water becomes a sensor, and a one-way platform a member of the solver group `ONE_WAY_GROUP` alone.
   * Another mark, or none, undoes that.
   */
  setMark(collider: Rapier.Collider, mark: Mark<Vec3Like> | undefined): void {
    this.checkAlive();
    checkObject("the collider", collider, "a `Collider`");
    const [known, checked] = [this.registry.collider(collider), mark && checkedMark(mark)];
    if (known.mark?.kind === "water") collider.setSensor(known.unmarked?.isSensor ?? false);
    if (known.mark?.kind === "one_way") collider.setSolverGroups(known.unmarked?.groups ?? 0xffffffff);
    // In a restored world, a one-way platform comes with the group that its mark gave it.
    const groups = collider.solverGroups() | (collider.solverGroups() >>> 16 === ONE_WAY_GROUP ? 0xffff0000 : 0);
    [known.mark, known.unmarked] = [checked, { groups: groups >>> 0, isSensor: collider.isSensor() }];
    if (mark?.kind === "water") collider.setSensor(true);
    if (mark?.kind === "one_way")
      collider.setSolverGroups(((ONE_WAY_GROUP << 16) | (collider.solverGroups() & 0xffff)) >>> 0);
  }

  /** Takes the characters' weights off until their next updates. Call it before `world.takeSnapshot()`, which would keep them for good. */
  releaseLoads(): void {
    this.checkAlive();
    this.loads.clear();
  }

  /** Whether the solver should skip a pair of colliders, because one is a character's that ignores the other. */
  ignores(first: Rapier.ColliderHandle, second: Rapier.ColliderHandle): boolean {
    return this.steps.ignores(first, second);
  }

  /** Removes every character's body, and frees what the backend holds. The world stays yours. */
  destroy(): void {
    if (!this.isFreed)
      for (const { id, capsule, body } of [...this.registry.bodies.values()])
        if (capsule && !capsule.isReleased && body.isValid()) this.despawn(id);
    this.registry.clear();
    this.steps.destroy();
    this.tracker.clear();
    this.isDestroyed = true;
  }

  bodyState(id: BodyId): BodyState | undefined {
    const body = this.known(id)?.body;
    return (
      body && {
        position: fromPoint(body.translation()),
        velocity: fromPoint(body.linvel()),
        disabled: !body.isEnabled(),
        rotation: fromRotation(body.rotation()),
      }
    );
  }

  castRay(ray: Ray): Hit | undefined {
    return this.cast({ ...ray, radius: 0, halfAxis: [0, 0, 0] });
  }

  castShape(sweep: Sweep): Hit | undefined {
    return this.cast(sweep);
  }

  castMarked(ray: Ray, kind: MarkKind): Hit | undefined {
    return this.cast({ ...ray, radius: 0, halfAxis: [0, 0, 0] }, kind);
  }

  findContacts(query: ContactQuery): Contact[] {
    putContactQuery(core().slots.start(), query);
    return core().call(this.bridge, core().exports.find_contacts, this.bridge.world).list(readCapsuleContact);
  }

  stepReport(id: BodyId): StepReport | undefined {
    const report = reportOn(this.world, this.find(id));
    return report && { ...report, contactDeltaV: fromPoint(report.contactDeltaV) };
  }

  gravity(): Vec3 {
    this.checkAlive();
    return fromPoint(this.world.gravity);
  }

  setLinearVelocity(id: BodyId, velocity: Vec3): void {
    this.find(id).body.setLinvel(toPoint(velocity), true);
  }

  setAngularVelocity(id: BodyId, spin: Vec3): void {
    this.find(id).body.setAngvel(toPoint(spin), true);
  }

  setLoad(character: BodyId, load: Load | undefined): void {
    this.loads.set(character, load);
  }

  setCapsule(id: BodyId, capsule: CapsuleBody): void {
    const known = this.find(id);
    if (!known.capsule?.collider.isValid()) known.capsule = new Capsule(this.rapier, this.world, known.body);
    known.capsule.set(capsule);
    this.registry.collider(known.capsule.collider);
    this.noteTeleport(known, capsule.position);
  }

  setPosition(id: BodyId, position: Vec3): void {
    const known = this.find(id);
    known.body.setTranslation(toPoint(position), true);
    this.noteTeleport(known, position);
  }

  setSolid(id: BodyId, solid: boolean): void {
    this.find(id).capsule?.setSolid(solid);
  }

  releaseCapsule(id: BodyId): void {
    this.find(id).capsule?.release();
  }

  setPassesOneWay(id: BodyId, passes: boolean): void {
    this.find(id).capsule?.setPassesOneWay(passes);
  }

  setUpright(id: BodyId, up: Vec3): void {
    this.find(id).capsule?.standUp(up);
  }

  setIgnored(character: BodyId, other: Obstacle, ignored: boolean): void {
    const [known, id] = [this.find(character), "body" in other ? other.body : other.collider];
    if (ignored && !("body" in other ? this.known(id) : this.collider(id))) throw notInWorld(id);
    known.ignored ??= new Set();
    if (ignored) known.ignored.add(id);
    else known.ignored.delete(id);
    this.steps.ignoring.add(known);
    this.steps.watch();
  }

  spawnCapsule(capsule: CapsuleBody): BodyId {
    this.checkAlive();
    const body = this.world.createRigidBody(
      this.rapier.RigidBodyDesc.dynamic()
        .setCanSleep(false)
        .setTranslation(...capsule.position),
    );
    const { id } = this.registry.body(body);
    this.setCapsule(id, capsule);
    return id;
  }

  despawn(id: BodyId): void {
    const known = this.find(id);
    this.setLoad(id, undefined);
    for (const own of collidersOf(known.body)) this.registry.forgetCollider(this.registry.collider(own));
    this.registry.forgetBody(known);
    this.tracker.forget(id);
    this.world.removeRigidBody(known.body);
  }

  /** For a game that has no events and no hooks of its own. */
  step(dt: number): void {
    this.checkAlive();
    checkStep(dt);
    if (dt === 0) return;
    this.world.timestep = dt;
    this.world.step();
    this.tracker.noteStep();
  }

  /** @internal */
  protected placementOf(id: ColliderId): Placement | undefined {
    const known = this.isFreed ? undefined : this.registry.colliders.get(id);
    return known && placementOf(known);
  }

  /**
   * React Three Rapier's world is a stand-in, behind which another can have come.
   * @internal
   */
  followWorld(): void {
    const { colliders } = this.world as Partial<Rapier.World>;
    if (colliders && colliders !== this.registry.set && !this.isDestroyed) this.setWorld(this.world);
  }

  private get isFreed(): boolean {
    this.followWorld();
    return this.isDestroyed || !(this.world as Partial<Rapier.World>).colliders;
  }

  private checkAlive(): void {
    if (this.isFreed)
      throw new SurefootError(this.isDestroyed ? "the backend was destroyed" : "the Rapier world was freed");
  }

  private known(id: BodyId): KnownBody | undefined {
    const known = this.isFreed ? undefined : this.registry.bodies.get(id);
    return known?.body.isValid() ? known : undefined;
  }

  private find(id: BodyId): KnownBody {
    const known = this.known(id);
    if (known) return known;
    this.checkAlive();
    throw new SurefootError(staleBody(id));
  }

  /** The broad phase has a capsule where the last step left it. */
  private noteTeleport({ capsule }: KnownBody, position: Vec3): void {
    if (!capsule) return;
    const [x, y, z] = fromPoint(capsule.collider.translation());
    if (Math.hypot(x - position[0], y - position[1], z - position[2]) > capsule.radius + Math.hypot(...capsule.end))
      this.registry.markUnseen(this.registry.collider(capsule.collider));
  }

  private cast(sweep: Sweep, kind?: MarkKind): Hit | undefined {
    this.checkAlive();
    putSweep(core().slots.start(), sweep).putOptional(kind && MARK_KINDS.indexOf(kind));
    const slots = core().call(this.bridge, core().exports.cast, this.bridge.world);
    return slots.flag() ? readHit(slots) : undefined;
  }

  /** The calls of every tick, which make no objects. */
  private makeHandlers(): Handlers {
    const state = {
      position: { ...POINT },
      velocity: { ...POINT },
      disabled: false,
      rotation: undefined as BodyState["rotation"],
    };
    return {
      bodyState: (slots) => {
        const known = this.known(slots.whole());
        if (!known) return false;
        const { body, capsule } = known;
        state.position = body.translation(state.position);
        state.velocity = body.linvel(state.velocity);
        state.disabled = !body.isEnabled();
        state.rotation = capsule?.isReleased === false ? undefined : fromRotation(body.rotation(TURN));
        return Boolean(putBodyState(slots.start(), state));
      },
      gravity: (slots) => Boolean(slots.putPoint(this.world.gravity)),
      gather: (slots) => this.gatherer.gather(slots),
      describe: (slots) => {
        const known = this.registry.colliders.get(slots.whole());
        if (!known) return false;
        const [point, dt] = [slots.vector(), slots.optional() ?? this.world.timestep];
        const surface = this.tracker.carry(known.id, surfaceOf(known, dt, this.tracker.hasSeen(known.id)), point);
        if (surface.kind === "dynamic" && this.tracker.isTicking) this.steps.noteProp();
        return Boolean(putSurface(slots.start(), surface));
      },
      stepReport: (slots) => {
        const report = reportOn(this.world, this.find(slots.whole()));
        return Boolean(report && putStepReport(slots.start(), report));
      },
      setLinearVelocity: (slots) => {
        this.find(slots.whole()).body.setLinvel(slots.point(POINT), true);
        return false;
      },
    };
  }
}
