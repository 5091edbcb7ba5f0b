//! Draws the screen that comes before a room.

use protocol::{Name, RoomCode};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::panel::padded;
use crate::terminal::colors::Look;
use crate::terminal::online::{Entrance, Online, Row};

const KEYS: &str = "Arrows choose   Enter go   c create   j join   Esc back";
const TYPING_KEYS: &str = "Arrows choose   Enter go   Esc back";
const LABEL_WIDTH: usize = 15;
/// The width of a name with its caret, or of the longest clock on offer, between spaces.
const VALUE_WIDTH: usize = Name::LONGEST + 5;
/// These rows are reserved even when there is no message, so that nothing jumps.
const MESSAGE_ROWS: usize = 3;

pub(super) fn draw(online: &Online<'_>, look: Look, buffer: &mut Buffer) {
    let entrance = &online.entrance;
    let mut lines = vec![
        Line::styled("P L A Y   O N L I N E", Style::new().bold()),
        online.server.to_string().into(),
        Line::default(),
    ];
    for row in entrance.rows() {
        let (label, value) = label_and_value(entrance, row);
        let (marker, style) =
            if row == entrance.row { ('>', look.highlight()) } else { (' ', Style::new()) };
        lines.push(Line::from(vec![
            format!("{marker} {label:<LABEL_WIDTH$}").into(),
            Span::styled(padded(&format!(" {value}"), VALUE_WIDTH), style),
        ]));
        if row == Row::Name {
            lines.push(Line::default());
        }
    }

    let (message, keys) = match &online.room {
        Some(room) => (room.session.news(), "Esc cancel"),
        None if entrance.is_typing() => (entrance.message.clone(), TYPING_KEYS),
        None => (entrance.message.clone(), KEYS),
    };
    lines.extend([Line::default(), keys.into(), Line::default()]);
    let message = message.unwrap_or_default();
    let wrapped = textwrap::wrap(&message, usize::from(buffer.area.width).clamp(1, 76));
    let rows = wrapped.into_iter().chain(std::iter::repeat("".into())).take(MESSAGE_ROWS);
    lines.extend(rows.map(|row| Line::styled(row.into_owned(), Style::new().bold())));

    let area = buffer.area.centered_vertically(Constraint::Length(lines.len() as u16));
    Text::from(lines).centered().render(area, buffer);
}

fn label_and_value(entrance: &Entrance, row: Row) -> (String, String) {
    let is_chosen = row == entrance.row;
    let code = || match is_chosen {
        true => format!("{:_<1$}", entrance.code.as_str().to_ascii_uppercase(), RoomCode::LENGTH),
        false => String::new(),
    };
    let (label, value) = match row {
        Row::Name if is_chosen => ("Your name", format!("{}_", entrance.name.as_str())),
        Row::Name => ("Your name", entrance.name.as_str().to_owned()),
        Row::Create if is_chosen => ("Create a room", format!("Clock < {} >", entrance.clock)),
        Row::Create => ("Create a room", String::new()),
        Row::Join => ("Join a room", code()),
        Row::Watch => ("Watch a room", code()),
        Row::Resume(index) => {
            let ticket = &entrance.tickets[index];
            return (format!("Resume {} as", ticket.room), ticket.name.to_string());
        }
    };
    (label.to_owned(), value)
}
