// Declares the messages of docs/chess/protocol.md, which the crate `protocol` defines.

type Side = "white" | "black";

/** A square's name, such as `e4`. */
type Square = string;

interface LegalMove {
  uci: string;
  captures?: Square;
  rook?: string;
}

interface PlayedMove extends LegalMove {
  san: string;
  check?: Square;
}

interface Player {
  side: Side;
  name: string;
  connected: boolean;
}

type Ending =
  | "checkmate"
  | "resigned"
  | "timeout"
  | "stalemate"
  | "fifty_moves"
  | "repetition"
  | "insufficient_material"
  | "agreed"
  | "abandoned";

interface State {
  type: "state";
  fen: string;
  moves: string[];
  played: PlayedMove[];
  legal: LegalMove[];
  status: "waiting" | "playing" | Ending;
  winner: Side | null;
  clock_ms: [number, number] | null;
  seconds: number | null;
  increment: number | null;
  players: Player[];
  game: number;
  draw_offer: Side | null;
  rematch_offer: Side | null;
}

interface ChatLine {
  type: "chat";
  side: Side;
  name: string;
  text: string;
}

interface Refusal {
  code: string;
  message: string;
}

type ToClient =
  | { type: "seated"; room: string; side: Side; token: string }
  | State
  | ChatLine
  | ({ type: "error" } & Refusal)
  | { type: "pong" };

/** A message that returns to a room, after a reload or a lost connection. */
type Reentry = { type: "watch"; room: string } | { type: "resume"; room: string; token: string };

/** A message that enters a room. */
type Entry =
  | { type: "create"; name: string; seconds?: number; increment?: number }
  | { type: "join"; room: string; name: string }
  | Reentry;

type ToServer =
  | Entry
  | { type: "start" | "resign" | "draw" | "rematch" | "leave" | "ping" }
  | { type: "move"; uci: string; ply: number }
  | { type: "chat"; text: string };
