// Reads what Rust stores as JSON, with Rust's own checks. `rust/kit/src/files.rs` is the other end.

import { readConfig } from "./config.js";
import type { FullConfig } from "./config.js";
import { SurefootError } from "./error.js";
import { readSparseInput } from "./input.js";
import type { Input } from "./input.js";
import { Module } from "./module.js";
import type { Slots } from "./slots.js";
import type { StoredSnapshot } from "./storage.js";

export interface Files {
  /** Checks a whole scene, and returns its character's settings. */
  scene(value: unknown): FullConfig;
  config(value: unknown): FullConfig;
  input(value: unknown): Input;
  snapshot(value: unknown): StoredSnapshot;
}

export async function loadFiles(): Promise<Files> {
  const kit = await Module.load<"read_json">(new URL("./kit.wasm", import.meta.url));
  const read = (kind: number, value: unknown): Slots => {
    kit.exports.read_json(kit.give(new TextEncoder().encode(JSON.stringify(value))), kind);
    if (kit.slots.start().flag()) return kit.slots;
    // The place is one in the text that was made here.
    throw new SurefootError(
      new TextDecoder().decode(kit.take(kit.slots.number())).replace(/ at line 1 column \d+$/, ""),
    );
  };
  return {
    scene: (value) => readConfig(read(0, value)),
    config: (value) => readConfig(read(1, value)),
    input: (value) => readSparseInput(read(2, value)),
    snapshot: (value) => ({ bytes: kit.take(read(3, value).number()) }),
  };
}
