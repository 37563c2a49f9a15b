import { checkedTicks, putPlatformPose, readSample } from "./alone.js";
import type { PlatformPoses, Sample } from "./alone.js";
import type { Backend, BodyId, Obstacle } from "./backend.js";
import { Stable, checkedBody, checkedHold, checkedSeat } from "./carrying.js";
import type { Hold, Seat } from "./carrying.js";
import { putConfig, readConfig } from "./config.js";
import type { FullConfig } from "./config.js";
import { SurefootError, checkObject } from "./error.js";
import { SkippedFrames } from "./frames.js";
import { putHold, putMoveTo, putSeat, readCharacterContact, readPose, readState, refillPose } from "./generated.js";
import type { CapsuleSize, CharacterEvent, Config } from "./generated.js";
import { Handle } from "./handle.js";
import { putCheckedInput } from "./input.js";
import type { Input } from "./input.js";
import type { Move, MoveEvent } from "./move.js";
import { readEvents, readTouchEvent } from "./readings.js";
import type { CharacterContact, Pose, State, TouchEvent } from "./readings.js";
import { Slots } from "./slots.js";
import { imageOf, makeSnapshot } from "./snapshot.js";
import type { Snapshot } from "./snapshot.js";
import type { Vec3, Vec3Like } from "./vector.js";
import { Owned } from "./wasm.js";

export interface CharacterOptions {
  /** Up to 12 moves of your own. */
  moves?: readonly Move[];
}

export interface MoveToOptions {
  /** How far it rises above the straight line at half time. */
  arcHeight?: number;
  /** A body for the target to go with. */
  body?: BodyId;
}

/** A character. A method that fails throws a `SurefootError`, and leaves the character as it was. */
export class Character extends Handle {
  /** Its rigid body. */
  readonly body: BodyId;
  protected readonly raw: Owned;
  private readonly stable: Stable;
  private height: number | undefined;
  private skipped: SkippedFrames | undefined;
  /** Whether the latest update was too short for the engine to take a step. */
  private isBetweenTicks = false;

  /**
   * Adds a body to the backend's world, standing with its feet at `place`. Given `{ body }`, it takes over that body of
   * yours, whose origin becomes the centre of the capsule.
   */
  constructor(
    backend: Backend,
    place: Vec3Like | { body: BodyId },
    config: Config<Vec3Like> = {},
    { moves }: CharacterOptions = {},
  ) {
    super(backend, moves);
    const slots = putConfig(this.start(), config);
    checkObject("the place", place, "its feet or { body: id }");
    if (!("body" in place)) slots.putFlag(false).putVector(place);
    else slots.putOptional(checkedBody(place.body));
    const answer = this.core.call(this.bridge, this.core.exports.character_new, this.bridge.world);
    [this.body, this.raw] = [answer.number(), new Owned("character", answer.number())];
    this.stable = Stable.of(backend);
    this.stable.add(this);
  }

  /** Runs one tick. Step the world by the same `dt` afterwards, and then `sync`. The events are added to `events`. */
  update(input: Input<Vec3Like>, dt: number, events: CharacterEvent[] = []): CharacterEvent[] {
    this.refuseIfBusy();
    if (this.alone) {
      this.noteUpdate(dt);
      return this.tick(input, input, dt, events);
    }
    const { backend } = this.bridge;
    const step = dt > 0 ? (backend.stepLength?.(dt) ?? dt) : dt;
    if (dt > 0 && step !== dt) this.skipped ??= new SkippedFrames();
    this.skipped?.add(input);
    this.isBetweenTicks = dt > 0 && step === 0;
    if (this.isBetweenTicks) return events;
    try {
      if (step > 0) backend.beginTick?.(this.body, step);
      return this.tick(this.skipped?.take() ?? input, input, step, events);
    } finally {
      backend.endTick?.();
    }
  }

  /** Reads where the step really left the body, for `pose`. */
  sync(): void {
    this.call(this.core.exports.sync);
    if (!this.alone) this.stable.noteSynced(this);
  }

  /** Where to draw it, at `alpha` of the way through the latest tick. An earlier pose can be given to write `into`. */
  pose(alpha = 1, into?: Pose): Pose {
    this.start().put(alpha);
    const slots = this.call(this.core.exports.pose);
    return into ? refillPose(slots, into) : readPose(slots);
  }

  /** The bottom of its capsule, as of the latest tick. */
  get feet(): Vec3 {
    return this.run("feet").vector();
  }

  /** @internal */
  get standingHeight(): number {
    return (this.height ??= this.config.capsule.total_height);
  }

  /** What it is doing, as of the latest tick. */
  get state(): State {
    return readState(this.run("state"));
  }

  /** All that it touches, the ground first. */
  get contacts(): CharacterContact[] {
    return this.run("contacts").list(readCharacterContact);
  }

  /** The wall that it presses on hardest, if walls leave it under a quarter of the speed that it wants. */
  get blockedBy(): CharacterContact | undefined {
    const slots = this.run("contacts");
    slots.list(readCharacterContact);
    return slots.flag() ? readCharacterContact(slots) : undefined;
  }

