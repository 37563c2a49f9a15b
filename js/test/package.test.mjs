// The package as a user gets it: packed, installed in an empty project, and running the README's snippet.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { open } from "../../examples/web/test/browser.mjs";

const [root, project] = [fileURLToPath(new URL("..", import.meta.url)), mkdtempSync(join(tmpdir(), "surefoot-"))];
const run = (command, ...args) => execFileSync(command, args, { cwd: project, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(project, name), text);
const ANSWER = /^Feet at 5\.0,0\.3,-?0\.0$/m;
after(() => rmSync(project, { recursive: true }));

const [snippet] = readFileSync(join(root, "README.md"), "utf8").match(/(?<=```js\n).*?(?=```)/s);
write("package.json", JSON.stringify({ private: true, type: "module" }));
write("main.js", snippet);
write(
  "index.html",
  `<output></output><script>console.log = (text) => (document.querySelector("output").value = text)</script><script type="module" src="main.js"></script>`,
);
const tarball = run("npm", "pack", "--silent", root).trim();
run("npm", "install", "--no-audit", "--prefer-offline", `./${tarball}`, "@dimforge/rapier3d-compat@0.21", "vite@8");
const vite = await import(pathToFileURL(join(project, "node_modules/vite/dist/node/index.js")));
const where = { root: project, logLevel: "error" };
const local = { host: "127.0.0.1", port: 0 };

test("it brings no other package with it", () => {
  const installed = readdirSync(join(project, "node_modules"));
  assert.deepEqual(
    installed.filter((name) => /ammo|babylon|react|three/.test(name)),
    [],
  );
});

test("its WebAssembly is under 260 kB, gzipped", () => {
  const { length } = gzipSync(readFileSync(join(project, "node_modules/surefoot/dist/surefoot.wasm")));
  assert.ok(length < 260_000, `it has ${length} bytes`);
});

test("the snippet runs under Node", () => assert.match(run(process.execPath, "main.js"), ANSWER));

const TSC = [join(root, "node_modules/typescript/bin/tsc"), "--strict", "--skipLibCheck"];
const compile = (file) => run(process.execPath, ...TSC, "--module", "preserve", "--target", "esnext", file);

test("the manual's snippets compile, and print what their comments say", () => {
  const page = readFileSync(join(root, "../docs/web-api.md"), "utf8")
    .match(/(?<=```ts\n).*?(?=```)/gs)
    .join("");
  write("manual.ts", `${page}\nhero.update({ movement: { x: 1, y: 0, z: 0 } }, 1 / 60);\n`);
  assert.equal(compile("manual.ts"), "");
  const printed = page.match(/(?<=^console\.log.*; \/\/ ).*/gm);
  assert.deepEqual(run(process.execPath, "manual.js").trim().split("\n").slice(-printed.length), printed);
});

test("the snippet has types, which refuse a wrong setting", () => {
  write("typed.ts", `${snippet}\n// @ts-expect-error: there is no such setting.\nhero.setConfig({ sped: 1 });\n`);
  assert.equal(compile("typed.ts"), "");
});

test("use before `init` says so", () => {
  write(
    "early.js",
    `import { FixedStep } from "surefoot"; try { new FixedStep(); } catch (error) { console.log(String(error)); }`,
  );
  assert.match(run(process.execPath, "early.js"), /^SurefootError: .*`await init\(\)`/);
});

test("the snippet runs from Vite's build, which holds no engine and no kit", async (t) => {
  await vite.build(where);
  const assets = readdirSync(join(project, "dist/assets"));
  assert.deepEqual(assets.map((name) => name.replace(/-.*\./, ".")).sort(), [
    "builtin.wasm",
    "index.js",
    "surefoot.wasm",
  ]);
  assert.doesNotMatch(
    readFileSync(
      join(
        project,
        "dist/assets",
        assets.find((name) => name.endsWith(".js")),
      ),
      "utf8",
    ),
    /HP_Body|btRigidBody/,
  );
  const server = await vite.preview({ ...where, preview: local });
  t.after(() => server.close());
  await (await open(t, server.resolvedUrls.local[0])).shows(ANSWER);
});

test("the snippet runs from Vite's development server", async (t) => {
  const server = await (await vite.createServer({ ...where, server: local })).listen();
  t.after(() => server.close());
  await (await open(t, server.resolvedUrls.local[0])).shows(ANSWER);
});
