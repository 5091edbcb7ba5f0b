// Lays out everything that edits one grid, and keeps it in step with the editor and the back end.

import { fill, h } from "../../core/dom.js";
import { ActionFailed } from "../../core/errors.js";
import { latest } from "../../core/latest.js";
import { button, failure } from "../../core/widgets.js";
import { statusBar, toolBar } from "./bars.js";
import { choice } from "./choice.js";
import { commandOf } from "./commands.js";
import { followCursorKeys } from "./cursor-keys.js";
import { defaultSettings, Editor } from "./editor.js";
import { FrameStrip } from "./frame-strip.js";
import { InkList } from "./ink-list.js";
import { OpenGrid } from "./open-grid.js";
import { Paints } from "./paints.js";
import { followPointer } from "./pointer.js";
import { Preview } from "./preview.js";
import { Viewport } from "./viewport.js";

const CHEQUERED = "chequered";

export class Workbench {
  /** @type {OpenGrid | null} */
  grid = null;
  /** @type {string | null} */
  theme = null;
  /** @type {string | null} */
  #skin = null;
  /**
   * The backdrop that the user has chosen for each kind of grid.
   *
   * @type {Map<string, string>}
   */
  #backdrops = new Map();
  /** @type {Editor | null} */
  #editor = null;
  /**
   * The last answer about colours, and the grid that it was for. `look` is `null` if it failed.
   *
   * @type {{ grid: OpenGrid, look: GridLook | null } | null}
   */
  #colors = null;
  /**
   * The last good paints of each group.
   *
   * @type {Map<string, Paints>}
   */
  #paints = new Map();
  /** The frames that the back end was last asked to draw. */
  #askedFrames = "";
  #settings = defaultSettings();
  #isDrawDue = false;
  #viewport = new Viewport(() => this.#redraw());
  #themeChoice = choice("Theme", (name) => this.#chooseTheme(name));
  #skinChoice = choice("Skin", (name) => {
    this.#skin = name;
    this.#show();
  });
  #backdropChoice = choice("Backdrop", (name) => {
    this.#backdrops.set(this.#editor?.source.kind ?? "", name);
    this.#redraw();
  });
  #tools = toolBar(this.#viewport);
  #status = statusBar(this.#viewport, this.#backdropChoice.element);
  #frames = new FrameStrip(this.#viewport);
  #inks = new InkList(this.#skinChoice.element);
  #preview = new Preview(this.#themeChoice.element, (name) => this.#chooseTheme(name));
  #problem = h("div.problem", { hidden: true });
  /** @type {ActionFailed | null} */
  #shownError = null;
  #studio;
  #themeChanged;

  /**
   * @param {import("../../core/studio.js").Studio} studio
   * @param {() => void} themeChanged
   */
  constructor(studio, themeChanged) {
    this.#studio = studio;
    this.#themeChanged = themeChanged;
    followPointer(this.#viewport);
    followCursorKeys(this.#viewport);
    this.element = h(
      "div.workbench",
      {},
      this.#tools.element,
      h("div.easel", {}, this.#viewport.element, this.#problem),
      this.#status.element,
      this.#frames.element,
      h("div.side", {}, this.#inks.element, this.#preview.element),
    );
  }

  /**
   * Turns to a grid. If it cannot be parsed, its text is opened instead.
   *
   * @param {GridName} name
   * @param {TextPosition | null} [at] A place in the file, whose pixel is to be shown.
   */
  async open(name, at = null) {
    const isOpen = name.group === this.grid?.name.group && name.file === this.grid.name.file;
    const grid = isOpen && this.grid !== null ? this.grid : this.#start(name);
    this.#show();
    await grid.sync(at);
    const spot = at && grid.source?.spot;
    if (grid !== this.grid) {
      return;
    }
    if (grid.error?.findings.some(({ file }) => file === name.file)) {
      this.#openText(grid.error, at?.line);
    } else if (spot && this.#editor !== null) {
      await this.#show();
      this.#editor.showFrame(spot.frame);
      this.#editor.moveTo({ x: spot.x, y: spot.y });
      this.#draw();
      this.#viewport.element.focus({ preventScroll: true });
      this.#viewport.revealCursor();
    }
  }

  /** Leaves the grid. Its waiting edits are still made. */
  close() {
    this.#editor?.stop();
    this.#editor?.finish();
    this.grid?.close();
    this.grid = null;
    this.#editor = null;
    this.#redraw();
  }

  /** Forgets all that was chosen in the last project. */
  reset() {
    this.close();
    this.theme = null;
    this.#skin = null;
    this.#paints.clear();
    this.#backdrops.clear();
  }

  async refresh() {
    await Promise.all([this.grid?.sync(), this.#show()]);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const command = commandOf(event);
    const { editor } = this.#viewport;
    // Ctrl+C is for any text that the user has selected on the page.
    const copiesText = event.key === "c" && getSelection()?.isCollapsed === false;
    if (command === undefined || editor === null || this.#viewport.element.inert || copiesText) {
      return false;
    }
    command.run(editor, this.#viewport);
    return true;
  }

  /** @param {GridName} name */
  #start(name) {
    const before = this.#editor;
    this.close();
    const grid = new OpenGrid(this.#studio, name);
    this.grid = grid;
    grid.addEventListener("change", () => {
      if (grid === this.grid && grid.source !== null && this.#editor === null) {
        this.#editor = new Editor(grid, grid.source, this.#settings, (it) =>
          this.#studio.notify(it),
        );
        this.#editor.addEventListener("change", () => this.#redraw());
        if (before?.grid.name.group === name.group) {
          this.#editor.ink = before.ink;
        }
      }
      this.#redraw();
    });
    return grid;
  }

  /** @param {string} name */
  #chooseTheme(name) {
    this.theme = name;
    this.#show().then(this.#themeChanged);
  }

  /** Lists the frames to ask for: the one on the canvas, or all while they play. */
  #wantedFrames() {
    const editor = this.#editor;
    return editor?.isPlaying ? [...editor.grid.frames.keys()] : [editor?.index ?? 0];
  }

  #show = latest(async () => {
    const { grid, theme } = this;
    if (grid === null) {
      return;
    }
    const frames = this.#wantedFrames();
    this.#askedFrames = frames.join();
    try {
      const args = { grid: grid.name, theme, skin: this.#skin, frames };
      const look = await this.#studio.ask("pixels/show", args, { label: "Drawing" });
      this.#colors = { grid, look };
      this.#paints.set(grid.name.group, new Paints(look.paints));
    } catch (error) {
      if (!(error instanceof ActionFailed)) {
        this.#studio.fail(error);
      }
      // The last colours stay while the project is broken. Without any, the characters show.
      if (this.#colors?.grid !== grid) {
        this.#colors = { grid, look: null };
      }
    }
    this.#redraw();
  });

  #redraw() {
    if (!this.#isDrawDue) {
      this.#isDrawDue = true;
      requestAnimationFrame(() => {
        this.#isDrawDue = false;
        this.#draw();
      });
    }
  }

  #draw() {
    if (!this.element.isConnected) {
      this.#editor?.stop();
      return;
    }
    this.#showProblem(this.grid?.error ?? null);
    const editor = this.#editor;
    // The last grid stays in sight, but out of reach, until the next has both pixels and colours.
    const isReady = editor !== null && this.#colors?.grid === editor.grid;
    const isBroken = this.#shownError !== null;
    for (const part of [this.#viewport, this.#tools, this.#frames, this.#inks]) {
      part.element.inert = !isReady || isBroken;
    }
    this.element.classList.toggle("unread", isBroken && editor === null);
    if (!isReady) {
      return;
    }
    if (editor !== this.#viewport.editor) {
      this.#viewport.editor = editor;
      this.#viewport.fit();
    }
    this.#color(editor, this.#colors?.look ?? null);
    this.#viewport.draw();
    for (const part of [this.#tools, this.#status, this.#frames, this.#inks]) {
      part.update(editor);
    }
    if (this.#wantedFrames().join() !== this.#askedFrames) {
      this.#show();
    }
  }

  /**
   * @param {Editor} editor
   * @param {GridLook | null} look
   */
  #color(editor, look) {
    const { characters, kind } = editor.source;
    const given = this.#paints.get(editor.grid.name.group);
    const paints =
      given?.inks.length === characters.length ? given : Paints.plain(characters.length);
    // Keeping equal paints saves drawing every thumbnail again.
    editor.paints = paints.key === editor.paints.key ? editor.paints : paints;
    editor.frameMs = look?.frameMs ?? [];
    this.#preview.element.hidden = look === null;
    if (look !== null) {
      this.#preview.update(look, editor.index);
    }
    this.#themeChoice.show(look?.themes.map(({ name }) => name) ?? [], look?.theme ?? "");
    this.#skinChoice.show(look?.skins ?? [], look?.skins[look.skin] ?? "");

    const grounds = look?.grounds ?? [];
    const chosen = this.#backdrops.get(kind) ?? (kind === "sprites" ? CHEQUERED : grounds[0]?.name);
    const ground = grounds.find(({ name }) => name === chosen);
    const names = [CHEQUERED, ...grounds.map(({ name }) => name)];
    this.#backdropChoice.show(names, ground?.name ?? CHEQUERED);
    this.element.style.setProperty("--backdrop", ground?.color ?? null);
  }

  /** @param {ActionFailed | null} error */
  #showProblem(error) {
    if (error !== this.#shownError) {
      this.#shownError = error;
      this.#problem.hidden = error === null;
      const mend = error && button("Open the text", () => this.#openText(error), "primary");
      fill(this.#problem, error && [h("h2", {}, "This grid cannot be read"), failure(error), mend]);
    }
  }

  /**
   * @param {ActionFailed} error
   * @param {number} [line]
   */
  #openText({ findings }, line) {
    const first = findings.find(({ level }) => level === "error");
    this.#studio.emit("source", { path: first?.file ?? undefined, line: line ?? first?.line });
  }
}
