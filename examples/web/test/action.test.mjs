// Riding, carrying and the animator's readings, on each engine.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { Character, FootIk, Heading, Lean } from "surefoot";

import { near } from "../../../js/test/near.mjs";
import { BACKENDS } from "../build/node.js";

const DT = 1 / 60;

function run(stage, ticks, ...pairs) {
  for (let tick = 0; tick < ticks; tick++) {
    for (const [character, input] of pairs) character.update(input, DT);
    stage.backend.step(DT);
    for (const [character] of pairs) character.sync();
  }
}

for (const [name, load] of Object.entries(BACKENDS)) {
  const engine = await load();
  const field = (t, ...props) => {
    const stage = engine([0, -9.81, 0]);
    t.after(() => stage.destroy());
    const bodies = [...props, { box: [40, 0.5, 40], at: [0, -0.5, 0] }].map((prop) => stage.add(prop));
    return [stage, ...bodies];
  };

  describe(name, () => {
    test("a rider turns with its horse in either order, also after a restore", (t) => {
      for (const isFirst of [true, false]) {
        const [stage] = field(t);
        const horse = new Character(stage.backend, [0, 0, 0], { long_body: {} });
        const rider = new Character(stage.backend, [2, 0, 0]);
        rider.mount(horse, { offset: [0, 1.2, 0.5] });
        const seated = rider.snapshot();
        rider.dismount();
        rider.restore(seated);
        const pairs = [
          [rider, {}],
          [horse, { movement: [1, 0, 0] }],
        ];
        run(stage, 60, ...(isFirst ? pairs : pairs.reverse()));
        near(rider.pose().feet, [4.5, 1.2, 0], 0.01);
        near(rider.pose().facing, [1, 0, 0]);
        assert.equal(rider.state.riding, horse.body);
        horse.destroy();
        run(stage, 90, [rider, {}]);
        assert.deepEqual([rider.state.mode, rider.state.riding], ["ground", undefined]);
      }
    });

    if (name !== "builtin")
      test("a prop that has fallen asleep is picked up, and turns with its holder", (t) => {
        const [stage, prop] = field(t, { box: [0.2, 0.2, 0.2], at: [0, 0.2, -1], kind: "dynamic", mass: 10 });
        const hero = new Character(stage.backend, [0, 0, 0]);
        run(stage, 300, [hero, {}]);
        hero.hold(stage.idOf(prop), { offset: [0, 1.2, -1] });
        run(stage, 120, [hero, { look: [1, 0, 0] }]);
        const { position, rotation } = stage.placement(prop);
        near(position, [1, 1.2, 0], 0.02);
        assert.ok(Math.abs(rotation[1] / rotation[3] + 1) < 0.05, String(rotation));
        assert.throws(() => hero.hold(hero.body, { offset: [0, 1, -1] }), /must be a dynamic body/);
        assert.throws(
          () => hero.hold(stage.idOf(prop), { offset: [0, 1, -1], max_force: 1 }),
          /unknown field `max_force`/,
        );
        assert.equal(hero.state.held, stage.idOf(prop));
      });

    test("feet are placed on a kerb, and a start leans", (t) => {
      const [stage] = field(t, { box: [1, 0.15, 9], at: [1.45, 0, 0] });
      const [hero, ik, lean] = [new Character(stage.backend, [0, 0, 0]), new FootIk(), new Lean()];
      run(stage, 5, [hero, {}]);
      const feet = ik.update(
        hero,
        hero.pose(),
        [
          [-0.6, 0, 0],
          [0.6, 0.1, 0],
        ],
        DT,
      );
      near(
        feet.map(({ position }) => position[1]),
        [0, 0.25],
        0.01,
      );
      lean.update(hero, hero.pose(), DT);
      run(stage, 1, [hero, { movement: [0, 0, 1] }]);
      assert.ok(lean.update(hero, hero.pose(), DT).acceleration[2] > 10);
      for (const made of [ik, lean]) made.destroy();
    });
  });
}

test("a heading is carried over the pole, and a bad up changes nothing", () => {
  const heading = new Heading();
  for (let step = 1; step <= 20; step++)
    heading.turn(0, [0, Math.cos((step * Math.PI) / 20), -Math.sin((step * Math.PI) / 20)]);
  assert.throws(() => heading.turn(0, [0, 0, 0]), /up is 0, 0, 0/);
  near(heading.movement({ forward: true }), [0, 0, 1]);
  near(heading.right, [1, 0, 0]);
});
