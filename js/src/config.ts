// The settings as numbers and back, by the schema that is generated from the Rust.

import { SurefootError, shortest } from "./error.js";
import { PRESETS, SCHEMA } from "./generated.js";
import type { Config } from "./generated.js";
import { Slots } from "./slots.js";
import type { Vec3, Vec3Like } from "./vector.js";

export type Schema =
  | "number"
  | "count"
  | "flag"
  | "vector"
  | { oneOf: [string, ...string[]] }
  | { either: [string, ...string[]] }
  | { optional: Schema }
  | { fields: [string, Schema][]; defaults: number[] };

type Group = Record<string, unknown>;

export type Preset = keyof typeof PRESETS;

type Full<T> = T extends object ? { [Key in keyof T]-?: Full<T[Key]> } : T;

/** A `Config` with every setting in it. */
export type FullConfig = Full<Config>;

/** All settings, with a ready feel. It needs no `init`. */
export function preset(name: Preset): FullConfig {
  if (!Object.hasOwn(PRESETS, name)) refuse("the preset", name, `one of ${Object.keys(PRESETS).join(", ")}`);
  return readConfig(Slots.of(PRESETS[name]));
}

export function readConfig(slots: Slots): FullConfig {
  return read(slots, SCHEMA) as FullConfig;
}

/** Writes `base`, or else the defaults, with `change` laid over it. */
export function putConfig(slots: Slots, change: Config<Vec3Like>, base?: Config): Slots {
  put(slots, SCHEMA, change, base, "");
  return slots;
}

function refuse(name: string, value: unknown, allowed: string): never {
  const shown = typeof value === "number" ? String(value) : JSON.stringify(value);
  throw new SurefootError(`${name || "the config"} is ${shown}, but must be ${allowed}`);
}

function isGroup(value: unknown): value is Group {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function read(slots: Slots, schema: Schema): unknown {
  if (schema === "number" || schema === "count") return shortest(slots.number());
  if (schema === "flag") return slots.flag();
  if (schema === "vector") return slots.vector().map(shortest);
  if ("oneOf" in schema) return slots.oneOf(schema.oneOf);
  if ("either" in schema) return { [slots.oneOf(schema.either)]: shortest(slots.number()) };
  if ("optional" in schema) return slots.flag() ? read(slots, schema.optional) : null;
  return Object.fromEntries(schema.fields.map(([key, field]) => [key, read(slots, field)]));
}

function put(slots: Slots, schema: Schema, given: unknown, base: unknown, name: string): void {
  const value = given === undefined ? base : given;
  const demand = (holds: boolean, allowed: string): Slots => (holds ? slots : refuse(name, value, allowed));
  if (schema === "number") {
    demand(typeof value === "number", "a number").put(value as number);
  } else if (schema === "count") {
    demand(value === ((value as number) & 255), "a whole number from 0 to 255").put(value as number);
  } else if (schema === "flag") {
    demand(typeof value === "boolean", "true or false").putFlag(value);
  } else if (schema === "vector") {
    demand(isGroup(value) || (Array.isArray(value) && value.length === 3), "three numbers").putVector(value as Vec3);
  } else if ("oneOf" in schema) {
    demand(schema.oneOf.includes(value as string), `one of ${schema.oneOf.join(", ")}`).putOneOf(schema.oneOf, value);
  } else if ("either" in schema) {
    const [[key, number] = [""], ...more] = isGroup(value) ? Object.entries(value) : [];
    const holds = schema.either.includes(key) && typeof number === "number" && more.length === 0;
    demand(holds, schema.either.map((key) => `{ ${key}: a number }`).join(" or "))
      .putOneOf(schema.either, key)
      .put(number as number);
  } else if ("optional" in schema) {
    slots.putFlag(value !== null);
    if (value !== null) put(slots, schema.optional, given, base ?? undefined, name);
  } else {
    demand(value === undefined || isGroup(value), "an object of settings");
    const [change, old] = [(given ?? {}) as Group, (base ?? read(Slots.of(schema.defaults), schema)) as Group];
    const [keys, prefix] = [schema.fields.map(([key]) => key), name && `${name}.`];
    const unknown = Object.keys(change).find((key) => !keys.includes(key) && change[key] !== undefined);
    if (unknown)
      throw new SurefootError(`${name && `${name}: `}unknown field \`${unknown}\`, expected one of ${keys.join(", ")}`);
    for (const [key, field] of schema.fields) put(slots, field, change[key], old[key], prefix + key);
  }
}
