// Shows a session's room, by handing each part of the page what it needs.

import { byId, isFocusLost, onClick, setText } from "../dom.js";
import { hasEnded } from "../net/session.js";
import { opposite, replay, sideToMove } from "../position.js";
import { Chat } from "./chat.js";
import { askThen, dismissQuestion } from "./confirmation.js";
import { Controls } from "./controls.js";
import { MoveHistory } from "./history.js";
import { Lobby } from "./lobby.js";
import { PlayerBar } from "./player.js";
import { ResultCard } from "./result.js";
import { SIDE_NAMES, timeControl } from "./wording.js";

/** @typedef {import("../net/session.js").Session} Session */

export class RoomView {
  /** @type {{ session: Session, state: State } | null} What was last shown. */
  #shown = null;
  #isFlipped = false;

  #board;
  #top = new PlayerBar("top-player");
  #bottom = new PlayerBar("bottom-player");
  #lobby = new Lobby((message) => this.#send(message));
  #chat = new Chat((message) => this.#send(message));
  #result = new ResultCard(() => this.#draw());
  #controls = new Controls(
    (message) => this.#send(message),
    () => this.#draw(),
  );
  #history = new MoveHistory(() => {
    this.#result.hide();
    this.#draw();
  });

  /**
   * @param {import("../board/board.js").Board} board
   * @param {{ enter: (entry: Entry) => void, leave: () => void }} actions
   */
  constructor(board, { enter, leave }) {
    this.#board = board;
    onClick("flip", () => {
      this.#isFlipped = !this.#isFlipped;
      this.#draw();
    });
    byId("board").addEventListener("pointerup", () => {
      if (this.#history.viewedPly !== null) {
        this.#history.viewedPly = null;
        this.#draw();
      }
    });
    onClick("play-here", () => this.#shown && enter(this.#shown.session.entry));
    onClick("leave", () => {
      const question = this.#shown && leavingQuestion(this.#shown.session, this.#shown.state);
      if (question === null) {
        leave();
      } else {
        askThen(question, "Leave", leave);
      }
    });
  }

  /**
   * @param {Session} session
   * @param {State} state
   */
  show(session, state) {
    const before = this.#shown?.state;
    this.#shown = { session, state };
    const isNewGame = before?.game !== state.game;
    if (isNewGame) {
      this.#isFlipped = false;
      this.#history.clear();
    }
    if (isNewGame || before.status !== state.status) {
      this.#changeStage(session, state);
    }
    // Bring a player back from the past when a move comes, since their clock is now running.
    if (session.side !== null && before?.moves.length !== state.moves.length) {
      this.#history.viewedPly = null;
    }
    this.#draw();
  }

  /** @param {ChatLine} line */
  addChat(line) {
    this.#chat.add(line, line.side === this.#shown?.session.side);
  }

  /** Forgets the room, and stops its timers. */
  close() {
    this.#shown = null;
    this.#top.stop();
    this.#bottom.stop();
    this.#result.hide();
    this.#history.clear();
    this.#chat.clear();
  }

  /** @param {ToServer} message */
  #send(message) {
    return this.#shown?.session.send(message) ?? false;
  }

  /**
   * Handles the start or the end of a game.
   *
   * @param {Session} session
   * @param {State} state
   */
  #changeStage(session, state) {
    dismissQuestion();
    if (hasEnded(state)) {
      this.#result.showSoon(state, session.side);
    } else {
      this.#result.hide();
    }
  }

  #draw() {
    if (this.#shown === null) {
      return;
    }
    const { session, state } = this.#shown;
    const isOwnTurn = state.status === "playing" && sideToMove(state) === session.side;
    document.title = `${isOwnTurn ? "Your move · " : ""}Chess · ${session.room}`;
    setText(byId("room-code"), session.room);
    setText(byId("time-control"), timeControl(state));

    this.#history.show(session.played);
    this.#drawPosition(session, state, isOwnTurn);
    this.#lobby.show(session, state);
    const isPast = this.#history.viewedPly !== null;
    byId("board").classList.toggle("past", isPast);
    this.#controls.show(session, state, isPast);
    this.#chat.show(session.side !== null);
    byId("squares").inert = state.status === "waiting";
    // On a touch screen the focus would only draw a cursor that nobody uses.
    if (isFocusLost() && !matchMedia("(pointer: coarse)").matches) {
      this.#refocus(state);
    }
  }

  /**
   * @param {Session} session
   * @param {State} state
   * @param {boolean} isOwnTurn
   */
  #drawPosition(session, state, isOwnTurn) {
    const { viewedPly } = this.#history;
    const played = session.played.slice(0, viewedPly ?? undefined);
    const pending = viewedPly === null ? session.pending : null;
    const moves = pending === null ? played : [...played, pending];
    const { placement, taken } = replay(moves);
    const ownSide = session.side ?? "white";
    const bottom = this.#isFlipped ? opposite(ownSide) : ownSide;
    const isLive = viewedPly === null && pending === null && session.connection === "open";

    this.#board.show({
      placement,
      bottom,
      lastMove: moves.at(-1),
      check: pending === null ? played.at(-1)?.check : undefined,
      turn: isOwnTurn && isLive ? { side: ownSide, legal: state.legal } : undefined,
    });
    this.#top.show(session, state, opposite(bottom), taken);
    this.#bottom.show(session, state, bottom, taken);
    const mover = SIDE_NAMES[played.length % 2 === 1 ? "white" : "black"];
    setText(byId("spoken"), played.length === 0 ? "" : `${mover} played ${played.at(-1)?.san}`);
  }

  /**
   * Gives the keyboard's focus to whatever is needed next.
   *
   * @param {State} state
   */
  #refocus(state) {
    if (state.status === "waiting") {
      byId("copy").focus({ preventScroll: true });
    } else {
      this.#board.focus();
    }
  }
}

/**
 * Returns what to ask before leaving, or `null` if leaving costs nothing.
 *
 * @param {Session} session
 * @param {State} state
 */
function leavingQuestion({ side, connection }, state) {
  if (side !== null && connection !== "closed" && state.status === "playing") {
    return "Leave, and lose the game?";
  }
  if (side === "white" && connection === "open" && state.status === "waiting") {
    return "Leave, and close the room?";
  }
  return null;
}
