export { AmmoBackend, ONE_WAY_GROUP } from "./backend.js";
export type { AmmoModule } from "./scratch.js";
