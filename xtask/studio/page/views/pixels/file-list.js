// Lists the project's grid files by group, with a thumbnail of each, and filters them.

import { arrowKeys, h, KeyedList, setAttribute } from "../../core/dom.js";
import { icon } from "../../core/icons.js";
import { PictureView, zoomWithin } from "../../core/picture.js";

/**
 * A file, or with no `entry` the heading of its group.
 *
 * @typedef {{ group: GridGroup, entry?: GridGroup["files"][number] }} Row
 */

const THUMBNAIL = 32;

export class FileList {
  /** @type {GridGroup[]} */
  #groups = [];
  /** @type {GridName | null} */
  #current = null;
  /** @type {Set<string>} */
  #edited = new Set();
  #filter = h("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter the grids",
    on: { input: () => this.#draw(), keydown: (event) => this.#leaveFilter(event) },
  });
  #rows = h("div.file-rows");
  /** Tells a row when it first comes near. Loading all thumbnails at once would stall the page. */
  #nearRows = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((it) => it.isIntersecting)) {
        this.#nearRows.unobserve(target);
        target.dispatchEvent(new Event("near"));
      }
    },
    { root: this.#rows, rootMargin: "100%" },
  );
  #list = new KeyedList(this.#rows, (/** @type {Row} */ row) => this.#row(row));
  #updateStops = arrowKeys(this.#rows, "button");
  #noMatch = h("p.muted.no-match", { hidden: true }, "No grid has such a name.");
  #name = h("span");
  /** Opens the list where the page is too narrow to keep it in sight. */
  #toggle = h(
    "button.file-toggle",
    {
      type: "button",
      "aria-expanded": false,
      on: { click: () => this.#setOpen(this.#toggle.ariaExpanded !== "true") },
    },
    this.#name,
    icon("up"),
  );
  element = h(
    "nav.grid-files",
    { "aria-label": "Grids" },
    this.#toggle,
    h("div.file-drawer", {}, this.#filter, this.#rows, this.#noMatch),
  );
  #choose;

  /** @param {(name: GridName) => void} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /**
   * @param {GridGroup[]} groups
   * @param {GridName | null} current
   * @param {Iterable<string>} edited The files that have unsaved edits.
   */
  show(groups, current, edited) {
    const hasMoved = current !== this.#current;
    this.#groups = groups;
    this.#current = current;
    this.#edited = new Set(edited);
    this.#name.textContent = current?.file ?? "";
    this.#draw();
    if (hasMoved) {
      this.#revealCurrent();
    }
  }

  #revealCurrent() {
    this.#rows.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  clearFilter() {
    this.#filter.value = "";
  }

  #draw() {
    const words = this.#filter.value.toLowerCase().split(/\s+/);
    /** @type {Row[]} */
    const rows = this.#groups.flatMap((group) => {
      const matching = group.files.filter(({ file }) => {
        const text = `${group.name} ${file}`.toLowerCase();
        return words.every((word) => text.includes(word));
      });
      return matching.length > 0 ? [{ group }, ...matching.map((entry) => ({ group, entry }))] : [];
    });
    this.#list.show(rows, ({ group, entry }) => `${group.name}\n${entry?.file ?? ""}`);
    this.#noMatch.hidden = rows.length > 0;
    this.#updateStops();
  }

  /**
   * Goes to the first match on Down, and opens it on Enter.
   *
   * @param {KeyboardEvent} event
   */
  #leaveFilter(event) {
    const first = this.#rows.querySelector("button");
    if (event.key === "ArrowDown" || event.key === "Enter") {
      event.preventDefault();
      first?.focus();
    }
    if (event.key === "Enter") {
      first?.click();
    }
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    setAttribute(this.#toggle, "aria-expanded", isOpen);
    this.#revealCurrent();
  }

  /** @param {Row} row */
  #row({ group, entry }) {
    if (entry === undefined) {
      return { element: h("h2.caption", {}, group.name), update() {} };
    }
    const picture = new PictureView("");
    const art = h("span.art", {}, picture.element);
    const mark = h("span.edited", { role: "img", "aria-label": "unsaved", title: "Unsaved" });
    const click = () => {
      if (this.#toggle.ariaExpanded === "true") {
        this.#setOpen(false);
        this.#toggle.focus();
      }
      this.#choose({ group: group.name, file: entry.file });
    };
    const properties = { type: "button", title: entry.file, on: { click } };
    const element = h("button.list-row", properties, art, h("span.name", {}, entry.name), mark);
    let shown = entry;
    let isNear = false;
    const drawThumbnail = () => {
      if (isNear) {
        picture.show(shown.thumbnail, zoomWithin(shown.thumbnail, THUMBNAIL, THUMBNAIL, 4));
        art.style.background = shown.ground ?? "";
      }
    };
    element.addEventListener("near", () => {
      isNear = true;
      drawThumbnail();
    });
    this.#nearRows.observe(element);
    return {
      element,
      /** @param {Row} row */
      update: (row) => {
        shown = row.entry ?? shown;
        drawThumbnail();
        mark.hidden = !this.#edited.has(entry.file);
        const isCurrent = this.#current?.group === group.name && this.#current.file === entry.file;
        setAttribute(element, "aria-current", isCurrent);
      },
    };
  }
}
