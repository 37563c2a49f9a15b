// The server, whose world is the true one, and the client, which predicts its own player.

import type { Input, Snapshot } from "surefoot";
import { encodeCompact, decodeCompact, snapshotsMatch } from "surefoot/storage";

import { DT } from "./game.js";
import type { Game } from "./game.js";
import { DELAY } from "./wire.js";
import type { Commands, Update } from "./wire.js";

/** The server runs this many ticks behind the client, so that an input whose first packet was lost still comes in time. */
const BEHIND = DELAY + 2;
/** How many packets each input is in. */
const REPEATS = 3;
/** A prediction that is this near to the truth is right, in metres and in m/s. */
const TOLERANCE = 2e-3;

export class Server {
  private clock = -BEHIND;
  private readonly waiting = new Map<number, Input>();
  /** It stands in for one that has not come. */
  private latest: Input = {};

  constructor(readonly game: Game) {}

  hear({ first, inputs }: Commands): void {
    for (const [index, input] of inputs.entries())
      if (first + index >= this.clock) this.waiting.set(first + index, input);
  }

  tick(): Update | undefined {
    const tick = this.clock++;
    if (tick < 0) return undefined;
    this.latest = this.waiting.get(tick) ?? this.latest;
    this.waiting.delete(tick);
    this.game.tick(this.latest);
    return { tick, player: encodeCompact(this.game.player.snapshot()), crates: this.game.movingCrates() };
  }
}

export class Client {
  /** How far each has moved the player, in metres. */
  readonly corrections: number[] = [];
  isRight = true;
  /** The ticks that the server has not confirmed yet, from `first` on: each one's input, and how it was predicted to end. */
  private readonly guesses: { input: Commands["inputs"][number]; end: Snapshot }[] = [];
  private first = 0;

  constructor(private readonly game: Game) {}

  tick(input: Commands["inputs"][number]): Commands {
    this.game.tick(input);
    this.guesses.push({ input, end: this.game.player.snapshot() });
    const inputs = this.guesses.slice(-REPEATS).map((guess) => guess.input);
    return { first: this.first + this.guesses.length - inputs.length, inputs };
  }

  hear({ tick, player: state, crates }: Update): void {
    const [{ guesses }, { player }, truth] = [this, this.game, decodeCompact(state)];
    const guess = guesses.splice(0, tick + 1 - this.first).at(-1);
    if (!guess) return;
    [this.first, this.isRight] = [tick + 1, snapshotsMatch(truth, guess.end, TOLERANCE)];
    if (this.isRight) return;
    // The client pushes its own copies of the crates, until that turns out wrong.
    for (const crate of crates) this.game.placeCrate(crate);
    const shown = player.feet;
    const noteEnd = (number: number): unknown => Object.assign(guesses[number] ?? {}, { end: player.snapshot() });
    player.replay(truth, guesses.length, DT, (number) => {
      noteEnd(number - 1);
      player.update(guesses[number]?.input ?? {}, DT);
    });
    noteEnd(guesses.length - 1);
    this.corrections.push(Math.hypot(...player.feet.map((part, axis) => part - (shown[axis] ?? 0))));
  }
}
