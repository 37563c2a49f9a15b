// Calls into one character in the module's memory. None may come while another is under way, but in a tick of a replay or of a
// look ahead they go to the copy that is being played.

import { replaying } from "./alone.js";
import type { Backend } from "./backend.js";
import { Bridge } from "./bridge.js";
import { SurefootError } from "./error.js";
import type { Export } from "./module.js";
import type { Move } from "./move.js";
import { Moves } from "./moves.js";
import type { Slots } from "./slots.js";
import { core } from "./wasm.js";
import type { Command, Core, Owned, Reading } from "./wasm.js";

export abstract class Handle {
  protected readonly core: Core = core();
  protected readonly bridge: Bridge;
  protected abstract readonly raw: Owned;
  protected readonly moves: Moves | undefined;
  private isBusy = false;
  /** What a replay or a look ahead that is running does in each tick, and with each sample. */
  protected alone: { dt: number; tick: () => void; sample?: (slots: Slots) => void } | undefined;
  /** The address of the copy that stands in for it in such a tick. */
  protected twin: number | undefined;
  private isUpdated = false;

  constructor(backend: Backend, moves: readonly Move[] | undefined) {
    this.moves = moves?.length ? new Moves(moves) : undefined;
    this.bridge = new Bridge(backend, {
      ...(this.moves && { "a move": this.moves.run }),
      "a tick": (slots) => this.playTick(slots),
      "a sample": (slots) => Boolean(this.alone?.sample?.(slots)),
    });
  }

  /** The backend that it was made on. */
  get backend(): Backend {
    return this.bridge.backend;
  }

  /** What each of its own moves remembers. You can change that between ticks. */
  get moveStates(): unknown[] {
    return this.moves?.states ?? [];
  }

  /**
   * Calls an export with the character, its world and `extra`.
   * @internal
   */
  call(work: Export, extra?: number): Slots {
    this.refuseIfBusy();
    this.isBusy = true;
    try {
      return this.core.call(this.bridge, work, this.twin ?? this.raw.get(), this.bridge.world, extra);
    } finally {
      this.isBusy = false;
    }
  }

  /**
   * That of the character itself, while nothing else is using it.
   * @internal
   */
  address(): number {
    this.refuseIfBusy();
    if (this.alone) throw new SurefootError("a tick of a replay or of a look ahead can only update, command and read");
    return this.raw.get();
  }

  /** Counts an update by `dt` in a tick of a copy. */
  protected noteUpdate(dt: number): void {
    if (this.isUpdated || dt !== this.alone?.dt) throw notOneUpdate(this.alone?.dt);
    this.isUpdated = true;
  }

  /** Runs `work` with its moves in these `states`. Returns those that they end in, and puts their own back. */
  protected playAlone(states: unknown[], alone: Handle["alone"], work: () => void): unknown[] {
    this.address();
    const [{ moves }, own] = [this, { states: this.moveStates, events: this.moves?.events ?? [] }];
    this.alone = alone;
    replaying.add(this.backend);
    if (moves) moves.states = states;
    try {
      work();
      return this.moveStates;
    } finally {
      this.alone = undefined;
      replaying.delete(this.backend);
      if (moves) Object.assign(moves, own);
    }
  }

  /** Until it returns, this object stands for the copy that the slots name, in that one's own world. */
  private playTick(slots: Slots): boolean {
    const { world } = this.bridge;
    this.twin = slots.number();
    this.bridge.world = slots.number();
    this.isBusy = this.isUpdated = false;
    try {
      this.alone?.tick();
      if (!(this.isUpdated as boolean)) throw notOneUpdate(this.alone?.dt);
      return false;
    } finally {
      this.twin = undefined;
      this.bridge.world = world;
      this.isBusy = true;
    }
  }

  protected start(): Slots {
    return this.core.slots.start();
  }

  /** Calls the export `name`, whose arguments are in `slots`. */
  protected run(name: Command | Reading, slots = this.core.slots): Slots {
    this.call(this.core.exports[name]);
    return slots;
  }

  protected refuseIfBusy(): void {
    this.raw.get();
    if (this.isBusy)
      throw new SurefootError("a character cannot be used from its own moves or backend: use what they are handed");
  }
}

function notOneUpdate(dt: number | undefined): SurefootError {
  return new SurefootError(`each tick of a replay must update its character once, by ${String(dt)} s`);
}
