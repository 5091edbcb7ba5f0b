// Holds the dropped files and the user's choices, and keeps the back end's answers up to date.

import { ActionFailed, isCancelled } from "../../core/errors.js";
import { latest, Queue } from "../../core/latest.js";

/**
 * A file that can be converted, with the choices that are its own.
 *
 * @typedef {object} Input
 * @property {string} path
 * @property {string | null} name
 * @property {Record<string, FlagValues>} flags
 * @property {ConvertSource | null} source `null` until it has been decoded.
 * @property {boolean} isFresh True until it has taken the flags that its source suggests.
 * @property {ConvertResult | null} lastGood
 */

/** Emits "change" whenever there is something new to show. */
export class Converter extends EventTarget {
  /** @type {DroppedFile[]} */
  files = [];
  /** @type {Input | null} */
  input = null;
  /** @type {ConvertForm | null} */
  form = null;
  /**
   * The last conversion of the input, whose settings may since have changed.
   *
   * @type {ConvertRun | null}
   */
  run = null;
  /**
   * Why the last request gave no answer, or `null` if it gave one.
   *
   * @type {unknown}
   */
  error = null;
  /** Whether `run` is about to be replaced. */
  isConverting = false;
  /** What a font is asked to write. */
  text = "Hello, world 0123";
  /** @type {string | null} */
  #display = null;
  /**
   * The display that the chosen library insists on. It lasts only as long as that choice.
   *
   * @type {string | null}
   */
  #libraryDisplay = null;
  /** @type {string | null} */
  #library = null;
  /** @type {Map<string, Content>} */
  #dropped = new Map();
  /** @type {Map<string, Input>} */
  #inputs = new Map();
  /** Sums up all that `run` was made from. */
  #converted = "";
  /** Counts the changes to the project's files. */
  #projectVersion = 0;
  /** Stops the work on an input that is no longer shown. */
  #leaving = new AbortController();
  #drops = new Queue();
  #studio;

