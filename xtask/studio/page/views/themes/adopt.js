// Makes a theme of a dropped palette: shows the ways to place its colours, and takes the chosen one.

import { fill, h } from "../../core/dom.js";
import { isCancelled } from "../../core/errors.js";
import { PictureView, zoomWithin } from "../../core/picture.js";
import { button, count, failure, openDialog, swatch } from "../../core/widgets.js";

/** The room for one placing's picture, in CSS pixels. */
const SIDE = 320;

/**
 * @param {import("../../core/studio.js").Studio} studio
 * @param {File[]} files The first is the palette. The others may be its base or its tokens.
 * @param {string} like The theme whose look is kept.
 */
export function adoptPalette(studio, files, like) {
  const file = files.find(({ name }) => name.endsWith(".toml")) ?? files[0];
  const name = h("input", { type: "text", spellcheck: "false", on: { change: () => search() } });
  const nudge = h("input", { type: "checkbox", on: { change: () => search() } });
  const colors = h("div.swatches");
  const results = h("div.placings");
  const dialog = openDialog(
    `A theme from ${file.name}`,
    "wide",
    h(
      "div.row",
      {},
      h("label.field", {}, "Name", name),
      h("label.row", {}, nudge, "Nudge its colours a little, where that helps"),
      button("Open it in Convert instead", convert, "quiet"),
    ),
    colors,
    results,
  );
  let running = new AbortController();
  dialog.addEventListener("close", () => running.abort());
  const dropped = studio.readDropped(files);

  async function search() {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    fill(results, h("p.muted", {}, `Looking for ways to keep the look of ${like}…`));
    try {
      const question = {
        file: file.name,
        like,
        name: name.value.trim() || null,
        nudge: nudge.checked,
      };
      const options = { dropped: await dropped, label: "Adopting", signal };
      const found = await studio.ask("themes/placings", question, { ...options, lane: "job" });
      name.placeholder = found.theme;
      fill(colors, found.colors.map(swatch));
      const hint = `${count(found.placings.length, "placing")} found. Each passes every rule.`;
      fill(
        results,
        h("p.muted", {}, hint),
        found.placings.map((it, at) => choice(it, at + 1, found.theme)),
      );
    } catch (error) {
      if (isCancelled(error) && !signal.aborted) {
        fill(results, h("div", {}, button("Look again", search)));
      } else if (!signal.aborted) {
        fill(results, failure(error));
      }
    }
  }

  function convert() {
    dialog.close();
    studio.emit("convert", files);
  }

  /**
   * @param {Placing} placing
   * @param {number} number
   * @param {string} theme
   */
  function choice({ picture, isNudged, records, changes }, number, theme) {
    const view = new PictureView("");
    view.show(
      picture,
      zoomWithin(picture, Math.min(SIDE, results.clientWidth - 16), Math.max(SIDE, picture.height)),
    );
    const click = async () => {
      await studio.afterEdits((draft) => draft.apply({ label: `the new theme ${theme}`, changes }));
      dialog.close();
      studio.emit("go", { view: "themes", theme });
    };
    const moved = records.map(({ what, was, now }) => `${what}: ${was} to ${now}`).join("\n");
    const tag = isNudged && h("span.tag", { title: moved }, "colours moved");
    const label = h("span.label", {}, `Placing ${number}`, tag);
    return h("button.thumbnail", { type: "button", on: { click } }, view.element, label);
  }

  search();
}
