// Finds and builds elements. Text only ever becomes text nodes, so none of it can become markup.

/**
 * Returns an element of `index.html`.
 *
 * @param {string} id
 */
export function byId(id) {
  return typedById(id, HTMLElement);
}

/**
 * Returns an element of `index.html` that has a particular type.
 *
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typedById(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`The page has no ${type.name} with the id ${id}`);
  }
  return found;
}

/**
 * Makes an element.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

/**
 * Sets an element's text only if it differs, so that a screen reader does not say it again.
 *
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

/**
 * Listens for clicks on a button of `index.html`, except while `setEnabled` has turned it off.
 *
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  const button = byId(id);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") {
      action();
    }
  });
}

/**
 * Turns a button on or off. Unlike `disabled`, this lets it keep the keyboard's focus.
 *
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function setEnabled(id, isEnabled) {
  byId(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** Tells whether the keyboard's focus is nowhere, or on something that has been hidden. */
export function isFocusLost() {
  const focused = document.activeElement;
  return focused === null || focused === document.body || focused.getClientRects().length === 0;
}
