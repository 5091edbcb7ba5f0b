// Sizes the squares and the pieces in whole device pixels, which keeps pixel art crisp.

import { byId } from "../dom.js";

/** The most and the least of a square's width that a piece should fill. */
const LARGEST_FILL = 0.94;
const SMALLEST_FILL = 0.75;
/** The fill of a piece that no whole scale suits. Its pixels stay sharp, but differ in width. */
const UNEVEN_FILL = 0.86;
/** The size in CSS pixels that the king beside a player's name comes nearest to. */
const BADGE_SIZE = 32;

export class BoardFit {
  #frame = byId("frame");
  /** @type {PieceSet | null} */
  #set = null;

  constructor() {
    new ResizeObserver(() => this.#resize()).observe(this.#frame);
    // Zooming changes the size of a device pixel, and may leave the frame as it is.
    window.addEventListener("resize", () => this.#resize());
  }

  /** @param {PieceSet} set */
  useSet(set) {
    this.#set = set;
    this.#resize();
  }

  #resize() {
    if (this.#set === null) {
      return;
    }
    const { size, cell } = this.#set;
    const square = Math.floor((this.#frame.clientWidth * devicePixelRatio) / 8);
    const wholeScale = Math.floor((square * LARGEST_FILL) / size);
    const isLargeEnough = wholeScale * size >= square * SMALLEST_FILL;
    const scale = isLargeEnough ? wholeScale : (square * UNEVEN_FILL) / size;
    const sprite = Math.round(cell * scale);
    const badge = cell * Math.max(Math.round((BADGE_SIZE * devicePixelRatio) / cell), 1);

    const lengths = { square, sprite, badge, "sprite-margin": Math.round((square - sprite) / 2) };
    for (const [name, pixels] of Object.entries(lengths)) {
      byId("app").style.setProperty(`--${name}`, `${pixels / devicePixelRatio}px`);
    }
  }
}
