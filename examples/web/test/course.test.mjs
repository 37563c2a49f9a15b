// Every scene on each engine, judged by the project's own checker.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

import { BACKENDS } from "../build/node.js";
import { replayOn } from "../build/replay.js";
import { example, sceneFiles } from "./native.mjs";

const ROUNDED = "the engine rounds the edges of boxes";
const NOISY = "Bullet's normals on a large box are off by more than the scene allows";
const BULLET = {
  "fault-blips-on-a-bank": [ROUNDED, "it stays grounded"],
  "jolt-slope-15": [NOISY, "y = 1.85"],
  "jolt-slope-35": [NOISY, "y = 3.392"],
};

/** The expectations that an engine cannot meet, after their cause. `engines.test.mjs` shows each cause on the bare engine. */
const SKIPS = {
  ammo: BULLET,
  "ammo-three": BULLET,
  "rapier-0.19": { "spawn-on-one-spot": ["it parts capsules on one spot upwards", "o4 is not lifted"] },
  havok: {
    "fault-blips-on-a-bank": [ROUNDED, "it stays grounded"],
    "tiny-tiles": [ROUNDED, "feels no seams"],
    "jolt-meets-character-fast": ["Havok stops a very fast body short", "x = 0.43"],
    "jolt-trough": ["Havok moves the vertices of a fine mesh", "z = 0"],
  },
};

/** The same box with sharp edges. */
function asMesh({ box, ...rest }) {
  if (!box) return rest;
  const vertices = Array.from({ length: 8 }, (_, corner) =>
    box.map((half, axis) => ((corner >> axis) & 1 ? half : -half)),
  );
  const faces = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
  ];
  return {
    ...rest,
    mesh: {
      vertices,
      triangles: faces.flatMap(([a, b, c, d]) => [
        [a, b, c],
        [a, c, d],
      ]),
    },
  };
}

const checker = example("replay");

for (const [name, load] of Object.entries(BACKENDS)) {
  const engine = await load();
  describe(name, () => {
    for (const file of sceneFiles) {
      const scene = JSON.parse(readFileSync(file, "utf8"));
      const [cause, skipped] = SKIPS[name]?.[scene.name] ?? [];
      const judge = (played) =>
        spawnSync(checker, ["--check", "--trace", "-", file], { input: replayOn(engine, played), encoding: "utf8" });
      const passes = ({ status, stderr }) => assert.equal(status, 0, stderr);
      test(scene.name, (t) => {
        if (name === "builtin" && scene.bodies.some(({ kind }) => kind === "dynamic"))
          return assert.throws(() => replayOn(engine, scene), /has no dynamic props/);
        if (!cause) return passes(judge(scene));
        assert.match(judge(scene).stderr, new RegExp(`^(error: ("${skipped}": .*\n)+)?$`));
        t.skip(`"${skipped}": ${cause}`);
      });
      if (cause === ROUNDED || cause === NOISY)
        test(`${scene.name}, with meshes for boxes`, () =>
          passes(judge({ ...scene, bodies: scene.bodies.map(asMesh) })));
    }
  });
}
