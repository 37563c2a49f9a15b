// What a cast has hit, and how that will move in the coming step.

import type Ammo from "ammojs-typed";

import type { BodyId, Hit, Ray, Surface } from "../backend.js";
import { ZERO, add, dot, rotate, scale, turnFrom } from "../vector.js";
import type { Found } from "./casts.js";
import type { Marks } from "./marks.js";
import { copy, placementOf } from "./scratch.js";
import type { AmmoModule, Scratch } from "./scratch.js";

interface Bodies {
  idOf(object: Ammo.btCollisionObject): BodyId;
  isCharacter(id: BodyId): boolean;
}

export class Hits {
  constructor(
    private readonly ammo: AmmoModule,
    private readonly scratch: Scratch,
    private readonly marks: Marks,
    private readonly bodies: Bodies,
  ) {}

  /** `dt` is the length of the step, if the ray does not give it. */
  on({ hit: bare, object }: Found, ray: Ray, dt: number): Hit {
    const [id, { position, rotation }] = [this.bodies.idOf(object), placementOf(object.getWorldTransform())];
    const marked = this.marks.get(object);
    const mark = marked && { ...marked, conveyor: rotate(rotation, marked.conveyor ?? ZERO) };
    const surface: Surface = { body: id, center: position, mark };
    const [hit, body] = [{ ...bare, collider: id, surface }, this.ammo.btRigidBody.prototype.upcast(object)];
    if (this.ammo.getPointer(body) === 0 || (object.isStaticObject() && !object.isKinematicObject())) return hit;
    if (object.isKinematicObject()) return this.onPlatform(hit, body, ray, ray.dt ?? dt);
    const [linearVelocity, angularVelocity] = [copy(body.getLinearVelocity()), copy(body.getAngularVelocity())];
    const [moving, mass] = [{ ...surface, linearVelocity, angularVelocity }, this.massOf(body)];
    // No push moves a body whose linear factor is zero.
    if (mass === Infinity) return { ...hit, surface: { ...moving, kind: "kinematic" } };
    return { ...hit, surface: { ...moving, kind: this.bodies.isCharacter(id) ? "character" : "dynamic", mass } };
  }

  /** Bullet only works a kinematic body's velocity out in the step, from the change of its pose. */
  private onPlatform(hit: Hit, body: Ammo.btRigidBody, { direction }: Ray, dt: number): Hit {
    const [before, now] = [placementOf(body.getInterpolationWorldTransform()), placementOf(body.getWorldTransform())];
    const state = body.getMotionState();
    const goal = this.ammo.getPointer(state) === 0 ? now : this.scratch.goalOf(state);
    const linearVelocity = scale(add(goal.position, before.position, -1), 1 / dt);
    const angularVelocity = scale(turnFrom(before.rotation, goal.rotation), 1 / dt);
    // One with no motion state is at its new pose already, and the hit is taken back to the old.
    const [moved, closing] = [dot(add(now.position, before.position, -1), hit.normal), -dot(direction, hit.normal)];
    const distance = Math.max(hit.distance + moved / Math.max(closing, 0.1), 0);
    const surface: Surface = {
      ...hit.surface,
      kind: "kinematic",
      center: before.position,
      linearVelocity,
      angularVelocity,
    };
    return { distance, point: add(hit.point, hit.normal, -moved), normal: hit.normal, surface, collider: hit.collider };
  }

  /** Ammo has no getter for it, but an impulse shows it. */
  private massOf(body: Ammo.btRigidBody): number {
    const velocity = copy(body.getLinearVelocity());
    body.setLinearVelocity(this.scratch.vector(ZERO));
    body.applyCentralImpulse(this.scratch.vector([1, 1, 1]));
    const inverse = Math.max(...copy(body.getLinearVelocity()));
    body.setLinearVelocity(this.scratch.vector(velocity));
    return 1 / inverse;
  }
}
