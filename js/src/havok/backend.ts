import type { FilterInfo, HP_BodyId, HP_ShapeId, HP_WorldId, Quaternion } from "@babylonjs/havok";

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
  Ray,
  Surface,
  Sweep,
} from "../backend.js";
import { SurefootError, checkObject, checkStep, staleBody } from "../error.js";
import { checkedMark } from "../marks.js";
import { ZERO, add, invert, multiply, rotate, scale, turnBetween } from "../vector.js";
import type { Vec3, Vec3Like } from "../vector.js";
import { waterAround } from "../water.js";
import { Casts, toHavok } from "./casts.js";
import type { Filter, Found, HavokModule } from "./casts.js";
import { Loads } from "./loads.js";

/** The membership of one-way platforms. A character that heeds surfaces leaves it out of its mask. */
export const ONE_WAY_GROUP = 1 << 30;
const ALL = 0xffffffff;

/** A body that has an id of the backend's own. Havok uses its ids again, so it is known by its shape too. */
interface Tracked {
  body: HP_BodyId;
  shape: HP_ShapeId;
  /** If it is a character's. */
  character?: {
    capsule: CapsuleBody;
    /** The capsule's axis in the body's own axes. */
    axis: Vec3;
    filter: FilterInfo;
    isSolid: boolean;
    isReleased: boolean;
    /** Whether it passes through one-way platforms while it is released. */
    isPassing?: boolean;
  };
  /** Whether the backend has made the body. */
  isOwn: boolean;
}

function keyOf(id: [bigint]): number {
  return Number(id[0]);
}

/** Bodies can share a shape, and one body can have several. */
function colliderKey({ body, shape }: Found): string {
  return `${String(body[0])} ${String(shape[0])}`;
}

/**
 * A backend over your own Havok world: in Babylon.js, `plugin.world`. In each tick, move your platforms, update the
 * characters, step the world by the same `dt`, and sync them.
 */
export class HavokBackend implements Backend {
  private readonly casts: Casts;
  private readonly loads: Loads;
  /** Tracked bodies have odd ids, which are never used twice. Any other has twice its id in Havok. */
  private readonly tracked = new Map<BodyId, Tracked>();
  private readonly ids = new Map<number, BodyId>();
  /** By the shape. */
  private readonly marks = new Map<number, { mark: Required<Mark>; membership: number }>();
  private readonly markCounts: Partial<Record<MarkKind, number>> = {};
  private nextId = 1;
  /** The length of the coming step, as the latest cast gave it. */
  private dt = 1 / 60;
  private isDestroyed = false;

  /** Havok cannot be asked for its gravity: give the world's, and set `worldGravity` if you change that. */
  constructor(
    private readonly havok: HavokModule,
    private readonly world: HP_WorldId,
    public worldGravity: Vec3Like = [0, -9.81, 0],
  ) {
    this.casts = new Casts(havok, world);
    this.loads = new Loads(havok, (id) => this.bodyOf(id));
  }

  /** The id of a body of yours, for a character to take it over or to follow it. In Babylon.js, give `body._pluginData.hpBodyId`. */
  track(body: HP_BodyId): BodyId {
    this.checkAlive();
    checkObject("the body", body, "an `HP_BodyId`");
    const known = this.ids.get(keyOf(body));
    if (known !== undefined && this.bodyOf(known)) return known;
    const [result, shape] = this.havok.HP_Body_GetShape(body);
    if (result !== this.havok.Result.RESULT_OK)
      throw new SurefootError("the body is not in the physics world: was it removed?");
    return this.remember({ body, shape, isOwn: false });
  }

  /** Havok's id of the body with this one, such as a character's. */
  rigidBody(id: BodyId): HP_BodyId {
    const body = this.bodyOf(id);
    if (body) return body;
    this.checkAlive();
    throw new SurefootError(staleBody(id));
  }

