// Lets the user choose the display and the library.

import { fill, h } from "../../core/dom.js";
import { withCode } from "../../core/widgets.js";
import { offer } from "./fields.js";

export class Target {
  #display = h("select", { id: "convert-display" });
  #displayHelp = h("p.help");
  #library = h("select", { id: "convert-library" });
  #libraryHelp = h("p.help");
  element = h(
    "section.target",
    {},
    [h("label.caption", { for: this.#display.id }, "Display"), this.#display, this.#displayHelp],
    [h("label.caption", { for: this.#library.id }, "Library"), this.#library, this.#libraryHelp],
  );
  #converter;

  /** @param {import("./converter.js").Converter} converter */
  constructor(converter) {
    this.#converter = converter;
    this.#display.addEventListener("change", () => converter.setDisplay(this.#display.value));
    this.#library.addEventListener("change", () => {
      const library = converter.form?.libraries.find(({ id }) => id === this.#library.value);
      if (library !== undefined) {
        converter.setLibrary(library);
      }
    });
  }

  show() {
    const { form, settings } = this.#converter;
    if (form === null) {
      return;
    }
    const displays = form.displays.map(({ name, title }) =>
      h("option", { value: name }, `${title} (${name})`),
    );
    offer(this.#display, displays);
    // The form may be a step behind what the user has just chosen.
    this.#display.value = settings.display ?? form.display;
    this.#display.disabled = !form.takesDisplay;
    fill(this.#displayHelp, withCode(aboutDisplay(form)));

    const group = (/** @type {string} */ label) => {
      const libraries = form.libraries.filter(({ family }) => family === label);
      const options = libraries.map(({ id, title }) => h("option", { value: id }, title));
      return h("optgroup", { label }, options);
    };
    offer(this.#library, [...new Set(form.libraries.map(({ family }) => family))].map(group));
    const find = (/** @type {string | null} */ id) => form.libraries.find((it) => it.id === id);
    const library = find(settings.library) ?? find(form.library);
    this.#library.value = library?.id ?? "";
    fill(this.#libraryHelp, withCode(library?.help ?? ""));
  }
}

/** @param {ConvertForm} form */
function aboutDisplay({ display, displays, projectDisplay, takesDisplay }) {
  if (!takesDisplay || projectDisplay === null || projectDisplay === display) {
    return "";
  }
  return displays.some(({ name }) => name === projectDisplay)
    ? `The project's is \`${projectDisplay}\`.`
    : "The project lists its panel's inks, which `convert` has no flag for.";
}
