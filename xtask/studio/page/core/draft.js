// Holds the unsaved edits, and the history by which they are undone. It knows only files and bytes.

import { contentOf } from "./content.js";

/**
 * @typedef {object} DraftFile
 * @property {Content | null} content `null` if the file is to be removed.
 * @property {Base64 | null} base What the saved file held when it was first edited.
 *
 * @typedef {object} Step
 * @property {string} label Completes "Undo …".
 * @property {Change[]} changes
 * @property {unknown} [gesture] Steps in a row that have the same one are undone as one.
 */

/** Emits "edit" when the project's content changes, and "state" when anything here does. */
export class Draft extends EventTarget {
  /**
   * The files that differ from the saved ones.
   *
   * @type {Map<string, DraftFile>}
   */
  files = new Map();
  /**
   * The files that have also been changed on the disk, with what it has now.
   *
   * @type {Map<string, Base64 | null>}
   */
  conflicts = new Map();
  /** @type {Step[]} */
  #done = [];
  /** @type {Step[]} */
  #undone = [];
  /** Counts the changes to which files are edited, and to their bases. */
  #bases = 0;

  get isDirty() {
    return this.files.size > 0;
  }

  get undoLabel() {
    return this.#done.at(-1)?.label;
  }

  get redoLabel() {
    return this.#undone.at(-1)?.label;
  }

  /** Returns a key that changes whenever the disk needs comparing with the draft again. */
  basesKey() {
    return String(this.#bases);
  }

  /** @returns {Change[]} What Save has to write. */
  changes() {
    return [...this.files].map(([path, { content, base }]) => ({
      path,
      before: base,
      after: content?.data ?? null,
    }));
  }

  /** @param {Step} step */
  apply(step) {
    if (step.changes.length === 0) {
      return;
    }
    const last = this.#done.at(-1);
    if (last !== undefined && step.gesture !== undefined && last.gesture === step.gesture) {
      last.changes = joined(last.changes, step.changes);
    } else {
      this.#done.push({ ...step });
    }
    this.#undone = [];
    this.#write(step.changes);
  }

  undo() {
    const step = this.#done.pop();
    if (step !== undefined) {
      this.#undone.push({ ...step, gesture: undefined });
      this.#write(step.changes.map(reversed));
    }
  }

  redo() {
    const step = this.#undone.pop();
    if (step !== undefined) {
      this.#done.push(step);
      this.#write(step.changes);
    }
  }

  /**
   * Takes back all of one file's edits, as a step that can be undone.
   *
   * @param {string} path
   */
  discard(path) {
    const changes = this.changes().filter((change) => change.path === path);
    this.apply({ label: `discarding ${path}`, changes: changes.map(reversed) });
  }

  /**
   * Replaces the edits, and forgets their history.
   *
   * @param {Change[]} changes
   */
  reset(changes) {
    this.files.clear();
    this.conflicts.clear();
    this.#done = [];
    this.#undone = [];
    this.#write(changes);
  }

  /**
   * Notes that these changes are now in the saved files. Their history stays.
   *
   * @param {Change[]} changes
   */
  markSaved(changes) {
    const last = this.#done.at(-1);
    if (last !== undefined) {
      last.gesture = undefined;
    }
    for (const { path, after } of changes) {
      this.rebase(path, after);
    }
  }

  /**
   * Finds the files that are no longer what their edits were made from.
   *
   * @param {Map<string, Base64 | null>} saved
   */
  compareWithDisk(saved) {
    for (const [path, { content, base }] of this.files) {
      const now = saved.get(path);
      if (now === undefined || now === base) {
        this.conflicts.delete(path);
      } else if (now === (content?.data ?? null)) {
        this.rebase(path, now);
      } else {
        this.conflicts.set(path, now);
      }
    }
    this.dispatchEvent(new Event("state"));
  }

  /**
   * Makes a file's edit count from another saved version, which Save will then replace.
   *
   * @param {string} path
   * @param {Base64 | null} base
   */
  rebase(path, base) {
    const file = this.files.get(path);
    this.conflicts.delete(path);
    this.#bases++;
    if (file !== undefined) {
      this.#set(path, file.content, base);
    }
    this.dispatchEvent(new Event("state"));
  }

  /** @param {Change[]} changes */
  #write(changes) {
    for (const { path, before, after } of changes) {
      const file = this.files.get(path);
      this.#set(path, after === null ? null : contentOf(after), file ? file.base : before);
    }
    this.dispatchEvent(new Event("edit"));
    this.dispatchEvent(new Event("state"));
  }

  /**
   * @param {string} path
   * @param {Content | null} content
   * @param {Base64 | null} base
   */
  #set(path, content, base) {
    const count = this.files.size;
    if ((content?.data ?? null) === base) {
      this.files.delete(path);
      this.conflicts.delete(path);
    } else {
      this.files.set(path, { content, base });
    }
    if (this.files.size !== count) {
      this.#bases++;
    }
  }
}

/**
 * @param {Change} change
 * @returns {Change}
 */
function reversed({ path, before, after }) {
  return { path, before: after, after: before };
}

/**
 * Returns the changes that do what `first` and then `second` do.
 *
 * @param {Change[]} first
 * @param {Change[]} second
 */
function joined(first, second) {
  const byPath = new Map(first.map((change) => [change.path, change]));
  for (const change of second) {
    byPath.set(change.path, { ...change, before: (byPath.get(change.path) ?? change).before });
  }
  return [...byPath.values()];
}
