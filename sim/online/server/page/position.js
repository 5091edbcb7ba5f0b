// Keeps track of where the pieces stand, by doing what the server says each move does.

export const FILES = [..."abcdefgh"];

/** @type {Record<string, string>} */
const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/** Returns the standard position, from which the server lists every game's moves. */
export function startPlacement() {
  /** @type {Placement} */
  const placement = new Map();
  FILES.forEach((file, index) => {
    placement.set(`${file}1`, "RNBQKBNR"[index]).set(`${file}2`, "P");
    placement.set(`${file}8`, "rnbqkbnr"[index]).set(`${file}7`, "p");
  });
  return placement;
}

/**
 * Returns where the pieces stand after these moves, and the pieces that were taken.
 *
 * @param {LegalMove[]} moves
 */
export function replay(moves) {
  const placement = startPlacement();
  /** @type {Piece[]} */
  const taken = [];
  for (const move of moves) {
    const victim = placement.get(move.captures ?? "");
    if (victim !== undefined) {
      taken.push(victim);
    }
    applyMove(placement, move);
  }
  return { placement, taken };
}

/**
 * @param {Placement} placement
 * @param {LegalMove} move
 */
export function applyMove(placement, { uci, captures, rook }) {
  if (captures !== undefined) {
    placement.delete(captures);
  }
  movePiece(placement, uci);
  if (rook !== undefined) {
    movePiece(placement, rook);
  }
}

/**
 * @param {Placement} placement
 * @param {string} uci
 */
function movePiece(placement, uci) {
  const { from, to, promotion } = parseUci(uci);
  const piece = placement.get(from);
  if (piece !== undefined) {
    placement.delete(from);
    placement.set(to, promotion === "" ? piece : pieceOf(sideOf(piece), promotion));
  }
}

/** @param {string} uci */
export function parseUci(uci) {
  return { from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci.slice(4) };
}

/**
 * @param {State} state
 * @returns {Side}
 */
export function sideToMove(state) {
  return state.fen.split(" ")[1] === "w" ? "white" : "black";
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export function opposite(side) {
  return side === "white" ? "black" : "white";
}

/**
 * @param {Piece} piece
 * @returns {Side}
 */
export function sideOf(piece) {
  return piece === piece.toUpperCase() ? "white" : "black";
}

/**
 * @param {Side} side
 * @param {string} letter
 */
export function pieceOf(side, letter) {
  return side === "white" ? letter.toUpperCase() : letter.toLowerCase();
}

/** @param {Piece} piece */
export function kindOf(piece) {
  return KINDS[piece.toLowerCase()];
}
