// The React component under strict mode, which only runs effects twice in a development build.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open, serve } from "./browser.mjs";

const address = await serve("dev");

async function start(t) {
  const { page, until, shows, finish } = await open(t, `${address}test/react/index.html`);
  // `<Canvas>` measures itself by a timer. This page takes no frame by the clock.
  await page.clock.resume();
  await shows(/ready/);
  const call = (name, ...args) => page.evaluate(([name, args]) => window.game[name](...args), [name, args]);
  return { page, call, until, finish, bodies: () => page.evaluate(() => window.game.world.bodies.len()) };
}

const EAST = { movement: [1, 0, 0] };

for (const timeStep of [1 / 60, 1 / 30, "vary"]) {
  test(`with the time step ${timeStep} it is drawn at an even pace, and follows its settings`, async (t) => {
    const { call, finish } = await start(t);
    for (const [speed, rate] of [
      [5, 144],
      [2, 50],
      [undefined, 90],
    ]) {
      await call("render", { hero: { input: EAST, config: { speed } }, physics: { timeStep } });
      const drawn = (await call("frames", rate, rate)).slice(rate / 2);
      for (const [frame, x] of drawn.slice(1).entries())
        assert.ok(
          Math.abs((x - drawn[frame]) * rate - (speed ?? 5)) < 0.02,
          `${(x - drawn[frame]) * rate} m/s at ${rate} fps`,
        );
    }
    await finish("react-test");
  });
}

test("it has one body, jumps once for a tap between two ticks, and leaves nothing behind", async (t) => {
  const { page, call, until, bodies, finish } = await start(t);
  const left = [];
  for (let life = 0; life < 3; life++) {
    await call("render", { hero: {} });
    await call("frames", 20, 60);
    assert.equal(await bodies(), 1);
    await call("render", { hero: { input: { jump: true } } });
    await call("frames", 1, 1e4);
    await call("render", { hero: {} });
    await call("frames", 90, 60);
    assert.deepEqual(await page.evaluate(() => [window.game.events.splice(0), window.game.hero.state.jumpState]), [
      ["jumped", "left_ground", "landed"],
      "grounded",
    ]);
    await call("render", {});
    assert.equal(await bodies(), 0);
    left.push(await call("liveBytes"));
  }
  await call("render", { hero: { input: EAST } });
  await call("frames", 20, 60);
  await call("unmount");
  await until(async () => (await call("liveBytes")) <= left[0]);
  assert.equal(new Set(left).size, 1);
  await finish("react-test");
});
