// Zooms and scrolls the edited frame, and marks the cursor, the selection and the axes on it.
//
// The sheet is an element as large as the zoomed frame, so the browser scrolls it. The canvas on it
// covers only what is in sight, so a grid of any size costs the same.

import { h } from "../../core/dom.js";
import { Inputs } from "./inputs.js";
import { largestOf } from "./paints.js";
import { drawSheet } from "./sheet.js";

/**
 * @typedef {import("./editor.js").Editor} Editor
 * @typedef {import("./frame.js").Point} Point
 * @typedef {import("./frame.js").Rect} Rect
 */

const ZOOMS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/** The most that a grid is enlarged to fit, and the least that a map's tile is left at. */
const LARGEST_FITTED = 48;
const SMALLEST_TILE = 16;
/** The room around the sheet, as in the style sheet. */
const PADDING = 16;
/** How far the canvas reaches out of sight, so that a scroll shows no edge. */
const OVERSCAN = 96;

export class Viewport {
  #canvas = h("canvas");
  #cursor = h("div.cursor");
  #selection = h("div.selection");
  #axes = { x: h("div.axis.upright"), y: h("div.axis.level") };
  #baseline = h("div.baseline");
  #sheet = h("div.sheet", {}, this.#canvas, this.#axes.x, this.#axes.y, this.#baseline);
  /** Takes the pointer. Unlike `element`, it has no scroll bars. */
  surface = h("div.surface", {}, this.#sheet);
  element = h(
    "div.viewport",
    { tabindex: 0, role: "application", "aria-label": "Canvas" },
    this.surface,
  );
  /** @type {Editor | null} */
  editor = null;
  /**
   * `null` fits the grid to the viewport.
   *
   * @type {number | null}
   */
  #chosenZoom = null;
  #drawn = new Inputs();
  #changed;

  /** @param {() => void} changed Called when `draw` is needed. */
  constructor(changed) {
    this.#changed = changed;
    this.#sheet.append(this.#selection, this.#cursor);
    this.element.addEventListener("scroll", changed);
    new ResizeObserver(changed).observe(this.element);
  }

  /** The number of CSS pixels to one of the art's. */
  get zoom() {
    if (this.#chosenZoom !== null || this.editor === null) {
      return this.#chosenZoom ?? 1;
    }
    const { paints, grid } = this.editor;
    const { width, height } = largestOf(grid.frames);
    const fit = Math.min(
      (this.element.offsetWidth - 2 * PADDING) / (width * paints.width),
      (this.element.offsetHeight - 2 * PADDING) / (height * paints.height),
      LARGEST_FITTED,
    );
    const least = paints.width > 1 ? Math.ceil(SMALLEST_TILE / paints.width) : 1;
    return Math.max(Math.floor(fit), least);
  }

  /** Returns the size of a cell in the screen's own pixels, which are whole. */
  #cell() {
    const scale = Math.max(Math.round(this.zoom * devicePixelRatio), 1);
    const { width = 1, height = 1 } = this.editor?.paints ?? {};
    return { width: width * scale, height: height * scale };
  }

  fit() {
    this.#chosenZoom = null;
    this.#changed();
  }

  /**
   * @param {1 | -1} direction
   * @param {Point} [about]
   */
  stepZoom(direction, about) {
    const { zoom } = this;
    const next = direction > 0 ? ZOOMS.find((it) => it > zoom) : ZOOMS.findLast((it) => it < zoom);
    this.zoomTo(next ?? zoom, about);
  }

  /**
   * @param {number} zoom
   * @param {Point} [about] The place in the window that stays still. By default, the middle.
   */
  zoomTo(zoom, about) {
    const box = this.element.getBoundingClientRect();
    const { x, y } = about ?? { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const before = this.#sheet.getBoundingClientRect();
    this.#chosenZoom = Math.min(Math.max(Math.round(zoom), 1), Math.max(...ZOOMS));
    this.draw();
    const after = this.#sheet.getBoundingClientRect();
    this.element.scrollBy(
      after.x + ((x - before.x) / before.width) * after.width - x,
      after.y + ((y - before.y) / before.height) * after.height - y,
    );
    this.#changed();
  }

  /**
   * Returns the cell at a place in the window, which may be outside the frame.
   *
   * @param {Point} place
   */
  cellAt({ x, y }) {
    const [box, cell] = [this.#sheet.getBoundingClientRect(), this.#cell()];
    return {
      x: Math.floor(((x - box.x) * devicePixelRatio) / cell.width),
      y: Math.floor(((y - box.y) * devicePixelRatio) / cell.height),
    };
  }

  /**
   * Says what steers the cursor. A mouse shows it only while over the frame, and a finger never.
   *
   * @param {"keys" | "mouse" | "nothing"} steering
   */
  setSteering(steering) {
    this.element.dataset.steering = steering;
  }

  /** Shows the cursor, and scrolls to it. */
  revealCursor() {
    this.setSteering("keys");
    this.draw();
    this.#cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  draw() {
    const { editor } = this;
    this.#sheet.hidden = editor === null;
    if (editor === null) {
      return;
    }
    const { frame, selection, settings, source } = editor;
    const cell = this.#cell();
    const { style } = this.#sheet;
    style.setProperty("--cell-width", `${cell.width / devicePixelRatio}px`);
    style.setProperty("--cell-height", `${cell.height / devicePixelRatio}px`);
    place(this.#sheet, { ...frame, x: 0, y: 0 });
    this.element.dataset.tool = settings.tool;

    const cells = this.#inSight(frame);
    place(this.#canvas, cells);
    const options = JSON.stringify([cells, cell, settings.onionSkin, settings.showsCharacters]);
    const drawn = [
      options,
      editor.grid.frames,
      editor.index,
      editor.isPlaying,
      editor.paints,
      source,
    ];
    // Most calls only move the cursor. A gesture is new at each one, and so is its end.
    if (this.#drawn.update([...drawn, editor.gesture && {}])) {
      drawSheet(this.#canvas, editor, cells, cell);
    }

    place(this.#cursor, { ...editor.cursor, width: 1, height: 1 });
    this.#selection.hidden = selection === null;
    if (selection !== null) {
      place(this.#selection, selection.rect);
    }
    this.#axes.x.hidden = !settings.symmetry.x;
    this.#axes.y.hidden = !settings.symmetry.y;
    this.#baseline.hidden = source.baseline === null;
    place(this.#baseline, { x: 0, y: source.baseline ?? 0, width: frame.width, height: 0 });
  }

  /**
   * Returns the cells that are in sight, or nearly. There is at least one.
   *
   * @param {{ width: number, height: number }} frame
   */
  #inSight({ width, height }) {
    const box = this.element.getBoundingClientRect();
    const first = this.cellAt({ x: box.left - OVERSCAN, y: box.top - OVERSCAN });
    const last = this.cellAt({ x: box.right + OVERSCAN, y: box.bottom + OVERSCAN });
    const x = Math.min(Math.max(first.x, 0), width - 1);
    const y = Math.min(Math.max(first.y, 0), height - 1);
    return {
      x,
      y,
      width: Math.max(Math.min(last.x + 1, width) - x, 1),
      height: Math.max(Math.min(last.y + 1, height) - y, 1),
    };
  }
}

/**
 * Gives an element its place in cells, which the style sheet turns into pixels.
 *
 * @param {HTMLElement} element
 * @param {Rect} rect
 */
function place({ style }, { x, y, width, height }) {
  for (const [name, value] of Object.entries({ x, y, width, height })) {
    style.setProperty(`--${name}`, String(value));
  }
}
