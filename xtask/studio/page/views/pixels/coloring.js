// Chooses the theme, skin and backdrop, and asks the back end how a grid looks in them.

import { ActionFailed } from "../../core/errors.js";
import { latest } from "../../core/latest.js";
import { choice } from "./choice.js";
import { Paints } from "./paints.js";

/**
 * @typedef {import("./editor.js").Editor} Editor
 * @typedef {import("./open-grid.js").OpenGrid} OpenGrid
 */

const CHEQUERED = "chequered";

/** Emits "change" when there is something new to show, and "theme" once a new theme has shown. */
export class Coloring extends EventTarget {
  /**
   * The grid that the last answer was about.
   *
   * @type {OpenGrid | null}
   */
  grid = null;
  /**
   * That grid's last good look. It has none if the project was broken when it was opened.
   *
   * @type {GridLook | null}
   */
  look = null;
  /** @type {string | null} */
  #skin = null;
  /** @type {GridSource["kind"]} */
  #kind = "sprites";
  /** @type {Map<GridSource["kind"], string>} */
  #backdrops = new Map();
  /**
   * The last good paints of each group.
   *
   * @type {Map<string, Paints>}
   */
  #paints = new Map();
  /** @type {{ grid: OpenGrid, frames: number[] } | null} */
  #wanted = null;
  #studio;

  themeChoice = choice("Theme", (name) => this.chooseTheme(name));
  skinChoice = choice("Skin", (name) => {
    this.#skin = name;
    this.refresh();
  });
  backdropChoice = choice("Backdrop", (name) => {
    this.#backdrops.set(this.#kind, name);
    this.dispatchEvent(new Event("change"));
  });

  /** @param {import("../../core/studio.js").Studio} studio */
  constructor(studio) {
    super();
    this.#studio = studio;
  }

  /** Forgets all that was chosen in the last project. */
  reset() {
    this.#skin = null;
    this.#paints.clear();
    this.#backdrops.clear();
  }

  /** @param {string} name */
  async chooseTheme(name) {
    this.#studio.theme = name;
    await this.refresh();
    this.dispatchEvent(new Event("theme"));
  }

  /**
   * Says which frames of which grid are to be drawn, and asks for them if that is new.
   *
   * @param {OpenGrid | null} grid
   * @param {number[]} [frames]
   */
  want(grid, frames = [0]) {
    if (grid !== this.#wanted?.grid || frames.join() !== this.#wanted.frames.join()) {
      this.#wanted = grid && { grid, frames };
      this.refresh();
    }
  }

  refresh = latest(async () => {
    if (this.#wanted === null) {
      return;
    }
    const { grid, frames } = this.#wanted;
    try {
      const args = { grid: grid.name, theme: this.#studio.theme, skin: this.#skin, frames };
      this.look = await this.#studio.ask("pixels/show", args, { label: "Drawing" });
      this.#paints.set(grid.name.group, new Paints(this.look.paints));
    } catch (error) {
      if (!(error instanceof ActionFailed)) {
        this.#studio.fail(error);
      }
      this.look = this.grid === grid ? this.look : null;
    }
    this.grid = grid;
    this.dispatchEvent(new Event("change"));
  });

  /**
   * Gives an editor its paints, and brings the menus up to date. Returns the backdrop's colour.
   *
   * @param {Editor} editor
   */
  applyTo(editor) {
    const { look } = this;
    const { characters, kind } = editor.source;
    const given = this.#paints.get(editor.grid.name.group);
    const fits = given?.inks.length === characters.length;
    const paints = fits ? given : Paints.plain(characters.length);
    // Keeping equal paints saves drawing every thumbnail again.
    editor.paints = paints.key === editor.paints.key ? editor.paints : paints;
    editor.frameMs = look?.frameMs ?? [];
    this.themeChoice.show(look?.themes.map(({ name }) => name) ?? [], look?.theme ?? "");
    this.skinChoice.show(look?.skins ?? [], look?.skins[look.skin] ?? "");

    this.#kind = kind;
    const grounds = look?.grounds ?? [];
    const chosen = this.#backdrops.get(kind) ?? (kind === "sprites" ? CHEQUERED : grounds[0]?.name);
    const ground = grounds.find(({ name }) => name === chosen);
    const names = [CHEQUERED, ...grounds.map(({ name }) => name)];
    this.backdropChoice.show(names, ground?.name ?? CHEQUERED);
    return ground?.color ?? null;
  }
}
