// Names the open project in the header, and lets the visitor choose another.

import { fill, h } from "../core/dom.js";
import { isCancelled } from "../core/errors.js";
import { icon, strokeIcon } from "../core/icons.js";
import { button, count, failure, openDialog } from "../core/widgets.js";
import { readFolder, readZip } from "../projects/own.js";
import { Cover } from "./cover.js";

/**
 * @typedef {import("../core/studio.js").Studio} Studio
 * @typedef {import("../projects/projects.js").Projects} Projects
 * @typedef {import("../projects/projects.js").Listed} Listed
 */

const CHEVRON = "m4 6 4 4 4-4";
const FOLDER = "M1.5 3h5l1.5 2h6.5v8h-13z";
const KEPT = "Your edits are kept in this browser. Nothing is uploaded.";
const TROUBLES = {
  full: "This browser's storage is full, so your latest edits will go with this tab.",
  unavailable:
    "This browser lets the playground keep nothing, so your edits will go with this tab.",
};

/**
 * @param {Studio} studio
 * @param {Projects} projects
 */
export function projectButton(studio, projects) {
  const element = button([], () => new ProjectDialog(studio, projects), "quiet");
  element.classList.add("project-button");
  element.setAttribute("aria-haspopup", "dialog");
  const update = () => {
    const { current, trouble } = projects;
    const warning = trouble !== null && h("span.trouble", {}, icon("warning"), "Not kept");
    fill(element, h("span.project-name", {}, current.name), strokeIcon(CHEVRON), warning);
    element.setAttribute("aria-label", `Project: ${current.name}${warning ? ", not kept" : ""}`);
    element.title = trouble === null ? "Choose a project" : TROUBLES[trouble];
    document.title = `${current.name} · gridsprite playground`;
  };
  projects.addEventListener("change", update);
  update();
  return element;
}

class ProjectDialog {
  #studio;
  #projects;
  #list = h("ul.projects");
  #failure = h("div");
  #dialog;
  /** Stops the drawing of the covers. */
  #drawing = new AbortController();

  /**
   * @param {Studio} studio
   * @param {Projects} projects
   */
  constructor(studio, projects) {
    this.#studio = studio;
    this.#projects = projects;
    const { trouble } = projects;
    const note =
      trouble === null
        ? h("p.muted", {}, KEPT)
        : h("p.trouble", {}, icon("warning"), `${TROUBLES[trouble]} Download them to keep them.`);
    const zip = button([icon("upload"), "Open a zip…"], () =>
      choose({ accept: ".zip" }, ([file]) => this.#add(readZip(studio, file))),
    );
    const folder = button([strokeIcon(FOLDER), "Open a folder…"], () =>
      choose({ webkitdirectory: true }, (files) => this.#add(readFolder(files))),
    );
    const footer = h("div.row.own-project", {}, note, zip, folder);
    this.#dialog = openDialog("Projects", "wide", this.#list, footer, this.#failure);
    this.#dialog.addEventListener("close", () => this.#drawing.abort());
    this.#refresh();
  }

  async #refresh() {
    const listed = await this.#projects.list();
    const covers = listed.map(() => new Cover());
    fill(
      this.#list,
      listed.map((it, at) => this.#card(it, covers[at])),
    );
    const current = this.#list.querySelector("[aria-current=true]");
    if (current instanceof HTMLElement) {
      current.focus();
    }
    this.#drawing.abort();
    this.#drawing = new AbortController();
    const { signal } = this.#drawing;
    for (const [at, { name }] of listed.entries()) {
      if (this.#dialog.open && !signal.aborted) {
        await covers[at].draw(this.#studio, this.#projects.read(name), signal);
      }
    }
  }

  /**
   * @param {Listed} project
   * @param {Cover} cover
   */
  #card(project, cover) {
    const { name, description, isKept } = project;
    const isCurrent = name === this.#projects.current.name;
    const click = () =>
      this.#attempt(async () => {
        if (!isCurrent) {
          await this.#projects.open(name);
        }
        this.#dialog.close();
      });
    const text = [h("strong", {}, name), h("span.muted", {}, description ?? "Your own project")];
    const verb = description === null ? "Remove" : "Start afresh";
    const discard = button(verb, () => this.#confirm(name, verb));
    discard.setAttribute("aria-label", `${verb}: ${name}`);
    const open = { type: "button", "aria-current": isCurrent, on: { click } };
    return h("li", {}, h("button.list-row.card", open, cover.element, text), isKept && discard);
  }

  /**
   * @param {string} name
   * @param {string} verb
   */
  #confirm(name, verb) {
    const discard = () => {
      dialog.close();
      this.#attempt(async () => {
        await this.#projects.discard(name);
        this.#refresh();
      });
    };
    const text = `All that this browser keeps of ${name} will be lost. This cannot be undone.`;
    const choices = [button("Keep it", () => dialog.close()), button(verb, discard, "primary")];
    const dialog = openDialog(
      `${verb}?`,
      "narrow",
      h("p", {}, text),
      h("div.row.end", {}, choices),
    );
  }

  /** @param {Promise<import("../projects/own.js").OwnProject>} reading */
  #add(reading) {
    return this.#attempt(async () => {
      const { name, files, leftOut } = await reading;
      await this.#projects.add(name, files);
      this.#dialog.close();
      const kinds = "links, builds, history, or outside its folder";
      const rest = leftOut > 0 ? `, without ${count(leftOut, "file")} (${kinds})` : "";
      this.#studio.notify(`Opened ${this.#projects.current.name}${rest}`);
    });
  }

  /** @param {() => Promise<void>} task */
  async #attempt(task) {
    fill(this.#failure);
    try {
      await task();
    } catch (error) {
      if (!this.#dialog.open) {
        this.#studio.fail(error);
      } else if (!isCancelled(error)) {
        fill(this.#failure, failure(error));
        this.#failure.scrollIntoView({ block: "nearest" });
      }
    }
  }
}

/**
 * Asks the visitor for a file or a folder.
 *
 * @param {import("../core/dom.js").Properties} kind
 * @param {(files: File[]) => void} take
 */
function choose(kind, take) {
  const input = h("input", { type: "file", ...kind });
  input.addEventListener("change", () => input.files?.length && take([...input.files]));
  input.click();
}
