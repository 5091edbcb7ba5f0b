// Lists the view's commands. Each has a name, an icon and a key, for its button and for the help.

import { h } from "../../core/dom.js";
import { openDialog } from "../../core/widgets.js";
import { copy, cut, paste } from "./clipboard.js";
import { whole } from "./frame.js";
import { ICONS } from "./icons.js";

/**
 * @typedef {import("./editor.js").Editor} Editor
 * @typedef {import("./viewport.js").Viewport} Viewport
 *
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} keys The first is the one that is shown.
 * @property {string} [icon] An SVG path.
 * @property {(editor: Editor, viewport: Viewport) => void} run
 * @property {(editor: Editor) => boolean} [isOn]
 * @property {(editor: Editor) => boolean} [canRun]
 */

/**
 * @param {import("./editor.js").Tool} tool
 * @param {string} label
 * @param {string} key
 * @param {string} icon
 * @returns {Command}
 */
function toolCommand(tool, label, key, icon) {
  const isOn = (/** @type {Editor} */ { settings }) => settings.tool === tool;
  return { label, keys: [key], icon, isOn, run: (editor) => editor.set({ tool }) };
}

/**
 * @param {string} label
 * @param {string[]} keys
 * @param {string} icon
 * @param {(editor: Editor) => Exclude<GridChange, { kind: "paint" }>} changeOf
 * @returns {Command}
 */
function frameCommand(label, keys, icon, changeOf) {
  return {
    label,
    keys,
    icon,
    run: (editor) => editor.changeFrame(changeOf(editor)),
    canRun: (editor) => editor.canChange(changeOf(editor)),
  };
}

const hasFrames = (/** @type {Editor} */ { grid }) => grid.frames.length > 1;

/** @type {Command[]} */
export const TOOLS = [
  toolCommand("pencil", "Pencil", "B", ICONS.pencil),
  toolCommand("eraser", "Eraser", "E", ICONS.eraser),
  toolCommand("line", "Line", "L", ICONS.line),
  toolCommand("fill", "Fill", "G", ICONS.fill),
  toolCommand("pick", "Pick an ink", "I", ICONS.pick),
  toolCommand("select", "Select and move", "M", ICONS.select),
];

/** @type {Command[]} */
export const MIRRORS = [
  {
    label: "Mirror strokes left and right",
    keys: ["X"],
    icon: ICONS.mirrorX,
    run: (editor) => editor.toggleSymmetry("x"),
    isOn: ({ settings }) => settings.symmetry.x,
  },
  {
    label: "Mirror strokes up and down",
    keys: ["Y"],
    icon: ICONS.mirrorY,
    run: (editor) => editor.toggleSymmetry("y"),
    isOn: ({ settings }) => settings.symmetry.y,
  },
  {
    label: "Flip left to right",
    keys: ["Shift+H"],
    icon: ICONS.flipX,
    run: (editor) => editor.flip("x"),
  },
  {
    label: "Flip top to bottom",
    keys: ["Shift+V"],
    icon: ICONS.flipY,
    run: (editor) => editor.flip("y"),
  },
];

/** @type {Command[]} */
export const CLIPBOARD = [
  {
    label: "Cut",
    keys: ["Ctrl+X"],
    icon: ICONS.cut,
    run: cut,
  },
  {
    label: "Copy",
    keys: ["Ctrl+C"],
    icon: ICONS.copy,
    run: copy,
  },
  {
    label: "Paste",
    keys: ["Ctrl+V"],
    icon: ICONS.paste,
    run(editor, viewport) {
      viewport.element.focus({ preventScroll: true });
      paste(editor);
    },
    canRun: ({ settings }) => settings.clipboard !== null,
  },
  {
    label: "Erase the selection",
    keys: ["Delete", "Backspace"],
    icon: ICONS.erase,
    run: (editor) => editor.erase(),
    canRun: ({ selection }) => selection !== null,
  },
];

/** @type {Record<"out" | "in" | "fit" | "characters", Command>} */
export const SIGHT = {
  out: { label: "Zoom out", keys: ["-"], icon: ICONS.minus, run: (_, view) => view.stepZoom(-1) },
  in: {
    label: "Zoom in",
    keys: ["+", "="],
    icon: ICONS.plus,
    run: (_, viewport) => viewport.stepZoom(1),
  },
  fit: { label: "Zoom to fit", keys: ["0"], run: (_, viewport) => viewport.fit() },
  characters: {
    label: "Show the characters",
    keys: ["T"],
    icon: ICONS.characters,
    run: (editor) => editor.set({ showsCharacters: !editor.settings.showsCharacters }),
    isOn: ({ settings }) => settings.showsCharacters,
  },
};

