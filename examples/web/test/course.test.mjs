// The course and the moves on ammo.js, judged by the project's own checker.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { loadModules } from "../build/node.js";
import { replay } from "../build/replay.js";

const ammo = await loadModules();
const root = new URL("../../../", import.meta.url);
const build = ["build", "--quiet", "--example", "replay", "--message-format=json"];
const built = process.env.SUREFOOT_REPLAY ? "" : spawnSync("cargo", build, { cwd: root, encoding: "utf8" }).stdout;
const checker = process.env.SUREFOOT_REPLAY ?? JSON.parse(built.match(/"executable":("[^"]+")/)[1]);

for (const folder of ["conformance/scenes/", "conformance/extra-scenes/"]) {
  for (const file of readdirSync(new URL(folder, root))) {
    const scene = JSON.parse(readFileSync(new URL(folder + file, root), "utf8"));
    if (folder.includes("extra") && scene.group !== "moves") continue;
    test(scene.name, () => {
      const judged = spawnSync(checker, ["--check", "--trace", "-", folder + file], {
        cwd: root,
        input: replay(ammo, scene),
      });
      assert.equal(judged.status, 0, String(judged.stderr));
    });
  }
}
