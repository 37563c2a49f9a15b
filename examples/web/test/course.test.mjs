// The course and the moves on ammo.js, judged by the project's own checker.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Stage } from "../build/ammo/stage.js";
import { loadModules } from "../build/node.js";
import { replay } from "../build/replay.js";
import { example, sceneFiles } from "./native.mjs";

/** The scenes that Bullet misses, each with its one fault. docs/web.md has the causes. */
const MISSES = { "load-on-head": /^error: [^\n]* is -0\.08[0-4]\d, but must be at least -0\.08\n$/ };

const MOVES = ["dash", "crouch", "wall", "mantle", "ladder", "swim", "surfaces"];
const usesMove = (scene) => MOVES.some((move) => scene.character.config?.[move]);

const ammo = await loadModules();
const checker = example("replay");

for (const file of sceneFiles) {
  const scene = JSON.parse(readFileSync(file, "utf8"));
  if (file.includes("extra-scenes") && scene.group !== "moves" && !usesMove(scene)) continue;
  test(scene.name, () => {
    const input = replay(ammo, scene);
    const judged = spawnSync(checker, ["--check", "--trace", "-", file], { input, encoding: "utf8" });
    if (scene.name in MISSES) assert.match(judged.stderr, MISSES[scene.name]);
    else assert.equal(judged.status, 0, judged.stderr);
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
