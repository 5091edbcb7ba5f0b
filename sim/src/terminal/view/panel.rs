//! Draws what is beside and below the board: the players and clocks, the moves, the status and the
//! keys.

use chess::{Kind, Piece, San, Side};
use game::Seat;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use crate::terminal::colors::Look;
use crate::terminal::geometry::Geometry;
use crate::terminal::play::{Play, Question, RiskyAction};

const PROMOTION_KEYS: &str = "q, r, b or n, or arrows and Enter  Esc cancel";
const CONFIRMING_KEYS: &str = "y yes  n no";

/// Draws each player at their own end of the panel, and returns the area between them.
pub(super) fn draw_players(
    play: &Play,
    look: Look,
    geometry: Geometry,
    buffer: &mut Buffer,
) -> Rect {
    let (panel, plain) = (geometry.panel(), Style::new());
    let mut write = |row: u16, text: &str, style: Style| {
        write(Rect { y: panel.y + row, ..panel }, text, style, buffer);
    };
    let last = panel.height - 1;
    let name_rows = u16::from(play.contest.is_online());
    for side in Side::ALL {
        // Each side's rows count from its own edge of the board.
        let row = |index: u16| if side == play.bottom { last - index } else { index };
        let is_turn = play.contest.mover() == Some(side);
        write(row(0), &player(play, side, is_turn), if is_turn { look.highlight() } else { plain });
        if let Some(name) = &play.names[side.index()] {
            write(row(1), &format!("  {name}"), plain.bold());
        }
        write(row(1 + name_rows), &taken(play, side), plain);
    }
    // A player takes three rows: online their name is the second, and otherwise the third is blank.
    panel.inner(Margin::new(0, 3))
}

/// Draws the latest moves that fit.
pub(super) fn draw_moves(play: &Play, area: Rect, buffer: &mut Buffer) {
    let moves = play.numbered_moves();
    let latest = &moves[moves.len().saturating_sub(area.height.into())..];
    for (row, (number, [white, black])) in area.rows().zip(latest) {
        let white = white.as_ref().map_or("...", San::as_str);
        let black = black.as_ref().map_or("", San::as_str);
        write(row, &format!("{number:>3}. {white:<8} {black}"), Style::new(), buffer);
    }
}

/// Draws the status or the question, and the keys.
pub(super) fn draw_prompt(play: &Play, look: Look, geometry: Geometry, buffer: &mut Buffer) {
    let plain = Style::new();
    let (status, keys) = match play.question {
        None => (play.contest.status().to_owned(), keys(play)),
        Some(Question::Promotion { choice, .. }) => {
            for (kind, index) in Kind::PROMOTIONS.into_iter().zip(0..) {
                let (text, style) = match usize::from(index) == choice {
                    true => (format!("[{kind:?}]"), look.highlight()),
                    false => (format!(" {kind:?}"), plain),
                };
                write(geometry.answer(index), &text, style, buffer);
            }
            ("Promote to:".to_owned(), PROMOTION_KEYS.to_owned())
        }
        Some(Question::Confirm(risky)) => (confirmation(play, risky), CONFIRMING_KEYS.to_owned()),
    };
    write(geometry.status(), &status, plain.bold(), buffer);
    write(geometry.keys(), &keys, plain, buffer);
}

/// Lists the keys that would do something now, in a game that is not online.
fn keys(play: &Play) -> String {
    let goes_on = play.contest.mover().is_some();
    offered(&[
        ("Enter pick/put  Esc cancel", goes_on),
        ("u undo", play.contest.can_take_back()),
        ("n new", true),
        ("r resign", goes_on),
        ("f flip", true),
        ("q quit", true),
    ])
}

pub(super) fn write(line: Rect, text: &str, style: Style, buffer: &mut Buffer) {
    buffer.set_stringn(line.x, line.y, text, line.width.into(), style);
}

/// Pads `text` to a width in columns. Some characters take two.
pub(super) fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(textwrap::core::display_width(text)))
}

/// Joins the keys whose flag is true into one line.
pub(super) fn offered(keys: &[(&str, bool)]) -> String {
    let useful = keys.iter().filter(|(_, has_a_use)| *has_a_use);
    useful.map(|(key, _)| *key).collect::<Vec<_>>().join("  ")
}

fn confirmation(play: &Play, risky: RiskyAction) -> String {
    match risky {
        RiskyAction::Resign => return format!("Resign for {}?", play.contest.player().name()),
        RiskyAction::NewGame => "Abandon this game?",
        RiskyAction::Draw if play.contest.has_offer() => "Accept the draw?",
        RiskyAction::Draw => "Offer a draw?",
        RiskyAction::Quit if play.contest.is_online() => {
            "Quit? You forfeit unless you come back soon"
        }
        RiskyAction::Quit => "Quit this game?",
    }
    .to_owned()
}

fn player(play: &Play, side: Side, is_turn: bool) -> String {
    let name = match play.contest.seat(side) {
        Seat::Computer(level) => format!("{} ({})", side.name(), level.name()),
        Seat::Local if play.contest.is_online() => format!("{} (you)", side.name()),
        Seat::Local | Seat::Remote => side.name().to_owned(),
    };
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
