// The course and the moves on ammo.js, judged by the project's own checker.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { loadModules } from "../build/node.js";
import { replay } from "../build/replay.js";
import { example, sceneFiles } from "./native.mjs";

/** The scenes that Bullet misses, each with its one fault. docs/web.md has the causes. */
const MISSES = { "load-on-head": /^error: [^\n]* is -0\.08[0-4]\d, but must be at least -0\.08\n$/ };

const ammo = await loadModules();
const checker = example("replay");

for (const file of sceneFiles) {
  const scene = JSON.parse(readFileSync(file, "utf8"));
  if (file.includes("extra-scenes") && scene.group !== "moves") continue;
  test(scene.name, () => {
    const input = replay(ammo, scene);
    const judged = spawnSync(checker, ["--check", "--trace", "-", file], { input, encoding: "utf8" });
    if (scene.name in MISSES) assert.match(judged.stderr, MISSES[scene.name]);
    else assert.equal(judged.status, 0, judged.stderr);
  });
}
