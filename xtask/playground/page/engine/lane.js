// Runs one lane's requests in turn, in a worker of its own.

import { Queue } from "../core/latest.js";
import { addressOf, GONE } from "../site.js";

/** How long a cancelled request may go on, in milliseconds. Most end sooner than a worker starts. */
const GRACE = 100;
/** WebAssembly's memory never shrinks, so a worker that has grown past this is replaced. */
const MOST_IDLE_BYTES = 512 << 20;

export class WorkerLane {
  #module;
  #queue = new Queue();
  /** @type {Worker | null} */
  #worker = null;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {StudioRequest} request
   * @param {SendOptions} options
   * @returns {Promise<StudioReply>} Rejects as soon as the request is cancelled.
   */
  send(request, options) {
    const { signal } = options;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const cancel = () => reject(signal.reason);
      signal.addEventListener("abort", cancel);
      this.#queue
        .add(() => this.#run(request, options))
        .then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", cancel));
    });
  }

  /**
   * Settles once the worker is free again, or gone. Its successor lacks the files that it was sent,
   * and asks for them.
   *
   * @param {StudioRequest} request
   * @param {SendOptions} options
   * @returns {Promise<StudioReply>}
   */
  async #run(request, { signal, onProgress }) {
    signal.throwIfAborted();
    this.#worker ??= new Worker(addressOf("worker/main.js"), { type: "module" });
    const worker = this.#worker;
    const done = new AbortController();
    let timer = 0;
    try {
      /** @type {{ reply: string, memoryBytes: number }} */
      const { reply, memoryBytes } = await new Promise((resolve, reject) => {
        const giveUp = () => {
          timer = setTimeout(() => reject(signal.reason), GRACE);
        };
        signal.addEventListener("abort", giveUp, { signal: done.signal });
        worker.onerror = () => reject(new Error(GONE));
        worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
          if ("progress" in data) {
            onProgress(data.progress);
          } else if ("crashed" in data) {
            reject(new Error(data.crashed));
          } else {
            resolve(data);
          }
        };
        /** @type {ToWorker} */
        const message = { module: this.#module, request: JSON.stringify(request) };
        worker.postMessage(message);
      });
      if (memoryBytes > MOST_IDLE_BYTES) {
        this.#stop();
      }
      return JSON.parse(reply);
    } catch (error) {
      this.#stop();
      throw error;
    } finally {
      clearTimeout(timer);
      done.abort();
    }
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = null;
  }
}
