// Turns a mouse's or a finger's taps and drags into what they mean on the board.

import { byId } from "../dom.js";

/** How far a pointer must travel, in CSS pixels, before a press becomes a drag. */
const DRAG_THRESHOLD = 4;

/**
 * @typedef {object} Press
 * @property {Square} square
 * @property {PointerEvent} start
 * @property {boolean} hasPickedUp Whether the press selected the piece, so that a tap is done.
 * @property {boolean} isDragging
 */

/** @param {import("./board.js").Board} board */
export function followPointer(board) {
  const grid = byId("squares");
  /** @type {Press | null} */
  let press = null;

  /**
   * Returns where a pointer is, in columns and rows.
   *
   * @param {PointerEvent} event
   */
  function locate(event) {
    const { left, top, width, height } = grid.getBoundingClientRect();
    return {
      column: (8 * (event.clientX - left)) / width,
      row: (8 * (event.clientY - top)) / height,
    };
  }

  function abandon() {
    if (press?.isDragging) {
      board.drop(press.square, null);
    }
    press = null;
  }

  grid.addEventListener("pointerdown", (event) => {
    const square = board.squareUnder(locate(event));
    if (event.isPrimary && event.button === 0 && square !== null) {
      grid.setPointerCapture(event.pointerId);
      press = { square, start: event, hasPickedUp: board.pickUp(square), isDragging: false };
    }
  });

  grid.addEventListener("pointermove", (event) => {
    if (press?.start.pointerId !== event.pointerId || press.square !== board.selected) {
      return;
    }
    const { clientX, clientY } = press.start;
    if (Math.hypot(event.clientX - clientX, event.clientY - clientY) > DRAG_THRESHOLD) {
      press.isDragging = true;
    }
    if (press.isDragging) {
      board.drag(locate(event));
    }
  });

  grid.addEventListener("pointerup", (event) => {
    if (press?.start.pointerId !== event.pointerId) {
      return;
    }
    const square = board.squareUnder(locate(event));
    if (press.isDragging) {
      board.drop(press.square, square);
    } else if (square === press.square && !press.hasPickedUp) {
      board.activate(square);
    }
    press = null;
  });

  grid.addEventListener("pointercancel", abandon);

  // Let a right click put a dragged piece back. A finger's long press must not open a menu either.
  grid.addEventListener("contextmenu", (event) => {
    if (press !== null) {
      event.preventDefault();
    }
    if (press?.start.pointerType === "mouse") {
      abandon();
    }
  });
}
