// Shows the grid as the display will, enlarged and at its true size, in each skin and theme.

import { arrowKeys, h, KeyedList, setAttribute } from "../../core/dom.js";
import { PictureView, zoomWithin } from "../../core/picture.js";
import { Inputs } from "./inputs.js";

/**
 * @typedef {{ name: string, picture: Picture, room: number }} SkinItem
 * @typedef {{ name: string, skins: Picture[], isCurrent: boolean, room: number }} ThemeItem
 */

/** The gap between two pictures, and what a theme's button has around its own. */
const GAP = 12;
const THEME_PADDING = 12;
const CAPTION_WIDTH = 60;
const TALLEST = 200;

export class Preview {
  #skins = h("div.skins");
  #grounds = h("p.muted");
  #themes = h("div.theme-tiles", { role: "group", "aria-label": "Themes" });
  #themesTitle = h("h2.caption", {}, "Every theme");
  #skinList = new KeyedList(this.#skins, skinFigure);
  #themeList = new KeyedList(this.#themes, (/** @type {ThemeItem} */ it) => this.#tile(it.name));
  #updateStops = arrowKeys(this.#themes, "button");
  #shown = new Inputs();
  #chooseTheme;

  /**
   * @param {HTMLElement} theme The control that chooses the theme.
   * @param {(name: string) => void} chooseTheme
   */
  constructor(theme, chooseTheme) {
    this.#chooseTheme = chooseTheme;
    this.element = h(
      "section.preview",
      { "aria-label": "Preview" },
      h("header", {}, h("h2.caption", {}, "On the display"), theme),
      this.#skins,
      this.#grounds,
      this.#themesTitle,
      this.#themes,
    );
  }

  /**
   * @param {GridLook | null} look
   * @param {number} frame
   */
  update(look, frame) {
    this.element.hidden = look === null;
    if (look === null) {
      return;
    }
    const room = this.#skins.clientWidth;
    const { skins } = look.frames.find((it) => it.frame === frame) ?? look.frames[0];
    if (!this.#shown.update([look, skins, room])) {
      return;
    }
    const names = look.skins.length > 1 ? look.skins : [""];
    const items = skins.map((picture, at) => ({ name: names[at], picture, room }));
    this.#skinList.show(items, ({ name }) => name);
    const grounds = new Intl.ListFormat("en").format(look.grounds.map(({ name }) => name));
    this.#grounds.textContent = grounds && `Behind it: ${grounds}.`;

    const themes = look.themes.length > 1 ? look.themes : [];
    this.#themesTitle.hidden = themes.length === 0;
    this.#themeList.show(
      themes.map((it) => ({ ...it, room, isCurrent: it.name === look.theme })),
      ({ name }) => name,
    );
    this.#updateStops();
  }

  /** @param {string} name */
  #tile(name) {
    const pictures = h("span.pictures");
    const list = new KeyedList(pictures, () => {
      const view = new PictureView("");
      view.element.classList.add("chequered");
      /** @param {{ picture: Picture, zoom: number, at: number }} item */
      const update = ({ picture, zoom }) => view.show(picture, zoom);
      return { element: view.element, update };
    });
    const properties = { type: "button", on: { click: () => this.#chooseTheme(name) } };
    const element = h("button.theme-tile", properties, pictures, h("span.name", {}, name));
    return {
      element,
      /** @param {ThemeItem} item */
      update({ skins, isCurrent, room }) {
        setAttribute(element, "aria-current", isCurrent);
        // Two themes share a row if all their skins fit.
        const half = (room / 2 - THEME_PADDING) / skins.length;
        const items = skins.map((picture, at) => {
          const width = picture.width <= half ? half : room - THEME_PADDING;
          const zoom = zoomWithin(picture, width, TALLEST, picture.width <= half ? 3 : 1);
          return { picture, zoom, at };
        });
        list.show(items, ({ at }) => String(at));
      },
    };
  }
}

/** @param {SkinItem} item */
function skinFigure({ name }) {
  const prefix = name && `${name}, `;
  const enlarged = new PictureView(`${prefix}enlarged`);
  const actual = new PictureView(`${prefix}true size`);
  enlarged.element.classList.add("chequered");
  actual.element.classList.add("chequered");
  const caption = h("figcaption", {}, name && h("b", {}, name), "true size");
  const element = h(
    "figure",
    {},
    enlarged.element,
    h("div.actual", {}, caption, h("div", {}, actual.element)),
  );
  return {
    element,
    /** @param {SkinItem} item */
    update({ picture, room }) {
      const beside = zoomWithin(
        picture,
        room - Math.max(picture.width, CAPTION_WIDTH) - GAP,
        TALLEST,
      );
      const zoom = beside >= 3 ? beside : zoomWithin(picture, room, TALLEST);
      // A picture that is too large to enlarge is shown whole, above its true size.
      enlarged.element.hidden = zoom === 1;
      enlarged.show(picture, zoom);
      actual.show(picture, 1);
    },
  };
}