/** @type {Record<"play" | "onionSkin", Command>} */
export const ANIMATION = {
  play: {
    label: "Play",
    keys: ["P"],
    icon: ICONS.play,
    run: (editor) => editor.togglePlay(),
    isOn: (editor) => editor.isPlaying,
    canRun: hasFrames,
  },
  onionSkin: {
    label: "Onion skin",
    keys: ["O"],
    icon: ICONS.onionSkin,
    run: (editor) => editor.toggleOnionSkin(),
    isOn: ({ settings, source }) => settings.onionSkin[source.kind],
    canRun: hasFrames,
  },
};

/** @type {Command[]} */
export const FRAMES = [
  frameCommand("Add a frame", ["N"], ICONS.add, () => ({ kind: "add" })),
  frameCommand("Duplicate the frame", ["D"], ICONS.duplicate, () => ({ kind: "duplicate" })),
  frameCommand("Move the frame earlier", ["<"], ICONS.earlier, ({ index }) => ({
    kind: "move",
    to: index - 1,
  })),
  frameCommand("Move the frame later", [">"], ICONS.later, ({ index }) => ({
    kind: "move",
    to: index + 1,
  })),
  frameCommand("Remove the frame", ["Shift+Delete", "Shift+Backspace"], ICONS.remove, () => ({
    kind: "remove",
  })),
];

/** @type {Command[]} */
export const GLYPHS = [
  frameCommand("Make the glyph narrower", ["{"], ICONS.narrower, ({ frame }) => ({
    kind: "set-width",
    width: frame.width - 1,
  })),
  frameCommand("Make the glyph wider", ["}"], ICONS.wider, ({ frame }) => ({
    kind: "set-width",
    width: frame.width + 1,
  })),
];

/** @type {Command[]} */
const WITHOUT_BUTTONS = [
  { label: "Previous ink", keys: ["["], run: (editor) => editor.stepInk(-1) },
  { label: "Next ink", keys: ["]"], run: (editor) => editor.stepInk(1) },
  { label: "Previous frame", keys: [","], run: (editor) => editor.showFrame(editor.index - 1) },
  { label: "Next frame", keys: ["."], run: (editor) => editor.showFrame(editor.index + 1) },
  {
    label: "Select all",
    keys: ["Ctrl+A"],
    run(editor, viewport) {
      viewport.element.focus({ preventScroll: true });
      editor.select(whole(editor.frame));
    },
  },
  { label: "Cancel, or select nothing", keys: ["Escape"], run: (editor) => editor.cancel() },
];

/** @type {Command} */
export const HELP = {
  label: "Keys",
  keys: ["?"],
  icon: ICONS.keys,
  run: showHelp,
};

const ALL = [
  ...TOOLS,
  ...MIRRORS,
  ...CLIPBOARD,
  ...WITHOUT_BUTTONS,
  ...Object.values(ANIMATION),
  ...FRAMES,
  ...GLYPHS,
  ...Object.values(SIGHT),
  HELP,
];

/** What the canvas itself answers to. */
const ON_THE_CANVAS = [
  ["Move the cursor, or the selection", "Arrows"],
  ["Move by 8", "Ctrl+Arrows"],
  ["Use the tool; hold it to drag", "Space"],
  ["Select from the cursor", "Shift+Arrows"],
  ["Erase", "Right-click"],
  ["Pick an ink", "Alt+click"],
  ["Zoom", "Ctrl+wheel"],
  ["Scroll", "Middle-drag"],
];

/**
 * Finds the command of a key.
 *
 * @param {KeyboardEvent} event
 */
export function commandOf(event) {
  // Some keyboards type a bracket with AltGr or Option, and most type a sign with Shift.
  const isSign = /^[^a-z]$/i.test(event.key);
  if (event.altKey && !isSign) {
    return undefined;
  }
  const control = (event.ctrlKey && !event.altKey) || event.metaKey ? "Ctrl+" : "";
  const shift = event.shiftKey && !isSign ? "Shift+" : "";
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return ALL.find(({ keys }) => keys.includes(control + shift + key));
}

function showHelp() {
  const list = (/** @type {string[][]} */ rows) =>
    h(
      "dl.pixels-keys",
      {},
      rows.map(([label, key]) => h("div", {}, h("dt", {}, label), h("dd", {}, h("kbd", {}, key)))),
    );
  openDialog(
    "Keys",
    "wide",
    h("h3.caption", {}, "On the canvas"),
    list(ON_THE_CANVAS),
    h("h3.caption", {}, "Anywhere in this view"),
    list(ALL.map(({ label, keys }) => [label, keys[0]])),
  );
}
