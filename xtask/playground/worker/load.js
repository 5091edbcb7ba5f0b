// Downloads and decompresses the engine, and gives its bytes to the page.

import instantiate, { unpack } from "./unpacker.js";

/** @type {(message: FromLoader, transfer?: Transferable[]) => void} */
const tell = (message, transfer = []) => postMessage(message, transfer);

try {
  const [packed] = await Promise.all([downloadEngine(), startUnpacker()]);
  const { buffer } = unpack(new Uint8Array(packed));
  tell({ engine: buffer }, [buffer]);
} catch (error) {
  tell({ failed: String(error) });
}

async function startUnpacker() {
  const response = await fetchFile("unpacker.wasm");
  // Given bytes, it does not mind which media type the host gives WebAssembly.
  await instantiate({ module_or_path: await response.arrayBuffer() });
}

async function downloadEngine() {
  const response = await fetchFile("engine.streams.lz");
  const total = Number(response.headers.get("Content-Length"));
  let loaded = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(piece, output) {
      loaded += piece.length;
      if (total > 0) {
        tell({ fraction: loaded / total });
      }
      output.enqueue(piece);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
}

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(name);
  if (!response.ok) {
    throw new Error(`${name} has status ${response.status}`);
  }
  return response;
}
