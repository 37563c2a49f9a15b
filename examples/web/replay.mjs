#!/usr/bin/env node
// Plays a scene on ammo.js and prints its trace as CSV.

import { existsSync, readFileSync } from "node:fs";

/**
 * @param {string[]} args
 * @returns {Promise<string>}
 */
async function run([path, ...rest]) {
  const usage = "usage: node replay.mjs SCENE.json";
  if (path === "--help") return `Plays a scene on ammo.js and prints its trace as CSV.\n${usage}\n`;
  if (path === undefined || rest.length > 0) throw new Error(usage);
  if (!existsSync(new URL("build/replay.js", import.meta.url)))
    throw new Error("run `npm run build` in examples/web first");
  const [{ loadModules }, { replay }] = await Promise.all([import("./build/node.js"), import("./build/replay.js")]);
  /** @type {unknown} */
  const scene = JSON.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
  return replay(await loadModules(), /** @type {import("./build/replay.js").Scene} */ (scene));
}

try {
  process.stdout.write(await run(process.argv.slice(2)));
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
