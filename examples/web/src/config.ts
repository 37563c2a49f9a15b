import type { Vec3 } from "./vector.js";

type Numbers<Keys extends string> = { [Key in Keys]?: number };
type Automatic<Keys extends string> = { [Key in Keys]?: number | null };

/**
 * The settings of a character, spelt as in a settings file: see Rust's `Config` for each one's unit
 * and default. What is left out keeps its value. `{}` turns a move on, and `null` turns it off.
 */
export interface Config
  extends
    Numbers<"mass" | "speed" | "max_slope_degrees" | "shove_braking" | "shove_drag">,
    Numbers<"eye_smoothing" | "turn_rate_degrees" | "sweep_interval">,
    Automatic<"step_height" | "ground_margin" | "clearance" | "push_force" | "eye_height">,
    Automatic<"snap_distance" | "crest_speed"> {
  flat_foot?: boolean;
  capsule?: Numbers<"radius" | "total_height">;
  up?: Vec3;
  jump?: Numbers<"coyote_time" | "buffer_time" | "release_gravity" | "fall_gravity" | "air_jumps"> & {
    strength?: { speed: number } | { height: number };
    repeat?: boolean;
  };
  feel?: Automatic<"acceleration" | "braking" | "air_control" | "terminal_speed"> & Numbers<"air_damping">;
  platforms?: {
    momentum?: "all" | "not_downward" | "horizontal" | "nothing";
    sticks_to_lifts?: boolean;
    turns_facing?: boolean;
  };
  sprint?: Numbers<"speed_factor"> | null;
  dash?: Numbers<"distance" | "speed" | "cooldown" | "air_dashes" | "jump_momentum"> | null;
  crouch?: (Automatic<"height"> & Numbers<"speed_factor"> & { tucks_feet?: boolean }) | null;
  wall?: (Numbers<"slide_speed" | "push_speed"> & { same_wall_again?: boolean }) | null;
  mantle?: Numbers<"reach" | "speed"> | null;
  ladder?: Numbers<"speed" | "push_speed"> | null;
  swim?: Numbers<"speed" | "acceleration" | "depth"> | null;
  surfaces?: Numbers<"traction"> | null;
  ledge_guard?: (Automatic<"max_drop"> & { only_crouched?: boolean }) | null;
  fly?: Numbers<"speed" | "sprint_factor" | "acceleration"> | null;
  slide?: Numbers<"start_speed" | "end_speed" | "max_speed" | "friction" | "turn_rate_degrees"> | null;
  hang?: Numbers<"reach" | "shimmy_speed" | "climb_speed" | "push_speed"> | null;
  wall_run?: Numbers<"min_speed" | "duration" | "gravity_scale" | "push_speed"> | null;
  quake?: Numbers<"friction" | "stop_speed" | "acceleration" | "air_acceleration" | "air_speed"> | null;
}

function isGroup(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `base` with `change` laid over it, group by group. */
export function merge(base: Config, change: Config): Config {
  const merged: Record<string, unknown> = { ...base };
  for (const [key, value] of Object.entries(change) as [string, unknown][]) {
    const old = merged[key];
    if (value !== undefined) merged[key] = isGroup(old) && isGroup(value) ? { ...old, ...value } : value;
  }
  return merged;
}

/** JSON would turn a number that is not finite into `null`, which means "the default". */
export function toJson(config: Config): string {
  return JSON.stringify(config, (_, value: unknown) =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
  );
}
