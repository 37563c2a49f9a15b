// Sets a body up as a character's.

import type { FilterInfo, HP_ShapeId, Quaternion } from "@babylonjs/havok";

import type { BodyId, CapsuleBody, ContactQuery, StepReport } from "../backend.js";
import { UP, add, invert, multiply, rotate, scale, turnBetween } from "../vector.js";
import type { Vec3 } from "../vector.js";
import { ALL, keyOf, toHavok } from "./convert.js";
import type { HavokModule } from "./convert.js";
import { ONE_WAY_GROUP } from "./marks.js";
import type { KnownBody, Owner } from "./watch.js";

export class Capsule implements Owner {
  left: Vec3 | undefined;
  filter: FilterInfo;
  /** Whether the body is the game's for now. */
  isReleased = false;
  /** The ids of the bodies that it passes through. */
  readonly ignored = new Set<BodyId>();
  /** What the latest step did to it. */
  report: StepReport | undefined;
  /** The capsule's axis in the body's own axes. */
  private axis = UP;
  private isSolid = true;
  private passesOneWay = false;
  private shape: HP_ShapeId | undefined;

  /** `havok` is the calls that nobody watches. `isOwn` says whether the backend has made the body. */
  constructor(
    private readonly havok: HavokModule,
    readonly known: KnownBody,
    public size: CapsuleBody,
    readonly isOwn: boolean,
  ) {
    const shape = havok.HP_Body_GetShape(known.body)[1];
    this.filter = keyOf(shape) === 0 ? [ALL, ALL] : havok.HP_Shape_GetFilterInfo(shape)[1];
    known.owner = this;
  }

  set(size: CapsuleBody): void {
    const [{ havok }, { body }] = [this, this.known];
    this.axis = rotate(invert(havok.HP_Body_GetOrientation(body)[1]), size.up);
    [this.size, this.passesOneWay, this.isReleased] = [size, size.passesOneWay, false];
    havok.HP_Body_SetMotionType(body, havok.MotionType.DYNAMIC);
    this.refit();
    havok.HP_Body_SetAngularVelocity(body, [0, 0, 0]);
    havok.HP_Body_SetLinearDamping(body, 0);
    havok.HP_Body_SetGravityFactor(body, 0);
    havok.HP_Body_SetActivationControl(body, havok.ActivationControl.ALWAYS_ACTIVE);
  }

  refit(): void {
    if (this.isReleased) return;
    this.reshape();
    // An inertia of zero is an endless one.
    this.havok.HP_Body_SetMassProperties(this.known.body, [[0, 0, 0], this.size.mass, [0, 0, 0], [0, 0, 0, 1]]);
  }

  release(): void {
    const [{ havok }, { body }] = [this, this.known];
    [this.isReleased, this.passesOneWay, this.report] = [true, false, undefined];
    const [center, , inertia, axes] = havok.HP_Shape_BuildMassProperties(this.reshape())[1];
    havok.HP_Body_SetMassProperties(body, [center, this.size.mass, inertia, axes]);
    havok.HP_Body_SetGravityFactor(body, 1);
    havok.HP_Body_SetActivationControl(body, havok.ActivationControl.SIMULATION_CONTROLLED);
  }

  setFilter(filter: FilterInfo): void {
    this.filter = filter;
    this.reshape();
  }

  setSolid(isSolid: boolean): void {
    this.isSolid = isSolid;
    this.reshape();
  }

  setPassesOneWay(passes: boolean): void {
    if (!this.isReleased || this.passesOneWay === passes) return;
    this.passesOneWay = passes;
    this.reshape();
  }

  standUp(up: Vec3): void {
    const [{ havok }, { body }] = [this, this.known];
    const rotation = havok.HP_Body_GetOrientation(body)[1];
    havok.HP_Body_SetOrientation(body, multiply(turnBetween(rotate(rotation, this.axis), up), rotation) as Quaternion);
  }

  /** The search for what is within `margin` of its collider, with the body at `position`. */
  around(position: Vec3, margin: number): ContactQuery {
    const { up, offset, radius, cylinderHeight, passesOneWay: skipsOneWay } = this.size;
    return {
      center: add(position, up, offset),
      radius,
      halfAxis: scale(up, cylinderHeight / 2),
      margin,
      caster: this.known.id,
      skipsOneWay,
    };
  }

  /** The body keeps its shape. */
  destroy(): void {
    if (this.shape) this.havok.HP_Shape_Release(this.shape);
    this.shape = this.known.owner = undefined;
  }

  /** Makes the body's shape anew. Havok reads a shape's filter and material when it is set. */
  private reshape(): HP_ShapeId {
    const { havok, size, filter } = this;
    const end = (side: number): Vec3 => scale(this.axis, size.offset + (side * size.cylinderHeight) / 2);
    const [, shape] =
      size.cylinderHeight > 0
        ? havok.HP_Shape_CreateCapsule(toHavok(end(-1)), toHavok(end(1)), size.radius)
        : havok.HP_Shape_CreateSphere(toHavok(end(0)), size.radius);
    const mask = this.passesOneWay ? filter[1] & ~ONE_WAY_GROUP : filter[1];
    havok.HP_Shape_SetFilterInfo(shape, this.isSolid ? [filter[0], mask >>> 0] : [0, 0]);
    // A product outranks every other rule.
    const [friction, rule] = this.isReleased
      ? [0.5, havok.MaterialCombine.GEOMETRIC_MEAN]
      : [0, havok.MaterialCombine.MULTIPLY];
    havok.HP_Shape_SetMaterial(shape, [friction, friction, 0, rule, rule]);
    havok.HP_Body_SetShape(this.known.body, shape);
    if (this.shape) havok.HP_Shape_Release(this.shape);
    return (this.shape = shape);
  }
}
