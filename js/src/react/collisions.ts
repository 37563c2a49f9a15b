// A character stops just short of what it walks into, so Rapier tells of few of its collisions. This adds its touches to the
// events that `<Physics>` hands out, with one enter and one exit for as long as either knows of a contact.

import type * as Rapier from "@dimforge/rapier3d-compat";

import type { ColliderId } from "../backend.js";
import { intercept } from "../intercept.js";
import type { RapierBackend } from "../rapier/index.js";
import type { CharacterContact, TouchEvent } from "../readings.js";
import { manifoldOf } from "./manifold.js";

type Listener = Parameters<Rapier.EventQueue["drainCollisionEvents"]>[0];

interface Pair {
  ids: [ColliderId, ColliderId];
  /** Who knows of the contact: Rapier, or a capsule as its ground, its wall or its ceiling. */
  witnesses: Set<string>;
  isEntered: boolean;
  /** The latest touch, and whether it was the second's. */
  contact?: [CharacterContact, boolean];
}

export class Collisions {
  private readonly pairs = new Map<string, Pair>();
  private readonly changed = new Set<Pair>();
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
      for (const [key, { ids, isEntered }] of this.pairs)
        if (!isEntered || !ids.every((id) => this.backend.collider(id))) this.pairs.delete(key);
    });
  }

  note(capsule: ColliderId, touch: TouchEvent): void {
    if (touch.collider === undefined) return;
    const pair = this.pairOf(capsule, touch.collider);
    pair.witnesses[touch.began ? "add" : "delete"](`${String(capsule)} ${touch.kind}`);
    if (touch.began) pair.contact = [touch, pair.ids[1] === capsule];
    this.changed.add(pair);
  }

  endTick(): void {
    for (const pair of this.changed) if (settle(pair)) this.pending.push([pair, pair.isEntered]);
    this.changed.clear();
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
    pair.witnesses[began ? "add" : "delete"]("Rapier");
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
