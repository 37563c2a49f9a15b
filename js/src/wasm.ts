// The core's module.

import { SurefootError } from "./error.js";
import { Module } from "./module.js";
import type { Source } from "./module.js";

/** The exports of `rust/wasm` that change a character. */
export type Command =
  | "sync"
  | "set_config"
  | "teleport"
  | "knockback"
  | "launch"
  | "move_to"
  | "set_facing"
  | "set_time_scale"
  | "disable"
  | "resume"
  | "shift_origin"
  | "lock_to_plane"
  | "set_ignored"
  | "dismount"
  | "hold"
  | "release"
  | "throw_held"
  | "despawn";
export type Reading = "config" | "pose" | "feet" | "state" | "contacts" | "touches" | "fits" | "find_room" | "snapshot";

export type Core = Module<
  | Command
  | Reading
  | `${"character" | "arm" | "lean" | "foot_ik" | "controls" | "clock" | "shape" | "track" | "crowd"}_${"new" | "free"}`
  | "update"
  | "update_with_moves"
  | "ask"
  | "change_intent"
  | "restore"
  | "replay"
  | "look_ahead"
  | "place_platform"
  | `crowd_${"set" | "add" | "update"}`
  | "track_see"
  | "track_carry"
  | `${"arm" | "lean" | "foot_ik"}_${"reset" | "update"}`
  | "mount"
  | "follow_mount"
  | "carry_heading"
  | "controls_set"
  | "controls_take"
  | "clock_advance"
  | "clock_alpha"
  | "steer"
  | "offer"
  | "set_voxel"
  | "cast"
  | "find_contacts"
  | "live_bytes"
>;

let loaded: Core | undefined;
let loading: Promise<void> | undefined;

/** Loads the WebAssembly: from beside the module, or from these bytes or this address. Further calls wait for the first. */
export function init(source?: Source): Promise<void> {
  loading ??= Module.load(source ?? new URL("./surefoot.wasm", import.meta.url)).then(
    (module) => void (loaded = module as Core),
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

export function isLoaded(): boolean {
  return loaded !== undefined;
}

export function core(): Core {
  if (!loaded) throw new SurefootError("Surefoot is not loaded yet: call `await init()` first");
  return loaded;
}

/** The bytes that the WebAssembly has allocated now, for finding leaks. */
export function liveBytes(): number {
  return core().exports.live_bytes();
}

/** Something in the module's memory, which is freed once. */
export class Owned {
  constructor(
    private readonly name: string,
    private address: number,
  ) {}

  get isFreed(): boolean {
    return this.address === 0;
  }

  get(): number {
    if (this.address === 0) throw new SurefootError(`the ${this.name} was destroyed`);
    return this.address;
  }

  free(release: (address: number) => number): void {
    if (this.address !== 0) release(this.address);
    this.address = 0;
  }
}
