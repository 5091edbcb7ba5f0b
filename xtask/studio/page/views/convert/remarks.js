// Shows a conversion's errors and warnings, with a button for each flag that they recommend.

import { fill, h } from "../../core/dom.js";
import { isCancelled } from "../../core/errors.js";
import { icon } from "../../core/icons.js";
import { button, failure } from "../../core/widgets.js";

export class Remarks {
  element = h("section.remarks", { "aria-label": "Messages" });
  /** Sums up what is shown, so that an alert is not announced again. */
  #shown = "";
  #converter;
  #reveal;

  /**
   * @param {import("./converter.js").Converter} converter
   * @param {(flag: string) => void} reveal Brings a flag's control into sight.
   */
  constructor(converter, reveal) {
    this.#converter = converter;
    this.#reveal = reveal;
  }

  show() {
    const { run, error, input } = this.#converter;
    const findings = run?.findings ?? [];
    const suggested = Object.entries(input?.source?.flags ?? {});
    const isAsSuggested = suggested.every(([name, values]) => input?.flags[name] === values);
    const note = isAsSuggested ? (input?.source?.note ?? null) : null;
    const summed = JSON.stringify([findings, String(error), note]);
    if (summed === this.#shown) {
      return;
    }
    this.#shown = summed;
    if (error !== null) {
      const reason = isCancelled(error) ? h("p", {}, "Cancelled.") : failure(error);
      const again = button("Convert again", () => this.#converter.update());
      fill(this.element, h("div.row", {}, reason, again));
      return;
    }
    const aside = note !== null && h("p.aside", {}, icon("note"), note);
    fill(
      this.element,
      findings.map((it) => this.#remark(it)),
      aside,
    );
  }

  /** @param {ConvertFinding} finding */
  #remark({ level, text, advice }) {
    const buttons = advice.map(({ flag, label, value }) =>
      value === null
        ? button(`Go to ${label}`, () => this.#reveal(flag))
        : button(`Set ${label} to ${value}`, () => this.#converter.setFlag(flag, [value])),
    );
    return h(
      "div.remark",
      { "data-level": level, role: level === "error" ? "alert" : "status" },
      h("pre", {}, text),
      buttons.length > 0 && h("div.row", {}, buttons),
    );
  }
}
