// Gives a velocity to what the game moves by its pose. `rust/wasm/src/track.rs` is the other end.
//
// No engine lists what has changed, so a collider is looked at when a character comes near it, once in each round of updates.

import type { BodyId, ColliderId, Surface } from "./backend.js";
import { putSurface, readSurface } from "./generated.js";
import type { Slots } from "./slots.js";
import { IDENTITY, ZERO, add, isSame } from "./vector.js";
import type { Transform, Vec3 } from "./vector.js";
import { core } from "./wasm.js";

/** A collider as the game has it now. */
export interface Placement {
  /** Its body's, at the end of the coming step. */
  pose: Transform;
  /** Where the last step left the body, if the engine tells. */
  start?: Transform | undefined;
  /** The same from an engine in which the game can have written over it. It only counts at first sight. */
  seed?: Transform | undefined;
  /** Whether the engine has the body at that start until the step, and not at its pose already. */
  isUnderWay?: boolean;
  /** The collider's pose on the body. */
  offset?: Transform | undefined;
  /** The body's centre of mass, in its own axes. */
  center?: Vec3;
  /** Whether the body moves by its velocity, so that its pose tells nothing. */
  isMovedByEngine?: boolean;
}

/** Counts the seconds of a game's frames. */
export interface FrameClock {
  time: number;
  /** The latest frame's part of it. */
  latest: number;
}

/** The clock of the `FixedStep` whose ticks are running. */
export const running: { clock: FrameClock | undefined } = { clock: undefined };

interface Track {
  address: number;
  round: number;
  placement: Placement;
  /** Where the last step left it, if it glides. */
  from: Transform | undefined;
}

/** A character's latest tick. */
interface Tick {
  round: number;
  seen: ColliderId[];
}

export class Tracker {
  /** The length of the coming step. */
  dt = 1 / 60;
  /** Counts the steps. */
  round = 0;
  /** The frames of an engine that has a fixed clock of its own. They count if the game tells of no others. */
  engineClock: FrameClock | undefined;
  private readonly tracks = new Map<ColliderId, Track>();
  private readonly ticks = new Map<BodyId, Tick>();
  private tick: Tick | undefined;
  private isStepped = true;
  private ownClock: FrameClock | undefined;
  /** The clock of the latest round, and its time then: with its latest frame, and without. */
  private clock: FrameClock | undefined;
  private times = [0, 0];
  /** How far each was from that of the round before. A game can move a platform before a frame's ticks, or after them. */
  private frameSpans: (number | undefined)[] = [];

  /** `place` gives nothing for a collider that is gone, or is sure not to move. */
  constructor(private readonly place: (collider: ColliderId) => Placement | undefined) {}

  noteFrame(elapsed: number): void {
    this.ownClock ??= { time: 0, latest: 0 };
    this.ownClock.time += this.ownClock.latest = elapsed;
  }

  noteStep(): void {
    this.isStepped = true;
  }

  get isTicking(): boolean {
    return this.tick !== undefined;
  }

  /**
   * A game can step its world without telling, so a second tick of one character shows a step too. `meet` is called with
   * each collider that the character saw in its last tick, and that glides.
   */
  beginTick(
    character: BodyId,
    dt: number,
    meet?: (collider: ColliderId, from: Transform, now: Placement) => void,
  ): void {
    let tick = this.ticks.get(character);
    if (this.isStepped || tick?.round === this.round) this.beginRound();
    if (!tick) this.ticks.set(character, (tick = { round: 0, seen: [] }));
    tick.round = this.round;
    this.tick = tick;
    this.dt = dt;
    if (tick.seen.length === 0) return;
    for (const collider of meet ? tick.seen : []) {
      const track = this.follow(collider);
      if (track?.from) meet?.(collider, track.from, track.placement);
    }
    tick.seen.length = 0;
  }

  endTick(): void {
    this.tick = undefined;
  }

  /** What the game has moved before it put the character down is no motion that could carry it. */
  notePlaced(character: BodyId): void {
    for (const collider of this.ticks.get(character)?.seen ?? []) {
      const [track, now] = [this.tracks.get(collider), this.place(collider)];
      if (track && (!now || hasMoved(track.placement, now))) this.drop(collider, track);
    }
  }

