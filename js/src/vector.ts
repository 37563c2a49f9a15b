/** A position, direction, velocity or force. */
export type Vec3 = readonly [number, number, number];
/** What is taken for one: a list, or a vector of three.js, Babylon.js or Rapier. */
export type Vec3Like = Vec3 | { readonly x: number; readonly y: number; readonly z: number };
/** A rotation, as [x, y, z, w]. */
export type Quat = readonly [number, number, number, number];

/** A place and a rotation. */
export interface Transform {
  position: Vec3;
  rotation: Quat;
}

export const ZERO: Vec3 = [0, 0, 0];
export const UP: Vec3 = [0, 1, 0];

export const IDENTITY: Transform = { position: ZERO, rotation: [0, 0, 0, 1] };

export function toVec3(vector: Vec3Like): Vec3 {
  return "x" in vector ? [vector.x, vector.y, vector.z] : vector;
}

/** `a + b × factor`. */
export function add(a: Vec3, b: Vec3, factor = 1): Vec3 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function scale(a: Vec3, factor: number): Vec3 {
  return add(ZERO, a, factor);
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(a: Vec3): number {
  return Math.sqrt(dot(a, a));
}

export function rotate([x, y, z, w]: Quat, a: Vec3): Vec3 {
  const twice = scale(cross([x, y, z], a), 2);
  return add(add(a, twice, w), cross([x, y, z], twice));
}

/** The turn that undoes one. */
export function invert([x, y, z, w]: Quat): Quat {
  return [-x, -y, -z, w];
}

/** The turn `b`, and then `a`. */
export function multiply([ax, ay, az, aw]: Quat, [bx, by, bz, bw]: Quat): Quat {
  const [a, b]: [Vec3, Vec3] = [
    [ax, ay, az],
    [bx, by, bz],
  ];
  return [...add(add(cross(a, b), a, bw), b, aw), aw * bw - dot(a, b)];
}

/** The shortest turn between two directions of length 1. Opposite ones turn about Z. */
export function turnBetween(from: Vec3, to: Vec3): Quat {
  const [axis, w] = [cross(from, to), 1 + dot(from, to)];
  const size = Math.hypot(...axis, w);
  return size < 1e-6 ? [0, 0, 1, 0] : [...scale(axis, 1 / size), w / size];
}

/** The turn by an axis times an angle in radians. */
export function turnBy(scaledAxis: Vec3): Quat {
  const angle = length(scaledAxis);
  return [...scale(scaledAxis, angle > 0 ? Math.sin(angle / 2) / angle : 0), Math.cos(angle / 2)];
}

/** The axis times the angle of the shortest turn from one rotation to another. */
export function turnFrom([x, y, z, w]: Quat, to: Quat): Vec3 {
  const [tx, ty, tz, tw] = multiply(to, [-x, -y, -z, w]);
  const sine = Math.hypot(tx, ty, tz);
  return sine > 0 ? scale([tx, ty, tz], (2 * Math.atan(sine / tw)) / sine) : ZERO;
}

/** The rotation of a model that faces −Z, with Y up, when it faces `facing`. Both have length 1, and are at right angles. */
export function lookRotation(facing: Vec3, up: Vec3): Quat {
  const tilt = turnBetween(UP, up);
  const [x, , z] = rotate(invert(tilt), facing);
  return multiply(tilt, turnBy([0, Math.atan2(-x, -z), 0]));
}

/** `inner`, which is in the axes of `outer`, in the axes that that is in. */
/** The facing and the up of a model whose nose is raised by its pose's pitch. */
export function pitched(pose: { facing: Vec3; up: Vec3; pitch: number }): { facing: Vec3; up: Vec3 } {
  if (!pose.pitch) return pose;
  const [{ facing, up }, sin, cos] = [pose, Math.sin(pose.pitch), Math.cos(pose.pitch)];
  return { facing: add(scale(facing, cos), up, sin), up: add(scale(up, cos), facing, -sin) };
}

export function compose(outer: Transform, inner: Transform): Transform {
  return {
    position: add(outer.position, rotate(outer.rotation, inner.position)),
    rotation: multiply(outer.rotation, inner.rotation),
  };
}

export function inverse({ position, rotation }: Transform): Transform {
  return { position: rotate(invert(rotation), scale(position, -1)), rotation: invert(rotation) };
}

export function isSame(a: Transform, b: Transform): boolean {
  const isIn = (other: readonly number[]) => (part: number, index: number) => part === other[index];
  return a.position.every(isIn(b.position)) && a.rotation.every(isIn(b.rotation));
}
