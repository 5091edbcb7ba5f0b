// The picker's smaller parts: its verdict, its fields, its swatches, and what an edit reaches.

import { arrowKeys, fill, h, setAttribute } from "../../core/dom.js";
import { icon } from "../../core/icons.js";
import { withCode } from "../../core/widgets.js";

/** @typedef {import("./cell-grid.js").Pointed} Pointed */

/** Names the rule that the colour under the pointer would break, or else that the present one does. */
export class Verdict {
  element = h("div.verdict", { role: "status" });
  /** @type {Pointed | null} */
  #present = null;
  /** @type {Pointed | null} */
  #pointed = null;

  /** @param {Pointed} present */
  show(present) {
    this.#present = present;
    this.#update();
  }

  /** @param {Pointed | null} pointed */
  point(pointed) {
    this.#pointed = pointed;
    this.#update();
  }

  #update() {
    const { color = "", breach = null } = this.#pointed ?? this.#present ?? {};
    this.element.dataset.level = breach === null ? "none" : "error";
    if (breach === null) {
      const hint = h(
        "p.muted",
        {},
        "Point at a hatched colour to see the rule that it would break.",
      );
      fill(this.element, icon("check"), h("p", {}, h("b", {}, color), " breaks no rule"), hint);
      return;
    }
    const { pair, needs, themes, file, line } = breach;
    fill(
      this.element,
      icon("error"),
      h("p", {}, h("b", {}, color), " fails ", withCode(pair)),
      h("p.muted", {}, `Needs ${needs}. In ${listed(themes)}, by ${file}:${line}`),
    );
  }
}

/** The fields in which a colour is typed: whole, or as its lightness, chroma and hue. */
export class ColorFields {
  #color = h("input", { type: "text", spellcheck: "false", "aria-label": "Colour" });
  #lightness = numberField("Lightness", 100, 1);
  #chroma = numberField("Chroma", 0.4, 0.01);
  #hue = numberField("Hue", 360, 1);
  #parts;
  /** Shows the present colour again. */
  #restore = () => {};

  /**
   * @param {(color: string) => void} setColor
   * @param {(at: ChartPosition) => void} setPosition
   */
  constructor(setColor, setPosition) {
    const numbers = [this.#lightness, this.#chroma, this.#hue];
    this.#parts = numbers.map((it) =>
      h("label", {}, h("span", { "aria-hidden": true }, it.title[0]), it),
    );
    this.element = h("div.color-fields", {}, this.#color, this.#parts);
    for (const field of [this.#color, ...numbers]) {
      // A field mirrors the project, except while it has typing that has not been entered.
      setAttribute(field, "data-mirrors", true);
      for (const type of ["input", "change", "blur"]) {
        field.addEventListener(type, () => setAttribute(field, "data-mirrors", type !== "input"));
      }
      field.addEventListener("keydown", ({ key }) => {
        if (key === "Escape") {
          setAttribute(field, "data-mirrors", true);
          this.#restore();
        }
      });
    }
    this.element.addEventListener("change", ({ target }) => {
      const [lightness, chroma, hue] = numbers.map((it) => it.valueAsNumber);
      if (target === this.#color) {
        setColor(this.#color.value);
      } else if ([lightness, chroma, hue].every(Number.isFinite)) {
        setPosition({
          lightness: Math.min(Math.max(lightness / 100, 0), 1),
          chroma: Math.max(chroma, 0),
          hue: ((hue % 360) + 360) % 360,
        });
      }
    });
  }

  /**
   * @param {string} color
   * @param {ChartPosition | undefined} at
   */
  show(color, at) {
    this.#restore = () => this.show(color, at);
    /** @type {[HTMLInputElement, string | undefined][]} */
    const values = [
      [this.#color, color],
      [this.#lightness, at && (100 * at.lightness).toFixed(0)],
      [this.#chroma, at?.chroma.toFixed(2)],
      [this.#hue, at?.hue.toFixed(0)],
    ];
    for (const [field, value = ""] of values) {
      if (field.hasAttribute("data-mirrors")) {
        field.value = value;
      }
    }
    for (const part of this.#parts) {
      part.hidden = at === undefined;
    }
  }
}

/**
 * @param {string} name
 * @param {number} max
 * @param {number} step
 */
function numberField(name, max, step) {
  return h("input", { type: "number", title: name, "aria-label": name, min: 0, max, step });
}

/**
 * @typedef {object} SwatchChoice
 * @property {string} name
 * @property {string} shown
 * @property {Breach | null} breach
 * @property {boolean} isTaken
 * @property {() => void} take
 */

/** A row of colours to choose from. Those that would break a rule are hatched. */
export class Swatches {
  #updateStops;
  #point;
  #last = "";

  /**
   * @param {string} label
   * @param {(cell: Pointed | null) => void} point
   */
  constructor(label, point) {
    this.#point = point;
    this.element = h("div.swatches", { role: "group", "aria-label": label });
    this.element.addEventListener("pointerleave", () => point(null));
    this.element.addEventListener("focusout", () => point(null));
    this.#updateStops = arrowKeys(this.element, "button");
  }

  /** @param {SwatchChoice[]} choices */
  show(choices) {
    this.element.hidden = choices.length === 0;
    if (JSON.stringify(choices) === this.#last) {
      return;
    }
    this.#last = JSON.stringify(choices);
    const buttons = choices.map(({ name, shown, breach, isTaken, take }) => {
      const point = () => this.#point({ color: name[0].toUpperCase() + name.slice(1), breach });
      const button = h("button.swatch", {
        type: "button",
        title: name,
        "data-key": name,
        "aria-label": breach === null ? name : `${name}, which breaks a rule`,
        style: { "background-color": shown },
        on: { click: take, pointerenter: point, focus: point },
      });
      button.classList.toggle("breaks", breach !== null);
      setAttribute(button, "aria-pressed", isTaken);
      return button;
    });
    fill(this.element, buttons);
    this.#updateStops();
  }
}

/**
 * Says what else a new colour would change, and in which file.
 *
 * @param {Shaded} shaded
 * @param {boolean} isAlone
 */
export function reach({ file, slot, otherRoles, otherThemes }, isAlone) {
  const roles =
    otherRoles.length > 0
      ? ` That changes ${listed(otherRoles.map((it) => `\`${it}\``))} too.`
      : "";
  const themes = otherThemes.length > 0 ? ` It also reaches ${listed(otherThemes)}.` : "";
  return withCode(
    `Sets ${slot === null || isAlone ? "the role" : slot} in ${file}.${roles}${themes}`,
  );
}

/**
 * Says why a colour cannot change.
 *
 * @param {string} image
 */
export function heldNote(image) {
  const text = `\`${image}\` is drawn in this very colour, and would match no other.`;
  return h("p.muted", {}, withCode(text), " Make a new theme from this one, and change it there.");
}

/**
 * Joins names as a sentence would, and counts those past the first few.
 *
 * @param {string[]} names
 */
function listed(names) {
  const shown = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}
