// Lays out everything that edits one grid, and keeps it in step with the editor and the back end.

import { fill, h } from "../../core/dom.js";
import { button, failure } from "../../core/widgets.js";
import { statusBar, toolBar } from "./bars.js";
import { commandOf, TOOLS } from "./commands.js";
import { followCursorKeys } from "./cursor-keys.js";
import { defaultSettings, Editor } from "./editor.js";
import { FrameStrip } from "./frame-strip.js";
import { InkList } from "./ink-list.js";
import { OpenGrid } from "./open-grid.js";
import { followPointer } from "./pointer.js";
import { Preview } from "./preview.js";
import { Viewport } from "./viewport.js";

/** @typedef {import("../../core/errors.js").ActionFailed} ActionFailed */

export class Workbench {
  /** @type {OpenGrid | null} */
  grid = null;
  /**
   * Edits `grid`, once that has been read.
   *
   * @type {Editor | null}
   */
  #editor = null;
  #settings = defaultSettings();
  #isDrawDue = false;
  #viewport = new Viewport(() => this.#redraw());
  #tools = toolBar(this.#viewport);
  #frames = new FrameStrip(this.#viewport);
  #problem = h("div.problem", { hidden: true });
  /** @type {ActionFailed | null} */
  #shownError = null;
  #studio;
  #coloring;
  #status;
  #inks;
  #preview;

  /**
   * @param {import("../../core/studio.js").Studio} studio
   * @param {import("./coloring.js").Coloring} coloring
   */
  constructor(studio, coloring) {
    this.#studio = studio;
    this.#coloring = coloring;
    this.#status = statusBar(this.#viewport, coloring.backdropChoice.element);
    this.#inks = new InkList(coloring.skinChoice.element);
    this.#preview = new Preview(coloring.themeChoice.element, (it) => coloring.chooseTheme(it));
    coloring.addEventListener("change", () => this.#redraw());
    followPointer(this.#viewport);
    followCursorKeys(this.#viewport);
    this.element = h(
      "div.workbench",
      {},
      this.#tools.element,
      h("div.easel", {}, this.#viewport.element, this.#problem),
      this.#status.element,
      this.#frames.element,
      h("div.side", {}, this.#inks.element, this.#preview.element),
    );
  }

  /**
   * Turns to a grid. If it cannot be parsed, its text is opened instead.
   *
   * @param {GridName} name
   * @param {TextPosition | null} [at] A place in the file, whose pixel is to be shown.
   */
  async open(name, at = null) {
    const isOpen = name.group === this.grid?.name.group && name.file === this.grid.name.file;
    const grid = isOpen && this.grid !== null ? this.grid : this.#start(name);
    await grid.sync(at);
    const spot = at && grid.source?.spot;
    if (spot) {
      // The canvas takes the focus only once it has its colours.
      await this.#coloring.refresh();
    }
    if (grid !== this.grid) {
      return;
    }
    if (grid.error?.findings.some(({ file }) => file === name.file)) {
      this.#openText(grid.error, at?.line);
    } else if (spot && this.#editor !== null) {
      this.#editor.showFrame(Math.min(spot.frame, grid.frames.length - 1));
      this.#editor.moveTo({ x: spot.x, y: spot.y });
      this.#draw();
      this.#viewport.element.focus({ preventScroll: true });
      this.#viewport.revealCursor();
    }
  }

  /** Leaves the grid. Its waiting edits are still made. */
  close() {
    this.#editor?.stop();
    this.#editor?.finish();
    this.grid?.close();
    this.grid = null;
    this.#editor = null;
    this.#coloring.want(null);
    this.#redraw();
  }

  async refresh() {
    await Promise.all([this.grid?.sync(), this.#coloring.refresh()]);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const command = commandOf(event);
    const { editor } = this.#viewport;
    // Ctrl+C is for any text that the user has selected on the page.
    const copiesText = event.key === "c" && getSelection()?.isCollapsed === false;
    if (command === undefined || editor === null || copiesText) {
      return false;
    }
    // A tool can be chosen while the next grid is still being read.
    if (this.#viewport.element.inert && !TOOLS.includes(command)) {
      return false;
    }
    command.run(editor, this.#viewport);
    return true;
  }

  /** @param {GridName} name */
  #start(name) {
    const before = this.#editor;
    this.close();
    const grid = new OpenGrid(this.#studio, name);
    this.grid = grid;
    this.#coloring.want(grid);
    grid.addEventListener("change", () => {
      if (grid === this.grid && grid.source !== null && this.#editor === null) {
        const notify = (/** @type {string} */ text) => this.#studio.notify(text);
        this.#editor = new Editor(grid, grid.source, this.#settings, notify);
        this.#editor.addEventListener("change", () => this.#redraw());
        if (before?.grid.name.group === name.group) {
          this.#editor.ink = before.ink;
        }
      }
      this.#redraw();
    });
    this.#draw();
    return grid;
  }

  #redraw() {
    if (!this.#isDrawDue) {
      this.#isDrawDue = true;
      requestAnimationFrame(() => {
        this.#isDrawDue = false;
        this.#draw();
      });
    }
  }

  #draw() {
    const editor = this.#editor;
    if (!this.element.isConnected) {
      editor?.stop();
      return;
    }
    this.#showProblem(this.grid?.error ?? null);
    // The last grid stays in sight, but out of reach, until the next has both pixels and colours.
    const isReady = editor !== null && this.#coloring.grid === editor.grid;
    const isBroken = this.#shownError !== null;
    for (const part of [this.#viewport, this.#tools, this.#frames, this.#inks]) {
      part.element.inert = !isReady || isBroken;
    }
    this.element.classList.toggle("broken", isBroken);
    this.element.classList.toggle("unread", isBroken && editor === null);
    if (!isReady) {
      return;
    }
    if (editor !== this.#viewport.editor) {
      this.#viewport.editor = editor;
      this.#viewport.fit();
    }
    this.element.style.setProperty("--backdrop", this.#coloring.applyTo(editor));
    this.#preview.update(this.#coloring.look, editor.index);
    for (const part of [this.#tools, this.#frames, this.#inks]) {
      part.update(editor);
    }
    // The canvas fits the room that the other parts leave, and the status tells its zoom.
    this.#viewport.draw();
    this.#status.update(editor);
    const { grid, index, isPlaying } = editor;
    this.#coloring.want(grid, isPlaying ? [...grid.frames.keys()] : [index]);
  }

  /** @param {ActionFailed | null} error */
  #showProblem(error) {
    if (error === this.#shownError) {
      return;
    }
    this.#shownError = error;
    this.#problem.hidden = error === null;
    if (error !== null) {
      const mend = button("Open the text", () => this.#openText(error), "primary");
      const title = h("h2", {}, "This grid cannot be read");
      fill(this.#problem, h("header", {}, title, mend), failure(error));
    }
  }

  /**
   * @param {ActionFailed} error
   * @param {number} [line]
   */
  #openText({ findings }, line) {
    const first = findings.find(({ level }) => level === "error");
    this.#studio.emit("source", { path: first?.file ?? undefined, line: line ?? first?.line });
  }
}
