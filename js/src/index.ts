// Surefoot's JavaScript API. Call `await init()` once before anything else.

export type { PlatformPose, PlatformPoses, QuatLike, Sample } from "./alone.js";
export { FootIk, Lean } from "./animation.js";
export type { PlacedFoot } from "./animation.js";
export type * from "./backend.js";
export { CameraArm } from "./camera.js";
export type { Hold, Seat } from "./carrying.js";
export { Character } from "./character.js";
export type { CharacterOptions, MoveToOptions } from "./character.js";
export { preset } from "./config.js";
export type { FullConfig, Preset } from "./config.js";
export { Crowd } from "./crowd.js";
export type { CrowdRule, Meeting } from "./crowd.js";
export { SurefootError } from "./error.js";
export { BODY_KINDS, MARK_KINDS, PRIORITY } from "./generated.js";
export type {
  CapsuleSize,
  CharacterEvent,
  ClimbConfig,
  Config,
  ContactKind,
  CrouchConfig,
  DashConfig,
  FeelConfig,
  FlyConfig,
  HangConfig,
  JumpConfig,
  JumpState,
  LadderConfig,
  LedgeGuardConfig,
  LongBodyConfig,
  MantleConfig,
  Mode,
  NeckConfig,
  PlatformConfig,
  ProneConfig,
  QuakeConfig,
  SlideConfig,
  SlopeSlideConfig,
  SprintConfig,
  SurfaceConfig,
  SwimConfig,
  WallConfig,
  WallRunConfig,
} from "./generated.js";
export { Controls, FixedStep, Heading, moveByCamera, moveByYaw } from "./input.js";
export type { Input, RootMotion, Steering, Water } from "./input.js";
export type { Intent, Modifiers, Move, MoveData, MoveEvent, MoveExit, OnJump, Situation } from "./move.js";
export type { CharacterContact, Ground, Pose, State, TouchEvent } from "./readings.js";
export type { Snapshot } from "./snapshot.js";
export type { Quat, Vec3, Vec3Like } from "./vector.js";
export { init, liveBytes } from "./wasm.js";
