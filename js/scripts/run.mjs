import { spawnSync } from "node:child_process";

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/**
 * @param {string} command
 * @param {string[]} args
 * @returns {void}
 */
export function run(command, ...args) {
  if (spawnSync(command, args, { stdio: "inherit" }).status !== 0) fail(`\`${[command, ...args].join(" ")}\` failed`);
}
