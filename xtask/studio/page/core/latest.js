// Keeps a stream of requests from piling up.

/**
 * Wraps a task so that only one run is under way. Calls that come during a run are answered by one
 * more run after it. A drag thus goes as fast as the back end can, and ends on its last position.
 *
 * @param {() => Promise<void>} task It reads what to do as it starts, and handles its own errors.
 * @returns {() => Promise<void>} Resolves once a run that began after the call has ended.
 */
export function latest(task) {
  /** @type {Promise<void> | null} */
  let running = null;
  /** @type {Promise<void> | null} */
  let waiting = null;
  /** @returns {Promise<void>} */
  const run = () => {
    if (running === null) {
      running = task().finally(() => {
        running = null;
      });
      return running;
    }
    const again = () => {
      waiting = null;
      return run();
    };
    waiting ??= running.then(again, again);
    return waiting;
  };
  return run;
}

/** Runs tasks one after another, in the order in which they are given. */
export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @template T
   * @param {() => T | Promise<T>} task
   * @returns {Promise<T>}
   */
  add(task) {
    const result = this.#last.then(task);
    this.#last = result.catch(() => {});
    return result;
  }
}
