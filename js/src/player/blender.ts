import { checkRange } from "../error.js";
import type { Mode } from "../generated.js";
import type { State } from "../readings.js";
import { UP, add, dot, length } from "../vector.js";
import type { Vec3 } from "../vector.js";
import { castRoles, findClip, standIn } from "./clips.js";
import type { Role } from "./clips.js";

export interface Clip {
  name: string;
  /** In seconds. */
  duration: number;
}

export interface BlendOptions {
  /** The clip for a role whose name does not tell, such as `{ run: "Take 002" }`. `null` leaves a role with none. */
  clips?: Partial<Record<Role, string | null>>;
  /** The speeds in m/s at which the feet of those clips do not slip. Default: 1.5, 4.5 and 7.5. */
  walkSpeed?: number;
  runSpeed?: number;
  sprintSpeed?: number;
  /** How long a change of clips takes, in seconds. Default: 0.15. */
  fadeTime?: number;
}

/** How one clip is to be played now. The weights add up to 1. */
export interface Playback {
  weight: number;
  /** In seconds. */
  time: number;
}

const BY_MODE: Partial<Record<Mode, Role>> = {
  dash: "dash",
  slide: "slide",
  slope_slide: "slide",
  ride: "ride",
  ladder: "climb",
  climb: "climb",
  mantle: "mantle",
  hang: "hang",
  wall_slide: "wallSlide",
  wall_run: "wallRun",
  fly: "fly",
  noclip: "fly",
};
const GAITS = ["walk", "run", "sprint"] as const;
/** These stop at their ends. */
const ONCE: readonly Role[] = ["jump", "land", "dash", "slide", "mantle"];
/** In seconds: less time off the ground is a bump, and more makes for a landing. */
const [BUMP, LONG_FALL] = [0.12, 0.4];
/** In m/s: below the first it stands, and at the second a ladder's clip runs at its own pace. */
const [STANDING, CLIMBING] = [0.1, 2];
/** The most by which a gait is sped up. Beyond that, slipping feet look better than a blur. */
const FASTEST = 1.8;

/** Picks and blends a model's clips by what a character does. It only works out weights and times. */
export class ClipBlender {
  /** In the order of the clips. */
  readonly playbacks: Playback[];
  private readonly cast: Map<Role, number>;
  private readonly speeds: Record<(typeof GAITS)[number], number>;
  private readonly fadeTime: number;
  private wanted = new Map<number, number>();
  /** How far all gaits are through their stride, from 0 to 1. */
  private stride = 0;
  private airTime = 0;
  /** A clip that plays to its end in place of the others. A landing gives way to any movement. */
  private interlude: { clip: number; isLanding: boolean } | undefined;

  constructor(
    private readonly clips: readonly Clip[],
    {
      clips: given = {},
      walkSpeed = 1.5,
      runSpeed = 4.5,
      sprintSpeed = runSpeed / 0.6,
      fadeTime = 0.15,
    }: BlendOptions = {},
  ) {
    this.cast = castRoles(this.names, given);
    this.speeds = {
      walk: checkRange("walkSpeed", walkSpeed, 0.01, 100),
      run: checkRange("runSpeed", runSpeed, walkSpeed, 100),
      sprint: checkRange("sprintSpeed", sprintSpeed, runSpeed, 200),
    };
    this.fadeTime = checkRange("fadeTime", fadeTime, 0, 10);
    this.playbacks = clips.map(() => ({ weight: 0, time: 0 }));
  }

  /** The name of the clip that each role has got. */
  get roles(): Partial<Record<Role, string>> {
    return Object.fromEntries([...this.cast].map(([role, clip]) => [role, this.clips[clip]?.name]));
  }

  /** Whether the clip at this place is the one that most weight is going to. Of two gaits, only that should make footsteps. */
  leads(clip: number): boolean {
    return [...this.wanted].sort((a, b) => b[1] - a[1])[0]?.[0] === clip;
  }

  /** Plays a clip once from its start, such as an attack, and then goes back to the others. */
  play(name: string): void {
    this.begin(findClip(this.names, name), false);
  }

  /** Lets a frame of `elapsed` seconds pass. */
  update(state: State, elapsed: number, up: Vec3 = UP): readonly Playback[] {
    const dt = Math.max(elapsed, 0) * state.timeScale;
    const rise = dot(state.relativeVelocity, up);
    const speed = length(add(state.relativeVelocity, up, -rise));
    const mix = this.choose(state, speed, rise);
    const [old, rates] = [this.wanted, new Map<number, number>()];
    this.noteLanding(state, mix);
    this.wanted = new Map();
    const once = new Set<number>();
    for (const [asked, weight] of this.interlude ? [] : mix) {
      const role = standIn(this.cast, asked);
      const clip = role && this.cast.get(role);
      if (role === undefined || clip === undefined) continue;
      this.wanted.set(clip, (this.wanted.get(clip) ?? 0) + weight);
      if (role === "climb" && asked === role) rates.set(clip, rise / CLIMBING);
      if (ONCE.includes(role)) once.add(clip);
    }
    if (this.interlude) {
      this.wanted.set(this.interlude.clip, 1);
      once.add(this.interlude.clip);
    }
    for (const [clip, playback] of this.playbacks.entries()) {
      if (!this.wanted.has(clip) && playback.weight === 0) continue;
      if (once.has(clip) && !old.has(clip)) playback.time = 0;
      this.advance(clip, (rates.get(clip) ?? 1) * dt, once.has(clip) || !this.wanted.has(clip));
    }
    this.keepInStep(speed, dt);
    this.fade(dt);
    return this.playbacks;
  }

