// Engines as their tutorials use them: platforms that are moved by their poses, loops that step by the frame, and rollback.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { Character, FixedStep } from "surefoot";
import { decodeCompact, encodeCompact, encodeSnapshot, initStorage, mapIds, snapshotsMatch } from "surefoot/storage";

import { near } from "../../../js/test/near.mjs";
import { ENGINES } from "../build/node.js";

await initStorage();

const DT = 1 / 60;
const EAST = { movement: [1, 0, 0] };
const FLOOR = { box: [40, 0.5, 40], at: [0, -0.5, 0] };
const DECK = { box: [2, 0.2, 2], at: [0, -0.2, 0], kind: "kinematic" };
const point = ([x, y, z]) => ({ x, y, z });
const poseOf = ({ scratch }, position) => scratch.transform({ position, rotation: [0, 0, 0, 1] });

/** For each engine: the game's own step, the ways to write a platform's pose, and how to remove a body. */
const HABITS = {
  rapier: {
    step: (stage) => stage.world.step((stage.queue ??= new stage.rapier.EventQueue(true))),
    moves: {
      "its place": (_, body, at) => body.setTranslation(point(at), true),
      "its collider's offset": (_, body, [x, y, z]) => body.collider(0).setTranslationWrtParent(point([x, y + 0.2, z])),
    },
    remove: ({ world }, body) => world.removeRigidBody(body),
  },
  havok: {
    step: ({ havok, world }) => havok.HP_World_Step(world, DT),
    moves: {
      "its place": ({ havok }, body, at) => havok.HP_Body_SetQTransform(body, [at, [0, 0, 0, 1]]),
      "its target": ({ havok }, body, at) => havok.HP_Body_SetTargetQTransform(body, [at, [0, 0, 0, 1]]),
    },
    remove: ({ havok, world, bodies }, body) => [
      havok.HP_World_RemoveBody(world, body),
      havok.HP_Body_Release(bodies.pop()),
    ],
  },
  ammo: {
    step: ({ world }) => world.stepSimulation(DT, 0),
    moves: { "its motion state": (stage, body, at) => body.getMotionState().setWorldTransform(poseOf(stage, at)) },
    remove: ({ world }, body) => world.removeRigidBody(body),
  },
};

