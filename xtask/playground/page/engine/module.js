// Downloads and compiles the WebAssembly module, which all workers share.

import { h } from "../core/dom.js";
import { fetchFile } from "../site.js";

const GZIP_SIGNATURE = 0x1f8b;

/** Loads the module, and shows how far that has come under the page's first words. */
export async function loadModule() {
  if (typeof WebAssembly === "undefined") {
    throw new Error("This browser has WebAssembly turned off.");
  }
  const bar = h("progress", { "aria-label": "Loading" });
  document.querySelector(".starting")?.append(bar);

  const response = await fetchFile("worker/engine.wasm.gz");
  const total = Number(response.headers.get("Content-Length"));
  let loaded = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(piece, output) {
      loaded += piece.length;
      if (total > 0) {
        bar.value = loaded / total;
      }
      output.enqueue(piece);
    },
  });
  const file = await new Response(response.body?.pipeThrough(counter)).blob();
  return WebAssembly.compile(await decompressed(file));
}

/**
 * Some hosts declare a `.gz` file's encoding, and then the browser has decompressed it already.
 *
 * @param {Blob} file
 */
async function decompressed(file) {
  if (new DataView(await file.slice(0, 2).arrayBuffer()).getUint16(0) !== GZIP_SIGNATURE) {
    return file.arrayBuffer();
  }
  return new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
