import type Ammo from "ammojs-typed";

import type { BodyId } from "surefoot";
import { AmmoBackend } from "surefoot/ammo";
import type { AmmoModule } from "surefoot/ammo";
import { Scratch, placementOf } from "surefoot/internal/ammo";
import type { Placement } from "surefoot/internal/ammo";
import { ZERO, add, multiply, scale, turnBy } from "surefoot/internal/vector";
import type { Vec3 } from "surefoot/internal/vector";

import { EARTH, NoSuchShape, meshOf, onlyAbout } from "../stage.js";
import type { AnyStage, Prop } from "../stage.js";

export type { Prop };

const [KINEMATIC, NO_CONTACT_RESPONSE, NEVER_SLEEP] = [2, 4, 4];
/** Bullet rounds a shape's edges by its margin, 4 cm unless told. Much less makes normals noisy. */
const MARGIN = 0.01;

/** A Bullet world with scenery in it. */
export class Stage implements AnyStage<Ammo.btRigidBody> {
  readonly world: Ammo.btDiscreteDynamicsWorld;
  readonly backend: AmmoBackend;
  private readonly scratch: Scratch;
  readonly bodies: Ammo.btRigidBody[] = [];
  private readonly owned: object[] = [];

  constructor(
    private readonly ammo: AmmoModule,
    gravity: Vec3 = EARTH,
  ) {
    const setup = this.own(new ammo.btDefaultCollisionConfiguration());
    const [dispatcher, pairs] = [
      this.own(new ammo.btCollisionDispatcher(setup)),
      this.own(new ammo.btDbvtBroadphase()),
    ];
    const solver = this.own(new ammo.btSequentialImpulseConstraintSolver());
    this.world = this.own(new ammo.btDiscreteDynamicsWorld(dispatcher, pairs, solver, setup));
    this.scratch = new Scratch(ammo);
    this.world.setGravity(this.scratch.vector(gravity));
    this.backend = new AmmoBackend(ammo, this.world);
  }

  add(prop: Prop): Ammo.btRigidBody {
    const { ammo, scratch } = this;
    const [shape, mass] = [this.shapeOf(prop), prop.kind === "dynamic" ? (prop.mass ?? 1) : 0];
    const start = scratch.transform({ position: prop.at, rotation: prop.rotation ?? [0, 0, 0, 1] });
    const [state, inertia] = [this.own(new ammo.btDefaultMotionState(start)), scratch.vector(ZERO)];
    if (mass > 0) shape.calculateLocalInertia(mass, inertia);
    const body = this.own(
      new ammo.btRigidBody(this.own(new ammo.btRigidBodyConstructionInfo(mass, state, shape, inertia))),
    );
    body.setFriction(prop.friction ?? 0.5);
    body.setRestitution(prop.restitution ?? 0);
    body.setLinearVelocity(scratch.vector(prop.velocity ?? ZERO));
    if (prop.hinge !== undefined) {
      body.setLinearFactor(scratch.vector(ZERO));
      body.setAngularFactor(scratch.vector(onlyAbout(prop.hinge)));
    }
    if (prop.kind === "sensor") body.setCollisionFlags(body.getCollisionFlags() | NO_CONTACT_RESPONSE);
    if (prop.kind === "kinematic") {
      body.setCollisionFlags(KINEMATIC);
      body.setActivationState(NEVER_SLEEP);
    }
    if (prop.kind === "filtered") this.world.addRigidBody(body, 2, 2);
    else this.world.addRigidBody(body);
    this.backend.setMark(body, prop.mark);
    this.bodies.push(body);
    return body;
  }

  idOf(body: Ammo.btRigidBody): BodyId {
    return this.backend.track(body);
  }

  placement(body: Ammo.btRigidBody): Placement {
    return placementOf(body.getWorldTransform());
  }

  /** Sends a kinematic body on for the coming step. */
  drive(body: Ammo.btRigidBody, velocity: Vec3, spin: Vec3, dt: number): void {
    const { position, rotation } = this.placement(body);
    const goal = { position: add(position, velocity, dt), rotation: multiply(turnBy(scale(spin, dt)), rotation) };
    body.getMotionState().setWorldTransform(this.scratch.transform(goal));
  }

  destroy(): void {
    this.backend.destroy();
    for (const body of this.bodies) this.world.removeRigidBody(body);
    for (const value of this.owned.reverse()) this.ammo.destroy(value);
    this.scratch.destroy();
  }

  private own<T extends object>(value: T): T {
    this.owned.push(value);
    return value;
  }

  private shapeOf({ box, ball, heightfield, mesh = heightfield && meshOf(heightfield) }: Prop): Ammo.btCollisionShape {
    const { ammo } = this;
    if (ball !== undefined) return this.own(new ammo.btSphereShape(ball));
    if (box) {
      const shape = this.own(new ammo.btBoxShape(this.scratch.vector(box)));
      shape.setMargin(Math.min(MARGIN, shape.getMargin()));
      return shape;
    }
    if (!mesh) throw new NoSuchShape();
    const triangles = this.own(new ammo.btTriangleMesh());
    const vertices = mesh.vertices.map(([x, y, z]) => this.own(new ammo.btVector3(x, y, z)));
    for (const indices of mesh.triangles) {
      const [a, b, c] = indices.map((index) => vertices[index]);
      if (!a || !b || !c)
        throw new RangeError(`the triangle [${indices.join()}] must name vertices below ${String(vertices.length)}`);
      triangles.addTriangle(a, b, c);
    }
    return this.own(new ammo.btBvhTriangleMeshShape(triangles, true));
  }
}
