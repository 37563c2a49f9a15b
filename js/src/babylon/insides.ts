// What Babylon.js's plugin for Havok has no public call for.

import type { Observable } from "@babylonjs/core/Misc/observable.js";
import type { IPhysicsCollisionEvent } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { HP_WorldId } from "@babylonjs/havok";

/** Its maps are by Havok's ids of bodies. */
interface Insides {
  _bodies: Map<bigint, { body: PhysicsBody; index: number }>;
  _bodyCollisionObservable: Map<bigint, Observable<IPhysicsCollisionEvent>>;
  _bodyCollisionEndedObservable: Map<bigint, Observable<IPhysicsCollisionEvent>>;
  _disableWorldRegions?: boolean;
  _notifyCollisions(world: HP_WorldId): void;
}

export function insidesOf(plugin: HavokPlugin): Insides {
  return plugin as unknown as Insides;
}
