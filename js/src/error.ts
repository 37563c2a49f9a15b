import type { Slots } from "./slots.js";

/** Why a call was refused. If a backend or a move threw, that is its `cause`. */
export class SurefootError extends Error {
  override name = "SurefootError";
  /** Whether it was refused only because the character has no room now. The same call can succeed later. */
  isNoRoom = false;
}

/** The shortest decimal that is the same `f32`, as Rust would print it. */
export function shortest(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

export function staleBody(body: number): string {
  return `body ${String(body)} is not in the physics world: was it removed?`;
}

export function notInWorld(id: number): RangeError {
  return new RangeError(`${String(id)} must be the id of something that is in the world, as \`track\` gives it`);
}

/** The kind of error that an export gives for that. */
export const NO_ROOM = 5;

/** Puts into words the error of this `kind` that an export has left in `slots`. */
export function describe(kind: number, slots: Slots): string {
  const [value, first, second] = [slots.start().number(), slots.text(), slots.text()];
  const messages = [
    `${first} is ${String(shortest(value))}, but must be ${second}`,
    staleBody(value),
    `this physics backend does not support \`${first}\``,
    ["a move", "a tick"].includes(first) ? `${first} failed` : `the physics backend failed: ${first}`,
    "there is no room for the character near its body: move the body, or try again later",
    first,
  ];
  return messages[kind - 1] ?? "the call was refused";
}

/** For JavaScript with no types to stop it. */
export function checkObject(name: string, value: unknown, allowed: string): void {
  if (typeof value !== "object" || value === null)
    throw new SurefootError(`${name} is ${String(value)}, but must be ${allowed}`);
}

/** Refuses what is no object like the `example`, or has a field that is not among the `known`. */
export function checkFields(name: string, value: object, known: readonly string[], example: string): void {
  checkObject(`\`${name}\``, value, `an object, such as ${example}`);
  for (const key in value)
    if (!known.includes(key))
      throw new SurefootError(`${name}: unknown field \`${key}\`, expected one of ${known.join(", ")}`);
}

export function checkStep(dt: number, name = "dt"): void {
  if (!(dt >= 0 && dt < Infinity))
    throw new SurefootError(`${name} is ${String(dt)}, but must be finite and at least 0`);
}

export function checkRange(name: string, value: number, least: number, most: number): number {
  if (typeof value === "number" && value >= least && value <= most) return value;
  throw new SurefootError(`${name} is ${String(value)}, but must be a number from ${String(least)} to ${String(most)}`);
}
