// Asks for a new theme's name, and shows what a fix has changed.

import { fill, h } from "../../core/dom.js";
import { isCancelled } from "../../core/errors.js";
import { button, failure, openDialog, swatch } from "../../core/widgets.js";

/** @typedef {import("../../core/studio.js").Studio} Studio */

/**
 * @param {Studio} studio
 * @param {string} theme
 */
export function newTheme(studio, theme) {
  const name = h("input", { type: "text", required: true, autofocus: true, spellcheck: "false" });
  const problem = h("div");
  /** @param {SubmitEvent} event */
  const submit = async (event) => {
    event.preventDefault();
    try {
      const label = `the new theme ${name.value}`;
      const made = await studio.edit(label, "themes/new", { theme, name: name.value });
      dialog.close();
      studio.emit("go", { view: "themes", theme: made.theme });
    } catch (error) {
      fill(problem, failure(error));
    }
  };
  const create = h("button.button.primary", {}, "Create");
  const dialog = openDialog(
    `A new theme from ${theme}`,
    "narrow",
    h("p.muted", {}, `It starts just like ${theme}, and keeps only the colours that you change.`),
    h("form.row", { on: { submit } }, h("label.field", {}, "Name", name), create),
    problem,
  );
}

/** @param {Studio} studio */
export async function fixTheRest(studio) {
  try {
    const { records } = await studio.edit(
      "the fix",
      "themes/fix",
      {},
      { lane: "job", label: "Fixing" },
    );
    const undo = async () => {
      await studio.afterEdits((draft) => draft.undo());
      dialog.close();
    };
    const keep = button("Keep", () => dialog.close(), "primary");
    keep.autofocus = true;
    const actions = h("div.row.end", {}, records.length > 0 && button("Undo", undo), keep);
    const dialog = openDialog("Every rule passes", "medium", recordTable(records), actions);
  } catch (error) {
    if (!isCancelled(error)) {
      openDialog("Nothing was changed", "medium", failure(error));
    }
  }
}

/** @param {ChangeRecord[]} records */
function recordTable(records) {
  /** @param {string} text */
  const value = (text) => {
    const color = text.match(/#[0-9A-F]{6}/)?.[0];
    return h("td", {}, h("span", {}, color && swatch(color), text));
  };
  const rows = records.map(({ file, what, was, now }) =>
    h("tr", {}, h("td", {}, what, h("small", {}, file)), value(was), value(now)),
  );
  const head = h(
    "tr",
    {},
    ["Changed", "Was", "Now"].map((it) => h("th.caption", {}, it)),
  );
  return h("table.records", {}, h("thead", {}, head), h("tbody", {}, rows));
}
