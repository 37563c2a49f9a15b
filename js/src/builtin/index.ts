// A world with no physics engine.

export type { Collider, Layers, Shape } from "./collider.js";
export { BuiltinWorld } from "./world.js";
export type { TriggerEvent } from "./world.js";
