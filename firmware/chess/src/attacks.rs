//! The squares that a piece attacks. The only tables are 1.25 KiB of steps and diagonals.

use crate::{Kind, Piece, Side, Square, SquareSet};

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
    let beside = king(from) & SquareSet::rank(from.rank());
    forward(side, beside)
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
    slide(from, rising_diagonal(from), occupied) | slide(from, falling_diagonal(from), occupied)
}

pub(crate) fn rook(from: Square, occupied: SquareSet) -> SquareSet {
    slide(from, SquareSet::file(from.file()), occupied)
        | slide(from, SquareSet::rank(from.rank()), occupied)
}

/// Those of the sliders that attack `target`. Most lines have none on them, and are not traced.
pub(crate) fn sliders_onto(
    target: Square,
    diagonal: SquareSet,
    straight: SquareSet,
    occupied: SquareSet,
) -> SquareSet {
    let along = |line: SquareSet, sliders: SquareSet| match (line & sliders).is_empty() {
        true => SquareSet::EMPTY,
        false => slide(target, line, occupied) & sliders,
    };
    along(rising_diagonal(target), diagonal)
        | along(falling_diagonal(target), diagonal)
        | along(SquareSet::file(target.file()), straight)
        | along(SquareSet::rank(target.rank()), straight)
}

/// Each of `squares` moved one rank the way that the pawns of `side` go.
pub fn forward(side: Side, squares: SquareSet) -> SquareSet {
    match side {
        Side::White => SquareSet(squares.0 << 8),
        Side::Black => SquareSet(squares.0 >> 8),
    }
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
    static BY_OFFSET: [SquareSet; 16] = raised_and_lowered(A1_TO_H8);
    BY_OFFSET[usize::from(7 + through.rank() - through.file()) % 16]
}

fn falling_diagonal(through: Square) -> SquareSet {
    static BY_OFFSET: [SquareSet; 16] = raised_and_lowered(H1_TO_A8);
    BY_OFFSET[usize::from(through.rank() + through.file()) % 16]
}

/// From seven ranks lower to seven higher. A 32-bit chip looks these up faster than it shifts.
const fn raised_and_lowered(squares: u64) -> [SquareSet; 16] {
    let (mut table, mut ranks) = ([SquareSet::EMPTY; 16], 0);
    while ranks < 8 {
        table[7 + ranks] = SquareSet(squares << (8 * ranks));
        table[7 - ranks] = SquareSet(squares >> (8 * ranks));
        ranks += 1;
    }
    table
}

/// Indices rise along every line, so a slider reaches the part of it that lies between the highest
/// blocker below it and the lowest one above.
fn slide(from: Square, line: SquareSet, occupied: SquareSet) -> SquareSet {
    let origin = SquareSet::from(from).0;
    let others = line.0 & !origin;
    let below = others & occupied.0 & (origin - 1);
    let above = others & occupied.0 & !below;
    let from_blocker_below = u64::MAX << (below | 1).ilog2();
    let up_to_blocker_above = above ^ above.wrapping_sub(1);
    SquareSet(others & from_blocker_below & up_to_blocker_above)
}
