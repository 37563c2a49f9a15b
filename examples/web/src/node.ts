// Loads both WebAssembly modules under Node.

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

import type { AmmoModule } from "./ammo/scratch.js";
import { init } from "./surefoot.js";

export async function loadModules(): Promise<AmmoModule> {
  const require = createRequire(import.meta.url);
  await init(await readFile(new URL("../pkg/surefoot_bg.wasm", import.meta.url)));
  const start = require("ammojs-typed/wasm") as (options: object) => Promise<AmmoModule>;
  return start({ wasmBinary: await readFile(require.resolve("ammojs-typed/ammo.wasm.wasm")) });
}
