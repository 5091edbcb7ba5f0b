// Makes a labelled menu, whose options can change while it has the focus.

import { fill, h } from "../../core/dom.js";

/**
 * @param {string} label
 * @param {(value: string) => void} choose
 */
export function choice(label, choose) {
  const select = h("select", { "aria-label": label, on: { change: () => choose(select.value) } });
  const element = h(
    "label.choice",
    { hidden: true, title: label },
    h("span.muted", {}, label),
    select,
  );
  return {
    element,
    /**
     * Hides the menu if there is nothing to choose between.
     *
     * @param {string[]} options
     * @param {string} chosen
     */
    show(options, chosen) {
      element.hidden = options.length < 2;
      if (options.join("\n") !== [...select.options].map((it) => it.value).join("\n")) {
        fill(
          select,
          options.map((value) => h("option", { value }, value)),
        );
      }
      select.value = chosen;
    },
  };
}
