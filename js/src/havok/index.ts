export { HavokBackend, ONE_WAY_GROUP } from "./backend.js";
export type { HavokModule } from "./casts.js";
