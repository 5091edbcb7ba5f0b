// Shows the result's bytes and its command, and lets the user take them away.

import { bytesOf, download } from "../../core/content.js";
import { fill, h } from "../../core/dom.js";
import { icon } from "../../core/icons.js";
import { button, count, iconButton } from "../../core/widgets.js";
import { addToProject } from "./add.js";
import { offer, showText, typed } from "./fields.js";

/** The pause between two downloads, in milliseconds. A browser drops those that come faster. */
const DOWNLOAD_PAUSE = 120;

export class Output {
  #flash = h("strong.flash");
  #summary = h("span.muted.summary");
  #name = typed({}, (text) => this.#converter.setName(text));
  #file = h("select", { "aria-label": "File", on: { change: () => this.show() } });
  #fileName = h("span.file-name");
  #fileSize = h("span.muted");
  #code = h("pre.code", { tabindex: 0, role: "group", "aria-label": "The result" });
  #line = h("code.line", { tabindex: 0 });
  #copy = button([icon("copy"), "Copy"], () => this.#attempt(this.#copyFile()));
  #download = button("", () => this.#attempt(this.#downloadFiles()), "primary");
  #add = button([icon("plus"), "Add to the project"], () =>
    this.#attempt(addToProject(this.#studio, this.#converter)),
  );
  #naming = h("label.row.naming", {}, h("span.muted", {}, "Name"), this.#name);
  #listing = h(
    "div.listing",
    {},
    h("div.row", {}, this.#file, this.#fileName, this.#fileSize, this.#naming),
    this.#code,
  );
  /** @type {ConvertedFile | undefined} */
  #shown;
  #converter;
  #studio;

  /**
   * @param {import("../../core/studio.js").Studio} studio
   * @param {import("./converter.js").Converter} converter
   */
  constructor(studio, converter) {
    this.#studio = studio;
    this.#converter = converter;
    const actions = h("div.row.actions", {}, this.#add, this.#copy, this.#download);
    const copyLine = iconButton(icon("copy"), "Copy the command", () =>
      this.#attempt(this.#copyLine()),
    );
    this.element = h(
      "section.output",
      { "aria-label": "Result" },
      h("header", {}, h("div.figures", {}, this.#flash, this.#summary), actions),
      this.#listing,
      h("div.command", {}, this.#line, copyLine),
    );
  }

  show() {
    const { input, run, form, error } = this.#converter;
    const result = input?.lastGood ?? null;
    const isGood = error === null && Boolean(run?.result);
    const files = result?.files ?? [];
    this.element.classList.toggle("outdated", !isGood);
    this.#flash.textContent = result?.flash ? `${count(result.flash.total, "byte")} of flash` : "";
    this.#summary.textContent = result === null ? "" : describe(result);
    showText(this.#name, input?.name ?? form?.name ?? "");
    this.#name.placeholder = form?.name ?? "";
    this.#showLine(run?.line ?? "");

    offer(
      this.#file,
      files.map(({ name }) => h("option", { value: name }, name)),
    );
    this.#file.hidden = files.length < 2;
    this.#fileName.hidden = files.length > 1;
    this.#listing.hidden = files.length === 0;
    this.#showFile(files.find(({ name }) => name === this.#file.value));

    const label = files.length > 1 ? `Download ${files.length} files` : "Download";
    if (this.#download.textContent !== label) {
      fill(this.#download, icon("download"), label);
    }
    for (const action of [this.#copy, this.#download, this.#add]) {
      action.disabled = !isGood;
    }
    this.#add.hidden = form?.hasProject !== true;
  }

  /**
   * Shows the command, which breaks between its flags and not after their hyphens.
   *
   * @param {string} line
   */
  #showLine(line) {
    if (line !== this.#line.textContent) {
      const parts = line.split(/ (?=--)/);
      fill(
        this.#line,
        parts.flatMap((part, at) => [at > 0 && " ", h("span", {}, part)]),
      );
    }
  }

  /** @param {ConvertedFile | undefined} file */
  #showFile(file) {
    if (file === undefined || file === this.#shown) {
      return;
    }
    this.#shown = file;
    this.#fileName.textContent = file.name;
    this.#fileSize.textContent = `a file of ${count(file.size, "byte")}`;
    this.#copy.title = file.isText ? `Copy ${file.name}` : `Copy ${file.name}, as 0x00, 0x01, …`;
    const more = count(file.size - file.shown, "more byte");
    const rest = h("span.muted", {}, `… and ${more}. Copy and Download have them all.`);
    fill(this.#code, file.excerpt, file.shown < file.size && rest);
  }

  /** @param {Promise<void>} action */
  #attempt(action) {
    action.catch((error) => this.#studio.fail(error));
  }

  async #copyFile() {
    const chosen = this.#file.value;
    const found = this.#converter.wholeFiles().then((files) => {
      return files.find(({ name }) => name === chosen) ?? files[0];
    });
    await copy(found.then(asText));
    const { name, isText } = await found;
    this.#studio.notify(`Copied ${name}${isText ? "" : ", as a list of numbers"}`);
  }

  async #downloadFiles() {
    for (const { name, data } of await this.#converter.wholeFiles()) {
      download(name, data ?? "");
      await new Promise((resolve) => setTimeout(resolve, DOWNLOAD_PAUSE));
    }
  }

  async #copyLine() {
    await copy(this.#converter.update().then(() => this.#converter.run?.line ?? ""));
    const where = this.#converter.form?.needsProject
      ? "It names a palette of the project, so put your files in the project, and run it there."
      : "Run it in the folder that has your files.";
    this.#studio.notify(`Copied the command. ${where}`);
  }
}

/**
 * Copies text that is still to come. Browsers allow that only if it is asked for during the click.
 *
 * @param {Promise<string>} text
 */
async function copy(text) {
  const type = "text/plain";
  const item = new ClipboardItem({ [type]: text.then((it) => new Blob([it], { type })) });
  // The text's own failure says more than the clipboard's.
  await Promise.all([text, navigator.clipboard.write([item])]);
}

/** @param {ConvertedFile} file */
function asText({ data, isText }) {
  const bytes = bytesOf(data ?? "");
  return isText ? new TextDecoder().decode(bytes) : asNumbers(bytes);
}

/** @param {ConvertResult} result */
function describe({ summary, flash }) {
  const parts = flash?.parts.map(([name, bytes]) => `${name} ${bytes.toLocaleString("en")}`);
  return parts !== undefined && parts.length > 1 ? `${summary} · ${parts.join(", ")}` : summary;
}

/**
 * Spells bytes as the items of an array, which C, Rust and Python all read.
 *
 * @param {Uint8Array} bytes
 */
function asNumbers(bytes) {
  const spelt = Array.from({ length: 256 }, (_, it) => `0x${it.toString(16).padStart(2, "0")},`);
  const rows = [];
  for (let at = 0; at < bytes.length; at += 16) {
    rows.push(Array.from(bytes.subarray(at, at + 16), (byte) => spelt[byte]).join(" "));
  }
  return `${rows.join("\n")}\n`;
}
