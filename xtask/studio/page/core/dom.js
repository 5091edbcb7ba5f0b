// Builds elements. Text only ever becomes text nodes, so nothing of a user's can become markup.

/**
 * @typedef {Node | string | number | null | undefined | false} Child
 * @typedef {{ [K in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[K]) => void }} Listeners
 * @typedef {string | number | boolean | null | undefined} Attribute
 * @typedef {{ on?: Listeners, style?: Record<string, string>,
 *   [name: string]: Attribute | Listeners | Record<string, string> }} Properties
 */

/**
 * @template {string} S
 * @typedef {S extends `${infer Tag}.${string}` ? Tag : S} TagOf
 */

/**
 * Makes an element, as in `h("button.quiet", { title: "Undo", on: { click } }, "Undo")`.
 *
 * @template {keyof HTMLElementTagNameMap | `${keyof HTMLElementTagNameMap}.${string}`} S
 * @param {S} selector The tag, and any classes after dots.
 * @param {Properties} [properties] Attributes, with listeners under `on` and CSS under `style`.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[TagOf<S> & keyof HTMLElementTagNameMap]}
 */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) {
    element.classList.add(...classes);
  }
  const { on = {}, style = {}, ...attributes } = properties;
  for (const [type, listener] of Object.entries(on)) {
    element.addEventListener(type, /** @type {EventListener} */ (listener));
  }
  for (const [name, value] of Object.entries(style)) {
    element.style.setProperty(name, value);
  }
  for (const [name, value] of Object.entries(attributes)) {
    setAttribute(element, name, /** @type {Attribute} */ (value));
  }
  fill(element, ...children);
  return /** @type {HTMLElementTagNameMap[TagOf<S> & keyof HTMLElementTagNameMap]} */ (element);
}

/**
 * Sets an attribute. A boolean adds or removes it, except that ARIA's are spelt out.
 *
 * @param {Element} element
 * @param {string} name
 * @param {Attribute} value
 */
export function setAttribute(element, name, value) {
  if (typeof value === "boolean" && !name.startsWith("aria-")) {
    element.toggleAttribute(name, value);
  } else if (value === null || value === undefined) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, String(value));
  }
}

/**
 * Replaces an element's children. If one with a `data-key` had the focus, its successor gets it.
 *
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const nodes = children.flat().filter((it) => it !== null && it !== undefined && it !== false);
  element.replaceChildren(...nodes.map((it) => (typeof it === "number" ? String(it) : it)));
  const key = focused?.getAttribute("data-key");
  const successor = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) {
    successor.focus({ preventScroll: true });
  } else if (focused instanceof HTMLElement && focused.isConnected) {
    focused.focus({ preventScroll: true });
  }
}

/**
 * Keeps a container's children in step with a list, and reuses the element of each key. Pictures
 * then change without a flicker, and a click or the focus survives an update.
 *
 * @template Item
 */
export class KeyedList {
  /** @type {Map<string, { element: HTMLElement, update(item: Item): void }>} */
  #rows = new Map();
  #container;
  #create;

  /**
   * @param {HTMLElement} container
   * @param {(item: Item) => { element: HTMLElement, update(item: Item): void }} create
   */
  constructor(container, create) {
    this.#container = container;
    this.#create = create;
  }

  /**
   * @param {Item[]} items
   * @param {(item: Item) => string} keyOf
   */
  show(items, keyOf) {
    const old = this.#rows;
    this.#rows = new Map(items.map((it) => [keyOf(it), old.get(keyOf(it)) ?? this.#create(it)]));
    for (const item of items) {
      this.#rows.get(keyOf(item))?.update(item);
    }
    const elements = [...this.#rows.values()].map((row) => row.element);
    const { children } = this.#container;
    if (elements.length !== children.length || elements.some((it, at) => it !== children[at])) {
      fill(this.#container, elements);
    }
  }
}

/**
 * Makes a group of controls one stop of the Tab key, inside which the arrow keys move.
 *
 * @param {HTMLElement} group
 * @param {string} selector Matches the controls.
 * @returns {() => void} A function to call whenever the controls have changed.
 */
export function arrowKeys(group, selector) {
  const controls = () => /** @type {HTMLElement[]} */ ([...group.querySelectorAll(selector)]);
  const update = () => {
    const all = controls();
    const stop =
      all.find((it) => it === document.activeElement) ??
      all.find((it) => it.matches("[aria-current=true], [aria-pressed=true]")) ??
      all[0];
    for (const control of all) {
      control.tabIndex = control === stop ? 0 : -1;
    }
  };
  group.addEventListener("focusin", update);
  group.addEventListener("keydown", (event) => {
    const all = controls();
    const at = all.indexOf(/** @type {HTMLElement} */ (event.target));
    /** @type {Record<string, number>} */
    const moves = {
      ArrowLeft: at - 1,
      ArrowUp: at - 1,
      ArrowRight: at + 1,
      ArrowDown: at + 1,
      Home: 0,
      End: all.length - 1,
    };
    if (at >= 0 && event.key in moves) {
      event.preventDefault();
      all[moves[event.key]]?.focus();
    }
  });
  return update;
}

/**
 * Returns the key that is pressed with Ctrl or ⌘, in lower case, or "" if neither is held.
 *
 * @param {KeyboardEvent} event
 */
export function shortcutKey({ key, ctrlKey, metaKey, altKey }) {
  return (ctrlKey || metaKey) && !altKey ? key.toLowerCase() : "";
}

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement | HTMLTextAreaElement}
 */
export function isTextField(target) {
  const fields = "textarea, input:is([type=text], [type=search], [type=number])";
  return target instanceof Element && target.matches(fields);
}

/**
 * Scrolls a list until one of its rows is in view. Unlike `scrollIntoView`, it leaves the page be.
 *
 * @param {Element} list
 * @param {Element | null} row
 */
export function reveal(list, row) {
  if (row !== null) {
    const [outer, inner] = [list, row].map((it) => it.getBoundingClientRect());
    /** @type {(before: number, after: number) => number} */
    const nearest = (before, after) => (before < 0 ? before : Math.max(after, 0));
    list.scrollBy(
      nearest(inner.left - outer.left, inner.right - outer.right),
      nearest(inner.top - outer.top, inner.bottom - outer.bottom),
    );
  }
}
