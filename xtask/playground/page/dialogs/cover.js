// Draws a project's cover for the list of projects: its first picture, as the panel shows it.

import { h } from "../core/dom.js";
import { PictureView } from "../core/picture.js";
import { withChanges } from "../projects/project.js";

/** About the size that a cover is to fill, in pixels. What is over it is cut off. */
const SIZE = { width: 220, height: 150 };

export class Cover {
  element = h("span.cover");

  /**
   * A project that cannot be drawn has an empty cover. Opening it shows why.
   *
   * @param {import("../core/studio.js").Studio} studio
   * @param {Promise<import("../projects/project.js").Project>} reading
   * @param {AbortSignal} signal
   */
  async draw({ client, backend }, reading, signal) {
    /** @type {Actions["themes/show"]["args"]} */
    const args = { theme: null, scene: null, vision: "normal", known: [] };
    const options = { lane: /** @type {Lane} */ ("detail"), label: "Drawing", signal };
    const overview = await reading
      .then(({ saved, changes }) => withChanges(saved, changes))
      .then((files) => client.ask(backend, files, "themes/show", args, options))
      .catch(() => null);
    const picture = /** @type {ThemeOverview | null} */ (overview)?.scenes[0]?.picture;
    if (picture !== undefined) {
      const view = new PictureView("");
      const fit = Math.max(SIZE.width / picture.width, SIZE.height / picture.height);
      view.show(picture, fit >= 1 ? Math.round(fit) : 1 / Math.round(1 / fit));
      this.element.replaceChildren(view.element);
    }
  }
}
