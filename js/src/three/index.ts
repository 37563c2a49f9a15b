// A player, an animated figure and a level's triangles, for three.js on any engine.

export { Figure } from "./figure.js";
export type { Model } from "./figure.js";
export { place } from "./place.js";
export { Player } from "./player.js";
export { addScene } from "./scene.js";
export { trianglesOf } from "./triangles.js";
