// Makes the bars above and below the canvas: the tools, and what is under the cursor.

import { h } from "../../core/dom.js";
import { button } from "../../core/widgets.js";
import { commandButtons } from "./buttons.js";
import { CLIPBOARD, HELP, MIRRORS, SIGHT, TOOLS } from "./commands.js";

/**
 * @typedef {import("./editor.js").Editor} Editor
 * @typedef {import("./viewport.js").Viewport} Viewport
 */

/** @param {Viewport} viewport */
export function toolBar(viewport) {
  const groups = [TOOLS, MIRRORS, CLIPBOARD, [SIGHT.characters, HELP]].map((commands) =>
    commandButtons(commands, viewport),
  );
  const elements = groups.map((group) => group.element);
  return {
    element: h("div.tools", { role: "group", "aria-label": "Tools" }, elements),
    /** @param {Editor} editor */
    update(editor) {
      for (const group of groups) {
        group.update(editor);
      }
    },
  };
}

/**
 * @param {Viewport} viewport
 * @param {HTMLElement} backdrop The control that chooses what is behind the canvas.
 */
export function statusBar(viewport, backdrop) {
  const position = h("span.position", { role: "status" });
  const hint = h("span.hint");
  const fit = button("", () => viewport.fit(), "quiet");
  fit.title = `${SIGHT.fit.label} (${SIGHT.fit.keys[0]})`;
  fit.ariaLabel = SIGHT.fit.label;
  const [zoomOut, zoomIn] = [SIGHT.out, SIGHT.in].map((it) => commandButtons([it], viewport));
  const zoom = h("div.zoom", {}, zoomOut.element, fit, zoomIn.element);
  return {
    element: h("div.status", {}, position, hint, backdrop, zoom),
    /** @param {Editor} editor */
    update(editor) {
      const isByKeys = viewport.element.dataset.steering === "keys";
      // A screen reader should follow the keys, and not the mouse or an animation.
      position.ariaLive = isByKeys && !editor.isPlaying ? "polite" : "off";
      setText(position, describeCursor(editor));
      setText(hint, hintFor(editor, isByKeys));
      setText(fit, `${viewport.zoom}×`);
    },
  };
}

/** @param {Editor} editor */
function describeCursor({ frame, cursor, selection, source, paints }) {
  if (selection !== null) {
    const { x, y, width, height } = selection.rect;
    return `${width} × ${height} selected at ${x}, ${y}`;
  }
  const ink = frame.inks[cursor.y * frame.width + cursor.x];
  return `${cursor.x}, ${cursor.y} · ${paints.inks[ink]?.name || source.characters[ink]}`;
}

/**
 * @param {Editor} editor
 * @param {boolean} isByKeys
 */
function hintFor({ gesture, selection }, isByKeys) {
  if (!isByKeys) {
    return selection !== null && gesture === null ? "Drag it, or use the arrows" : "";
  }
  if (gesture?.hasTwoEnds) {
    return "Arrows move the other end; Space sets it";
  }
  if (selection !== null) {
    return "Arrows move it; Space lets go";
  }
  return "Arrows move; Space uses the tool";
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}
