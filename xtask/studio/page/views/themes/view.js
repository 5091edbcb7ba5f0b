// The Themes view: one theme's pictures and colours, with every other theme as a thumbnail.

import { h } from "../../core/dom.js";
import { icon } from "../../core/icons.js";
import { LastGood } from "../../core/last-good.js";
import { latest } from "../../core/latest.js";
import { button, emptyState, fileButton } from "../../core/widgets.js";
import { adoptPalette } from "./adopt.js";
import { ColorList, sameSubject } from "./color-list.js";
import { Compare } from "./compare.js";
import { fixTheRest, newTheme } from "./dialogs.js";
import { Picker } from "./picker.js";
import { Stage } from "./stage.js";
import { Thumbnails } from "./thumbnails.js";

/** @implements {View} */
export class ThemesView {
  #studio;
  /**
   * What has been chosen. `null` leaves the choice to the back end.
   *
   * @type {{ scene: string | null, subject: Subject | null }}
   */
  #chosen = { scene: null, subject: null };
  /** @type {ThemeOverview | null} */
  #overview = null;
  #vision = h("select", { "aria-label": "Kind of vision", on: { change: () => this.#draw() } });
  #title = h("h2");
  #fix = button([icon("wand"), "Fix the rest"], () => fixTheRest(this.#studio));
  #thumbnails = new Thumbnails((theme) => this.#choose({ theme }));
  #colors = new ColorList((subject) => this.#choose({ subject }));
  #stage;
  #picker;
  #compare;
  #side;
  #rail;
  #lastGood;

