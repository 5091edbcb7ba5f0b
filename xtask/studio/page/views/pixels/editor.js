// Holds what is being edited and with what, and carries out the commands of buttons and keys.

import { clamped, flipped, onlyDifference, rectBetween } from "./frame.js";
import { Paints } from "./paints.js";
import { Selection } from "./selection.js";

/**
 * @typedef {import("./frame.js").Frame} Frame
 * @typedef {import("./frame.js").Point} Point
 * @typedef {import("./frame.js").Rect} Rect
 * @typedef {"pencil" | "eraser" | "line" | "fill" | "pick" | "select"} Tool
 *
 * @typedef {object} Settings What stays the same from one file to the next.
 * @property {Tool} tool
 * @property {import("./frame.js").Axes} symmetry
 * @property {Record<GridSource["kind"], boolean>} onionSkin
 * @property {boolean} showsCharacters
 * @property {{ pixels: Frame, characters: string[], blank: number } | null} clipboard
 */

const DEFAULT_FRAME_MS = 100;

/** @returns {Settings} */
export function defaultSettings() {
  return {
    tool: "pencil",
    symmetry: { x: false, y: false },
    onionSkin: { sprites: false, maps: true, font: false },
    showsCharacters: false,
    clipboard: null,
  };
}

/** Edits one grid, which has been read. It emits "change" when there is something new to show. */
export class Editor extends EventTarget {
  index = 0;
  /** @type {Point} */
  cursor = { x: 0, y: 0 };
  /** @type {Selection | null} */
  selection = null;
  /** @type {import("./tools.js").Gesture | null} */
  gesture = null;
  /** @type {number[]} */
  frameMs = [];
  #playTimer = 0;

  /**
   * @param {import("./open-grid.js").OpenGrid} grid
   * @param {GridSource} source
   * @param {Settings} settings
   * @param {(text: string) => void} notify
   */
  constructor(grid, source, settings, notify) {
    super();
    this.grid = grid;
    this.source = source;
    this.settings = settings;
    this.notify = notify;
    this.paints = Paints.plain(source.characters.length);
    this.ink = grid.frames[0].inks.find((ink) => ink !== source.blank) ?? this.#withinLegend(1);
    let seen = grid.frames;
    grid.addEventListener("reload", () => {
      // What floats was lifted from a frame that is no more.
      this.selection = this.selection?.isFloating ? null : this.selection;
      // An undo should be seen, even if it is in another frame.
      const redrawn = onlyDifference(seen, grid.frames);
      if (redrawn !== null && redrawn !== this.index && this.gesture === null) {
        this.index = redrawn;
        this.selection = null;
      }
    });
    grid.addEventListener("change", () => {
      seen = grid.frames;
      this.source = grid.source ?? this.source;
      this.index = Math.min(this.index, grid.frames.length - 1);
      this.ink = this.#withinLegend(this.ink);
      this.changed();
    });
  }

  get frame() {
    return this.grid.frames[this.index];
  }

  get isPlaying() {
    return this.#playTimer !== 0;
  }

  /** The ink that draws nothing, if there is one. */
  get clear() {
    return this.paints.inks[this.source.blank]?.pixels ? null : this.source.blank;
  }

  changed() {
    this.cursor = clamped(this.frame, this.cursor);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Partial<Settings>} settings */
  set(settings) {
    if (settings.tool !== undefined) {
      this.finish();
      this.selection = settings.tool === "select" ? this.selection : null;
    }
    Object.assign(this.settings, settings);
    this.changed();
  }

  /** @param {"x" | "y"} axis */
  toggleSymmetry(axis) {
    this.set({ symmetry: { ...this.settings.symmetry, [axis]: !this.settings.symmetry[axis] } });
  }

  toggleOnionSkin() {
    const { onionSkin } = this.settings;
    this.set({ onionSkin: { ...onionSkin, [this.source.kind]: !onionSkin[this.source.kind] } });
  }

  /**
   * Takes an ink, and a tool that draws with it.
   *
   * @param {number} ink
   */
  chooseInk(ink) {
    const { tool } = this.settings;
    this.ink = ink;
    this.set({ tool: tool === "line" || tool === "fill" ? tool : "pencil" });
  }

  /** @param {1 | -1} step */
  stepInk(step) {
    const usable = this.paints.usable();
    this.chooseInk(usable.at((usable.indexOf(this.ink) + step) % usable.length) ?? this.ink);
  }

