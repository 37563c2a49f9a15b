// Stands in front of the world's `step`, once something needs that.
//
// Rapier only skips a pair by a hook, and only calls hooks in a step that has them and a queue. A collider that asks for one in
// a step with a queue alone wrecks the world. So a character's collider asks only for the length of a step that has come by here.

import type * as Rapier from "@dimforge/rapier3d-compat";

import { intercept } from "../intercept.js";
import { length } from "../vector.js";
import { collidersOf } from "./capsule.js";
import { fromPoint } from "./convert.js";
import type { RapierModule } from "./convert.js";
import type { KnownBody, KnownCollider, Registry } from "./registry.js";

const FILTER_CONTACT_PAIRS = 1;
export const COMPUTE_IMPULSE: Rapier.SolverFlags = 1;

/** The distance within which Rapier 0.19 looks for contacts, unless it is told otherwise, and that of later releases. */
const [OLD_PREDICTION, PREDICTION] = [Math.fround(0.002), 0.02];

type Step = Rapier.World["step"];

export interface StepListener {
  /** `queue` is the one that the game steps with. */
  before(dt: number, queue: Rapier.EventQueue | undefined): void;
  after(): void;
}

export class Steps {
  /** The characters that ignore something. */
  readonly ignoring = new Set<KnownBody>();
  listener: StepListener | undefined;
  private isByProp = false;
  private queue: Rapier.EventQueue | undefined;
  private undo: (() => void) | undefined;

  constructor(
    private readonly rapier: RapierModule,
    private world: Rapier.World,
    private readonly registry: Registry,
  ) {}

  watch(): void {
    this.undo ??= intercept(this.world, "step", (step, queue, hooks) => {
      this.listener?.before(this.world.timestep, queue);
      const [{ integrationParameters }, { isByProp }] = [this.world, this];
      this.isByProp = false;
      if (isByProp) integrationParameters.normalizedPredictionDistance = PREDICTION;
      try {
        if (this.ignoring.size > 0) this.stepIgnoring(step, queue, hooks);
        else step(queue, hooks);
      } finally {
        if (isByProp) integrationParameters.normalizedPredictionDistance = OLD_PREDICTION;
      }
      this.listener?.after();
    });
  }

  /** With the old distance, a prop that a character pushes against a wall keeps losing that contact, and both buzz. */
  noteProp(): void {
    this.isByProp ||= this.world.integrationParameters.normalizedPredictionDistance === OLD_PREDICTION;
    if (this.isByProp) this.watch();
  }

  moveTo(world: Rapier.World): void {
    const wasWatching = this.undo !== undefined;
    this.undo?.();
    [this.world, this.undo] = [world, undefined];
    if (wasWatching) this.watch();
  }

  ignores(first: Rapier.ColliderHandle, second: Rapier.ColliderHandle): boolean {
    const [a, b] = [first, second].map((handle) => this.registry.find(this.world.getCollider(handle)));
    return passes(a, b) || passes(b, a);
  }

  destroy(): void {
    this.undo?.();
    this.queue?.free();
    [this.undo, this.queue] = [undefined, undefined];
  }

  private stepIgnoring(step: Step, queue: Rapier.EventQueue | undefined, games: Rapier.PhysicsHooks | undefined): void {
    for (const known of this.ignoring) if (!known.body.isValid() || !known.ignored?.size) this.ignoring.delete(known);
    const asksTheGame = games ? this.findAskers() : new Set();
    const ours = [...this.ignoring].flatMap(({ body }) => collidersOf(body)).filter((own) => !asks(own));
    const handles = new Set(ours.map(({ handle }) => handle));
    const hooks: Rapier.PhysicsHooks = {
      filterContactPair: (first, second, ...bodies) => {
        if (this.ignores(first, second)) return null;
        const isOurs =
          (handles.has(first) || handles.has(second)) && !asksTheGame.has(first) && !asksTheGame.has(second);
        return games && !isOurs ? games.filterContactPair(first, second, ...bodies) : COMPUTE_IMPULSE;
      },
      filterIntersectionPair: (...pair) => games?.filterIntersectionPair(...pair) ?? true,
    };
    for (const own of ours) own.setActiveHooks(own.activeHooks() | FILTER_CONTACT_PAIRS);
    try {
      step(queue ?? (this.queue ??= new this.rapier.EventQueue(true)), hooks);
    } finally {
      for (const own of ours) own.setActiveHooks(own.activeHooks() & ~FILTER_CONTACT_PAIRS);
    }
  }

  /** The colliders near those characters that ask for the game's hook. Within a hook, Rapier cannot be asked. */
  private findAskers(): Set<Rapier.ColliderHandle> {
    const near = [...this.registry.unseen].map(({ collider }) => collider);
    for (const { body, capsule } of this.ignoring) {
      const size = capsule ? capsule.radius + length(capsule.end) : 1;
      const reach = 2 * size + length(fromPoint(body.linvel())) * this.world.timestep;
      this.world.collidersWithAabbIntersectingAabb(
        body.translation(),
        { x: reach, y: reach, z: reach },
        (collider) => near.push(collider) > 0,
      );
    }
    const isThere = (collider: Rapier.Collider | null): boolean => collider?.isValid() ?? false;
    return new Set(near.filter((collider) => isThere(collider) && asks(collider)).map(({ handle }) => handle));
  }
}

function asks(collider: Rapier.Collider): boolean {
  return (collider.activeHooks() & FILTER_CONTACT_PAIRS) !== 0;
}

function passes(own: KnownCollider | undefined, other: KnownCollider | undefined): boolean {
  const ignored = own?.parent?.ignored;
  return Boolean(other && (ignored?.has(other.id) || (other.parent && ignored?.has(other.parent.id))));
}
