// A character stops just short of what it walks into, so Havok tells of few of its collisions. This takes a character's events
// out of the plugin's hands, and gives them to its observables together with the character's contacts.

import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsEventType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { IPhysicsCollisionEvent } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { HP_WorldId } from "@babylonjs/havok";

import type { Character } from "../character.js";
import { keyOf } from "../havok/convert.js";
import type { HavokBackend, HavokModule } from "../havok/index.js";
import { intercept } from "../intercept.js";
import { scale } from "../vector.js";
import type { Vec3 } from "../vector.js";
import { insidesOf } from "./insides.js";

/** The normal points from the first body to the second. */
interface Collision {
  bodies: [bigint, bigint];
  point: Vec3;
  normal: Vec3;
  impulse: number;
}

const { COLLISION_STARTED, COLLISION_CONTINUED, COLLISION_FINISHED } = PhysicsEventType;

export class Collisions {
  private last = new Map<string, Collision>();

  /** `characters` lists those that are alive. */
  constructor(
    private readonly plugin: HavokPlugin,
    private readonly backend: HavokBackend,
    private readonly characters: () => Character[],
  ) {
    intercept(insidesOf(plugin), "_notifyCollisions", (notify, world) => {
      if (!this.isHeard) return notify(world);
      const now = new Map<string, Collision>();
      const { own, others } = this.sortEvents(world);
      for (const collision of [...this.contacts(), ...own]) now.set(collision.bodies.toSorted().join(), collision);
      const undo = this.offerOnly(others);
      try {
        notify(world);
      } finally {
        undo();
      }
      const { last } = this;
      this.last = now;
      for (const [pair, collision] of last) if (!now.has(pair)) this.tell(collision, COLLISION_FINISHED);
      for (const [pair, collision] of now)
        this.tell(collision, last.has(pair) ? COLLISION_CONTINUED : COLLISION_STARTED);
    });
  }

  private get havok(): HavokModule {
    return this.plugin._hknp as HavokModule;
  }

  private get isHeard(): boolean {
    const [{ plugin }, insides] = [this, insidesOf(this.plugin)];
    const hasOwn = insides._bodyCollisionObservable.size + insides._bodyCollisionEndedObservable.size > 0;
    return hasOwn || plugin.onCollisionObservable.hasObservers() || plugin.onCollisionEndedObservable.hasObservers();
  }

  private contacts(): Collision[] {
    const { backend } = this;
    return this.characters().flatMap((character) =>
      character.contacts.flatMap(({ body, point, normal, closingSpeed }): Collision[] => {
        if (body === undefined || !backend.bodyState(body)) return [];
        const bodies: Collision["bodies"] = [backend.rigidBody(character.body)[0], backend.rigidBody(body)[0]];
        return [
          {
            bodies,
            point,
            normal: scale(normal, -1),
            impulse: closingSpeed > 0 ? closingSpeed * character.config.mass : 0,
          },
        ];
      }),
    );
  }

  /** The latest step's collisions of characters, and the addresses of all other events. */
  private sortEvents(world: HP_WorldId): { own: Collision[]; others: number[] } {
    const [{ havok, backend }, own, others] = [this, [] as Collision[], [] as number[]];
    const ours = new Set(this.characters().map(({ body }) => backend.rigidBody(body)[0]));
    for (
      let at = havok.HP_World_GetCollisionEvents(world)[1];
      at;
      at = havok.HP_World_GetNextCollisionEvent(keyOf(world), at)
    ) {
      const [type, first, second, impulse] = havok.HP_Event_AsCollision(at)[1];
      const bodies: Collision["bodies"] = [first[0][0], second[0][0]];
      if (!bodies.some((body) => ours.has(body))) others.push(at);
      else if (type !== havok.EventType.COLLISION_FINISHED)
        own.push({ bodies, point: first[3], normal: first[4], impulse });
    }
    return { own, others };
  }

  /** Has Havok list just these events. It returns a function that undoes that. */
  private offerOnly(addresses: number[]): () => void {
    const { havok } = this;
    let next = 1;
    const undo = [
      intercept(havok, "HP_World_GetCollisionEvents", () => [havok.Result.RESULT_OK, addresses[0] ?? 0]),
      intercept(havok, "HP_World_GetNextCollisionEvent", () => addresses[next++] ?? 0),
    ];
    return () => undo.forEach((each) => each());
  }

  private tell({ bodies, point, normal, impulse }: Collision, type: PhysicsEventType): void {
    const [{ plugin, havok }, insides] = [this, insidesOf(this.plugin)];
    const [first, second] = bodies.map((body) => insides._bodies.get(body));
    const bit = (havok.EventType[type] as unknown as { value: number }).value;
    if (!first || !second || ![first, second].some(({ body, index }) => body.getEventMask(index) & bit)) return;
    const eventFor = (own: typeof first, other: typeof first, way: number): IPhysicsCollisionEvent => ({
      ...{
        collider: own.body,
        colliderIndex: own.index,
        collidedAgainst: other.body,
        collidedAgainstIndex: other.index,
      },
      ...{ type, point: new Vector3(...point), normal: new Vector3(...scale(normal, way)), distance: 0, impulse },
    });
    const [shared, byBody] =
      type === COLLISION_FINISHED
        ? [plugin.onCollisionEndedObservable, insides._bodyCollisionEndedObservable]
        : [plugin.onCollisionObservable, insides._bodyCollisionObservable];
    shared.notifyObservers(eventFor(first, second, 1));
    byBody.get(bodies[0])?.notifyObservers(eventFor(first, second, 1));
    byBody.get(bodies[1])?.notifyObservers(eventFor(second, first, -1));
  }
}
