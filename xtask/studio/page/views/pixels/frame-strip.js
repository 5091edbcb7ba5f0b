// Shows a grid's frames in a row, with the buttons that play, add and reorder them.

import { arrowKeys, h, KeyedList, setAttribute } from "../../core/dom.js";
import { count } from "../../core/widgets.js";
import { commandButtons } from "./buttons.js";
import { ANIMATION, FRAMES, GLYPHS } from "./commands.js";
import { Inputs } from "./inputs.js";
import { largestOf } from "./paints.js";

/**
 * @typedef {import("./editor.js").Editor} Editor
 * @typedef {{ editor: Editor, index: number, largest: { width: number, height: number } }} Item
 */

const WORDS = { sprites: "frame", maps: "layer", font: "glyph" };
const THUMBNAIL = { width: 128, height: 44 };

export class FrameStrip {
  #title = h("h2.caption");
  #size = h("span.muted");
  #row = h("div.strip", { role: "group", "aria-label": "Frames" });
  #list = new KeyedList(this.#row, (/** @type {Item} */ item) => this.#thumbnail(item.index));
  #updateStops = arrowKeys(this.#row, "button");
  #shown = new Inputs();
  #shownPlace = new Inputs();
  /** @type {number | null} */
  #dragged = null;
  #viewport;
  #buttons;

  /** @param {import("./viewport.js").Viewport} viewport */
  constructor(viewport) {
    this.#viewport = viewport;
    this.#buttons = {
      play: commandButtons([ANIMATION.play], viewport),
      onionSkin: commandButtons([ANIMATION.onionSkin], viewport),
      frames: commandButtons(FRAMES, viewport),
      glyphs: commandButtons(GLYPHS, viewport),
    };
    const buttons = Object.values(this.#buttons).map((it) => it.element);
    const header = h("header", {}, h("div.about", {}, this.#title, this.#size), buttons);
    this.element = h("section.frames", {}, header, this.#row);
  }

  /** @param {Editor} editor */
  update(editor) {
    const { source, grid, frame } = editor;
    const { play, frames, glyphs } = this.#buttons;
    play.element.hidden = source.kind !== "sprites";
    frames.element.hidden = source.kind !== "sprites";
    glyphs.element.hidden = source.kind !== "font";
    for (const buttons of Object.values(this.#buttons)) {
      buttons.update(editor);
    }

    if (!this.#shown.update([grid.frames, editor.index, editor.paints, source])) {
      return;
    }
    this.#title.textContent = count(grid.frames.length, WORDS[source.kind]);
    this.#size.textContent = `${frame.width} × ${frame.height}`;
    const largest = largestOf(grid.frames);
    const items = grid.frames.map((_, index) => ({ editor, index, largest }));
    this.#list.show(items, ({ index }) => String(index));
    this.#updateStops();
    if (this.#shownPlace.update([editor, editor.index])) {
      this.#scrollTo(this.#row.children[editor.index]);
    }
  }

  /**
   * Scrolls the row, and never the page, until a thumbnail is in sight.
   *
   * @param {Element} thumbnail
   */
  #scrollTo(thumbnail) {
    const [row, box] = [this.#row, thumbnail].map((it) => it.getBoundingClientRect());
    this.#row.scrollBy(Math.min(box.left - row.left, 0) + Math.max(box.right - row.right, 0), 0);
  }

  /** @param {number} index */
  #thumbnail(index) {
    const canvas = h("canvas");
    const name = h("span");
    const on = {
      click: () => this.#viewport.editor?.showFrame(index),
      dragstart: () => {
        this.#dragged = index;
      },
      dragend: () => {
        this.#dragged = null;
      },
      dragover: (/** @type {DragEvent} */ event) => {
        if (this.#dragged !== null) {
          event.preventDefault();
        }
      },
      drop: () => {
        if (this.#dragged !== null && this.#dragged !== index) {
          this.#viewport.editor?.showFrame(this.#dragged);
          this.#viewport.editor?.changeFrame({ kind: "move", to: index });
        }
      },
    };
    const element = h("button.frame", { type: "button", on }, h("span.art", {}, canvas), name);
    const drawn = new Inputs();
    return {
      element,
      /** @param {Item} item */
      update({ editor, largest }) {
        const { source, paints, grid } = editor;
        const label = source.names[index] ?? String(index);
        name.textContent = label;
        element.ariaLabel = `${WORDS[source.kind]} ${label}`;
        element.draggable = source.kind === "sprites";
        setAttribute(element, "aria-current", index === editor.index);
        if (drawn.update([grid.frames[index], paints, largest.width, largest.height])) {
          paints.drawWithin(canvas, grid.frames[index], THUMBNAIL, largest);
        }
      },
    };
  }
}
