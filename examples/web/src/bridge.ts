// Hands the core's calls to a backend. `wasm/src/bridge.rs` is the other end, with the same layouts.

import { BODY_KINDS, MARK_KINDS } from "./backend.js";
import type { Backend, CapsuleBody, Contact, Hit, Sweep } from "./backend.js";
import { Reader } from "./numbers.js";
import { ZERO } from "./vector.js";

/** Why a call was refused. If the backend threw, that is its `cause`. */
export class SurefootError extends Error {
  override name = "SurefootError";
}

const [NOTHING, ANSWERED, UNSUPPORTED, FAILED] = [0, 1, 2, 3];

/** The Rust side has room for this many. It picks from them, so the nearest are sent. */
const MAX_CONTACTS = 48;

type Answer = readonly number[] | undefined;
type Handler = (backend: Required<Backend>, read: Reader) => unknown;

function readSweep(read: Reader): Sweep {
  const [origin, direction, halfAxis] = [read.vector(), read.vector(), read.vector()];
  const [length, caster, dt, skipsOneWay] = [read.number(), read.optional(), read.optional(), read.flag()];
  return { origin, direction, halfAxis, length, caster, dt, skipsOneWay, radius: read.number() };
}

function readCapsule(read: Reader): CapsuleBody {
  const [position, up, radius, cylinderHeight] = [read.vector(), read.vector(), read.number(), read.number()];
  return {
    position,
    up,
    radius,
    cylinderHeight,
    offset: read.number(),
    mass: read.number(),
    passesOneWay: read.flag(),
  };
}

function hitNumbers(hit: Hit | undefined): Answer {
  return hit && numbersOf(hit);
}

function contactNumbers(contacts: Contact[]): Answer {
  const nearest = [...contacts].sort((a, b) => a.gap - b.gap).slice(0, MAX_CONTACTS);
  const each = (contact: Contact): number[] => [
    ...numbersOf({ ...contact, distance: contact.gap }),
    contact.collider ?? NaN,
  ];
  return [nearest.length, ...nearest.flatMap(each)];
}

function numbersOf(hit: Hit): number[] {
  const { body, kind, mass, center, linearVelocity, angularVelocity, mark } = hit.surface ?? {};
  return [
    ...[hit.distance, ...hit.point, ...hit.normal],
    ...[...(center ?? ZERO), ...(linearVelocity ?? ZERO), ...(angularVelocity ?? ZERO)],
    ...[body ?? NaN, BODY_KINDS.indexOf(kind ?? "static"), mass ?? 0],
    ...[MARK_KINDS.indexOf(mark?.kind ?? "solid"), mark?.grip ?? 1, ...(mark?.conveyor ?? ZERO)],
  ];
}

/** In the order of the Rust side's `Method`. */
const HANDLERS = Object.entries({
  bodyState(backend, read): Answer {
    const state = backend.bodyState(read.number());
    return state ? [...state.position, ...state.velocity] : undefined;
  },
  castRay: (backend, read): Answer => hitNumbers(backend.castRay(readSweep(read))),
  castShape: (backend, read): Answer => hitNumbers(backend.castShape(readSweep(read))),
  castMarked: (backend, read): Answer => hitNumbers(backend.castMarked(readSweep(read), read.oneOf(MARK_KINDS))),
  gravity: (backend): Answer => backend.gravity(),
  setLinearVelocity(backend, read): void {
    const velocity = read.vector();
    backend.setLinearVelocity(read.number(), velocity);
  },
  setLoad(backend, read): void {
    const [force, point, body] = [read.vector(), read.vector(), read.optional()];
    backend.setLoad(read.number(), body === undefined ? undefined : { body, force, point });
  },
  setCapsule(backend, read): void {
    const capsule = readCapsule(read);
    backend.setCapsule(read.number(), capsule);
  },
  setPosition(backend, read): void {
    const position = read.vector();
    backend.setPosition(read.number(), position);
  },
  spawnCapsule: (backend, read): Answer => [backend.spawnCapsule(readCapsule(read))],
  despawn(backend, read): void {
    backend.despawn(read.number());
  },
  step(backend, read): void {
    backend.step(read.number());
  },
  findContacts(backend, read): Answer {
    const { origin: center, length: margin, radius, halfAxis, caster, dt, skipsOneWay = false } = readSweep(read);
    return contactNumbers(backend.findContacts({ center, radius, halfAxis, margin, caster, dt, skipsOneWay }));
  },
  stepReport(backend, read): Answer {
    const { contactDeltaV, hasJoint } = backend.stepReport(read.number());
    return [...contactDeltaV, hasJoint ? 1 : 0];
  },
  setSolid(backend, read): void {
    backend.setSolid(read.number(), read.flag());
  },
} satisfies Record<keyof Backend, Handler>) as [keyof Backend, Handler][];

export class Bridge {
  private thrown: { cause: unknown } | undefined;

  constructor(private readonly backend: Backend) {}

  /** For WebAssembly. An exception must not pass through that: it would leave the character locked. */
  call(method: number, slots: Float64Array): number {
    const [name, handler] = HANDLERS[method] ?? [];
    if (!name || !handler || !this.backend[name]) return UNSUPPORTED;
    try {
      const answer = handler(this.backend as Required<Backend>, new Reader(slots));
      if (!Array.isArray(answer)) return NOTHING;
      slots.set(answer as number[]);
      return ANSWERED;
    } catch (cause) {
      this.thrown ??= { cause };
      return FAILED;
    }
  }

  /** Runs `work`, and turns what it throws into a `SurefootError`. */
  guard<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      throw new SurefootError(this.thrown ? `${message} (${String(this.thrown.cause)})` : message, this.thrown);
    } finally {
      this.thrown = undefined;
    }
  }
}
