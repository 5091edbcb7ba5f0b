// Holds one project in this tab, and moves it to and from the browser's storage.

import { contentOf } from "../core/content.js";
import { fetchProject } from "../site.js";
import * as storage from "./storage.js";

export class Project {
  /**
   * The edits that have not been downloaded.
   *
   * @type {Change[]}
   */
  changes = [];
  /**
   * The stored revision that this was read from, or last written as.
   *
   * @type {string | null}
   */
  revision = null;
  /** Counts the changes in this tab, and those of them that are stored. */
  #changed = 0;
  #stored = 0;
  /**
   * What `saved` was when it was last stored.
   *
   * @type {ReadonlyMap<string, Content> | null}
   */
  #storedFiles = null;

  /**
   * @param {string} name
   * @param {FileData} files
   * @param {boolean} isShipped
   */
  constructor(name, files, isShipped) {
    this.name = name;
    this.isShipped = isShipped;
    /** The files as the site ships them, or as the visitor opened them. */
    this.original = contentsOf(files);
    /** The files as they were last downloaded. The edits count from these. */
    this.saved = this.original;
  }

  /**
   * Reads a project from storage. One that has never been edited comes from the site.
   *
   * @param {string} name
   * @param {boolean} isShipped
   */
  static async read(name, isShipped) {
    const found = await storage.read(name).catch(() => null);
    const stored = found?.version === storage.VERSION ? found : null;
    const original = stored?.original ?? (isShipped ? await fetchProject(name) : stored?.saved);
    if (original === undefined) {
      return null;
    }
    const project = new Project(name, original, isShipped && !stored?.original);
    if (stored !== null) {
      project.saved = contentsOf(stored.saved, project.original);
      project.#storedFiles = project.saved;
      project.changes = stored.changes;
      project.revision = stored.revision;
    }
    return project;
  }

  /** Whether this tab has something that a reload would lose. */
  get needsStoring() {
    return this.#stored !== this.#changed;
  }

  /** @param {Change[]} changes */
  setChanges(changes) {
    this.changes = changes;
    this.#changed++;
  }

  /**
   * Makes these changes a part of the saved files.
   *
   * @param {Change[]} changes
   */
  markSaved(changes) {
    if (changes.length > 0) {
      this.saved = withChanges(this.saved, changes);
      this.#changed++;
    }
  }

  /**
   * Makes this a project of the visitor's own, which has yet to be stored.
   *
   * @param {string} name
   */
  storeAs(name) {
    this.name = name;
    this.isShipped = false;
    this.revision = null;
    this.#changed++;
  }

  /** Writes it to storage. Returns false instead if another tab has written it meanwhile. */
  async store() {
    const { name, changes, saved } = this;
    const changed = this.#changed;
    const revision = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const record = { version: storage.VERSION, name, revision, time: Date.now(), changes };
    const files = () => ({
      saved: dataOf(saved),
      original: this.isShipped ? null : dataOf(this.original),
    });
    const isWritten = await storage.write(
      record,
      this.revision,
      files,
      saved !== this.#storedFiles,
    );
    if (isWritten) {
      this.revision = revision;
      this.#stored = changed;
      this.#storedFiles = saved;
    }
    return isWritten;
  }
}

/**
 * @param {ReadonlyMap<string, Content>} files
 * @param {Change[]} changes
 * @returns {ReadonlyMap<string, Content>}
 */
export function withChanges(files, changes) {
  const changed = new Map(files);
  for (const { path, after } of changes) {
    if (after === null) {
      changed.delete(path);
    } else {
      changed.set(path, contentOf(after));
    }
  }
  return changed;
}

/**
 * @param {FileData} files
 * @param {ReadonlyMap<string, Content>} [known] Lends its contents to the files that equal them.
 * @returns {ReadonlyMap<string, Content>}
 */
function contentsOf(files, known) {
  const contents = new Map();
  for (const [path, data] of Object.entries(files)) {
    const content = known?.get(path);
    contents.set(path, content?.data === data ? content : contentOf(data));
  }
  return contents;
}

/** @param {ReadonlyMap<string, Content>} files */
function dataOf(files) {
  return Object.fromEntries([...files].map(([path, { data }]) => [path, data]));
}
