// Shows one theme's pictures, with one of them large. A click selects what drew that pixel.

import { h, KeyedList } from "../../core/dom.js";
import { PictureView, zoomWithin } from "../../core/picture.js";
import { emptyState } from "../../core/widgets.js";

/** The space around and between pictures, and the height of a caption, in CSS pixels. */
const [GAP, CAPTION] = [20, 28];
/** The least room that the other pictures get, beside the large one or below it. */
const LEAST_ROOM = 120;

/**
 * @typedef {ThemeOverview["scenes"][number] & { zoom: number }} Scene
 *
 * @typedef {object} StageListener
 * @property {(scene: string) => void} feature
 * @property {(subject: Subject) => void} select
 * @property {(subject: Subject) => string} nameOf
 */

export class Stage {
  #studio;
  #listener;
  /** @type {ThemeOverview | null} */
  #overview = null;
  /**
   * What drew each pixel, by theme and scene. It is asked for when the pointer first comes.
   *
   * @type {Map<string, Promise<Owners | null>>}
   */
  #owners = new Map();
  #large = h("div.large");
  #others = h("div.others");
  #lists = [this.#large, this.#others].map(
    (it) => new KeyedList(it, (/** @type {Scene} */ scene) => this.#figure(scene.title)),
  );
  #empty = emptyState(
    "Nothing is drawn with these colours yet",
    "Add sprites, a map or a `[[screens]]` mock-up to the manifest, and they show here.",
  );
  element = h("div.scenes", {}, this.#large, this.#others, this.#empty);

  /**
   * @param {import("../../core/studio.js").Studio} studio
   * @param {StageListener} listener
   */
  constructor(studio, listener) {
    this.#studio = studio;
    this.#listener = listener;
    const layOut = () => this.#overview && this.show(this.#overview);
    new ResizeObserver(() => requestAnimationFrame(layOut)).observe(this.element);
  }

  forgetOwners() {
    this.#owners.clear();
  }

  /** @param {ThemeOverview} overview */
  show(overview) {
    this.#overview = overview;
    const featured = overview.scenes.slice(overview.featured, overview.featured + 1);
    const others = overview.scenes.filter((_, at) => at !== overview.featured);
    this.#empty.hidden = featured.length > 0;
    this.#others.hidden = others.length === 0;

    const { zoom, isStacked, room } = this.#layout(featured[0]?.picture, others.length > 0);
    this.element.classList.toggle("stacked", isStacked);
    const large = featured.map((scene) => ({ ...scene, zoom }));
    const small = others.map((scene) => {
      const { picture } = scene;
      const most = isStacked ? 4 : Math.max(1, Math.floor(zoom / 2));
      const height = Math.max(room.height, picture.height);
      return { ...scene, zoom: zoomWithin(picture, room.width, height, most) };
    });
    for (const [at, scenes] of [large, small].entries()) {
      this.#lists[at].show(scenes, ({ title }) => title);
    }
  }

  /**
   * Chooses the large picture's zoom, and whether the others go below it or beside it.
   *
   * @param {Picture | undefined} picture
   * @param {boolean} hasOthers
   */
  #layout(picture = { width: 1, height: 1, png: "" }, hasOthers = false) {
    const isNarrow = matchMedia("(width < 760px)").matches;
    const width = this.element.clientWidth - (isNarrow ? GAP : 2 * GAP);
    const height = isNarrow ? 0.42 * innerHeight : this.element.clientHeight - GAP - CAPTION;
    // It is better to scroll a picture than to lose its pixels, so only the width can shrink it.
    const zoomFor = (/** @type {number} */ room) =>
      zoomWithin(picture, room, Math.max(height, picture.height));
    const below = height - picture.height * zoomFor(width) - CAPTION;
    if (isNarrow || !hasOthers) {
      return { zoom: zoomFor(width), isStacked: false, room: { width, height } };
    }
    if (below >= LEAST_ROOM) {
      return { zoom: zoomFor(width), isStacked: true, room: { width, height: below } };
    }
    const zoom = zoomFor(width - LEAST_ROOM - GAP);
    return { zoom, isStacked: false, room: { width: width - picture.width * zoom - GAP, height } };
  }

  /** @param {string} title */
  #figure(title) {
    const view = new PictureView(title);
    const pointed = h("code");
    const enlarge = () => this.#listener.feature(title);
    const name = h(
      "button",
      { type: "button", title: "Show this large, and in every theme", on: { click: enlarge } },
      title,
    );
    const element = h("figure", {}, view.element, h("figcaption", {}, name, pointed));
    view.element.classList.add("chequered");

    /** @param {MouseEvent} event */
    const subjectAt = async (event) => {
      const box = view.element.getBoundingClientRect();
      const owners = await this.#ownersOf(title);
      if (owners === null) {
        return undefined;
      }
      const scale = owners.width / box.width;
      const x = Math.floor((event.clientX - box.left) * scale);
      const y = Math.floor((event.clientY - box.top) * scale);
      return owners.subjects[owners.pixels[y * owners.width + x] - 1];
    };
    view.element.addEventListener("pointermove", async (event) => {
      const subject = await subjectAt(event);
      const isOver = view.element.matches(":hover");
      pointed.textContent = subject && isOver ? this.#listener.nameOf(subject) : "";
    });
    view.element.addEventListener("pointerleave", () => pointed.replaceChildren());
    view.element.addEventListener("click", async (event) => {
      const subject = await subjectAt(event);
      if (subject !== undefined) {
        this.#listener.select(subject);
      } else if (this.#overview?.hasPalettes) {
        this.#studio.notify("That pixel keeps its own colour in every theme.");
      }
    });
    /** @param {Scene} scene */
    const update = ({ picture, zoom }) => {
      view.show(picture, zoom);
      element.style.width = view.element.style.width;
    };
    return { element, update };
  }

  /** @param {string} scene */
  #ownersOf(scene) {
    const theme = this.#overview?.theme ?? "";
    const key = JSON.stringify([theme, scene]);
    // A broken project shows its last pictures, which can no longer be asked about.
    const ask = () =>
      this.#studio.ask("themes/owners", { theme, scene }, { lane: "detail" }).catch(() => null);
    const owners = this.#owners.get(key) ?? ask();
    this.#owners.set(key, owners);
    return owners;
  }
}
