// One character's replay and its look ahead, and the rules by which characters meet, on each backend.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";

import { Character, Crowd, liveBytes } from "surefoot";

import { near } from "../../../js/test/near.mjs";
import { BACKENDS } from "../build/node.js";

const DT = 1 / 60;
const FLOOR = { box: [50, 0.5, 50], at: [0, -0.5, 0] };
const STEP = { box: [4, 0.15, 4], at: [6, 0.15, 0] };
const run = (tick) => ({ movement: [1, 0, 0], jump: tick === 40 });

/** Rises for 12 ticks, once. */
const JET = {
  state: 0,
  start: (_, { state, input }) => input === true && state < 12,
  drive(_, data, intent) {
    Object.assign(intent, { velocity: [0, 4, 0], keepsToGround: false });
    return ++data.state < 12;
  },
};

for (const [name, load] of Object.entries(BACKENDS)) {
  const engine = await load();
  const setUp = (t, ...props) => {
    const stage = engine();
    t.after(() => stage.destroy());
    const tick = (hero, input = {}) => [hero.update(input, DT), stage.backend.step(DT), hero.sync()];
    return { stage, backend: stage.backend, bodies: props.map((prop) => stage.add(prop)), tick };
  };

  describe(name, () => {
    test("a replay goes where the steps went, and a look ahead where they will", (t) => {
      const { backend, tick } = setUp(t, FLOOR, STEP);
      const [hero, past] = [new Character(backend, [0, 0, 0]), []];
      tick(hero);
      const foreseen = hero.lookAhead(run, 2);
      for (const [now, sample] of foreseen.entries()) {
        past.push(hero.snapshot());
        tick(hero, run(now));
        const { center } = hero.pose();
        near(center.with(1, center[1] - 1), sample.feet, 0.005);
        if (now < 7) continue;
        hero.replay(past[now - 7], 8, DT, (number) => hero.update(run(now - 7 + number), DT));
        near(hero.pose().center, center, 0.001);
      }
      near([foreseen.length, foreseen.find(({ landed }) => landed).feet[1], hero.pose().feet[0]], [120, 0.3, 10], 0.1);
    });

    test("a rider is replayed on its truck", (t) => {
      const { stage, backend, bodies, tick } = setUp(t, { ...FLOOR, kind: "kinematic" });
      const [hero, past] = [new Character(backend, [0, 0, 0]), []];
      for (let now = 0; now < 30; now++) {
        stage.drive(bodies[0], [20, 0, 0], [0, 0, 0], DT);
        past.push(hero.snapshot());
        tick(hero);
      }
      const [x] = hero.pose().feet;
      hero.replay(past.at(-8), 8, DT, () => hero.update({ movement: [0, 0, 1] }, DT));
      near(hero.pose().feet, [x, 0, 8 * 5 * DT], 0.005);
    });

    test("a game's own move is replayed, and a look ahead or a failed replay leaves it as it was", (t) => {
      const { backend, tick } = setUp(t, FLOOR);
      const [hero, jet] = [new Character(backend, [0, 0, 0], {}, { moves: [JET] }), { moves: [true] }];
      const [from, foreseen] = [hero.snapshot(), hero.lookAhead(jet, 20 * DT).at(-1)];
      for (let now = 0; now < 20; now++) tick(hero);
      const [bytes, failure] = [liveBytes(), new Error("no input")];
      const failing = (number) => (number < 5 ? hero.update(jet, DT) : assert.fail(failure));
      assert.throws(() => hero.replay(from, 20, DT, failing), { cause: failure });
      assert.throws(() => hero.replay(from, 20, DT, () => hero.destroy()), /can only update, command and read/);
      assert.throws(() => hero.replay(from, 20, DT, () => {}), /must update its character once/);
      assert.deepEqual([hero.moveStates, hero.state.mode, liveBytes()], [[0], "ground", bytes]);
      hero.replay(from, 20, DT, () => hero.update(jet, DT));
      near([...hero.pose().feet, ...hero.moveStates], [...foreseen.feet, 12], 0.001);
      assert.ok(foreseen.feet[1] > 0.9);
    });

    test("it passes through its team, and is blocked by others", (t) => {
      const { backend } = setUp(t, FLOOR);
      const [all, crowd] = [[0, 2, 9].map((x) => new Character(backend, [x, 0, 0])), new Crowd("block")];
      for (const friend of all.slice(0, 2)) crowd.setTeam(friend, 1);
      crowd.setTeamRule(1, 1, "pass_through");
      for (let now = 0; now < 200; now++) {
        crowd.update(all);
        for (const one of all) one.update(one === all[0] ? run(0) : {}, DT);
        backend.step(DT);
      }
      near(
        all.map((one) => one.pose().feet[0]),
        [8.2, 2, 9],
        0.05,
      );
      assert.throws(() => crowd.setDefault("shove"), /the meeting is 'shove', but must be one of/);
      crowd.destroy();
    });
  });
}

test("the shooter's client is corrected, and then agrees with its server", () => {
  const main = fileURLToPath(new URL("../build/rollback/main.js", import.meta.url));
  assert.match(execFileSync(process.execPath, [main], { encoding: "utf8" }), /^[1-9] corrections.*was right\n$/s);
});
