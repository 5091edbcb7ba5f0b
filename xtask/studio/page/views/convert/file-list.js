// Lists the dropped files, to switch between them or take one away.

import { fill, h, KeyedList, reveal, setAttribute } from "../../core/dom.js";
import { icon } from "../../core/icons.js";
import { fileButton, iconButton } from "../../core/widgets.js";

/** @type {Record<DroppedFile["role"], string>} */
const TAGS = { image: "", font: "font", palette: "palette", part: "used by another", other: "" };

export class FileList {
  #list = h("ul", { "aria-label": "Dropped files" });
  #rows = new KeyedList(this.#list, (/** @type {DroppedFile} */ file) => this.#row(file));
  /** @type {string | undefined} */
  #current;
  #converter;
  #studio;

  /**
   * @param {import("../../core/studio.js").Studio} studio
   * @param {import("./converter.js").Converter} converter
   * @param {(files: File[]) => void} take
   */
  constructor(studio, converter, take) {
    this.#studio = studio;
    this.#converter = converter;
    const more = fileButton([icon("plus"), "Add files"], take, "quiet");
    const heading = h("div.heading", {}, h("h2.caption", {}, "Files"), more);
    this.element = h("section.dropped", {}, heading, this.#list);
  }

  show() {
    const { files, input } = this.#converter;
    this.#rows.show(files, ({ path }) => path);
    if (input?.path !== this.#current) {
      this.#current = input?.path;
      reveal(this.#list, this.#list.querySelector("[aria-current=true]"));
    }
  }

  /** @param {DroppedFile} first */
  #row({ path }) {
    const converter = this.#converter;
    const choose = h("button.list-row", {
      type: "button",
      on: { click: () => converter.show(path) },
    });
    const remove = iconButton(icon("close"), `Remove ${path}`, () =>
      converter.remove(path).catch((error) => this.#studio.fail(error)),
    );
    const update = (/** @type {DroppedFile} */ file) => {
      const tag = TAGS[file.role];
      fill(choose, h("span.name", {}, path), tag !== "" && h("span.tag", {}, tag));
      choose.disabled = file.role === "palette";
      setAttribute(choose, "aria-current", converter.input?.path === path);
    };
    return { element: h("li", {}, choose, remove), update };
  }
}
