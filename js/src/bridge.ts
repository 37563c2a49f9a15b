// Hands the core's calls to a backend. `rust/host/src/backend.rs` is the other end.

import type { Backend, Contact, Hit } from "./backend.js";
import {
  MARK_KINDS,
  METHODS,
  putBodyState,
  putCapsuleContact,
  putHit,
  putStepReport,
  readCapsuleBody,
  readContactQuery,
  readLoad,
  readSweep,
} from "./generated.js";
import type { Slots } from "./slots.js";

export const NOTHING = 0;
export const ANSWERED = 1;
export const UNSUPPORTED = 2;
export const FAILED = 3;

/** The slots have room for this many. The core picks from them, so the nearest are sent. */
const MAX_CONTACTS = 48;

export type Method = (typeof METHODS)[number];
/** Reads a call's arguments, and writes its answer from the start of the slots. Returns whether there is one. */
export type Handler = (slots: Slots) => boolean;

/** The key under which a backend of this package has handlers of its own, which make no objects. */
export const HANDLERS = Symbol("handlers");

function hit(slots: Slots, found: Hit | undefined): boolean {
  return Boolean(found && putHit(slots.start(), found));
}

function putNearest<T extends Contact>(slots: Slots, contacts: T[], putFirst?: (contact: T) => unknown): boolean {
  const nearest = contacts.toSorted((a, b) => a.gap - b.gap).slice(0, MAX_CONTACTS);
  slots.start().put(nearest.length);
  for (const contact of nearest) {
    putFirst?.(contact);
    putCapsuleContact(slots, contact);
  }
  return true;
}

/** The methods of a backend that the core calls. */
type Called = keyof Backend & Method;

/** For each method of a plain backend. A method may be replaced later, so it is looked up in each call. */
const BY_OBJECTS = {
  bodyState(backend, slots) {
    const state = backend.bodyState(slots.number());
    return state && putBodyState(slots.start(), state);
  },
  castRay: (backend, slots) => hit(slots, backend.castRay(readSweep(slots))),
  castShape: (backend, slots) => hit(slots, backend.castShape(readSweep(slots))),
  castMarked: (backend, slots) => hit(slots, backend.castMarked(readSweep(slots), slots.oneOf(MARK_KINDS))),
  findContacts: (backend, slots) => putNearest(slots, backend.findContacts(readContactQuery(slots))),
  findOverlaps: (backend, slots) =>
    putNearest(slots, backend.findOverlaps(readContactQuery(slots)), ({ isSensor }) => slots.putFlag(isSensor)),
  stepReport(backend, slots) {
    const report = backend.stepReport(slots.number());
    return report && putStepReport(slots.start(), report);
  },
  gravity(backend, slots) {
    const gravity = backend.gravity() as ReturnType<typeof backend.gravity> | undefined;
    return gravity && slots.start().putVector(gravity);
  },
  setLinearVelocity: (backend, slots) => backend.setLinearVelocity(slots.number(), slots.vector()),
  setAngularVelocity: (backend, slots) => backend.setAngularVelocity(slots.number(), slots.vector()),
  setLoad: (backend, slots) => backend.setLoad(slots.number(), slots.flag() ? readLoad(slots) : undefined),
  setCapsule: (backend, slots) => backend.setCapsule(slots.number(), readCapsuleBody(slots)),
  setPosition: (backend, slots) => backend.setPosition(slots.number(), slots.vector()),
  setSolid: (backend, slots) => backend.setSolid(slots.number(), slots.flag()),
  releaseCapsule: (backend, slots) => backend.releaseCapsule(slots.number()),
  setPassesOneWay: (backend, slots) => backend.setPassesOneWay(slots.number(), slots.flag()),
  setUpright: (backend, slots) => backend.setUpright(slots.number(), slots.vector()),
  setIgnored(backend, slots) {
    backend.setIgnored(
      slots.number(),
      slots.flag() ? { body: slots.number() } : { collider: slots.number() },
      slots.flag(),
    );
  },
  spawnCapsule(backend, slots) {
    const body = backend.spawnCapsule(readCapsuleBody(slots));
    return slots.start().put(body);
  },
  despawn: (backend, slots) => backend.despawn(slots.number()),
  step: (backend, slots) => backend.step(slots.number()),
} satisfies Record<Called, (backend: Required<Backend>, slots: Slots) => unknown>;

export type Handlers = Partial<Record<Method, Handler>>;

export class Bridge {
  /** What exports take as their world: see `rust/wasm/src/world.rs`. */
  world: number;
  private readonly handlers: (Handler | undefined)[];
  private thrown: { cause: unknown } | undefined;

  /** `extra` has handlers for calls that are not the backend's. */
  constructor(
    public backend: Backend & { [HANDLERS]?: Handlers },
    extra: Handlers = {},
  ) {
    const own = { ...backend[HANDLERS], ...extra };
    this.handlers = METHODS.map((name) => own[name]);
    this.world = own.gather ? 1 : own.noteMove ? 2 : 0;
  }

  /** For WebAssembly. An exception must not pass through that: it would leave its stack in use. */
  call(method: number, slots: Slots): number {
    try {
      const handler = this.handlers[method];
      if (handler) return handler(slots.start()) ? ANSWERED : NOTHING;
      const name = METHODS[method] as Called;
      if (!this.backend[name]) return UNSUPPORTED;
      return BY_OBJECTS[name](this.backend as Required<Backend>, slots.start()) ? ANSWERED : NOTHING;
    } catch (cause) {
      this.thrown ??= { cause };
      return FAILED;
    }
  }

  /** The first exception since this was last asked. */
  takeThrown(): { cause: unknown } | undefined {
    const thrown = this.thrown;
    this.thrown = undefined;
    return thrown;
  }
}
