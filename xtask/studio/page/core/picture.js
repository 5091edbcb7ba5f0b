// Shows a picture from the back end, with every pixel a sharp square.

import { h } from "./dom.js";

export class PictureView {
  /** @type {Picture | null} */
  picture = null;
  #zoom = 1;

  /** @param {string} description */
  constructor(description) {
    this.element = h("img.picture", { alt: description, decoding: "sync", draggable: "false" });
  }

  /**
   * @param {Picture} picture
   * @param {number} [zoom] By default, the last one.
   */
  show(picture, zoom = this.#zoom) {
    if (picture.png !== this.picture?.png) {
      this.element.src = `data:image/png;base64,${picture.png}`;
    }
    this.picture = picture;
    this.setZoom(zoom);
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    this.#zoom = zoom;
    if (this.picture !== null) {
      this.element.style.width = `${this.picture.width * zoom}px`;
      this.element.style.height = `${this.picture.height * zoom}px`;
    }
  }
}

/**
 * Returns the largest zoom at which a picture fits. It is a whole number, or 1 over one, so that all
 * pixels have one size.
 *
 * @param {{ width: number, height: number }} picture
 * @param {number} width
 * @param {number} height
 * @param {number} [most]
 */
export function zoomWithin(picture, width, height, most = 8) {
  const fit = Math.min(Math.max(width, 1) / picture.width, Math.max(height, 1) / picture.height);
  return fit >= 1 ? Math.min(Math.floor(fit), most) : 1 / Math.ceil(1 / fit);
}
