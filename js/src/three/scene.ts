import { Quaternion, Vector3 } from "three";
import type { Object3D } from "three";

import type { BodyId } from "../backend.js";
import type { BuiltinWorld, Collider } from "../builtin/index.js";
import { trianglesOf } from "./triangles.js";

/**
 * Adds every mesh in an object, such as `gltf.scene`, to the built-in world as one collider. That has the object's pose in the
 * world, so `world.setPose(id, object.position, object.quaternion)` follows an object that has no parent but the scene.
 */
export function addScene(
  world: BuiltinWorld,
  object: Object3D,
  options: Pick<Collider, "mark" | "layers" | "kind"> = {},
): BodyId {
  const [vertices, indices] = trianglesOf(object);
  const [at, rotation] = [object.getWorldPosition(new Vector3()), object.getWorldQuaternion(new Quaternion())];
  const [back, point] = [rotation.normalize().clone().invert(), new Vector3()];
  for (let index = 0; index < vertices.length; index += 3)
    point.fromArray(vertices, index).sub(at).applyQuaternion(back).toArray(vertices, index);
  return world.add({ ...options, mesh: [vertices, indices], at, rotation });
}
