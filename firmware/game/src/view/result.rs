//! Draws the card that says how a game ended.

use assets::Role;
use chess::{Kind, Outcome, Piece, Side};
use embedded_graphics::text::Alignment;

use super::appearance::Appearance;
use super::strip::Strip;
use crate::layout::{RESULT, area};

pub(super) fn paint(outcome: Outcome, look: Appearance, strip: &mut Strip<'_>) {
    strip.fill_rounded(RESULT, look.color(Role::Selected));
    strip.fill_rounded(RESULT.offset(-2), look.color(Role::Panel));

    let (left, top) = (RESULT.top_left.x, RESULT.top_left.y);
    let tile = area(left + 6, top + 6, 48, 48);
    strip.fill_rounded(tile, look.color(Role::Tray));
    let king = |side: Side| Piece { side, kind: Kind::King };
    let (headline, score) = match outcome.winner() {
        Some(winner) => {
            look.paint_piece(king(winner), tile, strip);
            [("White wins", "1-0"), ("Black wins", "0-1")][winner.index()]
        }
        None => {
            // The two kings share the tile.
            look.paint_piece(king(Side::Black), area(left + 24, top + 9, 28, 28), strip);
            look.paint_piece(king(Side::White), area(left + 8, top + 23, 28, 28), strip);
            ("Draw", "1/2-1/2")
        }
    };
    let text = look.color(Role::PanelText);
    let lines = [(headline, text), (reason(outcome), look.muted()), (score, text)];
    for (row, (line, ink)) in (0..).zip(lines) {
        let place = area(left + 56, top + 7 + 15 * row, RESULT.size.width - 60, 16);
        strip.label(line, place, Alignment::Center, ink);
    }
}

fn reason(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Checkmate { .. } => "by checkmate",
        Outcome::Resigned { .. } => "by resignation",
        Outcome::Timeout { winner: Some(_) } => "on time",
        Outcome::Timeout { winner: None } => "no way to mate",
        Outcome::Stalemate => "by stalemate",
        Outcome::FiftyMoves => "after fifty moves",
        Outcome::Repetition => "by repetition",
        Outcome::InsufficientMaterial => "too few pieces",
        Outcome::Agreed => "by agreement",
        Outcome::Abandoned { winner: Some(_) } => "by forfeit",
        Outcome::Abandoned { winner: None } => "both sides left",
    }
}
