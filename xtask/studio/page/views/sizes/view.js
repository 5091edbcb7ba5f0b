// The Sizes view: each output's bytes, by group and by asset, against its budget.

import { fill, h } from "../../core/dom.js";
import { LastGood } from "../../core/last-good.js";
import { latest } from "../../core/latest.js";
import { button, count, emptyState, withCode } from "../../core/widgets.js";

/** What bytes can hold, each with its name in the legend. */
const KINDS = /** @type {const} */ ([
  ["pixels", "Pixels"],
  ["masks", "Masks and alpha"],
  ["palettes", "Colours"],
  ["tables", "Tables"],
]);
/** How many of a group's assets are listed at first, and added by each press of its button. */
const PAGE = 100;

/** @implements {View} */
export class SizesView {
  #studio;
  #content = h("div.sizes");
  #lastGood;
  /**
   * How many assets are listed of each group that is open.
   *
   * @type {Map<string, number>}
   */
  #open = new Map();

  /** @param {import("../../core/studio.js").Studio} studio */
  constructor(studio) {
    this.#studio = studio;
    this.#lastGood = new LastGood(studio, this.#content);
    this.element = this.#lastGood.element;
  }

  refresh = latest(async () => {
    try {
      const { outputs, hasOutputs, isComplete } = await this.#studio.ask(
        "sizes/measure",
        {},
        { label: "Measuring" },
      );
      if (outputs.every(({ parts }) => parts.length === 0)) {
        const convert = button(
          "Convert a file",
          () => this.#studio.emit("go", { view: "convert" }),
          "primary",
        );
        this.#lastGood.empty(
          emptyState(
            "Nothing to measure",
            "This project has no sprites, maps or fonts yet.",
            convert,
          ),
        );
        return;
      }
      const notes = [
        !hasOutputs &&
          "The manifest has no `[[outputs]]`, so this is what a Rust output would take.",
        !isComplete && "The themes that have errors are not counted.",
      ];
      fill(
        this.#content,
        notes.map((note) => note && h("p.muted", {}, withCode(note))),
        outputs.map((output, at) => this.#output(output, String(at))),
      );
      this.#lastGood.succeed();
    } catch (error) {
      this.#lastGood.fail(error);
    }
  });

  /**
   * @param {SizeEntry} output
   * @param {string} key
   */
  #output(output, key) {
    const scale = Math.max(
      ...output.parts.map(({ total, budget }) => Math.max(total, budget ?? 0)),
    );
    const legend = KINDS.filter(([kind]) => output[kind] > 0).map(([kind, name]) =>
      h("li", {}, h(`i.${kind}`), `${name} `, h("b", {}, output[kind].toLocaleString("en"))),
    );
    return h(
      "section.output",
      { "aria-label": `Output ${output.name} ${output.detail}` },
      h(
        "header",
        {},
        h("h2", {}, output.name, h("span.muted", {}, ` ${output.detail}`)),
        h("p.total", {}, count(output.total, "byte")),
      ),
      bar(output, Math.max(output.total, output.budget ?? 0)),
      h(
        "div.key",
        {},
        h("ul", {}, legend),
        budget(output) || h("span.muted", {}, withCode("No budget. `max_bytes` sets one.")),
      ),
      largestFirst(output.parts).map((group) => this.#group(group, scale, `${key}/${group.name}`)),
    );
  }

  /**
   * @param {SizeEntry} group
   * @param {number} scale The bytes that a whole bar stands for.
   * @param {string} key
   */
  #group(group, scale, key) {
    if (group.parts.length === 0) {
      return h("div.group", {}, h("div.size-row", {}, cells(group, scale)));
    }
    const assets = h("div.assets");
    const list = () => {
      const shown = this.#open.get(key) ?? 0;
      const rows = largestFirst(group.parts)
        .slice(0, shown)
        .map((it) => h("div.size-row", {}, cells(it, scale)));
      const more = () => {
        this.#open.set(key, shown + PAGE);
        list();
      };
      const left = group.parts.length - rows.length;
      fill(
        assets,
        rows,
        shown > 0 && left > 0 && button(`Show more of the other ${left}`, more, "quiet"),
      );
    };
    const summary = h("summary.size-row", { "data-key": key }, cells(group, scale));
    const details = h("details.group", { open: this.#open.has(key) }, summary, assets);
    details.addEventListener("toggle", () => {
      if (details.open) {
        this.#open.set(key, this.#open.get(key) ?? PAGE);
      } else {
        this.#open.delete(key);
      }
      list();
    });
    list();
    return details;
  }
}

/** @param {SizeEntry[]} entries */
function largestFirst(entries) {
  return entries.toSorted((one, other) => other.total - one.total);
}

/**
 * @param {SizeEntry} entry
 * @param {number} scale
 */
function cells(entry, scale) {
  return [
    h("span.name", {}, entry.name, h("small", {}, entry.detail)),
    bar(entry, scale),
    h("span.bytes", {}, entry.total.toLocaleString("en"), budget(entry)),
  ];
}

/** @param {SizeEntry} entry */
function budget({ total, budget }) {
  if (budget === null) {
    return null;
  }
  const [most, gap] = [budget, Math.abs(budget - total)].map((it) => it.toLocaleString("en"));
  return total > budget
    ? h("small.over", {}, `${gap} over its ${most}`)
    : h("small", {}, `${gap} left of ${most}`);
}

/**
 * Draws an entry's bytes by what they hold, with a mark at its budget.
 *
 * @param {SizeEntry} entry
 * @param {number} scale
 */
function bar(entry, scale) {
  const share = (/** @type {number} */ bytes) => `${(100 * bytes) / Math.max(scale, 1)}%`;
  const parts = KINDS.filter(([kind]) => entry[kind] > 0).map(([kind, name]) =>
    h(`i.${kind}`, {
      title: `${name}: ${count(entry[kind], "byte")}`,
      style: { width: share(entry[kind]) },
    }),
  );
  const limit =
    entry.budget !== null &&
    h("i.limit", { title: "The budget", style: { left: share(entry.budget) } });
  return h("span.size-bar", {}, parts, limit);
}
