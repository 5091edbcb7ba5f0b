// The bar at the bottom, which always says what `check` would, and opens into the whole list.

import { fill, h, setAttribute } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { button, count, withCode } from "../core/widgets.js";

/** @typedef {import("../core/studio.js").Studio} Studio */

const LEVELS = ["error", "warning", "note"];

/** @param {Studio} studio */
export function findingsBar(studio) {
  const list = h("ol.finding-list", { id: "findings", hidden: true });
  const summary = h("span.summary", { role: "status" }, "Checking…");
  const first = h("div.first");
  /** @param {boolean} isOpen */
  const setOpen = (isOpen) => {
    list.hidden = !isOpen;
    first.hidden = isOpen;
    setAttribute(toggle, "aria-expanded", isOpen);
  };
  const toggle = h(
    "button.toggle",
    {
      type: "button",
      "aria-controls": "findings",
      on: { click: () => setOpen(Boolean(list.hidden)) },
    },
    summary,
    icon("up"),
  );
  const bar = h(
    "footer.findings",
    { "aria-label": "Findings" },
    h("div.bar", {}, toggle, first),
    list,
  );
  setOpen(false);

  let shown = "";
  const update = () => {
    const { result } = studio;
    if (result === null || JSON.stringify(result) === shown) {
      return;
    }
    shown = JSON.stringify(result);
    const findings = result.hasManifest ? [...result.findings] : [];
    findings.sort((one, other) => LEVELS.indexOf(one.level) - LEVELS.indexOf(other.level));
    const worst = findings[0]?.level;
    bar.dataset.level = worst ?? (result.hasManifest ? "none" : "note");
    fill(summary, icon(worst ?? (result.hasManifest ? "check" : "note")), headline(result));
    fill(first, findings.length > 0 && [link(studio, findings[0], "first"), origin(findings[0])]);
    fill(
      list,
      findings.map((finding, at) => item(studio, finding, String(at))),
    );
    toggle.disabled = findings.length === 0;
    setOpen(!list.hidden && findings.length > 0);
  };
  studio.on("checked", update);
  update();
  return bar;
}

/** @param {Finding} finding */
function origin({ file, line }) {
  return file !== null && h("span.origin.muted", {}, `${file}:${line}`);
}

/** @param {CheckResult} result */
function headline({ hasManifest, errors, warnings, findings }) {
  const notes = findings.filter(({ level }) => level === "note").length;
  const counts = [
    errors === 0 && warnings === 0 && "Every check passes",
    errors > 0 && count(errors, "error"),
    warnings > 0 && count(warnings, "warning"),
    notes > 0 && count(notes, "note"),
  ];
  return hasManifest ? counts.filter(Boolean).join(", ") : "No project";
}

/**
 * Makes the button that goes to the thing at fault.
 *
 * @param {Studio} studio
 * @param {Finding} finding
 * @param {string} key
 */
function link(studio, finding, key) {
  const { place, file, line, column } = finding;
  const click = () => {
    if (place) {
      studio.emit("go", place.view === "pixels" ? { ...place, line, column } : place);
    } else {
      studio.emit("source", { path: file ?? undefined, line });
    }
  };
  return h(
    "button.finding",
    { type: "button", "data-key": key, on: { click } },
    withCode(finding.message),
  );
}

/**
 * @param {Studio} studio
 * @param {Finding} finding
 * @param {string} key
 */
function item(studio, finding, key) {
  const { file, line } = finding;
  const source =
    file !== null &&
    button(`${file}:${line}`, () => studio.emit("source", { path: file, line }), "quiet");
  return h(
    "li",
    { "data-level": finding.level },
    h("div.heading", {}, icon(finding.level), link(studio, finding, key), source),
    h("pre.printed", { tabindex: 0 }, finding.text),
  );
}
