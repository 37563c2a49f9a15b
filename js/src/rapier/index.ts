export { ONE_WAY_GROUP } from "./capsule.js";
export { RapierBackend } from "./backend.js";
export type { RapierModule } from "./convert.js";
