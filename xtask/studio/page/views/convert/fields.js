// Makes the field for each kind of control. None of them knows any particular flag.

import { fill, h } from "../../core/dom.js";

/** How long typing must pause before it counts, in milliseconds. Enter counts at once. */
const TYPING_PAUSE = 450;

/**
 * @typedef {(values: FlagValues) => void} SetValues
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {(control: FlagControl) => void} show
 */

/**
 * @param {FlagControl} control
 * @param {string} id The id of the input that the control's label is for.
 * @param {SetValues} set
 * @returns {Field}
 */
export function fieldFor(control, id, set) {
  switch (control.kind) {
    case "switch":
      return switchField(id, set);
    case "choice":
      return choiceField(id, set);
    case "slider":
      return sliderField(control, id, set);
    case "color":
      return colorField(control, id, set);
    case "list":
      return listField(id, set);
    case "text":
      return textField(id, set);
  }
}

/**
 * Makes a text input that reports its text when typing pauses or ends.
 *
 * @param {import("../../core/dom.js").Properties} properties
 * @param {(text: string) => void} report
 */
export function typed(properties, report) {
  const plain = { type: "text", spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
  const input = h("input", { ...plain, ...properties });
  let timer = 0;
  const finish = () => {
    clearTimeout(timer);
    report(input.value);
  };
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(finish, TYPING_PAUSE);
  });
  input.addEventListener("change", finish);
  return input;
}

/**
 * Shows a value, unless the user is typing in that input.
 *
 * @param {HTMLInputElement} input
 * @param {string} text
 */
export function showText(input, text) {
  if (document.activeElement !== input) {
    input.value = text;
  }
}

/**
 * Fills a list with options, unless it has just those. An open list would otherwise close.
 *
 * @param {HTMLSelectElement | HTMLDataListElement} list
 * @param {HTMLElement[]} options
 */
export function offer(list, options) {
  const { children } = list;
  if (
    options.length !== children.length ||
    options.some((it, at) => !it.isEqualNode(children[at]))
  ) {
    fill(list, options);
  }
}

/**
 * Returns a control's default if it is a single word, and so fits in the field itself.
 *
 * @param {FlagControl} control
 */
export function shortDefault(control) {
  return control.default?.includes(" ") === false ? control.default : null;
}

/** @param {string} text */
function valuesOf(text) {
  return text === "" ? null : [text];
}

/** @type {(id: string, set: SetValues) => Field} */
function switchField(id, set) {
  const box = h("input", { type: "checkbox", id });
  box.addEventListener("change", () => set(box.checked ? [] : null));
  return {
    element: box,
    show({ values }) {
      box.checked = values !== null;
    },
  };
}

/** @type {(id: string, set: SetValues) => Field} */
function choiceField(id, set) {
  const select = h("select", { id });
  select.addEventListener("change", () => set(valuesOf(select.value)));
  return {
    element: select,
    show(control) {
      const value = control.values?.[0] ?? "";
      const choices = control.kind === "choice" ? control.choices : [];
      const usual = shortDefault(control);
      const isListed = value === "" || choices.some(({ word }) => word === value);
      offer(select, [
        h("option", { value: "" }, usual === null ? "Default" : `Default (${usual})`),
        ...choices.map(({ word, help }) => h("option", { value: word, title: help }, word)),
        ...(isListed ? [] : [h("option", { value }, value)]),
      ]);
      select.value = value;
    },
  };
}

/** @type {(id: string, set: SetValues) => Field & { input: HTMLInputElement }} */
function textField(id, set) {
  const words = h("datalist", { id: `${id}-words` });
  const input = typed({ id }, (text) => set(valuesOf(text)));
  return {
    input,
    element: h("span.entry", {}, input, words),
    show(control) {
      const known = "words" in control ? control.words : [];
      offer(
        words,
        known.map((value) => h("option", { value })),
      );
      if (known.length > 0) {
        input.setAttribute("list", words.id);
      }
      input.placeholder = shortDefault(control) ?? ("shape" in control ? control.shape : "");
      showText(input, control.values?.[0] ?? "");
    },
  };
}

/** @type {(control: FlagControl & { kind: "slider" }, id: string, set: SetValues) => Field} */
function sliderField({ label, min, max }, id, set) {
  const text = textField(id, set);
  text.input.inputMode = "numeric";
  const slider = h("input", { type: "range", min, max, "aria-label": `${label} slider` });
  slider.addEventListener("input", () => set([slider.value]));
  return {
    element: h("span.entry.with-slider", {}, slider, text.element),
    show(control) {
      text.show(control);
      showText(slider, control.values?.[0] ?? shortDefault(control) ?? String(min));
    },
  };
}

/** @type {(control: FlagControl, id: string, set: SetValues) => Field} */
function colorField({ label }, id, set) {
  const text = textField(id, set);
  const picker = h("input", { type: "color", "aria-label": `Pick ${label}` });
  picker.addEventListener("input", () => set([picker.value.toUpperCase()]));
  return {
    element: h("span.entry", {}, text.element, picker),
    show(control) {
      text.show(control);
      text.input.placeholder = "#RRGGBB";
      const color = control.values?.[0].match(/^#[0-9a-f]{6}$/i)?.[0];
      picker.classList.toggle("unset", color === undefined);
      showText(picker, color ?? "#808080");
    },
  };
}

/**
 * Makes an input for each item of a list, and an empty one for the next.
 *
 * @type {(id: string, set: SetValues) => Field}
 */
function listField(id, set) {
  const words = h("datalist", { id: `${id}-words` });
  const items = h("span.items");
  const inputs = () => [...items.querySelectorAll("input")];
  const report = () => {
    const texts = inputs().map(({ value }) => value);
    const values = texts.filter((text) => text !== "");
    set(values.length > 0 ? values : null);
  };
  return {
    element: h("span.entry", {}, items, words),
    show(control) {
      const values = control.values ?? [];
      const known = "words" in control ? control.words : [];
      offer(
        words,
        known.map((value) => h("option", { value })),
      );
      while (items.children.length <= values.length) {
        const number = items.children.length + 1;
        const name = number === 1 ? { id } : { "aria-label": `${control.label} ${number}` };
        items.append(typed({ ...name, list: control.takesFiles ? words.id : null }, report));
      }
      // Items move up when one is emptied, which must wait until the user has left them.
      const isInUse = items.contains(document.activeElement);
      for (const [at, input] of inputs().entries()) {
        input.placeholder = at > 0 ? "Another" : "shape" in control ? control.shape : "";
        if (!isInUse && at > values.length) {
          input.remove();
        } else if (!isInUse) {
          input.value = values[at] ?? "";
        }
      }
    },
  };
}