for (const [name, load] of Object.entries(ENGINES)) {
  const [engine, habit] = [await load(), HABITS[name.split("-")[0]]];
  const setUp = (t, ...props) => {
    const stage = engine();
    t.after(() => stage.destroy());
    const tick = (hero, input = {}) => [hero.update(input, DT), habit.step(stage), hero.sync()][0];
    const run = (hero, ticks, input) => Array.from({ length: ticks }, () => tick(hero, input)).flat();
    return { stage, backend: stage.backend, bodies: props.map((prop) => stage.add(prop)), tick, run };
  };

  describe(name, () => {
    for (const [way, move] of Object.entries(habit.moves)) {
      // In a frame's second step Havok overshoots its target, so that platform has no one speed for a jump to keep.
      for (const fps of way === "its target" ? [60, 165] : [37, 60, 165])
        test(`it rides and jumps on a platform that has ${way} written ${fps} times a second`, (t) => {
          const { stage, backend, bodies, tick, run } = setUp(t, DECK);
          const [hero, clock] = [new Character(backend, [0, 0, 0]), new FixedStep()];
          run(hero, 3);
          let [x, highest] = [0, 0];
          for (let frame = 1; frame <= 4 * fps; frame++) {
            move(stage, bodies[0], [(x = (3.3 * frame) / fps), -0.2, 0]);
            clock.advance(1 / fps + 1e-9, () => tick(hero, { jump: frame > 2 * fps && frame < 2.4 * fps }));
            highest = Math.max(highest, hero.pose().feet[1]);
            if (frame === 2 * fps) near(hero.pose().feet, [x, 0, 0], 0.03);
          }
          near(hero.pose().feet, [x, 0, 0], 0.2);
          assert.ok(highest > 1.3);
        });

      test(`a platform that has ${way} sent far away leaves its rider`, (t) => {
        const { stage, backend, bodies, run } = setUp(t, DECK);
        const hero = new Character(backend, [0, 0, 0]);
        run(hero, 3);
        move(stage, bodies[0], [60, -0.2, 0]);
        run(hero, 30);
        near(hero.pose().feet, [0, -1.2, 0], 0.15);
      });
    }

    test("it passes through what it ignores, until that is undone, and others do not", (t) => {
      const { stage, backend, bodies, run } = setUp(t, FLOOR, { box: [0.3, 2, 5], at: [2, 2, 0] });
      const [hero, other, door] = [
        new Character(backend, [0, 0, 0]),
        new Character(backend, [0, 0, 2]),
        { body: stage.idOf(bodies[1]) },
      ];
      run(hero, 30, EAST);
      hero.setIgnored(door);
      run(hero, 30, EAST);
      near(hero.pose().feet, [3.8, 0, 0], 0.03);
      hero.setIgnored(door, false);
      run(hero, 30, { movement: [-1, 0, 0] });
      near(hero.pose().feet, [2.7, 0, 0], 0.03);
      run(other, 30, EAST);
      near(other.pose().feet, [1.3, 0, 2], 0.03);
    });

    test("a new floor gets neither the id nor the mark of an old one", (t) => {
      const { stage, backend, bodies, run } = setUp(t, { ...FLOOR, mark: { conveyor: [3, 0, 0] } });
      const [hero, old] = [new Character(backend, [0, 0, 0], { surfaces: {} }), stage.idOf(bodies[0])];
      run(hero, 10);
      near(hero.state.velocity, [3, 0, 0]);
      habit.remove(stage, bodies[0]);
      assert.notEqual(stage.idOf(stage.add(FLOOR)), old);
      run(hero, 60);
      near(hero.state.velocity, [0, 0, 0]);
      assert.equal(backend.bodyState(old), undefined);
    });

    for (const fps of name.startsWith("ammo") ? [24, 59, 144] : [])
      test(`with one \`stepSimulation\` in each of ${fps} frames, it obeys, rides, and is drawn at an even pace`, (t) => {
        const { stage, backend, bodies } = setUp(t, { ...DECK, box: [2, 0.2, 20] });
        const hero = new Character(backend, [0, 0, 0], { speed: 2 });
        let [x, last, jumps] = [0, 0, 0];
        for (let frame = 1; frame <= 5 * fps; frame++) {
          habit.moves["its motion state"](stage, bodies[0], [(x = (3 * Math.max(frame - 5, 0)) / fps), -0.2, 0]);
          jumps += hero
            .update({ movement: [0, 0, Number(frame > fps)], jump: frame === 3 * fps }, 1 / fps)
            .filter(({ kind }) => kind === "jumped").length;
          stage.world.stepSimulation(1 / fps, 10, DT);
          hero.sync();
          const [, , z] = hero.pose(backend.alpha).feet;
          if (frame > 1.5 * fps) near((z - last) * fps, 2, 0.05);
          if (frame === 2 * fps) near(hero.pose().feet[0], x, 0.05);
          last = z;
        }
        near(hero.pose().feet, [x, 0, 8], 0.35);
        assert.equal(jumps, 1);
      });

    for (const fps of name.startsWith("ammo") ? [30, 60, 120, 240] : [])
      test(`at exactly ${fps} frames a second, a long frame does not change its jumps or its pace`, (t) => {
        const { stage, backend } = setUp(t, FLOOR);
        stage.world.stepSimulation(0.007, 10, DT);
        const hero = new Character(new backend.constructor(stage.ammo, stage.world), [0, 0, 0], { speed: 2 });
        const frame = (elapsed, input) => [
          hero.update(input, elapsed),
          stage.world.stepSimulation(elapsed, 10, DT),
          hero.sync(),
        ];
        for (const long of [0.05, 0.1, 0.15, 1 / 12]) {
          frame(long, {});
          const [start] = hero.pose().feet;
          const heights = Array.from(
            { length: 2 * fps },
            (_, at) => frame(1 / fps, { ...EAST, jump: at < fps / 2 }) && hero.pose().feet[1],
          );
          near([hero.pose().feet[0] - start, Math.max(...heights)], [4, 1.54], 0.04);
        }
      });

    if (name.startsWith("rapier"))
      test("a restored world plays the same again, on the same backend or on a new one", (t) => {
        const { stage, backend, run } = setUp(t, FLOOR, {
          box: [0.4, 0.4, 0.4],
          at: [3, 0.4, 0],
          kind: "dynamic",
          mass: 20,
        });
        const hero = new Character(backend, [0, 0, 0]);
        run(hero, 10, EAST);
        backend.releaseLoads();
        const [bytes, saved, { handle }] = [stage.world.takeSnapshot(), hero.snapshot(), backend.rigidBody(hero.body)];
        const play = (who) => (run(who, 70, { ...EAST, jump: true }), who.pose().feet);
        const first = play(hero);
        backend.setWorld((stage.world = stage.rapier.World.restoreSnapshot(bytes)));
        hero.restore(saved);
        assert.deepEqual(play(hero), first);
        stage.world = stage.rapier.World.restoreSnapshot(bytes);
        const fresh = new backend.constructor(stage.rapier, stage.world);
        const twin = new Character(fresh, { body: fresh.track(stage.world.getRigidBody(handle)) });
        twin.restore(saved);
        near(play(twin), first);
        stage.backend = fresh;
      });
  });
}

test("a compact snapshot is smaller, opens again, and has its ids mapped", async () => {
  const stage = (await ENGINES.rapier())();
  const deck = stage.idOf(stage.add(DECK));
  const hero = new Character(stage.backend, [0.5, 0, 0]);
  for (let tick = 0; tick < 5; tick++) hero.update(EAST, DT) && stage.backend.step(DT);
  const [saved, seen] = [hero.snapshot(), []];
  const compact = encodeCompact(saved);
  assert.ok(compact.bytes.length < encodeSnapshot(saved).bytes.length);
  assert.ok(snapshotsMatch(decodeCompact(compact), saved, 1e-3));
  hero.restore(mapIds(saved, { body: (id) => (seen.push(id), id + 100) }));
  assert.ok(seen.includes(deck));
  assert.equal(hero.state.ground.body, deck + 100);
});
