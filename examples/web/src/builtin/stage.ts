import type { BodyId } from "surefoot";
import type { BuiltinWorld, Collider, Shape as Solid } from "surefoot/builtin";
import type { Shape } from "surefoot/conformance";
import type { Vec3 } from "surefoot/internal/vector";

import { EARTH, NoSuchShape, buffersOf } from "../stage.js";
import type { AnyStage, Placement, Prop } from "../stage.js";

/** The built-in world with scenery in it. */
export class BuiltinStage implements AnyStage<BodyId> {
  readonly backend: BuiltinWorld;

  constructor(empty: BuiltinWorld, gravity = EARTH) {
    this.backend = empty.clone();
    this.backend.setGravity(gravity);
  }

  add(prop: Prop): BodyId {
    const { kind = "static", at, rotation = [0, 0, 0, 1], mark, velocity } = prop;
    if (kind === "dynamic") throw new NoSuchShape("the built-in world has no dynamic props");
    const role: Collider =
      kind === "filtered" ? { layers: { member: 0, mask: 0 } } : { kind: kind === "sensor" ? "trigger" : kind };
    const body = this.backend.add({ ...solidOf(prop), at, rotation, ...role, ...(mark && { mark }) });
    if (velocity && kind === "kinematic") this.backend.setVelocity(body, velocity);
    return body;
  }

  idOf(body: BodyId): BodyId {
    return body;
  }

  placement(body: BodyId): Placement {
    return this.backend.pose(body);
  }

  drive(body: BodyId, velocity: Vec3, spin: Vec3): void {
    this.backend.setVelocity(body, velocity, spin);
  }

  destroy(): void {
    this.backend.destroy();
  }
}

function solidOf(shape: Shape): Solid {
  const { box, ball, mesh, oneSidedMesh, heightfield, roundBox, hull, cylinder, voxels, compound, withMargin } = shape;
  if (box) return { box };
  if (ball !== undefined) return { ball };
  if (mesh) return { mesh: buffersOf(mesh) };
  if (oneSidedMesh) return { oneSidedMesh: buffersOf(oneSidedMesh) };
  if (cylinder) return { cylinder };
  if (hull) return { hull: hull.flat() };
  if (voxels) return { voxels: { size: voxels.size, cells: voxels.cells.flat() } };
  if (compound) return { compound: compound.map(({ at, shape }) => ({ ...solidOf(shape), at })) };
  if (withMargin) return { ...solidOf(withMargin.shape), margin: withMargin.margin };
  if (roundBox) {
    const [[x, y, z], margin] = [roundBox.size, roundBox.radius];
    return { box: [x - margin, y - margin, z - margin], margin };
  }
  if (!heightfield) throw new NoSuchShape();
  const { heights, size } = heightfield;
  const lines = (heights[0] ?? []).flatMap((_, x) => heights.map((row) => row[x] ?? 0));
  return { heightfield: { heights: lines, pointsAlongZ: heights.length, size } };
}
