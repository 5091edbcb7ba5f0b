// Draws the page's icons, as strokes on a grid of 16.

const SVG = "http://www.w3.org/2000/svg";

const PATHS = {
  undo: "M5.5 3 2.5 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H6",
  redo: "m10.5 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H10",
  file: "M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3M6 8.5h4M6 11h4",
  close: "m4 4 8 8M12 4l-8 8",
  check: "m3 8.5 3.2 3L13 4.5",
  error: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4",
  warning: "M8 2 1.5 13.5h13zM8 6.5v3M8 11.5v.1",
  note: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM8 7.5v3.5M8 5v.1",
  up: "m4 10 4-4 4 4",
  plus: "M8 3v10M3 8h10",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  unlock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 4.8-1",
  wand: "m2.5 13.5 7-7M11.5 1.5v3M10 3h3M13.5 7v2M12.5 8h2M6.5 2v2M5.5 3h2",
  history: "M2.5 8a5.5 5.5 0 1 0 1.7-4L2.5 5.7M2.5 2.5v3.2h3.2M8 5v3.2l2 1.3",
  upload: "M8 10.5v-8M5 5.5l3-3 3 3M2.5 10.5v3h11v-3",
  download: "M8 2.5v8M5 7.5l3 3 3-3M2.5 10.5v3h11v-3",
  copy: "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3",
};

/**
 * Makes one of the shared icons.
 *
 * @param {keyof typeof PATHS} name
 */
export function icon(name) {
  return strokeIcon(PATHS[name]);
}

/**
 * Makes an icon from an SVG path.
 *
 * @param {string} outline
 */
export function strokeIcon(outline) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}
