// A small level for the starting points. It has a step 2 m from its origin both along Z and against it.

import { Document } from "@gltf-transform/core";
import { BoxGeometry, CylinderGeometry } from "three";

import { meshOf } from "./glb.mjs";

/** @import { BufferGeometry } from "three" */

const [GRASS, STONE, WOOD] = [0x6f9a5d, 0xb0b6c0, 0xd6a45c];

/** @returns {Document} */
export function level() {
  /** @type {[BufferGeometry, number][]} */
  const parts = [[new CylinderGeometry(20, 19, 1, 48).translate(0, -0.5, 0), GRASS]];
  for (const side of [-1, 1]) {
    parts.push([new BoxGeometry(6, 0.3, 8).translate(0, 0.15, 6 * side), STONE]);
    for (let step = 1; step <= 8; step++)
      parts.push([
        new BoxGeometry(3, 0.25 * step, 0.4).translate(-6 * side, 0.125 * step, (4 + 0.4 * step) * side),
        STONE,
      ]);
    parts.push([new BoxGeometry(3, 2, 4).translate(-6 * side, 1, 9.4 * side), STONE]);
    parts.push([new BoxGeometry(3, 0.2, 7).rotateX(-0.35 * side).translate(6 * side, 1.05, 7 * side), WOOD]);
    parts.push([new CylinderGeometry(0.6, 0.6, 4, 16).translate(0, 2, 14 * side), STONE]);
  }
  const document = new Document();
  // Godot gives collision to a node whose name ends so.
  const node = document.createNode("level-col").setMesh(meshOf(document, parts));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return document;
}
