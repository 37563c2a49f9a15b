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
