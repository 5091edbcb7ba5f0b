//! Beside and below the board: the players with their clocks, the moves, the status and the keys.

use assets::Role;
use chess::{Kind, Piece, San, Side};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Look;
use crate::terminal::geometry::Geometry;
use crate::terminal::play::{Drastic, Play, Question};

const KEYS: &str = "Enter pick/put  Esc cancel  u undo  n new  r resign  f flip  q quit";
const PROMOTION_KEYS: &str = "q, r, b or n, or arrows and Enter  Esc cancel";

pub(super) fn draw(play: &Play, look: Look, geometry: Geometry, buffer: &mut Buffer) {
    let mut write = |area: Rect, row: u16, text: &str, style: Style| {
        buffer.set_stringn(area.x, area.y + row, text, area.width.into(), style);
    };
    let (panel, plain, lit) =
        (geometry.panel(), Style::new(), look.style(Role::ButtonText, Role::Button).bold());
    let last = panel.height - 1;
    for (side, [name_row, taken_row]) in [(!play.bottom, [0, 1]), (play.bottom, [last, last - 1])] {
        let is_turn = play.contest.mover() == Some(side);
        write(panel, name_row, &player(play, side, is_turn), if is_turn { lit } else { plain });
        write(panel, taken_row, &taken(play, side), plain);
    }
    let (moves, rows) = (play.numbered_moves(), 3..last - 2);
    for (row, (number, pair)) in rows.clone().zip(&moves[moves.len().saturating_sub(rows.len())..])
    {
        let white = pair[0].as_ref().map_or("...", San::as_str);
        write(
            panel,
            row,
            &format!("{number:>3}. {white:<8} {}", pair[1].as_ref().map_or("", San::as_str)),
            plain,
        );
    }

    let (status, keys) = match play.question {
        None => (play.contest.status().to_owned(), KEYS),
        Some(Question::Promotion { choice, .. }) => {
            for (kind, index) in Kind::PROMOTIONS.into_iter().zip(0..) {
                let (text, style) = match usize::from(index) == choice {
                    true => (format!("[{kind:?}]"), lit),
                    false => (format!(" {kind:?}"), plain),
                };
                write(geometry.answer(index), 0, &text, style);
            }
            ("Promote to:".to_owned(), PROMOTION_KEYS)
        }
        Some(Question::Confirm(Drastic::NewGame)) => {
            ("Abandon this game?".to_owned(), "y yes  n no")
        }
        Some(Question::Confirm(Drastic::Quit)) => ("Quit this game?".to_owned(), "y yes  n no"),
        Some(Question::Confirm(Drastic::Resign)) => {
            (format!("Resign for {}?", play.contest.player().name()), "y yes  n no")
        }
    };
    write(geometry.status(), 0, &status, plain.bold());
    write(geometry.keys(), 0, keys, plain);
}

fn player(play: &Play, side: Side, is_turn: bool) -> String {
    let level = play.computer(side).and(play.settings.opponent);
    let name = side.name();
    let name = level.map_or(name.to_owned(), |level| format!("{name} ({})", level.name()));
    let clock = play.contest.clock(side).map_or(String::new(), |reading| reading.to_string());
    format!("{} {name:<15}{clock:>6} ", if is_turn { '>' } else { ' ' })
}

/// The pieces that `side` has captured.
fn taken(play: &Play, side: Side) -> String {
    let lost = play.contest.lost(!side);
    let kinds = Kind::ALL
        .into_iter()
        .rev()
        .flat_map(|kind| std::iter::repeat_n(kind, lost[kind.index()].into()));
    let letters: String = kinds.map(|kind| Piece { side: !side, kind }.letter()).collect();
    if letters.is_empty() { letters } else { format!("  took {letters}") }
}
