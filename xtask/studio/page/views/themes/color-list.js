// Lists a theme's roles and slots by name, each with its weakest pair.

import { arrowKeys, fill, h, KeyedList, reveal, setAttribute } from "../../core/dom.js";
import { icon } from "../../core/icons.js";
import { swatch } from "../../core/widgets.js";

/**
 * @param {Subject | null} one
 * @param {Subject | null} other
 */
export function sameSubject(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** @typedef {ColorRow & { isCurrent: boolean }} Row */

export class ColorList {
  element = h("div.color-list");
  #updateStops = arrowKeys(this.element, "button");
  /** @type {Subject | null} */
  #current = null;
  #sections;

  /** @param {(subject: Subject) => void} choose */
  constructor(choose) {
    this.#sections = ["Roles", "Slots"].map((title) => {
      const rows = h("div");
      const element = h("section", { "aria-label": title }, h("h3.caption", {}, title), rows);
      this.element.append(element);
      return { element, list: new KeyedList(rows, (/** @type {Row} */ it) => row(it, choose)) };
    });
  }

  /**
   * @param {ThemeOverview} overview
   * @param {Subject} current
   */
  show({ roles, slots }, current) {
    for (const [at, rows] of [roles, slots].entries()) {
      const { element, list } = this.#sections[at];
      element.hidden = rows.length === 0;
      const marked = rows.map((it) => ({ ...it, isCurrent: sameSubject(it.subject, current) }));
      list.show(marked, ({ subject }) => JSON.stringify(subject));
    }
    this.#updateStops();
    if (!sameSubject(current, this.#current)) {
      this.#current = current;
      reveal(this.element, this.element.querySelector("[aria-current=true]"));
    }
  }
}

/**
 * @param {Row} first
 * @param {(subject: Subject) => void} choose
 */
function row({ subject }, choose) {
  const element = h("button.list-row", {
    type: "button",
    "data-key": JSON.stringify(subject),
    on: { click: () => choose(subject) },
  });
  let last = "";
  /** @param {Row} row */
  const update = (row) => {
    const { name, shown, weakest, isLocked, isCurrent } = row;
    if (JSON.stringify(row) === last) {
      return;
    }
    last = JSON.stringify(row);
    setAttribute(element, "aria-current", isCurrent);
    element.classList.toggle("fails", weakest?.passes === false);
    const pair = weakest && [
      h("span.rival", {}, swatch(weakest.rivalShown), h("span", {}, weakest.rival)),
      h("span.figure", {}, !weakest.passes && icon("error"), weakest.figure),
    ];
    const lock = isLocked && h("span", { role: "img", "aria-label": "locked" }, icon("lock"));
    fill(
      element,
      swatch(shown),
      h("span.name", {}, h("span", {}, name), lock),
      h("span.pair", { title: weakest && "Its weakest pair" }, pair ?? "in no rule"),
    );
  };
  return { element, update };
}
