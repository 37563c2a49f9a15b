// The built page in headless Chromium. CHROMIUM names the browser; SCREENSHOT, a file for a picture.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { preview } from "vite";

function findBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(found, "Chromium is missing: install it, or name it in CHROMIUM");
  return found;
}

test("keys move the character and make it jump, and losing the focus releases them", async (t) => {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const server = await preview({ root, preview: { host: "127.0.0.1", port: 0 }, logLevel: "error" });
  t.after(() => server.close());
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(server.resolvedUrls.local[0]);

  const shows = (pattern) => page.locator("output", { hasText: pattern }).waitFor({ timeout: 60_000 });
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

  await page.mouse.click(480, 300);
  await page.waitForFunction(() => document.pointerLockElement !== null);
  await page.keyboard.press("KeyV");
  await frames(2);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  assert.deepEqual(errors, []);
});
