import binaryen from "binaryen";

/** Rust's ways into a panic, and its formatting. With nowhere to print to, a panic only words a message and then traps. */
const UNUSED =
  /4core9panicking|4core3fmt|core\.\.fmt|flt2dec|(unwrap|expect)_failed|_fail\d*(17h|$)|handle_alloc_error|capacity_overflow|panic_already/;

/** Binaryen's types lack it. */
const { setBody } = /** @type {{ Function: { setBody: (of: number, body: number) => void } }} */ (
  /** @type {unknown} */ (binaryen)
).Function;

/**
 * For a module that formats nothing, as its errors are worded in JavaScript.
 * @param {binaryen.Module} module
 * @returns {void}
 */
export function dropMessages(module) {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const each = module.getFunctionByIndex(index);
    if (UNUSED.test(binaryen.getFunctionInfo(each).name)) setBody(each, module.unreachable());
  }
}

/**
 * Makes a module small, and drops its names once `prepare` has seen them.
 * @param {Uint8Array} bytes
 * @param {(module: binaryen.Module) => void} [prepare]
 * @returns {Uint8Array}
 */
export function optimise(bytes, prepare) {
  const module = binaryen.readBinary(bytes);
  prepare?.(module);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  binaryen.setLowMemoryUnused(true);
  binaryen.setZeroFilledMemory(true);
  module.optimize();
  module.optimize();
  // Functions of one kind are alike, and compress better side by side.
  module.runPasses(["reorder-functions-by-name", "strip-debug", "strip-producers"]);
  return module.emitBinary();
}
