//! Reads and writes moves in standard algebraic notation (SAN).

use core::fmt;

use crate::castling::Castle;
use crate::chess_move::Move;
use crate::piece::Kind;
use crate::position::Position;
use crate::square::Square;
use crate::square_set::SquareSet;

/// The length of the longest moves, such as `Qa1xb2+` and `exd8=Q+`.
const LONGEST: usize = 7;

/// A move in standard algebraic notation, such as `Nbd2`, `exd8=Q+` or `O-O`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct San {
    ascii: [u8; LONGEST],
    len: u8,
}

impl San {
    /// The text of the move.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.ascii[..self.len.into()]).unwrap_or_default()
    }

    fn push(&mut self, ascii: &[u8]) {
        for &byte in ascii {
            self.ascii[usize::from(self.len)] = byte;
            self.len += 1;
        }
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Position {
    /// The notation of `mv`, with `+` for check and `#` for mate. `None` if the move is illegal.
    pub fn san(&self, mv: Move) -> Option<San> {
        let next = self.after(mv)?;
        let kind = self.piece_at(mv.from)?.kind;
        let mut san = San { ascii: [0; LONGEST], len: 0 };
        match Castle::made_by(kind, mv) {
            Some(castle) => san.push(if castle.kingside { b"O-O" } else { b"O-O-O" }),
            None => self.write_plain_move(kind, mv, &mut san),
        }
        if next.in_check() {
            san.push(if next.has_legal_move() { b"+" } else { b"#" });
        }
        Some(san)
    }

    /// The legal move that `text` names. `None` if it names none, or more than one.
    ///
    /// Common liberties are accepted: a missing `x` or `=`, more disambiguation than is needed, and
    /// zeros in castling. Trailing `+`, `#`, `!` and `?` are ignored.
    pub fn parse_san(&self, text: &str) -> Option<Move> {
        match text.trim().trim_end_matches(['+', '#', '!', '?']) {
            "O-O" | "0-0" => self.castling_move(true),
            "O-O-O" | "0-0-0" => self.castling_move(false),
            plain => self.find(&ParsedSan::parse(plain.as_bytes())?),
        }
    }

    fn write_plain_move(&self, kind: Kind, mv: Move, san: &mut San) {
        let captures = self.victim(mv).is_some();
        if kind != Kind::Pawn {
            san.push(&[kind.letter()]);
            self.disambiguate(kind, mv, san);
        } else if captures {
            san.push(&mv.from.name()[..1]);
        }
        if captures {
            san.push(b"x");
        }
        san.push(&mv.to.name());
        if let Some(new_kind) = mv.promotion {
            san.push(&[b'=', new_kind.letter()]);
        }
    }

    fn disambiguate(&self, kind: Kind, mv: Move, san: &mut San) {
        let rivals = self.origins(kind, mv.to) ^ mv.from.into();
        if rivals.is_empty() {
            return;
        }
        let [file, rank] = mv.from.name();
        if (rivals & SquareSet::file(mv.from.file())).is_empty() {
            san.push(&[file]);
        } else if (rivals & SquareSet::rank(mv.from.rank())).is_empty() {
            san.push(&[rank]);
        } else {
            san.push(&[file, rank]);
        }
    }

    /// The pieces of `kind` that may legally go to `to`.
    fn origins(&self, kind: Kind, to: Square) -> SquareSet {
        let pieces = self.board.pieces(self.side_to_move, kind).into_iter();
        pieces
            .filter(|&from| self.destinations(from).contains(to))
            .fold(SquareSet::EMPTY, |origins, from| origins | from.into())
    }

    fn castling_move(&self, kingside: bool) -> Option<Move> {
        let castle = Castle { side: self.side_to_move, kingside };
        // Without the right, the same two squares could be an ordinary move by a rook or a queen.
        Some(castle.king_move()).filter(|&mv| self.castling.allows(castle) && self.is_legal(mv))
    }

    fn find(&self, parsed: &ParsedSan) -> Option<Move> {
        let &ParsedSan { kind, from, captures, to, promotion } = parsed;
        let mv = Move { from: (self.origins(kind, to) & from).only()?, to, promotion };
        let fits = self.is_legal(mv)
            && Castle::made_by(kind, mv).is_none()
            && (!captures || self.victim(mv).is_some());
        fits.then_some(mv)
    }
}

/// What the text of a move other than castling says about it.
struct ParsedSan {
    kind: Kind,
    from: SquareSet,
    captures: bool,
    to: Square,
    promotion: Option<Kind>,
}

impl ParsedSan {
    fn parse(text: &[u8]) -> Option<ParsedSan> {
        let (kind, text) = match text {
            [letter @ b'A'..=b'Z', rest @ ..] => (Kind::from_letter(*letter)?, rest),
            _ => (Kind::Pawn, text),
        };
        let (text, promotion) = match text {
            [.., b'1'..=b'8'] | [] => (text, None),
            [rest @ .., b'=', letter] | [rest @ .., letter] => {
                (rest, Some(Kind::from_promotion_letter(*letter)?))
            }
        };
        let (text, &to) = text.split_last_chunk()?;
        let to = Square::from_name(to)?;
        let (origin, captures) = text.strip_suffix(b"x").map_or((text, false), |rest| (rest, true));
        let from = match *origin {
            // A pawn that changes file always names the one it leaves.
            [] if kind == Kind::Pawn => SquareSet::file(to.file()),
            [] => SquareSet::ALL,
            [file @ b'a'..=b'h'] => SquareSet::file(file - b'a'),
            [rank @ b'1'..=b'8'] if kind != Kind::Pawn => SquareSet::rank(rank - b'1'),
            [file, rank] => Square::from_name([file, rank])?.into(),
            _ => return None,
        };
        Some(ParsedSan { kind, from, captures, to, promotion })
    }
}
