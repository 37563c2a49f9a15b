// For programs that import this path. New ones import the package.

export { Scratch, copy, placementOf } from "surefoot/ammo";
export type { AmmoModule, Placement } from "surefoot/ammo";
