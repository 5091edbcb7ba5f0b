// Draws the squares with their marks, as a grid that keys and screen readers can move through.

import { byId, element } from "../dom.js";
import { kindOf, parseUci, sideOf } from "../position.js";
import { placeOf, squareAt } from "./geometry.js";

/** @typedef {"move" | "capture" | "castle"} Target */

/** @type {Record<Target, string>} */
const TARGET_WORDS = { move: "can move here", capture: "can capture", castle: "can castle" };

/** @type {Record<string, [number, number]>} The columns and rows that each key steps by. */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-7, 0],
  End: [7, 0],
  PageUp: [0, -7],
  PageDown: [0, 7],
};

export class Squares {
  #grid = byId("squares");
  /** @type {Map<Square, HTMLElement>} */
  #cells = new Map();
  /** @type {Side} */
  #bottom = "white";
  /** The one square that Tab stops at. */
  #cursor = "e2";

  /** @param {{ activate: (square: Square) => void, cancel: () => void }} actions */
  constructor({ activate, cancel }) {
    this.#grid.setAttribute("role", "grid");
    this.#build();
    this.#grid.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) {
        return;
      }
      if (event.key in STEPS) {
        this.#step(...STEPS[event.key]);
      } else if (event.key === "Enter" || event.key === " ") {
        activate(this.#cursor);
      } else if (event.key === "Escape") {
        cancel();
      } else {
        return;
      }
      event.preventDefault();
    });
    // A screen reader clicks without a pointer, so its click has a count of 0.
    this.#grid.addEventListener("click", ({ detail, target }) => {
      const cell = target instanceof Element ? target.closest("td") : null;
      if (detail === 0 && cell?.dataset.square !== undefined) {
        activate(cell.dataset.square);
      }
    });
  }

  /**
   * @param {Scene} scene
   * @param {Square | null} selected
   * @param {Map<Square, Target>} targets Where the selected piece can go.
   */
  show(scene, selected, targets) {
    if (scene.bottom !== this.#bottom) {
      this.#bottom = scene.bottom;
      this.#cursor = scene.bottom === "white" ? "e2" : "e7";
      this.#build();
    }
    const last = parseUci(scene.lastMove?.uci ?? "");
    for (const [square, cell] of this.#cells) {
      const piece = scene.placement.get(square);
      const target = targets.get(square);
      const isMovable = piece !== undefined && sideOf(piece) === scene.turn?.side;
      cell.classList.toggle("last", square === last.from || square === last.to);
      cell.classList.toggle("check", square === scene.check);
      cell.classList.toggle("movable", isMovable);
      cell.dataset.target = target ?? "";
      cell.setAttribute("aria-selected", String(square === selected));

      const words = [square, piece === undefined ? "empty" : `${sideOf(piece)} ${kindOf(piece)}`];
      if (square === scene.check) {
        words.push("in check");
      }
      if (target !== undefined) {
        words.push(TARGET_WORDS[target]);
      }
      cell.setAttribute("aria-label", words.join(", "));
    }
  }

  /**
   * Marks the square that a dragged piece is over, if there is one.
   *
   * @param {Square | null} hovered
   */
  hover(hovered) {
    for (const [square, cell] of this.#cells) {
      cell.classList.toggle("hovered", square === hovered);
    }
  }

  focus() {
    this.#cells.get(this.#cursor)?.focus({ preventScroll: true });
  }

  #build() {
    const hadFocus = this.#grid.contains(document.activeElement);
    const indexes = [0, 1, 2, 3, 4, 5, 6, 7];
    const rows = indexes.map((row) =>
      element("tr", { role: "row" }, ...indexes.map((column) => this.#buildCell(column, row))),
    );
    this.#grid.replaceChildren(...rows);
    this.#moveCursor(this.#cursor);
    if (hadFocus) {
      this.focus();
    }
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #buildCell(column, row) {
    const square = squareAt(column, row, this.#bottom) ?? "";
    const shade = (column + row) % 2 === 0 ? "light" : "dark";
    const cell = element("td", { role: "gridcell", class: shade, "data-square": square });
    cell.tabIndex = -1;
    if (column === 0) {
      cell.append(element("span", { class: "rank", "aria-hidden": "true" }, square[1]));
    }
    if (row === 7) {
      cell.append(element("span", { class: "file", "aria-hidden": "true" }, square[0]));
    }
    cell.addEventListener("focus", () => this.#moveCursor(square));
    this.#cells.set(square, cell);
    return cell;
  }

  /**
   * @param {number} columns
   * @param {number} rows
   */
  #step(columns, rows) {
    const { column, row } = placeOf(this.#cursor, this.#bottom);
    /** @param {number} index */
    const clamp = (index) => Math.min(Math.max(index, 0), 7);
    this.#moveCursor(squareAt(clamp(column + columns), clamp(row + rows), this.#bottom) ?? "");
    this.#cells.get(this.#cursor)?.focus();
  }

  /** @param {Square} square */
  #moveCursor(square) {
    this.#cells.get(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#cursor = square;
    this.#cells.get(square)?.setAttribute("tabindex", "0");
  }
}
