// The world of the Rust benchmark `crowd`: rolling hills as one mesh, with a low box beside each character.

import type { Vec3 } from "surefoot/internal/vector";

import type { Prop } from "../stage.js";

export const DT = 1 / 60;
const SPACING = 4;

function height(x: number, z: number): number {
  return 0.5 * Math.sin(0.4 * x) * Math.cos(0.3 * z);
}

/** Where the feet of `count` characters start. */
export function starts(count: number): Vec3[] {
  const columns = Math.ceil(Math.sqrt(count));
  const along = (cell: number): number => SPACING * (cell - (columns - 1) / 2);
  return Array.from({ length: count }, (_, index) => {
    const [x, z] = [along(index % columns), along(Math.floor(index / columns))];
    return [x, height(x, z) + 0.05, z];
  });
}

export function props(count: number): Prop[] {
  const side = SPACING * Math.ceil(Math.sqrt(count)) + 20;
  const row = side + 1;
  const vertices = Array.from({ length: row * row }, (_, index): Vec3 => {
    const [x, z] = [(index % row) - side / 2, Math.floor(index / row) - side / 2];
    return [x, height(x, z), z];
  });
  const cells = Array.from({ length: row * side }, (_, index) => index).filter((index) => index % row !== side);
  const triangles = cells.flatMap((i): Vec3[] => [
    [i, i + row, i + 1],
    [i + 1, i + row, i + row + 1],
  ]);
  const boxes = starts(count).map(([x, , z]): Prop => ({
    box: [0.5, 0.5, 0.5],
    at: [x + 1.5, height(x + 1.5, z + 1) - 0.25, z + 1],
  }));
  return [{ mesh: { vertices, triangles }, at: [0, 0, 0] }, ...boxes];
}

export interface Steering {
  movement: [number, number, number];
  jump: boolean;
}

/** Each runs in a circle, and jumps every three seconds. */
export function steer(into: Steering, index: number, tick: number): Steering {
  into.movement[0] = Math.cos(4 * tick * DT + index);
  into.movement[2] = Math.sin(4 * tick * DT + index);
  into.jump = (tick + 7 * index) % 180 < 6;
  return into;
}
