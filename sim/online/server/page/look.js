// Offers the server's themes and piece sets, and applies and remembers the choice.

import { byId, typedById } from "./dom.js";
import { browserStore } from "./storage.js";

/**
 * Loads the list of art, and applies the remembered theme and set.
 *
 * @param {(set: PieceSet) => void} onChange Is given the chosen set, now and at each change.
 */
export async function loadLook(onChange) {
  /** @type {Art} */
  const art = await (await fetch("art/index.json")).json();
  const largest = art.sets.reduce((best, set) => (set.size > best.size ? set : best));
  const themes = chooser("theme", art.themes, art.default_theme);
  const sets = chooser("piece-set", art.sets, largest.name);

  const apply = () => {
    const theme = art.themes[themes.selectedIndex];
    const set = art.sets[sets.selectedIndex];
    const { style } = document.documentElement;
    for (const [name, color] of Object.entries(theme.colors)) {
      style.setProperty(`--${name}`, color);
    }
    // Resolve the address here, or the browser would look for it beside the style sheet.
    style.setProperty("--sheet", `url("${new URL(set.sheets[theme.name], location.href)}")`);
    byId("theme-color").setAttribute("content", theme.colors.panel);
    onChange(set);
  };
  themes.addEventListener("change", apply);
  sets.addEventListener("change", apply);
  apply();
}

/**
 * Fills a menu that remembers its choice. A remembered name that is gone gives way to the default.
 *
 * @param {string} id
 * @param {{ name: string }[]} choices
 * @param {string} defaultName
 */
function chooser(id, choices, defaultName) {
  const select = typedById(id, HTMLSelectElement);
  select.append(...choices.map(({ name }) => new Option(name, name)));
  const remembered = browserStore.get(id);
  select.value = choices.find(({ name }) => name === remembered)?.name ?? defaultName;
  select.addEventListener("change", () => browserStore.set(id, select.value));
  return select;
}
