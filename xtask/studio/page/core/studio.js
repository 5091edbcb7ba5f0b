// Holds what the views share: the back end, the draft and the latest findings.

import { Client } from "./client.js";
import { contentOf, readBase64 } from "./content.js";
import { Draft } from "./draft.js";
import { isCancelled, Unreachable } from "./errors.js";
import { latest, Queue } from "./latest.js";

/** How long the files must rest before they are checked, in milliseconds. */
const CHECK_DELAY = 120;

/**
 * @typedef {import("./client.js").AskOptions} AskOptions
 *
 * @typedef {object} StudioEvents
 * @property {null} files The project's content has changed, by an edit or on the disk.
 * @property {null} project Another project has been opened in place of this one.
 * @property {null} checked `result` is new.
 * @property {null} conflict Save has met a file that needs a choice first.
 * @property {Place} go
 * @property {File[]} convert
 * @property {{ path?: string, line?: number }} source
 * @property {string} notice
 * @property {unknown} failure
 * @property {boolean} reachable
 */

export class Studio {
  draft = new Draft();
  client = new Client();
  /**
   * What `check` last said.
   *
   * @type {CheckResult | null}
   */
  result = null;
  /**
   * The theme that every view shows. `null` leaves the choice to the back end.
   *
   * @type {string | null}
   */
  theme = null;
  /** @type {Backend | null} */
  #backend = null;
  #events = new EventTarget();
  /** Edits, undo and redo take turns, so that each starts from the last one's result. */
  #edits = new Queue();
  #saves = new Queue();
  #checkTimer = 0;
  #isReachable = true;

  /** @param {(studio: Studio) => Promise<Backend>} connect */
  static async start(connect) {
    const studio = new Studio();
    studio.#backend = await connect(studio);
    studio.draft.addEventListener("edit", () => studio.filesChanged());
    studio.on("project", () => {
      studio.theme = null;
    });
    studio.#check();
    return studio;
  }

  /** Whether a request is under way, or a check is still to come. */
  get isBusy() {
    return this.client.work.size > 0 || this.#checkTimer !== 0;
  }

  get backend() {
    if (this.#backend === null) {
      throw new Error("The back end is not connected yet.");
    }
    return this.#backend;
  }

  /**
   * @template {keyof StudioEvents} K
   * @param {K} type
   * @param {(detail: StudioEvents[K]) => void} listener
   * @param {AbortSignal} [signal] Removes the listener.
   */
  on(type, listener, signal) {
    const unwrap = (/** @type {Event} */ event) =>
      listener(/** @type {CustomEvent} */ (event).detail);
    this.#events.addEventListener(type, unwrap, { signal });
  }

  /**
   * @template {keyof StudioEvents} K
   * @param {K} type
   * @param {StudioEvents[K]} detail
   */
  emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /**
   * Asks the back end about the project, as it is with the unsaved edits.
   *
   * @template {ActionName} K
   * @param {K} name
   * @param {Actions[K]["args"]} args
   * @param {AskOptions} [options]
   * @returns {Promise<Actions[K]["answer"]>}
   */
  async ask(name, args, options = {}) {
    /** @type {Map<string, Content | null>} */
    const files = new Map(this.backend.savedFiles(options.committed ?? false));
    for (const [path, { content }] of options.committed ? [] : this.draft.files) {
      files.set(path, content);
    }
    const answer = await this.client.ask(this.backend, files, name, args, options);
    return /** @type {Actions[K]["answer"]} */ (answer);
  }

  /**
   * Has the back end make an edit, and keeps the changed files as a step that can be undone.
   *
   * @template {EditName} K
   * @param {string} label Completes "Undo …".
   * @param {K} name
   * @param {Actions[K]["args"]} args
   * @param {AskOptions & { gesture?: unknown }} [options]
   * @returns {Promise<Actions[K]["answer"]>}
   */
  edit(label, name, args, options = {}) {
    return this.#edits.add(async () => {
      const answer = await this.ask(name, args, { lane: "edit", ...options });
      this.draft.apply({ label, changes: answer.changes, gesture: options.gesture });
      return answer;
    });
  }

  /**
   * Runs something that changes the draft, once the edits before it are done.
   *
   * @param {(draft: Draft) => void} change
   */
  afterEdits(change) {
    return this.#edits.add(() => change(this.draft));
  }

  save() {
    return this.#edits.add(() => this.#saves.add(() => this.backend.save()));
  }

  /** @param {() => Promise<void>} task */
  whileNotSaving(task) {
    return this.#saves.add(task);
  }

  /**
   * Reads files that the user has dropped or chosen. One that is too large is refused unread.
   *
   * @param {File[]} files
   * @returns {Promise<Map<string, Content>>}
   */
  async readDropped(files) {
    const dropped = new Map();
    for (const file of files) {
      await this.ask("project/admit", { path: file.name, size: file.size }, { lane: "detail" });
      dropped.set(file.name, contentOf(await readBase64(file)));
    }
    return dropped;
  }

  filesChanged() {
    this.emit("files", null);
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => {
      this.#checkTimer = 0;
      this.#check();
    }, CHECK_DELAY);
  }

  #check = latest(async () => {
    try {
      this.result = await this.ask("project/check", {}, { lane: "check", label: "Checking" });
      this.emit("checked", null);
    } catch (error) {
      this.fail(error);
    }
  });

  /**
   * Tells the user that something has been done.
   *
   * @param {string} text
   */
  notify(text) {
    this.emit("notice", text);
  }

  /**
   * Tells the user why something could not be done, unless it was cancelled.
   *
   * @param {unknown} error
   */
  fail(error) {
    if (error instanceof Unreachable) {
      this.setReachable(false);
    } else if (!isCancelled(error)) {
      this.emit("failure", error);
    }
  }

  /** @param {boolean} isReachable */
  setReachable(isReachable) {
    if (isReachable !== this.#isReachable) {
      this.#isReachable = isReachable;
      this.emit("reachable", isReachable);
    }
  }
}
