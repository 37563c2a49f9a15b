// One of the WebAssembly modules, and the calls into it.

import { FAILED } from "./bridge.js";
import type { Bridge } from "./bridge.js";
import { NO_ROOM, SurefootError, describe } from "./error.js";
import { Slots } from "./slots.js";

/** An export. It takes and gives whole numbers, such as addresses; all else goes through the slots. */
export type Export = (first?: number, second?: number, third?: number) => number;
export type Source = BufferSource | URL | string | Response | WebAssembly.Module;

type Common = "slots" | "bytes_new" | "bytes_data" | "bytes_length" | "bytes_free";

async function compile(source: Source): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof URL && source.protocol === "file:" && typeof process === "object")
    return WebAssembly.compile(await process.getBuiltinModule("node:fs/promises").readFile(source));
  const found = source instanceof URL || typeof source === "string" ? await fetch(source) : source;
  if (!(found instanceof Response)) return WebAssembly.compile(found);
  if (!found.ok) throw new Error(`${found.url} gave the status ${String(found.status)}`);
  return WebAssembly.compile(await found.arrayBuffer());
}

export class Module<Name extends string> {
  readonly slots: Slots;
  /** Where the module's own calls go at the moment. */
  bridge: Bridge | undefined;

  private constructor(readonly exports: Record<Name | Common, Export> & { memory: WebAssembly.Memory }) {
    this.slots = new Slots(exports.memory, exports.slots());
  }

  static async load<Name extends string>(source: Source): Promise<Module<Name>> {
    try {
      const call = (method: number): number => module.bridge?.call(method, module.slots) ?? FAILED;
      const { exports } = await WebAssembly.instantiate(await compile(source), { surefoot: { call } });
      const module: Module<Name> = new Module(exports as Module<Name>["exports"]);
      return module;
    } catch (cause) {
      const advice = "serve the package's `.wasm` file yourself, and pass its address";
      throw new SurefootError(`the WebAssembly could not be loaded (${String(cause)}): ${advice}`, { cause });
    }
  }

  /** Calls an export with the arguments that are in the slots and a `bridge` to answer it. Returns its answer. */
  call(bridge: Bridge | undefined, work: Export, first?: number, second?: number, third?: number): Slots {
    const outer = this.bridge;
    this.bridge = bridge;
    let status: number;
    try {
      status = work(first, second, third);
    } finally {
      this.bridge = outer;
    }
    const thrown = bridge?.takeThrown();
    if (!status) return this.slots.start();
    const message = describe(status, this.slots);
    const error = new SurefootError(thrown ? `${message} (${String(thrown.cause)})` : message, thrown);
    error.isNoRoom = status === NO_ROOM;
    throw error;
  }

  /** Copies `bytes` into the module, for an export that takes them over. */
  give(bytes: Uint8Array): number {
    const address = this.exports.bytes_new(bytes.length);
    this.view(address).set(bytes);
    return address;
  }

  /** Takes over the bytes that an export has answered with. */
  take(address: number): Uint8Array {
    const bytes = this.view(address).slice();
    this.exports.bytes_free(address);
    return bytes;
  }

  private view(address: number): Uint8Array {
    const { memory, bytes_data, bytes_length } = this.exports;
    return new Uint8Array(memory.buffer, bytes_data(address) >>> 0, bytes_length(address));
  }
}