  /** @param {import("../../core/studio.js").Studio} studio */
  constructor(studio) {
    super();
    this.#studio = studio;
    studio.on("files", () => this.#projectVersion++);
    studio.on("project", () => {
      this.#display = null;
      this.#libraryDisplay = null;
      this.#library = null;
    });
  }

  get settings() {
    const { path = "", name = null, flags = {} } = this.input ?? {};
    const display = this.#libraryDisplay ?? this.#display;
    return { input: path, name, display, library: this.#library, flags };
  }

  /**
   * Returns the options for long work on the dropped files, which ends if another input is shown.
   *
   * @param {string} label
   */
  job(label) {
    const lane = /** @type {Lane} */ ("job");
    return { dropped: this.#dropped, signal: this.#leaving.signal, lane, label };
  }

  /**
   * Takes new files, and shows the first input among them. A palette alone is put to use.
   *
   * @param {File[]} files
   */
  async take(files) {
    const added = await this.keep(files);
    const palette = added.find(({ role }) => role === "palette");
    const art = added.find(({ role }) => role === "image" || role === "font");
    // A file of no known kind is shown too, so that its reader can say what is wrong with it.
    const next = art ?? (palette === undefined ? added.find(isInput) : undefined);
    if (next !== undefined) {
      this.#select(next.path);
    }
    if (palette !== undefined && this.input !== null) {
      Object.assign(this.input.flags, palette.flags);
    }
    await this.update();
  }

  /**
   * Keeps files without showing them. One with the name of another takes its place.
   *
   * @param {File[]} files
   * @returns {Promise<DroppedFile[]>}
   */
  keep(files) {
    return this.#drops.add(async () => {
      const added = await this.#studio.readDropped(files);
      const replaced = [...added.keys()].filter((path) => this.#dropped.has(path));
      await this.#setDropped(new Map([...this.#dropped, ...added]));
      if (replaced.length > 0) {
        this.#studio.notify(`Replaced ${replaced.join(", ")}`);
      }
      return this.files.filter(({ path }) => added.has(path));
    });
  }

  /** @param {string} path */
  async remove(path) {
    const others = () => new Map([...this.#dropped].filter(([name]) => name !== path));
    await this.#drops.add(() => this.#setDropped(others()));
    this.#inputs.delete(path);
    if (this.input?.path === path) {
      this.#select(this.files.find(isInput)?.path ?? null);
    }
    await this.update();
  }

  /** @param {Map<string, Content>} dropped */
  async #setDropped(dropped) {
    this.files = await this.#studio.ask("convert/sort", {}, { dropped, label: "Reading" });
    const isChanged = (/** @type {string} */ path) => dropped.get(path) !== this.#dropped.get(path);
    const hasNewPart = this.files.some(({ path, role }) => role === "part" && isChanged(path));
    for (const input of this.#inputs.values()) {
      if (hasNewPart || isChanged(input.path)) {
        input.source = null;
      }
    }
    this.#dropped = dropped;
  }

  /** @param {string} path */
  show(path) {
    this.#select(path);
    this.update();
  }

  /** @param {string | null} path */
  #select(path) {
    if (path === (this.input?.path ?? null)) {
      return;
    }
    this.#leaving.abort();
    this.#leaving = new AbortController();
    this.run = null;
    this.#converted = "";
    this.input = null;
    if (path !== null) {
      const fresh = { path, name: null, flags: {}, source: null, isFresh: true, lastGood: null };
      this.input = this.#inputs.get(path) ?? fresh;
      this.#inputs.set(path, this.input);
    }
  }

  /** @param {string} display */
  setDisplay(display) {
    this.#display = display;
    this.#libraryDisplay = null;
    this.update();
  }

  /** @param {ConvertLibrary} library */
  setLibrary({ id, display }) {
    this.#library = id;
    this.#libraryDisplay = display;
    // A flag that was taken away from one library may be just what the next needs.
    for (const input of this.#inputs.values()) {
      input.flags = Object.fromEntries(Object.entries(input.flags).filter(([, it]) => it !== null));
    }
    this.update();
  }

  /**
   * @param {string} name
   * @param {FlagValues} values
   */
  setFlag(name, values) {
    this.#change((input) => Object.assign(input.flags, { [name]: values }));
  }

  resetFlags() {
    this.#change((input) => Object.assign(input, { flags: { ...input.source?.flags } }));
  }

  /** @param {string} name */
  setName(name) {
    this.#change((input) => Object.assign(input, { name }));
  }

  /** @param {string} text */
  setText(text) {
    this.text = text;
    this.update();
  }

  /** @param {(input: Input) => unknown} edit */
  #change(edit) {
    if (this.input !== null) {
      edit(this.input);
      this.update();
    }
  }

  /**
   * Brings the form and the result up to date. The form is quick, and does not wait for a slow
   * conversion. However many changes come during one, only one more follows it.
   */
  async update() {
    this.#tell();
    await Promise.all([this.#updateForm(), this.#convert()]);
  }

  /**
   * Returns the result's files with all their bytes. It fails if the settings give no result.
   *
   * @returns {Promise<ConvertedFile[]>}
   */
  async wholeFiles() {
    await this.update();
    if (this.error !== null) {
      throw this.error;
    }
    let { run } = this;
    if (run?.result?.files.some(({ data }) => data === null)) {
      const args = { settings: this.settings, text: "", inFull: true };
      run = await this.#studio.ask("convert/run", args, this.job("Converting"));
    }
    if (!run?.result) {
      throw new ActionFailed(run?.findings ?? []);
    }
    return run.result.files;
  }

  #updateForm = latest(async () => {
    const { input, settings } = this;
    const options = { dropped: this.#dropped, signal: this.#leaving.signal };
    try {
      this.form = input && (await this.#studio.ask("convert/form", { settings }, options));
      this.#tell();
    } catch (error) {
      this.#studio.fail(error);
    }
  });

  #convert = latest(async () => {
    const { input } = this;
    if (input === null) {
      return;
    }
    try {
      await this.#decode(input);
      const { settings, text } = this;
      const contents = [...this.#dropped.values()].map(({ id }) => id);
      const project = this.#dependsOnProject() ? this.#projectVersion : null;
      const summed = JSON.stringify([settings, text, contents, project]);
      if (summed === this.#converted || input !== this.input) {
        return;
      }
      this.error = null;
      this.isConverting = true;
      this.#tell();
      const args = { settings, text, inFull: false };
      this.run = await this.#studio.ask("convert/run", args, this.job("Converting"));
      input.lastGood = this.run.result ?? input.lastGood;
      this.#converted = summed;
    } catch (error) {
      this.#converted = "";
      this.error = input === this.input || !isCancelled(error) ? error : null;
    } finally {
      this.isConverting = false;
      this.#tell();
    }
  });

  /** The project gives the display and the library their defaults, and may give the palette. */
  #dependsOnProject() {
    return this.#display === null || this.#library === null || this.form?.readsProject !== false;
  }

  /** @param {Input} input */
  async #decode(input) {
    if (input.source !== null) {
      return;
    }
    this.error = null;
    const options = this.job("Reading");
    const args = { input: input.path };
    const source = await this.#studio.ask("convert/source", args, options);
    // A file that was dropped again meanwhile has to be decoded again.
    input.source = options.dropped === this.#dropped ? source : null;
    if (input.isFresh && source.preview !== null) {
      input.isFresh = false;
      input.flags = { ...source.flags, ...input.flags };
      this.#updateForm();
    }
    this.#tell();
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {DroppedFile} file */
function isInput({ role }) {
  return role !== "palette" && role !== "part";
}
