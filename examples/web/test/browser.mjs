// Headless Chromium. CHROMIUM names the browser; SCREENSHOTS, a folder for a picture of each page.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

/** After so many milliseconds, a wait fails and does not hang. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

function findBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(found, "Chromium is missing: install it, or name it in CHROMIUM");
  return found;
}

/** Serves the examples until the tests end, as `npm run dev` does or as built, and returns their address. */
export async function serve(how) {
  const { createServer, preview } = await import("vite");
  const [root, local] = [fileURLToPath(new URL("..", import.meta.url)), { host: "127.0.0.1", port: 0 }];
  const cacheDir = `node_modules/.vite-${basename(process.argv[1], ".test.mjs")}`;
  const server =
    how === "built"
      ? await preview({ root, preview: local, logLevel: "error" })
      : await (await createServer({ root, cacheDir, server: local, logLevel: "error" })).listen();
  after(() => server.close());
  return server.resolvedUrls.local[0];
}

/**
 * Opens `url` for the test `t`, once `prepare` has had the page.
 *
 * The page's clock stands still but in `play`, `until` and `shows`, which give it `fps` frames a second. So a key changes in
 * the very frame that a test has waited for, and no frame goes unseen, however fast or busy the machine is.
 */
export async function open(t, url, { fps = 20, prepare, ...options } = {}) {
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
  t.after(() => browser.close());
  const [page, errors] = [await browser.newPage({ viewport: { width: 800, height: 450 }, ...options }), []];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => errors.push(error));
  // The clock runs until it is paused, and cannot be paused at a time that has passed.
  await page.clock.install({ time: "2000-01-01T00:00Z" });
  await page.clock.pauseAt("2000-01-01T01:00Z");
  await prepare?.(page);
  await page.goto(url);

  const shown = () => page.locator("output").textContent();
  const frame = () => page.clock.fastForward(1000 / fps);
  const play = async (seconds) => {
    for (let left = seconds * fps; left > 0; left--) await frame();
  };
  const until = async (isDone, wanted = isDone) => {
    for (const deadline = Date.now() + PATIENCE; !(await isDone()); await frame())
      if (Date.now() > deadline)
        assert.fail(`waiting for ${wanted}, it shows "${await shown()}", and threw [${errors}]`);
  };
  const shows = (pattern, selector = "output") =>
    until(async () => pattern.test(await page.locator(selector).textContent()), pattern);
  /** Asserts that nothing threw. */
  const finish = async (name) => {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    assert.deepEqual(errors, []);
  };
  return { page, shown, play, until, shows, finish };
}
