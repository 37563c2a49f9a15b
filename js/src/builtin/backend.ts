// The built-in world as a backend. Its module answers the core's calls, so their numbers are only copied between the two.

import { replaying } from "../alone.js";
import type { Backend, BodyId, BodyState, CapsuleBody, Contact, ContactQuery, Hit, Ray, Sweep } from "../backend.js";
import type { MarkKind, Obstacle, Overlap, StepReport } from "../backend.js";
import { HANDLERS } from "../bridge.js";
import type { Handlers, Method } from "../bridge.js";
import { SurefootError } from "../error.js";
import {
  MARK_KINDS,
  METHODS,
  putCapsuleBody,
  putContactQuery,
  putSweep,
  readBodyState,
  readCapsuleContact,
  readHit,
  readStepReport,
} from "../generated.js";
import type { Module } from "../module.js";
import type { Slots } from "../slots.js";
import type { Vec3, Vec3Like } from "../vector.js";
import type { Owned } from "../wasm.js";

const SERVED: readonly Method[] = [
  ...(["bodyState", "castRay", "castShape", "castMarked", "findContacts", "findOverlaps", "stepReport"] as const),
  ...(["gravity", "setLinearVelocity", "setCapsule", "setPosition", "setSolid", "releaseCapsule"] as const),
  ...(["setPassesOneWay", "setIgnored", "noteMove", "contactRange", "spawnCapsule", "despawn"] as const),
];
/** No call has more arguments. */
const MOST_ARGUMENTS = 20;

export abstract class BuiltinBackend implements Backend {
  /** @internal */
  readonly [HANDLERS]: Handlers = {};

  /** @internal */
  protected constructor(
    /** @internal */
    protected readonly server: Module<"serve">,
    /** @internal */
    protected raw: Owned,
  ) {
    for (const name of SERVED) {
      const method = METHODS.indexOf(name);
      this[HANDLERS][name] = (slots) => {
        server.slots.start().copy(slots, MOST_ARGUMENTS);
        const answer = server.call(undefined, server.exports.serve, this.raw.get(), method);
        const count = answer.whole();
        slots.start().copy(answer, count);
        return count > 0;
      };
    }
  }

  /** Moves the platforms and the characters by one tick. */
  step(dt: number): void {
    if (replaying.has(this))
      throw new SurefootError("a tick of a replay must not step the world: only update the character");
    this.ask("step", this.start().put(dt));
  }

  /** Removes a collider, or a character's body. */
  despawn(body: BodyId): void {
    this.ask("despawn", this.about(body));
  }

  bodyState(body: BodyId): BodyState | undefined {
    const answer = this.ask("bodyState", this.about(body));
    return answer && readBodyState(answer);
  }

  castRay(ray: Ray): Hit | undefined {
    const answer = this.ask("castRay", putSweep(this.start(), ray));
    return answer && readHit(answer);
  }

  castShape(sweep: Sweep): Hit | undefined {
    const answer = this.ask("castShape", putSweep(this.start(), sweep));
    return answer && readHit(answer);
  }

  findContacts(query: ContactQuery): Contact[] {
    return this.ask("findContacts", putContactQuery(this.start(), query))?.list(readCapsuleContact) ?? [];
  }

  castMarked(ray: Ray, kind: MarkKind): Hit | undefined {
    const answer = this.ask("castMarked", putSweep(this.start(), ray).putOneOf(MARK_KINDS, kind));
    return answer && readHit(answer);
  }

  findOverlaps(query: ContactQuery): Overlap[] {
    const answer = this.ask("findOverlaps", putContactQuery(this.start(), query));
    return answer?.list((slots) => ({ isSensor: slots.flag(), ...readCapsuleContact(slots) })) ?? [];
  }

  stepReport(body: BodyId): StepReport {
    return readStepReport(this.ask("stepReport", this.about(body)) as Slots);
  }

  gravity(): Vec3 {
    return (this.ask("gravity", this.start()) as Slots).vector();
  }

  setLinearVelocity(body: BodyId, velocity: Vec3Like): void {
    this.ask("setLinearVelocity", this.about(body).putVector(velocity));
  }

  setCapsule(body: BodyId, capsule: CapsuleBody): void {
    this.ask("setCapsule", putCapsuleBody(this.about(body), capsule));
  }

  setPosition(body: BodyId, position: Vec3Like): void {
    this.ask("setPosition", this.about(body).putVector(position));
  }

  setSolid(body: BodyId, solid: boolean): void {
    this.ask("setSolid", this.about(body).putFlag(solid));
  }

  releaseCapsule(body: BodyId): void {
    this.ask("releaseCapsule", this.about(body));
  }

  setPassesOneWay(body: BodyId, passes: boolean): void {
    this.ask("setPassesOneWay", this.about(body).putFlag(passes));
  }

  setIgnored(character: BodyId, other: Obstacle, ignored: boolean): void {
    const id = "body" in other ? other.body : other.collider;
    this.ask("setIgnored", this.about(character).putFlag(true).put(id).putFlag(ignored));
  }

  spawnCapsule(capsule: CapsuleBody): BodyId {
    return (this.ask("spawnCapsule", putCapsuleBody(this.start(), capsule)) as Slots).number();
  }

  /** @internal */
  protected start(): Slots {
    return this.server.slots.start();
  }

  /**
   * The slots for a call whose first argument is `body`.
   * @internal
   */
  protected about(body: BodyId): Slots {
    if (Number.isSafeInteger(body) && body >= 0) return this.start().put(body);
    throw new SurefootError(
      `the body is ${String(body)}, but must be an id that \`add\` gave, or a character's \`body\``,
    );
  }

  /** Calls `method`, whose arguments are in `slots`. */
  private ask(method: Method, slots: Slots): Slots | undefined {
    this.server.call(undefined, this.server.exports.serve, this.raw.get(), METHODS.indexOf(method));
    return slots.whole() > 0 ? slots : undefined;
  }
}
