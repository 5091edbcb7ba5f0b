// Keeps a view's last good content on the page while the project is broken.

import { fill, h } from "./dom.js";
import { ActionFailed } from "./errors.js";
import { icon } from "./icons.js";
import { button, emptyState, failure } from "./widgets.js";

/**
 * Shows a view's content while the project can be drawn. When it cannot, the last content stays
 * under a notice. If there has never been any, the reason takes its place.
 */
export class LastGood {
  #notice = h("p.stale", { role: "status", hidden: true });
  #instead = h("div.instead");
  #content;
  #studio;
  #hasShown = false;
  /**
   * The failure that stands in place of the content.
   *
   * @type {ActionFailed | null}
   */
  #error = null;

  /**
   * @param {import("./studio.js").Studio} studio
   * @param {HTMLElement} content
   */
  constructor(studio, content) {
    this.#studio = studio;
    this.#content = content;
    content.hidden = true;
    this.element = h("div.last-good", {}, this.#notice, content, this.#instead);
    // Whether there is a manifest at all is known only once the project has been checked.
    studio.on("checked", () => this.#error && this.fail(this.#error));
    studio.on("project", () => {
      this.#hasShown = false;
    });
  }

  /** Shows the content, which is now up to date. */
  succeed() {
    this.#hasShown = true;
    this.#show(null);
  }

  /**
   * Shows an empty state in place of the content.
   *
   * @param {HTMLElement} state
   */
  empty(state) {
    this.#hasShown = false;
    this.#show(state);
  }

  /** @param {unknown} error */
  fail(error) {
    if (!(error instanceof ActionFailed)) {
      this.#studio.fail(error);
    } else if (this.#hasShown) {
      fill(this.#notice, icon("warning"), "The project has errors. This is how it last looked.");
      this.#notice.hidden = false;
    } else if (this.#studio.result?.hasManifest !== false) {
      const state = emptyState(
        "The project has errors",
        "It shows here as soon as they are mended.",
      );
      state.append(failure(error));
      this.empty(state);
      this.#error = error;
    } else {
      const convert = () => this.#studio.emit("go", { view: "convert" });
      const text = "This folder has no `assets.toml`. Run `gridsprite init` in it to start one.";
      this.empty(emptyState("No project here", text, button("Convert a file", convert, "primary")));
      this.#error = error;
    }
  }

  /** @param {HTMLElement | null} state */
  #show(state) {
    this.#error = null;
    this.#notice.hidden = true;
    this.#content.hidden = state !== null;
    this.#instead.hidden = state === null;
    fill(this.#instead, state);
  }
}
