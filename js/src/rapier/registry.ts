// Ids for a world's bodies and colliders, and the colliders that its broad phase has yet to hear of. Rapier's own handles
// are fractions, and a stale one names whatever has taken its slot.

import type * as Rapier from "@dimforge/rapier3d-compat";

import type { BodyId, ColliderId, Mark } from "../backend.js";
import type { Capsule } from "./capsule.js";
import { free } from "./shapes.js";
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

  constructor(private readonly set: Rapier.ColliderSet) {}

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
      const parent = collider.parent();
      known = {
        id: this.nextId++,
        collider,
        parent: parent ? this.body(parent) : undefined,
        mark: undefined,
        isOff: false,
        unmarked: undefined,
        shape: undefined,
        pieces: [],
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

  /** Notes that `known` has pieces in the core's memory. */
  guard(known: KnownCollider): void {
    leftovers.unregister(known);
    leftovers.register(known, known.pieces, known);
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
