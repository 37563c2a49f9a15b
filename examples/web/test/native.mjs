// What the tests need from the Rust workspace: its scenes, and two of its examples.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../../", import.meta.url));

export const sceneFiles = ["scenes", "extra-scenes"]
  .map((name) => join(root, "conformance", name))
  .flatMap((folder) => readdirSync(folder).map((file) => join(folder, file)));

/** The path of an example's program. It is built, unless SUREFOOT_EXAMPLES names a folder that has it. */
export function example(name) {
  const ready = process.env.SUREFOOT_EXAMPLES && join(process.env.SUREFOOT_EXAMPLES, name);
  if (ready && existsSync(ready)) return ready;
  const build = ["build", "--features=rapier", `--example=${name}`, "--message-format=json"];
  const messages = execFileSync("cargo", build, { cwd: root, encoding: "utf8", maxBuffer: 1e9 });
  return JSON.parse(messages.match(/"executable":("[^"]+")/)[1]);
}
