//! Finds the squares that a piece attacks. The tables take only 2.5 KiB, to spare the flash cache.

use crate::piece::{Kind, Piece, Side};
use crate::sliding::{across, along_file};
use crate::square::Square;
use crate::square_set::SquareSet;

static KNIGHT_STEPS: [SquareSet; 64] =
    step_table([(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);
static KING_STEPS: [SquareSet; 64] =
    step_table([(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]);

const A1_TO_H8: u64 = 0x8040_2010_0804_0201;
const H1_TO_A8: u64 = 0x0102_0408_1020_4080;

const fn step_table(steps: [(i8, i8); 8]) -> [SquareSet; 64] {
    let mut table = [SquareSet::EMPTY; 64];
    let mut entry = 0;
    while entry < 64 * steps.len() {
        let from = Square::from_index((entry % 64) as u8);
        let (right, up) = steps[entry / 64];
        let file = from.file().wrapping_add_signed(right);
        let rank = from.rank().wrapping_add_signed(up);
        if let Some(to) = Square::new(file, rank) {
            table[from.index()].0 |= 1 << to.index();
        }
        entry += 1;
    }
    table
}

/// What `piece` attacks from `from`, up to and including the first piece in each direction.
#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: SquareSet) -> SquareSet {
    match piece.kind {
        Kind::Pawn => pawn(piece.side, from),
        Kind::Knight => knight(from),
        Kind::Bishop => bishop(from, occupied),
        Kind::Rook => rook(from, occupied),
        Kind::Queen => bishop(from, occupied) | rook(from, occupied),
        Kind::King => king(from),
    }
}

pub(crate) fn pawn(side: Side, from: Square) -> SquareSet {
    pawns(side, from.into())
}

/// What all these pawns of `side` attack.
pub fn pawns(side: Side, pawns: SquareSet) -> SquareSet {
    forward(side, pawns.beside())
}

pub(crate) fn knight(from: Square) -> SquareSet {
    KNIGHT_STEPS[from.index()]
}

/// The squares around `from`.
pub fn king(from: Square) -> SquareSet {
    KING_STEPS[from.index()]
}

pub(crate) fn bishop(from: Square, occupied: SquareSet) -> SquareSet {
    across(from, rising_diagonal(from), occupied) | across(from, falling_diagonal(from), occupied)
}

pub(crate) fn rook(from: Square, occupied: SquareSet) -> SquareSet {
    along_file(from, occupied) | across(from, SquareSet::rank(from.rank()), occupied)
}

/// Returns the pieces among `diagonal` and `straight` that attack `target`. A line is traced only
/// if one of them stands on it.
pub(crate) fn sliding_attackers(
    target: Square,
    diagonal: SquareSet,
    straight: SquareSet,
    occupied: SquareSet,
) -> SquareSet {
    let mut found = SquareSet::EMPTY;
    if !(diagonal & (rising_diagonal(target) | falling_diagonal(target))).is_empty() {
        found = bishop(target, occupied) & diagonal;
    }
    if !(straight & (SquareSet::file(target.file()) | SquareSet::rank(target.rank()))).is_empty() {
        found = found | (rook(target, occupied) & straight);
    }
    found
}

/// Each of `squares` moved one rank the way that the pawns of `side` go.
pub fn forward(side: Side, squares: SquareSet) -> SquareSet {
    match side {
        Side::White => SquareSet(squares.0 << 8),
        Side::Black => SquareSet(squares.0 >> 8),
    }
}

/// Every square ahead of these, going the way that the pawns of `side` do.
pub fn span(side: Side, squares: SquareSet) -> SquareSet {
    let first = forward(side, squares).0;
    SquareSet(match side {
        Side::White => [8, 16, 32].into_iter().fold(first, |bits, step| bits | bits << step),
        Side::Black => [8, 16, 32].into_iter().fold(first, |bits, step| bits | bits >> step),
    })
}

/// The whole file, rank or diagonal through two squares. Empty if they share none.
pub(crate) fn line(a: Square, b: Square) -> SquareSet {
    [SquareSet::file(a.file()), SquareSet::rank(a.rank()), rising_diagonal(a), falling_diagonal(a)]
        .into_iter()
        .find(|line| line.contains(b))
        .unwrap_or_default()
}

/// The squares strictly between two on a line. Empty if they share none.
pub(crate) fn between(a: Square, b: Square) -> SquareSet {
    let span = SquareSet((u64::MAX << a.index()) ^ (u64::MAX << b.index()));
    line(a, b) & span & !(SquareSet::from(a) | b.into())
}

fn rising_diagonal(through: Square) -> SquareSet {
    DIAGONALS[through.index()][0]
}

fn falling_diagonal(through: Square) -> SquareSet {
    DIAGONALS[through.index()][1]
}

/// The rising and the falling diagonal through each square.
static DIAGONALS: [[SquareSet; 2]; 64] = {
    let (rising, falling) = (shifted_by_ranks(A1_TO_H8), shifted_by_ranks(H1_TO_A8));
    let mut table = [[SquareSet::EMPTY; 2]; 64];
    let mut index = 0;
    while index < 64 {
        let (file, rank) = (index % 8, index / 8);
        table[index] = [rising[7 + rank - file], falling[rank + file]];
        index += 1;
    }
    table
};

/// Returns `squares` shifted by every number of ranks, from seven down (index 0) to seven up.
const fn shifted_by_ranks(squares: u64) -> [SquareSet; 16] {
    let (mut table, mut ranks) = ([SquareSet::EMPTY; 16], 0);
    while ranks < 8 {
        table[7 + ranks] = SquareSet(squares << (8 * ranks));
        table[7 - ranks] = SquareSet(squares >> (8 * ranks));
        ranks += 1;
    }
    table
}
