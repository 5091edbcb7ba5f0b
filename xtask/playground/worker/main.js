// Runs the engine, and answers the page's requests one at a time.

import instantiate, { Engine } from "./engine.js";
import { panic, tell } from "./host.js";

/** @type {{ engine: Engine, memory: WebAssembly.Memory } | null} */
let started = null;

addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    started ??= await start(data.module);
    const reply = started.engine.answer(data.request);
    tell({ reply, memoryBytes: started.memory.buffer.byteLength });
  } catch (error) {
    tell({ crashed: explain(error) });
  }
});

/** @param {WebAssembly.Module} module */
async function start(module) {
  const { memory } = await instantiate({ module_or_path: module });
  return { engine: new Engine(), memory };
}

/** @param {unknown} error */
function explain(error) {
  if (panic !== null) {
    return `gridsprite has a bug: it ${panic}`;
  }
  // A failed allocation traps without a panic. The browser's own limits throw a `RangeError`.
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
    const advice = "Try smaller files, or the command line.";
    return `gridsprite ran out of memory in this browser (${error.message}). ${advice}`;
  }
  return `gridsprite stopped: ${error}`;
}
