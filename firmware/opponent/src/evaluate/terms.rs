//! Lists the terms that the evaluation counts.
//!
//! A term has one or more cases, such as one for each rank, and each case has a row in the table of
//! weights. Ranks count from a side's own back rank.

use chess::{Kind, Side, Square};

macro_rules! terms {
    ($($(#[doc = $doc:literal])+ $name:ident: $cases:literal,)+) => {
        /// Something that a side can have more or less of.
        #[derive(Clone, Copy, Debug)]
        pub enum Term {
            $($(#[doc = $doc])+ $name,)+
        }

        impl Term {
            /// Every term, with its number of cases, in the order of their rows.
            pub const ALL: [(Self, usize); [$($cases),+].len()] = [$((Self::$name, $cases)),+];
        }
    };
}

terms! {
    /// A piece, by kind from the pawn to the queen.
    Material: 5,
    /// A piece on a square, by kind, rank and distance from the nearer side edge.
    Placement: 192,
    /// A knight, by how many squares it reaches that no enemy pawn guards.
    KnightMobility: 9,
    /// A bishop, by how many squares it reaches that no enemy pawn guards.
    BishopMobility: 14,
    /// A rook, by how many squares it reaches that no enemy pawn guards.
    RookMobility: 15,
    /// A queen, by half the number of squares it reaches that no enemy pawn guards.
    QueenMobility: 14,
    /// Both bishops.
    BishopPair: 1,
    /// A pawn on a bishop's colour.
    PawnOnBishopsColor: 1,
    /// A rook on a half-open file (case 0) or an open file (case 1).
    RookOnOpenFile: 2,
    /// A knight or a bishop that a pawn defends, and that no pawn can chase.
    Outpost: 2,
    /// A pawn behind another.
    Doubled: 1,
    /// A pawn with none on the files beside it.
    Isolated: 1,
    /// A pawn that no pawn can defend or stand beside without advancing, and whose way is guarded.
    Backward: 1,
    /// A pawn beside another, by rank.
    Phalanx: 7,
    /// A pawn that another defends, by rank.
    Defended: 7,
    /// A pawn that none can stop, by rank.
    Passed: 7,
    /// A passed pawn with a piece in its way, by rank.
    Blockaded: 7,
    /// Each step from a passed pawn's own king to the square ahead of the pawn, by rank.
    OwnKingDistance: 7,
    /// Each step from the enemy king to the square ahead of a passed pawn, by rank.
    EnemyKingDistance: 7,
    /// A passed pawn that the enemy king cannot catch, when the enemy has only pawns.
    Unstoppable: 1,
    /// A pawn one or two ranks ahead of its king.
    Shield: 2,
    /// A file with no friendly pawn: the king's own (case 0) or one beside it (case 1).
    OpenBesideKing: 2,
    /// The weighted number of attacks next to the enemy king: 16 cases without a queen, then 16
    /// with one.
    KingAttack: 32,
    /// A square to check from that is not guarded, by kind from the knight.
    SafeCheck: 4,
    /// A piece that a cheaper one attacks, by the attacker's kind.
    Threat: 4,
    /// An undefended pawn, or piece, that is attacked.
    Hanging: 2,
    /// Having the move.
    Tempo: 1,
}

/// The first row of each term, followed by the total number of rows.
const STARTS: [usize; Term::ALL.len() + 1] = {
    let (mut starts, mut term) = ([0; Term::ALL.len() + 1], 0);
    while term < Term::ALL.len() {
        starts[term + 1] = starts[term] + Term::ALL[term].1;
        term += 1;
    }
    starts
};

/// How many rows of weights there are.
pub const ROWS: usize = STARTS[Term::ALL.len()];

impl Term {
    /// Returns the row of weights for one case of this term.
    pub const fn row(self, case: usize) -> usize {
        STARTS[self as usize] + case
    }
}

/// Receives the count of each term. The evaluation sums their weights, and the fitter keeps the
/// counts.
pub trait Tally {
    /// Counts a row this many times.
    fn add(&mut self, row: usize, times: i32);

    /// Counts a row once, if `holds`.
    fn add_if(&mut self, holds: bool, row: usize) {
        if holds {
            self.add(row, 1);
        }
    }
}

/// Counts where a piece stands. The two wings share their weights.
pub(super) fn count_placement(kind: Kind, side: Side, square: Square, tally: &mut impl Tally) {
    let (rank, file) = (side.rank(square.rank()), square.file().min(7 - square.file()));
    tally.add(Term::Placement.row(32 * kind.index() + usize::from(4 * rank + file)), 1);
}
