// Writes three.js geometries into a glTF document.

import { Color } from "three";

/** @import { Accessor, Document, Mesh } from "@gltf-transform/core" */
/** @import { BufferGeometry } from "three" */

/**
 * @param {Document} document
 * @param {"SCALAR" | "VEC3" | "VEC4"} type
 * @param {ArrayLike<number>} numbers
 * @returns {Accessor}
 */
export function accessor(document, type, numbers) {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document.createAccessor().setType(type).setArray(Float32Array.from(numbers)).setBuffer(buffer);
}

/**
 * @param {Document} document
 * @param {[BufferGeometry, number][]} parts Each with its colour.
 * @returns {Mesh}
 */
export function meshOf(document, parts) {
  const mesh = document.createMesh();
  for (const [geometry, color] of parts) {
    const { r, g, b } = new Color(color);
    const material = document
      .createMaterial()
      .setBaseColorFactor([r, g, b, 1])
      .setMetallicFactor(0)
      .setRoughnessFactor(0.8);
    const primitive = document.createPrimitive().setMaterial(material);
    for (const name of ["position", "normal"])
      primitive.setAttribute(name.toUpperCase(), accessor(document, "VEC3", geometry.getAttribute(name).array));
    if (geometry.index)
      primitive.setIndices(accessor(document, "SCALAR", []).setArray(Uint16Array.from(geometry.index.array)));
    mesh.addPrimitive(primitive);
  }
  return mesh;
}
