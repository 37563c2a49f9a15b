// Every scene on each engine, judged by the project's own checker.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

import { Stage } from "../build/ammo/stage.js";
import { ENGINES, loadModules } from "../build/node.js";
import { replayOn } from "../build/replay.js";
import { NoSuchShape } from "../build/stage.js";
import { example, sceneFiles } from "./native.mjs";

/** Matches the checker's report if just these expectations are not met. */
const only = (...meanings) => new RegExp(`^error: ${meanings.map((means) => `"${means}": .*\n`).join("")}$`);

/** The scenes that an engine misses, each with its faults. docs/web.md has the causes that are known. */
const MISSES = {
  ammo: {
    "load-on-head": /^error: [^\n]* is -0\.08[0-4]\d, but must be at least -0\.08\n$/,
    "fast-lift-landing": only("stays grounded"),
    "fault-blips-on-a-bank": only("it stays grounded"),
    "hops-in-fast-lift-30hz": only("stays under the roof", "stays grounded"),
    "jolt-slope-15": only("y = 1.85"),
    "jolt-slope-35": only("y = 3.392"),
    "load-on-head-30hz": only("sinks by no more than that"),
    "thrown-off-spiral-stairs": only("is not thrown"),
    "tiny-tiles": only("feels no seams"),
  },
  "rapier-0.19": {
    "box-against-wall": only("does not buzz"),
    "spawn-on-one-spot": only("o4 is not lifted"),
  },
  havok: {
    "stand-up-under-a-can": /^error: [^\n]* is 1\.[7-9]\d+, but must be at least 1\.99\n$/,
    "fault-blips-on-a-bank": only("it stays grounded"),
    "jolt-meets-character-fast": only("x = 0.43"),
    "jolt-trough": only("z = 0", "z = 0"),
    "tiny-tiles": only("feels no seams"),
  },
};

/** The scenes with a shape that an engine's stage cannot build. No other may be left unplayed. */
const SKIPS = { ammo: ["steep-heightfield-along-a-seam"], havok: ["steep-heightfield-along-a-seam"] };

const ammo = await loadModules();
const checker = example("replay");

for (const [name, load] of Object.entries(ENGINES)) {
  const engine = await load();
  describe(name, () => {
    for (const file of sceneFiles) {
      const scene = JSON.parse(readFileSync(file, "utf8"));
      test(scene.name, () => {
        if (SKIPS[name]?.includes(scene.name)) return assert.throws(() => replayOn(engine, scene), NoSuchShape);
        const [input, miss] = [replayOn(engine, scene), MISSES[name]?.[scene.name]];
        const judged = spawnSync(checker, ["--check", "--trace", "-", file], { input, encoding: "utf8" });
        if (miss) assert.match(judged.stderr, miss);
        else assert.equal(judged.status, 0, judged.stderr);
      });
    }
  });
}

test("Bullet drives a bare capsule as far down as it does the character of load-on-head", () => {
  const scene = JSON.parse(
    readFileSync(
      sceneFiles.find((file) => file.endsWith("load-on-head.json")),
      "utf8",
    ),
  );
  const stage = new Stage(ammo, scene.gravity);
  for (const prop of scene.bodies) stage.add(prop);
  const shape = { up: [0, 1, 0], radius: 0.4, cylinderHeight: 1.176, offset: 0.012, mass: 70, passesOneWay: false };
  const body = stage.backend.spawnCapsule({ ...shape, position: [0, 1, 0] });
  let sink = 0;
  for (let tick = 0; tick < 120 && sink === 0; tick++) {
    stage.backend.step(1 / 60);
    sink = Math.round(1000 * (1 - stage.backend.bodyState(body).position[1]));
  }
  stage.destroy();
  assert.equal(sink, 82, "millimetres, in the one step in which the crate strikes");
});
