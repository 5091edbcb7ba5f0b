// Hears what the engine reports while it works. `src/engine.rs` imports these functions.

/** The least time between two counts of one step, in milliseconds. */
const PROGRESS_INTERVAL = 50;

let last = { verb: "", time: 0 };

/**
 * The message of the engine's panic, if it has had one.
 *
 * @type {string | null}
 */
export let panic = null;

/** @param {FromWorker} message */
export function tell(message) {
  postMessage(message);
}

/**
 * @param {string} verb
 * @param {number} done
 * @param {number} total
 */
export function reportProgress(verb, done, total) {
  const time = performance.now();
  if (verb !== last.verb || time - last.time >= PROGRESS_INTERVAL) {
    last = { verb, time };
    tell({ progress: { verb, done, total } });
  }
}

/** @param {string} message */
export function reportPanic(message) {
  panic = message;
}
