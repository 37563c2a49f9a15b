// What the bare engines do, with no character: the causes of the scenes that `course.test.mjs` skips.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { ENGINES } from "../build/node.js";
import { sceneFiles } from "./native.mjs";

const sceneOf = (name) => JSON.parse(readFileSync(sceneFiles.find((file) => file.endsWith(`${name}.json`))));
const UNTURNED = [0, 0, 0, 1];

async function stageOf(name, ...props) {
  const stage = (await ENGINES[name]())([0, 0, 0]);
  for (const prop of props) stage.add(prop);
  return stage;
}

/** Where a ball that is swept down from a height of 50 m touches. */
function dropOnBullet({ ammo, world }, x, radius) {
  const [from, to] = [50, -50].map((y) => new ammo.btVector3(x, y, 0));
  const hit = new ammo.ClosestConvexResultCallback(from, to);
  const poses = [from, to].map((at) => new ammo.btTransform(new ammo.btQuaternion(...UNTURNED), at));
  world.convexSweepTest(new ammo.btSphereShape(radius), ...poses, hit, 0);
  return 50 - 100 * hit.get_m_closestHitFraction();
}

function rayOnHavok({ havok, world }, from, to) {
  const [, hits] = havok.HP_QueryCollector_Create(1);
  havok.HP_World_CastRayWithCollector(world, hits, [from, to, [-1 >>> 0, -1 >>> 0], false, [0n]]);
  return havok.HP_QueryCollector_GetCastRayResult(hits, 0)[1][1][3];
}

for (const name of ["ammo", "ammo-three"]) {
  test(`${name}: a ball meets the edge of a box over 3 mm late`, async () => {
    const stage = await stageOf(name, { box: [1, 1, 1], at: [-1, -1, 0] });
    assert.ok(0.4 * Math.SQRT1_2 - dropOnBullet(stage, 0.4 * Math.SQRT1_2, 0.4) > 0.003);
  });

  test(`${name}: rays on a slanted box of 200 m tell slopes that would miss by over 0.1 mm in 3 m`, async () => {
    const { ammo, world } = await stageOf(name, ...sceneOf("jolt-slope-15").bodies);
    const misses = Array.from({ length: 30 }, (_, step) => {
      const ends = [2, 0.5].map((y) => new ammo.btVector3(step / 10, y, 0));
      const hit = new ammo.ClosestRayResultCallback(...ends);
      world.rayTest(...ends, hit);
      return 3 * Math.abs(hit.get_m_hitNormalWorld().x() + Math.sin(Math.PI / 12));
    });
    assert.ok(Math.max(...misses) > 1e-4, `${Math.max(...misses)}`);
  });
}

test("havok: a ball meets the edge of a box over 5 mm late", async () => {
  const { havok, world } = await stageOf("havok", { box: [1, 1, 1], at: [-1, -1, 0] });
  const [[, hits], [, ball], x] = [
    havok.HP_QueryCollector_Create(1),
    havok.HP_Shape_CreateSphere([0, 0, 0], 0.4),
    0.4 * Math.SQRT1_2,
  ];
  havok.HP_World_ShapeCastWithCollector(world, hits, [ball, UNTURNED, [x, 1, 0], [x, 0, 0], false, [0n]]);
  assert.ok(x - (1 - havok.HP_QueryCollector_GetShapeCastResult(hits, 0)[1][0]) > 0.005);
});

test("havok: the vertices of a fine mesh are moved by over 0.3 mm", async () => {
  const { mesh } = sceneOf("jolt-trough").bodies[1];
  const stage = await stageOf("havok", { mesh, at: [0, 0, 0] });
  const inner = mesh.vertices.filter(([x, , z]) => x === -1 && Math.abs(z) < 0.2);
  assert.ok(inner.some(([, y, z]) => Math.abs(rayOnHavok(stage, [0, 1, z], [0, -1, z])[1] - y) > 3e-4));
});

test("havok: a ball that is to cover 10 m in a step stops over 1 cm short of one that is 0.43 m away", async () => {
  const stage = await stageOf("havok", { ball: 0.33, at: [1, 0, 0], kind: "dynamic", mass: 1e6 });
  const ball = stage.add({ ball: 0.24, at: [0, 0, 0], kind: "dynamic", mass: 70, velocity: [600, 0, 0] });
  stage.havok.HP_World_Step(stage.world, 1 / 60);
  assert.ok(stage.placement(ball).position[0] < 0.42, `${stage.placement(ball).position}`);
});

test("rapier-0.19: six capsules on one spot are parted upwards, by over 20 cm in a step", async () => {
  const { rapier, world } = await stageOf("rapier-0.19");
  const bodies = Array.from({ length: 6 }, () => world.createRigidBody(rapier.RigidBodyDesc.dynamic().lockRotations()));
  for (const body of bodies) world.createCollider(rapier.ColliderDesc.capsule(0.6, 0.4), body);
  world.step();
  assert.ok(bodies.some((body) => body.translation().y > 0.2) && bodies.every((body) => body.translation().x === 0));
});
