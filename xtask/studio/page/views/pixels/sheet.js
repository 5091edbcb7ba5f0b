// Draws the part of the edited frame that is in sight: its pixels, the onion skin and the guides.

import { h } from "../../core/dom.js";

/**
 * @typedef {import("./editor.js").Editor} Editor
 * @typedef {import("./frame.js").Frame} Frame
 * @typedef {import("./frame.js").Rect} Rect
 * @typedef {{ width: number, height: number }} Size
 */

/** A cell has lines around it, or a character in it, from these sizes in CSS pixels. */
const LEAST_FOR_LINES = 8;
const LEAST_FOR_CHARACTERS = 10;

const scratch = h("canvas");

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Editor} editor
 * @param {Rect} cells The part of the frame to draw.
 * @param {Size} cell The size of one cell, in the screen's own pixels.
 */
export function drawSheet(canvas, editor, cells, cell) {
  canvas.width = cells.width * cell.width;
  canvas.height = cells.height * cell.height;
  const context = canvas.getContext("2d");
  if (context === null) {
    return;
  }
  const frame = editor.gesture?.paint?.(editor.frame) ?? editor.frame;
  context.imageSmoothingEnabled = false;
  for (const [layer, opacity] of layersOf(editor, frame)) {
    editor.paints.draw(scratch, layer, cells);
    context.globalAlpha = opacity;
    context.drawImage(scratch, 0, 0, canvas.width, canvas.height);
  }
  context.globalAlpha = 1;
  context.translate(-cells.x * cell.width, -cells.y * cell.height);

  const side = Math.min(cell.width, cell.height) / devicePixelRatio;
  if (side >= LEAST_FOR_LINES) {
    drawLines(context, cells, cell, { width: 1, height: 1 }, "#80808038");
  }
  if (editor.source.cell !== null) {
    drawLines(context, cells, cell, editor.source.cell, "#3d7bffd0");
  }
  if (side >= LEAST_FOR_CHARACTERS) {
    drawCharacters(context, editor, frame, cells, cell);
  }
}

/**
 * Lists the frames to draw from the bottom up, each with its opacity.
 *
 * @param {Editor} editor
 * @param {Frame} current
 * @returns {[Frame, number][]}
 */
function layersOf(editor, current) {
  const { index, source, settings } = editor;
  const { frames } = editor.grid;
  if (!settings.onionSkin[source.kind] || editor.isPlaying || frames.length === 1) {
    return [[current, 1]];
  }
  if (source.kind === "maps") {
    return frames.map((layer, at) => (at === index ? [current, 1] : [layer, 0.35]));
  }
  /** @type {[Frame, number][]} */
  const skins = [[frames[(index + frames.length - 1) % frames.length], 0.35]];
  if (frames.length > 2) {
    skins.unshift([frames[(index + 1) % frames.length], 0.15]);
  }
  // Nothing would show from under a frame that has no transparent ink.
  return editor.clear === null ? [[current, 1], ...skins] : [...skins, [current, 1]];
}

/**
 * Draws a line after every so many cells.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Rect} cells
 * @param {Size} cell
 * @param {Size} every
 * @param {string} color
 */
function drawLines(context, cells, cell, every, color) {
  context.fillStyle = color;
  for (let x = cells.x + 1; x < cells.x + cells.width; x++) {
    if (x % every.width === 0) {
      context.fillRect(x * cell.width, cells.y * cell.height, 1, context.canvas.height);
    }
  }
  for (let y = cells.y + 1; y < cells.y + cells.height; y++) {
    if (y % every.height === 0) {
      context.fillRect(cells.x * cell.width, y * cell.height, context.canvas.width, 1);
    }
  }
}

/**
 * Writes the character of each cell whose ink draws nothing, such as a map's object. If the user
 * has asked, it writes those of the other inks too.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Editor} editor
 * @param {Frame} frame
 * @param {Rect} cells
 * @param {Size} cell
 */
function drawCharacters(context, editor, frame, cells, cell) {
  const size = Math.min(cell.width * 0.8, cell.height * 0.8, 15 * devicePixelRatio);
  context.font = `600 ${size}px ui-monospace, monospace`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  context.lineWidth = size / 5;
  context.strokeStyle = "#000000b0";
  context.fillStyle = "#ffffff";
  for (let y = cells.y; y < cells.y + cells.height; y++) {
    for (let x = cells.x; x < cells.x + cells.width; x++) {
      const ink = frame.inks[y * frame.width + x];
      const isWanted = editor.settings.showsCharacters || !editor.paints.inks[ink]?.pixels;
      if (isWanted && ink !== editor.clear) {
        const [left, top] = [(x + 0.5) * cell.width, (y + 0.5) * cell.height];
        context.strokeText(editor.source.characters[ink], left, top);
        context.fillText(editor.source.characters[ink], left, top);
      }
    }
  }
}