  /**
   * Moves the cursor, and drags any gesture along.
   *
   * @param {Point} point It may be outside the frame.
   */
  moveTo(point) {
    this.cursor = point;
    this.gesture?.move(point);
    this.changed();
  }

  finish() {
    const { gesture } = this;
    this.gesture = null;
    gesture?.finish();
    this.changed();
  }

  /** Abandons the gesture that is under way, or else the selection. */
  cancel() {
    if (this.gesture === null) {
      this.selection = null;
    }
    this.gesture?.cancel?.();
    this.gesture = null;
    this.changed();
  }

  /**
   * @param {string} label
   * @param {(frame: Frame) => Frame} paint
   * @param {unknown} [gesture]
   */
  paint(label, paint, gesture) {
    this.stop();
    this.grid.paint(label, this.index, paint, gesture);
  }

  /** @param {Rect} rect */
  select(rect) {
    this.stop();
    this.selection = new Selection(rect, this.source.blank);
    this.settings.tool = "select";
    this.changed();
  }

  /**
   * Makes an edit of where the selection now is.
   *
   * @param {string} label
   * @param {unknown} [gesture]
   */
  land(label, gesture) {
    const { selection } = this;
    if (selection !== null) {
      const paint = selection.painter(this.clear);
      selection.land();
      this.paint(label, paint, gesture);
    }
  }

  /** @param {Point} step */
  nudge({ x, y }) {
    const { selection, cursor } = this;
    if (selection !== null) {
      selection.rect = { ...selection.rect, x: selection.rect.x + x, y: selection.rect.y + y };
      this.cursor = { x: cursor.x + x, y: cursor.y + y };
      this.land("moving pixels", selection);
    }
  }

  /**
   * Flips the selection, or else the whole frame.
   *
   * @param {"x" | "y"} axis
   */
  flip(axis) {
    this.finish();
    const { selection } = this;
    if (selection === null) {
      this.paint("flipping", (frame) => flipped(frame, { x: axis === "x", y: axis === "y" }));
    } else {
      selection.flips = { ...selection.flips, [axis]: !selection.flips[axis] };
      this.land("flipping");
    }
  }

  /** Erases the selection, or else the pixel at the cursor. */
  erase() {
    this.finish();
    const atCursor = new Selection(rectBetween(this.cursor, this.cursor), this.source.blank);
    const eraser = (this.selection ?? atCursor).eraser();
    this.selection = null;
    this.paint("erasing", eraser);
  }

  /** @param {number} index It wraps round. */
  showFrame(index) {
    const count = this.grid.frames.length;
    this.stop();
    this.finish();
    this.selection = null;
    this.index = (index + count) % count;
    this.changed();
  }

  /** @param {GridChange} change */
  canChange(change) {
    const count = this.grid.frames.length;
    if (change.kind === "set-width") {
      return this.source.kind === "font" && change.width > 0;
    }
    const isInRange = change.kind !== "move" || (change.to >= 0 && change.to < count);
    return this.source.kind === "sprites" && isInRange && (change.kind !== "remove" || count > 1);
  }

  /**
   * Adds, removes, moves or resizes the frame, if that can be done, and shows the result.
   *
   * @param {Exclude<GridChange, { kind: "paint" }>} change
   */
  changeFrame(change) {
    if (!this.canChange(change)) {
      return;
    }
    const labels = {
      add: "adding a frame",
      duplicate: "duplicating a frame",
      remove: "removing a frame",
      move: "moving a frame",
      "set-width": "resizing a glyph",
    };
    this.showFrame(this.index);
    this.grid.edit(labels[change.kind], this.index, () => change);
    if (change.kind === "move") {
      this.showFrame(change.to);
    } else if (change.kind === "add" || change.kind === "duplicate") {
      this.showFrame(this.index + 1);
    }
  }

  togglePlay() {
    if (this.isPlaying) {
      this.stop();
    } else if (this.source.kind === "sprites" && this.grid.frames.length > 1) {
      this.showFrame(this.index);
      this.#playOn();
    }
    this.changed();
  }

  stop() {
    clearTimeout(this.#playTimer);
    this.#playTimer = 0;
  }

  #playOn() {
    this.#playTimer = setTimeout(() => {
      this.index = (this.index + 1) % this.grid.frames.length;
      this.#playOn();
      this.changed();
    }, this.frameMs[this.index] ?? DEFAULT_FRAME_MS);
  }

  /**
   * Returns this ink, or the last one if the legend is too short for it.
   *
   * @param {number} ink
   */
  #withinLegend(ink) {
    return Math.min(ink, this.source.characters.length - 1);
  }
}
