// Draws by keyboard, while the canvas has the focus: the arrows move a cursor, and Space presses.

import { clamped, rectBetween } from "./frame.js";
import { press } from "./tools.js";

/** @typedef {import("./frame.js").Point} Point */

/** @type {Record<string, Point | undefined>} */
const STEPS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** How many cells an arrow moves with Ctrl. */
const LEAP = 8;

/** @param {import("./viewport.js").Viewport} viewport */
export function followCursorKeys(viewport) {
  const { element } = viewport;
  /**
   * Where Space went down, while it is held.
   *
   * @type {Point | null}
   */
  let pressedAt = null;
  /**
   * The selection that Shift and the arrows are making, and the corner that it grows from.
   *
   * @type {{ selection: unknown, anchor: Point } | null}
   */
  let growing = null;

  /**
   * @param {import("./editor.js").Editor} editor
   * @param {Point} step
   * @param {boolean} selects
   */
  const move = (editor, step, selects) => {
    const { cursor, selection, frame } = editor;
    const to = clamped(frame, { x: cursor.x + step.x, y: cursor.y + step.y });
    if (editor.gesture !== null || (selection === null && !selects)) {
      editor.moveTo(to);
    } else if (selects) {
      const anchor = growing !== null && growing.selection === selection ? growing.anchor : cursor;
      editor.moveTo(to);
      editor.select(rectBetween(anchor, to));
      growing = { selection: editor.selection, anchor };
    } else {
      growing = null;
      editor.nudge(step);
    }
  };

  /** @param {import("./editor.js").Editor} editor */
  const pressHere = (editor) => {
    if (editor.gesture !== null) {
      editor.finish();
    } else if (editor.selection !== null) {
      editor.cancel();
    } else {
      pressedAt = editor.cursor;
      press(editor, editor.cursor);
    }
  };

  element.addEventListener("keydown", (event) => {
    const { editor } = viewport;
    const step = STEPS[event.key];
    if (editor === null || event.altKey || (step === undefined && !isPress(event))) {
      return;
    }
    event.preventDefault();
    if (step !== undefined) {
      const cells = event.ctrlKey || event.metaKey ? LEAP : 1;
      move(editor, { x: step.x * cells, y: step.y * cells }, event.shiftKey);
    } else if (!event.repeat) {
      pressHere(editor);
    }
    viewport.revealCursor();
  });

  element.addEventListener("keyup", (event) => {
    const { editor } = viewport;
    if (editor !== null && pressedAt !== null && isPress(event)) {
      const hasMoved = pressedAt.x !== editor.cursor.x || pressedAt.y !== editor.cursor.y;
      pressedAt = null;
      if (hasMoved || !editor.gesture?.hasTwoEnds) {
        editor.finish();
      }
    }
  });

  element.addEventListener("focus", () => {
    if (element.matches(":focus-visible")) {
      viewport.setSteering("keys");
    }
  });
  element.addEventListener("blur", () => {
    pressedAt = null;
    viewport.setSteering("nothing");
    viewport.editor?.finish();
  });
}

/** @param {KeyboardEvent} event */
function isPress({ key }) {
  return key === " " || key === "Enter";
}
