// Shows one player beside the board: their name, the pieces that they have taken, and their clock.

import { byId, element, setText } from "../dom.js";
import { hasEnded } from "../net/session.js";
import { kindOf, pieceOf, sideOf, sideToMove } from "../position.js";
import { SIDE_NAMES } from "./wording.js";

/** A clock looks low under this time, or under a third of its start if that is less. */
const LOW_TIME_MS = 30_000;
const TENTHS_UNDER_MS = 10_000;
const TICK_MS = 100;
const TAKEN_ORDER = "qrbnp";

export class PlayerBar {
  #bar;
  #king = element("span", { class: "icon king", role: "img" });
  #name = element("bdi", { class: "name" });
  #note = element("span", { class: "note" });
  #taken = element("span", { class: "taken", role: "img" });
  #clock = element("span", { class: "clock", role: "timer" });
  #timer = 0;

  /** @param {string} id */
  constructor(id) {
    this.#bar = byId(id);
    const who = element("span", { class: "who" }, this.#name, this.#note);
    const about = element("span", { class: "about" }, who, this.#taken);
    this.#bar.append(this.#king, about, this.#clock);
  }

  /**
   * @param {import("../net/session.js").Session} session
   * @param {State} state
   * @param {Side} side
   * @param {Piece[]} taken The pieces that either side has taken.
   */
  show(session, state, side, taken) {
    const player = state.players.find((it) => it.side === side);
    const isMover = state.status === "playing" && sideToMove(state) === side;
    this.#bar.classList.toggle("mover", isMover);
    this.#king.dataset.piece = pieceOf(side, "k");
    this.#king.setAttribute("aria-label", SIDE_NAMES[side]);
    setText(this.#name, player?.name ?? "");
    setText(this.#note, note(player, session.side));
    this.#showTaken(taken.filter((piece) => sideOf(piece) !== side));

    this.stop();
    // Hide the clock of a closed session, since the game may be going on without it.
    const isOutOfTouch = session.connection === "closed" && !hasEnded(state);
    this.#clock.hidden = state.clock_ms === null || isOutOfTouch;
    this.#clock.setAttribute("aria-label", `${SIDE_NAMES[side]}'s clock`);
    if (state.clock_ms === null || isOutOfTouch) {
      return;
    }
    const announcedMs = state.clock_ms[side === "white" ? 0 : 1];
    const lowMs = Math.min(LOW_TIME_MS, ((state.seconds ?? 0) * 1000) / 3);
    const tick = () => {
      const usedMs = isMover ? performance.now() - session.stateAt : 0;
      const leftMs = Math.max(announcedMs - usedMs, 0);
      setText(this.#clock, formatTime(leftMs));
      this.#clock.classList.toggle("low", leftMs < lowMs);
    };
    tick();
    if (isMover) {
      this.#timer = setInterval(tick, TICK_MS);
    }
  }

  /** Stops the clock's display from running. */
  stop() {
    clearInterval(this.#timer);
  }

  /** @param {Piece[]} pieces */
  #showTaken(pieces) {
    /** @param {Piece} piece */
    const rank = (piece) => TAKEN_ORDER.indexOf(piece.toLowerCase());
    const sorted = pieces.toSorted((a, b) => rank(a) - rank(b));
    this.#taken.replaceChildren();
    for (const piece of new Set(sorted)) {
      const count = pieces.filter((other) => other === piece).length;
      const icon = element("span", { class: "icon", "data-piece": piece });
      this.#taken.append(icon, count > 1 ? String(count) : "");
    }
    this.#taken.hidden = pieces.length === 0;
    this.#taken.setAttribute("aria-label", `Has taken: ${sorted.map(kindOf).join(", ")}`);
  }
}

/**
 * @param {Player | undefined} player
 * @param {Side | null} ownSide
 */
function note(player, ownSide) {
  if (player === undefined) {
    return "Empty seat";
  }
  if (player.side === ownSide) {
    return "you";
  }
  return player.connected ? "" : "away";
}

/**
 * Formats a time as `1:05:00`, `5:00` or `0:09.4`. It rounds up, so that only no time shows as 0.
 *
 * @param {number} ms
 */
function formatTime(ms) {
  const tenths = Math.ceil(ms / 100);
  if (tenths * 100 < TENTHS_UNDER_MS) {
    return `0:0${(tenths / 10).toFixed(1)}`;
  }
  /** @param {number} count */
  const padded = (count) => String(count % 60).padStart(2, "0");
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}
