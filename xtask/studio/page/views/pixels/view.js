// The Pixels view: chooses one of the project's character grids, and hands it to the workbench.

import { h } from "../../core/dom.js";
import { LastGood } from "../../core/last-good.js";
import { latest } from "../../core/latest.js";
import { button, emptyState } from "../../core/widgets.js";
import { Coloring } from "./coloring.js";
import { FileList } from "./file-list.js";
import { Workbench } from "./workbench.js";

/** @implements {View} */
export class PixelsView {
  /** @type {GridGroup[]} */
  #groups = [];
  /**
   * The place that a finding leads to, until the list says which group its file is in.
   *
   * @type {{ file: string, line?: number, column?: number } | null}
   */
  #wanted = null;
  #files = new FileList((name) => this.#open(name));
  #studio;
  #coloring;
  #workbench;
  #lastGood;

  /** @param {import("../../core/studio.js").Studio} studio */
  constructor(studio) {
    this.#studio = studio;
    this.#coloring = new Coloring(studio);
    this.#coloring.addEventListener("theme", () => this.#list());
    this.#workbench = new Workbench(studio, this.#coloring);
    const content = h("div.pixels", {}, this.#files.element, this.#workbench.element);
    this.#lastGood = new LastGood(studio, content);
    this.element = this.#lastGood.element;
    studio.draft.addEventListener("state", () => this.element.isConnected && this.#showFiles());
    studio.on("project", () => {
      this.#workbench.close();
      this.#coloring.reset();
      this.#groups = [];
      this.#files.clearFilter();
    });
  }

  refresh() {
    // What is being edited comes before the thumbnails.
    this.#workbench.refresh().then(this.#list);
  }

  /** @param {Place} place */
  go(place) {
    if (place.view === "pixels" && place.file !== undefined) {
      this.#wanted = { ...place, file: place.file };
      this.#files.clearFilter();
    }
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.#workbench.key(event);
  }

  #list = latest(async () => {
    try {
      const args = { theme: this.#studio.theme };
      const options = /** @type {const} */ ({ lane: "detail", label: "Listing the grids" });
      this.#groups = (await this.#studio.ask("pixels/list", args, options)).groups;
      if (this.#groups.length > 0) {
        this.#lastGood.succeed();
      } else {
        this.#lastGood.empty(this.#noGrids());
      }
    } catch (error) {
      this.#lastGood.fail(error);
    }
    this.#chooseGrid();
    this.#showFiles();
  });

  /** Opens the grid that a finding leads to, or else the first if none that exists is open. */
  #chooseGrid() {
    const all = this.#groups.flatMap(({ name, files }) =>
      files.map(({ file }) => ({ group: name, file })),
    );
    const open = this.#workbench.grid?.name;
    const current = all.find(({ group, file }) => group === open?.group && file === open.file);
    if (this.#wanted !== null) {
      const { file, line = 0, column = 0 } = this.#wanted;
      this.#wanted = null;
      const name = current?.file === file ? current : all.find((it) => it.file === file);
      if (name !== undefined) {
        this.#open(name, line > 0 ? { line, column } : null);
        return;
      }
      this.#studio.emit("source", { path: file, line });
    }
    if (all.length === 0) {
      this.#workbench.close();
    } else if (current === undefined) {
      this.#open(all[0]);
    }
  }

  /**
   * @param {GridName} name
   * @param {TextPosition | null} [at]
   */
  #open(name, at = null) {
    this.#workbench.open(name, at);
    this.#showFiles();
  }

  #showFiles() {
    const current = this.#workbench.grid?.name ?? null;
    this.#files.show(this.#groups, current, this.#studio.draft.files.keys());
  }

  #noGrids() {
    const studio = this.#studio;
    const state = emptyState(
      "No character grids here",
      "This view edits art that is typed as text, one character to a pixel. Images stay in your " +
        "own editor, and show in the studio as you save them. To start a grid, save rows like " +
        "these as a `.txt` file, and list it in a group's `files`.",
      button("Open the manifest", () => studio.emit("source", {}), "primary"),
      button("Convert a picture", () => studio.emit("go", { view: "convert" })),
    );
    state.lastElementChild?.before(
      h("pre.printed", {}, ".11.11.\n1222221\n.12221.\n..121..\n...1..."),
    );
    return state;
  }
}
