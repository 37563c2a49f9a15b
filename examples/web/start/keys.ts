// The keyboard, and a line of text. Your game has its own.

import { moveByYaw } from "surefoot";
import type { Input, Vec3 } from "surefoot";

const held = new Set<string>();
addEventListener("keydown", ({ code }) => held.add(code));
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());

/** W goes along −Z. */
export function keys(): Input {
  const steering = {
    forward: held.has("KeyW"),
    back: held.has("KeyS"),
    left: held.has("KeyA"),
    right: held.has("KeyD"),
  };
  return { movement: moveByYaw(steering, 0), jump: held.has("Space") };
}

export function show(feet: Vec3): void {
  const output = document.querySelector("output");
  if (output) output.value = `WASD and Space. Feet at ${feet.map((part) => part.toFixed(2)).join(", ")}`;
}
