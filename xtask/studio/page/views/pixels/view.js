import { h } from "../../core/dom.js";

/** @implements {View} */
export class PixelsView {
  element = h("div");

  /** @param {import("../../core/studio.js").Studio} _studio */
  constructor(_studio) {}

  refresh() {}
}
