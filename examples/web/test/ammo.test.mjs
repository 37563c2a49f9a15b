import assert from "node:assert/strict";
import { test } from "node:test";

import { Character } from "surefoot";

import { Stage } from "../build/ammo/stage.js";
import { loadModules } from "../build/node.js";

const ammo = await loadModules();
const DT = 1 / 60;
const down = (y, length = 1) => ({ origin: [0, y, 0], direction: [0, -1, 0], length });

function run({ backend }, hero, ticks, input = {}) {
  for (let tick = 0; tick < ticks; tick++) {
    hero.update(input, DT);
    backend.step(DT);
  }
  hero.sync();
  return hero.pose().feet;
}

test("a ray starts inside each of three pools above each other, and not between them", () => {
  const stage = new Stage(ammo);
  const pools = [0, 10, 20].map((y) => stage.add({ box: [3, 2, 3], at: [0, y, 0], mark: { kind: "water" } }));
  for (const [index, pool] of pools.entries()) {
    const hit = stage.backend.castMarked(down(10 * index, 30), "water");
    assert.deepEqual([hit.distance, hit.surface.body], [0, stage.backend.idOf(pool)]);
    assert.equal(stage.backend.castMarked(down(10 * index + 5), "water"), undefined);
  }
});

test("taking a mark off gives a body its group and its flags back", () => {
  const stage = new Stage(ammo);
  for (const kind of ["static", "sensor", "dynamic"]) {
    const body = stage.add({ box: [1, 1, 1], at: [0, 0, 0], kind });
    const read = () => [body.getCollisionFlags(), body.getBroadphaseHandle().get_m_collisionFilterGroup()];
    const before = read();
    for (const mark of [{ kind: "water" }, { kind: "one_way" }, { kind: "water" }, undefined])
      stage.backend.setMark(body, mark);
    assert.deepEqual(read(), before);
  }
});

test("a floor that is marked one-way under a character lets it drop", () => {
  const stage = new Stage(ammo);
  const floor = stage.add({ box: [9, 0.1, 9], at: [0, -0.1, 0] });
  const hero = new Character(stage.backend, [0, 0, 0], { surfaces: {} });
  run(stage, hero, 10);
  stage.backend.setMark(floor, { kind: "one_way" });
  assert.ok(run(stage, hero, 60, { dropDown: true })[1] < -3);
});

test("a cast looks past any number of sensors", () => {
  const stage = new Stage(ammo);
  for (let index = 0; index < 100; index++) stage.add({ box: [1, 0.01, 1], at: [0, index / 20, 0], kind: "sensor" });
  stage.add({ box: [9, 0.5, 9], at: [0, -1.5, 0] });
  assert.ok(Math.abs(stage.backend.castRay(down(9, 20)).distance - 10) < 0.01);
});

test("casts and a crouch keep to the mask that the game gives a character", () => {
  const stage = new Stage(ammo);
  stage.add({ box: [9, 0.5, 9], at: [0, -0.5, 0] });
  const wall = stage.add({ box: [0.1, 3, 9], at: [1.5, 0, 0] });
  wall.getBroadphaseHandle().set_m_collisionFilterGroup(64);
  const hero = new Character(stage.backend, [0, 0, 0], { crouch: {} });
  stage.backend.rigidBody(hero.body).getBroadphaseHandle().set_m_collisionFilterMask(~64);
  assert.ok(run(stage, hero, 90, { movement: [1, 0, 0], crouch: true })[0] > 3.5);
});

test("a sweep onto a slanted triangle has its upward normal, wherever it lands", () => {
  const tenths = (count) => Array.from({ length: count }, (_, index) => (index + 1) / 10);
  const pairs = (list) => list.flatMap((first) => list.map((second) => [first, second]));
  for (const [alongX, alongZ] of pairs(tenths(7))) {
    const on = ([x, z]) => [x, 1 + alongX * x + alongZ * z, z];
    const stage = new Stage(ammo);
    stage.add({
      mesh: {
        vertices: [
          [1, 1],
          [1, -1],
          [-1, 1],
        ].map(on),
        triangles: [[0, 1, 2]],
      },
      at: [0, 0, 0],
    });
    const up = [-alongX, 1, -alongZ].map((part) => part / Math.hypot(alongX, 1, alongZ));
    for (const point of pairs(tenths(8)).map(on)) {
      const origin = point.map((part, axis) => part + 0.4 * up[axis] + (axis === 1 ? 0.4 : 0));
      const { normal } = stage.backend.castShape({ ...down(0), origin, radius: 0.4, halfAxis: [0, 0, 0] });
      assert.ok(Math.hypot(...normal.map((part, axis) => part - up[axis])) < 0.05, `${normal} at ${point}`);
    }
  }
});
