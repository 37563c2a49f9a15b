export { AmmoBackend, ONE_WAY_GROUP } from "./backend.js";
export { Scratch, copy, placementOf } from "./scratch.js";
export type { AmmoModule, Placement } from "./scratch.js";
