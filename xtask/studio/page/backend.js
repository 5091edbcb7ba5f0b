// The back end of `gridsprite studio`: a server on this machine, with the project on its disk.
// The playground replaces this file with its own.

import { h } from "./core/dom.js";
import { ActionFailed, Unreachable } from "./core/errors.js";

/** How long to wait between two looks at the disk, in milliseconds. */
const POLL_INTERVAL = 200;

/**
 * @typedef {import("./core/studio.js").Studio} Studio
 * @typedef {{ name: string, stamp: string, saved: Record<string, Base64 | null> | null }} Polled
 */

/** @type {(studio: Studio) => Promise<Backend>} */
export async function connect(studio) {
  const server = new Server(studio);
  await server.poll();
  server.watch();
  return server;
}

/** @implements {Backend} */
class Server {
  words = { save: "Save", unsaved: "unsaved file", committed: "Last commit" };
  canAlwaysSave = false;
  element = h("span.project-name");
  #studio;
  /** Sums up the state of the project's files at the last poll. */
  #stamp = "";
  /** The draft's list of files, and what each was made from, at the last poll. */
  #checked = "";

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /** @type {Backend["send"]} */
  send(request, { committed, signal, onProgress }) {
    return post(committed ? "ask-commit" : "ask", request, signal, onProgress);
  }

  savedFiles() {
    return new Map();
  }

  async save() {
    const { draft } = this.#studio;
    await this.poll();
    if (draft.conflicts.size > 0) {
      this.#studio.emit("conflict", null);
      return;
    }
    const changes = draft.changes();
    if (changes.length === 0) {
      return;
    }
    answerOf(await post("save", { changes }));
    draft.markSaved(changes);
    const names = changes.map(({ path, after }) => (after === null ? `${path} (removed)` : path));
    this.#studio.notify(`Saved ${names.join(", ")}`);
  }

  /** Looks at the disk, and tells the studio if a file has changed there. */
  async poll() {
    const { draft } = this.#studio;
    const bases = draft.basesKey();
    const stamp = bases === this.#checked ? this.#stamp : null;
    const reply = await post("poll", { stamp, paths: [...draft.files.keys()] });
    const polled = /** @type {Polled} */ (answerOf(reply));
    // After a save or a first edit, the answer may be about other files. The next poll has them.
    if (bases !== draft.basesKey()) {
      return;
    }
    const isNew = this.#stamp !== "" && polled.stamp !== this.#stamp;
    this.#stamp = polled.stamp;
    this.#checked = bases;
    if (this.element.textContent !== polled.name) {
      this.element.textContent = polled.name;
      document.title = `${polled.name} · gridsprite studio`;
    }
    if (polled.saved !== null) {
      draft.compareWithDisk(new Map(Object.entries(polled.saved)));
    }
    if (isNew) {
      this.#studio.filesChanged();
    }
  }

  async watch() {
    for (let pause = POLL_INTERVAL; ; ) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      const start = performance.now();
      try {
        // This waits for a save, which would otherwise look like somebody else's.
        await this.#studio.whileNotSaving(() => this.poll());
        this.#studio.setReachable(true);
      } catch (error) {
        this.#studio.setReachable(!(error instanceof Unreachable));
      }
      // A huge project is polled less often, so that watching never takes a whole core.
      pause = Math.min(Math.max(POLL_INTERVAL, 4 * (performance.now() - start)), 3000);
    }
  }
}

/** @param {StudioReply} reply */
function answerOf(reply) {
  if ("answer" in reply) {
    return reply.answer;
  }
  throw new ActionFailed("failed" in reply ? reply.failed : []);
}

/**
 * Posts JSON, and reads the lines that come back: any progress, and then the reply.
 *
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @param {(progress: StepProgress) => void} [onProgress]
 * @returns {Promise<StudioReply>}
 */
async function post(route, body, signal, onProgress) {
  const request = { method: "POST", body: new Blob([JSON.stringify(body)]), signal };
  const response = await fetch(route, request).catch((error) => {
    throw signal?.aborted ? error : new Unreachable();
  });
  if (response.status === 403) {
    throw new Unreachable();
  }
  if (!response.ok || response.body === null) {
    throw new Error(await response.text());
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  /** @type {StudioReply | undefined} */
  let reply;
  let line = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const [first, ...others] = piece.value.split("\n");
    line += first;
    for (const next of others) {
      const message = JSON.parse(line);
      if ("progress" in message) {
        onProgress?.(message.progress);
      } else {
        reply = message;
      }
      line = next;
    }
  }
  if (reply === undefined) {
    throw new Error("gridsprite stopped before it had an answer. Its terminal may say why.");
  }
  return reply;
}
