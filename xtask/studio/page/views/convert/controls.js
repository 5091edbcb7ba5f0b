// Shows a control for each flag that applies: the common ones in front, and the rest by section.

import { fill, h, KeyedList, setAttribute } from "../../core/dom.js";
import { icon } from "../../core/icons.js";
import { button, fileButton, withCode } from "../../core/widgets.js";
import { fieldFor, shortDefault } from "./fields.js";

/**
 * @typedef {import("./converter.js").Converter} Converter
 * @typedef {{ title: string, controls: FlagControl[] }} Section
 */

export class Controls {
  #common = h("div.controls");
  #sections = h("div.sections");
  #noMatch = h("p.muted.no-match", { hidden: true }, "No option has those words.");
  #search = h("input", {
    type: "search",
    placeholder: "Find an option",
    "aria-label": "Find an option",
    on: { input: () => this.show() },
  });
  #commonRows = this.#rowsIn(this.#common);
  #sectionRows = new KeyedList(this.#sections, (/** @type {Section} */ it) => this.#section(it));
  #converter;
  #studio;
  #reset;

  /**
   * @param {import("../../core/studio.js").Studio} studio
   * @param {Converter} converter
   */
  constructor(studio, converter) {
    this.#studio = studio;
    this.#converter = converter;
    this.#reset = button("Reset", () => converter.resetFlags(), "quiet");
    const heading = h("div.heading", {}, h("h2.caption", {}, "Options"), this.#reset);
    this.element = h("section.options", {}, [
      heading,
      this.#search,
      this.#common,
      this.#sections,
      this.#noMatch,
    ]);
  }

  show() {
    const { form, input } = this.#converter;
    if (form === null || input === null) {
      return;
    }
    const words = this.#words();
    const matches = (/** @type {FlagControl} */ { label, name, section, help, synonyms }) => {
      const text = `${label} --${name} ${section} ${help} ${synonyms}`.toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const controls = form.controls.filter(matches).map((it) => withChoice(it, input.flags));
    const common = form.common.flatMap((name) => controls.filter((it) => it.name === name));
    const others = controls.filter((it) => !common.includes(it));
    const sections = [...new Set(others.map(({ section }) => section))].map((title) => ({
      title,
      controls: others.filter(({ section }) => section === title),
    }));
    this.#commonRows.show(common, keyOf);
    this.#sectionRows.show(sections, ({ title }) => title);
    this.#noMatch.hidden = controls.length > 0;
    this.#reset.disabled = JSON.stringify(input.flags) === JSON.stringify(input.source?.flags);
  }

  /**
   * Brings a flag's control into sight, and gives it the focus.
   *
   * @param {string} name
   */
  reveal(name) {
    this.#search.value = "";
    this.show();
    const field = document.getElementById(idOf(name));
    field?.closest("details")?.toggleAttribute("open", true);
    field?.scrollIntoView({ block: "center" });
    field?.focus({ preventScroll: true });
  }

  #words() {
    return this.#search.value.toLowerCase().split(" ").filter(Boolean);
  }

  /**
   * Returns the level of the worst finding that blames a control, if any does.
   *
   * @param {FlagControl} control
   */
  #faultOf({ name }) {
    const findings = this.#converter.run?.findings ?? [];
    const levels = findings.filter(({ blames }) => blames.includes(name)).map((it) => it.level);
    return levels.includes("error") ? "error" : (levels[0] ?? null);
  }

  /** @param {HTMLElement} container */
  #rowsIn(container) {
    return new KeyedList(container, (/** @type {FlagControl} */ it) => this.#row(it));
  }

  /** @param {Section} section */
  #section({ title }) {
    const badge = h("span.tag");
    const body = h("div.controls");
    const rows = this.#rowsIn(body);
    const element = h("details", {}, h("summary", {}, h("span", {}, title), badge), body);
    let wasNeeded = false;
    const update = (/** @type {Section} */ { controls }) => {
      rows.show(controls, keyOf);
      const set = controls.filter(({ values }) => values !== null).length;
      badge.hidden = set === 0;
      badge.textContent = `${set} set`;
      // It opens when a search or a fault calls for it, and the user may then close it again.
      const isNeeded = this.#words().length > 0 || controls.some((it) => this.#faultOf(it));
      if (isNeeded !== wasNeeded) {
        element.open = isNeeded || element.contains(document.activeElement);
      }
      wasNeeded = isNeeded;
    };
    return { element, update };
  }

  /** @param {FlagControl} first */
  #row(first) {
    const id = idOf(first.name);
    const field = fieldFor(first, id, (values) => this.#converter.setFlag(first.name, values));
    const label = h("label", { for: id, title: `--${first.name}` }, first.label);
    const help = h("p.help", { id: `${id}-help` });
    const inputs = h("div.field", {}, field.element, first.takesFiles && this.#chooser(first));
    const element = h("div.control", {}, label, inputs, help);
    const update = (/** @type {FlagControl} */ control) => {
      field.show(control);
      const fault = this.#faultOf(control);
      const isBarred = control.barred !== null && control.values === null;
      for (const input of inputs.querySelectorAll("input, select")) {
        setAttribute(input, "disabled", isBarred);
        setAttribute(input, "aria-invalid", fault === "error" || null);
        setAttribute(input, "aria-describedby", help.id);
      }
      setAttribute(element, "data-fault", fault);
      element.classList.toggle("set", control.values !== null);
      element.classList.toggle("barred", isBarred);
      fill(help, helpFor(control));
    };
    return { element, update };
  }

  /**
   * Makes the button that asks for files, and gives a flag their names.
   *
   * @param {FlagControl} control
   */
  #chooser({ name, label, kind }) {
    const converter = this.#converter;
    const take = async (/** @type {File[]} */ files) => {
      const paths = (await converter.keep(files)).map(({ path }) => path);
      const known = converter.input?.flags[name] ?? [];
      converter.setFlag(name, kind === "list" ? [...new Set([...known, ...paths])] : [paths[0]]);
    };
    const chooser = fileButton(icon("upload"), (files) => {
      if (files.length > 0) {
        take(files).catch((error) => this.#studio.fail(error));
      }
    });
    chooser.classList.add("square");
    chooser.title = `Choose a file for ${label}`;
    chooser.ariaLabel = chooser.title;
    return chooser;
  }
}

