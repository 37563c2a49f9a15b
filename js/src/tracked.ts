// What the backends of this package have in common: they give a velocity to what a game moves by its pose.

import type { BodyId, ColliderId } from "./backend.js";
import { checkStep } from "./error.js";
import { Tracker } from "./tracker.js";
import type { Placement } from "./tracker.js";
import { isSame } from "./vector.js";
import type { Transform } from "./vector.js";

export abstract class TrackingBackend {
  /** @internal */
  protected readonly tracker = new Tracker((collider) => this.placementOf(collider));

  /**
   * Tells that a frame of `elapsed` seconds has passed. Call it before a frame's ticks if you move platforms by the frame,
   * and do not tick through a `FixedStep`. They carry their riders without it, but a jump then does not keep their speed.
   */
  noteFrame(elapsed: number): void {
    checkStep(elapsed, "the frame's time");
    this.tracker.noteFrame(elapsed);
  }

  beginTick(character: BodyId, dt: number): void {
    this.tracker.beginTick(character, dt);
  }

  endTick(): void {
    this.tracker.endTick();
  }

  notePlaced(character: BodyId): void {
    this.tracker.notePlaced(character);
  }

  /** @internal */
  protected abstract placementOf(collider: ColliderId): Placement | undefined;
}

/** One whose engine answers the casts. For the length of a tick, it puts what glides back where the last step left it. */
export abstract class CastingBackend extends TrackingBackend {
  /** What is put back, as the game has it. */
  private readonly held = new Map<ColliderId, Placement>();

  override beginTick(character: BodyId, dt: number): void {
    this.tracker.beginTick(character, dt, (collider, from, now) => {
      if (now.isUnderWay || isSame(from, now.pose)) return;
      this.held.set(collider, now);
      this.put(collider, from);
    });
  }

  override endTick(): void {
    super.endTick();
    if (this.held.size === 0) return;
    for (const [collider, { pose }] of this.held) this.put(collider, pose);
    this.held.clear();
  }

  /** @internal */
  protected placementOf(collider: ColliderId): Placement | undefined {
    return this.held.get(collider) ?? this.readPlacement(collider);
  }

  /** @internal */
  protected abstract readPlacement(collider: ColliderId): Placement | undefined;

  /**
   * Moves a body for casts alone.
   * @internal
   */
  protected abstract put(collider: ColliderId, pose: Transform): void;
}
