// Lists the inks that can be drawn with, each with its colour, its name and its character.

import { arrowKeys, fill, h, setAttribute } from "../../core/dom.js";
import { solid } from "./frame.js";
import { Inputs } from "./inputs.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** With more inks than this, the list has two columns. */
const MOST_IN_A_COLUMN = 6;
const SWATCH = { width: 24, height: 24 };

export class InkList {
  #rows = h("div.ink-rows", { role: "group", "aria-label": "Inks" });
  #updateStops = arrowKeys(this.#rows, "button");
  #shown = new Inputs();

  /** @param {HTMLElement} skin The control that chooses the skin. */
  constructor(skin) {
    const header = h("header", {}, h("h2.caption", {}, "Inks"), skin);
    this.element = h("section.inks", {}, header, this.#rows);
  }

  /** @param {Editor} editor */
  update(editor) {
    if (this.#shown.update([editor, editor.paints, editor.source])) {
      const rows = editor.paints.usable().map((ink) => inkRow(editor, ink));
      this.#rows.classList.toggle("many", rows.length > MOST_IN_A_COLUMN);
      fill(this.#rows, rows);
    }
    for (const row of this.#rows.children) {
      setAttribute(row, "aria-current", row.getAttribute("data-key") === String(editor.ink));
    }
    this.#updateStops();
  }
}

/**
 * @param {Editor} editor
 * @param {number} ink
 */
function inkRow(editor, ink) {
  const { name, pixels } = editor.paints.inks[ink];
  const character = editor.source.characters[ink];
  // The canvas shows such an ink, as of a map's object, by its character.
  const isLetter = pixels === null && ink !== editor.clear;
  const canvas = h("canvas");
  editor.paints.drawWithin(canvas, solid({ width: 1, height: 1 }, ink), SWATCH);
  return h(
    "button.list-row",
    { type: "button", title: name, "data-key": ink, on: { click: () => editor.chooseInk(ink) } },
    h("span.ink.chequered", { "aria-hidden": true }, isLetter ? character : canvas),
    h("span.name", {}, name),
    h("code", {}, character),
  );
}
