// Sends an action to the back end, with the files that it needs, and tracks it while it runs.

import { ActionFailed } from "./errors.js";

/**
 * @typedef {object} AskOptions
 * @property {Lane} [lane] By default, "view".
 * @property {ReadonlyMap<string, Content>} [dropped] Files that are no part of the project.
 * @property {boolean} [committed] Asks about the last commit, without the unsaved edits.
 * @property {AbortSignal} [signal]
 * @property {string} [label] Says what is being done, if it takes long enough to need saying.
 *
 * @typedef {object} Work
 * @property {string} label
 * @property {number} start
 * @property {StepProgress | null} progress
 * @property {() => void} cancel
 */

/** Emits "work" when a request starts, ends or makes progress. */
export class Client extends EventTarget {
  /**
   * The requests that are under way, oldest first.
   *
   * @type {Set<Work>}
   */
  work = new Set();
  /**
   * The contents that have been sent on each lane.
   *
   * @type {Map<Lane, WeakSet<Content>>}
   */
  #sent = new Map();

  /**
   * @param {Backend} backend
   * @param {ReadonlyMap<string, Content | null>} files The files to lay over the back end's own.
   * @param {string} name
   * @param {object} args
   * @param {AskOptions} options
   * @returns {Promise<unknown>}
   */
  async ask(backend, files, name, args, options) {
    const { lane = "view", dropped = new Map(), committed = false, label = "Working" } = options;
    const controller = new AbortController();
    const signal = AbortSignal.any([controller.signal, options.signal ?? controller.signal]);
    /** @type {Work} */
    const work = {
      label,
      start: performance.now(),
      progress: null,
      cancel: () => controller.abort(),
    };
    const onProgress = (/** @type {StepProgress} */ progress) => {
      work.progress = progress;
      this.dispatchEvent(new Event("work"));
    };
    const [area, action] = name.split("/");
    const send = () => {
      const [draft, others] = [files, dropped].map((it) => this.#listed(it, lane));
      const request = { draft, dropped: others, ask: { ...args, area, action } };
      return backend.send(request, { lane, committed, signal, onProgress });
    };

    this.work.add(work);
    this.dispatchEvent(new Event("work"));
    try {
      let reply = await send();
      if ("resend" in reply) {
        this.#sent.delete(lane);
        reply = await send();
      }
      signal.throwIfAborted();
      if ("answer" in reply) {
        return reply.answer;
      }
      throw new ActionFailed("failed" in reply ? reply.failed : []);
    } finally {
      this.work.delete(work);
      this.dispatchEvent(new Event("work"));
    }
  }

  /**
   * Lists files for a request. Bytes that the lane has had before are left out.
   *
   * @param {ReadonlyMap<string, Content | null>} files
   * @param {Lane} lane
   * @returns {SentFile[]}
   */
  #listed(files, lane) {
    const sent = this.#sent.get(lane) ?? new WeakSet();
    this.#sent.set(lane, sent);
    return [...files].map(([path, content]) => {
      if (content === null) {
        return { path, blob: null };
      }
      const blob = sent.has(content) ? { id: content.id } : content;
      sent.add(content);
      return { path, blob };
    });
  }
}
