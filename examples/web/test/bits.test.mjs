// The core gives the same bits in WebAssembly as natively. Each scene is played natively on Rapier,
// and the backend's answers are then played back here: every question must be the very same.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { Character } from "surefoot";

import { loadModules } from "../build/node.js";
import { example, sceneFiles } from "./native.mjs";

await loadModules();
const recorder = example("tape");
const METHODS = [
  ...["bodyState", "castRay", "castShape", "castMarked", "gravity", "setLinearVelocity"],
  ...["setLoad", "setCapsule", "setPosition", "setSolid", "spawnCapsule", "findContacts", "stepReport"],
  ...["releaseCapsule", "setUpright", "setAngularVelocity"],
];

/** The parts of `seen` that `taped` has. */
function like(seen, taped) {
  if (typeof taped !== "object" || taped === null) return seen ?? null;
  if (Array.isArray(taped)) return taped.map((part, index) => like(seen?.[index], part));
  return Object.fromEntries(Object.entries(taped).map(([key, part]) => [key, like(seen?.[key], part)]));
}

/** An input as Rust stores it, with the names that JavaScript has. */
function renamed({ drop_down: dropDown, root_motion: motion, ...input }) {
  const { is_additive: additive, ignores_gravity: ignoresGravity, ...rest } = motion ?? {};
  const rootMotion = motion && { ...rest, additive, ignoresGravity };
  return { ...input, dropDown, rootMotion };
}

function playBack(lines) {
  let left = [];
  const answer = (method, asked) => {
    const [tapedMethod, taped, reply] = left.shift() ?? [];
    // A strict comparison tells every two numbers apart, even 0 and -0.
    assert.deepEqual([method, like(asked, taped)], [tapedMethod, taped]);
    return reply ?? undefined;
  };
  const backend = Object.fromEntries(METHODS.map((method) => [method, (...asked) => answer(method, asked)]));
  const characters = new Map();
  for (const { order, calls } of lines) {
    const [call, body, first, second, options] = order;
    left = [...calls];
    if (call === "spawn") {
      const character = new Character(backend, first, second);
      characters.set(character.body, character);
    } else if (call === "moveTo") {
      characters.get(body).moveTo(first, second, { ...options, body: options.body ?? undefined });
    } else {
      characters.get(body)[call](call === "update" ? renamed(first) : first, second);
    }
    assert.deepEqual(left, []);
  }
}

function record(file) {
  const tape = execFileSync(recorder, [file], { encoding: "utf8", maxBuffer: 1e9 });
  return tape
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("every scene", () => {
  for (const file of sceneFiles) {
    const lines = record(file);
    assert.ok(lines.length > 1, file);
    assert.doesNotThrow(() => playBack(lines), file);
  }
});

test("a velocity that is off by its last bit is noticed", () => {
  const lines = record(sceneFiles.find((file) => file.endsWith("stairs-up.json")));
  const [, [, velocity]] = lines[40].calls.find(([method]) => method === "setLinearVelocity");
  const bits = new Uint32Array(Float32Array.of(velocity[0]).buffer);
  bits[0] ^= 1;
  velocity[0] = new Float32Array(bits.buffer)[0];
  assert.throws(() => playBack(lines), /setLinearVelocity|deep-equal/);
});
