// What the method of a move is handed, over the frame that waits for it in the core. `rust/wasm/src/moves.rs` is the other end.

import type { Hit } from "./backend.js";
import { SurefootError } from "./error.js";
import {
  MARK_KINDS,
  putIntent,
  putSurface,
  putSweep,
  readBodyState,
  readCapsuleContact,
  readGroundReading,
  readHit,
  readIntent,
  readNow,
  readSurface,
} from "./generated.js";
import { readSparseInput } from "./input.js";
import type { Intent, Situation } from "./move.js";
import type { Slots } from "./slots.js";
import { length, scale } from "./vector.js";
import type { Vec3 } from "./vector.js";
import { core } from "./wasm.js";

export class Frame {
  readonly now: Situation;
  readonly intent: Intent | undefined;
  /** 0 once the method has returned. */
  private address: number;

  constructor(slots: Slots) {
    this.now = this.readSituation(slots);
    this.intent = slots.flag() ? this.makeIntent(slots) : undefined;
    this.address = slots.number();
  }

  close(): void {
    this.address = 0;
  }

  /** Starts the answer, which begins with the intent if there is one. */
  answer(): Slots {
    const [slots, intent] = [core().slots.start(), this.intent];
    return intent ? putIntent(slots, intent) : slots;
  }

  private call(work: "ask" | "change_intent", code: number): Slots {
    if (this.address === 0)
      throw new SurefootError("a move's `now` and `intent` only work while the method that got them runs");
    return core().call(core().bridge, core().exports[work], this.address, code);
  }

  private readSituation(slots: Slots): Situation {
    const ask = (question: number, put: (slots: Slots) => unknown): Slots => {
      put(core().slots.start());
      return this.call("ask", question);
    };
    const aimed = <T extends { direction: Vec3 }>(path: T): T => ({
      ...path,
      direction: scale(path.direction, 1 / length(path.direction)),
    });
    return {
      input: readSparseInput(slots),
      ...readNow(slots),
      castRay: (ray) => readOptionalHit(ask(0, (slots) => putSweep(slots, aimed(ray)))),
      castShape: (sweep) => readOptionalHit(ask(1, (slots) => putSweep(slots, aimed(sweep)))),
      castMarked: (ray, kind) =>
        readOptionalHit(ask(2, (slots) => putSweep(slots, aimed(ray)).putOneOf(MARK_KINDS, kind))),
      findContacts: (margin) => ask(3, (slots) => slots.put(margin)).list(readCapsuleContact),
      groundAt(feet, range) {
        const answer = ask(4, (slots) => slots.putVector(feet).put(range));
        return answer.flag() ? readGroundReading(answer) : undefined;
      },
      findLedge(direction, lowest, highest) {
        const answer = ask(5, (slots) => slots.putVector(direction).put(lowest).put(highest));
        const feet = answer.optionalVector();
        return feet && answer.flag() ? { feet, surface: readSurface(answer) } : undefined;
      },
      hasHeadroom: (height) => ask(6, (slots) => slots.put(height)).flag(),
      fits: (feet) => ask(7, (slots) => slots.putVector(feet)).flag(),
      bodyState(body) {
        const answer = ask(8, (slots) => slots.put(body));
        return answer.flag() ? readBodyState(answer) : undefined;
      },
      inPlane: (vector) => ask(9, (slots) => slots.putVector(vector)).vector(),
      carry: (surface, point) => ask(10, (slots) => putSurface(slots, surface).putVector(point)).vector(),
    };
  }

  private makeIntent(slots: Slots): Intent {
    const change = (code: number, put?: (slots: Slots) => unknown): void => {
      const start = this.answer();
      put?.(start);
      Object.assign(intent, readIntent(this.call("change_intent", code)));
    };
    const intent: Intent = {
      ...readIntent(slots),
      setWorldVelocity: (velocity) => change(0, (slots) => slots.putVector(velocity)),
      holdOn: (velocity) => change(1, (slots) => slots.putVector(velocity)),
      accelerate: (by, rate) => change(2, (slots) => slots.putVector(by).put(rate)),
      coast: () => change(3),
      steer: () => change(4),
    };
    return intent;
  }
}

function readOptionalHit(slots: Slots): Hit | undefined {
  return slots.flag() ? readHit(slots) : undefined;
}
