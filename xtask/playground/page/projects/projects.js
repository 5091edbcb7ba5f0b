// Opens projects in the studio, stores each edit, and follows what other tabs store.
//
// A tab with nothing of its own to store takes over another's edits at once. If both have changed a
// project, the later one becomes a copy under a new name, so that neither is lost.

import { latest } from "../core/latest.js";
import { fetchProjectList } from "../site.js";
import { Project } from "./project.js";
import * as storage from "./storage.js";

/**
 * @typedef {import("../core/studio.js").Studio} Studio
 * @typedef {{ name: string, description: string | null, isKept: boolean }} Listed
 *   Only a shipped project has a description. A kept one has been edited, or is the visitor's own.
 */

/** Emits "change" when `current`, its name or `trouble` is new. */
export class Projects extends EventTarget {
  /**
   * Why projects cannot be stored, if they cannot.
   *
   * @type {"full" | "unavailable" | null}
   */
  trouble = null;
  #studio;
  #shipped;
  /**
   * The projects that exist as they are only in this tab.
   *
   * @type {Set<Project>}
   */
  #unstored = new Set();
  /** Carries the name of each project that a tab writes or removes. */
  #tabs = new BroadcastChannel(storage.NAME);

  /**
   * Opens the project that the address names, or else the one last edited, or else the site's first.
   *
   * @param {Studio} studio
   */
  static async start(studio) {
    const [shipped, stored] = await Promise.all([
      fetchProjectList(),
      storage.list().catch(() => null),
    ]);
    const recent = (stored ?? []).toSorted((one, other) => other.time - one.time);
    const asked = new URLSearchParams(location.search).get("project") ?? "";
    for (const name of [asked, ...[...recent, ...shipped].map((it) => it.name)]) {
      const isShipped = shipped.some((it) => it.name === name);
      const project = await Project.read(name, isShipped);
      if (project !== null) {
        const projects = new Projects(studio, shipped, project);
        projects.trouble = stored === null ? "unavailable" : null;
        return projects;
      }
    }
    throw new Error("The site has no project.");
  }

