// Shows the progress of any request that takes long, with a button that cancels it.

import { h } from "../core/dom.js";
import { button } from "../core/widgets.js";

/** Work that is quicker than this shows nothing, in milliseconds. */
const DELAY = 400;

/** @param {import("../core/studio.js").Studio} studio */
export function activity({ client }) {
  const text = h("span");
  const bar = h("progress", { "aria-label": "Progress" });
  const slow = () => [...client.work].filter(({ start }) => performance.now() - start >= DELAY);
  const cancel = () => {
    for (const work of slow()) {
      work.cancel();
    }
  };
  const element = h(
    "div.activity",
    { role: "status", hidden: true },
    text,
    bar,
    button("Cancel", cancel),
  );
  let timer = 0;

  const update = () => {
    clearTimeout(timer);
    const work = slow().at(-1);
    element.hidden = work === undefined;
    if (work === undefined) {
      timer = client.work.size > 0 ? setTimeout(update, DELAY / 4) : 0;
      return;
    }
    // An open dialog makes all else inert, so the button has to be inside it.
    const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    if (element.parentElement !== host) {
      host.append(element);
    }
    const { verb = "", done = 0, total = 0 } = work.progress ?? {};
    const step = verb === "" || verb === work.label ? "" : `: ${verb.toLowerCase()}`;
    text.textContent = `${work.label}${step}${total > 0 ? ` ${done} of ${total}` : "…"}`;
    if (total > 0) {
      bar.value = done / total;
    } else {
      bar.removeAttribute("value");
    }
  };
  client.addEventListener("work", update);
  return element;
}
