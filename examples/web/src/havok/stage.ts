import type { HP_BodyId, HP_ConstraintId, HP_ShapeId, HP_WorldId, Quaternion, Vector3 } from "@babylonjs/havok";
import type { BodyId } from "surefoot";
import { HavokBackend } from "surefoot/havok";
import type { HavokModule } from "surefoot/havok";
import { ZERO, invert, rotate, scale } from "surefoot/internal/vector";
import type { Vec3 } from "surefoot/internal/vector";

import { EARTH, NoSuchShape, buffersOf, meshOf, onlyAbout } from "../stage.js";
import type { AnyStage, Placement, Prop } from "../stage.js";

/** A Havok world with scenery in it. */
export class HavokStage implements AnyStage<HP_BodyId> {
  readonly world: HP_WorldId;
  readonly backend: HavokBackend;
  private readonly bodies: HP_BodyId[] = [];
  private readonly hinges: HP_ConstraintId[] = [];

  constructor(
    private readonly havok: HavokModule,
    gravity = EARTH,
  ) {
    this.world = havok.HP_World_Create()[1];
    havok.HP_World_SetGravity(this.world, gravity as Vector3);
    this.backend = new HavokBackend(havok, this.world);
  }

  add(prop: Prop): HP_BodyId {
    const { havok } = this;
    const { kind, at, rotation = [0, 0, 0, 1], velocity = ZERO, friction = 0.5, restitution = 0, mass = 1 } = prop;
    const [shape, [, body], { MotionType, MaterialCombine }] = [this.shapeOf(prop), havok.HP_Body_Create(), havok];
    havok.HP_Shape_SetMaterial(shape, [
      friction,
      friction,
      restitution,
      MaterialCombine.ARITHMETIC_MEAN,
      MaterialCombine.ARITHMETIC_MEAN,
    ]);
    havok.HP_Shape_SetTrigger(shape, kind === "sensor");
    if (kind === "filtered") havok.HP_Shape_SetFilterInfo(shape, [0, 0]);
    if (prop.mark) this.backend.setMark(shape, prop.mark);
    havok.HP_Body_SetShape(body, shape);
    havok.HP_Body_SetMotionType(
      body,
      kind === "dynamic" ? MotionType.DYNAMIC : kind === "kinematic" ? MotionType.KINEMATIC : MotionType.STATIC,
    );
    if (kind === "dynamic") {
      const [center, , inertia, axes] = havok.HP_Shape_BuildMassProperties(shape)[1];
      havok.HP_Body_SetMassProperties(body, [center, mass, inertia, axes]);
    }
    havok.HP_Body_SetLinearDamping(body, 0);
    havok.HP_Body_SetAngularDamping(body, 0);
    havok.HP_Body_SetQTransform(body, [at as Vector3, rotation as Quaternion]);
    havok.HP_World_AddBody(this.world, body, false);
    if (kind === "dynamic" || kind === "kinematic") this.drive(body, velocity, ZERO);
    havok.HP_Shape_Release(shape);
    this.bodies.push(body);
    if (prop.hinge !== undefined) this.addHinge(body, prop, onlyAbout(prop.hinge));
    return body;
  }

  idOf(body: HP_BodyId): BodyId {
    return this.backend.track(body);
  }

  placement(body: HP_BodyId): Placement {
    const [position, rotation] = this.havok.HP_Body_GetQTransform(body)[1];
    return { position, rotation };
  }

  drive(body: HP_BodyId, velocity: Vec3, spin: Vec3): void {
    this.havok.HP_Body_SetLinearVelocity(body, velocity as Vector3);
    this.havok.HP_Body_SetAngularVelocity(body, spin as Vector3);
  }

  destroy(): void {
    this.backend.destroy();
    for (const hinge of this.hinges) this.havok.HP_Constraint_Release(hinge);
    for (const body of this.bodies) {
      this.havok.HP_World_RemoveBody(this.world, body);
      this.havok.HP_Body_Release(body);
    }
    this.havok.HP_World_Release(this.world);
  }

  private addHinge(body: HP_BodyId, { at, rotation = [0, 0, 0, 1] }: Prop, axis: Vec3): void {
    const [{ havok }, across] = [this, [axis[2], axis[0], axis[1]] as Vector3];
    const [post, [, hinge]] = [this.add({ ball: 0.01, at, kind: "filtered" }), havok.HP_Constraint_Create()];
    const own = (way: Vec3): Vector3 => rotate(invert(rotation), way) as Vector3;
    havok.HP_Constraint_SetParentBody(hinge, post);
    havok.HP_Constraint_SetChildBody(hinge, body);
    havok.HP_Constraint_SetAnchorInParent(hinge, [0, 0, 0], axis as Vector3, across);
    havok.HP_Constraint_SetAnchorInChild(hinge, [0, 0, 0], own(axis), own(across));
    for (const locked of ["LINEAR_X", "LINEAR_Y", "LINEAR_Z", "ANGULAR_Y", "ANGULAR_Z"] as const)
      havok.HP_Constraint_SetAxisMode(hinge, havok.ConstraintAxis[locked], havok.ConstraintAxisLimitMode.LOCKED);
    havok.HP_Constraint_SetEnabled(hinge, 1);
    this.hinges.push(hinge);
  }

  private shapeOf({ box, ball, heightfield, mesh = heightfield && meshOf(heightfield) }: Prop): HP_ShapeId {
    const { havok } = this;
    if (box) return havok.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], scale(box, 2) as Vector3)[1];
    if (ball !== undefined) return havok.HP_Shape_CreateSphere([0, 0, 0], ball)[1];
    if (!mesh) throw new NoSuchShape();
    const [vertices = 0, triangles = 0] = buffersOf(mesh).map(({ buffer }) => {
      const address = havok._malloc(buffer.byteLength);
      havok.HEAPU8.set(new Uint8Array(buffer), address);
      return address;
    });
    const [, shape] = havok.HP_Shape_CreateMesh(vertices, mesh.vertices.length, triangles, mesh.triangles.length);
    for (const address of [vertices, triangles]) havok._free(address);
    return shape;
  }
}
