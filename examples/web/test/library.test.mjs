// What a game does with a character, on each engine.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { describe, test } from "node:test";

import { CameraArm, Character, SurefootError, liveBytes } from "surefoot";
import { decodeSnapshot, encodeSnapshot, initStorage, snapshotsMatch } from "surefoot/storage";

import { near } from "../../../js/test/near.mjs";
import { ENGINES } from "../build/node.js";

await initStorage();

const DT = 1 / 60;
const EAST = { movement: [1, 0, 0] };
const FLOOR = { box: [40, 0.5, 40], at: [0, -0.5, 0] };

function refused(work, pattern) {
  assert.throws(
    work,
    (error) => (assert.ok(error instanceof SurefootError, error), assert.match(error.message, pattern), true),
  );
}

/** Falls at 1 m/s while its input is true, and counts the ticks of that. */
const glider = {
  state: { ticks: 0 },
  start: (now, { input }) => Boolean(input) && !now.ground && now.velocity[1] < 0,
  drive(now, data, intent) {
    if (!data.input || now.ground) return false;
    if (data.state.ticks++ === 0) data.emit("opened");
    [intent.velocity, intent.gravityScale] = [[intent.velocity[0], -1, intent.velocity[2]], 0];
    return true;
  },
};

/** How each engine's game steps its world, and moves, marks, removes and counts bodies. */
const GAMES = {
  rapier: {
    step: ({ world }) => world.step(),
    place: (_, body, [x, y, z]) => body.setTranslation({ x, y, z }, true),
    marked: (_, body) => body.collider(0),
    remove: ({ world }, body) => world.removeRigidBody(body),
    count: ({ world }) => world.bodies.len() + world.colliders.len(),
  },
  havok: {
    step: ({ havok, world }) => havok.HP_World_Step(world, DT),
    place: ({ havok }, body, at) => havok.HP_Body_SetPosition(body, at),
    marked: ({ havok }, body) => havok.HP_Body_GetShape(body)[1],
    remove: ({ havok, world }, body) => [havok.HP_World_RemoveBody(world, body), havok.HP_Body_Release(body)],
    count: ({ havok }) => havok.HP_GetStatistics()[1].join(),
  },
  ammo: {
    step: ({ world }) => world.stepSimulation(DT, 0),
    place: ({ scratch }, body, at) => body.getWorldTransform().setOrigin(scratch.vector(at)),
    marked: (_, body) => body,
    remove: ({ world }, body) => world.removeRigidBody(body),
    count: ({ ammo }) => ammo.HEAP8.length,
  },
};