  private get names(): string[] {
    return this.clips.map(({ name }) => name);
  }

  private begin(clip: number, isLanding: boolean): void {
    this.interlude = { clip, isLanding };
    (this.playbacks[clip] as Playback).time = 0;
  }

  /** The roles to show, with their weights. */
  private choose({ mode, jumpState, airTime, crouching }: State, speed: number, rise: number): [Role, number][] {
    const between = (low: Role, high: Role, from: number, to: number): [Role, number][] => {
      const share = speed >= to ? 1 : Math.max((speed - from) / (to - from), 0);
      const both: [Role, number][] = [
        [low, 1 - share],
        [high, share],
      ];
      return both.filter(([, weight]) => weight > 0);
    };
    const [role, { walk, run, sprint }] = [BY_MODE[mode], this.speeds];
    if (role) return [[role, 1]];
    if (mode === "swim") return between("tread", "swim", STANDING, walk);
    if (mode === "prone") return between("prone", "crawl", STANDING, walk / 4);
    if (jumpState === "jumping") return [["jump", 1]];
    if (jumpState !== "grounded" && (airTime > BUMP || this.airTime > BUMP || rise > CLIMBING)) return [["fall", 1]];
    if (crouching) return between("crouch", "crouchWalk", STANDING, walk / 2);
    if (speed < walk) return between("idle", "walk", STANDING, walk / 2);
    return speed < run ? between("walk", "run", walk, (walk + run) / 2) : between("run", "sprint", run * 1.2, sprint);
  }

  private noteLanding({ jumpState, airTime }: State, mix: [Role, number][]): void {
    const [land, stands] = [this.cast.get("land"), mix.every(([role]) => role === "idle")];
    if (land !== undefined && stands && jumpState === "grounded" && this.airTime > LONG_FALL && !this.interlude)
      this.begin(land, true);
    this.airTime = jumpState === "grounded" ? 0 : airTime;
    if (!this.interlude) return;
    const { clip, isLanding } = this.interlude;
    const { time } = this.playbacks[clip] as Playback;
    const { duration } = this.clips[clip] as Clip;
    if ((isLanding && !stands) || time >= Math.max(duration - this.fadeTime, duration / 2)) this.interlude = undefined;
  }

  private advance(clip: number, by: number, stops: boolean): void {
    const [playback, { duration }] = [this.playbacks[clip] as Playback, this.clips[clip] as Clip];
    const time = playback.time + by;
    // A player that loops would show the start at the very end.
    const last = duration * 0.999;
    playback.time = stops || duration === 0 ? Math.min(time, last) : ((time % duration) + duration) % duration;
  }

  /** Gives the gaits one stride, at the pace that keeps the feet from slipping. */
  private keepInStep(speed: number, dt: number): void {
    const gaits = [...GAITS, "crouchWalk" as const].flatMap((role) => {
      const clip = this.cast.get(role) ?? -1;
      const [playback, duration = 0] = [this.playbacks[clip], this.clips[clip]?.duration];
      const own = this.speeds[role === "crouchWalk" ? "walk" : role];
      return playback && duration > 0 && clip !== this.interlude?.clip
        ? { playback, duration, own, weight: this.wanted.get(clip) ?? 0 }
        : [];
    });
    const sum = (of: (gait: (typeof gaits)[number]) => number): number =>
      gaits.reduce((all, gait) => all + gait.weight * of(gait), 0);
    const total = sum(() => 1);
    const pace = total > 0 ? Math.min(Math.max((speed * total) / sum(({ own }) => own), 1 / FASTEST), FASTEST) : 0;
    const strides = total > 0 ? (pace * total) / sum(({ duration }) => duration) : 0;
    this.stride = (this.stride + strides * dt) % 1;
    for (const { playback, duration } of gaits) playback.time = this.stride * duration;
  }

  /** Moves all weights by the same share of their way, which keeps their sum. */
  private fade(dt: number): void {
    const gaps = this.playbacks.map(({ weight }, clip) => (this.wanted.get(clip) ?? 0) - weight);
    const widest = Math.max(...gaps.map(Math.abs));
    const isFirst = this.playbacks.every(({ weight }) => weight === 0);
    const share = isFirst || dt >= widest * this.fadeTime ? 1 : dt / (widest * this.fadeTime);
    for (const [clip, playback] of this.playbacks.entries())
      playback.weight = share === 1 ? (this.wanted.get(clip) ?? 0) : playback.weight + share * (gaps[clip] ?? 0);
  }
}
