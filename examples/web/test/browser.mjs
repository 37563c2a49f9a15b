// Headless Chromium. CHROMIUM names the browser; SCREENSHOTS, a folder for a picture of each page.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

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

/** Opens `url` for the test `t`. `shows` waits for the page's `<output>`, and `finish` asserts that nothing threw. */
export async function open(t, url, options = {}) {
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
  t.after(() => browser.close());
  const [page, errors] = [await browser.newPage({ viewport: { width: 800, height: 450 }, ...options }), []];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(url);
  const shows = (pattern) =>
    page
      .locator("output", { hasText: pattern })
      .waitFor()
      .catch(async (cause) => {
        throw new Error(`it shows "${await page.locator("output").textContent()}", and threw [${errors}]`, { cause });
      });
  const finish = async (name) => {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    assert.deepEqual(errors, []);
  };
  return { page, shows, finish };
}
