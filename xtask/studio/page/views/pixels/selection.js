// Holds a selected rectangle, whose pixels float once they are moved, flipped or pasted.
//
// Each step is an edit of the file, so there is nothing to confirm. But a floating selection
// remembers what it covers, and puts that back as it moves on.

import { cropped, flipped, solid, stamped } from "./frame.js";

/**
 * @typedef {import("./frame.js").Frame} Frame
 * @typedef {import("./frame.js").Rect} Rect
 */

export class Selection {
  flips = { x: false, y: false };
  /** Where the pixels are in the file. While they are dragged, `rect` is ahead of this. */
  #landed;
  #origin;
  #pasted;
  #blank;
  /**
   * The selected pixels, and the frame without them.
   *
   * @type {{ patch: Frame, under: Frame } | null}
   */
  #layers = null;
  /** Whether an edit has lifted the pixels out of the frame. */
  isFloating = false;

  /**
   * @param {Rect} rect
   * @param {number} blank The ink that moved pixels leave behind.
   * @param {Frame | null} [pasted] Pixels that are not from the frame.
   */
  constructor(rect, blank, pasted = null) {
    this.rect = rect;
    this.#landed = rect;
    this.#origin = rect;
    this.#blank = blank;
    this.#pasted = pasted;
  }

  /**
   * Returns the selected pixels, including any that hang over the frame's edge.
   *
   * @param {Frame} frame
   */
  pixels(frame) {
    return flipped(this.#layersOf(frame, !this.isFloating).patch, this.flips);
  }

  /**
   * Returns a function that draws the pixels where and as they are now.
   *
   * @param {number | null} clear The ink through which the frame still shows.
   * @returns {(frame: Frame) => Frame}
   */
  painter(clear) {
    const { rect, flips, isFloating } = this;
    const erase = this.eraser();
    return (frame) => {
      const { patch } = this.#layersOf(frame, !isFloating);
      return stamped(erase(frame), flipped(patch, flips), rect, clear);
    };
  }

  /**
   * Returns a function that takes the pixels away.
   *
   * @returns {(frame: Frame) => Frame}
   */
  eraser() {
    const { isFloating } = this;
    const landed = this.#landed;
    return (frame) => {
      const { under } = this.#layersOf(frame, !isFloating);
      return stamped(frame, cropped(under, landed, this.#blank), landed);
    };
  }

  /** Notes that the painter's result has become an edit. */
  land() {
    this.#landed = this.rect;
    this.isFloating = true;
  }

  /**
   * @param {Frame} frame
   * @param {boolean} lifts True if the pixels are still part of this frame.
   */
  #layersOf(frame, lifts) {
    if (this.#layers === null || lifts) {
      const from = this.#origin;
      this.#layers = {
        patch: this.#pasted ?? cropped(frame, from, this.#blank),
        under: this.#pasted ? frame : stamped(frame, solid(from, this.#blank), from),
      };
    }
    return this.#layers;
  }
}
