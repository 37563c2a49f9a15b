import type { Vec3 } from "./vector.js";

/** Reads a list of numbers from WebAssembly in order. */
export class Reader {
  private next = 0;

  constructor(private readonly numbers: ArrayLike<number>) {}

  get isDone(): boolean {
    return this.next >= this.numbers.length;
  }

  number(): number {
    return this.numbers[this.next++] ?? NaN;
  }

  /** NaN stands for nothing. */
  optional(): number | undefined {
    const value = this.number();
    return Number.isNaN(value) ? undefined : value;
  }

  flag(): boolean {
    return this.number() === 1;
  }

  vector(): Vec3 {
    return [this.number(), this.number(), this.number()];
  }

  oneOf<T>(all: readonly [T, ...T[]]): T {
    return all[this.number()] ?? all[0];
  }
}