  /**
   * Where the casts of a tick should see a collider, if it glides. `start` is where the last step left the body of one that
   * is not followed yet.
   */
  see(collider: ColliderId, start?: Transform): Transform | undefined {
    if (!this.tick) return undefined;
    if (this.hasSeen(collider)) return this.tracks.get(collider)?.from;
    this.tick.seen.push(collider);
    return this.follow(collider, start)?.from;
  }

  /** Whether the character whose tick it is has seen the collider. */
  hasSeen(collider: ColliderId): boolean {
    return this.tick?.seen.includes(collider) ?? false;
  }

  /** How far the coming step takes the origin of a collider. */
  strideOf(collider: ColliderId): Vec3 {
    const track = this.tracks.get(collider);
    return track?.from ? add(track.placement.pose.position, track.from.position, -1) : ZERO;
  }

  /** `surface`, which was hit at `point`, with the glide of its collider. */
  carry(collider: ColliderId, surface: Surface, point: Vec3): Surface {
    const track = this.tracks.get(collider);
    if (!track?.from || !this.hasSeen(collider)) return surface;
    const slots = putSurface(core().slots.start(), surface).putVector(point);
    core().exports.track_carry(track.address);
    const { kind, ...moving } = readSurface(slots.start());
    return { ...moving, kind: kind === undefined || kind === "static" ? "kinematic" : kind };
  }

  forget(character: BodyId): void {
    this.ticks.delete(character);
  }

  clear(): void {
    for (const [collider, track] of this.tracks) this.drop(collider, track);
  }

  private beginRound(): void {
    for (const [collider, track] of this.tracks) if (track.round < this.round) this.drop(collider, track);
    const clock = this.ownClock ?? running.clock ?? this.engineClock;
    const times = clock ? [clock.time, clock.time - clock.latest] : [];
    const spans = clock === this.clock ? times.map((time, place) => time - (this.times[place] ?? time)) : [];
    [this.clock, this.times, this.frameSpans] = [clock, times, spans.map((span) => (span > 0 ? span : undefined))];
    this.isStepped = false;
    this.round++;
  }

  private follow(collider: ColliderId, start?: Transform): Track | undefined {
    const [{ round }, placement] = [this, this.place(collider)];
    if (!placement) return undefined;
    let track = this.tracks.get(collider);
    if (!track) start ??= placement.seed;
    if (!track || track.round < round) {
      track ??= { address: core().exports.track_new(), round, placement, from: undefined };
      this.tracks.set(collider, track);
      this.advance(track, round, placement, start);
    } else if (hasMoved(track.placement, placement)) {
      // A new character can be the first to be updated after a step.
      this.advance(track, round + 1, placement, start);
    }
    return track;
  }

  private advance(track: Track, round: number, placement: Placement, seed: Transform | undefined): void {
    const { pose, offset = IDENTITY, center = ZERO, isMovedByEngine, start = seed } = placement;
    const slots = core().slots.start().put(this.dt).putFlag(this.clock);
    slots.putOptional(this.frameSpans[0]).putOptional(this.frameSpans[1]);
    putTransform(putTransform(slots, pose), offset).putVector(center).putFlag(isMovedByEngine).putFlag(start);
    if (start) putTransform(slots, start);
    core().exports.track_see(track.address);
    track.from = slots.start().flag()
      ? { position: slots.vector(), rotation: [...slots.vector(), slots.number()] }
      : undefined;
    [track.round, track.placement] = [round, placement];
  }

  private drop(collider: ColliderId, { address }: Track): void {
    this.tracks.delete(collider);
    core().exports.track_free(address);
  }
}

function hasMoved(old: Placement, now: Placement): boolean {
  return !isSame(old.pose, now.pose) || !isSame(old.offset ?? IDENTITY, now.offset ?? IDENTITY);
}

export function putTransform(slots: Slots, { position, rotation: [x, y, z, w] }: Transform): Slots {
  return slots.putVector(position).put(x).put(y).put(z).put(w);
}
