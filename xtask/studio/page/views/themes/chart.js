// The picker's two charts: a plane of lightness and chroma, and a strip of hues. The back end fills
// their cells. Those that would break a rule are hatched.

import { h } from "../../core/dom.js";
import { CellGrid } from "./cell-grid.js";

/**
 * @typedef {Omit<import("./cell-grid.js").GridListener, "pick">
 *   & { pick(color: string, at: ChartPosition): void }} ChartListener
 */

export class Charts {
  /** @type {Chart | null} */
  #chart = null;
  /** @type {ChartPosition} */
  #at = { lightness: 0, chroma: 0, hue: 0 };
  #plane;
  #strip;

  /** @param {ChartListener} listener */
  constructor(listener) {
    /** @param {(x: number, y: number, chart: Chart) => Partial<ChartPosition>} positionOf */
    const picking = (positionOf) => ({
      ...listener,
      /** @type {(color: string, x: number, y: number) => void} */
      pick: (color, x, y) => {
        if (this.#chart !== null) {
          this.moveTo({ ...this.#at, ...positionOf(x, y, this.#chart) });
          listener.pick(color, this.#at);
        }
      },
    });
    this.#plane = new CellGrid(
      "Lightness and chroma",
      picking((x, y, { columns, rows, mostChroma }) => ({
        chroma: (mostChroma * x) / (columns - 1),
        lightness: 1 - y / (rows - 1),
      })),
    );
    this.#strip = new CellGrid(
      "Hue",
      picking((hue) => ({ hue })),
    );
    this.#plane.element.classList.add("plane");
    this.#strip.element.classList.add("strip");
    this.element = h("div.charts", {}, this.#plane.element, this.#strip.element);
  }

  /**
   * @param {Chart} chart If it has no plane, the last one stays.
   * @param {Breach[]} breaches
   */
  show(chart, breaches) {
    this.#chart = chart;
    if (chart.plane !== null) {
      this.#plane.show(chart.plane, chart.columns, breaches);
    }
    this.#strip.show(chart.strip, chart.strip.colors.length, breaches);
  }

  /** @param {ChartPosition} at */
  moveTo(at) {
    this.#at = at;
    if (this.#chart === null) {
      return;
    }
    const { columns, rows, mostChroma } = this.#chart;
    const [lightness, hue] = [Math.round(100 * at.lightness), Math.round(at.hue) % 360];
    this.#plane.moveTo((at.chroma / mostChroma) * (columns - 1), (1 - at.lightness) * (rows - 1));
    this.#plane.describe(lightness, 100, `Lightness ${lightness}%, chroma ${at.chroma.toFixed(3)}`);
    this.#strip.moveTo(hue, 0);
    this.#strip.describe(hue, 359, `${hue} degrees`);
  }
}
