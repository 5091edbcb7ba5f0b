// Shows the project's files as text, at the line of a finding, and lets the user edit them.

import { bytesOf } from "../core/content.js";
import { arrowKeys, fill, h, shortcutKey } from "../core/dom.js";
import { latest } from "../core/latest.js";
import { button, count, failure, openDialog, withCode } from "../core/widgets.js";

/** @typedef {import("../core/studio.js").Studio} Studio */

/** The most files that are listed at once. The filter finds the others. */
const MOST_LISTED = 300;

/**
 * @param {Studio} studio
 * @param {string} [path] By default, the first file that has been edited, or else the manifest.
 * @param {number} [line]
 */
export function openSource(studio, path, line) {
  new SourceDialog(studio).start(path, line).catch((error) => studio.fail(error));
}

class SourceDialog {
  #studio;
  /** @type {string[]} */
  #paths = [];
  #path = "";
  /** Makes all that is typed into one file, in one visit, one step to undo. */
  #gesture = {};
  /**
   * What has been typed and not yet sent.
   *
   * @type {{ path: string, text: string, gesture: object } | null}
   */
  #typed = null;
  #filter = h("input", { type: "search", placeholder: "Filter", "aria-label": "Filter the files" });
  #list = h("div.file-list");
  #updateStops = arrowKeys(this.#list, "button");
  #heading = h("div.row");
  #body = h("div.file-body");
  #findings = h("div.file-findings");

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
    this.#filter.addEventListener("input", () => this.#showList());
  }

  /**
   * @param {string | undefined} path
   * @param {number | undefined} line
   */
  async start(path, line) {
    const studio = this.#studio;
    const sources = await studio.ask("project/files", {}, { lane: "detail" });
    const manifests = sources.filter((it) => !it.includes("/") && it.endsWith(".toml"));
    this.#paths = [...new Set([...studio.draft.files.keys(), ...manifests, ...sources])];
    const dialog = openDialog(
      "Files",
      "wide",
      h(
        "div.file-browser",
        {},
        h("div.file-chooser", {}, this.#filter, this.#list),
        h("div.file-editor", {}, this.#heading, this.#body, this.#findings),
      ),
    );
    const closed = new AbortController();
    dialog.addEventListener("close", () => closed.abort());
    dialog.addEventListener("keydown", (event) => {
      if (shortcutKey(event) === "s") {
        event.preventDefault();
        this.#save();
      }
    });
    studio.on("checked", () => this.#showFindings(), closed.signal);
    studio.draft.addEventListener("state", () => this.#showList(), { signal: closed.signal });
    await this.#open(path ?? this.#paths[0], line);
  }

  #showList() {
    const { files } = this.#studio.draft;
    const wanted = this.#filter.value.toLowerCase();
    const found = this.#paths.filter((path) => path.toLowerCase().includes(wanted));
    const rows = found.slice(0, MOST_LISTED).map((path) => {
      const click = () => this.#open(path);
      const properties = {
        type: "button",
        "data-key": path,
        "aria-current": path === this.#path,
        on: { click },
      };
      return h(
        "button.list-row",
        properties,
        h("span", {}, path),
        files.has(path) && h("span.tag", {}, "edited"),
      );
    });
    const more = found.length - rows.length;
    fill(this.#list, rows, more > 0 && h("p.muted", {}, `and ${count(more, "more file")}`));
    this.#updateStops();
    const discard = async () => {
      await this.#studio.afterEdits((draft) => draft.discard(this.#path));
      await this.#open(this.#path);
    };
    fill(
      this.#heading,
      h("h3", {}, this.#path),
      files.has(this.#path) && button("Discard its edits", discard),
      files.size > 0 && button(this.#studio.backend.words.save, () => this.#save(), "primary"),
    );
  }

  async #save() {
    await this.#send();
    await this.#studio.save().catch((error) => fill(this.#findings, failure(error)));
  }

  #showFindings() {
    const its = this.#studio.result?.findings.filter(({ file }) => file === this.#path) ?? [];
    const rows = its.map(({ level, line, message }) => {
      const click = () => selectLine(this.#body.querySelector("textarea"), line);
      return h(
        "button.finding",
        { type: "button", "data-level": level, on: { click } },
        `Line ${line}: `,
        withCode(message),
      );
    });
    fill(this.#findings, rows);
  }

  /**
   * @param {string | undefined} path
   * @param {number} [line]
   */
  async #open(path, line) {
    if (path === undefined) {
      fill(this.#body, h("p.muted", {}, "The project has no files."));
      return;
    }
    await this.#send();
    this.#path = path;
    this.#gesture = {};
    this.#showList();
    this.#showFindings();
    try {
      const { text, size, editable } = await this.#studio.ask(
        "project/text",
        { path },
        { lane: "detail" },
      );
      if (path !== this.#path) {
        return;
      }
      if (text === null) {
        fill(
          this.#body,
          h("p.muted", {}, `This file of ${count(size, "byte")} cannot be shown as text.`),
        );
        return;
      }
      const area = h("textarea", {
        "aria-label": path,
        readonly: !editable,
        spellcheck: "false",
        wrap: "off",
      });
      area.value = text;
      area.addEventListener("input", () => {
        this.#typed = { path, text: area.value, gesture: this.#gesture };
        this.#send();
      });
      fill(this.#body, area);
      if (line !== undefined) {
        selectLine(area, line);
      }
    } catch (error) {
      // A backup is in the draft, and is no file of the project's.
      const content = this.#studio.draft.files.get(path)?.content;
      const text = content && new TextDecoder().decode(bytesOf(content.data));
      fill(this.#body, text ? h("pre.printed", { tabindex: 0 }, text) : failure(error));
    }
  }

  #send = latest(async () => {
    const typed = this.#typed;
    this.#typed = null;
    if (typed !== null) {
      const { path, text, gesture } = typed;
      await this.#studio
        .edit(`the typing in ${path}`, "project/set-text", { path, text }, { gesture })
        .catch((error) => fill(this.#findings, failure(error)));
    }
  });
}

/**
 * @param {HTMLTextAreaElement | null} area
 * @param {number} line From 1.
 */
function selectLine(area, line) {
  if (area === null) {
    return;
  }
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  const lineHeight = Number.parseFloat(getComputedStyle(area).lineHeight);
  area.scrollTo(0, line * lineHeight - area.clientHeight / 2);
}
