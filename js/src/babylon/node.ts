// Keeps a node where its character is.

import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { add, dot, invert, length, lookRotation, multiply, scale, toVec3 } from "../vector.js";
import type { Quat, Vec3 } from "../vector.js";

const [toLocal, point] = [new Matrix(), new Vector3()];

export class NodeDriver {
  /** The way that the node's +Z pointed at first, across up. */
  readonly facing: Vec3 | undefined;
  /** How far the node's origin is above the feet. Without it, the origin is at the capsule's centre. */
  private readonly lift: number | undefined;
  /** The node's rotation, less the turn to its first facing. */
  private readonly base: Quat;
  /** As it was last placed or looked at. */
  private readonly drawn: Vector3;
  private readonly turned: Quaternion;

  /** A mesh stands on its lowest point, and any other node on its origin, unless that `isCentred`. */
  constructor(
    private readonly node: TransformNode,
    up: Vec3,
    isCentred: boolean,
  ) {
    node.rotationQuaternion ??= Quaternion.FromEulerVector(node.rotation);
    const origin = toVec3(node.computeWorldMatrix(true).getTranslation());
    const mesh = node as unknown as Partial<AbstractMesh>;
    const corners = mesh.getTotalVertices?.() ? mesh.getBoundingInfo?.().boundingBox.vectorsWorld : undefined;
    const depths = corners?.map((corner) => dot(add(origin, toVec3(corner), -1), up));
    this.lift = depths ? Math.max(...depths) : isCentred ? undefined : 0;
    this.facing = this.front(up);
    this.base = multiply(invert(this.localRotation(this.facing ?? [0, 0, 1], up)), node.rotationQuaternion.asArray());
    [this.drawn, this.turned] = [node.position.clone(), node.rotationQuaternion.clone()];
  }

  /** How far the game has moved the node since then, if it has. */
  get shift(): Vec3 | undefined {
    const { position, parent } = this.node;
    if (position.equals(this.drawn)) return undefined;
    const local = position.subtract(this.drawn);
    return toVec3(parent ? Vector3.TransformNormal(local, parent.getWorldMatrix()) : local);
  }

  /** The way that the game has turned the node to since then, if it has. */
  takeTurn(up: Vec3): Vec3 | undefined {
    const rotation = this.node.rotationQuaternion;
    if (!rotation || rotation.equals(this.turned)) return undefined;
    this.turned.copyFrom(rotation);
    return this.front(up);
  }

  /** Where the node has the feet of a capsule of this height. */
  takeFeet(up: Vec3, height: number): Vec3 {
    this.drawn.copyFrom(this.node.position);
    return add(toVec3(this.node.computeWorldMatrix(true).getTranslation()), up, -(this.lift ?? height / 2));
  }

  place(center: Vec3, height: number, up: Vec3, facing: Vec3 | undefined): void {
    const { node } = this;
    const rotation = facing && multiply(this.localRotation(facing, up), this.base);
    if (rotation) this.turned.copyFrom((node.rotationQuaternion ??= new Quaternion()).set(...rotation));
    point.set(...add(center, up, (this.lift ?? height / 2) - height / 2));
    Vector3.TransformCoordinatesToRef(point, this.worldToLocal(), node.position);
    if (node.isUsingPivotMatrix()) {
      const origin = Vector3.TransformCoordinates(node.computeWorldMatrix(true).getTranslation(), this.worldToLocal());
      node.position.addInPlace(node.position.subtract(origin));
    }
    this.drawn.copyFrom(node.position);
  }

  private front(up: Vec3): Vec3 | undefined {
    this.node.computeWorldMatrix(true);
    const front = toVec3(this.node.getDirection(Vector3.Forward()));
    const level = add(front, up, -dot(front, up));
    return length(level) > 1e-3 * length(front) ? scale(level, 1 / length(level)) : undefined;
  }

  private worldToLocal(): Matrix {
    const { parent } = this.node;
    if (parent) parent.computeWorldMatrix(true).invertToRef(toLocal);
    return parent ? toLocal : (Matrix.IdentityReadOnly as Matrix);
  }

  private localRotation(facing: Vec3, up: Vec3): Quat {
    const matrix = this.worldToLocal();
    const local = (way: Vec3): Vec3 =>
      toVec3(Vector3.TransformNormalToRef(point.set(...way), matrix, point).normalize());
    return lookRotation(local(facing), local(up));
  }
}
