export { AmmoBackend } from "./backend.js";
export { ONE_WAY_GROUP } from "./marks.js";
export type { AmmoModule } from "./scratch.js";
export { meshShape } from "./mesh.js";
