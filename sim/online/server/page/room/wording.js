// Words what the page says about a room and its game.

import { hasEnded } from "../net/session.js";
import { opposite, sideToMove } from "../position.js";

/** @typedef {import("../net/session.js").Session} Session */

/** @type {Record<Side, string>} */
export const SIDE_NAMES = { white: "White", black: "Black" };

/**
 * Returns the most urgent thing to say. In order, those are: trouble with the connection, a
 * refusal, whom the room waits for, the result, an absent player, and whose move it is.
 *
 * @param {Session} session
 * @param {State} state
 */
export function status(session, state) {
  if (session.connection === "lost") {
    return "Connection lost: trying again";
  }
  if (session.refusal !== null) {
    return session.refusal.message;
  }
  if (state.status === "waiting") {
    return awaited(state, session.side);
  }
  const absent = state.players.find((player) => !player.connected);
  if (hasEnded(state)) {
    const result = `${reason(state)}. ${verdict(state, session.side)}`;
    return absent === undefined ? result : `${result}. ${absent.name} has left`;
  }
  if (absent !== undefined) {
    return `${absent.name} has lost the connection`;
  }
  const mover = sideToMove(state);
  const turn = mover === session.side ? "Your move" : `${SIDE_NAMES[mover]} to move`;
  return session.played.at(-1)?.check === undefined ? turn : `Check! ${turn}`;
}

/**
 * Says which offer stands, or returns an empty string if none does.
 *
 * @param {State} state
 * @param {Side | null} ownSide
 */
export function offer(state, ownSide) {
  const maker = state.draw_offer ?? state.rematch_offer;
  if (maker === null) {
    return "";
  }
  const what = state.draw_offer === null ? "a rematch" : "a draw";
  return maker === ownSide ? `You have offered ${what}` : `${nameOf(state, maker)} offers ${what}`;
}

/**
 * Says who won a game that has ended.
 *
 * @param {State} state
 * @param {Side | null} ownSide
 */
export function verdict({ winner, status }, ownSide) {
  if (winner === null) {
    return status === "abandoned" ? "Nobody wins" : "Draw";
  }
  if (ownSide === null) {
    return `${SIDE_NAMES[winner]} wins`;
  }
  return winner === ownSide ? "You win" : "You lose";
}

/**
 * Says why a game ended.
 *
 * @param {State} state
 */
export function reason({ winner, status }) {
  const loser = winner === null ? null : SIDE_NAMES[opposite(winner)];
  /** @type {Record<Ending, string>} */
  const reasons = {
    checkmate: "Checkmate",
    resigned: `${loser} resigned`,
    timeout: loser === null ? "Out of time, with no mate possible" : `${loser} ran out of time`,
    stalemate: "Stalemate",
    fifty_moves: "Fifty-move rule",
    repetition: "Threefold repetition",
    insufficient_material: "Too few pieces to mate",
    agreed: "Both players agreed",
    abandoned: `${loser ?? "Both players"} left the game`,
  };
  return status === "waiting" || status === "playing" ? "" : reasons[status];
}

/**
 * Names a room's clock, as in `3+2`, or returns an empty string if it has none.
 *
 * @param {State} state
 */
export function timeControl({ seconds, increment }) {
  if (seconds === null) {
    return "";
  }
  return `${seconds % 60 === 0 ? seconds / 60 : `${seconds}s`}+${increment}`;
}

/**
 * @param {State} state
 * @param {Side | null} ownSide
 */
function awaited(state, ownSide) {
  if (state.players.length < 2) {
    return "Waiting for an opponent to join";
  }
  const absent = state.players.find((player) => !player.connected);
  if (absent !== undefined) {
    return `Waiting for ${absent.name} to come back`;
  }
  if (ownSide === "white") {
    return `${nameOf(state, "black")} is waiting for you`;
  }
  return `Waiting for ${nameOf(state, "white")} to start`;
}

/**
 * @param {State} state
 * @param {Side} side
 */
function nameOf(state, side) {
  return state.players.find((player) => player.side === side)?.name ?? SIDE_NAMES[side];
}
