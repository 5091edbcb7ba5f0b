// Draws the pieces over the squares, and slides them from one position to the next.

import { byId, element } from "../dom.js";
import { sideOf } from "../position.js";
import { distance, placeOf } from "./geometry.js";

/** @typedef {{ piece: Piece, node: HTMLElement }} Sprite */

const FADE_MS = 180;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Pieces {
  #layer = byId("pieces");
  /** @type {Map<Square, Sprite>} */
  #sprites = new Map();
  /** @type {Side} */
  #bottom = "white";

  /**
   * Shows a position. Each piece that is new on its square slides from the nearest square that has
   * lost one like it, which animates castling and steps through the history alike.
   *
   * @param {Placement} placement
   * @param {Side} bottom
   */
  show(placement, bottom) {
    if (bottom !== this.#bottom) {
      this.#bottom = bottom;
      this.#sprites.clear();
      this.#layer.replaceChildren();
    }
    const departed = new Map(
      [...this.#sprites].filter(([at, it]) => placement.get(at) !== it.piece),
    );
    for (const square of departed.keys()) {
      this.#sprites.delete(square);
    }
    for (const [square, piece] of placement) {
      if (!this.#sprites.has(square)) {
        const node = takeNearest(departed, square, piece) ?? this.#addNode();
        node.dataset.piece = piece;
        this.#sprites.set(square, { piece, node });
        this.settle(square);
      }
    }
    for (const { node } of departed.values()) {
      const duration = reducedMotion.matches ? 0 : FADE_MS;
      node.animate({ opacity: 0 }, { duration }).addEventListener("finish", () => node.remove());
    }
  }

  /**
   * Holds a square's piece at a column and a row, which need not be whole.
   *
   * @param {Square} square
   * @param {{ column: number, row: number }} place
   */
  drag(square, place) {
    this.#put(square, place, true);
  }

  /**
   * Slides a square's piece onto it.
   *
   * @param {Square} square
   */
  settle(square) {
    this.#put(square, placeOf(square, this.#bottom), false);
  }

  /**
   * @param {Square} square
   * @param {{ column: number, row: number }} place
   * @param {boolean} isDragged
   */
  #put(square, { column, row }, isDragged) {
    const node = this.#sprites.get(square)?.node;
    node?.classList.toggle("dragged", isDragged);
    node?.style.setProperty("translate", `${100 * column}% ${100 * row}%`);
  }

  #addNode() {
    return this.#layer.appendChild(element("div", { class: "piece" }));
  }
}

/**
 * Takes the element that should slide to a square out of `departed`. That is the nearest of the
 * same piece, or else one of its side from a square that touches it, as in a promotion.
 *
 * @param {Map<Square, Sprite>} departed
 * @param {Square} square
 * @param {Piece} piece
 */
function takeNearest(departed, square, piece) {
  const nearestFirst = [...departed].sort(([a], [b]) => distance(a, square) - distance(b, square));
  const found =
    nearestFirst.find(([, it]) => it.piece === piece) ??
    nearestFirst.find(([at, it]) => sideOf(it.piece) === sideOf(piece) && distance(at, square) < 2);
  if (found === undefined) {
    return null;
  }
  departed.delete(found[0]);
  return found[1].node;
}
