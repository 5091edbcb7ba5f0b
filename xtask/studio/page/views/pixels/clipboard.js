// Copies and pastes pixels. They travel as characters, so they can go to a grid of another group.

import { whole } from "./frame.js";
import { Selection } from "./selection.js";

/** @typedef {import("./editor.js").Editor} Editor */

/**
 * Copies the selection, or else the whole frame.
 *
 * @param {Editor} editor
 */
export function copy(editor) {
  const { characters, blank } = editor.source;
  const pixels = editor.selection?.pixels(editor.frame) ?? editor.frame;
  editor.set({ clipboard: { pixels, characters, blank } });
}

/** @param {Editor} editor */
export function cut(editor) {
  editor.selection ??= new Selection(whole(editor.frame), editor.source.blank);
  copy(editor);
  editor.erase();
}

/**
 * Pastes as near to the cursor as the pixels fit, and leaves them selected.
 *
 * @param {Editor} editor
 */
export function paste(editor) {
  const { source, cursor, frame, settings } = editor;
  if (settings.clipboard === null) {
    return;
  }
  const { pixels, characters, blank } = settings.clipboard;
  const inks = characters.map((character, ink) =>
    ink === blank ? source.blank : source.characters.indexOf(character),
  );
  const lacking = pixels.inks.find((ink) => inks[ink] < 0);
  if (lacking !== undefined) {
    editor.notify(`Nothing was pasted: this grid's legend has no “${characters[lacking]}”.`);
    return;
  }
  const { width, height } = pixels;
  if (width > frame.width || height > frame.height) {
    editor.notify("What was pasted is larger than the frame. Move it to choose the part to keep.");
  }
  const x = Math.max(0, Math.min(cursor.x, frame.width - width));
  const y = Math.max(0, Math.min(cursor.y, frame.height - height));
  const patch = { width, height, inks: pixels.inks.map((ink) => inks[ink]) };
  editor.set({ tool: "select" });
  editor.selection = new Selection({ x, y, width, height }, source.blank, patch);
  editor.land("pasting");
}
