// Declares the server's `art/index.json`, and the data that the page's modules share.

interface Art {
  default_theme: string;
  themes: { name: string; colors: Record<string, string> }[];
  sets: PieceSet[];
}

interface PieceSet {
  name: string;
  /** The longest side of any piece, in pixels. */
  size: number;
  /** The side of the square that a sheet gives each piece, in pixels. */
  cell: number;
  /** The address of each theme's sprite sheet. */
  sheets: Record<string, string>;
}

/** A piece's letter in FEN, which is a capital for White. */
type Piece = string;

type Placement = Map<Square, Piece>;

/** All that the board shows. */
interface Scene {
  placement: Placement;
  /** The side that is nearest to the viewer. */
  bottom: Side;
  lastMove?: LegalMove;
  check?: Square;
  /** The side whose pieces can be picked up now, and the moves that it may play. */
  turn?: { side: Side; legal: LegalMove[] };
}

/** A seat that this browser can return to. */
interface Seat {
  room: string;
  token: string;
  name: string;
  savedAt: number;
}
