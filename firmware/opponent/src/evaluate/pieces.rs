//! Counts the terms for knights, bishops, rooks and queens: placement, mobility and threats.

use chess::{Kind, Piece, Position, Side, Square, SquareSet, attacks};

use super::terms::{Tally, Term, count_placement};

const KING_ATTACK_LEVELS: usize = 16;

/// The squares that one side attacks.
pub(super) struct AttackMap {
    side: Side,
    by_kind: [SquareSet; Kind::ALL.len()],
    all: SquareSet,
}

impl AttackMap {
    /// Finds the squares that `side` attacks, and counts the terms of each of its pieces on the
    /// way.
    #[inline(always)] // Each side gets a copy, with no branches on its direction.
    pub fn count(position: &Position, side: Side, tally: &mut impl Tally) -> Self {
        let board = position.board();
        let (our_pawns, their_pawns) =
            (board.pieces(side, Kind::Pawn), board.pieces(!side, Kind::Pawn));
        let defended = attacks::pawns(side, our_pawns);
        let outposts = defended & !attacks::span(!side, their_pawns).beside();
        let safe =
            !(attacks::pawns(!side, their_pawns) | our_pawns | board.pieces(side, Kind::King));
        let around_king = attacks::king(position.king(!side));
        let (mut by_kind, mut king_attack) = ([SquareSet::EMPTY; Kind::ALL.len()], 0);
        by_kind[Kind::Pawn.index()] = defended;
        by_kind[Kind::King.index()] = attacks::king(position.king(side));
        // `weight` is how much this kind's attack on a square next to the king counts. The closure
        // is inlined once for each kind, so it has no branches on the kind. `identity` is there
        // because stable Rust allows an attribute on a closure only in an argument.
        let mut count_kind = core::convert::identity(
            #[inline(always)]
            |kind: Kind, mobility: Term, weight: usize| {
                for square in board.pieces(side, kind) {
                    let reach = attacks::of(Piece { side, kind }, square, board.occupied());
                    by_kind[kind.index()] = by_kind[kind.index()] | reach;
                    count_placement(kind, side, square, tally);
                    tally.add(
                        mobility.row((reach & safe).len() >> u32::from(kind == Kind::Queen)),
                        1,
                    );
                    let is_minor = matches!(kind, Kind::Knight | Kind::Bishop);
                    tally.add_if(
                        is_minor && outposts.contains(square),
                        Term::Outpost.row(kind.index() - 1),
                    );
                    count_among_pawns(kind, square, [our_pawns, their_pawns], tally);
                    king_attack += weight * (reach & around_king).len();
                }
            },
        );
        count_kind(Kind::Knight, Term::KnightMobility, 3);
        count_kind(Kind::Bishop, Term::BishopMobility, 2);
        count_kind(Kind::Rook, Term::RookMobility, 2);
        count_kind(Kind::Queen, Term::QueenMobility, 2);
        let has_queen = usize::from(!board.pieces(side, Kind::Queen).is_empty());
        tally.add(
            Term::KingAttack
                .row(KING_ATTACK_LEVELS * has_queen + king_attack.min(KING_ATTACK_LEVELS - 1)),
            1,
        );
        tally.add_if(board.pieces(side, Kind::Bishop).len() >= 2, Term::BishopPair.row(0));
        Self {
            side,
            by_kind,
            all: by_kind.into_iter().fold(SquareSet::EMPTY, |all, some| all | some),
        }
    }

    /// Counts this side's threats and safe checks, which depend on what the other side defends.
    #[inline(always)]
    pub fn count_against(&self, other: &Self, position: &Position, tally: &mut impl Tally) {
        let (board, side) = (position.board(), self.side);
        let mut add = |term: Term, case: usize, squares: SquareSet| {
            if !squares.is_empty() {
                tally.add(term.row(case), squares.len() as i32);
            }
        };
        let theirs = board.side(!side) & !board.kind(Kind::King);
        let (pieces, queens) = (theirs & !board.kind(Kind::Pawn), theirs & board.kind(Kind::Queen));
        let heavy = queens | (theirs & board.kind(Kind::Rook));
        for (attacker, dearer) in [pieces, heavy, heavy, queens].into_iter().enumerate() {
            add(Term::Threat, attacker, self.by_kind[attacker] & dearer);
        }
        let loose = self.all & !other.all;
        add(Term::Hanging, 0, loose & theirs & !pieces);
        add(Term::Hanging, 1, loose & pieces);

        let checks =
            |kind: Kind| attacks::of(Piece { side, kind }, position.king(!side), board.occupied());
        let [knight, bishop, rook] = [Kind::Knight, Kind::Bishop, Kind::Rook].map(checks);
        for (case, checks) in [knight, bishop, rook, bishop | rook].into_iter().enumerate() {
            add(Term::SafeCheck, case, checks & self.by_kind[case + 1] & loose & !board.side(side));
        }
    }
}

fn count_among_pawns(
    kind: Kind,
    square: Square,
    [ours, theirs]: [SquareSet; 2],
    tally: &mut impl Tally,
) {
    let file = SquareSet::file(square.file());
    if kind == Kind::Rook && (file & ours).is_empty() {
        tally.add(Term::RookOnOpenFile.row(usize::from((file & theirs).is_empty())), 1);
    } else if kind == Kind::Bishop {
        let color =
            if SquareSet::DARK.contains(square) { SquareSet::DARK } else { !SquareSet::DARK };
        tally.add(Term::PawnOnBishopsColor.row(0), (color & ours).len() as i32);
    }
}