  /** The touches that ended in the latest tick, and then those that began. */
  get touchEvents(): TouchEvent[] {
    return this.isBetweenTicks ? [] : this.run("touches").list(readTouchEvent);
  }

  /** What its own moves emitted in the latest tick. */
  get moveEvents(): MoveEvent[] {
    return this.isBetweenTicks ? [] : (this.moves?.events ?? []);
  }

  /** Every setting in use. */
  get config(): FullConfig {
    return readConfig(this.run("config"));
  }

  /** Changes the settings that are named. A new size keeps the feet in place. */
  setConfig(change: Config<Vec3Like>): void {
    const base = this.config;
    this.run("set_config", putConfig(this.start(), change, base));
    this.height = undefined;
  }

  /** Replaces all its settings: those that are not named go back to their defaults. */
  resetConfig(config: Config<Vec3Like> = {}): void {
    this.run("set_config", putConfig(this.start(), config));
    this.height = undefined;
  }

  /** Puts it at rest with its feet here. */
  teleport(feet: Vec3Like): void {
    this.run("teleport", this.start().putVector(feet));
    this.notePlaced();
  }

  /** Adds a velocity that wears off. */
  knockback(velocity: Vec3Like): void {
    this.run("knockback", this.start().putVector(velocity));
  }

  /** Replaces its velocity, as a jump pad does. */
  launch(velocity: Vec3Like): void {
    this.run("launch", this.start().putVector(velocity));
  }

  /** Takes its feet to `target` in `seconds`. The target goes with the ground there, or else with `body`. */
  moveTo(target: Vec3Like, seconds: number, options: MoveToOptions = {}): void {
    this.run("move_to", putMoveTo(this.start(), { ...options, target, seconds }));
  }

  setFacing(direction: Vec3Like): void {
    this.run("set_facing", this.start().putVector(direction));
  }

  /** Runs its time at `scale` of the world's: from 0.01 to 4, or 0 for a hit-stop. */
  setTimeScale(scale: number): void {
    this.run("set_time_scale", this.start().put(scale));
  }

  /** Keeps it in the upright plane through its feet that has this normal, for a 2.5D game. `null` lets it go. */
  lockToPlane(normal: Vec3Like | null): void {
    this.run("lock_to_plane", this.start().putOptionalVector(normal));
  }

  /** Sets whether it passes through a body or a collider. Others still collide with that. */
  setIgnored(other: Obstacle, ignored = true): void {
    checkObject("what to ignore", other, "{ body: id } or { collider: id }");
    const slots = this.start().putFlag("body" in other);
    this.run("set_ignored", slots.put("body" in other ? other.body : other.collider).putFlag(ignored));
  }

  /**
   * Puts it on a seat on another character, or on any `{ body }`. It then goes with its mount, passes through everything, and
   * weighs on a dynamic body. Keep updating and syncing it.
   */
  mount(mount: Character | { body: BodyId }, seat: Seat): void {
    checkObject("the mount", mount, "a `Character` or { body: id }");
    const other = mount instanceof Character && mount !== this ? mount : undefined;
    if (other && other.backend !== this.backend)
      throw new SurefootError("the mount is on another backend, but must be on that of its rider");
    const address = other?.address();
    putSeat(this.start(), checkedSeat(seat)).put(checkedBody(mount.body));
    this.call(this.core.exports.mount, address);
    this.notePlaced();
  }

  /** Gets it off beside its mount. If there is no room, it stays seated, and the error `isNoRoom`. */
  dismount(): void {
    this.run("dismount");
    this.notePlaced();
  }

  /** Holds a dynamic body, which follows its place until something stops it. It is `dropped` if it gets out of reach or underfoot. */
  hold(prop: BodyId, hold: Hold): void {
    this.run("hold", putHold(this.start().put(checkedBody(prop)), checkedHold(hold)));
  }

  /** Lets go of what it holds, which goes on as it moves. */
  release(): void {
    this.run("release");
  }

  /** Lets go of what it holds, and gives that `velocity` on top of its own. */
  throw(velocity: Vec3Like): void {
    this.run("throw_held", this.start().putVector(velocity));
  }

  /** Hands the body to you, for a ragdoll or a cutscene. It falls and tumbles, and updates only follow it. */
  disable(): void {
    this.run("disable");
  }

  /** Takes the body back, and stands it up at the nearest place with room. It throws if there is none. */
  resume(): void {
    this.run("resume");
  }

  /** Whether it would fit with its feet here and this size. */
  fits(feet: Vec3Like, { radius, total_height }: Required<CapsuleSize>): boolean {
    return this.run("fits", this.start().putVector(feet).put(radius).put(total_height)).flag();
  }

  /** The nearest place for its feet at which it fits with this size, within about three radii of `center`. */
  findRoom(center: Vec3Like, { radius, total_height }: Required<CapsuleSize>): Vec3 | undefined {
    return this.run("find_room", this.start().putVector(center).put(radius).put(total_height)).optionalVector();
  }

