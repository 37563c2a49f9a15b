// A jointed figure that is 2 m tall, stands on its origin, and faces +Z.

import { Document } from "@gltf-transform/core";
import { CapsuleGeometry, Euler, Quaternion, SphereGeometry } from "three";

import { CLIPS } from "./clips.mjs";
import { accessor, meshOf } from "./glb.mjs";

/** @import { Node, vec3 } from "@gltf-transform/core" */
/** @import { BufferGeometry } from "three" */
/** @import { Stance } from "./clips.mjs" */

const [COAT, CLOTH, SKIN, DARK] = [0xf07a2a, 0x35506e, 0xf4e6d2, 0x1e2630];
const [HIPS, KEYS] = [0.98, 24];

/** @type {(radius: number, length: number) => BufferGeometry} */
const limb = (radius, length) => new CapsuleGeometry(radius, length, 4, 12).translate(0, -length / 2, 0);
/** @type {(x: number, y: number, z: number) => BufferGeometry} */
const ball = (x, y, z) => new SphereGeometry(1, 16, 12).scale(x, y, z);

/**
 * Each joint's turn about X and about Z.
 * @param {Stance} stance
 * @returns {Record<string, [number, number]>}
 */
function turnsOf({ tilt = 0, lean = 0, left, right }) {
  const sides = Object.entries({ left, right }).flatMap(
    ([side, { hip = 0, knee = 0, shoulder = 0, spread = 0.12, elbow = 0.2 }]) =>
      Object.entries({
        [`${side}Hip`]: [-hip, 0],
        [`${side}Knee`]: [knee, 0],
        [`${side}Shoulder`]: [-shoulder, side === "left" ? spread : -spread],
        [`${side}Elbow`]: [-elbow, 0],
      }),
  );
  return { hips: [tilt, 0], chest: [lean, 0], head: [-0.6 * (lean + tilt), 0], ...Object.fromEntries(sides) };
}

/** @returns {Document} */
export function hero() {
  const document = new Document();
  /** @type {Map<string, Node>} */
  const joints = new Map();
  /** @type {(name: string, parent: string, at: vec3, ...parts: [BufferGeometry, number][]) => Node} */
  const joint = (name, parent, at, ...parts) => {
    const node = document.createNode(name).setTranslation(at).setMesh(meshOf(document, parts));
    joints.set(name, node).get(parent)?.addChild(node);
    return node;
  };
  const hips = joint("hips", "", [0, HIPS, 0], [ball(0.22, 0.16, 0.17), CLOTH]);
  joint(
    "chest",
    "hips",
    [0, 0.05, 0],
    [limb(0.22, 0.2).scale(1.05, 1, 0.8).translate(0, 0.36, 0), COAT],
    [ball(0.17, 0.2, 0.11).translate(0, 0.3, -0.2), CLOTH],
  );
  joint(
    "head",
    "chest",
    [0, 0.58, 0],
    [ball(0.19, 0.2, 0.19).translate(0, 0.19, 0), SKIN],
    [ball(0.15, 0.07, 0.1).translate(0, 0.21, 0.12), DARK],
  );
  for (const [side, x] of Object.entries({ left: 1, right: -1 })) {
    joint(`${side}Hip`, "hips", [0.12 * x, -0.05, 0], [limb(0.1, 0.43), CLOTH]);
    joint(
      `${side}Knee`,
      `${side}Hip`,
      [0, -0.43, 0],
      [limb(0.085, 0.38), CLOTH],
      [ball(0.095, 0.07, 0.17).translate(0, -0.43, 0.06), DARK],
    );
    joint(`${side}Shoulder`, "chest", [0.28 * x, 0.45, 0], [limb(0.075, 0.28), COAT]);
    joint(
      `${side}Elbow`,
      `${side}Shoulder`,
      [0, -0.28, 0],
      [limb(0.065, 0.24), COAT],
      [ball(0.08, 0.08, 0.08).translate(0, -0.31, 0), SKIN],
    );
  }
  document.getRoot().setDefaultScene(document.createScene().addChild(hips));

  for (const [name, [seconds, stanceAt]] of Object.entries(CLIPS)) {
    const shares = Array.from({ length: KEYS + 1 }, (_, key) => key / KEYS);
    const stances = shares.map((share) => stanceAt(2 * Math.PI * share));
    const [clip, times] = [
      document.createAnimation(name),
      accessor(
        document,
        "SCALAR",
        shares.map((share) => share * seconds),
      ),
    ];
    /** @type {(node: Node, path: "translation" | "rotation", values: number[]) => void} */
    const addTrack = (node, path, values) => {
      const output = accessor(document, path === "rotation" ? "VEC4" : "VEC3", values);
      const sampler = document.createAnimationSampler().setInput(times).setOutput(output);
      clip
        .addSampler(sampler)
        .addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
    };
    addTrack(
      hips,
      "translation",
      stances.flatMap(({ drop = 0 }) => [0, HIPS - drop, 0]),
    );
    for (const [part, node] of joints) {
      const turns = stances.map((stance) => turnsOf(stance)[part] ?? [0, 0]);
      addTrack(
        node,
        "rotation",
        turns.flatMap(([x = 0, z = 0]) => new Quaternion().setFromEuler(new Euler(x, 0, z)).toArray()),
      );
    }
  }
  return document;
}
