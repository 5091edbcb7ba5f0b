// Shows a game's result over the board, after a pause in which its last move can be seen.

import { byId, onClick, setText } from "../dom.js";
import { reason, verdict } from "./wording.js";

const PAUSE_MS = 1400;

export class ResultCard {
  #overlay = byId("result");
  #timer = 0;

  /** @param {() => void} onClose Is called when the viewer closes the card. */
  constructor(onClose) {
    const close = () => {
      this.hide();
      onClose();
    };
    onClick("result-close", close);
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !this.#overlay.hidden) {
        close();
      }
    });
  }

  /**
   * @param {State} state
   * @param {Side | null} ownSide
   */
  showSoon(state, ownSide) {
    this.hide();
    setText(byId("verdict"), verdict(state, ownSide));
    setText(byId("reason"), reason(state));
    this.#timer = setTimeout(() => {
      this.#overlay.hidden = false;
    }, PAUSE_MS);
  }

  hide() {
    clearTimeout(this.#timer);
    this.#overlay.hidden = true;
  }
}