  /**
   * Marks a shape, on every body that has it; take the mark off before you release the shape. Water becomes a trigger, and
   * a one-way platform a member of `ONE_WAY_GROUP` alone. Another mark, or none, undoes that.
   */
  setMark(shape: HP_ShapeId, mark: Mark<Vec3Like> | undefined): void {
    this.checkAlive();
    checkObject("the shape", shape, "an `HP_ShapeId`");
    const [{ havok }, checked, old] = [this, mark && checkedMark(mark), this.marks.get(keyOf(shape))];
    const [now, mask] = havok.HP_Shape_GetFilterInfo(shape)[1];
    const membership = old?.mark.kind === "one_way" ? old.membership : now;
    havok.HP_Shape_SetFilterInfo(shape, [mark?.kind === "one_way" ? ONE_WAY_GROUP : membership, mask]);
    if (mark?.kind === "water" || old?.mark.kind === "water") havok.HP_Shape_SetTrigger(shape, mark?.kind === "water");
    if (old) this.markCounts[old.mark.kind] = (this.markCounts[old.mark.kind] ?? 0) - 1;
    if (checked) this.markCounts[checked.kind] = (this.markCounts[checked.kind] ?? 0) + 1;
    if (checked) this.marks.set(keyOf(shape), { mark: checked, membership });
    else this.marks.delete(keyOf(shape));
  }

  /** Sets what a character is a member of, and what it collides with. It starts with its body's, or else with all. */
  setFilter(id: BodyId, membership: number, mask: number): void {
    const tracked = this.find(id);
    if (tracked.character) tracked.character.filter = [membership >>> 0, mask >>> 0];
    this.reshape(tracked);
  }

  /** Removes every character's body, and frees what the backend holds. The world stays yours. */
  destroy(): void {
    if (this.isDestroyed) return;
    for (const [id, { character, isOwn }] of [...this.tracked])
      if (character && (isOwn || !character.isReleased) && this.bodyOf(id)) this.despawn(id);
    for (const id of [...this.tracked.keys()]) this.forget(id);
    this.casts.destroy();
    this.isDestroyed = true;
  }

