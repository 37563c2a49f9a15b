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

/** A stage with a triangle whose legs are `size` long, and the point in its middle. `place` gives a corner from two numbers. */
function withTriangle(size, place, kind) {
  const stage = new Stage(ammo);
  const vertices = [place(size / 2, size / 2), place(size / 2, -size / 2), place(-size / 2, size / 2)];
  const body = stage.add({ mesh: { vertices, triangles: [[0, 1, 2]] }, at: [0, 0, 0], kind });
  return { stage, body, middle: place(size / 6, size / 6) };
}

for (const [rate, speed] of [
  [30, 0],
  [60, 0],
  [144, 0],
  [60, 2],
  [60, -2],
])
  test(`at ${rate} Hz it jumps, and again as it lands, on large slanted triangles that rise at ${speed} m/s`, () => {
    for (const size of [4, 10, 20, 60, 200])
      for (const slope of [-0.3, 0.1, 0.3, 0.6]) {
        const kind = speed === 0 ? undefined : "kinematic";
        const { stage, body, middle } = withTriangle(size, (x, z) => [x, slope * (x + z), z], kind);
        const hero = new Character(stage.backend, [middle[0], middle[1] + 0.3, middle[2]]);
        const [heights, dt] = [[], 1 / rate];
        for (let tick = 0; tick < 3.5 * rate; tick++) {
          if (kind) stage.drive(body, [0, speed * Math.min(tick * dt, 1), 0], [0, 0, 0], dt);
          const isAboutToLand = tick * dt > 2.2 && tick * dt < 2.25;
          hero.update({ jump: tick * dt > 1.2 && !isAboutToLand }, dt);
          stage.backend.step(dt);
          hero.sync();
          heights.push(hero.feet[1] - stage.placement(body).position[1] - middle[1]);
        }
        for (const from of [1.2, 2.4]) {
          const highest = Math.max(...heights.slice(from * rate, (from + 1) * rate));
          assert.ok(highest > 1.4, `${highest} m after ${from} s, on ${size} m with a slope of ${slope}`);
        }
        hero.destroy();
        stage.destroy();
      }
  });

test("it walks away from a large leaning wall that it has walked into", () => {
  for (const size of [10, 20, 60])
    for (const [lean, turn] of [
      [0.3, 0.5],
      [-0.3, 0.5],
      [0.3, -1],
      [-0.2, -0.4],
    ])
      for (const side of [1, -1]) {
        const { stage, middle } = withTriangle(size, (y, z) => [lean * y + turn * z, y, z]);
        stage.add({ box: [50, 0.5, 50], at: [0, middle[1] - 1.5, 0] });
        const away = [side, 0, -side * turn].map((part) => part / Math.hypot(1, turn));
        const start = middle.map((part, axis) => part + away[axis] - (axis === 1 ? 1 : 0));
        const hero = new Character(stage.backend, start);
        const atWall = run(stage, hero, 30, { movement: away.map((part) => -part) });
        const end = run(stage, hero, 30, { movement: away });
        const gone = Math.hypot(end[0] - atWall[0], end[2] - atWall[2]);
        assert.ok(Math.abs(gone - 2.5) < 0.05, `${gone} m from a wall of ${size} m: ${[lean, turn, side]}`);
        hero.destroy();
        stage.destroy();
      }
});

test("an overhanging wall that pushes it leaves it its jump, and does not keep it pressed into the floor", () => {
  for (const radius of [0.3, 0.4, 1.2])
    for (const speed of [1, 2.5, 3, 4]) {
      const stage = new Stage(ammo);
      stage.add({ box: [60, 0.5, 60], at: [0, -0.5, 0] });
      const rotation = [0, 0, -Math.sin(0.12), Math.cos(0.12)];
      const wall = stage.add({ box: [0.5, 15, 9], at: [-4, 0, 0], rotation, kind: "kinematic" });
      const hero = new Character(stage.backend, [0, 0, 0], { capsule: { radius, total_height: 5 * radius } });
      const heights = Array.from({ length: 330 }, (_, tick) => {
        stage.drive(wall, [speed, 0, 0], [0, 0, 0], DT);
        return run(stage, hero, 1, { jump: tick >= 270 })[1];
      });
      // The first blow is Bullet's alone, and can dip the feet for a moment. This is well after it.
      const [lowest, highest] = [Math.min(...heights.slice(240)), Math.max(...heights)];
      assert.ok(hero.feet[0] > 5.5 * speed - 4, `it is left at ${hero.feet}`);
      assert.ok(lowest > -0.03 && highest > 0.75, `from ${lowest} to ${highest} m: ${[radius, speed]}`);
      hero.destroy();
      stage.destroy();
    }
});

test("it keeps its place on a large slanted triangle that rocks", () => {
  for (const radius of [0.4, 1.2])
    for (const size of [20, 40, 60]) {
      const { stage, body, middle } = withTriangle(size, (x, z) => [x, 0.2 * (x + z), z], "kinematic");
      const config = { capsule: { radius, total_height: 5 * radius } };
      const hero = new Character(stage.backend, [middle[0], middle[1] + 0.2, middle[2]], config);
      run(stage, hero, 60);
      const places = [0, 1, 2, 3].map(() => {
        for (let tick = 0; tick < 360; tick++) {
          stage.drive(body, [0, 0, 0], [0.2 * Math.cos((tick * Math.PI) / 180), 0, 0], DT);
          run(stage, hero, 1);
        }
        return [...hero.feet];
      });
      const drift = Math.hypot(...places[3].map((part, axis) => part - places[0][axis]));
      assert.ok(drift < 0.01, `${drift} m: ${[radius, size]}`);
      hero.destroy();
      stage.destroy();
    }
});

test("a jump at the back wall of a train that is moved by the frame ends where it began", () => {
  for (const fps of [75, 90, 144])
    for (const speed of [3, 5]) {
      const stage = new Stage(ammo);
      const parts = [
        stage.add({ box: [4, 0.1, 2], at: [0, -0.1, 0], kind: "kinematic" }),
        stage.add({ box: [0.1, 3, 2], at: [-2, 3, 0], kind: "kinematic" }),
      ].map((body) => ({ body, start: stage.placement(body).position }));
      const [hero, pose] = [new Character(stage.backend, [0, 0, 0]), new ammo.btTransform()];
      pose.setIdentity();
      let gone = 0;
      const ride = (seconds, input = {}) => {
        for (let frame = 0; frame < seconds * fps; frame++) {
          gone += speed / fps;
          for (const { body, start } of parts) {
            pose.getOrigin().setValue(start[0] + gone, start[1], start[2]);
            body.getMotionState().setWorldTransform(pose);
          }
          hero.update(input, 1 / fps);
          stage.world.stepSimulation(1 / fps, 10);
          hero.sync();
        }
        return [hero.feet[0] - gone, hero.feet[1]];
      };
      ride(1);
      ride(1, { movement: [-1, 0, 0] });
      const [[from], [, height], [to]] = [ride(0.6), ride(0.4, { jump: true }), ride(1)];
      assert.ok(from < -1.3 && height > 1 && Math.abs(to - from) < 0.1, `${[from, height, to]} at ${[fps, speed]}`);
      hero.destroy();
      stage.destroy();
    }
});
