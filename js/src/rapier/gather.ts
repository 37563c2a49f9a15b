// Hands the core the shapes around a cast. Rapier's own sweeps iterate: their normals are off by degrees, and on a large box
// their distances by a centimetre. So its broad phase finds the colliders, and the core meets them exactly.

import type * as Rapier from "@dimforge/rapier3d-compat";

import { MARK_KINDS } from "../generated.js";
import type { Slots } from "../slots.js";
import { putTransform } from "../tracker.js";
import type { Tracker } from "../tracker.js";
import { IDENTITY, add, compose, inverse, length } from "../vector.js";
import type { Transform } from "../vector.js";
import { core } from "../wasm.js";
import { BODY, POINT, TURN, fromPoint, fromRotation, meet, toPoint, toRotation } from "./convert.js";
import type { KnownBody, KnownCollider, Registry } from "./registry.js";
import { KIND, TYPE } from "./shapes.js";
import { offsetOf, poseOf } from "./surface.js";

/** Rapier's `ActiveCollisionTypes` of a dynamic body with one of each `RigidBodyType`. */
const MEETS_DYNAMIC = [1, 2, 4, 8];
/** Further than any level reaches, in metres. */
const FAR = 1e9;
const ROUNDING = 1e-3;

export class Gatherer {
  private readonly center = { x: 0.5, y: 0.5, z: 0.5 };
  private readonly reach = { x: 0.5, y: 0.5, z: 0.5 };
  private readonly place = { x: 0.5, y: 0.5, z: 0.5 };
  private readonly turn = { x: 0.5, y: 0.5, z: 0.5, w: 0.5 };
  private readonly found: (Rapier.Collider | null)[] = [];
  private count = 0;
  private caster: KnownBody | undefined;
  /** The collision groups, the solver groups and the collision types of its capsule, if it has one. */
  private readonly own = { isThere: false, groups: 0, solverGroups: 0, types: 0 };
  /** The bodies that joints without contacts tie the caster to. */
  private readonly tied: Rapier.RigidBody[] = [];

  constructor(
    public world: Rapier.World,
    private readonly registry: Registry,
    private readonly tracker: Tracker,
    private readonly find: (id: number) => KnownBody,
  ) {}

  /** Answers the core's `gather`. */
  gather(slots: Slots): boolean {
    const { center, reach, registry } = this;
    const list = slots.whole();
    slots.point(center);
    slots.point(reach);
    reach.x = (reach.x - center.x) / 2;
    reach.y = (reach.y - center.y) / 2;
    reach.z = (reach.z - center.z) / 2;
    center.x += reach.x;
    center.y += reach.y;
    center.z += reach.z;
    this.caster = slots.flag() ? this.find(slots.whole()) : undefined;
    this.readCaster();
    this.findTied();
    registry.catchUp();
    if (registry.unseen.size > 0) this.dropSeen();
    this.search(center, reach);
    for (let index = 0; index < this.count; index++) {
      const collider = this.found[index];
      const known = collider && registry.collider(collider);
      if (known && !registry.unseen.has(known)) this.offer(known, list);
    }
    if (registry.unseen.size > 0)
      for (const known of registry.unseen) if (this.mayBeNear(known)) this.offer(known, list);
    return false;
  }

  private readonly note = (collider: Rapier.Collider | null): boolean => {
    this.found[this.count++] = collider;
    return true;
  };

  private search(center: Rapier.Vector, reach: Rapier.Vector): void {
    this.count = 0;
    this.world.collidersWithAabbIntersectingAabb(center, reach, this.note);
  }

  private readCaster(): void {
    const { own } = this;
    const capsule = this.caster?.capsule;
    own.isThere = capsule !== undefined;
    if (!capsule) return;
    own.groups = capsule.collider.collisionGroups();
    own.solverGroups = capsule.solverGroups(capsule.collider);
    own.types = capsule.collider.activeCollisionTypes();
  }

  private findTied(): void {
    const { caster, tied, world } = this;
    if (tied.length > 0) tied.length = 0;
    if (!caster || world.impulseJoints.len() === 0) return;
    world.impulseJoints.forEachJointHandleAttachedToRigidBody(caster.body.handle, (handle) => {
      const joint = world.impulseJoints.get(handle);
      if (joint && !joint.contactsEnabled()) tied.push(joint.body1(), joint.body2());
    });
  }

