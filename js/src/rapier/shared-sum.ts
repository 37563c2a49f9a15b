// A force or a torque that Rapier keeps until it is reset. The game may add to it, which leaves our part in, or reset and
// refill it, which does not. The Rust adapter tells the two apart in the same way.

import { ZERO, add, length } from "../vector.js";
import type { Vec3 } from "../vector.js";

/** Our part is too large by a few units in the last place. So it shows on every axis, and nothing cancels it exactly. */
const [TRACE, TRACE_SHARE] = [1e-9, 2 ** -21];

function byAxis(part: (axis: 0 | 1 | 2) => number): Vec3 {
  return [Math.fround(part(0)), Math.fround(part(1)), Math.fround(part(2))];
}

function sharesAxis(a: Vec3, b: Vec3): boolean {
  return a.some((part, axis) => part === b[axis]);
}

function distance(a: Vec3, b: Vec3): number {
  return length(add(a, b, -1));
}

/** It is `unclear` if the game either refilled the sum, or added about the opposite of our part. */
type LastChange = "adds" | "unclear" | "refills";

export class SharedSum {
  private games = ZERO;
  /** As we last left it. */
  private total = ZERO;
  private lastChange: LastChange = "adds";

  /** Replaces our part of the sum, which stands at `now`, and returns the new total. */
  replace(now: Vec3, ours: Vec3 | undefined): Vec3 {
    const { games: old, total } = this;
    if (distance(total, old) === 0) {
      this.games = now;
    } else if (distance(now, total) > 0) {
      this.lastChange = this.changeBehind(now);
      const added = byAxis((axis) => (now[axis] === total[axis] ? old[axis] : now[axis] - (total[axis] - old[axis])));
      this.games = this.lastChange === "refills" ? now : added;
    }
    const { games } = this;
    this.total = ours
      ? byAxis(
          (axis) => games[axis] + ours[axis] + (Math.abs(games[axis]) + Math.abs(ours[axis])) * TRACE_SHARE + TRACE,
        )
      : games;
    return this.total;
  }

  /** One axis that the game's force has not changed on settles it. Failing that, its next change does. */
  private changeBehind(now: Vec3): LastChange {
    const { games, total, lastChange } = this;
    if (sharesAxis(now, total)) return "adds";
    if (sharesAxis(now, games) || sharesAxis(now, ZERO) || lastChange === "refills") return "refills";
    if (lastChange === "adds") return distance(now, games) < distance(now, total) ? "unclear" : "adds";
    return 2 * distance(now, total) < distance(games, total) ? "refills" : "adds";
  }
}
