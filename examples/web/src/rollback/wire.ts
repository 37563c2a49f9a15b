// The messages, and a network that delays and loses them.

import type { Input, Vec3 } from "surefoot";
import type { CompactSnapshot } from "surefoot/storage";

import type { CrateState } from "./game.js";

/** In ticks. */
export const DELAY = 6;
const LOSS = 0.05;

/** The latest inputs, from that of the tick `first` on. Each is sent several times, so that a loss does no harm. */
export interface Commands {
  first: number;
  inputs: (Input & { movement: Vec3 })[];
}

/** How the server's world was after a tick. */
export interface Update {
  tick: number;
  player: CompactSnapshot;
  crates: CrateState[];
}

/** A packet is some numbers of four bytes, and some bytes. */
type Packet = [Float32Array, Uint8Array];

function inGroups(numbers: number[], size: number): number[][] {
  return Array.from({ length: numbers.length / size }, (_, index) => numbers.slice(index * size, (index + 1) * size));
}

function vector([x = 0, y = 0, z = 0]: number[]): Vec3 {
  return [x, y, z];
}

export function packCommands({ first, inputs }: Commands): Packet {
  const movements = inputs.flatMap(({ movement }) => movement);
  return [Float32Array.of(first, ...movements), Uint8Array.from(inputs, ({ jump }) => Number(jump))];
}

export function readCommands([[first = 0, ...movements], jumps]: Packet): Commands {
  const inputs = inGroups(movements, 3).map((way, index) => ({ movement: vector(way), jump: jumps[index] === 1 }));
  return { first, inputs };
}

export function packUpdate({ tick, player: { position, velocity, bytes }, crates }: Update): Packet {
  return [Float32Array.of(tick, ...position, ...velocity, ...crates.flat()), bytes];
}

export function readUpdate([[tick = 0, ...numbers], bytes]: Packet): Update {
  const player = { position: vector(numbers), velocity: vector(numbers.slice(3)), bytes };
  return { tick, player, crates: inGroups(numbers.slice(6), 14) };
}

export class Wire {
  bytes = 0;
  private packets: { arrival: number; packet: Packet }[] = [];

  constructor(private seed: number) {}

  send(now: number, packet: Packet): void {
    this.bytes += packet[0].byteLength + packet[1].byteLength;
    this.seed = (this.seed * 48271) % 0x7fffffff;
    if (this.seed / 0x7fffffff >= LOSS) this.packets.push({ arrival: now + DELAY, packet });
  }

  receive(now: number): Packet[] {
    const due = this.packets.filter(({ arrival }) => arrival <= now);
    this.packets = this.packets.slice(due.length);
    return due.map(({ packet }) => packet);
  }
}
