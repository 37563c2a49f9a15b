// Rapier's shapes as the pieces that the core meets: `rust/wasm/src/geometry/mod.rs` has the same layout.

import type * as Rapier from "@dimforge/rapier3d-compat";

import { ZERO, add, multiply, rotate, scale } from "../vector.js";
import type { Quat, Vec3 } from "../vector.js";
import { core } from "../wasm.js";
import { fromPoint, fromRotation } from "./convert.js";

/** Rapier's `ShapeType`. */
export const TYPE = {
  ball: 0,
  cuboid: 1,
  capsule: 2,
  segment: 3,
  polyline: 4,
  triangle: 5,
  mesh: 6,
  heightfield: 7,
  compound: 8,
  hull: 9,
  cylinder: 10,
  cone: 11,
  roundCuboid: 12,
  roundTriangle: 13,
  roundCylinder: 14,
  roundCone: 15,
  roundHull: 16,
  halfSpace: 17,
  voxels: 18,
} as const;
/** The core's kinds of piece. */
export const KIND = { box: 0, segment: 1, halfSpace: 2, cylinder: 3, cone: 4 } as const;
const [FIX_INTERNAL_EDGES, TWO_SIDED] = [128, 512];

/** A piece in the axes of its collider. */
export interface Piece {
  position: Vec3;
  rotation: Quat;
  kind: number;
  size: Vec3;
  margin: number;
  /** The address of its triangles or its hull in the core's memory, or 0. */
  stored: number;
}

function piece(kind: number, size: Vec3, margin = 0, position = ZERO): Piece[] {
  return [{ position, rotation: [0, 0, 0, 1], kind, size, margin, stored: 0 }];
}

function stored(points: Float32Array, isMesh: boolean, margin = 0, isOneSided = false): Piece[] {
  const bytes = core().give(new Uint8Array(points.buffer, points.byteOffset, points.byteLength));
  return piece(0, ZERO, margin).map((own) => ({
    ...own,
    stored: core().exports.shape_new(bytes, Number(isMesh), Number(isOneSided)),
  }));
}

function segment(a: Vec3, b: Vec3): Piece[] {
  return piece(KIND.segment, scale(add(b, a, -1), 0.5), 0, scale(add(a, b), 0.5));
}

/** The corners of each triangle, one after another. */
function unindexed(vertices: ArrayLike<number>, indices: ArrayLike<number>): Float32Array {
  const corners = new Float32Array(3 * indices.length);
  for (let at = 0; at < corners.length; at++)
    corners[at] = vertices[3 * (indices[Math.floor(at / 3)] as number) + (at % 3)] as number;
  return corners;
}

/** Its heights are listed column by column; columns go along X and rows along Z. */
function heightfield({ nrows, ncols, heights, scale: size }: Rapier.Heightfield): Float32Array {
  const [vertices, indices] = [new Float32Array(3 * heights.length), new Uint32Array(6 * nrows * ncols)];
  heights.forEach((height, at) => {
    const [row, column] = [at % (nrows + 1), Math.floor(at / (nrows + 1))];
    vertices.set([(column / ncols - 0.5) * size.x, height * size.y, (row / nrows - 0.5) * size.z], 3 * at);
    const next = at + nrows + 1;
    if (row < nrows && column < ncols)
      indices.set([at, at + 1, next, at + 1, next + 1, next], 6 * (column * nrows + row));
  });
  return unindexed(vertices, indices);
}

/** The faces that have no voxel on their other side. */
function voxels({ data, voxelSize }: Rapier.Voxels): Float32Array {
  const size = fromPoint(voxelSize);
  const cellAt = (at: number): number[] =>
    size.map((side, axis) =>
      data instanceof Int32Array ? (data[3 * at + axis] as number) : Math.floor((data[3 * at + axis] as number) / side),
    );
  const cells = new Map(Array.from({ length: data.length / 3 }, (_, at) => [cellAt(at).join(), cellAt(at)]));
  const corners: number[] = [];
  for (const cell of cells.values()) {
    for (let face = 0; face < 6; face++) {
      const [axis, side] = [face >> 1, face & 1];
      if (cells.has(cell.map((part, index) => (index === axis ? part + 2 * side - 1 : part)).join())) continue;
      for (const corner of [0, 1, 2, 2, 1, 3]) {
        const offsets = [side, corner & 1, corner >> 1];
        corners.push(
          ...size.map(
            (length, index) => length * ((cell[index] as number) + (offsets[(index - axis + 3) % 3] as number)),
          ),
        );
      }
    }
  }
  return Float32Array.from(corners);
}

