// Builds the package, the modules for Node and the pages. With --dev it serves the pages.

import { existsSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { fail, run } from "../../../js/scripts/run.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

if (!existsSync("node_modules/vite")) fail("the npm packages are missing: run `npm install` in examples/web");
const npm = process.env["npm_execpath"] ?? fail("start this with `npm run build` or `npm run dev`");
if (!existsSync("../../js/node_modules")) run(process.execPath, npm, "ci", "--prefix", "../../js");
run(process.execPath, "../../js/scripts/build.mjs");
rmSync("build", { recursive: true, force: true });
run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json");
run(process.execPath, "node_modules/vite/bin/vite.js", process.argv.includes("--dev") ? "dev" : "build", "--base=./");
