// Builds the package, the modules for Node and the pages. With --dev it serves the pages.

import { spawnSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/**
 * @param {string} command
 * @param {string[]} args
 * @returns {void}
 */
function run(command, ...args) {
  if (spawnSync(command, args, { stdio: "inherit" }).status !== 0) fail(`\`${[command, ...args].join(" ")}\` failed`);
}

if (!existsSync("node_modules/vite")) fail("the npm packages are missing: run `npm install` in examples/web");
const npm = process.env["npm_execpath"] ?? fail("start this with `npm run build` or `npm run dev`");
if (!existsSync("../../js/node_modules")) run(process.execPath, npm, "ci", "--prefix", "../../js");
run(process.execPath, "../../js/scripts/build.mjs");
// For programs that load it from here.
cpSync("../../js/dist/surefoot.wasm", "pkg/surefoot_bg.wasm");
run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json");
run(process.execPath, "node_modules/vite/bin/vite.js", process.argv.includes("--dev") ? "dev" : "build", "--base=./");
