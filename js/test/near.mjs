import assert from "node:assert/strict";

const listOf = (value) => (typeof value === "object" && "x" in value ? [value.x, value.y, value.z] : [value].flat());

/** Asserts that two numbers, or two vectors of any kind, are within `tolerance`. */
export function near(seen, expected, tolerance = 0.01) {
  const [a, b] = [listOf(seen), listOf(expected)];
  assert.ok(Math.hypot(...a.map((part, axis) => part - b[axis])) < tolerance, `${a} is not ${b}`);
}
