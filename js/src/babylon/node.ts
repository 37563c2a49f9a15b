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
  private readonly drawn: Vector3;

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
    const front = toVec3(node.getDirection(Vector3.Forward()));
    const level = add(front, up, -dot(front, up));
    this.facing = length(level) > 1e-3 * length(front) ? scale(level, 1 / length(level)) : undefined;
    this.base = multiply(invert(this.localRotation(this.facing ?? [0, 0, 1], up)), node.rotationQuaternion.asArray());
    this.drawn = node.position.clone();
  }

  /** Whether the game has written the node's position since it was last looked at. */
  get isMoved(): boolean {
    return !this.node.position.equals(this.drawn);
  }

  /** Where the node has the feet of a capsule of this height. */
  takeFeet(up: Vec3, height: number): Vec3 {
    this.drawn.copyFrom(this.node.position);
    return add(toVec3(this.node.computeWorldMatrix(true).getTranslation()), up, -(this.lift ?? height / 2));
  }

  place(center: Vec3, height: number, up: Vec3, facing: Vec3 | undefined): void {
    const { node } = this;
    const rotation = facing && multiply(this.localRotation(facing, up), this.base);
    if (rotation) (node.rotationQuaternion ??= new Quaternion()).set(...rotation);
    point.set(...add(center, up, (this.lift ?? height / 2) - height / 2));
    Vector3.TransformCoordinatesToRef(point, this.worldToLocal(), node.position);
    this.drawn.copyFrom(node.position);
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
