// Shows the pictures of the last commit, for as long as a key or a button is held.

import { h, setAttribute } from "../../core/dom.js";
import { ActionFailed } from "../../core/errors.js";
import { icon } from "../../core/icons.js";

const KEY = "c";

/**
 * @typedef {object} Viewer
 * @property {() => ThemeQuestion} question Says what is being looked at.
 * @property {(overview: ThemeOverview | null) => void} show `null` brings the present back.
 */

export class Compare {
  isOn = false;
  badge = h("p.compare-badge", { role: "status", hidden: true });
  #studio;
  #viewer;

  /**
   * @param {import("../../core/studio.js").Studio} studio
   * @param {Viewer} viewer
   */
  constructor(studio, viewer) {
    this.#studio = studio;
    this.#viewer = viewer;
    const { committed } = studio.backend.words;
    const isPress = (/** @type {KeyboardEvent} */ event) => [" ", "Enter"].includes(event.key);
    this.button = h(
      "button.button.hold",
      {
        type: "button",
        title: `Hold this, or the key ${KEY.toUpperCase()}, to compare`,
        "aria-pressed": false,
        on: {
          pointerdown: () => this.#start(),
          keydown: (event) => isPress(event) && this.#start(),
          contextmenu: (event) => event.preventDefault(),
        },
      },
      icon("history"),
      committed,
      h("kbd", { "aria-hidden": true }, `hold ${KEY.toUpperCase()}`),
    );
    for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) {
      addEventListener(type, () => this.#stop());
    }
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const isIt = event.key.toLowerCase() === KEY && !event.ctrlKey && !event.metaKey;
    if (isIt) {
      this.#start();
    }
    return isIt;
  }

  async #start() {
    if (this.isOn) {
      return;
    }
    this.isOn = true;
    setAttribute(this.button, "aria-pressed", true);
    const { committed } = this.#studio.backend.words;
    const question = this.#viewer.question();
    try {
      const options = { committed: true, label: "Opening the past" };
      const past = await this.#studio.ask("themes/show", { ...question, known: [] }, options);
      const isThere = past.theme === question.theme;
      this.#say(isThere ? committed : `${committed}: it has no theme ${question.theme}`);
      if (this.isOn && isThere) {
        this.#viewer.show(past);
      }
    } catch (error) {
      if (error instanceof ActionFailed) {
        this.#say(`Nothing to compare with: ${error.message.replaceAll("`", "")}`);
      } else {
        this.#studio.fail(error);
      }
    }
  }

  /** @param {string} text */
  #say(text) {
    this.badge.textContent = text;
    this.badge.hidden = !this.isOn;
  }

  #stop() {
    if (this.isOn) {
      this.isOn = false;
      this.badge.hidden = true;
      setAttribute(this.button, "aria-pressed", false);
      this.#viewer.show(null);
    }
  }
}
