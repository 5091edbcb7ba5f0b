// Shows what adding the input would do to the project, and does it as one step that can be undone.

import { h } from "../../core/dom.js";
import { ActionFailed } from "../../core/errors.js";
import { PictureView, zoomWithin } from "../../core/picture.js";
import { button, failure, openDialog, withCode } from "../../core/widgets.js";

const TITLE = "Add to the project";
/** The most room that the picture takes, in pixels. */
const ROOM = { width: 300, height: 160 };

/**
 * @param {import("../../core/studio.js").Studio} studio
 * @param {import("./converter.js").Converter} converter
 */
export async function addToProject(studio, converter) {
  await converter.update();
  const args = { settings: structuredClone(converter.settings) };
  const job = converter.job("Adding");
  const closing = new AbortController();
  const options = { ...job, signal: AbortSignal.any([job.signal, closing.signal]) };
  let addition;
  try {
    addition = await studio.ask("convert/add", args, options);
  } catch (error) {
    if (!(error instanceof ActionFailed)) {
      throw error;
    }
    openDialog(TITLE, "wide", h("p", {}, "It cannot be added as things are."), failure(error));
    return;
  }

  const confirm = button(
    "Add",
    async () => {
      confirm.disabled = true;
      try {
        // The project may have changed since, so the edit is made afresh.
        const { name } = await studio.edit(`adding ${addition.name}`, "convert/add", args, options);
        dialog.close();
        studio.notify(`Added ${name}. Press ${studio.backend.words.save} when you are done.`);
      } catch (error) {
        dialog.close();
        studio.fail(error);
      }
    },
    "primary",
  );
  const cancel = button("Cancel", () => dialog.close());
  const dialog = openDialog(
    TITLE,
    "narrow",
    describe(addition),
    h("div.row.end", {}, cancel, confirm),
  );
  dialog.classList.add("convert-add");
  dialog.addEventListener("close", () => closing.abort());
  confirm.focus();
}

/** @param {ConvertAddition} addition */
function describe({ preview, changes, manifest, table, notes, findings }) {
  const { picture } = preview.sprites[0].frames[0];
  const view = new PictureView("As the project will show it");
  view.element.classList.add("chequered");
  view.show(picture, zoomWithin(picture, ROOM.width, ROOM.height));

  const added = changes.filter(({ before }) => before === null).map(({ path }) => path);
  const paths = added.flatMap((path, at) => [at > 0 && ", ", h("code", {}, path)]);
  const what = added.length > 0 ? ["Adds ", ...paths, ", and this table"] : ["Adds this table"];
  return [
    h("figure", {}, view.element, h("figcaption.muted", {}, "As the project will show it")),
    h("p", {}, what, " to ", h("code", {}, manifest), ":"),
    h("pre.printed", { tabindex: 0 }, table),
    h(
      "ul",
      {},
      notes.map((note) => h("li", {}, withCode(note))),
    ),
    findings.length > 0 && h("p", {}, "The project's checks will then report:"),
    findings.length > 0 && failure(new ActionFailed(findings)),
  ];
}
