// Offers the project as a zip with its outputs, or any one of its files.

import { download } from "../core/content.js";
import { arrowKeys, fill, h } from "../core/dom.js";
import { ActionFailed, isCancelled } from "../core/errors.js";
import { icon } from "../core/icons.js";
import { button, count, failure, openDialog } from "../core/widgets.js";
import { withChanges } from "../projects/project.js";

/**
 * @typedef {import("../core/studio.js").Studio} Studio
 * @typedef {import("../projects/projects.js").Projects} Projects
 */

/**
 * Resolves once the dialog is closed. No edit is made until then, so what it offers stays true.
 *
 * @param {Studio} studio
 * @param {Projects} projects
 */
export async function openDownload(studio, projects) {
  const dialog = new DownloadDialog(studio, projects);
  await Promise.all([dialog.closed, dialog.prepare()]);
}

class DownloadDialog {
  #studio;
  #projects;
  #zip = h("div.zip", {}, h("p.muted", { role: "status" }, "Generating the outputs…"));
  #reason = h("div");
  #list = h("div.downloads");
  #updateKeys = arrowKeys(this.#list, "button");
  #cancel = new AbortController();
  #dialog;
  /** Every file of the project, with its edits. */
  #files;

  /**
   * @param {Studio} studio
   * @param {Projects} projects
   */
  constructor(studio, projects) {
    this.#studio = studio;
    this.#projects = projects;
    this.#files = withChanges(projects.current.saved, studio.draft.changes());
    this.#dialog = openDialog("Export", "narrow", this.#zip, this.#reason, this.#list);
    this.#dialog.classList.add("roomy");
    this.closed = new Promise((resolve) => this.#dialog.addEventListener("close", resolve));
    this.closed.then(() => this.#cancel.abort());
  }

  async prepare() {
    const folder = this.#projects.current.name;
    // A zip's dates have no zone, and are read as local time.
    const now = new Date();
    const modified = Math.floor(now.getTime() / 1000) - 60 * now.getTimezoneOffset();
    try {
      const packed = await this.#studio.ask(
        "export/project",
        { folder, modified },
        { lane: "job", label: "Generating", dropped: this.#files, signal: this.#cancel.signal },
      );
      this.#offerZip(`${folder}.zip`, packed);
      this.#offerFiles(packed.kept, packed.generated);
    } catch (error) {
      // The sources need no engine, so they can always be rescued.
      fill(this.#zip, h("p.muted", {}, "There is no zip, but each file can be downloaded."));
      fill(this.#reason, !isCancelled(error) && failure(error));
      this.#offerFiles([...this.#files.keys()].sort(), {});
    }
  }

  /**
   * @param {string} name
   * @param {PackedProject} packed
   */
  #offerZip(name, { zip, kept, generated, errors }) {
    const take = () => {
      download(name, zip);
      this.#projects.markSaved(this.#studio.draft.changes());
      this.#dialog.close();
      this.#studio.notify(`Downloaded ${name}`);
    };
    const outputs = Object.keys(generated).length;
    const contents =
      outputs > 0
        ? `${count(kept.length, "file")} and ${count(outputs, "generated file")}`
        : `${count(kept.length, "file")}, with nothing generated`;
    const text = h("span", {}, h("strong", {}, name), h("span.muted", {}, contents));
    const primary = button([icon("download"), "Download the zip"], take, "primary");
    fill(this.#zip, text, primary);
    if (errors.length > 0) {
      const why = h("p.trouble", {}, icon("warning"), "Nothing is generated until this is fixed.");
      fill(this.#reason, h("div.reason", {}, why, failure(new ActionFailed(errors))));
    }
    primary.focus();
  }

  /**
   * @param {string[]} paths The project's own files.
   * @param {FileData} generated
   */
  #offerFiles(paths, generated) {
    const { files: edited } = this.#studio.draft;
    const outputs = Object.entries(generated).map(([path, data]) => this.#row(path, data));
    const rows = (/** @type {string[]} */ some) =>
      some.map((path) => this.#row(path, this.#files.get(path)?.data ?? ""));
    fill(
      this.#list,
      section("Edited", rows(paths.filter((it) => edited.has(it)))),
      section("Generated", outputs),
      section("Sources", rows(paths.filter((it) => !edited.has(it)))),
    );
    this.#updateKeys();
  }

  /**
   * @param {string} path
   * @param {Base64} data
   */
  #row(path, data) {
    const click = () => {
      download(path, data);
      this.#projects.markSaved(this.#studio.draft.changes().filter((it) => it.path === path));
    };
    return h(
      "button.list-row",
      { type: "button", "aria-label": `Download ${path}`, on: { click } },
      h("span.path", {}, path),
      h("span.muted", {}, count(sizeOf(data), "byte")),
      icon("download"),
    );
  }
}

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function section(title, rows) {
  return rows.length > 0 && h("section", {}, h("h3.caption", {}, title), rows);
}

/** @param {Base64} data */
function sizeOf(data) {
  const padding = data.endsWith("==") ? 2 : Number(data.endsWith("="));
  return (data.length / 4) * 3 - padding;
}
