// The buffer of numbers in a module's memory. `rust/host/src/slots.rs` is its other end.

import type { Quat, Vec3, Vec3Like } from "./vector.js";

const LENGTH = 2048;

/** A vector that may be written to. */
export type Writable = [number, number, number];

export class Slots {
  private numbers: Float64Array;
  private at = 0;

  constructor(
    private readonly memory: { buffer: ArrayBufferLike },
    private readonly address: number,
  ) {
    this.numbers = new Float64Array(0);
  }

  /** Slots of their own that hold `numbers`. */
  static of(numbers: readonly number[]): Slots {
    const all = new Float64Array(LENGTH);
    all.set(numbers);
    return new Slots(all, 0).start();
  }

  /** Goes to the beginning. Call it after each call into the module, which may have grown its memory. */
  start(): this {
    if (this.numbers.length === 0) this.numbers = new Float64Array(this.memory.buffer, this.address, LENGTH);
    this.at = 0;
    return this;
  }

  number(): number {
    return this.numbers[this.at++] as number;
  }

  /** A count or a code. */
  whole(): number {
    return (this.numbers[this.at++] as number) | 0;
  }

  flag(): boolean {
    return this.numbers[this.at++] === 1;
  }

  optional(): number | undefined {
    return this.flag() ? this.number() : undefined;
  }

  /** It is written `into` a vector that is given. */
  vector(into?: Vec3): Vec3 {
    const { numbers, at } = this;
    this.at += 3;
    if (!into) return [numbers[at] as number, numbers[at + 1] as number, numbers[at + 2] as number];
    for (let axis = 0; axis < 3; axis++) (into as Writable)[axis] = numbers[at + axis] as number;
    return into;
  }

  /** Reads a vector `into` one of an engine's. */
  point<T extends { x: number; y: number; z: number }>(into: T): T {
    into.x = this.numbers[this.at++] as number;
    into.y = this.numbers[this.at++] as number;
    into.z = this.numbers[this.at++] as number;
    return into;
  }

  quaternion(): Quat {
    return [this.number(), this.number(), this.number(), this.number()];
  }

  optionalVector(into?: Vec3): Vec3 | undefined {
    return this.flag() ? this.vector(into) : undefined;
  }

  oneOf<T>(all: readonly [T, ...T[]]): T {
    return all[this.whole()] ?? all[0];
  }

  list<T>(read: (slots: this) => T): T[] {
    return Array.from({ length: this.whole() }, () => read(this));
  }

  text(): string {
    return new TextDecoder().decode(new Uint8Array(this.memory.buffer, this.number(), this.number()));
  }

  put(value: number): this {
    this.numbers[this.at++] = value;
    return this;
  }

  /** Puts the next `count` numbers of `other`. */
  copy(other: Slots, count: number): this {
    for (let left = count; left > 0; left--) this.numbers[this.at++] = other.numbers[other.at++] as number;
    return this;
  }

  putFlag(value: unknown): this {
    this.numbers[this.at++] = value ? 1 : 0;
    return this;
  }

  putOptional(value: number | undefined | null): this {
    return value === undefined || value === null ? this.putFlag(false) : this.putFlag(true).put(value);
  }

  /** What is missing of it is NaN, which the core refuses by name. */
  putVector(vector: Vec3Like): this {
    if ("x" in vector) return this.putPoint(vector);
    this.numbers[this.at++] = vector[0];
    this.numbers[this.at++] = vector[1];
    this.numbers[this.at++] = vector[2];
    return this;
  }

  putPoint(point: { readonly x: number; readonly y: number; readonly z: number }): this {
    this.numbers[this.at++] = point.x;
    this.numbers[this.at++] = point.y;
    this.numbers[this.at++] = point.z;
    return this;
  }

  putQuaternion([x, y, z, w]: Quat): this {
    return this.put(x).put(y).put(z).put(w);
  }

  putOptionalVector(vector: Vec3Like | undefined | null): this {
    return vector ? this.putFlag(true).putVector(vector) : this.putFlag(false);
  }

  putOneOf<T>(all: readonly T[], value: T): this {
    const index = all.indexOf(value);
    if (index < 0) throw new RangeError(`${String(value)} must be one of ${all.join(", ")}`);
    return this.put(index);
  }
}
