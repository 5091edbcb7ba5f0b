// What the page and a worker send each other. A worker has one request at a time.

interface ToWorker {
  /** The worker instantiates this on its first request. */
  module: WebAssembly.Module;
  /** A `StudioRequest`, as JSON. */
  request: string;
}

type FromWorker =
  | { progress: { verb: string; done: number; total: number } }
  /** A `StudioReply`, as JSON, and how much memory the worker has grown to. */
  | { reply: string; memoryBytes: number }
  /** The worker cannot be used again, for this reason. */
  | { crashed: string };

/** What the worker that loads the engine sends. */
type FromLoader = { fraction: number } | { engine: ArrayBuffer } | { failed: string };