  /** @param {import("../../core/studio.js").Studio} studio */
  constructor(studio) {
    this.#studio = studio;
    this.#picker = new Picker(studio);
    this.#stage = new Stage(studio, {
      feature: (scene) => this.#choose({ scene }),
      select: (subject) => this.#choose({ subject }),
      nameOf: (subject) => this.#rowOf(subject)?.name ?? "",
    });
    this.#compare = new Compare(studio, {
      question: () => this.#question(),
      show: (overview) => this.#showPictures(overview ?? this.#overview),
    });
    this.#fix.title = "Changes colours that are not locked, as little as it can, until all pass";

    const add = () => this.#overview && newTheme(studio, this.#overview.theme);
    this.#rail = h(
      "section.theme-rail",
      { "aria-label": "Themes" },
      this.#thumbnails.element,
      h(
        "div.theme-actions",
        {},
        button([icon("plus"), "New theme"], add, "quiet"),
        fileButton([icon("upload"), "From a palette"], (files) => this.#adopt(files), "quiet"),
      ),
    );
    const tools = h("div.row", {}, this.#fix, this.#compare.button, this.#vision);
    const middle = h(
      "section.theme-stage",
      { "aria-label": "Pictures" },
      h("header", {}, this.#title, tools),
      this.#compare.badge,
      this.#stage.element,
    );
    this.#side = h("aside.theme-side", {}, this.#picker.element, this.#colors.element);
    this.#lastGood = new LastGood(studio, h("div.themes", {}, this.#rail, middle, this.#side));
    this.element = this.#lastGood.element;
    studio.on("project", () => {
      this.#chosen = { scene: null, subject: null };
    });
  }

  refresh() {
    this.#stage.forgetOwners();
    this.#picker.filesChanged();
    this.#draw();
  }

  /** @param {Place} place */
  go(place) {
    if (place.view === "themes") {
      this.#studio.theme = place.theme ?? this.#studio.theme;
      this.#chosen.subject = place.subject ?? this.#chosen.subject;
    }
  }

  /** @param {File[]} files */
  async drop(files) {
    const studio = this.#studio;
    try {
      const options = { dropped: await studio.readDropped(files), label: "Reading" };
      if (await studio.ask("convert/has-art", {}, { ...options, lane: "job" })) {
        studio.emit("convert", files);
      } else {
        this.#adopt(files);
      }
    } catch (error) {
      studio.fail(error);
    }
  }

  /** @param {File[]} files */
  #adopt(files) {
    if (this.#overview?.hasPalettes) {
      adoptPalette(this.#studio, files, this.#overview.theme);
    } else {
      this.#studio.emit("convert", files);
    }
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.#compare.key(event);
  }

  /** @param {{ theme?: string, scene?: string, subject?: Subject }} choice */
  #choose({ theme, ...choice }) {
    this.#studio.theme = theme ?? this.#studio.theme;
    this.#chosen = { ...this.#chosen, ...choice };
    if (choice.subject === undefined) {
      this.#draw();
    } else {
      this.#showColors();
    }
  }

  #question() {
    return { theme: this.#studio.theme, scene: this.#chosen.scene, vision: this.#vision.value };
  }

  #draw = latest(async () => {
    const question = this.#question();
    try {
      const overview = await this.#ask(question);
      if (this.#studio.theme === question.theme) {
        this.#studio.theme = overview.theme;
      }
      this.#overview = overview;
      this.#show(overview);
    } catch (error) {
      this.#lastGood.fail(error);
    }
  });

  /**
   * Asks for the pictures that have changed, and fills in the others from the last answer.
   *
   * @param {ThemeQuestion} question
   */
  async #ask(question) {
    const { scenes = [], themes = [] } = this.#overview ?? {};
    const pictures = [...scenes, ...themes].flatMap(({ picture }) => picture ?? []);
    const kept = new Map(pictures.map((picture) => [picture.checksum, picture]));
    const args = { ...question, known: [...kept.keys()] };
    const overview = await this.#studio.ask("themes/show", args, { label: "Drawing" });
    for (const it of [...overview.scenes, ...overview.themes]) {
      it.picture &&= kept.get(it.picture.checksum) ?? it.picture;
    }
    return overview;
  }

  /** @param {ThemeOverview} overview */
  #show(overview) {
    if (!overview.hasPalettes && overview.scenes.length === 0) {
      const text =
        "Its art keeps its own colours. Put a palette in `palettes/`, and its themes show here.";
      const convert = () => this.#studio.emit("go", { view: "convert" });
      const action = button("Convert a file", convert, "primary");
      this.#lastGood.empty(emptyState("This project has no themes", text, action));
      return;
    }
    if (this.#vision.options.length === 0) {
      const text = (/** @type {string} */ name) =>
        name === "normal" ? "Normal vision" : name[0].toUpperCase() + name.slice(1);
      this.#vision.append(...overview.visions.map((it) => h("option", { value: it }, text(it))));
    }
    this.#rail.hidden = !overview.hasPalettes;
    this.#side.hidden = !overview.hasPalettes;
    this.#title.replaceChildren(
      overview.hasPalettes ? overview.theme : "Screens",
      h("span.muted", {}, ` on ${overview.display}`),
    );
    this.#fix.hidden = overview.themes.every(({ failures }) => failures === 0);
    this.#lastGood.succeed();
    this.#showColors();
    if (!this.#compare.isOn) {
      this.#showPictures(overview);
    }
  }

  /** @param {ThemeOverview | null} overview */
  #showPictures(overview) {
    if (overview !== null && this.#overview !== null) {
      this.#stage.show(overview);
      this.#thumbnails.show(this.#overview, overview);
    }
  }

  #showColors() {
    const overview = this.#overview;
    if (overview === null || !overview.hasPalettes) {
      return;
    }
    const row = this.#rowOf(this.#chosen.subject) ?? overview.roles[0] ?? overview.slots[0];
    this.#colors.show(overview, row.subject);
    this.#picker.select(overview.theme, row);
  }

  /** @param {Subject | null} subject */
  #rowOf(subject) {
    const { roles = [], slots = [] } = this.#overview ?? {};
    return [...roles, ...slots].find((row) => sameSubject(row.subject, subject));
  }
}
