// Ids for a world's bodies and colliders, and the colliders that its broad phase has yet to hear of. Rapier's own handles
// are fractions, and a stale one names whatever has taken its slot.

import type * as Rapier from "@dimforge/rapier3d-compat";

import type { BodyId, ColliderId, Mark } from "../backend.js";
import { intercept } from "../intercept.js";
import { core } from "../wasm.js";
import type { Capsule } from "./capsule.js";
import { TYPE, free, readPieces } from "./shapes.js";
import type { Piece } from "./shapes.js";

export interface KnownBody {
  id: BodyId;
  body: Rapier.RigidBody;
  /** If it is a character's. */
  capsule: Capsule | undefined;
  /** The ids of the bodies and colliders that it passes through. */
  ignored: Set<number> | undefined;
}

export interface KnownCollider {
  id: ColliderId;
  collider: Rapier.Collider;
  parent: KnownBody | undefined;
  mark: Required<Mark> | undefined;
  /** Whether it, or its body, was disabled when that was last looked at. */
  isOff: boolean;
  /** What its mark has replaced. */
  unmarked: { groups: number; isSensor: boolean } | undefined;
  /** The shape that `pieces` were made of. */
  shape: Rapier.Shape | undefined;
  readonly pieces: Piece[];
  /** Whether the pieces are voxels that hear of each edit. */
  hasVoxels: boolean;
  /** Its position and its rotation when a tick last saw it, and that tick's round. */
  readonly lastPose: Float32Array;
  lastRound: number;
  /** Whether it has been seen to move, although its body is fixed. */
  hasMoved: boolean;
}

/** For a world that is dropped with its backend not destroyed. */
const leftovers = new FinalizationRegistry(free);

/** Enables a collider that is only disabled because its body was, as the step will. `setEnabled` changes only the others. */
function enableWithBody(collider: Rapier.Collider): boolean {
  collider.setEnabled(true);
  const isTheGames = collider.isEnabled();
  collider.setEnabled(false);
  if (!isTheGames) collider.setEnabled(true);
  return !isTheGames;
}

export class Registry {
  readonly bodies = new Map<BodyId, KnownBody>();
  readonly colliders = new Map<ColliderId, KnownCollider>();
  /** Rapier's broad phase only learns of a new or teleported collider in the next step. */
  readonly unseen = new Set<KnownCollider>();
  /** The last to be added to those. */
  latest: KnownCollider | undefined;
  private readonly byBody = new Map<Rapier.RigidBody, KnownBody>();
  private readonly byCollider = new Map<Rapier.Collider, KnownCollider>();
  /** Bodies and colliders share one count, and no id is used twice. */
  private nextId = 1;

  /** The colliders that tell of edits to their voxels. */
  private readonly watched = new WeakSet<Rapier.Collider>();

  constructor(
    public set: Rapier.ColliderSet,
    private bodySet: Rapier.RigidBodySet,
  ) {}

  body(body: Rapier.RigidBody): KnownBody {
    let known = this.byBody.get(body);
    if (!known) {
      known = { id: this.nextId++, body, capsule: undefined, ignored: undefined };
      this.byBody.set(body, known);
      this.bodies.set(known.id, known);
    }
    return known;
  }

  collider(collider: Rapier.Collider): KnownCollider {
    let known = this.byCollider.get(collider);
    if (!known) {
      // In a restored world, `parent()` gives body 0 for a collider that has none.
      const handle = this.set.raw.coParent(collider.handle);
      const parent = handle === undefined ? undefined : this.bodySet.get(handle);
      known = {
        id: this.nextId++,
        collider,
        parent: parent ? this.body(parent) : undefined,
        mark: undefined,
        isOff: false,
        unmarked: undefined,
        shape: undefined,
        pieces: [],
        hasVoxels: false,
        lastPose: new Float32Array(7),
        lastRound: -Infinity,
        hasMoved: false,
      };
      this.byCollider.set(collider, known);
      this.colliders.set(known.id, known);
      this.markUnseen(known);
    }
    return known;
  }

  /** One that has an id already. It calls nothing of Rapier's, and so works in a hook. */
  find(collider: Rapier.Collider): KnownCollider | undefined {
    return this.byCollider.get(collider);
  }