  /** A step tells the broad phase of all at once, so it has heard of them if it has of the latest. */
  private dropSeen(): void {
    const { unseen, latest } = this.registry;
    if (!latest || !latest.collider.isValid() || !latest.collider.isEnabled()) {
      for (const known of unseen)
        if (known.collider.isValid() && known.collider.isEnabled()) this.registry.latest = known;
        else unseen.delete(known);
      if (unseen.size > 0) this.dropSeen();
      return;
    }
    const capsule = latest.parent?.capsule;
    const at = capsule?.collider === latest.collider ? capsule.body.translation() : latest.collider.translation();
    // Until that step, it has a collider that was removed in the place of a new one.
    if (!capsule && length(add(poseOf(latest).position, fromPoint(at), -1)) > ROUNDING) return;
    const reach = capsule ? 0 : this.reachOf(latest);
    this.search(at, { x: reach, y: reach, z: reach });
    if (this.found.slice(0, this.count).includes(latest.collider)) unseen.clear();
  }

  /** How far from its origin the collider can reach. Only plain shapes are worth working that out for. */
  private reachOf(known: KnownCollider): number {
    if (known.parent?.capsule?.collider === known.collider) {
      const { center, end, radius } = known.parent.capsule;
      return Math.hypot(...center) + Math.hypot(...end) + radius;
    }
    const {
      halfExtents: half,
      radius = 0,
      halfHeight = 0,
      borderRadius = 0,
    } = known.collider.shape as Partial<Omit<Rapier.RoundCuboid, "type"> & Omit<Rapier.Capsule, "type">>;
    const size = half ? Math.hypot(half.x, half.y, half.z) : radius + halfHeight;
    return size > 0 ? size + borderRadius + known.collider.contactSkin() : FAR;
  }

  private mayBeNear(known: KnownCollider): boolean {
    if (!known.collider.isValid()) return false;
    const { center, reach } = this;
    const [at, own] = [toPoint(poseOf(known).position), this.reachOf(known)];
    return (
      Math.abs(at.x - center.x) <= reach.x + own &&
      Math.abs(at.y - center.y) <= reach.y + own &&
      Math.abs(at.z - center.z) <= reach.z + own
    );
  }

  private offer(known: KnownCollider, list: number): void {
    const { collider, parent, mark } = known;
    const { caster, own } = this;
    if (parent && parent === caster) return;
    const isOff = !collider.isEnabled() || (parent !== undefined && !parent.body.isEnabled());
    const isNewlyOff = isOff && !known.isOff;
    known.isOff = isOff;
    if (isNewlyOff) this.registry.findEnabled();
    if (isOff) return;
    if (own.isThere && !meet(own.groups, collider.collisionGroups())) return;
    if (caster?.ignored && (caster.ignored.has(known.id) || (parent && caster.ignored.has(parent.id)))) return;
    if (parent && this.tied.includes(parent.body)) return;
    const type: number = parent ? parent.body.bodyType() : BODY.fixed;
    const meets = MEETS_DYNAMIC[type] ?? 1;
    const isSensor = collider.isSensor();
    const isSolid =
      !isSensor &&
      (!own.isThere ||
        ((mark?.kind === "one_way" || meet(own.solverGroups, collider.solverGroups())) &&
          ((own.types & meets) !== 0 || (collider.activeCollisionTypes() & meets) !== 0)));
    if (isSolid || isSensor || mark)
      this.offerPieces(known, list, type, isSolid, isSensor ? 0 : collider.contactSkin());
  }

  /** Where the last step left a collider that the engine has `at` a place, if the game is moving it by its pose. */
  private glideOf(known: KnownCollider, type: number, at: Rapier.Vector, turn: Rapier.Rotation): Transform | undefined {
    const { tracker } = this;
    if (!tracker.isTicking) return undefined;
    // A dynamic body's only collider is not animated on it.
    if (type === BODY.dynamic && known.parent?.body.numColliders() === 1) return undefined;
    if (type !== BODY.fixed || known.hasMoved) return tracker.see(known.id);
    const last = known.lastPose;
    const isInPlace =
      last[0] === at.x &&
      last[1] === at.y &&
      last[2] === at.z &&
      last[3] === turn.x &&
      last[4] === turn.y &&
      last[5] === turn.z;
    known.hasMoved = !isInPlace && known.lastRound >= tracker.round - 1;
    known.lastRound = tracker.round;
    if (isInPlace && last[6] === turn.w) return undefined;
    const [x = 0, y = 0, z = 0, i = 0, j = 0, k = 0, w = 1] = last;
    last.set([at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]);
    if (!known.hasMoved) return undefined;
    const offset = (known.parent && offsetOf(known.collider)) ?? IDENTITY;
    return tracker.see(known.id, compose({ position: [x, y, z], rotation: [i, j, k, w] }, inverse(offset)));
  }

