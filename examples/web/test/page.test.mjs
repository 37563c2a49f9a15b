// The built pages in headless Chromium.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { preview } from "vite";

import { open } from "./browser.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const server = await preview({ root, preview: { host: "127.0.0.1", port: 0 }, logLevel: "error" });
const [address] = server.resolvedUrls.local;
after(() => server.close());

for (const engine of ["ammo", "rapier", "havok"]) {
  test(`on ${engine}, keys move the character and make it jump, and losing the focus releases them`, async (t) => {
    const { page, shows, finish } = await open(t, engine === "ammo" ? address : `${address}?engine=${engine}`);
    const frames = (count) =>
      page.evaluate(async (left) => {
        while (left-- > 0) await new Promise(requestAnimationFrame);
        return document.querySelector("output").value;
      }, count);
    await shows(/^grounded at -?0\.00, -?0\.00, -?0\.00/);

    await page.keyboard.press("Space");
    await shows(/^(jumping|falling) at \S+ [01]\.\d*[1-9]/);
    await shows(/^grounded .* jumps: 1$/);

    await page.keyboard.down("KeyW");
    await shows(/^grounded at \S+ \S+ -[2-9]\./);
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    assert.equal(await frames(5), await frames(5));

    await page.mouse.click(400, 300);
    await page.waitForFunction(() => document.pointerLockElement !== null);
    await page.keyboard.press("KeyV");
    await frames(2);
    await finish(engine);
  });
}

for (const name of ["three", "react", "babylon"]) {
  test(`the starting point for ${name} walks up a step and jumps`, async (t) => {
    const { page, shows, finish } = await open(t, `${address}start/${name}.html`);
    // Keys change in the frame that shows the place, however slowly frames come.
    const holdUntil = (code, axis, beyond) =>
      page.evaluate(
        async ([code, axis, beyond]) => {
          const now = () => Number(document.querySelector("output").value.split(" at ")[1].split(", ")[axis]);
          while (now() / beyond < 1) await new Promise(requestAnimationFrame);
          dispatchEvent(new KeyboardEvent("keyup", { code }));
        },
        [code, axis, beyond],
      );
    await shows(/at -?0\.00, -?0\.00, -?0\.00$/);
    await Promise.all([holdUntil("KeyW", 2, -3), page.keyboard.down("KeyW")]);
    await shows(/at -?0\.00, 0\.30, -[3-6]\./);
    await Promise.all([holdUntil("Space", 1, 1), page.keyboard.down("Space")]);
    await shows(/at -?0\.00, 0\.30, -[3-6]\./);
    await finish(name);
  });
}

test("on a device where React renders late, the character does not fall before the level is there", async (t) => {
  const { page, shows, finish } = await open(t, "about:blank");
  await page.addInitScript(() => {
    // React schedules its renders through a message channel.
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (...message) {
      setTimeout(() => postMessage.apply(this, message), 800);
    };
  });
  await page.goto(`${address}start/react.html`);
  await shows(/Feet at/);
  await page.waitForTimeout(2000);
  assert.match(await page.locator("output").textContent(), /at -?0\.00, -?0\.00, -?0\.00$/);
  await finish("react-late");
});
