// Tells the user what has been done, what could not be, and that the server has stopped.

import { download } from "../core/content.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { button, failure, iconButton } from "../core/widgets.js";

/** How long a notice stays, in milliseconds. A failure stays until a later edit works. */
const NOTICE_TIME = 4000;

/** @param {import("../core/studio.js").Studio} studio */
export function notices(studio) {
  const message = h("div", { role: "status" });
  const offline = h("div");
  let timer = 0;
  let failedAt = Number.POSITIVE_INFINITY;
  const clear = () => {
    clearTimeout(timer);
    failedAt = Number.POSITIVE_INFINITY;
    fill(message);
  };

  studio.on("notice", (text) => {
    clear();
    fill(message, h("div.notice", {}, icon("check"), h("span", {}, text)));
    timer = setTimeout(clear, NOTICE_TIME);
  });
  studio.on("failure", (error) => {
    clear();
    fill(message, h("div.notice", {}, failure(error), iconButton(icon("close"), "Dismiss", clear)));
    failedAt = performance.now();
  });
  studio.draft.addEventListener("edit", () => {
    // An edit that was already waiting must not take a failure away before it has been read.
    if (performance.now() - failedAt > NOTICE_TIME) {
      clear();
    }
  });
  studio.on("reachable", (isReachable) => {
    const text = "The studio's server has stopped. Start it again, and open its new address.";
    const rescue =
      studio.draft.isDirty && button("Download the unsaved files", () => downloadDraft(studio));
    fill(
      offline,
      !isReachable &&
        h("div.notice", { role: "alert" }, icon("warning"), h("span", {}, text), rescue),
    );
  });
  return h("div.notices", {}, offline, message);
}

/** @param {import("../core/studio.js").Studio} studio */
function downloadDraft({ draft }) {
  for (const [path, { content }] of draft.files) {
    if (content !== null) {
      download(path, content.data);
    }
  }
}
