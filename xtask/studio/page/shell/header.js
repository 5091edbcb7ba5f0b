// The bar at the top: the views, undo and redo, and Save.

import { h, isTextField, setAttribute, shortcutKey } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { button, count, iconButton } from "../core/widgets.js";

export class Header {
  #studio;
  #links;
  #undo = iconButton(icon("undo"), "Undo", () => this.#step("undo"));
  #redo = iconButton(icon("redo"), "Redo", () => this.#step("redo"));
  #unsaved = h("span.unsaved", { role: "status" });
  #save;

  /**
   * @param {import("../core/studio.js").Studio} studio
   * @param {string[]} views
   */
  constructor(studio, views) {
    this.#studio = studio;
    this.#links = views.map((it) => h("a", { href: `#${it}` }, it[0].toUpperCase() + it.slice(1)));
    this.#save = button(studio.backend.words.save, () => this.#saveAll(), "primary");
    const files = iconButton(icon("file"), "Files", () => studio.emit("source", {}));
    const logo = h("img", { src: "icon.svg", alt: "", width: 16, height: 16 });
    this.element = h(
      "header.top",
      {},
      h("div.brand", {}, logo, h("h1", {}, "gridsprite"), studio.backend.element),
      h("nav", { "aria-label": "Views" }, this.#links),
      h("div.actions", {}, this.#unsaved, this.#undo, this.#redo, files, this.#save),
    );
    studio.draft.addEventListener("state", () => this.#update());
    this.#update();
  }

  /** @param {string} name */
  setView(name) {
    for (const link of this.#links) {
      setAttribute(link, "aria-current", link.hash === `#${name}` ? "page" : null);
    }
  }

  /**
   * Handles the shortcuts for Save, undo and redo. Returns true if the key was one.
   *
   * @param {KeyboardEvent} event
   */
  key(event) {
    const key = shortcutKey(event);
    // A field has an undo of its own, unless it just mirrors the project.
    const { target } = event;
    const isTyping = isTextField(target) && !target.hasAttribute("data-mirrors");
    if (key === "s") {
      this.#saveAll();
    } else if ((key === "z" || key === "y") && !isTyping) {
      this.#step(key === "y" || event.shiftKey ? "redo" : "undo");
    } else {
      return false;
    }
    return true;
  }

  /** @param {"undo" | "redo"} direction */
  #step(direction) {
    this.#studio.afterEdits((draft) => draft[direction]());
  }

  #saveAll() {
    const studio = this.#studio;
    // A field takes effect as it loses the focus.
    if (document.activeElement instanceof HTMLInputElement) {
      const field = document.activeElement;
      field.blur();
      field.focus();
    }
    studio.save().catch((error) => studio.fail(error));
  }

  #update() {
    const { draft, backend } = this.#studio;
    this.#undo.disabled = draft.undoLabel === undefined;
    this.#redo.disabled = draft.redoLabel === undefined;
    this.#undo.title = `Undo ${draft.undoLabel ?? ""}`;
    this.#redo.title = `Redo ${draft.redoLabel ?? ""}`;
    this.#save.disabled = !draft.isDirty && !backend.canAlwaysSave;
    const unsaved = draft.isDirty ? count(draft.files.size, backend.words.unsaved) : "";
    if (this.#unsaved.textContent !== unsaved) {
      this.#unsaved.textContent = unsaved;
    }
    this.#unsaved.title = [...draft.files.keys()].join("\n");
  }
}
