import { SurefootError } from "./error.js";
import { core } from "./wasm.js";

/** All that affects a character's next tick, but for its settings. */
export interface Snapshot {
  /** Rust's `Snapshot`, as postcard writes it. It carries its format's version, and opens in every later release. */
  bytes: Uint8Array;
  /** A copy of the state of each of its own moves. */
  moves?: unknown[];
}

export function bytesOf(snapshot: Snapshot): Uint8Array {
  const bytes: unknown = (snapshot as Snapshot | undefined)?.bytes;
  if (bytes instanceof Uint8Array) return bytes;
  throw new SurefootError("the snapshot's `bytes` must be a `Uint8Array`: JSON does not keep one");
}

/**
 * Whether two snapshots are of the same character in the same situation, as a server's is when a prediction was right.
 * Each number may differ by `tolerance`. Ids and the state of your own moves are left out.
 */
export function snapshotsMatch(first: Snapshot, second: Snapshot, tolerance: number): boolean {
  const [a, b] = [first, second].map(bytesOf).map((bytes) => core().give(bytes));
  return core().call(undefined, core().exports.snapshots_match, a, b, tolerance).flag();
}
