// The parts of a player that need no framework. `surefoot/three`, `surefoot/react` and `surefoot/babylon` build on them.

export { KEYS } from "./actions.js";
export type { Action, Button, Held } from "./actions.js";
export { ClipBlender } from "./blender.js";
export type { BlendOptions, Clip, Playback } from "./blender.js";
export type { Role } from "./clips.js";
export { PlayerInput } from "./input.js";
export type { InputOptions, Look } from "./input.js";
export { OrbitCamera } from "./orbit.js";
export type { OrbitOptions, View } from "./orbit.js";
export { Player } from "./player.js";
export type { PlayerOptions } from "./player.js";
