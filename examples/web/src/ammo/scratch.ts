// For programs that import this path.

export { Scratch, copy, placementOf } from "surefoot/internal/ammo";
export type { AmmoModule, Placement } from "surefoot/internal/ammo";
