#!/usr/bin/env node
// Plays a scene and prints its trace as CSV.

import { existsSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const USAGE = "usage: node replay.mjs [--backend builtin|ammo|ammo-three|rapier|rapier-0.19|havok] SCENE.json";

/** @returns {Promise<string>} */
async function run() {
  const options = /** @type {const} */ ({ backend: { type: "string", default: "ammo" }, help: { type: "boolean" } });
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [path, ...rest] = positionals;
  if (values.help) return `Plays a scene and prints its trace as CSV. The default backend is ammo.\n${USAGE}\n`;
  if (path === undefined || rest.length > 0) throw new Error(USAGE);
  if (!existsSync(new URL("build/replay.js", import.meta.url)))
    throw new Error("run `npm run build` in examples/web first");
  const [{ BACKENDS }, { replayOn }] = await Promise.all([import("./build/node.js"), import("./build/replay.js")]);
  const load = new Map(Object.entries(BACKENDS)).get(values.backend);
  if (!load)
    throw new Error(`the backend is '${values.backend}', but must be one of: ${Object.keys(BACKENDS).join(", ")}`);
  /** @type {unknown} */
  const scene = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  return replayOn(await load(), /** @type {import("./build/replay.js").Scene} */ (scene));
}

try {
  process.stdout.write(await run());
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
