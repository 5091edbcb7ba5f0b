// Shows one sprite of a preview, a frame at a time, in a box that scrolls.

import { h } from "../../core/dom.js";
import { PictureView, zoomWithin } from "../../core/picture.js";
import { count } from "../../core/widgets.js";

/** The room around a picture that fits its box, in pixels on both sides together. */
const MARGIN = 24;
const LARGEST_FIT = 16;

export class Pane {
  /** @type {ConvertFrame[]} */
  frames = [];
  /** @type {ConvertPreview | null} */
  #preview = null;
  #detail = h("span.muted");
  #empty = h("p.muted");
  #zoom = 1;
  #at = 0;

  /**
   * @param {string} title
   * @param {string} description
   */
  constructor(title, description) {
    this.view = new PictureView(description);
    this.view.element.classList.add("chequered");
    const art = h("div.art", {}, this.view.element, this.#empty);
    const box = { tabindex: 0, role: "group", "aria-label": `${description}, to scroll` };
    this.box = h("div.box", box, art);
    const caption = h("figcaption", {}, h("h2", {}, title), this.#detail);
    this.element = h("figure.pane", {}, caption, this.box);
  }

  /**
   * @param {ConvertPreview | null} preview
   * @param {string} sprite Its name. The first is shown if none has that.
   * @param {string} instead What to say if there is no preview.
   * @param {string} [remark] Comes before the size in the caption.
   */
  show(preview, sprite, instead, remark = "") {
    const sprites = preview?.sprites ?? [];
    this.#preview = preview;
    this.frames = (sprites.find(({ name }) => name === sprite) ?? sprites[0])?.frames ?? [];
    this.view.element.hidden = preview === null;
    this.#empty.hidden = preview !== null;
    this.#empty.textContent = instead;
    this.#detail.textContent = [remark, this.#describe()].filter(Boolean).join(", ");
    this.showFrame(this.#at);
  }

  /** The size of a box that holds each of the frames. */
  get size() {
    const most = (/** @type {"width" | "height"} */ side) =>
      Math.max(1, ...this.frames.map((frame) => frame[side]));
    return { width: most("width"), height: most("height") };
  }

  /**
   * Returns the largest zoom at which all of the art is in sight. Lettering is never shrunk, since
   * it could then not be read.
   *
   * @param {"whole" | "any"} shrinking Whether a zoom below 1 must be 1 over a whole number.
   */
  fit(shrinking) {
    const { size } = this;
    const [width, height] = [this.box.offsetWidth - MARGIN, this.box.offsetHeight - MARGIN];
    const zoom = zoomWithin(size, width, height, LARGEST_FIT);
    if (zoom >= 1 || this.#isLettering()) {
      return Math.max(zoom, 1);
    }
    const filling = Math.max(zoom, Math.min(width / size.width, height / size.height));
    return shrinking === "any" ? filling : zoom;
  }

  #isLettering() {
    return this.#preview?.sprites[0].name === "";
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    const { box } = this;
    const middle = middleOf(box);
    const isNew = zoom !== this.#zoom;
    this.#zoom = zoom;
    this.showFrame(this.#at);
    // What was in the middle stays there.
    if (isNew && !this.#isLettering()) {
      centerOn(box, middle);
    }
  }

  /**
   * Scrolls to the part of the art that another pane shows.
   *
   * @param {Pane} other
   */
  follow(other) {
    centerOn(this.box, middleOf(other.box));
  }

  /** @param {number} at Counts from 0, and goes round. */
  showFrame(at) {
    this.#at = at;
    const frame = this.frames[at % this.frames.length];
    if (frame !== undefined) {
      this.view.show(frame.picture, this.#zoom * (frame.width / frame.picture.width));
    }
  }

  #describe() {
    const [first] = this.frames;
    if (this.#preview === null || first === undefined || this.#isLettering()) {
      return "";
    }
    const { shrink, leftOut } = this.#preview;
    const parts = [
      `${first.width} × ${first.height}`,
      this.frames.length > 1 && count(this.frames.length, "frame"),
      shrink > 1 && `shrunk to 1/${shrink} here`,
      leftOut > 0 && `${count(leftOut, "more frame")} not shown`,
    ];
    return parts.filter(Boolean).join(", ");
  }
}

/**
 * Returns the point in the middle of a box, as parts of the width and height of what it scrolls.
 *
 * @param {HTMLElement} box
 */
function middleOf(box) {
  return {
    x: (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth,
    y: (box.scrollTop + box.clientHeight / 2) / box.scrollHeight,
  };
}

/**
 * @param {HTMLElement} box
 * @param {{ x: number, y: number }} point
 */
function centerOn(box, { x, y }) {
  box.scrollLeft = x * box.scrollWidth - box.clientWidth / 2;
  box.scrollTop = y * box.scrollHeight - box.clientHeight / 2;
}
