// Builds the WebAssembly, the modules for Node and the page. With --dev it serves the page.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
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

/** @returns {void} */
function checkTools() {
  if (!existsSync("node_modules/vite")) fail("the npm packages are missing: run `npm install` in examples/web");
  const library = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (library.error) fail("Rust is missing: install it from https://rustup.rs");
  if (!existsSync(library.stdout.trim()))
    fail(`Rust's WebAssembly target is missing: run \`rustup target add ${TARGET}\``);
}

checkTools();
const folder = resolve(process.env["CARGO_TARGET_DIR"] ?? "target");
run("cargo", "build", "--release", "--package", "surefoot-wasm", "--target", TARGET);
run("cargo", "run", "--package", "bindgen", "--", join(folder, TARGET, "release/surefoot_wasm.wasm"), "pkg");
console.log(
  `pkg/surefoot_bg.wasm: ${(gzipSync(readFileSync("pkg/surefoot_bg.wasm")).length / 1000).toFixed(1)} kB gzipped`,
);
run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json");
run(process.execPath, "node_modules/vite/bin/vite.js", process.argv.includes("--dev") ? "dev" : "build", "--base=./");
