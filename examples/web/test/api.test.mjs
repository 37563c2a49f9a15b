import assert from "node:assert/strict";
import { test } from "node:test";

import { Character, Controls, FixedStep, SurefootError, moveByCamera, moveByYaw, preset } from "surefoot";

import { near } from "../../../js/test/near.mjs";
import { Stage } from "../build/ammo/stage.js";
import { loadModules } from "../build/node.js";

const ammo = await loadModules();
const DT = 1 / 60;

/** A whole backend with only the required methods: one body over an endless floor. */
function floorBackend() {
  const body = { position: [0, 0, 0], velocity: [0, 0, 0] };
  return {
    bodyState: () => body,
    castRay({ origin, direction, length }) {
      const distance = origin[1] / -direction[1];
      if (!(distance >= 0 && distance <= length)) return undefined;
      return { distance, point: origin.map((part, axis) => part + direction[axis] * distance), normal: [0, 1, 0] };
    },
    setLinearVelocity: (_, velocity) => (body.velocity = velocity),
    spawnCapsule: ({ position }) => ((body.position = position), 0),
    despawn() {},
    step: (dt) => (body.position = body.position.map((part, axis) => part + body.velocity[axis] * dt)),
  };
}

function run(backend, hero, ticks, input) {
  return Array.from({ length: ticks }, () => [hero.update(input, DT), backend.step(DT), hero.sync()][0]).flat();
}

test("a plain object with the required methods is a backend", () => {
  const backend = floorBackend();
  const hero = new Character(backend, [0, 0, 0], { speed: 2, jump: { repeat: false } });
  const events = run(backend, hero, 120, { movement: [1, 0, 0], jump: true });
  assert.deepEqual(
    events.map(({ kind }) => kind),
    ["jumped", "left_ground", "landed"],
  );
  assert.ok(Math.abs(events[2].impactSpeed - 5.5) < 0.2);
  near(hero.pose().eye, [4, 1.6, 0]);
  near(hero.state.ground.normal, [0, 1, 0]);
});

test("an exception in any method comes back as an error, and the character stays usable", () => {
  for (const method of ["bodyState", "gravity", "castRay", "castShape", "setLoad", "setLinearVelocity"]) {
    const stage = new Stage(ammo);
    stage.add({ box: [9, 0.5, 9], at: [0, -0.5, 0] });
    const [hero, cause] = [new Character(stage.backend, [0, 0, 0]), new Error("boom")];
    stage.backend[method] = () => {
      throw cause;
    };
    assert.throws(
      () => hero.update({ jump: true }, DT),
      (error) => error instanceof SurefootError && error.cause === cause,
      method,
    );
    delete stage.backend[method];
    assert.equal(hero.update({ jump: true }, DT)[0].kind, "jumped");
  }
});

test("bad values are refused by name and change nothing", () => {
  const hero = new Character(floorBackend(), [0, 0, 0]);
  const before = hero.config;
  assert.throws(() => hero.setConfig({ sped: 1 }), /unknown field `sped`/);
  assert.throws(() => hero.setConfig({ step_height: NaN }), /step_height/);
  assert.throws(() => hero.setConfig({ dash: { distance: -1 } }), /dash.distance is -1/);
  assert.throws(() => hero.setConfig({ crouch: {} }), /does not support `setCapsule`/);
  assert.throws(() => hero.setConfig({ swim: {} }), /does not support `castMarked`/);
  assert.throws(() => hero.update({ movement: [NaN, 0, 0] }, DT), /input.movement is NaN/);
  assert.deepEqual(hero.config, before);
  hero.destroy();
  hero.destroy();
  assert.throws(() => hero.pose(), /destroyed/);
});

test("a change of settings keeps the rest, and moves have their events", () => {
  const backend = floorBackend();
  const hero = new Character(backend, [0, 0, 0], preset("platformer"));
  hero.setConfig({ jump: { air_jumps: 3 }, dash: { distance: 2 } });
  assert.deepEqual([hero.config.speed, hero.config.jump.air_jumps, hero.config.jump.repeat], [7, 3, false]);
  const events = run(backend, hero, 30, { dash: true });
  assert.deepEqual(events, [
    { kind: "mode_began", mode: "dash" },
    { kind: "mode_ended", mode: "dash" },
  ]);
  near(hero.pose().feet, [0, 0, -2]);
});

test("input and the clock are the core's", () => {
  near(moveByYaw({ forward: true }, Math.PI / 2), [-1, 0, 0]);
  near(moveByCamera([0, 1], [0, -1, 0], [1, 0, 0]), [1, 0, 0]);
  const [controls, clock, taken] = [new Controls(), new FixedStep(), []];
  controls.set({ jump: true });
  controls.set({});
  clock.advance(2.5 * DT, () => taken.push(controls.take().jump));
  assert.deepEqual(taken, [true, false]);
  assert.ok(Math.abs(clock.alpha - 0.5) < 1e-3);
});

test("rides a platform that is moved without a motion state", () => {
  const stage = new Stage(ammo);
  const deck = stage.add({ box: [3, 0.5, 3], at: [0, -0.5, 0], kind: "kinematic" });
  deck.setMotionState(ammo.wrapPointer(0, ammo.btMotionState));
  const hero = new Character(stage.backend, [0, 0, 0]);
  for (let tick = 1; tick <= 60; tick++) {
    deck
      .getWorldTransform()
      .getOrigin()
      .setValue(2 * tick * DT, tick * DT - 0.5, 0);
    run(stage.backend, hero, 1, {});
  }
  near(hero.pose().feet, [2, 1, 0]);
});