  private offerPieces(known: KnownCollider, list: number, bodyType: number, isSolid: boolean, skin: number): void {
    const { collider, parent } = known;
    const { offer } = core().exports;
    const capsule = parent?.capsule;
    // The collider of a character that was teleported only follows its body in the next step.
    if (capsule?.collider === collider) {
      const turn = capsule.body.rotation(TURN);
      putPose(putHead(known, false, isSolid), capsule.body.translation(POINT), turn, capsule.center)
        .put(KIND.segment)
        .putVector(capsule.end)
        .put(capsule.radius);
      offer(list, 0);
      return;
    }
    const fresh = this.registry.unseen.has(known) ? poseOf(known) : undefined;
    let at = fresh ? toPoint(fresh.position) : collider.translation(this.place);
    let turn = fresh ? toRotation(fresh.rotation) : collider.rotation(this.turn);
    const from = this.glideOf(known, bodyType, at, turn);
    if (from) [at, turn] = [toPoint(from.position), toRotation(from.rotation)];
    const isPlain = bodyType === BODY.fixed && !known.mark && !from;
    // A change of size leaves the collider's `shape` as it was.
    if (putSize(putPose(putHead(known, isPlain, isSolid), at, turn), collider, skin)) {
      offer(list, 0);
      return;
    }
    // A soft body's mesh changes in every step.
    for (const piece of this.registry.piecesOf(
      known,
      (collider as Partial<Rapier.Collider>).isDeformable?.() ?? false,
    )) {
      const slots = putHead(known, isPlain, isSolid);
      if (piece.rotation[3] === 1) putPose(slots, at, turn, piece.position);
      else putTransform(slots, compose({ position: fromPoint(at), rotation: fromRotation(turn) }, piece));
      slots
        .put(piece.kind)
        .putVector(piece.size)
        .put(piece.margin + skin);
      offer(list, piece.stored);
    }
  }
}

/** Writes the kind, the size and the margin of a shape that is no more than those. Returns whether it is such a one. */
function putSize(slots: Slots, collider: Rapier.Collider, skin: number): boolean {
  const type: number = collider.shapeType();
  const margin = type === TYPE.roundCuboid || type === TYPE.roundCylinder ? skin + collider.roundRadius() : skin;
  if (type === TYPE.cuboid || type === TYPE.roundCuboid)
    slots
      .put(KIND.box)
      .putPoint(collider.halfExtents(POINT) as Rapier.Vector)
      .put(margin);
  else if (type === TYPE.cylinder || type === TYPE.roundCylinder || type === TYPE.cone)
    slots
      .put(type === TYPE.cone ? KIND.cone : KIND.cylinder)
      .put(collider.radius())
      .put(collider.halfHeight())
      .put(0)
      .put(margin);
  else if (type === TYPE.ball || type === TYPE.capsule)
    slots
      .put(KIND.segment)
      .put(0)
      .put(type === TYPE.ball ? 0 : collider.halfHeight())
      .put(0)
      .put(collider.radius() + margin);
  else return false;
  return true;
}

function putHead({ id, parent, mark }: KnownCollider, isPlain: boolean, isSolid: boolean): Slots {
  const slots = core().slots.start().put(id).putOptional(parent?.id).putFlag(isPlain).putFlag(isSolid);
  return slots.put(mark ? MARK_KINDS.indexOf(mark.kind) : 0);
}

/** Writes the pose of what lies at `offset` in the axes of one at `at` with the rotation `turn`. */
function putPose(
  slots: Slots,
  at: Rapier.Vector,
  turn: Rapier.Rotation,
  offset?: readonly [number, number, number],
): Slots {
  if (!offset) return slots.putPoint(at).putPoint(turn).put(turn.w);
  const tx = 2 * (turn.y * offset[2] - turn.z * offset[1]);
  const ty = 2 * (turn.z * offset[0] - turn.x * offset[2]);
  const tz = 2 * (turn.x * offset[1] - turn.y * offset[0]);
  slots.put(at.x + offset[0] + turn.w * tx + turn.y * tz - turn.z * ty);
  slots.put(at.y + offset[1] + turn.w * ty + turn.z * tx - turn.x * tz);
  slots.put(at.z + offset[2] + turn.w * tz + turn.x * ty - turn.y * tx);
  return slots.putPoint(turn).put(turn.w);
}
