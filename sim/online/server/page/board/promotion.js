// Asks which piece a pawn becomes.

import { byId, element } from "../dom.js";
import { kindOf, parseUci, pieceOf } from "../position.js";

const ORDER = "qrbn";

export class PromotionPicker {
  #overlay = byId("promotion");
  /** @type {Map<string, HTMLButtonElement>} Each choice's button, by its piece's letter. */
  #buttons = new Map();
  #onChoice;

  /** @param {(move: LegalMove | null) => void} onChoice Is given `null` if the player cancels. */
  constructor(onChoice) {
    this.#onChoice = onChoice;
    this.#overlay.addEventListener("pointerdown", (event) => {
      if (event.target === this.#overlay) {
        onChoice(null);
      }
    });
    this.#overlay.addEventListener("keydown", (event) => {
      if (event.key === "Escape") {
        onChoice(null);
      } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
        this.#moveFocus(event.key === "ArrowLeft" ? -1 : 1);
      } else if (!event.ctrlKey && !event.metaKey) {
        this.#buttons.get(event.key.toLowerCase())?.click();
      }
    });
  }

  /**
   * @param {LegalMove[]} moves The same move of a pawn, once for each piece that it may become.
   * @param {Side} side
   */
  open(moves, side) {
    this.#buttons.clear();
    for (const letter of ORDER) {
      const move = moves.find(({ uci }) => parseUci(uci).promotion === letter);
      if (move !== undefined) {
        const button = element("button", {
          type: "button",
          class: "piece",
          "data-piece": pieceOf(side, letter),
          "aria-label": kindOf(letter),
          "aria-keyshortcuts": letter,
        });
        button.addEventListener("click", () => this.#onChoice(move));
        this.#buttons.set(letter, button);
      }
    }
    byId("promotion-choices").replaceChildren(...this.#buttons.values());
    this.#overlay.hidden = false;
    this.#buttons.get(ORDER[0])?.focus();
  }

  close() {
    this.#overlay.hidden = true;
  }

  /** @param {number} step */
  #moveFocus(step) {
    const buttons = [...this.#buttons.values()];
    const focused = buttons.findIndex((button) => button.matches(":focus"));
    buttons.at((focused + step) % buttons.length)?.focus();
  }
}
