// Lays out the page around the open view, and sends keys and dropped files to that view.

import { h, isTextField } from "../core/dom.js";
import { activity } from "./activity.js";
import { watchConflicts } from "./conflict.js";
import { acceptDrops } from "./drop.js";
import { findingsBar } from "./findings.js";
import { Header } from "./header.js";
import { notices } from "./notices.js";
import { openSource } from "./source.js";

/**
 * @param {import("../core/studio.js").Studio} studio
 * @param {Record<Place["view"], View>} views
 */
export function mountShell(studio, views) {
  const names = /** @type {Place["view"][]} */ (Object.keys(views));
  const header = new Header(studio, names);
  const main = h("main", { "data-busy": "true" });
  /** @type {Place["view"]} */
  let current = names[0];

  /** @param {Place} place */
  const go = (place) => {
    current = place.view;
    if (location.hash !== `#${current}`) {
      history.replaceState(null, "", `#${current}`);
    }
    header.setView(current);
    const view = views[current];
    if (main.firstChild !== view.element) {
      main.replaceChildren(view.element);
    }
    view.go?.(place);
    view.refresh();
  };
  const followAddress = () =>
    go({ view: names.find((it) => `#${it}` === location.hash) ?? names[0] });
  /** @param {File[]} files */
  const convert = (files) => {
    go({ view: "convert" });
    views.convert.drop?.(files);
  };

  document.body.replaceChildren(
    header.element,
    main,
    findingsBar(studio),
    notices(studio),
    activity(studio),
  );
  studio.on("go", go);
  studio.on("convert", convert);
  studio.on("files", () => views[current].refresh());
  studio.on("source", ({ path, line }) => openSource(studio, path, line));
  showIfBusy(studio, main);
  watchConflicts(studio);
  acceptDrops((files) => {
    const view = views[current];
    return view.drop ? view.drop(files) : convert(files);
  });
  addEventListener("hashchange", followAddress);
  addEventListener("beforeunload", (event) => {
    if (studio.draft.isDirty) {
      event.preventDefault();
    }
  });
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || document.querySelector("dialog[open]") !== null) {
      return;
    }
    if (header.key(event) || (!isTextField(event.target) && views[current].key?.(event))) {
      event.preventDefault();
    }
  });
  followAddress();
}

/**
 * Marks an element while the page is not up to date, for whatever drives it to wait on.
 *
 * @param {import("../core/studio.js").Studio} studio
 * @param {HTMLElement} element
 */
function showIfBusy(studio, element) {
  let timer = 0;
  const update = () => {
    clearTimeout(timer);
    element.dataset.busy = "true";
    // One request often leads straight to another.
    timer = setTimeout(() => {
      element.dataset.busy = String(studio.isBusy);
    }, 50);
  };
  studio.client.addEventListener("work", update);
  studio.on("files", update);
  update();
}
