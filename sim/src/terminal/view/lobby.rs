//! Draws a room before its first game: its code, its players, and whom it waits for.

use chess::Side;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::{chat, panel};
use crate::terminal::colors::Look;
use crate::terminal::online::Room;

const WIDTH: u16 = 64;
const CHAT_ROWS: u16 = 6;
/// The width of the longest row, so that the players and the clock line up.
const PLAYER_WIDTH: usize = 37;

pub(super) fn draw(room: &Room, look: Look, buffer: &mut Buffer) {
    let text = Text::from(lines(room, look)).centered();
    let height = text.height() as u16;
    let whole =
        buffer.area.centered(Constraint::Length(WIDTH), Constraint::Length(height + CHAT_ROWS));
    let [above, below] =
        whole.layout(&Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]));
    text.render(above, buffer);
    chat::draw(&chat::lines(room, below), below, buffer);
}

fn lines(room: &Room, look: Look) -> Vec<Line<'static>> {
    let session = &room.session;
    let (Some(code), Some(state)) = (session.room(), session.state()) else { return Vec::new() };
    let seat = |side: Side| {
        let name = state.player(side).map_or("...".to_owned(), |player| player.name.to_string());
        let you = if session.side() == Some(side) { " (you)" } else { "" };
        row(side.name(), &format!("{name}{you}"))
    };
    let clock = match (room.play.contest.clock(Side::White), room.play.increment) {
        (None, _) => "None".to_owned(),
        (Some(reading), 0) => format!("{reading} each"),
        (Some(reading), increment) => format!("{reading} each, and {increment} s a move"),
    };
    let advice = match state.player(Side::Black) {
        None => "Read these four letters to the other player",
        Some(_) => "Others can watch with these four letters",
    };
    let keys = [
        ("Enter start", room.play.contest.can_propose()),
        ("t talk", session.side().is_some()),
        ("x leave", true),
        ("q quit", true),
    ];
    vec![
        Line::from(vec!["Room ".into(), Span::styled(format!(" {code} "), look.highlight())]),
        advice.into(),
        Line::default(),
        seat(Side::White),
        seat(Side::Black),
        row("Clock", &clock),
        Line::default(),
        Line::styled(session.news().unwrap_or_default(), Style::new().bold()),
        Line::default(),
        if room.draft.is_some() { chat::KEYS.into() } else { panel::offered(&keys).into() },
        Line::default(),
    ]
}

fn row(label: &str, value: &str) -> Line<'static> {
    panel::padded(&format!("{label}  {value}"), PLAYER_WIDTH).into()
}