  /**
   * @param {Studio} studio
   * @param {ShippedProject[]} shipped
   * @param {Project} project
   */
  constructor(studio, shipped, project) {
    super();
    this.#studio = studio;
    this.#shipped = shipped;
    this.current = project;
    this.#show(project);
    studio.draft.addEventListener("state", () => this.#noteEdits());
    this.#tabs.onmessage = ({ data }) => data === this.current.name && this.#follow();
    addEventListener("beforeunload", (event) => this.#unstored.size > 0 && event.preventDefault());
  }

  /** @returns {Promise<Listed[]>} The site's projects, and then the visitor's own. */
  async list() {
    const stored = await storage.list().catch(() => []);
    const kept = [...stored.filter((it) => it.version === storage.VERSION), ...this.#unstored];
    const names = new Set(kept.map((it) => it.name));
    const own = [...names].filter((name) => !this.#isShipped(name));
    return [
      ...this.#shipped.map((it) => ({ ...it, isKept: names.has(it.name) })),
      ...own.map((name) => ({ name, description: null, isKept: true })),
    ];
  }

  /** @param {string} name */
  async read(name) {
    const unstored = [...this.#unstored].find((it) => it.name === name);
    const project = unstored ?? (await Project.read(name, this.#isShipped(name)));
    if (project === null) {
      throw new Error(`${name} is no longer kept in this browser.`);
    }
    return project;
  }

  /** @param {string} name */
  async open(name) {
    await this.#store();
    await this.#switchTo(await this.read(name));
  }

  /**
   * Opens the visitor's own files as a new project.
   *
   * @param {string} name
   * @param {FileData} files
   */
  async add(name, files) {
    const project = new Project(name, files, false);
    project.storeAs(await this.#freeName(name));
    this.#unstored.add(project);
    await this.#store();
    await this.#switchTo(project);
  }

  /**
   * Forgets all that is kept of a project. A shipped one then starts afresh.
   *
   * @param {string} name
   */
  async discard(name) {
    await this.#store();
    this.#unstored = new Set([...this.#unstored].filter((it) => it.name !== name));
    await storage.remove(name).catch((error) => {
      if (this.trouble !== "unavailable") {
        throw error;
      }
    });
    this.#tabs.postMessage(name);
    if (name === this.current.name) {
      await this.open(this.#isShipped(name) ? name : this.#shipped[0].name);
    }
  }

  /**
   * Notes that the visitor has downloaded these changes.
   *
   * @param {Change[]} changes
   */
  markSaved(changes) {
    this.current.markSaved(changes);
    this.#studio.draft.markSaved(changes);
  }

  /** @param {string} name */
  #isShipped(name) {
    return this.#shipped.some((it) => it.name === name);
  }

  /**
   * Numbers a name if it is taken.
   *
   * @param {string} name
   */
  async #freeName(name) {
    const stored = await storage.list().catch(() => []);
    const taken = new Set([...this.#shipped, ...stored, ...this.#unstored].map((it) => it.name));
    let free = name;
    for (let number = 2; taken.has(free); number++) {
      free = `${name}-${number}`;
    }
    return free;
  }

  /** @param {Project} project */
  #switchTo(project) {
    return this.#studio.afterEdits(() => {
      // A late answer about the old project must not be shown as the new one's.
      for (const work of this.#studio.client.work) {
        work.cancel();
      }
      this.#studio.emit("project", null);
      this.#show(project);
    });
  }

  /** @param {Project} project */
  #show(project) {
    this.current = project;
    this.#studio.draft.reset(project.changes);
    this.#announce();
  }

  /** Puts the project's name in the address, so that a reload or a link opens the same one. */
  #announce() {
    const address = new URL(location.href);
    address.searchParams.set("project", this.current.name);
    history.replaceState(null, "", address);
    this.dispatchEvent(new Event("change"));
  }

  #noteEdits() {
    const changes = this.#studio.draft.changes();
    if (!areEqual(changes, this.current.changes)) {
      this.current.setChanges(changes);
    }
    if (this.current.needsStoring) {
      this.#unstored.add(this.current);
      this.#store();
    }
  }

  #store = latest(async () => {
    const troubled = this.trouble;
    for (const project of [...this.#unstored]) {
      try {
        while (!(await project.store())) {
          await this.#keepAsCopy(project);
        }
        this.#tabs.postMessage(project.name);
        if (!project.needsStoring) {
          this.#unstored.delete(project);
        }
        this.trouble = this.#unstored.size === 0 ? null : this.trouble;
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        this.trouble = isFull ? "full" : "unavailable";
      }
    }
    if (this.trouble !== troubled) {
      this.dispatchEvent(new Event("change"));
    }
  });

  /** @param {Project} project */
  async #keepAsCopy(project) {
    const { name } = project;
    project.storeAs(await this.#freeName(name));
    this.#announce();
    const text = `Another tab has changed ${name} too, so this tab's is now ${project.name}.`;
    this.#studio.notify(text);
  }

  /** Shows what another tab has stored, once this one's edits are done. */
  #follow = latest(async () => {
    try {
      await this.#studio.afterEdits(async () => {
        const { current } = this;
        const newer = await Project.read(current.name, this.#isShipped(current.name));
        if (current.needsStoring) {
          return;
        }
        if (newer === null) {
          // The other tab has removed it, but this one still shows it, and so keeps it.
          current.storeAs(current.name);
          this.#noteEdits();
        } else if (newer.revision !== current.revision) {
          this.#show(newer);
        }
      });
    } catch (error) {
      this.#studio.fail(error);
    }
  });
}

/**
 * @param {Change[]} one
 * @param {Change[]} other
 */
function areEqual(one, other) {
  /** @type {(change: Change, at: number) => boolean} */
  const isInOther = ({ path, before, after }, at) =>
    path === other[at].path && before === other[at].before && after === other[at].after;
  return one.length === other.length && one.every(isInOther);
}
