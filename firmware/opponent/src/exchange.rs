//! Static exchange evaluation: plays out the captures on one square, each side taking with its
//! cheapest piece, to see who comes out ahead.

use chess::{Kind, Move, Position};

use crate::score::Score;

pub(crate) fn piece_value(kind: Kind) -> Score {
    static VALUES: [Score; Kind::ALL.len()] = [100, 320, 320, 500, 950, 10_000];
    VALUES[kind.index()]
}

/// Returns whether the exchange that `mv` starts loses material. Pins are not considered.
pub(crate) fn loses_material(position: &Position, mv: Move) -> bool {
    let board = position.board();
    let Some(mover) = board.piece_at(mv.from) else { return false };
    let gain = position.victim(mv).map_or(0, |(_, victim)| piece_value(victim.kind));
    // How far behind the side that last took would be, if its piece were taken in turn.
    let mut deficit = piece_value(mover.kind) - gain;
    let (mut last, mut occupied) = (mover.side, board.occupied() ^ mv.from.into());
    // The other side takes back while that could change the verdict. An even trade is no loss for
    // the mover, so the mover must be behind by at least 1, and the other side by at least 0.
    while deficit >= Score::from(last == mover.side) {
        let attackers = board.attackers(!last, mv.to, occupied) & occupied;
        let cheapest = (Kind::ALL.into_iter())
            .find_map(|kind| Some((kind, (attackers & board.kind(kind)).first()?)));
        let Some((kind, square)) = cheapest else { break };
        (last, occupied, deficit) = (!last, occupied ^ square.into(), piece_value(kind) - deficit);
    }
    last != mover.side
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_are_played_out_through_x_rays() {
        for (fen, mv, loses) in [
            ("4k3/8/8/3p4/8/8/3R4/4K3", "d2d5", false),
            ("4k3/8/4p3/3p4/8/8/3R4/4K3", "d2d5", true),
            ("4k3/8/4p3/3p4/4P3/8/8/4K3", "e4d5", false),
            ("3rk3/8/8/3p4/8/8/3R4/4K3", "d2d5", true),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3", "d2d5", false),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3", "d2d5", true),
            ("8/8/4k3/3p4/8/8/3Q4/3RK3", "d2d5", false),
        ] {
            assert_eq!(loses_material(&fen.parse().unwrap(), mv.parse().unwrap()), loses, "{fen}");
        }
    }
}
