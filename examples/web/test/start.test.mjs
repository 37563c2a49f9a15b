// The starting points in headless Chromium, and with them the player's devices.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { open, serve } from "./browser.mjs";

const [built, served] = [await serve("built"), await serve("dev")];
const AT_START = /at -?0\.00, -?0\.00, -?0\.00$/;
const SMALL = { viewport: { width: 640, height: 360 }, deviceScaleFactor: 0.5 };
const JUMPED = /at \S+ (0\.9|1\.)\d+,/;

for (const [name, file, lines, ahead] of [
  ["three", "three.ts", 50, -1],
  ["ammo", "ammo.ts", 50, -1],
  ["react", "react.tsx", 30, -1],
  ["babylon", "babylon.ts", 50, 1],
]) {
  const [address, onTheStep] = [
    `start/${name}.html`,
    new RegExp(`at -?0\\.\\d+, 0\\.30, ${ahead < 0 ? "-" : ""}[2-9]\\.`),
  ];

  test(`${file} has at most ${lines} lines`, () =>
    assert.ok(readFileSync(new URL(`../start/${file}`, import.meta.url), "utf8").match(/\n/g).length <= lines));

  test(`${name}, from the development server: a tap jumps, D goes right, a fall ends at the start, and a resize fits`, async (t) => {
    const { page, play, until, shows, finish } = await open(t, served + address, SMALL);
    await shows(AT_START);
    await page.keyboard.press("Space");
    await shows(JUMPED);
    await page.keyboard.down("KeyD");
    // On the rim the feet dip below the floor too, and there it can still stop.
    await shows(/at 2\d\.\d+, -[2-9]\./);
    await page.keyboard.up("KeyD");
    await shows(AT_START);
    await page.setViewportSize({ width: 300, height: 600 });
    await until(() => page.locator("canvas").evaluate(({ width, height }) => height === 2 * width));
    await play(0.1);
    await finish(`${name}-upright`);
  });

  test(`${name}, built, on a slow phone: the stick walks up a step, and the button jumps`, async (t) => {
    const { page, shows, finish } = await open(t, built + address, {
      ...SMALL,
      hasTouch: true,
      isMobile: true,
      fps: 8,
    });
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
    await shows(AT_START);
    await touch("touchStart", { x: 120, y: 250 });
    await touch("touchMove", { x: 120, y: 225 });
    await shows(onTheStep);
    await touch("touchEnd");
    await page.getByRole("button", { name: "Jump" }).tap();
    await shows(JUMPED);
    await finish(`${name}-phone`);
  });

  test(`${name} says so if the WebAssembly does not load, and asks for it once`, async (t) => {
    let requests = 0;
    const prepare = (page) =>
      page.route("**/surefoot-*.wasm", (route) => route.fulfill({ status: 404, body: String(requests++) }));
    const { play, shows } = await open(t, built + address, { ...SMALL, prepare });
    await shows(/^Stopped: .*404/);
    await play(5);
    assert.equal(requests, 1);
  });
}

test("a gamepad walks by its tilt, turns the view and jumps, and keys that are typed into a field do nothing", async (t) => {
  const { page, shown, play, shows, finish } = await open(t, `${built}start/three.html`, SMALL);
  const hold = (axes, ...pressed) =>
    page.evaluate(
      ([axes, pressed]) => {
        const buttons = Array.from({ length: 16 }, (_, place) => ({ pressed: pressed.includes(place) }));
        navigator.getGamepads = () => [null, { index: 1, mapping: "standard", axes, buttons }];
      },
      [axes, pressed],
    );
  await shows(AT_START);
  await hold([0.1, -0.1, 0, 0]);
  await page.evaluate(() => document.body.appendChild(document.createElement("input")).focus());
  for (const key of "wd wd") {
    await page.keyboard.down(key);
    await play(0.1);
    await page.keyboard.up(key);
  }
  assert.equal(await page.locator("input").inputValue(), "wd wd");
  assert.match(await shown(), AT_START);
  await hold([0, -0.6, 0.3, 0], 0);
  await shows(JUMPED);
  await shows(/at [1-9]\.\d+, \S+ -[2-9]\./);
  await finish("gamepad");
});

test("on a device where React renders late, the character does not fall before the level is there", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      // React schedules its renders by sending null through a message channel. The page's clock sends other messages.
      const { postMessage } = MessagePort.prototype;
      MessagePort.prototype.postMessage = function (...message) {
        if (message[0] === null) setTimeout(() => postMessage.apply(this, message), 800);
        else postMessage.apply(this, message);
      };
    });
  const { shown, play, shows, finish } = await open(t, `${built}start/react.html`, { ...SMALL, prepare });
  await shows(/Feet at/);
  for (let look = 0; look < 30; look++) {
    assert.match(await shown(), AT_START);
    await play(0.1);
  }
  await finish("react-late");
});