  /** Moves it by `offset` together with its whole world, in mid-jump or mid-move. It moves the body too, unless you have. */
  shiftOrigin(offset: Vec3Like): void {
    const states = this.moves?.shifted(Slots.of([]).putVector(offset).start().vector());
    this.run("shift_origin", this.start().putVector(offset));
    this.notePlaced();
    if (this.moves && states) this.moves.states = states;
  }

  /** The character as it is now. Take it between a step and the next update. */
  snapshot(): Snapshot {
    return makeSnapshot(this.core.take(this.run("snapshot").number()), this.moveStates);
  }

  /** Makes this character what `snapshot` was taken of, which may have been another. Restore the world first. */
  restore(snapshot: Snapshot): void {
    const [image, states] = [imageOf(snapshot), this.statesOf(snapshot)];
    this.refuseIfBusy();
    this.call(this.core.exports.restore, this.core.give(image));
    this.notePlaced();
    if (this.moves) this.moves.states = states;
  }

  /**
   * Makes it what `from` was taken of, `ticks` ticks of `dt` ago, and plays those again against the world as it stands. It touches
   * no other body. `tick` is called with the number of each, from 0, and has to `update` this character by `dt`.
   */
  replay(from: Snapshot, ticks: number, dt: number, tick: (number: number) => void): void {
    let number = 0;
    const [image, states, count] = [imageOf(from), this.statesOf(from), checkedTicks(ticks)];
    const ended = this.playAlone(states, { dt, tick: () => tick(number++) }, () => {
      const address = this.core.give(image);
      this.start().put(count).put(dt);
      this.call(this.core.exports.replay, address);
    });
    if (this.moves) this.moves.states = ended;
    this.stable.noteMount(this, this.state.riding);
  }

  /** Says where a platform was in the tick of a replay that is about to be played, in place of the guess from its velocity. */
  placePlatform(body: BodyId, { now, from, to }: PlatformPoses): void {
    if (this.twin === undefined) throw new SurefootError("`placePlatform` must be called in a tick of `replay`");
    const slots = this.start().put(body);
    for (const { position, rotation } of [now, from, to]) putPlatformPose(slots, position, rotation);
    this.call(this.core.exports.place_platform);
  }

  /**
   * Where it will be after each tick of the next `seconds`, under one input or under that which a function gives for each tick.
   * It changes nothing. An earlier result can be given to write `into`.
   */
  lookAhead(
    input: Input<Vec3Like> | ((tick: number) => Input<Vec3Like>),
    seconds: number,
    dt = 1 / 60,
    into: Sample[] = [],
  ): Sample[] {
    const [ticks, events] = [dt > 0 ? checkedTicks(Math.round(seconds / dt)) : 0, [] as CharacterEvent[]];
    let number = 0;
    const tick = (): void => {
      events.length = 0;
      this.update(typeof input === "function" ? input(number) : input, dt, events);
    };
    const sample = (slots: Slots): void => {
      into[number] = readSample(slots, (number + 1) * dt, events.some(isLanding), into[number]);
      number++;
    };
    this.playAlone(this.moves ? structuredClone(this.moveStates) : [], { dt, tick, sample }, () => {
      this.start().put(ticks).put(dt);
      this.call(this.core.exports.look_ahead);
    });
    into.length = number;
    return into;
  }

  /** Removes its body and frees its memory. A second call does nothing. */
  destroy(): void {
    if (this.raw.isFreed) return;
    this.address();
    try {
      this.run("despawn");
    } catch (error) {
      // A body that the game has removed already is as it should be.
      if (this.bridge.backend.bodyState(this.body)) throw error;
    } finally {
      this.free();
    }
  }

  /** Frees its memory, and leaves its body in the world as an ordinary one. */
  detach(): void {
    if (this.raw.isFreed) return;
    this.address();
    if (this.bridge.backend.bodyState(this.body)) this.disable();
    this.free();
  }

  /**
   * Frees its memory, and leaves its body as it is.
   * @internal
   */
  free(): void {
    this.skipped?.destroy();
    this.stable.remove(this);
    this.raw.free(this.core.exports.character_free);
  }

  /** The input of its own moves is that of `given`. */
  private tick(input: Input<Vec3Like>, given: Input<Vec3Like>, dt: number, events: CharacterEvent[]): CharacterEvent[] {
    const slots = putCheckedInput(this.start(), input).put(dt);
    if (!this.moves) return readEvents(this.call(this.core.exports.update), events);
    this.moves.begin(slots, given.moves);
    readEvents(this.call(this.core.exports.update_with_moves), events);
    this.moves.commit();
    return events;
  }

  private statesOf(snapshot: Snapshot): unknown[] {
    const [states, count] = [structuredClone([...snapshot.moves]), this.moveStates.length];
    if (states.length === count) return states;
    throw new SurefootError(
      `the snapshot has the state of ${String(states.length)} moves, but must have ${String(count)}`,
    );
  }

  private notePlaced(): void {
    if (this.twin !== undefined) return;
    this.bridge.backend.notePlaced?.(this.body);
    this.stable.noteMount(this, this.state.riding);
  }
}

function isLanding({ kind }: CharacterEvent): boolean {
  return kind === "landed";
}