for (const [name, load] of Object.entries(ENGINES)) {
  const [engine, game] = [await load(), GAMES[name.split("-")[0]]];
  let latest;
  const setUp = (...props) => {
    // The ammo.js of three.js has room for a dozen worlds.
    if (name === "ammo-three") latest?.destroy();
    const stage = (latest = engine());
    const bodies = [FLOOR, ...props].map((prop) => stage.add(prop)).slice(1);
    const run = (hero, ticks, input = {}) =>
      Array.from({ length: ticks }, () => [hero.update(input, DT), stage.backend.step(DT), hero.sync()][0]).flat();
    return { stage, backend: stage.backend, bodies, run };
  };

  describe(name, () => {
    test("it takes over a body of the game's, and gives it back", () => {
      const { stage, backend, bodies, run } = setUp({
        box: [0.3, 0.3, 0.3],
        at: [0, 1, 0],
        kind: "dynamic",
        rotation: [0.6, 0, 0, 0.8],
      });
      const hero = new Character(backend, { body: stage.idOf(bodies[0]) });
      run(hero, 60, EAST);
      near(stage.placement(bodies[0]).position, [5, 1, 0], 0.02);
      hero.teleport([0, 5, 0]);
      hero.detach();
      for (let tick = 0; tick < 30; tick++) backend.step(DT);
      near(stage.placement(bodies[0]).position[1], 6 - 9.81 / 8, 0.07);
    });

    for (const kind of ["static", "kinematic"]) {
      test(`a ${kind} body that is taken over stands on the floor, and outlives the backend once it is given back`, () => {
        const { stage, backend, bodies, run } = setUp({ ball: 0.3, at: [0, 1.5, 0], kind });
        const hero = new Character(backend, { body: stage.idOf(bodies[0]) });
        run(hero, 60);
        near(hero.pose().feet, [0, 0, 0]);
        hero.teleport([0, 5, 0]);
        hero.detach();
        backend.destroy();
        for (let tick = 0; tick < 30; tick++) game.step(stage);
        near(stage.placement(bodies[0]).position[1], 6 - 9.81 / 8, 0.07);
      });
    }

    test("a conveyor's velocity can be a vector of the engine's", () => {
      const { stage, backend, bodies, run } = setUp({ box: [9, 0.5, 9], at: [0, 0.5, 0] });
      backend.setMark(game.marked(stage, bodies[0]), { conveyor: { x: 2, y: 0, z: 0 } });
      refused(() => backend.setMark(game.marked(stage, bodies[0]), { conveyor: 2 }), /conveyor is 2/);
      const hero = new Character(backend, [0, 1, 0], { surfaces: {} });
      run(hero, 60);
      near(hero.state.velocity, [2, 0, 0]);
    });

    test("its own capsule is a size to look for room with", () => {
      const { backend, run } = setUp({ box: [1, 0.5, 1], at: [5, 2.2, 0] });
      const hero = new Character(backend, [0, 0, 0]);
      run(hero, 1);
      assert.equal(hero.fits([5, 0, 0], hero.config.capsule), false);
      assert.equal(hero.fits([5, 0, 0], { radius: 0.4, total_height: 1.5 }), true);
      near(hero.findRoom([-5, 1, 0], hero.config.capsule), [-5, 0, 0], 0.05);
    });

    test("a vector in place of a root motion is refused", () => {
      const hero = new Character(setUp().backend, [0, 0, 0]);
      refused(() => hero.update({ rootMotion: [0.1, 0, 0] }, DT), /expected one of displacement/);
      refused(() => hero.update({ rootMotion: { x: 0.1, y: 0, z: 0 } }, DT), /unknown field `x`/);
    });

    test("it walks on when the crate that it pushes is removed", () => {
      const { stage, backend, bodies, run } = setUp({
        box: [0.6, 0.6, 0.6],
        at: [2, 0.6, 0],
        kind: "dynamic",
        mass: 60,
      });
      const hero = new Character(backend, [0, 0, 0]);
      run(hero, 14, EAST);
      game.remove(stage, bodies[0]);
      run(hero, 30, EAST);
      near(hero.state.velocity, [5, 0, 0]);
    });

    test("a shift of the origin between the update and the step goes unnoticed", () => {
      const { stage, backend, bodies, run } = setUp({ box: [9, 0.5, 9], at: [0, 4.5, 0] });
      const hero = new Character(backend, [0, 5, 0]);
      run(hero, 10, EAST);
      hero.update(EAST, DT);
      game.place(stage, bodies[0], [100, 4.5, 0]);
      hero.shiftOrigin([100, 0, 0]);
      backend.step(DT);
      assert.deepEqual(run(hero, 19, EAST), []);
      near(hero.pose().feet, [102.5, 5, 0]);
    });

    test("slips that types would catch are named", () => {
      const { stage, backend, bodies } = setUp({ ball: 1, at: [5, 0, 0] });
      const [hero, marked] = [new Character(backend, [0, 0, 0]), game.marked(stage, bodies[0])];
      refused(() => backend.setMark(marked, "water"), /the mark is water/);
      refused(() => backend.setMark(marked, { type: "water" }), /field is type/);
      refused(() => backend.track(undefined), /the body is undefined/);
      refused(() => hero.update(undefined, DT), /the input is undefined/);
      refused(() => hero.setIgnored(5), /is 5, but must be \{ body/);
    });

    test("it reports the wall that it walks into, once", () => {
      const { stage, backend, bodies, run } = setUp({ box: [0.5, 2, 5], at: [2.5, 2, 0] });
      const [wall, hero, touches] = [stage.idOf(bodies[0]), new Character(backend, [0, 0, 0]), []];
      for (let tick = 0; tick < 60; tick++)
        touches.push(...(run(hero, 1, EAST), hero.touchEvents).filter(({ kind }) => kind === "wall"));
      assert.deepEqual(
        touches.map(({ began, body }) => [began, body]),
        [[true, wall]],
      );
      near(touches[0].closingSpeed, 5);
      near(hero.blockedBy.normal, [-1, 0, 0]);
      assert.deepEqual(
        hero.contacts.map(({ kind }) => kind),
        ["ground", "wall"],
      );
    });

    test("a disabled character falls as any body, and stands up again", () => {
      const { backend, run } = setUp();
      const hero = new Character(backend, [0, 3, 0]);
      hero.disable();
      backend.setLinearVelocity(hero.body, [0, 0, 3]);
      run(hero, 150, EAST);
      assert.ok(hero.state.disabled && hero.pose().center[1] < 0.5, `it lies at ${hero.pose().center}`);
      hero.resume();
      run(hero, 90);
      const [x, , z] = hero.pose().feet;
      run(hero, 60, EAST);
      near(hero.pose().feet, [x + 5, 0, z], 0.02);
    });

    test("a move in JavaScript steers, emits, and is played again from a snapshot", () => {
      const { backend, run } = setUp({ box: [1, 0.1, 9], at: [5, 0.1, 0] });
      const hero = new Character(backend, [0, 2, 0], {}, { moves: [glider] });
      const [input, emitted] = [{ ...EAST, moves: [true] }, []];
      for (let tick = 0; tick < 30; tick++) emitted.push(...(run(hero, 1, input), hero.moveEvents));
      assert.deepEqual(emitted, [{ move: 0, event: "opened" }]);
      near(hero.state.velocity[1], -1);
      const saved = hero.snapshot();
      const play = () => (run(hero, 120, input), [hero.snapshot(), hero.moveStates]);
      const [first, states] = play();
      hero.restore(decodeSnapshot(structuredClone(encodeSnapshot(saved))));
      const [second, again] = play();
      assert.ok(snapshotsMatch(first, second, 1e-3) && !snapshotsMatch(first, saved, 1e-3));
      assert.deepEqual(again, states);
      assert.ok(states[0].ticks > 100);
      refused(() => decodeSnapshot({ bytes: encodeSnapshot(saved).bytes.slice(0, 20) }), /cut short/);
      refused(() => hero.restore({ ...saved }), /surefoot\/storage/);
      hero.restore(saved);
      assert.deepEqual(encodeSnapshot(hero.snapshot()), encodeSnapshot(saved));
    });

    test("a move that throws fails the tick, and changes nothing", () => {
      const { backend } = setUp();
      const hero = new Character(
        backend,
        [0, 0, 0],
        {},
        { moves: [{ state: 0, update: (_, data) => (data.state++, data.input.boom) }] },
      );
      const before = encodeSnapshot(hero.snapshot());
      refused(() => hero.update(EAST, DT), /a move failed \(TypeError/);
      assert.deepEqual(encodeSnapshot(hero.snapshot()), before);
    });

    test("the camera arm stops short of a wall", () => {
      const { backend } = setUp({ box: [5, 5, 0.5], at: [0, 5, 2.5] });
      const [hero, arm] = [new Character(backend, [0, 0, 0]), new CameraArm(6)];
      near(arm.update(hero, [0, 1.6, 0], [0, 0, -1], DT), [0, 1.6, 2 - arm.radius], 0.02);
      arm.reset();
      near(arm.update(hero, [0, 1.6, 0], [0, 0, 1], DT), [0, 1.6, -6]);
    });

    test("use after a removal is refused with its cause", () => {
      const { stage, backend, bodies } = setUp({ ball: 0.4, at: [5, 1, 0], kind: "dynamic" });
      const [dead, orphan] = [new Character(backend, [0, 0, 0]), new Character(backend, [2, 0, 0])];
      const stale = new Character(backend, { body: stage.idOf(bodies[0]) });
      dead.destroy();
      refused(() => dead.update({}, DT), /destroyed/);
      refused(() => dead.pose(), /destroyed/);
      game.remove(stage, bodies[0]);
      stage.add({ ball: 0.4, at: [9, 1, 0], kind: "dynamic" });
      refused(() => stale.update({}, DT), /not in the physics world/);
      stale.destroy();
      backend.destroy();
      refused(() => orphan.update({}, DT), /not in the physics world|destroyed/);
      orphan.destroy();
    });

    test("10,000 characters come and go, and leave nothing on either side", () => {
      const { stage, backend, run } = setUp();
      const live = (count) => {
        for (let round = 0; round < count; round++) {
          const hero = new Character(backend, [0, 0, 0], { crouch: {} });
          run(hero, 1, { crouch: true });
          hero.destroy();
        }
        const held = [backend, backend.registry ?? {}, backend.loads ?? {}]
          .flatMap(Object.values)
          .map((value) => value?.size);
        return [liveBytes(), game.count(stage), held];
      };
      const before = live(10);
      assert.deepEqual(live(10_000), before);
    });

    test("a rider stands still on a light crate, and takes its weight off when it goes", () => {
      const { stage, backend, bodies, run } = setUp({
        box: [0.7, 0.3, 0.7],
        at: [0, 0.3, 0],
        kind: "dynamic",
        mass: 9,
      });
      const hero = new Character(backend, [0.3, 0.6, -0.2], { mass: 90 });
      run(hero, 240);
      near(hero.pose().feet, [0.3, 0.6, -0.2], 0.02);
      hero.destroy();
      if (name.startsWith("ammo")) return;
      stage.drive(bodies[0], [0, 5, 0], [0, 0, 0], DT);
      for (let tick = 0; tick < 30; tick++) backend.step(DT);
      near(stage.placement(bodies[0]).position[1], 0.3 + 2.5 - 9.81 / 8, 0.07);
    });

    for (const [feet, shelves, ground] of [
      [2, [3.1], 0],
      [3, [3], 3],
      [4, [5.8, 3], 3],
    ]) {
      test(`a ragdoll from ${feet} m among one-way shelves at ${shelves} comes to rest at ${ground}`, () => {
        const shelf = (top) => ({ box: [30, 0.05, 30], at: [0, top - 0.05, 0], mark: { kind: "one_way" } });
        const { backend, run } = setUp(...shelves.map(shelf));
        const hero = new Character(backend, [0, feet, 0], { surfaces: {} });
        run(hero, 2);
        hero.disable();
        run(hero, 240);
        const height = backend.bodyState(hero.body).position[1] - ground;
        assert.ok(height > 0.35 && height < 1.02, `its centre is ${height} m up`);
      });
    }

    for (const how of name.startsWith("rapier") ? ["disabled", "removed"] : []) {
      test(`ground that is enabled as the old is ${how} holds at once`, () => {
        const slab = { box: [9, 0.5, 9], at: [0, 2.5, 0] };
        const { stage, backend, bodies, run } = setUp(slab, slab);
        const wall = stage.world.createCollider(
          stage.rapier.ColliderDesc.cuboid(0.1, 9, 9).setEnabled(false),
          bodies[1],
        );
        const hero = new Character(backend, [-3, 3, 0]);
        run(hero, 5, EAST);
        bodies[1].setEnabled(false);
        run(hero, 15, EAST);
        bodies[1].setEnabled(true);
        if (how === "removed") stage.world.removeRigidBody(bodies[0]);
        else bodies[0].setEnabled(false);
        for (let tick = 0; tick < 40; tick++) {
          run(hero, 1, EAST);
          near(hero.pose().feet[1], 3, 5e-4);
        }
        near(hero.pose().feet, [2, 3, 0]);
        assert.equal(wall.isEnabled(), false);
      });
    }

    for (const habit of name.startsWith("rapier") ? ["adds once", "refills"] : []) {
      test(`a force of the game's on a body that bears a rider is kept, if the game ${habit}`, () => {
        const {
          backend,
          bodies: [raft],
          run,
        } = setUp({ box: [2, 0.2, 2], at: [0, 5, 0], kind: "dynamic", mass: 300 });
        const [hero, lift] = [new Character(backend, [0, 5.2, 0], { mass: 70 }), { x: 0, y: 370 * 9.81, z: 0 }];
        for (let tick = 0; tick < 60; tick++) {
          if (habit === "refills") raft.resetForces(true);
          if (habit === "refills" || tick === 0) raft.addForce(lift, true);
          run(hero, 1);
        }
        near(raft.translation().y, 5, 0.05);
        backend.releaseLoads();
        near(raft.userForce().y, lift.y);
        run(hero, 1);
        near(raft.userForce().y, 300 * 9.81, 1);
        hero.destroy();
        near(raft.userForce().y, lift.y);
      });
    }
  });
}

test("the snapshots that Rust has stored open here, and walk on", async () => {
  const [engine, folder] = [
    await ENGINES.rapier(),
    new URL("../../../core/tests/samples/snapshots-1/", import.meta.url),
  ];
  const files = readdirSync(folder).filter((name) => name.endsWith(".postcard"));
  assert.ok(files.length > 10);
  for (const file of files) {
    const { position } = JSON.parse(readFileSync(new URL(file.replace("postcard", "json"), folder), "utf8"));
    const { backend } = engine();
    const hero = new Character(backend, [0, 0, 0], { crouch: {} });
    hero.restore(decodeSnapshot({ bytes: readFileSync(new URL(file, folder)) }));
    near(backend.bodyState(hero.body).position, position);
    hero.update(EAST, DT);
  }
});
