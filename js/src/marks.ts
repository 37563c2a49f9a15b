import type { Mark } from "./backend.js";
import { SurefootError, checkObject } from "./error.js";
import { MARK_KINDS } from "./generated.js";
import { ZERO, toVec3 } from "./vector.js";
import type { Vec3Like } from "./vector.js";

/** A copy of `mark` with all its fields, which are checked. */
export function checkedMark(mark: Mark<Vec3Like>): Required<Mark> {
  checkObject("the mark", mark, 'an object such as { kind: "water" }');
  const { kind = "solid", grip = 1, conveyor = ZERO, ...unknown } = mark;
  const refuse = (name: string, value: unknown, allowed: string): never => {
    throw new SurefootError(`the mark's ${name} is ${String(value)}, but must be ${allowed}`);
  };
  for (const key of Object.keys(unknown)) refuse("field", key, "kind, grip or conveyor");
  if (!MARK_KINDS.includes(kind)) refuse("kind", kind, `one of ${MARK_KINDS.join(", ")}`);
  if (!(grip >= 0 && grip <= 1)) refuse("grip", grip, "from 0 to 1");
  checkObject("the mark's conveyor", conveyor, "a vector");
  const given = toVec3(conveyor);
  const [x, y, z] = [given[0], given[1], given[2]];
  if (![x, y, z].every((speed) => Math.abs(speed) <= 60)) refuse("conveyor", [x, y, z], "three speeds within ±60 m/s");
  return { kind, grip, conveyor: [x, y, z] };
}
