// Finds the water that a ray starts in, for an engine whose rays see only surfaces. A closed mesh is full of water, and an
// open one is its surface: the ray is in it if an odd number of its faces are behind the origin.

import type { Ray } from "./backend.js";
import { add, length, scale } from "./vector.js";
import type { Vec3 } from "./vector.js";

/** How far above a point the surface of its water can be, in metres. */
const DEEPEST = 1000;
/** The line that counts faces leans by this much, so that it follows no wall or edge of a level that is built on a grid. */
const LEAN: Vec3 = [0.00137, 0.00071, 0.00223];
/** Hits that are this close along that line, in metres, are on one face. */
const SAME_FACE = 0.005;
/** No more faces of one collider are counted. */
const MOST_FACES = 32;

type Key = number | string;

export interface Crossing<T> {
  distance: number;
  /** The same for all hits on one collider. */
  key: Key;
  found: T;
}

/** The first hit on a collider of water whose key is `accepted`. */
export type CastForWater<T> = (ray: Ray, accepted: (key: Key) => boolean) => Crossing<T> | undefined;

export function waterAround<T>({ origin, direction }: Ray, cast: CastForWater<T>): T | undefined {
  const leaning = add(LEAN, direction, -1);
  const way = scale(leaning, 1 / length(leaning));
  const along = (from: number, to: number): Ray => ({
    origin: add(origin, way, from),
    direction: to > from ? way : scale(way, -1),
    length: Math.abs(to - from),
  });
  const passed = new Set<Key>();
  for (;;) {
    // A convex shape is seen only from outside, so it is looked for from afar. That far, a ray's end is rounded.
    const top = cast(along(DEEPEST, -SAME_FACE), (key) => !passed.has(key));
    if (!top) return undefined;
    let [faces, from] = [1, 0];
    for (; faces < MOST_FACES; faces++) {
      const to = DEEPEST - top.distance - SAME_FACE;
      const next = from < to ? cast(along(from, to), (key) => key === top.key) : undefined;
      // A hit at once is from the inside of a convex shape, which has no more faces but its top.
      if (!next || next.distance === 0) break;
      from += next.distance + SAME_FACE;
    }
    if (faces % 2 === 1) return top.found;
    passed.add(top.key);
  }
}
