// The starting points in headless Chromium, and with them the player's devices.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { open, serve } from "./browser.mjs";

const [built, served] = [await serve("built"), await serve("dev")];
const AT_START = /at -?0\.00, -?0\.00, -?0\.00$/;
const SMALL = { viewport: { width: 640, height: 360 }, deviceScaleFactor: 0.5 };

/** Notes the highest that the feet have been, so that no jump is missed between two looks. */
const watchHeight = (page) =>
  page.evaluate(() => {
    const output = document.querySelector("output");
    window.highest = 0;
    new MutationObserver(() => (window.highest = Math.max(window.highest, output.value.split(", ")[1]))).observe(
      output,
      { childList: true },
    );
  });
const hasJumped = (page) => page.waitForFunction(() => window.highest > 0.9);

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
    const { page, shows, finish } = await open(t, served + address, SMALL);
    await shows(AT_START);
    await watchHeight(page);
    await page.keyboard.press("Space");
    await hasJumped(page);
    await page.keyboard.down("KeyD");
    await shows(/at 2\d\.\d+, -\d\./);
    await page.keyboard.up("KeyD");
    await shows(AT_START);
    await page.setViewportSize({ width: 300, height: 600 });
    await page.waitForFunction(({ width, height } = document.querySelector("canvas")) => height === 2 * width);
    await finish(`${name}-upright`);
  });

  test(`${name}, built, on a slow phone: the stick walks up a step, and the button jumps`, async (t) => {
    const { page, shows, finish } = await open(t, "about:blank", { ...SMALL, hasTouch: true, isMobile: true });
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
    await device.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await page.goto(built + address);
    await shows(AT_START);
    await watchHeight(page);
    await touch("touchStart", { x: 120, y: 250 });
    await touch("touchMove", { x: 120, y: 225 });
    await shows(onTheStep);
    await touch("touchEnd");
    await page.getByRole("button", { name: "Jump" }).tap();
    await hasJumped(page);
    await finish(`${name}-phone`);
  });

  test(`${name} says so if the WebAssembly does not load, and asks for it once`, async (t) => {
    const { page, shows } = await open(t, "about:blank", SMALL);
    let requests = 0;
    await page.route("**/surefoot-*.wasm", (route) => route.fulfill({ status: 404, body: String(requests++) }));
    await page.goto(built + address);
    await shows(/^Stopped: .*404/);
    await page.waitForTimeout(500);
    assert.equal(requests, 1);
  });
}

test("a gamepad walks by its tilt, turns the view and jumps, and keys that are typed into a field do nothing", async (t) => {
  const { page, shows, finish } = await open(t, `${built}start/three.html`, SMALL);
  const hold = (axes, ...pressed) =>
    page.evaluate(
      ([axes, pressed]) => {
        const buttons = Array.from({ length: 16 }, (_, place) => ({ pressed: pressed.includes(place) }));
        navigator.getGamepads = () => [null, { index: 1, mapping: "standard", axes, buttons }];
      },
      [axes, pressed],
    );
  await shows(AT_START);
  await watchHeight(page);
  await hold([0.1, -0.1, 0, 0]);
  await page.evaluate(() => document.body.appendChild(document.createElement("input")).focus());
  await page.keyboard.type("wd wd", { delay: 100 });
  assert.equal(await page.locator("input").inputValue(), "wd wd");
  assert.match(await page.locator("output").textContent(), AT_START);
  await hold([0, -0.6, 0.3, 0], 0);
  await hasJumped(page);
  await shows(/at [1-9]\.\d+, \S+ -[2-9]\./);
  await finish("gamepad");
});

test("on a device where React renders late, the character does not fall before the level is there", async (t) => {
  const { page, shows, finish } = await open(t, "about:blank", SMALL);
  await page.addInitScript(() => {
    // React schedules its renders through a message channel.
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (...message) {
      setTimeout(() => postMessage.apply(this, message), 800);
    };
  });
  await page.goto(`${built}start/react.html`);
  await shows(/Feet at/);
  for (let look = 0; look < 20; look++) {
    assert.match(await page.locator("output").textContent(), AT_START);
    await page.waitForTimeout(100);
  }
  await finish("react-late");
});
