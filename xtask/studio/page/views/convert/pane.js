// Shows one sprite of a preview, a frame at a time, in a box that scrolls.

import { fill, h } from "../../core/dom.js";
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
  #title = h("h2");
  #zoom = 1;
  #at = 0;

  /** @param {string} description */
  constructor(description) {
    this.view = new PictureView(description);
    this.view.element.classList.add("chequered");
    this.art = h("div.art", {}, this.view.element, this.#empty);
    const box = { tabindex: 0, role: "group", "aria-label": `${description}, to scroll` };
    this.box = h("div.box", box, this.art);
    const caption = h("figcaption", {}, this.#title, this.#detail);
    this.element = h("figure.pane", {}, caption, this.box);
  }

  /**
   * @param {string} title
   * @param {ConvertPreview | null} preview
   * @param {string} sprite Its name. The first is shown if none has that.
   * @param {string} instead What to say if there is no preview.
   */
  show(title, preview, sprite, instead) {
    const sprites = preview?.sprites ?? [];
    this.#preview = preview;
    this.frames = (sprites.find(({ name }) => name === sprite) ?? sprites[0])?.frames ?? [];
    this.view.element.hidden = preview === null;
    this.#empty.hidden = preview !== null;
    this.#empty.textContent = instead;
    this.#title.textContent = title;
    fill(this.#detail, this.#describe());
    this.showFrame(this.#at);
  }

  /** The size of a box that holds each of the frames. */
  get size() {
    const most = (/** @type {"width" | "height"} */ side) =>
      Math.max(1, ...this.frames.map((frame) => frame[side]));
    return { width: most("width"), height: most("height") };
  }

  /** The largest zoom at which all of the art is in sight. */
  get fit() {
    const { offsetWidth, offsetHeight } = this.box;
    return zoomWithin(this.size, offsetWidth - MARGIN, offsetHeight - MARGIN, LARGEST_FIT);
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    const { box } = this;
    const x = (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth;
    const y = (box.scrollTop + box.clientHeight / 2) / box.scrollHeight;
    const isNew = zoom !== this.#zoom;
    this.#zoom = zoom;
    this.showFrame(this.#at);
    // What was in the middle stays there.
    if (isNew) {
      box.scrollLeft = x * box.scrollWidth - box.clientWidth / 2;
      box.scrollTop = y * box.scrollHeight - box.clientHeight / 2;
    }
  }

  /**
   * Scrolls to the part of the art that another pane shows.
   *
   * @param {Pane} other
   */
  follow({ box: other }) {
    const { box } = this;
    const x = (other.scrollLeft + other.clientWidth / 2) / other.scrollWidth;
    const y = (other.scrollTop + other.clientHeight / 2) / other.scrollHeight;
    box.scrollLeft = x * box.scrollWidth - box.clientWidth / 2;
    box.scrollTop = y * box.scrollHeight - box.clientHeight / 2;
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
    if (this.#preview === null || first === undefined || this.#preview.sprites[0].name === "") {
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
