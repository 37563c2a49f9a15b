// Keeps the solver off the pairs that characters ignore, by a joint that holds nothing and has its collisions off.

import type { HP_ConstraintId } from "@babylonjs/havok";

import type { HavokModule } from "./convert.js";
import type { KnownBody } from "./watch.js";

interface Pair {
  own: KnownBody;
  other: KnownBody;
  /** It has one while both are in the world. */
  joint?: HP_ConstraintId | undefined;
}

export class Ignoring {
  private pairs: Pair[] = [];

  /** `havok` is the calls that nobody watches. */
  constructor(private readonly havok: HavokModule) {}

  set(own: KnownBody, other: KnownBody, isIgnored: boolean): void {
    this.remove((pair) => pair.own === own && pair.other === other);
    if (isIgnored) this.pairs.push({ own, other });
  }

  remove(matches: (pair: Pair) => boolean): void {
    for (const pair of this.pairs.filter(matches)) this.untie(pair);
    this.pairs = this.pairs.filter((pair) => !matches(pair));
  }

  /** A joint must not outlive its bodies. */
  leave(known: KnownBody): void {
    for (const pair of this.pairs) if (pair.own === known || pair.other === known) this.untie(pair);
  }

  /** Makes the joints that are missing. */
  tie(): void {
    const { havok } = this;
    for (const pair of this.pairs) {
      if (pair.joint || !pair.own.isInWorld || !pair.other.isInWorld) continue;
      pair.joint = havok.HP_Constraint_Create()[1];
      havok.HP_Constraint_SetParentBody(pair.joint, pair.own.body);
      havok.HP_Constraint_SetChildBody(pair.joint, pair.other.body);
      havok.HP_Constraint_SetCollisionsEnabled(pair.joint, 0);
      havok.HP_Constraint_SetEnabled(pair.joint, 1);
    }
  }

  private untie(pair: Pair): void {
    if (!pair.joint) return;
    this.havok.HP_Constraint_SetEnabled(pair.joint, 0);
    this.havok.HP_Constraint_Release(pair.joint);
    pair.joint = undefined;
  }
}
