import type * as Rapier from "@dimforge/rapier3d-compat";
import type { BodyId } from "surefoot";
import type { Shape } from "surefoot/conformance";
import { RapierBackend } from "surefoot/rapier";
import { ZERO } from "surefoot/internal/vector";
import type { Vec3 } from "surefoot/internal/vector";

import { EARTH, NoSuchShape, buffersOf } from "../stage.js";
import type { AnyStage, Placement, Prop } from "../stage.js";

export type RapierModule = Pick<
  typeof Rapier,
  "World" | "RigidBodyDesc" | "ColliderDesc" | "TriMeshFlags" | "Capsule" | "EventQueue" | "init"
>;

function point([x, y, z]: Vec3): Rapier.Vector {
  return { x, y, z };
}

/** A Rapier world with scenery in it. */
export class RapierStage implements AnyStage<Rapier.RigidBody> {
  readonly world: Rapier.World;
  readonly backend: RapierBackend;

  constructor(
    private readonly rapier: RapierModule,
    gravity = EARTH,
  ) {
    this.world = new rapier.World(point(gravity));
    this.backend = new RapierBackend(rapier, this.world);
  }

  add(prop: Prop): Rapier.RigidBody {
    const { kind, at, rotation: [x, y, z, w] = [0, 0, 0, 1], velocity = ZERO, friction = 0.5, restitution = 0 } = prop;
    const [{ RigidBodyDesc }, shapes] = [this.rapier, this.collidersOf(prop)];
    const made =
      kind === "dynamic"
        ? RigidBodyDesc.dynamic()
        : kind === "kinematic"
          ? RigidBodyDesc.kinematicVelocityBased()
          : RigidBodyDesc.fixed();
    const body = this.world.createRigidBody(
      made
        .setTranslation(...at)
        .setRotation({ x, y, z, w })
        .setLinvel(...velocity),
    );
    if (prop.hinge !== undefined) {
      body.lockTranslations(true, true);
      body.setEnabledRotations(prop.hinge === 0, prop.hinge === 1, prop.hinge === 2, true);
    }
    for (const shape of shapes) {
      shape
        .setFriction(friction)
        .setRestitution(restitution)
        .setSensor(kind === "sensor");
      if (kind === "dynamic") shape.setMass((prop.mass ?? 1) / shapes.length);
      if (kind === "filtered") shape.setCollisionGroups(0);
      const collider = this.world.createCollider(shape, body);
      if (prop.mark) this.backend.setMark(collider, prop.mark);
    }
    return body;
  }

  idOf(body: Rapier.RigidBody): BodyId {
    return this.backend.track(body);
  }

  placement(body: Rapier.RigidBody): Placement {
    const [at, turn] = [body.translation(), body.rotation()];
    return { position: [at.x, at.y, at.z], rotation: [turn.x, turn.y, turn.z, turn.w] };
  }

  drive(body: Rapier.RigidBody, velocity: Vec3, spin: Vec3): void {
    body.setLinvel(point(velocity), true);
    body.setAngvel(point(spin), true);
  }

  destroy(): void {
    this.backend.destroy();
    this.world.free();
  }

  private collidersOf(shape: Shape): Rapier.ColliderDesc[] {
    const { ColliderDesc, TriMeshFlags } = this.rapier;
    const { box, ball, mesh, oneSidedMesh, heightfield, roundBox, hull, cylinder, voxels, compound, withMargin } =
      shape;
    if (box) return [ColliderDesc.cuboid(...box)];
    if (ball !== undefined) return [ColliderDesc.ball(ball)];
    if (mesh) return [ColliderDesc.trimesh(...buffersOf(mesh))];
    if (oneSidedMesh) return [ColliderDesc.trimesh(...buffersOf(oneSidedMesh), TriMeshFlags.FIX_INTERNAL_EDGES)];
    if (cylinder) return [ColliderDesc.cylinder(cylinder.halfHeight, cylinder.radius)];
    if (hull) return [ColliderDesc.convexHull(Float32Array.from(hull.flat())) ?? []].flat();
    if (voxels) return [ColliderDesc.voxels(Int32Array.from(voxels.cells.flat()), point(voxels.size))];
    if (withMargin) return this.collidersOf(withMargin.shape).map((inner) => inner.setContactSkin(withMargin.margin));
    if (compound)
      return compound.flatMap(({ at, shape }) => this.collidersOf(shape).map((part) => part.setTranslation(...at)));
    if (roundBox) {
      const {
        size: [x, y, z],
        radius,
      } = roundBox;
      return [ColliderDesc.roundCuboid(x - radius, y - radius, z - radius, radius)];
    }
    if (!heightfield) throw new NoSuchShape();
    const {
      heights,
      size: [x, z],
    } = heightfield;
    const columns = (heights[0] ?? []).map((_, column) => heights.map((row) => row[column] ?? 0));
    return [
      ColliderDesc.heightfield(heights.length - 1, columns.length - 1, Float32Array.from(columns.flat()), {
        x,
        y: 1,
        z,
      }),
    ];
  }
}
