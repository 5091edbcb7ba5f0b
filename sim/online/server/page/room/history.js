// Lists the game's moves, and lets the viewer step back through its positions.

import { byId, element, onClick, setEnabled } from "../dom.js";

export class MoveHistory {
  /** @type {number | null} How many moves lead to the past position that is shown, if one is. */
  viewedPly = null;

  #list = byId("moves");
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {HTMLButtonElement | undefined} */
  #current;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    onClick("first", () => this.#view(0));
    onClick("previous", () => this.#view(this.#ply() - 1));
    onClick("next", () => this.#view(this.#ply() + 1));
    onClick("latest", () => this.#view(this.#buttons.length));
    new ResizeObserver(() => this.#scrollTo(this.#current)).observe(this.#list);
    document.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isTaken = document.activeElement?.closest("input, select, dialog, #board");
      if (step !== undefined && !isTaken && !event.altKey && !event.metaKey) {
        // Keep the focus on the steps, or it would go to the board and the next key with it.
        byId(step < 0 ? "previous" : "next").focus({ preventScroll: true });
        this.#view(this.#ply() + step);
      }
    });
  }

  clear() {
    this.viewedPly = null;
    this.#buttons = [];
    this.#list.replaceChildren();
  }

  /**
   * Adds the moves that are not listed yet, and marks the one whose position is shown.
   *
   * @param {PlayedMove[]} played
   */
  show(played) {
    for (const { san } of played.slice(this.#buttons.length)) {
      this.#add(san);
    }
    const current = this.#buttons[this.#ply() - 1];
    if (current !== this.#current) {
      this.#current?.removeAttribute("aria-current");
      current?.setAttribute("aria-current", "true");
      this.#current = current;
      this.#scrollTo(current);
    }
    setEnabled("first", this.#ply() > 0);
    setEnabled("previous", this.#ply() > 0);
    setEnabled("next", this.viewedPly !== null);
    setEnabled("latest", this.viewedPly !== null);
    byId("latest").classList.toggle("primary", this.viewedPly !== null);
  }

  #ply() {
    return this.viewedPly ?? this.#buttons.length;
  }

  /** @param {number} ply */
  #view(ply) {
    this.viewedPly =
      ply >= this.#buttons.length || this.#buttons.length === 0 ? null : Math.max(ply, 0);
    this.#onChange();
  }

  /** @param {string} san */
  #add(san) {
    // Keep moves out of the order of Tab. The buttons below them reach every position.
    const button = element("button", { type: "button", tabindex: "-1" }, san);
    const ply = this.#buttons.push(button);
    button.addEventListener("click", () => this.#view(ply));
    if (ply % 2 === 1) {
      this.#list.append(element("li", {}));
    }
    this.#list.lastElementChild?.append(button);
  }

  /**
   * Scrolls only the list, since `scrollIntoView` would also scroll the board off a phone's screen.
   *
   * @param {HTMLElement | undefined} button
   */
  #scrollTo(button) {
    const { clientWidth, clientHeight } = this.#list;
    const left = (button?.offsetLeft ?? 0) - clientWidth / 2;
    const top = (button?.offsetTop ?? 0) - clientHeight / 2;
    this.#list.scrollTo(left, top);
  }
}
