// Shows the game's status, and the buttons that resign or that make and answer offers.

import { byId, onClick, setEnabled, setText } from "../dom.js";
import { hasEnded } from "../net/session.js";
import { askThen } from "./confirmation.js";
import * as wording from "./wording.js";

export class Controls {
  /** Whether the opponent's offer of a draw is hidden. It stands until the player moves. */
  #isDrawIgnored = false;

  /**
   * @param {(message: ToServer) => void} send
   * @param {() => void} onChange
   */
  constructor(send, onChange) {
    const draw = () => send({ type: "draw" });
    onClick("resign", () => askThen("Resign the game?", "Resign", () => send({ type: "resign" })));
    onClick("draw", () => {
      const verb = this.#isDrawIgnored ? "Accept" : "Offer";
      askThen(`${verb} a draw?`, `${verb} draw`, draw);
    });
    onClick("accept-draw", () => askThen("Accept a draw?", "Accept draw", draw));
    onClick("ignore-draw", () => {
      this.#isDrawIgnored = true;
      onChange();
    });
    onClick("rematch", () => send({ type: "rematch" }));
    onClick("result-rematch", () => send({ type: "rematch" }));
  }

  /**
   * @param {import("../net/session.js").Session} session
   * @param {State} state
   * @param {boolean} isPast Whether the board shows an earlier position.
   */
  show(session, state, isPast) {
    const { side, connection } = session;
    const isOpen = connection === "open";
    const isSeated = side !== null && connection !== "closed";
    const isPlaying = isSeated && state.status === "playing";
    const isOfferedDraw = isPlaying && state.draw_offer !== null && state.draw_offer !== side;
    if (!isOfferedDraw) {
      this.#isDrawIgnored = false;
    }
    const mustAnswer = isOfferedDraw && !this.#isDrawIgnored;

    const status = wording.status(session, state);
    setText(byId("status"), isPast ? `An earlier position. Now: ${status}` : status);
    setText(byId("offer"), isOpen && !this.#isDrawIgnored ? wording.offer(state, side) : "");
    byId("controls").classList.toggle("trouble", !isOpen || session.refusal !== null);

    showButton("accept-draw", mustAnswer, isOpen);
    showButton("ignore-draw", mustAnswer, true);
    showButton("draw", isPlaying && !mustAnswer, isOpen && state.draw_offer !== side);
    setText(byId("draw"), this.#isDrawIgnored ? "Accept draw" : "Offer draw");
    showButton("resign", isPlaying && !mustAnswer, isOpen);
    showButton("play-here", session.refusal?.code === "replaced", true);

    const hasOffered = state.rematch_offer === side;
    const label = hasOffered ? "Rematch offered" : "Accept rematch";
    for (const id of ["rematch", "result-rematch"]) {
      showButton(id, isSeated && hasEnded(state), isOpen && !hasOffered);
      setText(byId(id), state.rematch_offer === null ? "Rematch" : label);
    }
  }
}

/**
 * @param {string} id
 * @param {boolean} isShown
 * @param {boolean} isEnabled
 */
function showButton(id, isShown, isEnabled) {
  byId(id).hidden = !isShown;
  setEnabled(id, isEnabled);
}
