import type { Backend, BodyId } from "surefoot";
import type { Prop } from "surefoot/conformance";
import type { Quat, Vec3 } from "surefoot/internal/vector";

export type { Prop };

export interface Placement {
  position: Vec3;
  rotation: Quat;
}

/** A world of one engine with scenery in it, for the page, the replay and the tests. A game has its own. */
export interface AnyStage<Body = unknown> {
  readonly backend: Backend;
  /** Throws `NoSuchShape` for a shape that it cannot build. */
  add(prop: Prop): Body;
  idOf(body: Body): BodyId;
  placement(body: Body): Placement;
  /** Sends a kinematic body on for the coming step. */
  drive(body: Body, velocity: Vec3, spin: Vec3, dt: number): void;
  destroy(): void;
}

/** Makes a stage with this gravity. */
export type Engine = (gravity?: Vec3) => AnyStage;

export const EARTH: Vec3 = [0, -9.81, 0];

export class NoSuchShape extends RangeError {
  constructor(message = "a body must have one shape: `box`, `ball`, `mesh` or `heightfield`") {
    super(message);
  }
}

/** The vertices and the indices of a mesh, as engines take them. */
export function buffersOf({ vertices, triangles }: NonNullable<Prop["mesh"]>): [Float32Array, Uint32Array] {
  const bad = triangles.find((corners) => !corners.every((index) => vertices[index]));
  if (bad) throw new RangeError(`the triangle [${bad.join()}] must name vertices below ${String(vertices.length)}`);
  return [Float32Array.from(vertices.flat()), Uint32Array.from(triangles.flat())];
}

/** A heightfield's triangles, split as Rapier splits its cells. */
export function meshOf({ heights, size: [width, depth] }: NonNullable<Prop["heightfield"]>): NonNullable<Prop["mesh"]> {
  const row = heights[0]?.length ?? 0;
  const vertices = heights.flatMap((line, z) =>
    line.map((y, x): Vec3 => [(x / (row - 1) - 0.5) * width, y, (z / (heights.length - 1) - 0.5) * depth]),
  );
  const cells = [...vertices.keys()].filter((index) => index % row < row - 1 && index + row < vertices.length);
  const triangles = cells.flatMap((at): Vec3[] => [
    [at, at + row, at + 1],
    [at + 1, at + row, at + row + 1],
  ]);
  return { vertices, triangles };
}

/** The three factors that leave only the turn about one axis. */
export function onlyAbout(axis: number): Vec3 {
  return [Number(axis === 0), Number(axis === 1), Number(axis === 2)];
}
