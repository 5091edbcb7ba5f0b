//! Picks the online screen to draw, and draws an online game's extra lines.

use assets::Role;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use super::panel::{self, write};
use super::{board, chat, entrance, lobby};
use crate::terminal::colors::Look;
use crate::terminal::geometry::Geometry;
use crate::terminal::online::{Online, Room};
use crate::terminal::play::RiskyAction;

pub fn draw_online(online: &Online<'_>, look: Look, buffer: &mut Buffer) {
    buffer.set_style(buffer.area, look.style(Role::PanelText, Role::Panel));
    match &online.room {
        Some(room) if room.has_begun() => game(room, look, buffer),
        Some(room) if room.session.state().is_some() => lobby::draw(room, look, buffer),
        _ => entrance::draw(online, look, buffer),
    }
    if look.is_ascii {
        // Names and chat can hold characters outside ASCII.
        for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            cell.set_char('?');
        }
    }
}

fn game(room: &Room, look: Look, buffer: &mut Buffer) {
    let Some(geometry) = Geometry::fit_with_chat(buffer.area, look) else {
        return board::draw_too_small(buffer);
    };
    board::draw(&room.play, look, geometry, buffer);
    let between_players = panel::draw_players(&room.play, look, geometry, buffer);
    let moves = match geometry.chat_below(buffer.area) {
        Some(below) => {
            chat::draw(&chat::lines(room, below), below, buffer);
            between_players
        }
        None => share_with_chat(room, between_players, buffer),
    };
    panel::draw_moves(&room.play, moves, buffer);
    if room.play.question.is_some() {
        panel::draw_prompt(&room.play, look, geometry, buffer);
    } else {
        status(room, look, geometry.status(), buffer);
        write(geometry.keys(), &keys(room), Style::new(), buffer);
    }
}

/// Draws the chat at the bottom of `area`, and returns what is left for the moves. The chat takes
/// up to half of it, or more to show all of the latest remark.
fn share_with_chat(room: &Room, area: Rect, buffer: &mut Buffer) -> Rect {
    let lines = chat::lines(room, area);
    let rows = lines.len().min(usize::from(area.height / 2)).max(lines.latest) as u16;
    let [moves, below] =
        area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]));
    chat::draw(&lines, below, buffer);
    moves
}

/// Draws the status line. The room's news goes at its end, or replaces it if both do not fit.
fn status(room: &Room, look: Look, line: Rect, buffer: &mut Buffer) {
    let status = room.play.contest.status();
    let (news, style) = match room.session.news() {
        Some(news) => (format!(" {news} "), look.highlight()),
        None => (room.session.title(), Style::new()),
    };
    let room_left = usize::from(line.width).saturating_sub(textwrap::core::display_width(&news));
    if status.len() < room_left {
        write(line, status, Style::new().bold(), buffer);
    }
    let indent = room_left as u16;
    write(Rect { x: line.x + indent, width: line.width - indent, ..line }, &news, style, buffer);
}

/// Lists the keys that would do something now.
fn keys(room: &Room) -> String {
    if room.draft.is_some() {
        return chat::KEYS.to_owned();
    }
    let play = &room.play;
    let keys = [
        ("Enter pick/put", play.contest.can_resign()),
        ("t talk", room.session.side().is_some()),
        (
            if play.contest.has_offer() { "o accept" } else { "o draw" },
            play.is_possible(RiskyAction::Draw),
        ),
        ("r resign", play.is_possible(RiskyAction::Resign)),
        ("n rematch", play.is_possible(RiskyAction::NewGame)),
        ("f flip", true),
        ("x leave", room.can_leave()),
        ("q quit", true),
    ];
    panel::offered(&keys)
}
