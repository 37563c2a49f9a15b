import assert from "node:assert/strict";
import { test } from "node:test";

import { Character, liveBytes } from "surefoot";

import { Stage } from "../build/ammo/stage.js";
import { loadModules } from "../build/node.js";

const real = await loadModules();

/** Ammo with a count of its live objects. `skips` says which calls of `destroy` to leave out. */
function counted(skips = () => false) {
  const live = new Set();
  const construct = (type, args) => {
    const made = new type(...args);
    live.add(made);
    return made;
  };
  const destroy = (value) => {
    if (skips(value)) return;
    assert.ok(live.delete(value), "it destroys only what it made, and once");
    real.destroy(value);
  };
  const ammo = Object.create(real, { destroy: { value: destroy } });
  for (const name of Object.keys(real).filter((name) => /^(bt|Closest|Concrete)/.test(name))) {
    Object.defineProperty(ammo, name, { value: new Proxy(real[name], { construct }) });
  }
  return { ammo, live };
}

/** Plays for `rounds` lives of 100 ticks, and asserts that nothing grows. */
function assertNoLeak({ ammo, live }, rounds) {
  const stage = new Stage(ammo);
  stage.add({ box: [9, 0.5, 9], at: [0, -0.5, 0] });
  stage.add({ box: [1, 0.2, 1], at: [2, 0, 0] });
  stage.add({ box: [0.4, 0.4, 0.4], at: [0, 0.4, 1.5], kind: "dynamic", mass: 300 });
  const live100Ticks = (round) => {
    const hero = new Character(stage.backend, [0, 0, 0], { crouch: {}, swim: {} });
    for (let tick = 0; tick < 100; tick++) {
      const angle = (round % 20) + tick / 15;
      hero.update(
        { movement: [Math.cos(angle), 0, Math.sin(angle)], jump: tick === 50, crouch: tick % 40 > 30 },
        1 / 60,
      );
      stage.backend.step(1 / 60);
      hero.sync();
      assert.ok(Number.isFinite(hero.pose().feet[1] + hero.state.airTime));
    }
    hero.destroy();
  };
  live100Ticks(0);
  const before = { objects: live.size, bytes: liveBytes() };
  for (let round = 0; round < rounds; round++) live100Ticks(round);
  assert.deepEqual({ objects: live.size, bytes: liveBytes() }, before);
  stage.destroy();
  assert.equal(live.size, 0);
}

test("100,000 ticks and 1,000 spawns leave no Ammo object and no byte behind", () => assertNoLeak(counted(), 1000));

test("that check fails when one destroy is left out", () => {
  for (const type of [real.btRigidBody, real.btCapsuleShape, real.btRigidBodyConstructionInfo]) {
    assert.throws(
      () =>
        assertNoLeak(
          counted((value) => value instanceof type),
          20,
        ),
      assert.AssertionError,
    );
  }
});
