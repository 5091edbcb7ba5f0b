// Shows a position, and lets the player pick one of the moves that the server has listed as legal.

import { applyMove, parseUci, sideOf, startPlacement } from "../position.js";
import { squareAt } from "./geometry.js";
import { Pieces } from "./pieces.js";
import { followPointer } from "./pointer.js";
import { PromotionPicker } from "./promotion.js";
import { Squares } from "./squares.js";

export class Board {
  /** @type {Square | null} The square of the piece that has been picked up. */
  selected = null;

  /** @type {Scene} */
  #scene = { placement: startPlacement(), bottom: "white" };
  /** @type {LegalMove | null} The pawn's move, while the player chooses what it becomes. */
  #promoting = null;
  #squares = new Squares({
    activate: (square) => this.activate(square),
    cancel: () => this.#select(null),
  });
  #pieces = new Pieces();
  #picker = new PromotionPicker((move) => {
    this.#finish(move);
    this.focus();
  });
  #onMove;

  /** @param {(move: LegalMove) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    followPointer(this);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    if (this.selected !== null && !this.#isMovable(this.selected)) {
      this.#release();
    }
    this.#draw();
  }

  focus() {
    this.#squares.focus();
  }

  /** @param {{ column: number, row: number }} place */
  squareUnder({ column, row }) {
    return squareAt(Math.floor(column), Math.floor(row), this.#scene.bottom);
  }

  /**
   * Selects the piece on a square, unless it cannot move, is selected already, or is the rook that
   * the selected king can castle with. Returns whether it did.
   *
   * @param {Square} square
   */
  pickUp(square) {
    const isNew = square !== this.selected && this.#movesTo(square).length === 0;
    if (!isNew || !this.#isMovable(square)) {
      return false;
    }
    this.#select(square);
    return true;
  }

  /**
   * Handles a tap or Enter on a square, which picks a piece up, moves it, or puts it back.
   *
   * @param {Square} square
   */
  activate(square) {
    if (this.#promoting !== null) {
      this.#finish(null);
    } else if (!this.pickUp(square)) {
      this.#moveTo(square);
    }
  }

  /**
   * Holds the selected piece under the pointer, as far as the edge of the board.
   *
   * @param {{ column: number, row: number }} place
   */
  drag(place) {
    /** @param {number} at */
    const corner = (at) => Math.min(Math.max(at, 0.5), 7.5) - 0.5;
    if (this.selected !== null) {
      this.#pieces.drag(this.selected, { column: corner(place.column), row: corner(place.row) });
      this.#squares.hover(this.squareUnder(place));
    }
  }

  /**
   * Ends a drag. A piece that is dropped on its own square stays selected.
   *
   * @param {Square} from
   * @param {Square | null} to
   */
  drop(from, to) {
    this.#squares.hover(null);
    this.#pieces.settle(from);
    if (to !== from) {
      this.#moveTo(to);
    }
  }

  /**
   * Moves the selected piece to a square, or puts it back if it cannot go there.
   *
   * @param {Square | null} square
   */
  #moveTo(square) {
    const moves = this.#movesTo(square);
    if (moves.length > 1 && this.#scene.turn !== undefined) {
      const { from, to } = parseUci(moves[0].uci);
      this.#promoting = { ...moves[0], uci: from + to };
      this.#draw();
      this.#picker.open(moves, this.#scene.turn.side);
    } else {
      this.#finish(moves[0] ?? null);
    }
  }

  /**
   * Lets go of the selected piece, and plays its move if there is one.
   *
   * @param {LegalMove | null} move
   */
  #finish(move) {
    this.#release();
    if (move !== null) {
      this.#onMove(move);
    }
    this.#draw();
  }

  /** @param {Square | null} square */
  #select(square) {
    this.#release();
    this.selected = square;
    this.#draw();
  }

  #release() {
    if (this.selected !== null) {
      this.#pieces.settle(this.selected);
    }
    this.selected = null;
    this.#promoting = null;
    this.#picker.close();
    this.#squares.hover(null);
  }

  /** @param {Square} square */
  #isMovable(square) {
    const piece = this.#scene.placement.get(square);
    return piece !== undefined && sideOf(piece) === this.#scene.turn?.side;
  }

  #selectedMoves() {
    const legal = this.#scene.turn?.legal ?? [];
    return legal.filter(({ uci }) => parseUci(uci).from === this.selected);
  }

  /**
   * Lists the selected piece's moves to a square. A king is also put on its rook to castle.
   *
   * @param {Square | null} square
   */
  #movesTo(square) {
    return this.#selectedMoves().filter(
      ({ uci, rook }) => parseUci(uci).to === square || (rook && parseUci(rook).from === square),
    );
  }

  #draw() {
    const placement = new Map(this.#scene.placement);
    /** @type {Map<Square, import("./squares.js").Target>} */
    const targets = new Map();
    if (this.#promoting !== null) {
      applyMove(placement, this.#promoting);
    } else {
      for (const { uci, captures, rook } of this.#selectedMoves()) {
        targets.set(parseUci(uci).to, captures === undefined ? "move" : "capture");
        if (rook !== undefined) {
          targets.set(parseUci(rook).from, "castle");
        }
      }
    }
    this.#squares.show(this.#scene, this.selected, targets);
    this.#pieces.show(placement, this.#scene.bottom);
  }
}
