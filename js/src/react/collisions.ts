// A character stops just short of what it walks into, so Rapier tells of few of its collisions. This adds its touches to the
// events that `<Physics>` hands out, with one enter and one exit for as long as either knows of a contact.

import type * as Rapier from "@dimforge/rapier3d-compat";

import type { ColliderId } from "../backend.js";
import { intercept } from "../intercept.js";
import type { RapierBackend } from "../rapier/index.js";
import type { CharacterContact } from "../readings.js";
import { manifoldOf } from "./manifold.js";

type Listener = Parameters<Rapier.EventQueue["drainCollisionEvents"]>[0];

/** No collider has this id. */
const RAPIER = 0;

interface Pair {
  ids: [ColliderId, ColliderId];
  /** Who knows of the contact: `RAPIER`, or a capsule. */
  witnesses: Set<ColliderId>;
  isEntered: boolean;
  /** The latest touch, and whether it was the second's. */
  contact?: [CharacterContact, boolean];
}

export class Collisions {
  private readonly pairs = new Map<string, Pair>();
  /** By each capsule. */
  private readonly touched = new Map<ColliderId, Pair[]>();
  private readonly pending: [Pair, boolean][] = [];
  private queue: Rapier.EventQueue | undefined;

  constructor(
    private readonly backend: RapierBackend,
    private readonly world: Rapier.World,
  ) {}

  watch(queue: Rapier.EventQueue): void {
    if (this.queue) return;
    this.queue = queue;
    intercept(queue, "drainCollisionEvents", (drain, listener) => {
      for (const [pair, began] of this.pending.splice(0)) this.tell(listener, pair, began);
      drain((first, second, began) => {
        if (this.isNews(first, second, began)) listener(first, second, began);
      });
    });
  }

  /** Notes all that a capsule touches in this tick. */
  note(capsule: ColliderId, contacts: readonly CharacterContact[]): void {
    for (const pair of this.touched.get(capsule) ?? []) pair.witnesses.delete(capsule);
    const pairs = contacts.flatMap((contact) => {
      if (contact.collider === undefined) return [];
      const pair = this.pairOf(capsule, contact.collider);
      pair.witnesses.add(capsule);
      pair.contact = [contact, pair.ids[1] === capsule];
      return pair;
    });
    this.touched.set(capsule, pairs);
  }

  endTick(): void {
    for (const [key, pair] of this.pairs) {
      const [first, second] = pair.ids.map((id) => this.backend.collider(id));
      // A world that is restored tells of no contact that it has lost by that.
      if (first && second && pair.witnesses.has(RAPIER) && !this.hasContact(first, second))
        pair.witnesses.delete(RAPIER);
      if (first && second && settle(pair)) this.pending.push([pair, pair.isEntered]);
      if (!first || !second || !pair.isEntered) this.pairs.delete(key);
    }
  }

  forget(capsule: ColliderId): void {
    this.touched.delete(capsule);
  }

  private hasContact(first: Rapier.Collider, second: Rapier.Collider): boolean {
    let count = 0;
    this.world.contactPair(first, second, (manifold) => (count += manifold.numSolverContacts()));
    return count > 0;
  }

  private pairOf(a: ColliderId, b: ColliderId): Pair {
    const ids: Pair["ids"] = a < b ? [a, b] : [b, a];
    const pair = this.pairs.get(ids.join()) ?? { ids, witnesses: new Set(), isEntered: false };
    this.pairs.set(ids.join(), pair);
    return pair;
  }

  /** Whether an event of Rapier's is to be passed on. */
  private isNews(first: Rapier.ColliderHandle, second: Rapier.ColliderHandle, began: boolean): boolean {
    const [a, b] = [first, second].map((handle) => {
      const known = this.backend.registry.find(this.world.getCollider(handle));
      return known?.collider.handle === handle && !known.collider.isSensor() ? known : undefined;
    });
    if (!a || !b || ![a, b].some(({ parent, collider }) => parent?.capsule?.collider === collider)) return true;
    const pair = this.pairOf(a.id, b.id);
    pair.witnesses[began ? "add" : "delete"](RAPIER);
    return settle(pair);
  }

  /** `<Physics>` calls `onCollisionEnter` for each manifold that the world gives it. */
  private tell(listener: Listener, { ids, contact }: Pair, began: boolean): void {
    const [first, second] = ids.map((id) => this.backend.collider(id));
    if (!first || !second) return;
    const undo = intercept(this.world, "contactPair", (_, _first, _second, take) => {
      undo();
      if (!contact) return;
      const [{ point, normal, closingSpeed }, isFlipped] = contact;
      const [own, other] = isFlipped ? [second, first] : [first, second];
      take(manifoldOf(own, other, point, normal, closingSpeed * own.mass()), isFlipped);
    });
    try {
      listener(first.handle, second.handle, began);
    } finally {
      undo();
    }
  }
}

/** Returns whether the pair has entered or left by that. */
function settle(pair: Pair): boolean {
  const was = pair.isEntered;
  pair.isEntered = pair.witnesses.size > 0;
  return pair.isEntered !== was;
}