/** What `shape` consists of. Give the pieces to `free` when they are no longer offered. */
export function piecesOf(shape: Rapier.Shape): Piece[] {
  const {
    borderRadius: rounding = 0,
    radius = 0,
    halfHeight = 0,
    flags = 0,
  } = shape as Partial<Record<"borderRadius" | "radius" | "halfHeight" | "flags", number>>;
  switch (shape.type as number) {
    case TYPE.ball:
    case TYPE.capsule:
      return piece(KIND.segment, [0, halfHeight, 0], radius);
    case TYPE.cuboid:
    case TYPE.roundCuboid:
      return piece(KIND.box, fromPoint((shape as Rapier.Cuboid).halfExtents), rounding);
    case TYPE.cylinder:
    case TYPE.roundCylinder:
      return piece(KIND.cylinder, [radius, halfHeight, 0], rounding);
    case TYPE.cone:
    case TYPE.roundCone:
      return piece(KIND.cone, [radius, halfHeight, 0], rounding);
    case TYPE.halfSpace:
      return piece(KIND.halfSpace, fromPoint((shape as Rapier.HalfSpace).normal));
    case TYPE.segment:
      return segment(fromPoint((shape as Rapier.Segment).a), fromPoint((shape as Rapier.Segment).b));
    case TYPE.hull:
    case TYPE.roundHull:
      return stored(Float32Array.from((shape as Rapier.ConvexPolyhedron).vertices), false, rounding);
    case TYPE.triangle:
    case TYPE.roundTriangle: {
      const { a, b, c } = shape as Rapier.Triangle;
      return stored(Float32Array.from([a, b, c].flatMap(fromPoint)), true, rounding);
    }
    case TYPE.mesh: {
      const { vertices, indices } = shape as Rapier.TriMesh;
      return stored(
        unindexed(vertices, indices),
        true,
        0,
        (flags & (FIX_INTERNAL_EDGES | TWO_SIDED)) === FIX_INTERNAL_EDGES,
      );
    }
    case TYPE.heightfield:
      return stored(heightfield(shape as Rapier.Heightfield), true, 0, flags !== 0);
    case TYPE.voxels:
      return stored(voxels(shape as Rapier.Voxels), true);
    case TYPE.polyline: {
      const { vertices, indices } = shape as Rapier.Polyline;
      const point = (at: number): Vec3 => [...vertices.slice(3 * at, 3 * at + 3)] as unknown as Vec3;
      const ends =
        indices.length > 0
          ? [...indices]
          : Array.from({ length: 2 * (vertices.length / 3 - 1) }, (_, at) => (at + 1) >> 1);
      return ends.flatMap((end, at) => (at % 2 === 0 ? segment(point(end), point(ends[at + 1] as number)) : []));
    }
    case TYPE.compound: {
      const { shapes, positions, rotations } = shape as Rapier.Compound;
      return shapes.flatMap((part, index) => {
        const [at, turn] = [
          fromPoint(positions[index] as Rapier.Vector),
          fromRotation(rotations[index] as Rapier.Rotation),
        ];
        return piecesOf(part).map((own) => ({
          ...own,
          position: add(at, rotate(turn, own.position)),
          rotation: multiply(turn, own.rotation),
        }));
      });
    }
    default:
      throw new RangeError(`a collider has the shape type ${String(shape.type)}, which this release does not know`);
  }
}

export function free(pieces: Piece[]): void {
  for (const { stored } of pieces.splice(0)) if (stored !== 0) core().exports.shape_free(stored);
}