  markUnseen(known: KnownCollider): void {
    this.unseen.add(known);
    this.latest = known;
  }

  /** Brings the pieces of a collider up to date, if it has a new shape or `isChanged`. */
  piecesOf(known: KnownCollider, isChanged: boolean): Piece[] {
    const { collider, pieces } = known;
    // To ask for the shape of voxels that were edited would read them all.
    if (known.hasVoxels || (known.shape === collider.shape && !isChanged)) return pieces;
    free(pieces);
    for (const piece of readPieces(this.set, collider)) pieces.push(piece);
    [known.shape, known.hasVoxels] = [collider.shape, (collider.shape.type as number) === TYPE.voxels];
    leftovers.unregister(known);
    leftovers.register(known, pieces, known);
    if (known.hasVoxels && !this.watched.has(collider)) this.watchVoxels(known);
    return pieces;
  }

  private watchVoxels(known: KnownCollider): void {
    const { collider, pieces } = known;
    this.watched.add(collider);
    intercept(collider, "setVoxel", (setVoxel, x, y, z, isFilled) => {
      setVoxel(x, y, z, isFilled);
      if (!known.hasVoxels || known.collider !== collider || !pieces[0]) return;
      core().slots.start().putVector([x, y, z]).putFlag(isFilled);
      core().exports.set_voxel(pieces[0].stored);
    });
    intercept(collider, "setShape", (setShape, shape) => {
      setShape(shape);
      known.hasVoxels = false;
    });
  }

  /** Goes over to a world that was restored from a snapshot of this one. What has a twin there keeps its id. */
  moveTo({ colliders, bodies }: Rapier.World): void {
    // A stale handle names whatever has taken its slot.
    const twin = <T extends { handle: number }>(found: T | null, old: T): T | undefined =>
      found?.handle === old.handle ? found : undefined;
    [this.set, this.bodySet] = [colliders, bodies];
    this.byBody.clear();
    this.byCollider.clear();
    for (const known of this.bodies.values()) {
      const body = twin(bodies.get(known.body.handle), known.body);
      if (body) this.byBody.set((known.body = body), known);
      else this.bodies.delete(known.id);
    }
    for (const known of this.colliders.values()) {
      const collider = twin(colliders.get(known.collider.handle), known.collider);
      if (!collider) {
        this.forgetCollider(known);
        continue;
      }
      Object.assign(known, { collider, shape: undefined, hasVoxels: false, lastRound: -Infinity });
      this.byCollider.set(collider, known);
    }
  }

  /** Catches up with what the game has added and removed, if that has changed the number of colliders. */
  catchUp(): void {
    if (this.set.len() !== this.colliders.size) this.scan();
  }

  scan(): void {
    for (const known of this.colliders.values()) if (!known.collider.isValid()) this.forgetCollider(known);
    for (const known of this.bodies.values()) if (!known.body.isValid()) this.forgetBody(known);
    this.set.forEach((collider) => this.collider(collider));
    this.findEnabled();
  }

  /**
   * Catches up with what the game has enabled. Rapier does not tell of that, so it is looked for when something else has gone:
   * the one may have taken the other's place under a character.
   */
  findEnabled(): void {
    for (const known of this.colliders.values()) {
      const { collider, parent } = known;
      if (!collider.isValid()) continue;
      if (!collider.isEnabled()) known.isOff = true;
      if (!known.isOff || (parent && !parent.body.isEnabled())) continue;
      if (collider.isEnabled() || (parent && enableWithBody(collider))) {
        known.isOff = false;
        this.markUnseen(known);
      }
    }
  }

  forgetCollider(known: KnownCollider): void {
    leftovers.unregister(known);
    free(known.pieces);
    this.byCollider.delete(known.collider);
    this.colliders.delete(known.id);
    this.unseen.delete(known);
    if (this.latest === known) this.latest = undefined;
  }

  forgetBody(known: KnownBody): void {
    this.byBody.delete(known.body);
    this.bodies.delete(known.id);
  }

  clear(): void {
    for (const known of this.colliders.values()) this.forgetCollider(known);
    for (const known of this.bodies.values()) this.forgetBody(known);
  }
}
