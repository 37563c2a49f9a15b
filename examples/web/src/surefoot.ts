// Surefoot's JavaScript API. Call `await init()` once before anything else.

import load, * as raw from "../pkg/surefoot.js";
import type { Backend, BodyId } from "./backend.js";
import { Bridge, SurefootError } from "./bridge.js";
import { merge, toJson } from "./config.js";
import type { Config } from "./config.js";
import { inputNumbers } from "./input.js";
import type { Input, RootMotion } from "./input.js";
import { Reader } from "./numbers.js";
import type { Vec3 } from "./vector.js";

export type * from "./backend.js";
export type { Config, Input, RootMotion, Vec3 };
export { SurefootError };
export { Controls, FixedStep, moveByCamera, moveByYaw } from "./input.js";
export { liveBytes } from "../pkg/surefoot.js";

const MODES = [
  ...["ground", "air", "dash", "wall_slide", "mantle", "ladder", "swim"],
  ...["root_motion", "move_to", "fly", "noclip", "slide", "hang", "wall_run"],
] as const;
const JUMP_STATES = ["grounded", "jumping", "falling"] as const;
const FOOTINGS = ["grounded", "too_steep", "airborne"] as const;
const EVENTS = [
  ...["crouched", "stood_up", "sprint_began", "sprint_ended", "jumped", "air_jumped", "wall_jumped"],
  ...["dropped_down", "left_ground", "hit_head", "crushed", "stopped_at_ledge", "arrived"],
  ...["mode_ended", "mode_began", "landed"],
] as const;

export type Mode = (typeof MODES)[number];

export type CharacterEvent =
  | { kind: "landed"; impactSpeed: number }
  | { kind: "mode_began" | "mode_ended"; mode: Mode }
  | { kind: Exclude<(typeof EVENTS)[number], "landed" | "mode_began" | "mode_ended"> };

export interface Pose {
  /** The centre of the standing capsule. */
  center: Vec3;
  feet: Vec3;
  /** The place for a camera. It glides over steps and into a crouch. */
  eye: Vec3;
  up: Vec3;
  /** Less in a crouch. */
  height: number;
}

export interface State {
  velocity: Vec3;
  /** Relative to what carries it. */
  relativeVelocity: Vec3;
  facing: Vec3;
  jumpState: (typeof JUMP_STATES)[number];
  mode: Mode;
  crouching: boolean;
  sprinting: boolean;
  airTime: number;
  /** Whether its ledge guard is holding it back. */
  atLedge: boolean;
  /** Whether it stands at the input's destination. */
  arrived: boolean;
  /** The part of the latest root motion that obstacles have let it make. */
  rootMotionMade: Vec3;
  /** What lies within the margin of the feet, if anything. */
  ground?: { tooSteep: boolean; point: Vec3; normal: Vec3; distance: number; body: BodyId | undefined };
}

/** Loads the WebAssembly: from beside the module, or from these bytes or this address. */
export async function init(source?: BufferSource | URL | string): Promise<void> {
  await load(source === undefined ? undefined : { module_or_path: source });
}

/** Settings with a ready feel. */
export function preset(name: "shooter" | "platformer" | "quake"): Config {
  return JSON.parse(raw.presetJson(["platformer", "shooter", "quake"].indexOf(name))) as Config;
}

function readEvent(read: Reader): CharacterEvent {
  const kind = read.oneOf(EVENTS);
  if (kind === "mode_began" || kind === "mode_ended") return { kind, mode: read.oneOf(MODES) };
  const value = read.number();
  return kind === "landed" ? { kind, impactSpeed: value } : { kind };
}

/** A character. A method that fails throws a `SurefootError`, and leaves the character as it was. */
export class Character {
  /** Its rigid body. */
  readonly body: BodyId;
  private readonly bridge: Bridge;
  private raw: raw.RawCharacter | undefined;

  /** Adds a body to the backend's world, standing with its feet at `feet`. */
  constructor(backend: Backend, feet: Vec3, config: Config = {}) {
    const bridge = new Bridge(backend);
    this.raw = bridge.guard(() => new raw.RawCharacter(bridge, toJson(config), Float64Array.from(feet)));
    [this.bridge, this.body] = [bridge, this.raw.body()];
  }

  private use<T>(work: (character: raw.RawCharacter) => T): T {
    const character = this.raw;
    if (!character) throw new SurefootError("the character was destroyed");
    return this.bridge.guard(() => work(character));
  }

  /** Every setting in use. */
  get config(): Config {
    return JSON.parse(this.use((character) => character.config())) as Config;
  }

  /** Changes the settings that are named. */
  setConfig(change: Config): void {
    const config = toJson(merge(this.config, change));
    this.use((character) => character.configure(this.bridge, config));
  }

  /** Runs one tick. Step the world by the same `dt` afterwards, and then `sync`. */
  update(input: Input, dt: number): CharacterEvent[] {
    const read = new Reader(this.use((character) => character.update(this.bridge, inputNumbers(input), dt)));
    const events: CharacterEvent[] = [];
    while (!read.isDone) events.push(readEvent(read));
    return events;
  }

  /** Reads where the step really left the body, for `pose`. */
  sync(): void {
    this.use((character) => character.sync(this.bridge));
  }

  /** Where to draw it, at `alpha` of the way through the latest tick. */
  pose(alpha = 1): Pose {
    const read = new Reader(this.use((character) => character.pose(alpha)));
    return { center: read.vector(), feet: read.vector(), eye: read.vector(), up: read.vector(), height: read.number() };
  }

  /** What it is doing, as of the latest tick. */
  get state(): State {
    const read = new Reader(this.use((character) => character.state()));
    const [velocity, relativeVelocity, facing] = [read.vector(), read.vector(), read.vector()];
    const rootMotionMade = read.vector();
    const [point, normal, jumpState, mode] = [read.vector(), read.vector(), read.oneOf(JUMP_STATES), read.oneOf(MODES)];
    const [crouching, sprinting, airTime, footing] = [read.flag(), read.flag(), read.number(), read.oneOf(FOOTINGS)];
    const ground = { tooSteep: footing === "too_steep", point, normal, distance: read.number(), body: read.optional() };
    const flags = { crouching, sprinting, atLedge: read.flag(), arrived: read.flag() };
    const state = { velocity, relativeVelocity, facing, jumpState, mode, airTime, rootMotionMade, ...flags };
    return footing === "airborne" ? state : { ...state, ground };
  }

  /** Puts it at rest with its feet here. */
  teleport(feet: Vec3): void {
    this.use((character) => character.teleport(this.bridge, Float64Array.from(feet)));
  }

  /** Adds a velocity that wears off. */
  knockback(velocity: Vec3): void {
    this.use((character) => character.knockback(Float64Array.from(velocity)));
  }

  /** Replaces its velocity, as a jump pad does. */
  launch(velocity: Vec3): void {
    this.use((character) => character.launch(Float64Array.from(velocity)));
  }

  /** Takes its feet to `target` in `seconds`. The target goes with the ground there, or else with `body`. */
  moveTo(target: Vec3, seconds: number, { arcHeight = 0, body }: { arcHeight?: number; body?: BodyId } = {}): void {
    this.use((character) => character.moveTo(Float64Array.from(target), seconds, arcHeight, body));
  }

  setFacing(direction: Vec3): void {
    this.use((character) => character.face(Float64Array.from(direction)));
  }

  /** Removes its body and frees its memory. A second call does nothing. */
  destroy(): void {
    const character = this.raw;
    this.raw = undefined;
    this.bridge.guard(() => character?.despawn(this.bridge));
  }
}
