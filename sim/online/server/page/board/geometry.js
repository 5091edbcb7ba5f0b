// Converts between squares and the columns and rows of the screen, which count from the top left.

import { FILES } from "../position.js";

/**
 * Returns the square at a column and a row, or `null` if that is off the board.
 *
 * @param {number} column
 * @param {number} row
 * @param {Side} bottom
 */
export function squareAt(column, row, bottom) {
  if (column < 0 || column > 7 || row < 0 || row > 7) {
    return null;
  }
  return bottom === "white" ? `${FILES[column]}${8 - row}` : `${FILES[7 - column]}${row + 1}`;
}

/**
 * @param {Square} square
 * @param {Side} bottom
 */
export function placeOf(square, bottom) {
  const file = FILES.indexOf(square[0]);
  const rank = Number(square[1]) - 1;
  return bottom === "white" ? { column: file, row: 7 - rank } : { column: 7 - file, row: rank };
}

/**
 * @param {Square} from
 * @param {Square} to
 */
export function distance(from, to) {
  const [a, b] = [placeOf(from, "white"), placeOf(to, "white")];
  return Math.hypot(a.column - b.column, a.row - b.row);
}
