// Colours a frame's inks, with the pixels or tiles that the back end gives for them.

import { decodeBytes } from "./frame.js";

/**
 * @typedef {import("./frame.js").Frame} Frame
 * @typedef {{ name: string, isUsable: boolean, pixels: Uint32Array | null }} Ink
 */

export class Paints {
  /** @param {GridLook["paints"]} given */
  constructor(given) {
    /** What the back end gave, by which equal paints are known. */
    this.key = JSON.stringify(given);
    /** The width of what one character stands for: 1, or a map's tile. */
    this.width = given.width;
    this.height = given.height;
    /** @type {Ink[]} */
    this.inks = given.inks.map(({ name, isUsable, rgba }) => {
      const pixels = rgba === null ? null : new Uint32Array(decodeBytes(rgba).buffer);
      return { name, isUsable, pixels };
    });
  }

  /**
   * Makes inks with no colour, for when the project gives none. The canvas shows their characters.
   *
   * @param {number} length
   */
  static plain(length) {
    const inks = Array.from({ length }, () => ({ name: "", isUsable: true, rgba: null }));
    return new Paints({ width: 1, height: 1, inks });
  }

  /** Lists the inks that can be drawn with. */
  usable() {
    return this.inks.flatMap(({ isUsable }, ink) => (isUsable ? [ink] : []));
  }

  /**
   * Draws some cells of a frame on a canvas, and makes that just large enough.
   *
   * @param {HTMLCanvasElement} canvas
   * @param {Frame} frame
   * @param {import("./frame.js").Rect} cells
   * @param {number} [step] Takes only every so many of the rows and columns.
   */
  draw(canvas, frame, cells, step = 1) {
    const { width, height, inks } = this;
    canvas.width = Math.ceil((cells.width * width) / step);
    canvas.height = Math.ceil((cells.height * height) / step);
    const image = new ImageData(canvas.width, canvas.height);
    const out = new Uint32Array(image.data.buffer);
    for (let row = 0, at = 0; row < image.height; row++) {
      const y = row * step;
      const cellY = cells.y + Math.floor(y / height);
      for (let column = 0; column < image.width; column++, at++) {
        const x = column * step;
        const cellX = cells.x + Math.floor(x / width);
        if (cellX < frame.width && cellY < frame.height) {
          const pixels = inks[frame.inks[cellY * frame.width + cellX]]?.pixels;
          out[at] = pixels ? pixels[(y % height) * width + (x % width)] : 0;
        }
      }
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }

  /**
   * Draws a whole frame as large as fits a box, with every pixel one size.
   *
   * @param {HTMLCanvasElement} canvas
   * @param {Frame} frame
   * @param {{ width: number, height: number }} box
   * @param {{ width: number, height: number }} [largest] The size that decides the scale.
   */
  drawWithin(canvas, frame, box, largest = frame) {
    const fit = Math.min(
      box.width / (largest.width * this.width),
      box.height / (largest.height * this.height),
    );
    const zoom = Math.max(Math.floor(fit), 1);
    this.draw(canvas, frame, { ...frame, x: 0, y: 0 }, Math.ceil(1 / fit));
    canvas.style.width = `${canvas.width * zoom}px`;
    canvas.style.height = `${canvas.height * zoom}px`;
  }
}

/**
 * Returns the size that holds each of these frames.
 *
 * @param {Frame[]} frames
 */
export function largestOf(frames) {
  return {
    width: frames.reduce((most, { width }) => Math.max(most, width), 1),
    height: frames.reduce((most, { height }) => Math.max(most, height), 1),
  };
}
