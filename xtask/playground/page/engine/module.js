// Loads and compiles the engine's WebAssembly module, which all lanes share.

import { h } from "../core/dom.js";
import { addressOf, GONE } from "../site.js";

/** Loads the module, and shows how far that has come under the page's first words. */
export async function loadModule() {
  if (typeof WebAssembly === "undefined") {
    throw new Error("This browser has WebAssembly turned off.");
  }
  const bar = h("progress", { "aria-label": "Loading" });
  document.querySelector(".starting")?.append(bar);

  const loader = new Worker(addressOf("worker/load.js"), { type: "module" });
  /** @type {Promise<ArrayBuffer>} */
  const engine = new Promise((resolve, reject) => {
    loader.onerror = () => reject(new Error(GONE));
    loader.onmessage = (/** @type {MessageEvent<FromLoader>} */ { data }) => {
      if ("fraction" in data) {
        bar.value = data.fraction;
      } else if ("engine" in data) {
        resolve(data.engine);
      } else {
        reject(new Error(`${GONE} (${data.failed})`));
      }
    };
  });
  return WebAssembly.compile(await engine.finally(() => loader.terminate()));
}
