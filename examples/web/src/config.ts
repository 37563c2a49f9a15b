import type { Config } from "surefoot";

export type { Config };

function isGroup(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `base` with `change` laid over it, group by group. */
export function merge(base: Config, change: Config): Config {
  const merged: Record<string, unknown> = { ...base };
  for (const [key, value] of Object.entries(change) as [string, unknown][]) {
    const old = merged[key];
    if (value !== undefined) merged[key] = isGroup(old) && isGroup(value) ? { ...old, ...value } : value;
  }
  return merged;
}