  bodyState(id: BodyId): BodyState | undefined {
    const body = this.bodyOf(id);
    return (
      body && {
        position: this.havok.HP_Body_GetPosition(body)[1],
        velocity: this.havok.HP_Body_GetLinearVelocity(body)[1],
      }
    );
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
    if (!this.markCounts[kind]) return undefined;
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

  gravity(): Vec3 {
    const gravity = this.worldGravity;
    return "x" in gravity ? [gravity.x, gravity.y, gravity.z] : gravity;
  }

  setLinearVelocity(id: BodyId, velocity: Vec3): void {
    this.havok.HP_Body_SetLinearVelocity(this.rigidBody(id), toHavok(velocity));
  }

  setLoad(character: BodyId, load: Load | undefined): void {
    this.loads.set(character, load, this.dt);
  }

  setCapsule(id: BodyId, capsule: CapsuleBody): void {
    const [{ havok }, tracked] = [this, this.find(id)];
    const { body, shape, character: old } = tracked;
    const filter = old?.filter ?? (keyOf(shape) === 0 ? [ALL, ALL] : havok.HP_Shape_GetFilterInfo(shape)[1]);
    const axis = rotate(invert(havok.HP_Body_GetOrientation(body)[1]), capsule.up);
    this.reshape(tracked, { capsule, axis, filter, isSolid: old?.isSolid ?? true, isReleased: false });
    havok.HP_Body_SetMotionType(body, havok.MotionType.DYNAMIC);
    // An inertia of zero is an endless one.
    havok.HP_Body_SetMassProperties(body, [[0, 0, 0], capsule.mass, [0, 0, 0], [0, 0, 0, 1]]);
    havok.HP_Body_SetAngularVelocity(body, [0, 0, 0]);
    havok.HP_Body_SetLinearDamping(body, 0);
    havok.HP_Body_SetGravityFactor(body, 0);
    havok.HP_Body_SetActivationControl(body, havok.ActivationControl.ALWAYS_ACTIVE);
    this.setPosition(id, capsule.position);
  }

  setPosition(id: BodyId, position: Vec3): void {
    this.havok.HP_Body_SetPosition(this.rigidBody(id), toHavok(position));
  }

  setSolid(id: BodyId, isSolid: boolean): void {
    const tracked = this.find(id);
    this.reshape(tracked, tracked.character && { ...tracked.character, isSolid });
  }

  releaseCapsule(id: BodyId): void {
    const [{ havok }, tracked] = [this, this.find(id)];
    if (!tracked.character) return;
    this.reshape(tracked, { ...tracked.character, isReleased: true, isPassing: false });
    const [center, , inertia, axes] = havok.HP_Shape_BuildMassProperties(tracked.shape)[1];
    havok.HP_Body_SetMassProperties(tracked.body, [center, tracked.character.capsule.mass, inertia, axes]);
    havok.HP_Body_SetGravityFactor(tracked.body, 1);
    havok.HP_Body_SetActivationControl(tracked.body, havok.ActivationControl.SIMULATION_CONTROLLED);
  }

  setPassesOneWay(id: BodyId, isPassing: boolean): void {
    const tracked = this.find(id);
    if (tracked.character?.isReleased && tracked.character.isPassing !== isPassing)
      this.reshape(tracked, { ...tracked.character, isPassing });
  }

  setUpright(id: BodyId, up: Vec3): void {
    const { body, character } = this.find(id);
    const rotation = this.havok.HP_Body_GetOrientation(body)[1];
    if (character)
      this.havok.HP_Body_SetOrientation(
        body,
        multiply(turnBetween(rotate(rotation, character.axis), up), rotation) as Quaternion,
      );
  }

  spawnCapsule(capsule: CapsuleBody): BodyId {
    this.checkAlive();
    const [, body] = this.havok.HP_Body_Create();
    const id = this.remember({ body, shape: this.havok.HP_Body_GetShape(body)[1], isOwn: true });
    this.setCapsule(id, capsule);
    this.havok.HP_World_AddBody(this.world, body, false);
    return id;
  }

  /** A body that was yours leaves the world, and is still yours to release. */
  despawn(id: BodyId): void {
    const { body, isOwn } = this.find(id);
    this.setLoad(id, undefined);
    this.havok.HP_World_RemoveBody(this.world, body);
    if (isOwn) this.havok.HP_Body_Release(body);
    this.forget(id);
  }

  step(dt: number): void {
    this.checkAlive();
    checkStep(dt);
    if (dt === 0) return;
    this.havok.HP_World_SetIdealStepTime(this.world, dt);
    this.havok.HP_World_Step(this.world, dt);
  }

  private checkAlive(): void {
    if (this.isDestroyed) throw new SurefootError("the backend was destroyed");
  }

  private remember(tracked: Tracked): BodyId {
    const [id, old] = [this.nextId, this.ids.get(keyOf(tracked.body))];
    if (old !== undefined) this.forget(old);
    this.nextId += 2;
    this.tracked.set(id, tracked);
    this.ids.set(keyOf(tracked.body), id);
    return id;
  }

  private forget(id: BodyId): void {
    const tracked = this.tracked.get(id);
    if (!tracked) return;
    if (tracked.character) this.havok.HP_Shape_Release(tracked.shape);
    this.tracked.delete(id);
    this.ids.delete(keyOf(tracked.body));
  }

  private bodyOf(id: BodyId): HP_BodyId | undefined {
    const tracked = this.tracked.get(id);
    if (this.isDestroyed || (id % 2 === 1 && !tracked)) return undefined;
    const body = tracked?.body ?? [BigInt(id / 2)];
    const [result, shape] = this.havok.HP_Body_GetShape(body);
    return result === this.havok.Result.RESULT_OK && (!tracked || shape[0] === tracked.shape[0]) ? body : undefined;
  }

  private find(id: BodyId): Tracked {
    this.rigidBody(id);
    const tracked = this.tracked.get(id);
    if (!tracked) throw new SurefootError(`body ${String(id)} needs the id that \`track\` gives for it`);
    return tracked;
  }

  /** Makes the body's shape anew, as `character` has it. Havok reads a shape's filter and material when it is set. */
  private reshape(tracked: Tracked, character = tracked.character): void {
    if (!character) return;
    const [{ havok }, { capsule, axis, filter, isSolid, isReleased, isPassing }] = [this, character];
    const end = (side: number): Vec3 => scale(axis, capsule.offset + (side * capsule.cylinderHeight) / 2);
    const [, shape] =
      capsule.cylinderHeight > 0
        ? havok.HP_Shape_CreateCapsule(toHavok(end(-1)), toHavok(end(1)), capsule.radius)
        : havok.HP_Shape_CreateSphere(toHavok(end(0)), capsule.radius);
    const mask = (isReleased ? isPassing : capsule.passesOneWay) ? filter[1] & ~ONE_WAY_GROUP : filter[1];
    havok.HP_Shape_SetFilterInfo(shape, isSolid ? [filter[0], mask >>> 0] : [0, 0]);
    // A product outranks every other rule.
    const [friction, rule] = isReleased
      ? [0.5, havok.MaterialCombine.GEOMETRIC_MEAN]
      : [0, havok.MaterialCombine.MULTIPLY];
    havok.HP_Shape_SetMaterial(shape, [friction, friction, 0, rule, rule]);
    havok.HP_Body_SetShape(tracked.body, shape);
    if (tracked.character) havok.HP_Shape_Release(tracked.shape);
    Object.assign(tracked, { shape, character });
  }

  /** What the ray's caster would collide with, or what is marked as `kind`. */
  private filterFor({ caster, skipsOneWay, dt }: Pick<Ray, "caster" | "skipsOneWay" | "dt">, kind?: MarkKind): Filter {
    this.checkAlive();
    this.dt = dt ?? this.dt;
    const own = caster === undefined ? undefined : this.find(caster);
    const [membership, mask] = own?.character?.filter ?? [ALL, ALL];
    const accepts = (found: Found): boolean => {
      const marked = this.markOf(found)?.kind;
      return kind ? marked === kind : !(skipsOneWay && marked === "one_way");
    };
    return {
      info: [membership, (mask | ONE_WAY_GROUP) >>> 0],
      own: own?.body,
      seesTriggers: kind !== undefined,
      accepts,
    };
  }

  /** That of the shape that was hit, or else of the container that it is in. */
  private markOf({ body, shape }: Found): Required<Mark> | undefined {
    if (this.marks.size === 0) return undefined;
    return (this.marks.get(keyOf(shape)) ?? this.marks.get(keyOf(this.havok.HP_Body_GetShape(body)[1])))?.mark;
  }

  private describe(found: Found | undefined): Hit | undefined {
    return found && this.hitOf(found);
  }

  private hitOf(found: Found): Hit {
    const [{ havok }, { distance, point, normal, body }, marked] = [this, found, this.markOf(found)];
    const tracked = this.ids.get(keyOf(body));
    const id = tracked !== undefined && this.bodyOf(tracked) ? tracked : 2 * keyOf(body);
    const [type, surface] = [havok.HP_Body_GetMotionType(body)[1], { body: id } as Surface];
    const hit = { distance, point, normal, surface, collider: id };
    if (type === havok.MotionType.STATIC && !marked) return hit;
    const [position, rotation] = havok.HP_Body_GetQTransform(body)[1];
    surface.mark = marked && { ...marked, conveyor: rotate(rotation, marked.conveyor) };
    if (type === havok.MotionType.STATIC) return hit;
    const [[center, mass], { linear, angular }] = [
      havok.HP_Body_GetMassProperties(body)[1],
      this.loads.motionOf(id, body),
    ];
    const character = this.tracked.get(id)?.character;
    const kind =
      type === havok.MotionType.KINEMATIC || mass === 0
        ? "kinematic"
        : character?.isReleased === false
          ? "character"
          : "dynamic";
    const motion = {
      center: add(position, rotate(rotation, center)),
      linearVelocity: linear,
      angularVelocity: angular,
    };
    return { ...hit, surface: { ...surface, ...motion, kind, mass: kind === "kinematic" ? 0 : mass } };
  }
}
