// Defines what each tool does from a press to its release. The pointer and the keyboard share them.

import {
  clamped,
  contains,
  flooded,
  line,
  rectBetween,
  whole,
  withMirrorImages,
  withPoints,
} from "./frame.js";

/**
 * @typedef {import("./editor.js").Editor} Editor
 * @typedef {import("./frame.js").Frame} Frame
 * @typedef {import("./frame.js").Point} Point
 *
 * @typedef {object} Gesture
 * @property {(point: Point) => void} move
 * @property {() => void} finish
 * @property {() => void} [cancel]
 * @property {(frame: Frame) => Frame} [paint] Shows what finishing now would do.
 * @property {boolean} [hasTwoEnds] True if a key may be pressed once for each end.
 */

/**
 * Starts a gesture.
 *
 * @param {Editor} editor
 * @param {Point} point
 * @param {{ tool?: import("./editor.js").Tool, erases?: boolean }} [how]
 */
export function press(editor, point, { tool = editor.settings.tool, erases = false } = {}) {
  editor.stop();
  editor.finish();
  const ink = erases || tool === "eraser" ? editor.source.blank : editor.ink;
  if (tool === "line") {
    editor.gesture = drawLine(editor, point, ink);
  } else if (tool === "fill") {
    editor.gesture = fill(editor, point, ink);
  } else if (tool === "pencil" || tool === "eraser" || erases) {
    editor.selection = null;
    editor.gesture = drawFreehand(editor, point, ink);
  } else if (tool === "pick") {
    editor.gesture = pick(editor, point);
  } else if (editor.selection !== null && contains(editor.selection.rect, point)) {
    editor.gesture = drag(editor, editor.selection, point);
  } else {
    editor.gesture = marquee(editor, point);
  }
  editor.moveTo(point);
}

/**
 * Makes a gesture that draws at some points and their mirror images, as one edit.
 *
 * @param {Editor} editor
 * @param {string} label
 * @param {(frame: Frame, points: Point[]) => Frame} draw
 * @param {(point: Point) => Point[]} pointsAt Lists all the points, given the latest.
 * @returns {Gesture}
 */
function drawing(editor, label, draw, pointsAt) {
  const { symmetry } = editor.settings;
  /** @type {Point[]} */
  let points = [];
  const paint = (/** @type {Frame} */ frame) =>
    draw(frame, withMirrorImages(frame, points, symmetry));
  return {
    paint,
    move(point) {
      points = pointsAt(point);
    },
    finish: () => editor.paint(label, paint),
  };
}

/**
 * @param {Editor} editor
 * @param {Point} start
 * @param {number} ink
 */
function drawFreehand(editor, start, ink) {
  const trail = [start];
  const extend = (/** @type {Point} */ point) => {
    trail.push(...line(trail[trail.length - 1], point).slice(1));
    return trail;
  };
  const label = ink === editor.source.blank ? "erasing" : "a stroke";
  return drawing(editor, label, (frame, points) => withPoints(frame, points, ink), extend);
}

/**
 * @param {Editor} editor
 * @param {Point} start
 * @param {number} ink
 */
function drawLine(editor, start, ink) {
  const gesture = drawing(
    editor,
    "a line",
    (frame, points) => withPoints(frame, points, ink),
    (end) => line(start, end),
  );
  return { ...gesture, hasTwoEnds: true };
}

/**
 * @param {Editor} editor
 * @param {Point} start
 * @param {number} ink
 */
function fill(editor, start, ink) {
  return drawing(
    editor,
    "a fill",
    (frame, points) => flooded(frame, points, ink),
    () => [start],
  );
}

/**
 * @param {Editor} editor
 * @param {Point} start
 * @returns {Gesture}
 */
function pick(editor, start) {
  let at = start;
  return {
    move(point) {
      at = point;
    },
    finish() {
      const { frame } = editor;
      if (contains(whole(frame), at)) {
        editor.chooseInk(frame.inks[at.y * frame.width + at.x]);
      }
    },
  };
}

/**
 * Selects a rectangle. A click that goes nowhere drops the selection that there was.
 *
 * @param {Editor} editor
 * @param {Point} start
 * @returns {Gesture}
 */
function marquee(editor, start) {
  const before = editor.selection;
  let selects = before === null && contains(whole(editor.frame), start);
  editor.selection = null;
  return {
    hasTwoEnds: true,
    move(point) {
      selects ||= point.x !== start.x || point.y !== start.y;
      if (selects) {
        editor.select(rectBetween(clamped(editor.frame, start), clamped(editor.frame, point)));
      }
    },
    finish() {},
    cancel() {
      editor.selection = before;
    },
  };
}

/**
 * @param {Editor} editor
 * @param {import("./selection.js").Selection} selection
 * @param {Point} start
 * @returns {Gesture}
 */
function drag(editor, selection, start) {
  const from = selection.rect;
  return {
    paint: (frame) => selection.painter(editor.clear)(frame),
    move({ x, y }) {
      selection.rect = { ...from, x: from.x + x - start.x, y: from.y + y - start.y };
    },
    finish: () => editor.land("moving pixels"),
    cancel() {
      selection.rect = from;
    },
  };
}
