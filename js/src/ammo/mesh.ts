import type Ammo from "ammojs-typed";

import { SurefootError } from "../error.js";
import type { AmmoModule } from "./scratch.js";

/** A shape for a level's triangles. To free it, destroy the shape and then its `triangles`. */
export function meshShape(
  ammo: AmmoModule,
  vertices: ArrayLike<number>,
  indices: ArrayLike<number>,
): Ammo.btBvhTriangleMeshShape & { triangles: Ammo.btTriangleMesh } {
  const count = Math.floor(vertices.length / 3);
  if (!(indices.length > 0 && indices.length % 3 === 0))
    throw new SurefootError(`there are ${String(indices.length)} indices, but must be three for each triangle`);
  const bad = Array.from(indices).find((index) => !(index >= 0 && index < count));
  if (bad !== undefined) throw new SurefootError(`an index is ${String(bad)}, but must be below ${String(count)}`);
  const triangles = new ammo.btTriangleMesh();
  const corners = [new ammo.btVector3(), new ammo.btVector3(), new ammo.btVector3()] as const;
  for (let first = 0; first < indices.length; first += 3) {
    for (const [offset, corner] of corners.entries()) {
      const at = 3 * (indices[first + offset] as number);
      corner.setValue(vertices[at] as number, vertices[at + 1] as number, vertices[at + 2] as number);
    }
    triangles.addTriangle(...corners);
  }
  for (const corner of corners) ammo.destroy(corner);
  return Object.assign(new ammo.btBvhTriangleMeshShape(triangles, true), { triangles });
}
