// Runs a character's own moves when the core calls for them. `rust/wasm/src/moves.rs` is the other end.

import { SurefootError } from "./error.js";
import { MOVE_EXITS, PRIORITY, putModifiers, readModifiers } from "./generated.js";
import type { Intent, Move, MoveData, MoveEvent, Situation } from "./move.js";
import { readEvents } from "./readings.js";
import { Frame } from "./situation.js";
import type { Slots } from "./slots.js";
import type { Vec3 } from "./vector.js";

const MOST_MOVES = 12;
/** In the order of the Rust side's `Hook`. */
const HOOKS = ["update", "start", "drive", "adjust", "moved", "onJump", "survives", "exit", "endTick"] as const;
const ON_JUMP = ["ends", "continues", "waits", "taken"] as const;

type Data = { -readonly [Key in keyof MoveData<unknown, unknown, unknown>]: MoveData<unknown, unknown, unknown>[Key] };

export class Moves {
  states: unknown[];
  events: MoveEvent[] = [];
  /** Those of the tick that is being planned. */
  private data: Data[] = [];
  private emitted: MoveEvent[] = [];

  constructor(private readonly moves: readonly Move[]) {
    if (moves.length > MOST_MOVES)
      throw new SurefootError(`there are ${String(moves.length)} moves, but must be at most ${String(MOST_MOVES)}`);
    this.states = moves.map(({ state }) => structuredClone(state));
  }

  /** Starts a tick on copies of the states, and writes what the core has to know of each move. */
  begin(slots: Slots, inputs: readonly unknown[] = []): void {
    this.emitted = [];
    this.data = this.states.map((state, move) => ({
      state: typeof state === "object" ? structuredClone(state) : state,
      input: inputs[move],
      active: false,
      emit: (event) => void this.emitted.push({ move, event }),
    }));
    for (let index = 0; index < MOST_MOVES; index++) {
      const move = this.moves[index];
      slots.put(HOOKS.reduce((bits, hook, bit) => (move?.[hook] ? bits | (1 << bit) : bits), 0));
      slots.put(move?.priority ?? PRIORITY.DEFAULT);
    }
  }

  commit(): void {
    [this.states, this.events] = [this.data.map(({ state }) => state), this.emitted];
  }

  /** The states after a shift of the origin. */
  shifted(offset: Vec3): unknown[] {
    return this.moves.map((move, index) =>
      move.shiftOrigin ? move.shiftOrigin(structuredClone(this.states[index]), offset) : this.states[index],
    );
  }

  /** Runs the method that `slots` name, and writes its answer. */
  readonly run = (slots: Slots): boolean => {
    const [index, hook, active] = [slots.whole(), slots.oneOf(HOOKS), slots.flag()];
    const [move, data] = [this.moves[index] as Required<Move>, this.data[index] as Data];
    data.active = active;
    if (slots.flag()) {
      const frame = new Frame(slots);
      try {
        runInFrame(move, hook, data, frame, slots);
      } finally {
        frame.close();
      }
    } else if (hook === "moved") {
      move.moved(data, slots.vector());
    } else if (hook === "endTick") {
      move.endTick(data, readEvents(slots, []));
    } else {
      const survives = move.survives(slots.oneOf(MOVE_EXITS));
      slots.start().putFlag(survives);
    }
    return true;
  };
}

function runInFrame(move: Required<Move>, hook: (typeof HOOKS)[number], data: Data, frame: Frame, slots: Slots): void {
  const [now, intent] = [frame.now, frame.intent as Intent];
  if (hook === "update") {
    update(move, now, data, slots);
  } else if (hook === "onJump") {
    const answer = move.onJump(now, data);
    if (typeof answer === "object") frame.answer().put(ON_JUMP.length).putVector(answer.pushesOff);
    else frame.answer().putOneOf(ON_JUMP, answer);
  } else {
    const answer =
      hook === "exit"
        ? move.exit(now, data, slots.oneOf(MOVE_EXITS), intent)
        : move[hook as "drive"](now, data, intent);
    if (hook === "drive" && typeof answer !== "boolean")
      throw new TypeError(`\`drive\` returned ${String(answer)}, but must return whether the move goes on`);
    frame.answer().putFlag(answer);
  }
}

function update(move: Required<Move>, now: Situation, data: Data, slots: Slots): void {
  const changed = readModifiers(slots);
  move.update(now, data, changed);
  putModifiers(slots.start(), changed);
}
