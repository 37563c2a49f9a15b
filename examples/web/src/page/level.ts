// The page's level: a place for each move, in two rows. The player starts at the origin, facing −Z.

import type { Mark } from "surefoot";
import { turnBy } from "surefoot/internal/vector";
import type { Vec3 } from "surefoot/internal/vector";

import type { Prop } from "../stage.js";

export interface Piece extends Prop {
  color?: number;
  /** A kinematic piece's velocity at a time, and its spin. */
  drive?: (time: number) => Vec3;
  spin?: Vec3;
}

export interface Place {
  name: string;
  /** How to make its move. */
  hint: string;
  /** Where to stand, facing −Z. */
  feet: Vec3;
  pieces: Piece[];
}

const [STONE, WALKABLE, STEEP, WOOD, MACHINE] = [0xb8bec8, 0x70b278, 0xd6685c, 0xd6a45c, 0x568ed6];
const [ICE, WATER, SPECIAL] = [0xc8ecfa, 0x2882dc, 0xaa78d6];

/** A box of this size that stands on the floor. */
function block([width, height, depth]: Vec3, x: number, z: number): Piece {
  return { box: [width / 2, height / 2, depth / 2], at: [x, height / 2, z], color: STONE };
}

/** A slab that rises from the floor at `z` towards −Z, or towards +Z if `degrees` are negative. */
function ramp(x: number, z: number, degrees: number, length = 5): Piece {
  const [angle, half] = [(degrees * Math.PI) / 180, length / 2];
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const at: Vec3 = [x, half * Math.abs(sin) - 0.1 * cos, z - half * cos * Math.sign(degrees) - 0.1 * sin];
  return {
    box: [1, 0.1, half],
    at,
    rotation: turnBy([angle, 0, 0]),
    color: Math.abs(degrees) <= 45 ? WALKABLE : STEEP,
  };
}

function crate(x: number, half: number, mass: number): Piece {
  return { box: [half, half, half], at: [x, half, -1], kind: "dynamic", mass, color: WOOD };
}

function marked(box: Vec3, at: Vec3, mark: Mark, color: number): Piece {
  return { box, at, mark, color };
}

function machine(box: Vec3, at: Vec3, motion: Pick<Piece, "drive" | "spin">): Piece {
  return { box, at, kind: "kinematic", color: MACHINE, ...motion };
}

function tunnel(height: number, z: number): Piece[] {
  const roof: Piece = { box: [1.6, 0.15, 2], at: [0, height + 0.15, z], color: STONE };
  return [roof, ...[-1.45, 1.45].map((x) => block([0.3, height, 4], x, z))];
}

/** Its pieces are around the origin, and it is approached from +Z. */
function place(name: string, hint: string, [x, z]: [number, number], pieces: Piece[], start: Vec3 = [0, 0, 4]): Place {
  const moved = ([dx, y, dz]: Vec3): Vec3 => [x + dx, y, z + dz];
  return { name, hint, feet: moved(start), pieces: pieces.map((piece) => ({ ...piece, at: moved(piece.at) })) };
}

const SIDES = [-1, 1];

export const FLOOR: Piece = { box: [48, 0.5, 32], at: [0, -0.5, -18], color: 0x7d858f };

export const PLACES: Place[] = [
  place(
    "Stairs",
    "Walk up.",
    [0, -6],
    [
      ...Array.from({ length: 10 }, (_, step) => block([3, 0.2 * (step + 1), 0.3], 0, -0.15 - 0.3 * step)),
      block([3, 2, 3], 0, -4.5),
    ],
  ),
  place("Slopes", "The red one is too steep.", [-8, -6], [ramp(2.4, 0, 20), ramp(0, 0, 40), ramp(-2.4, 0, 55)]),
  place(
    "Crates",
    "They have 5, 40 and 400 kg.",
    [7, -6],
    [crate(-1.6, 0.25, 5), crate(0, 0.4, 40), crate(1.8, 0.6, 400)],
  ),
  place(
    "Platforms",
    "Step on and ride.",
    [17, -6],
    [
      machine([1.3, 0.1, 1.3], [0, 0.12, -1], { drive: (time) => [0, 0, -2.4 * Math.sin(0.8 * time)] }),
      machine([1.3, 0.1, 1.3], [-3.4, 0.12, -1], { drive: (time) => [0, 1.2 * Math.sin(0.8 * time), 0] }),
      machine([1.6, 0.1, 1.6], [4.2, 0.12, -2], { spin: [0, 0.8, 0] }),
    ],
  ),
  place(
    "Seesaw",
    "It tips under your weight.",
    [27, -6],
    [
      {
        box: [1, 0.06, 3],
        at: [0, 0.55, -2],
        rotation: turnBy([0.16, 0, 0]),
        kind: "dynamic",
        mass: 40,
        hinge: 0,
        color: WOOD,
      },
    ],
  ),
  place(
    "Ice and conveyor",
    "Try to stop.",
    [37, -6],
    [
      marked([3, 0.02, 3], [0, 0.02, -2], { grip: 0.08 }, ICE),
      marked([3, 0.05, 1], [0, 0.05, -7], { conveyor: [2, 0, 0] }, MACHINE),
    ],
  ),
  place("Crouch", "Hold crouch (C).", [-17, -6], tunnel(1.4, -2)),
  place(
    "One-way",
    "Jump up through them, and drop (X).",
    [-25, -6],
    [1.2, 2.4, 3.6].map((y) => marked([1.5, 0.05, 1.5], [0, y, -1], { kind: "one_way" }, SPECIAL)),
  ),
  place(
    "Dash",
    "Jump, and dash (Q) across the gap.",
    [-34, -6],
    [block([3, 1, 4], 0, 0), block([3, 1, 3], 0, -10.5), ramp(0, 4.8, 20, 2.95)],
    [0, 1, 1],
  ),
  place("Mantle", "Jump at the ledge.", [0, -26], [block([4, 2.7, 3], 0, -1.5)]),
  place(
    "Ladder",
    "Walk into it.",
    [8, -26],
    [block([3, 5, 3], 0, -1.5), marked([0.5, 2.5, 0.05], [0, 2.5, 0.05], { kind: "ladder" }, WOOD)],
  ),
  place("Hang", "Jump at the ledge, and shimmy.", [-9, -26], [block([6, 3.6, 3], 0, -1.5)]),
  place(
    "Wall jump",
    "Jump from wall to wall.",
    [-19, -26],
    SIDES.map((side) => block([0.6, 7, 4], 1.6 * side, -2)),
  ),
  place("Wall run", "Sprint, and jump along the wall.", [-28, -26], [block([0.5, 5, 16], -0.7, -8)]),
  place("Slide", "Sprint (Shift), then crouch (C).", [18, -26], tunnel(1.35, -3), [0, 0, 8]),
  place(
    "Swim",
    "Crouch dives, and jump rises.",
    [30, -26],
    [
      ...SIDES.flatMap((side) => [
        block([0.4, 2.6, 8.4], 4 * side, -8.7),
        block([7.6, 2.6, 0.4], 0, -8.7 + 4 * side),
        ramp(0, -4.7 + 4.7 * side, 30 * side, 5.2),
      ]),
      // It reaches into the walls and the floor, as faces in one plane would flicker.
      marked([3.9, 1.25, 3.9], [0, 1.05, -8.7], { kind: "water" }, WATER),
    ],
  ),
];
