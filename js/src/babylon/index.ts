// Characters in a Babylon.js scene with Havok physics.

export { Animator } from "./animator.js";
export { CharacterController } from "./controller.js";
export type { Touch } from "./controller.js";
export { Player } from "./player.js";
export type { BabylonPlayerOptions } from "./player.js";
export { backendOf, bodyOf, idOf, setMark } from "./stage.js";
