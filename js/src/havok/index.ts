export { HavokBackend } from "./backend.js";
export type { HavokModule } from "./convert.js";
export { ONE_WAY_GROUP } from "./marks.js";
