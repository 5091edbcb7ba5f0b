// Lists every theme, each with a small picture and how many of its pairs fail.

import { arrowKeys, h, KeyedList, reveal, setAttribute } from "../../core/dom.js";
import { PictureView, zoomWithin } from "../../core/picture.js";
import { count } from "../../core/widgets.js";

/** The room for one picture, in CSS pixels. */
const [WIDTH, HEIGHT] = [128, 160];

/**
 * @typedef {object} Thumbnail
 * @property {string} name
 * @property {Picture | null} picture `null` keeps the last one.
 * @property {string} problem
 * @property {boolean} isCurrent
 */

export class Thumbnails {
  element = h("div.thumbnails");
  #updateStops = arrowKeys(this.element, "button");
  /** @type {string[]} */
  #order = [];
  #current = "";
  #list;

  /** @param {(theme: string) => void} choose */
  constructor(choose) {
    this.#list = new KeyedList(this.element, (/** @type {Thumbnail} */ { name }) => {
      const view = new PictureView("");
      const tag = h("span.tag.bad");
      const element = h(
        "button.thumbnail",
        { type: "button", "data-key": name, on: { click: () => choose(name) } },
        view.element,
        h("span.label", {}, h("span", {}, name), tag),
      );
      /** @param {Thumbnail} thumbnail */
      const update = ({ picture, problem, isCurrent }) => {
        if (picture !== null) {
          view.show(picture, zoomWithin(picture, WIDTH, HEIGHT));
        }
        view.element.hidden = view.picture === null;
        tag.textContent = problem;
        tag.hidden = problem === "";
        setAttribute(element, "aria-current", isCurrent);
      };
      return { element, update };
    });
  }

  /**
   * @param {ThemeOverview} present
   * @param {ThemeOverview} drawn Has the pictures, which may be those of the last commit.
   */
  show(present, drawn) {
    const sound = present.themes.map(({ name }) => name);
    // A palette that cannot be parsed is named after its file, whose letters may differ in case.
    const asKnown = (/** @type {string} */ name) =>
      this.#order.find((known) => known.toLowerCase() === name.toLowerCase()) ?? name;
    const names = [...new Set([...sound, ...present.faulty.map(asKnown)])];
    // A theme that has an error keeps its place, and its last picture.
    const hasErrors = names.length > sound.length;
    this.#order = hasErrors ? [...new Set([...this.#order, ...names])] : names;
    const listed = this.#order.filter((name) => names.includes(name));
    const thumbnails = listed.map((name) => {
      const failures = present.themes.find((it) => it.name === name)?.failures;
      const failing = failures === 0 ? "" : count(failures ?? 0, "fail");
      return {
        name,
        picture: drawn.themes.find((it) => it.name === name)?.picture ?? null,
        problem: failures === undefined ? "error" : failing,
        isCurrent: name === present.theme,
      };
    });
    this.#list.show(thumbnails, ({ name }) => name);
    this.#updateStops();
    if (this.#current !== present.theme) {
      this.#current = present.theme;
      reveal(this.element, this.element.querySelector("[aria-current=true]"));
    }
  }
}
