import { Matrix4, Vector3 } from "three";
import type { BatchedMesh, InstancedMesh, Mesh, Object3D } from "three";

import { SurefootError, checkObject } from "../error.js";

/**
 * The vertices and the indices of every mesh in an object, where they are in the world: what `ColliderDesc.trimesh` and
 * `meshShape` take. Hidden meshes count too.
 */
export function trianglesOf(object: Object3D): [vertices: Float32Array, indices: Uint32Array] {
  checkObject(
    "the level",
    (object as Partial<Object3D> | undefined)?.matrixWorld,
    "an `Object3D`, such as `gltf.scene`",
  );
  const [vertices, indices, point]: [number[], number[], Vector3] = [[], [], new Vector3()];
  object.updateWorldMatrix(true, true);
  object.traverse((child) => {
    if (!(child as Partial<Mesh>).isMesh) return;
    if ((child as Partial<BatchedMesh>).isBatchedMesh)
      throw new SurefootError(`'${child.name}' is a \`BatchedMesh\`, but must be a \`Mesh\` or an \`InstancedMesh\``);
    const mesh = child as Mesh;
    const { index, attributes } = mesh.geometry;
    const count = attributes["position"]?.count ?? 0;
    for (const matrix of matricesOf(mesh)) {
      const [first, corners] = [vertices.length / 3, index?.count ?? count];
      for (let vertex = 0; vertex < count; vertex++) {
        const { x, y, z } = mesh.getVertexPosition(vertex, point).applyMatrix4(matrix);
        vertices.push(x, y, z);
      }
      const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
      for (let corner = 0; corner + 2 < corners; corner += 3)
        for (const offset of order) indices.push(first + (index?.getX(corner + offset) ?? corner + offset));
    }
  });
  if (indices.length === 0) throw new SurefootError("the level has no triangles, but must have at least one");
  return [Float32Array.from(vertices), Uint32Array.from(indices)];
}

function matricesOf(mesh: Mesh): Matrix4[] {
  if (!(mesh as Partial<InstancedMesh>).isInstancedMesh) return [mesh.matrixWorld];
  const { count, instanceMatrix } = mesh as InstancedMesh;
  return Array.from({ length: count }, (_, index) =>
    new Matrix4().fromArray(instanceMatrix.array, 16 * index).premultiply(mesh.matrixWorld),
  );
}
