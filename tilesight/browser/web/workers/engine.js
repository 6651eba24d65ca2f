// The faults that no test of a feature can find, by the engine that has them.

/** @param {string} agent */
const isChrome = (agent) => /Chrome\//.test(agent);
/** @param {string} agent */
export const isApples = (agent) => /AppleWebKit/.test(agent) && !isChrome(agent);

/**
 * @param {{userAgent: string, hardwareConcurrency?: number}} browser
 * @param {object} wasm
 */
export function precautions({ userAgent, hardwareConcurrency = 1 }, wasm = WebAssembly) {
  return {
    // Pyodide's use of wasm-gc crashes iOS 18. The way round it fails with JSPI, which only mended ones have.
    avoidWasmGc: isApples(userAgent) && !("Suspending" in wasm),
    // iOS 26.2 traps when memory grows that several threads share.
    threads: isApples(userAgent) ? 1 : Math.min(2, hardwareConcurrency),
    // Only V8 is known to collect at the sight of a large buffer.
    ballast: isChrome(userAgent),
    keepsCompiled: isChrome(userAgent),
  };
}
