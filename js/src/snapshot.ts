import { SurefootError } from "./error.js";

/** All that affects a character's next tick, but for its settings. `surefoot/storage` turns it into bytes to save or to send. */
export interface Snapshot {
  readonly [Symbol.toStringTag]: "Snapshot";
  /** A copy of the state of each of its own moves. */
  readonly moves: readonly unknown[];
}

/** The core's part of each, as it lies in its memory. The core trusts these bytes, so no game gets at them. */
const images = new WeakMap<Snapshot, Uint8Array>();

export function makeSnapshot(image: Uint8Array, moves: readonly unknown[]): Snapshot {
  const snapshot = { [Symbol.toStringTag]: "Snapshot", moves: moves.length > 0 ? structuredClone(moves) : [] } as const;
  images.set(snapshot, image);
  return snapshot;
}

export function imageOf(snapshot: Snapshot): Uint8Array {
  const image = images.get(snapshot);
  if (image) return image;
  throw new SurefootError(
    "a snapshot must be what `snapshot` or `decodeSnapshot` returned: to copy or save one, use `surefoot/storage`",
  );
}
