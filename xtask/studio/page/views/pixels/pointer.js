// Turns a mouse, a pen and fingers into gestures. Two fingers, or the middle button, move the view.

import { contains, whole } from "./frame.js";
import { press } from "./tools.js";

/** @typedef {import("./frame.js").Point} Point */

const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;
/** How far a wheel must turn for one step of the zoom. */
const WHEEL_STEP = 40;

/** @param {import("./viewport.js").Viewport} viewport */
export function followPointer(viewport) {
  const { surface, element } = viewport;
  /**
   * Where each pointer that is down was last, in the window.
   *
   * @type {Map<number, Point>}
   */
  const down = new Map();
  let isPanning = false;
  /** The zoom for each pixel between two fingers, as they came down. */
  let pinch = 0;
  let turned = 0;

  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("pointerdown", (event) => {
    const { editor } = viewport;
    if (editor === null || event.button > RIGHT_BUTTON) {
      return;
    }
    surface.setPointerCapture(event.pointerId);
    down.set(event.pointerId, placeOf(event));
    const cell = viewport.cellAt(placeOf(event));
    const isTouch = event.pointerType === "touch";
    viewport.setSteering(isTouch ? "nothing" : "mouse");
    if (down.size > 1) {
      // The first finger was not drawing after all.
      if (editor.gesture !== null) {
        editor.cancel();
      }
      isPanning = true;
      pinch = viewport.zoom / spreadOf(down);
    } else if (
      event.button === MIDDLE_BUTTON ||
      (isTouch && !contains(whole(editor.frame), cell))
    ) {
      event.preventDefault();
      isPanning = true;
    } else {
      const tool = event.altKey ? "pick" : undefined;
      press(editor, cell, { tool, erases: event.button === RIGHT_BUTTON });
    }
  });

  surface.addEventListener("pointermove", (event) => {
    const { editor } = viewport;
    if (editor === null) {
      return;
    }
    if (!down.has(event.pointerId)) {
      const cell = viewport.cellAt(placeOf(event));
      const isOver = contains(whole(editor.frame), cell);
      // A gesture that the keys have started is theirs to end.
      if (editor.gesture === null) {
        viewport.setSteering(isOver ? "mouse" : "nothing");
        if (isOver && (cell.x !== editor.cursor.x || cell.y !== editor.cursor.y)) {
          editor.moveTo(cell);
        }
      }
    } else if (isPanning) {
      const before = middleOf(down);
      down.set(event.pointerId, placeOf(event));
      const middle = middleOf(down);
      element.scrollBy(before.x - middle.x, before.y - middle.y);
      if (down.size > 1) {
        viewport.zoomTo(pinch * spreadOf(down), middle);
      }
    } else {
      down.set(event.pointerId, placeOf(event));
      // A fast stroke passes through more places than there are events.
      for (const each of [...(event.getCoalescedEvents?.() ?? []), event]) {
        editor.moveTo(viewport.cellAt(placeOf(each)));
      }
    }
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (down.delete(event.pointerId) && down.size === 0) {
      isPanning = false;
      viewport.editor?.finish();
    }
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  surface.addEventListener("pointerleave", () => {
    if (element.dataset.steering === "mouse") {
      viewport.setSteering("nothing");
    }
  });

  // A pinch on a touchpad comes as this too.
  const zoomByWheel = (/** @type {WheelEvent} */ event) => {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      turned += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 20;
      if (Math.abs(turned) >= WHEEL_STEP) {
        viewport.stepZoom(turned < 0 ? 1 : -1, placeOf(event));
        turned = 0;
      }
    }
  };
  surface.addEventListener("wheel", zoomByWheel, { passive: false });
}

/** @param {MouseEvent} event */
function placeOf({ clientX, clientY }) {
  return { x: clientX, y: clientY };
}

/** @param {Map<number, Point>} pointers */
function middleOf(pointers) {
  const [first, second = first] = pointers.values();
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
}

/** @param {Map<number, Point>} pointers */
function spreadOf(pointers) {
  const [first, second] = pointers.values();
  return Math.max(Math.hypot(first.x - second.x, first.y - second.y), 1);
}
