// Snapshots for saved games and for the network. Call `await initStorage()` first.

import type { BodyId, ColliderId } from "./backend.js";
import { SurefootError, checkObject } from "./error.js";
import { Module } from "./module.js";
import type { Export, Source } from "./module.js";
import type { Move } from "./move.js";
import { imageOf, makeSnapshot } from "./snapshot.js";
import type { Snapshot } from "./snapshot.js";
import type { Vec3, Vec3Like } from "./vector.js";

export interface StoredSnapshot {
  /** Rust's `Snapshot`, as postcard writes it. It carries its format's version, and opens in every later release. */
  bytes: Uint8Array;
  /** The state of each of its own moves. */
  moves?: readonly unknown[];
}

/** What a peer needs of a snapshot. It is for peers that run the same release: store whole ones. */
export interface CompactSnapshot<V = Vec3> extends StoredSnapshot {
  /** Those of the body, for you to send in your own way. */
  position: V;
  velocity: V;
}

/** How to name bodies and colliders in another world. What is left out keeps its ids. */
export interface IdMap {
  body?: (id: BodyId) => BodyId;
  collider?: (id: ColliderId) => ColliderId;
}

let loaded: Module<`${"encode" | "decode"}${"" | "_compact"}` | "matches" | "list_ids" | "replace_ids"> | undefined;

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
  return withMoves({ bytes }, snapshot);
}

export function decodeSnapshot(stored: StoredSnapshot): Snapshot {
  return opened(storage().exports.decode, stored);
}

/** The part of a snapshot that is worth sending. It has no contacts, as the next tick senses those anew. */
export function encodeCompact(snapshot: Snapshot): CompactSnapshot {
  const module = storage();
  const slots = module.call(undefined, module.exports.encode_compact, module.give(imageOf(snapshot)));
  return withMoves(
    { position: slots.vector(), velocity: slots.vector(), bytes: module.take(slots.number()) },
    snapshot,
  );
}

export function decodeCompact(compact: CompactSnapshot<Vec3Like>): Snapshot {
  checkObject("the compact snapshot", compact, "{ bytes, position, velocity }");
  for (const name of ["position", "velocity"] as const)
    checkObject(`the compact snapshot's ${name}`, compact[name], "a vector");
  storage().slots.start().putVector(compact.position).putVector(compact.velocity);
  return opened(storage().exports.decode_compact, compact);
}

/** The snapshot with each id replaced, such as a server's by this peer's own. Give the `moves` whose state has ids. */
export function mapIds(snapshot: Snapshot, ids: IdMap, moves: readonly Move[] = []): Snapshot {
  checkObject("the map", ids, "an object, such as { body: (id) => id + 1 }");
  const { body, collider } = ids;
  const [module, image] = [storage(), imageOf(snapshot)];
  const checked = (map: IdMap["body"]) => (id: number) => {
    const mapped = map ? map(id) : id;
    if (map && !(Number.isSafeInteger(mapped) && mapped >= 0))
      throw new SurefootError(
        `the id ${String(id)} is mapped to ${String(mapped)}, but that must be a whole number of 0 or more`,
      );
    return mapped;
  };
  const map = { body: checked(body), collider: checked(collider) };
  module.exports.list_ids(module.give(image));
  const old = module.slots.start().list((slots) => [slots.flag() ? "body" : "collider", slots.number()] as const);
  const mapped = old.map(([kind, id]) => map[kind](id));
  const states = snapshot.moves.map((state, index) =>
    moves[index]?.mapIds ? moves[index].mapIds(structuredClone(state), map) : state,
  );
  mapped.reduce((slots, id) => slots.put(id), module.slots.start());
  return makeSnapshot(
    module.take(module.call(undefined, module.exports.replace_ids, module.give(image)).number()),
    states,
  );
}

function withMoves<T extends StoredSnapshot>(stored: T, { moves }: Snapshot): T {
  return moves.length > 0 ? { ...stored, moves: structuredClone(moves) } : stored;
}

function opened(decode: Export, stored: StoredSnapshot): Snapshot {
  const [module, bytes] = [storage(), (stored as StoredSnapshot | undefined)?.bytes];
  if (!(bytes instanceof Uint8Array))
    throw new SurefootError("a stored snapshot must be { bytes }, and those a `Uint8Array`, which JSON does not keep");
  return makeSnapshot(module.take(module.call(undefined, decode, module.give(bytes)).number()), stored.moves ?? []);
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
