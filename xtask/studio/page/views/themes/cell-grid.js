// A grid of colours with a marker, which the pointer and the arrow keys move from cell to cell.

import { h, setAttribute } from "../../core/dom.js";

/** Stands for a cell with no colour, and for a colour that breaks no rule. */
const NONE = -1;
/** How many colours Shift with an arrow key skips over. */
const LONG_STEP = 5;

/**
 * @typedef {{ color: string, breach: Breach | null }} Pointed
 *
 * @typedef {object} GridListener
 * @property {(color: string, x: number, y: number) => void} pick
 * @property {(isOn: boolean) => void} gesture Hears a drag or a press of a key start and end.
 * @property {(cell: Pointed | null) => void} point
 */

export class CellGrid {
  #colors = h("canvas");
  #veils = [h("canvas.wash"), h("canvas.hatch")];
  #marker = h("span.marker");
  /** @type {Cells} */
  #cells = { colors: [NONE], breaches: [NONE] };
  /** @type {Breach[]} */
  #breaches = [];
  #columns = 1;
  #rows = 1;
  #x = 0;
  #y = 0;
  #listener;

  /**
   * @param {string} label
   * @param {GridListener} listener
   */
  constructor(label, listener) {
    this.#listener = listener;
    this.element = h(
      "div.cells",
      {
        role: "slider",
        tabindex: 0,
        "aria-label": label,
        on: {
          pointerdown: (event) => this.#press(event),
          pointermove: (event) => this.#move(event),
          lostpointercapture: () => listener.gesture(false),
          pointerleave: () => listener.point(null),
          keydown: (event) => this.#key(event),
          keyup: () => listener.gesture(false),
        },
      },
      this.#colors,
      this.#veils,
      this.#marker,
    );
  }

  /**
   * @param {Cells} cells
   * @param {number} columns
   * @param {Breach[]} breaches
   */
  show(cells, columns, breaches) {
    this.#cells = cells;
    this.#breaches = breaches;
    this.#columns = columns;
    this.#rows = cells.colors.length / columns;
    paint(this.#colors, columns, cells.colors);
    // The style sheet tints these, and stripes the second.
    const broken = cells.breaches.map((breach) => (breach === NONE ? NONE : 0xffffff));
    for (const veil of this.#veils) {
      paint(veil, columns, broken);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    this.#x = clamp(Math.round(x), this.#columns - 1);
    this.#y = clamp(Math.round(y), this.#rows - 1);
    this.#marker.style.left = `${(100 * (this.#x + 0.5)) / this.#columns}%`;
    this.#marker.style.top = `${(100 * (this.#y + 0.5)) / this.#rows}%`;
  }

  /**
   * Tells a screen reader where the marker is.
   *
   * @param {number} value
   * @param {number} most
   * @param {string} text
   */
  describe(value, most, text) {
    setAttribute(this.element, "aria-valuenow", value);
    setAttribute(this.element, "aria-valuemax", most);
    setAttribute(this.element, "aria-valuetext", text);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button === 0) {
      this.element.setPointerCapture(event.pointerId);
      this.#listener.gesture(true);
      this.#move(event);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const box = this.element.getBoundingClientRect();
    const column = Math.floor(((event.clientX - box.left) / box.width) * this.#columns);
    const row = Math.floor(((event.clientY - box.top) / box.height) * this.#rows);
    const y = clamp(row, this.#rows - 1);
    const x = this.#within(clamp(column, this.#columns - 1), y);
    if (this.element.hasPointerCapture(event.pointerId)) {
      this.#pick(x, y);
    }
    const breach = this.#breaches[this.#cells.breaches[y * this.#columns + x]] ?? null;
    const color = this.#colorAt(x, y);
    this.#listener.point(color === NONE ? null : { color: hex(color), breach });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const along = this.#rows === 1;
    /** @type {Record<string, [number, number]>} */
    const steps = {
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: along ? [1, 0] : [0, -1],
      ArrowDown: along ? [-1, 0] : [0, 1],
    };
    if (!(event.key in steps)) {
      return;
    }
    event.preventDefault();
    let place = [this.#within(this.#x, this.#y), this.#y];
    for (let left = event.shiftKey ? LONG_STEP : 1; left > 0; left--) {
      place = this.#nextColor(place, steps[event.key]);
    }
    if (!event.repeat) {
      this.#listener.gesture(true);
    }
    this.#listener.point(null);
    this.#pick(place[0], place[1]);
  }

  /**
   * Walks from a cell until the colour is another, since a panel shows many cells as one.
   *
   * @param {number[]} start
   * @param {number[]} step
   */
  #nextColor(start, [across, down]) {
    const first = this.#colorAt(start[0], start[1]);
    for (let steps = 1; steps < Math.max(this.#columns, this.#rows); steps++) {
      const column = start[0] + across * steps;
      const y = start[1] + down * steps;
      // The strip's hues go round in a circle.
      const wrapped = this.#rows === 1 ? (column + this.#columns) % this.#columns : column;
      if (wrapped < 0 || wrapped >= this.#columns || y < 0 || y >= this.#rows) {
        break;
      }
      const x = this.#within(wrapped, y);
      if (this.#colorAt(x, y) !== first) {
        return [x, y];
      }
    }
    return start;
  }

  /**
   * Returns the nearest column at or left of `x` that has a colour. The greys on the left all do.
   *
   * @param {number} x
   * @param {number} y
   */
  #within(x, y) {
    let column = x;
    while (column > 0 && this.#colorAt(column, y) === NONE) {
      column--;
    }
    return column;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #colorAt(x, y) {
    return this.#cells.colors[y * this.#columns + x];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #pick(x, y) {
    if (this.#colorAt(x, y) !== NONE) {
      this.#listener.pick(hex(this.#colorAt(x, y)), x, y);
    }
  }
}

/**
 * Gives a canvas one pixel for each cell. A cell with no colour stays transparent.
 *
 * @param {HTMLCanvasElement} canvas
 * @param {number} columns
 * @param {number[]} colors
 */
function paint(canvas, columns, colors) {
  const image = new ImageData(columns, colors.length / columns);
  const pixels = new DataView(image.data.buffer);
  for (let cell = 0; cell < colors.length; cell++) {
    if (colors[cell] !== NONE) {
      pixels.setUint32(4 * cell, (colors[cell] << 8) | 0xff);
    }
  }
  canvas.width = image.width;
  canvas.height = image.height;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** @param {number} color */
function hex(color) {
  return `#${color.toString(16).padStart(6, "0").toUpperCase()}`;
}

/**
 * @param {number} value
 * @param {number} most
 */
function clamp(value, most) {
  return Math.min(Math.max(value, 0), most);
}
