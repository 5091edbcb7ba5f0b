//! What the evaluation counts. Each term has a row of weights, and some have one row for each of
//! several cases. Ranks count from a side's own back rank.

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
    /// By kind, from the pawn to the queen.
    Material: 5,
    /// By kind, rank and distance from the nearer side edge.
    Placement: 192,
    /// By how many squares it reaches that no pawn guards.
    KnightMobility: 9,
    /// Likewise.
    BishopMobility: 14,
    /// Likewise.
    RookMobility: 15,
    /// Likewise, in pairs of squares.
    QueenMobility: 14,
    /// Both bishops.
    BishopPair: 1,
    /// A pawn on a bishop's colour.
    PawnOnBishopsColor: 1,
    /// A rook on a file with no pawn of its own: with one of the other side's, or with none.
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
    /// One with a piece in its way, by rank.
    Blockaded: 7,
    /// A step from its own king to the square ahead of it, by rank.
    EscortDistance: 7,
    /// A step from the other king to there, by rank.
    ChaserDistance: 7,
    /// One that the other king cannot catch, with no piece to help.
    Unstoppable: 1,
    /// A pawn one or two ranks ahead of its king.
    Shield: 2,
    /// A file with no pawn of its own: the king's, or one beside it.
    OpenBesideKing: 2,
    /// By the weight of attacks around the other king: without a queen, and then with one.
    Menace: 32,
    /// A square to check from that is not guarded, by kind from the knight.
    SafeCheck: 4,
    /// A piece that a cheaper one attacks, by the attacker's kind.
    Threat: 4,
    /// An undefended pawn, or piece, that is attacked.
    Hanging: 2,
    /// Having the move.
    Tempo: 1,
}

/// The first row of each term, and then the number of rows.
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
    /// The row of one of its cases.
    pub const fn row(self, case: usize) -> usize {
        STARTS[self as usize] + case
    }
}

/// Takes the counts. The evaluation sums their weights, and the fitter keeps them.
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
