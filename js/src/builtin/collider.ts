// What a game adds to the built-in world. `rust/builtin/src/colliders.rs` has the same layouts.

import { putPlatformPose } from "../alone.js";
import type { QuatLike } from "../alone.js";
import type { Mark } from "../backend.js";
import { SurefootError, checkObject } from "../error.js";
import { putMark } from "../generated.js";
import { checkedMark } from "../marks.js";
import type { Module } from "../module.js";
import type { Slots } from "../slots.js";
import { ZERO, toVec3 } from "../vector.js";
import type { Vec3, Vec3Like } from "../vector.js";

/** One of these, with a place. Lists of points have three numbers for each. */
export interface Shape {
  /** Its half extents. */
  box?: Vec3Like;
  /** Its radius. */
  ball?: number;
  /** Along Y. Its straight part reaches `halfHeight` either way. */
  capsule?: { radius: number; halfHeight: number };
  cylinder?: { radius: number; halfHeight: number };
  hull?: ArrayLike<number>;
  mesh?: readonly [vertices: ArrayLike<number>, indices: ArrayLike<number>];
  /** It is solid only from the side that sees its corners counter-clockwise. */
  oneSidedMesh?: readonly [vertices: ArrayLike<number>, indices: ArrayLike<number>];
  /** Lines along Z, from −X to +X, over a rectangle of this `size` about the origin. A height that is NaN makes a hole. */
  heightfield?: { heights: ArrayLike<number>; pointsAlongZ: number; size: readonly [x: number, z: number] };
  voxels?: { size: Vec3Like; cells: ArrayLike<number> };
  compound?: readonly Shape[];
  at?: Vec3Like;
  rotation?: QuatLike;
  /** It grows by this much on every side, which rounds its edges. */
  margin?: number;
}

/** A bit for each layer. Two things meet if each is a `member` of a layer in the other's `mask`. Both default to all. */
export interface Layers {
  member?: number;
  mask?: number;
}

export interface Collider extends Shape {
  mark?: Mark<Vec3Like>;
  layers?: Layers;
  /** A trigger stops nothing. Any collider becomes kinematic when it is first moved. Default: static. */
  kind?: "static" | "kinematic" | "trigger";
}

/** In the order of the Rust side's kinds. A ball is a capsule there. */
const SHAPES = [
  ...["box", "capsule", "cylinder", "hull", "mesh", "oneSidedMesh", "heightfield", "voxels", "compound", "ball"],
] as readonly (keyof Shape)[];
const FIELDS: readonly string[] = [...SHAPES, "at", "rotation", "margin", "mark", "layers", "kind"];
const KINDS: readonly string[] = ["static", "kinematic", "trigger"];

type Numbers = Float32Array | Uint32Array | Int32Array;
type Maker = Module<"collider_new">;

export function putLayers(slots: Slots, layers: Layers): Slots {
  checkObject("the layers", layers, "{ member, mask }");
  for (const field of Object.keys(layers).filter((field) => field !== "member" && field !== "mask"))
    throw new SurefootError(`the layers have the field '${field}', but may only have: member, mask`);
  return slots.put((layers.member ?? -1) >>> 0).put((layers.mask ?? -1) >>> 0);
}

export function putOptionalMark(slots: Slots, mark: Mark<Vec3Like> | null | undefined): Slots {
  return mark ? putMark(slots.putFlag(true), checkedMark(mark)) : slots.putFlag(false);
}

function inThrees(name: string, list: ArrayLike<number>): ArrayLike<number> {
  checkObject(name, list, "a list of numbers");
  if (list.length % 3 === 0 && typeof list[0] !== "object") return list;
  throw new SurefootError(`${name} has ${String(list.length)} items, but must be a flat list of numbers in threes`);
}

/** A typed array would round any other number, and so hide it. */
function whole(name: string, list: ArrayLike<number>, least: number): Int32Array {
  const exact = Int32Array.from(inThrees(name, list));
  const bad = exact.findIndex((value, index) => value !== list[index] || value < least);
  if (bad < 0) return exact;
  const allowed = least === 0 ? "a whole number of 0 or more" : "a whole number";
  throw new SurefootError(`one of ${name} is ${String(list[bad])}, but must be ${allowed}`);
}

/** A shape's measures, and its lists of numbers. */
function measuresOf(name: keyof Shape, shape: Required<Shape>): [size: Vec3, first?: Numbers, second?: Numbers] {
  if (name === "ball") return [[shape.ball, 0, 0]];
  checkObject(`the collider's ${name}`, shape[name], "as its type says");
  if (name === "box") return [toVec3(shape.box)];
  if (name === "capsule" || name === "cylinder") return [[shape[name].radius, shape[name].halfHeight, 0]];
  if (name === "hull") return [ZERO, Float32Array.from(inThrees("the hull", shape.hull))];
  if (name === "voxels") return [toVec3(shape.voxels.size), whole("the cells", shape.voxels.cells, -Infinity)];
  if (name === "heightfield") {
    const { heights, pointsAlongZ, size } = shape.heightfield;
    return [[size[0], pointsAlongZ, size[1]], Float32Array.from(heights)];
  }
  if (name !== "mesh" && name !== "oneSidedMesh") return [ZERO];
  const { 0: vertices, 1: indices } = shape[name];
  return [ZERO, Float32Array.from(inThrees("the mesh's vertices", vertices)), whole("the mesh's indices", indices, 0)];
}

/** Checks all that the module cannot, and returns what makes the collider there. That gives its address. */
export function prepare(module: Maker, collider: Collider): () => number {
  checkObject("the collider", collider, "an object such as { box: [1, 1, 1] }");
  const { at = ZERO, rotation, margin = 0, mark, layers = {}, kind = "static" } = collider;
  if ("mass" in collider || (kind as string) === "dynamic")
    throw new SurefootError("the built-in world has no dynamic props: use an engine, such as `surefoot/rapier`");
  if (!KINDS.includes(kind)) throw new SurefootError(`the kind is '${kind}', but must be one of: ${KINDS.join(", ")}`);
  for (const field of Object.keys(collider).filter((field) => !FIELDS.includes(field)))
    throw new SurefootError(`the collider has the field '${field}', but may only have: ${FIELDS.join(", ")}`);
  const [name, ...others] = SHAPES.filter((name) => collider[name] !== undefined);
  if (!name || others.length > 0) throw new SurefootError(`a collider must have one shape of: ${SHAPES.join(", ")}`);

  const [size, first, second] = measuresOf(name, collider as Required<Shape>);
  const parts = collider.compound?.map((part) => prepare(module, part));
  const write = (): Slots => {
    const slots = module.slots.start().put(SHAPES.indexOf(name === "ball" ? "capsule" : name));
    putOptionalMark(putLayers(putPlatformPose(slots.putVector(size), at, rotation).put(margin), layers), mark);
    return slots.putFlag(kind === "trigger").putFlag(kind === "kinematic");
  };
  // Whatever that throws at has to be found before any memory is taken.
  write();
  return () => {
    const lists = [parts ? Uint32Array.from(parts, (make) => make()) : first, second];
    const [a, b] = lists.map((list) => module.give(new Uint8Array(list?.buffer ?? new ArrayBuffer(0))));
    write();
    return module.exports.collider_new(a, b);
  };
}
