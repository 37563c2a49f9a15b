import { turnBy } from "surefoot/internal/vector";
import type { Vec3 } from "surefoot/internal/vector";

import type { Prop } from "../stage.js";

export interface Piece extends Prop {
  box: Vec3;
  color: number;
  /** A kinematic piece's velocity at a time. */
  drive?: (time: number) => Vec3;
}

const STONE = 0xb0b6c0;

function ramp(x: number, degrees: number): Piece {
  const angle = (degrees * Math.PI) / 180;
  const at: Vec3 = [x, 2.5 * Math.sin(angle) - 0.1, -6 - 2.5 * Math.cos(angle)];
  return { box: [1, 0.1, 2.5], at, rotation: turnBy([angle, 0, 0]), color: degrees <= 45 ? 0x70b278 : 0xd6685c };
}

function step(number: number): Piece {
  return { box: [1.5, 0.1 * number, 0.15], at: [0, 0.1 * number, -5.85 - 0.3 * number], color: STONE };
}

function crate(x: number, half: number, mass: number): Piece {
  return { box: [half, half, half], at: [x, half, -5], kind: "dynamic", mass, color: 0xd6a45c };
}

/** The player starts at the origin, facing −Z. */
export const LEVEL: Piece[] = [
  { box: [30, 0.5, 30], at: [0, -0.5, 0], color: 0x7d858f },
  ...Array.from({ length: 10 }, (_, index) => step(index + 1)),
  { box: [1.5, 1, 1.5], at: [0, 1, -10.5], color: STONE },
  { box: [1.5, 1, 1.5], at: [12, 1, -10.5], color: STONE },
  {
    box: [1.2, 0.1, 1.2],
    at: [2.9, 1.9, -10.5],
    kind: "kinematic",
    color: 0x568ed6,
    drive: (time) => [2.5 * Math.sin(0.8 * time), 0, 0],
  },
  ...[ramp(-3.4, 20), ramp(-5.8, 40), ramp(-8.2, 55)],
  ...[crate(2.8, 0.25, 5), crate(4.1, 0.4, 40), crate(5.8, 0.6, 400)],
];
