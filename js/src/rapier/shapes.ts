// Rapier's shapes as the pieces that the core meets: `rust/wasm/src/pieces.rs` has the same layouts.

import type * as Rapier from "@dimforge/rapier3d-compat";

import { ZERO, add, compose, inverse, multiply, rotate, scale } from "../vector.js";
import type { Quat, Vec3 } from "../vector.js";
import { core } from "../wasm.js";
import { fromPoint, fromRotation, toPoint, transformOf } from "./convert.js";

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
  /** The address of its stored shape in the core's memory, or 0. */
  stored: number;
}

function piece(kind: number, size: Vec3, margin = 0, position = ZERO): Piece[] {
  return [{ position, rotation: [0, 0, 0, 1], kind, size, margin, stored: 0 }];
}

/** The core's kinds of stored shape. */
const STORED = { hull: 0, mesh: 1, heightfield: 2, voxels: 3 } as const;

interface Storing {
  margin?: number;
  isOneSided?: boolean;
  /** Of a voxel, or the scale of a heightfield. */
  size?: Vec3;
  pointsAlongZ?: number;
}

function stored(kind: number, data: Float32Array | Int32Array, how: Storing = {}): Piece[] {
  const { margin = 0, isOneSided = false, size = ZERO, pointsAlongZ = 0 } = how;
  const bytes = core().give(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  const slots = core().slots.start().put(kind).putFlag(isOneSided).putVector(size).put(pointsAlongZ);
  if (core().exports.shape_new(bytes) !== 0)
    throw new RangeError("a heightfield must have a finite scale, and whole rows");
  return piece(0, ZERO, margin).map((own) => ({ ...own, stored: slots.start().number() }));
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

/** Rapier has copied the arrays of these, and the game may have used them for something else since. */
const COPIED: number[] = [TYPE.mesh, TYPE.heightfield, TYPE.compound, TYPE.hull, TYPE.roundHull, TYPE.voxels];

/** What a collider consists of. Give the pieces to `free` when they are no longer offered. */
export function readPieces(set: Rapier.ColliderSet, collider: Rapier.Collider): Piece[] {
  const { shape } = collider;
  if ((shape.type as number) === TYPE.roundCone) return measureRoundCone(collider);
  const maker = shape.constructor as typeof Rapier.Shape;
  return piecesOf(COPIED.includes(shape.type) ? maker.fromRaw(set.raw, collider.handle) : shape);
}

/** Rapier 0.19 does not give back the size of a round cone. */
function measureRoundCone(collider: Rapier.Collider): Piece[] {
  const [pose, rounding, far] = [transformOf(collider), collider.roundRadius(), 100];
  const nearest = (position: Vec3): Vec3 => {
    const found = collider.projectPoint(toPoint(compose(pose, { ...pose, position }).position), true);
    return compose(inverse(pose), { ...pose, position: found ? fromPoint(found.point) : pose.position }).position;
  };
  const halfHeight = nearest([0, far, 0])[1] - rounding;
  return piece(KIND.cone, [nearest([far, -halfHeight, 0])[0] - rounding, halfHeight, 0], rounding);
}

function piecesOf(shape: Rapier.Shape): Piece[] {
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
      return stored(STORED.hull, Float32Array.from((shape as Rapier.ConvexPolyhedron).vertices), { margin: rounding });
    case TYPE.triangle:
    case TYPE.roundTriangle: {
      const { a, b, c } = shape as Rapier.Triangle;
      return stored(STORED.mesh, Float32Array.from([a, b, c].flatMap(fromPoint)), { margin: rounding });
    }
    case TYPE.mesh: {
      const { vertices, indices } = shape as Rapier.TriMesh;
      const isOneSided = (flags & (FIX_INTERNAL_EDGES | TWO_SIDED)) === FIX_INTERNAL_EDGES;
      return stored(STORED.mesh, unindexed(vertices, indices), { isOneSided });
    }
    case TYPE.heightfield: {
      const { nrows, heights, scale: size } = shape as Rapier.Heightfield;
      const how = { isOneSided: flags !== 0, size: fromPoint(size), pointsAlongZ: nrows + 1 };
      return stored(STORED.heightfield, new Float32Array(heights), how);
    }
    case TYPE.voxels:
      return stored(STORED.voxels, (shape as Rapier.Voxels).data, {
        size: fromPoint((shape as Rapier.Voxels).voxelSize),
      });
    case TYPE.polyline: {
      // Rapier does not give back the points of one that was restored. Its solver still stops a character there.
      const { vertices = new Float32Array(), indices } = shape as Partial<Rapier.Polyline>;
      if (vertices.length === 0) return [];
      const point = (at: number): Vec3 => [...vertices.slice(3 * at, 3 * at + 3)] as unknown as Vec3;
      const ends = indices?.length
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
