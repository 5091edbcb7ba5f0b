// Keeps a player or a watcher in one room, reconnecting as often as that takes.

import { Link } from "./link.js";
import { discardSeat, saveSeat, setTabPlace } from "./seats.js";

/** The wait between tries doubles up to the longest, which is short since a clock may be running. */
const SHORTEST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 2000;
const NOTICE_MS = 8000;
/** The errors which say that there is nothing to return to. */
const GONE = ["no_such_room", "bad_token", "room_closed"];

export class Session {
  /** @type {"opening" | "open" | "lost" | "closed"} */
  connection = "opening";
  /** @type {Side | null} The side that is played from here. A watcher has none. */
  side = null;
  /** @type {State | null} */
  state = null;
  /** When `state` arrived, by `performance.now()`. */
  stateAt = 0;
  /** @type {PlayedMove[]} Every move of the game, gathered from the states. */
  played = [];
  /** @type {LegalMove | null} The player's move, until the server announces or refuses it. */
  pending = null;
  /** @type {Refusal | null} A recent refusal, or the reason that the session is closed. */
  refusal = null;
  /** @type {Entry} The first message of the next connection. Once there is a seat, it resumes that. */
  entry;

  /** @type {Link | null} */
  #link = null;
  #backoffMs = 0;
  #retryTimer = 0;
  #noticeTimer = 0;
  #listener;

  /**
   * @param {Entry} entry
   * @param {{ onChange: () => void, onChat: (line: ChatLine) => void }} listener
   */
  constructor(entry, listener) {
    this.entry = entry;
    this.#listener = listener;
    this.#connect();
  }

  /** The room's code, which is empty until a new room has been given one. */
  get room() {
    return this.entry.type === "create" ? "" : this.entry.room;
  }

  /**
   * Sends a message. Returns false if the connection is not open, so nothing was sent.
   *
   * @param {ToServer} message
   */
  send(message) {
    if (this.connection !== "open") {
      return false;
    }
    this.#link?.send(message);
    return true;
  }

  /**
   * Plays a move, which is shown at once.
   *
   * @param {LegalMove} move
   */
  play(move) {
    this.pending = move;
    this.refusal = null;
    this.#sendPending();
    this.#listener.onChange();
  }

  /** Gives the seat up. If the server cannot be told, the seat stays saved. */
  leave() {
    if (this.send({ type: "leave" })) {
      this.#discardSeat();
    }
    this.#close(null);
  }

  #connect() {
    /** @param {ToClient} message */
    const onMessage = (message) => this.#receive(message);
    this.#link = new Link(this.entry, onMessage, () => this.#linkEnded());
  }

  #sendPending() {
    if (this.pending !== null && this.state !== null) {
      this.send({ type: "move", uci: this.pending.uci, ply: this.state.moves.length });
    }
  }

  /** @param {ToClient} message */
  #receive(message) {
    switch (message.type) {
      case "seated":
        this.side = message.side;
        this.entry = { type: "resume", room: message.room, token: message.token };
        break;
      case "state":
        this.#receiveState(message);
        this.#listener.onChange();
        break;
      case "chat":
        this.#listener.onChat(message);
        break;
      case "error":
        this.#receiveRefusal(message);
        this.#listener.onChange();
        break;
    }
  }

  /** @param {State} state */
  #receiveState(state) {
    const isSameTurn =
      this.state?.game === state.game && this.state.moves.length === state.moves.length;
    if (state.status !== "playing" || !isSameTurn) {
      this.pending = null;
    }
    const earlier = this.played.slice(0, state.moves.length - state.played.length);
    this.played = earlier.concat(state.played);
    this.state = state;
    this.stateAt = performance.now();
    this.#savePlace(state);

    const wasLost = this.connection === "lost";
    this.connection = "open";
    this.#backoffMs = 0;
    if (wasLost) {
      this.refusal = null;
      // Send the move again: this state came after the old connection was shut out, and lacks it.
      this.#sendPending();
    }
  }

  /** @param {Refusal} refusal */
  #receiveRefusal(refusal) {
    if (GONE.includes(refusal.code)) {
      this.#discardSeat();
      this.#close(refusal);
    } else if (refusal.code === "replaced" || this.connection === "opening") {
      this.#close(refusal);
    } else if (this.connection === "lost") {
      this.#tryAgainLater();
    } else {
      // Take the pending move back. If something else was refused, the next state restores it.
      this.pending = null;
      this.#showForAWhile(refusal);
    }
  }

  /** @param {Refusal} refusal */
  #showForAWhile(refusal) {
    this.refusal = refusal;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => {
      this.refusal = null;
      this.#listener.onChange();
    }, NOTICE_MS);
  }

  #linkEnded() {
    if (this.connection === "opening" && this.entry.type !== "resume") {
      this.#close({ code: "unreachable", message: "Cannot reach the server" });
    } else {
      this.#tryAgainLater();
    }
    this.#listener.onChange();
  }

  #tryAgainLater() {
    this.#link?.close();
    this.connection = "lost";
    const doubled = Math.max(2 * this.#backoffMs, SHORTEST_BACKOFF_MS);
    this.#backoffMs = Math.min(doubled, LONGEST_BACKOFF_MS);
    // Add jitter, so that a restarted server does not get all of its clients back at one instant.
    const waitMs = this.#backoffMs * (0.5 + Math.random() / 2);
    this.#retryTimer = setTimeout(() => this.#connect(), waitMs);
  }

  /** @param {Refusal | null} reason */
  #close(reason) {
    this.#link?.close();
    clearTimeout(this.#retryTimer);
    clearTimeout(this.#noticeTimer);
    setTabPlace(null);
    this.connection = "closed";
    this.pending = null;
    this.refusal = reason;
  }

  /**
   * Saves the way back. Other tabs are offered the seat only while its game has not ended.
   *
   * @param {State} state
   */
  #savePlace(state) {
    const { entry } = this;
    if (entry.type === "resume" || entry.type === "watch") {
      setTabPlace(entry);
    }
    const player = state.players.find((it) => it.side === this.side);
    if (entry.type === "resume" && player !== undefined && !hasEnded(state)) {
      saveSeat({ room: entry.room, token: entry.token, name: player.name });
    } else {
      this.#discardSeat();
    }
  }

  #discardSeat() {
    if (this.entry.type === "resume") {
      discardSeat(this.entry.token);
    }
  }
}

/** @param {State} state */
export function hasEnded(state) {
  return state.status !== "waiting" && state.status !== "playing";
}
