// Lays out the page around the open view, and sends keys and dropped files to that view.

import { h, isTextField } from "../core/dom.js";
import { activity } from "./activity.js";
import { watchConflicts } from "./conflict.js";
import { acceptDrops } from "./drop.js";
import { findingsBar } from "./findings.js";
import { Header } from "./header.js";
import { notices } from "./notices.js";
import { openSource } from "./source.js";
import { Views } from "./views.js";

/**
 * @param {import("../core/studio.js").Studio} studio
 * @param {import("./views.js").Loaders} loaders
 */
export async function mountShell(studio, loaders) {
  const views = new Views(studio, loaders);
  const header = new Header(studio, views.names);
  const main = h("main", { "data-busy": "true" });
  const viewInAddress = () =>
    views.names.find((it) => `#${it}` === location.hash) ?? views.names[0];
  let wanted = viewInAddress();
  let current = await views.get(wanted);

  /**
   * Opens a view. Until its code has arrived, the one that is open stays in use.
   *
   * @param {Place} place
   * @param {File[]} [files] Files to drop on it.
   */
  const go = async (place, files) => {
    wanted = place.view;
    const view = views.loaded(wanted) ?? (await views.get(wanted).catch(reportMissing));
    if (view === null || wanted !== place.view) {
      return;
    }
    current = view;
    if (location.hash !== `#${wanted}`) {
      history.replaceState(null, "", `#${wanted}`);
    }
    header.setView(wanted);
    if (main.firstChild !== view.element) {
      main.replaceChildren(view.element);
    }
    view.go?.(place);
    view.refresh();
    if (files !== undefined) {
      view.drop?.(files);
    }
  };
  const reportMissing = () => {
    studio.notify("That view could not be loaded. Check the connection, and reload the page.");
    return null;
  };
  const followAddress = () => go({ view: viewInAddress() });
  /** @param {File[]} files */
  const convert = (files) => go({ view: "convert" }, files);

  document.body.replaceChildren(
    header.element,
    main,
    findingsBar(studio),
    notices(studio),
    activity(studio),
  );
  studio.on("go", go);
  studio.on("convert", convert);
  studio.on("files", () => current.refresh());
  studio.on("source", ({ path, line }) => openSource(studio, path, line));
  showIfBusy(studio, views, main);
  watchConflicts(studio);
  acceptDrops((files) => (current.drop ? current.drop(files) : convert(files)));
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
    if (header.key(event) || (!isTextField(event.target) && current.key?.(event))) {
      event.preventDefault();
    }
  });
  followAddress();
}

/**
 * Marks an element while the page is not up to date, for whatever drives it to wait on.
 *
 * @param {import("../core/studio.js").Studio} studio
 * @param {Views} views
 * @param {HTMLElement} element
 */
function showIfBusy(studio, views, element) {
  let timer = 0;
  const update = () => {
    clearTimeout(timer);
    element.dataset.busy = "true";
    // One request often leads straight to another.
    timer = setTimeout(() => {
      element.dataset.busy = String(studio.isBusy || views.isLoading);
    }, 50);
  };
  studio.client.addEventListener("work", update);
  views.addEventListener("load", update);
  studio.on("files", update);
  update();
}
