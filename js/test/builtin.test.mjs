// The world with no engine, as a game uses it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BoxGeometry, Group, Mesh } from "three";

import { BuiltinWorld } from "../dist/builtin/index.js";
import { Character, FixedStep } from "../dist/index.js";
import { addScene } from "../dist/three/index.js";
import { near } from "./near.mjs";

const DT = 1 / 60;

async function setUp() {
  const world = await BuiltinWorld.create();
  const floor = world.add({ box: [50, 0.5, 50], at: [0, -0.5, 0] });
  const hero = new Character(world, [0, 0, 0]);
  const tick = (input = {}) => [hero.update(input, DT), world.step(DT), hero.sync(), world.triggerEvents].at(-1);
  const run = (ticks, input) => Array.from({ length: ticks }, () => tick(input)).flat();
  return { world, floor, hero, tick, run };
}

test("one call adds a scene, which can then be moved by its object's pose", async () => {
  const { world, hero, run } = await setUp();
  const scene = new Group()
    .add(new Mesh(new BoxGeometry(4, 0.3, 4)).translateY(0.15))
    .translateX(4)
    .rotateY(0.3);
  const id = addScene(world, scene);
  run(48, { movement: [1, 0, 0] });
  near(hero.pose().feet, [4, 0.3, 0], 0.05);
  for (let tick = 0; tick < 60; tick++) {
    scene.position.y += DT;
    world.setPose(id, scene.position, scene.quaternion);
    run(1);
  }
  near(hero.pose().feet, [4, 1.3, 0], 0.05);
});

for (const fps of [37, 60, 165])
  test(`it rides and jumps on a platform that is moved ${fps} times a second`, async () => {
    const [{ world, floor, hero, tick }, clock] = [await setUp(), new FixedStep()];
    let [x, highest] = [0, 0];
    for (let frame = 1; frame <= 4 * fps; frame++) {
      world.setPose(floor, [(x = (3.3 * frame) / fps), -0.5, 0]);
      clock.advance(1 / fps + 1e-9, () => tick({ jump: frame > 2 * fps && frame < 2.4 * fps }));
      highest = Math.max(highest, hero.pose().feet[1]);
    }
    near(hero.pose().feet, [x, 0, 0], 0.2);
    assert.ok(highest > 1.3);
  });

test("triggers tell who comes and goes, and layers who is stopped", async () => {
  const { world, hero, run } = await setUp();
  const trigger = world.add({ ball: 1, at: [2, 0, 0], kind: "trigger" });
  world.add({ box: [0.5, 2, 5], at: [5, 0, 0], layers: { member: 2 } });
  const events = [true, false].map((entered) => ({ trigger, character: hero.body, entered }));
  assert.deepEqual(run(90, { movement: [1, 0, 0] }), events);
  near(hero.pose().feet, [4.1, 0, 0], 0.01);
  world.setLayers(hero.body, { mask: ~2 });
  run(60, { movement: [1, 0, 0] });
  near(hero.pose().feet, [9.1, 0, 0], 0.01);
  assert.equal(world.castRay({ origin: [0, 1, 0], direction: [1, 0, 0], length: 9 }).distance, 4.5);
});

test("a restored clone goes on with the same bits", async () => {
  const { world, floor, hero, run } = await setUp();
  world.setVelocity(floor, [1, 0.2, 0], [0, 0.4, 0]);
  run(30);
  const [saved, snapshot] = [world.clone(), hero.snapshot()];
  const play = () => [run(60, { movement: [0, 0, 1], jump: true }), hero.pose().feet];
  const first = play();
  world.restore(saved);
  hero.restore(snapshot);
  assert.deepEqual(play(), first);
});

test("what is bad is refused by name", async () => {
  const [{ world }, corners] = [await setUp(), [0, 0, 0, 1, 0, 0, 0, 0, 1]];
  for (const [collider, message] of [
    [{ mesh: [corners, [0, 1, 3]] }, /an index of the mesh is 3/],
    [{ mesh: [corners, [0, 1, -1]] }, /the mesh's indices is -1/],
    [{ mesh: [corners.with(4, NaN), [0, 1, 2]] }, /a vertex of the mesh is NaN/],
    [{ mesh: [corners.slice(1), [0, 1, 2]] }, /vertices has 8 items/],
    [{ ball: 1, kind: "dynamic" }, /has no dynamic props/],
    [{ ball: 1, position: [0, 0, 0] }, /the field 'position'/],
    [{ compound: [{ ball: -1 }] }, /the radius is -1/],
    [{ at: [0, 0, 0] }, /must have one shape/],
  ])
    assert.throws(() => world.add(collider), { name: "SurefootError", message });
  assert.throws(() => world.setPose(77, [0, 0, 0]), /body 77 is not in the physics world/);
  assert.throws(() => world.despawn(undefined), /the body is undefined/);
  world.destroy();
  assert.throws(() => world.step(DT), /was destroyed/);
});
