// Snapshots for saved games and for the network. Call `await initStorage()` first.

import { SurefootError } from "./error.js";
import { Module } from "./module.js";
import type { Source } from "./module.js";
import { imageOf, makeSnapshot } from "./snapshot.js";
import type { Snapshot } from "./snapshot.js";

export interface StoredSnapshot {
  /** Rust's `Snapshot`, as postcard writes it. It carries its format's version, and opens in every later release. */
  bytes: Uint8Array;
  /** The state of each of its own moves. */
  moves?: readonly unknown[];
}

let loaded: Module<"encode" | "decode" | "matches"> | undefined;

/** Loads `surefoot/storage.wasm`: from beside the module, or from these bytes or this address. */
export async function initStorage(source?: Source): Promise<void> {
  loaded ??= await Module.load(source ?? new URL("./storage.wasm", import.meta.url));
}

function storage(): NonNullable<typeof loaded> {
  if (!loaded) throw new SurefootError("`surefoot/storage` is not loaded yet: call `await initStorage()` first");
  return loaded;
}

export function encodeSnapshot(snapshot: Snapshot): StoredSnapshot {
  const module = storage();
  const bytes = module.take(module.call(undefined, module.exports.encode, module.give(imageOf(snapshot))).number());
  return snapshot.moves.length > 0 ? { bytes, moves: structuredClone(snapshot.moves) } : { bytes };
}

export function decodeSnapshot(stored: StoredSnapshot): Snapshot {
  const [module, bytes] = [storage(), (stored as StoredSnapshot | undefined)?.bytes];
  if (!(bytes instanceof Uint8Array))
    throw new SurefootError("a stored snapshot must be { bytes }, and those a `Uint8Array`, which JSON does not keep");
  return makeSnapshot(
    module.take(module.call(undefined, module.exports.decode, module.give(bytes)).number()),
    stored.moves ?? [],
  );
}

/**
 * Whether two snapshots are of the same character in the same situation, as a server's is when a prediction was right.
 * Each number may differ by `tolerance`. Ids and the state of your own moves are left out.
 */
export function snapshotsMatch(first: Snapshot, second: Snapshot, tolerance: number): boolean {
  const module = storage();
  const [a, b] = [first, second].map(imageOf).map((image) => module.give(image));
  return module.call(undefined, module.exports.matches, a, b, tolerance).flag();
}
