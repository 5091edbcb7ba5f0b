// Makes the small parts that every view uses, so that they all look and behave alike.

import { fill, h } from "./dom.js";
import { ActionFailed } from "./errors.js";
import { icon } from "./icons.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @param {Child | Child[]} content
 * @param {() => void} click
 * @param {"plain" | "primary" | "quiet"} [look]
 */
export function button(content, click, look = "plain") {
  return h(`button.button.${look}`, { type: "button", on: { click } }, content);
}

/**
 * Makes a button that shows only an icon.
 *
 * @param {SVGElement} picture
 * @param {string} label
 * @param {() => void} click
 */
export function iconButton(picture, label, click) {
  const properties = { type: "button", "aria-label": label, title: label, on: { click } };
  return h("button.button.quiet.square", properties, picture);
}

/**
 * Makes a button that asks for files, as the keyboard's way to drop them.
 *
 * @param {Child | Child[]} content
 * @param {(files: File[]) => void} take
 * @param {"plain" | "primary" | "quiet"} [look]
 */
export function fileButton(content, take, look = "plain") {
  const choose = () => {
    const input = h("input", { type: "file", multiple: true });
    input.addEventListener("change", () => take([...(input.files ?? [])]));
    input.click();
  };
  return button(content, choose, look);
}

/**
 * Makes a row of choices, of which one is taken.
 *
 * @template {string} T
 * @param {string} label
 * @param {[T, string][]} choices Each value, with its text.
 * @param {(value: T) => void} choose
 */
export function segmented(label, choices, choose) {
  const name = `choice-${crypto.getRandomValues(new Uint32Array(1))}`;
  const inputs = choices.map(([value]) =>
    h("input", { type: "radio", name, value, on: { change: () => choose(value) } }),
  );
  const labels = choices.map(([, text], at) => h("label", {}, inputs[at], h("span", {}, text)));
  return {
    element: h("div.segmented", { role: "radiogroup", "aria-label": label }, labels),
    /** @param {T} value */
    set(value) {
      for (const input of inputs) {
        input.checked = input.value === value;
      }
    },
  };
}

/** @param {string} color */
export function swatch(color) {
  return h("span.swatch", { style: { "background-color": color } });
}

/**
 * Says why a view has nothing to show, and what to do about that.
 *
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 */
export function emptyState(title, text, ...actions) {
  const row = actions.length > 0 && h("div.row", {}, actions);
  return h("div.empty", {}, h("h2", {}, title), h("p", {}, withCode(text)), row);
}

/**
 * Shows why something failed. A finding appears just as the command line prints it.
 *
 * @param {unknown} error
 */
export function failure(error) {
  const printed = (/** @type {string} */ text) => h("pre.printed", { tabindex: 0 }, text);
  // What was typed into a field has no line to quote.
  const show = (/** @type {Finding} */ { file, text, message, details }) =>
    printed(file === null ? [message, ...details].join("\n") : text);
  const parts =
    error instanceof ActionFailed && error.findings.length > 0
      ? error.findings.map(show)
      : printed(error instanceof Error ? error.message : String(error));
  return h("div.failure", { role: "alert" }, parts);
}

/**
 * Sets the parts of a message that are between backticks as code.
 *
 * @param {string} text
 */
export function withCode(text) {
  return text.split("`").map((part, at) => (at % 2 === 1 ? h("code", {}, part) : part));
}

/**
 * Formats a number with its noun, as in "1 error" or "2,048 bytes".
 *
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * Opens a modal dialog, which goes from the page when it is closed.
 *
 * @param {string} title
 * @param {"narrow" | "medium" | "wide"} width
 * @param {...(Child | Child[])} content
 */
export function openDialog(title, width, ...content) {
  const dialog = h(`dialog.${width}`, {
    "aria-label": title,
    on: { close: () => dialog.remove() },
  });
  const close = iconButton(icon("close"), "Close", () => dialog.close());
  fill(dialog, h("header", {}, h("h2", {}, title), close), h("div.dialog-body", {}, ...content));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
