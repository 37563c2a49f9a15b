// Surefoot's JavaScript API. Call `await init()` once before anything else.

export type * from "./backend.js";
export { CameraArm } from "./camera.js";
export { Character } from "./character.js";
export type { CharacterOptions, MoveToOptions, Size } from "./character.js";
export { preset } from "./config.js";
export { SurefootError } from "./error.js";
export { BODY_KINDS, MARK_KINDS, PRIORITY } from "./generated.js";
export type * from "./generated.js";
export { Controls, FixedStep, moveByCamera, moveByYaw } from "./input.js";
export type { Input, RootMotion, Steering } from "./input.js";
export type { Intent, Modifiers, Move, MoveData, MoveEvent, MoveExit, OnJump, Situation } from "./move.js";
export type { CharacterContact, Ground, Pose, State, TouchEvent } from "./readings.js";
export type { Snapshot } from "./snapshot.js";
export type { Quat, Vec3, Vec3Like } from "./vector.js";
export { init, liveBytes } from "./wasm.js";
