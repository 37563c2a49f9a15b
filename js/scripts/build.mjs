// Builds the WebAssembly modules, generates the types from the Rust, and compiles the TypeScript into `dist`.

import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { fail, run } from "./run.mjs";

const TARGET = "wasm32-unknown-unknown";
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** @returns {void} */
function checkTools() {
  if (!existsSync("node_modules/typescript")) fail("the npm packages are missing: run `npm install` in js");
  const library = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (library.error) fail("Rust is missing: install it from https://rustup.rs");
  if (!existsSync(library.stdout.trim()))
    fail(`Rust's WebAssembly target is missing: run \`rustup target add ${TARGET}\``);
}

/** @typedef {(address?: number) => number} Export */

/**
 * The TypeScript that the kit's module writes.
 * @returns {string}
 */
function generate() {
  const kit = new WebAssembly.Module(readFileSync("dist/kit.wasm"));
  const { exports } = new WebAssembly.Instance(kit, { surefoot: { call: () => 0 } });
  const { memory, typescript, slots, bytes_data, bytes_length } =
    /** @type {{ memory: WebAssembly.Memory } & Record<"typescript" | "slots" | "bytes_data" | "bytes_length", Export>} */ (
      exports
    );
  typescript();
  const [isWhole, bytes] = new Float64Array(memory.buffer, slots(), 2);
  const text = new TextDecoder().decode(new Uint8Array(memory.buffer, bytes_data(bytes), bytes_length(bytes)));
  return isWhole ? text : fail(text);
}

checkTools();
const built = join(resolve(process.env["CARGO_TARGET_DIR"] ?? "target"), TARGET, "release");
run("cargo", "build", "--release", "--target", TARGET);
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const { optimise, dropMessages } = await import("./shrink.mjs");
writeFileSync("dist/surefoot.wasm", optimise(readFileSync(join(built, "surefoot_wasm.wasm")), dropMessages));
writeFileSync("dist/builtin.wasm", optimise(readFileSync(join(built, "surefoot_builtin.wasm")), dropMessages));
for (const name of ["storage", "kit"])
  writeFileSync(`dist/${name}.wasm`, optimise(readFileSync(join(built, `surefoot_${name}.wasm`))));
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(join("..", licence), join("dist", licence));
writeFileSync("src/generated.ts", generate());
run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json");
console.log(
  `dist/surefoot.wasm: ${(gzipSync(readFileSync("dist/surefoot.wasm")).length / 1000).toFixed(1)} kB gzipped`,
);