/**
 * Gives a control what the user has chosen, since the form may be a step behind that.
 *
 * @param {FlagControl} control
 * @param {Record<string, FlagValues>} flags
 * @returns {FlagControl}
 */
function withChoice(control, flags) {
  const isPreset = control.isPreset && !Object.hasOwn(flags, control.name);
  return {
    ...control,
    isPreset,
    values: isPreset ? control.values : (flags[control.name] ?? null),
  };
}

/** @param {string} name */
function idOf(name) {
  return `convert-flag-${name}`;
}

/**
 * A flag may be a slider for an image and a plain field for a font.
 *
 * @param {FlagControl} control
 */
function keyOf({ name, kind }) {
  return `${name} ${kind}`;
}

/**
 * Says what a flag does, or what its value does, and what happens without it.
 *
 * @param {FlagControl} control
 */
function helpFor(control) {
  const choices = control.kind === "choice" ? control.choices : [];
  const chosen = choices.find(({ word }) => word === control.values?.[0]);
  const isInField = shortDefault(control) !== null && control.kind !== "switch";
  const hasDefault = control.default !== null && control.values === null && !isInField;
  const sentences = [
    chosen?.help || control.help,
    hasDefault && `Default: ${control.default}.`,
    control.isPreset && "The library sets this.",
  ];
  const bar = control.barred !== null && h("strong", {}, `${control.barred}. `);
  return [bar, ...withCode(sentences.filter(Boolean).join(" "))];
}
