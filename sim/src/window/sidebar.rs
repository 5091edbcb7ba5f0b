//! Draws the sidebar of an online game: the room, its players, its news and its chat.

use assets::{Color, Role, Theme, blend_colors};
use client::Session;
use embedded_graphics::geometry::AnchorX;
use embedded_graphics::mono_font::iso_8859_1::FONT_6X10;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use sim::Panel;

use crate::text_field::TextField;

/// A Latin-1 font, since the game's own has only the letters that the game needs.
const FONT: &MonoFont<'_> = &FONT_6X10;
const COLUMNS: usize = 27;
const ROW_HEIGHT: u32 = 12;
const MARGIN: u32 = 4;
const WIDTH: u32 = COLUMNS as u32 * FONT.character_size.width + 2 * MARGIN;

/// Returns the size of a window that has the sidebar to the right of a game's screen.
pub fn window_size(game: Size) -> Size {
    game + Size::new(WIDTH, 0)
}

#[derive(PartialEq)]
pub struct Sidebar {
    theme: Theme,
    area: Rectangle,
    /// The lines at the top: the room, the players and the news.
    head: Vec<Line>,
    /// The lines at the bottom: the chat, which loses its oldest lines if there are too many.
    foot: Vec<Line>,
}

#[derive(PartialEq)]
struct Line {
    text: String,
    tone: Tone,
}

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Plain,
    Muted,
    Highlighted,
}

impl Sidebar {
    pub fn of(session: &Session, draft: &TextField, theme: Theme, window: Rectangle) -> Self {
        let area = window.resized_width(WIDTH, AnchorX::Right);
        let rows = rows_in(area);
        let mut head = wrap(&session.title(), Tone::Highlighted);
        head.extend(wrap("", Tone::Plain));
        for player in session.state().iter().flat_map(|state| &state.players) {
            let you = if session.side() == Some(player.side) { " (you)" } else { "" };
            let tone = if player.connected { Tone::Plain } else { Tone::Muted };
            head.extend(wrap(&format!("{}: {}{you}", player.side.name(), player.name), tone));
        }
        head.extend(wrap("", Tone::Plain));
        head.extend(session.news().iter().flat_map(|news| wrap(news, Tone::Highlighted)));
        head.truncate(rows / 2);

        let mut foot = Vec::new();
        for said in session.chat(rows) {
            let tone = if said.is_own { Tone::Muted } else { Tone::Plain };
            foot.extend(wrap(&said.to_string(), tone));
        }
        foot.extend(match (session.side(), draft.as_str()) {
            (None, _) => wrap("You are watching", Tone::Muted),
            (Some(_), "") => wrap("> Type here to chat", Tone::Muted),
            (Some(_), typed) => wrap(&format!("> {typed}_"), Tone::Plain),
        });
        foot.drain(..foot.len().saturating_sub(rows - head.len() - 1));
        Self { theme, area, head, foot }
    }

    pub fn draw(&self, panel: &mut Panel) {
        let color = |role: Role| self.theme.color(role);
        let mixed = |amount: u8| blend_colors(color(Role::Panel), color(Role::PanelText), amount);
        let Ok(()) = panel.fill_solid(&self.area, mixed(20));

        let rows =
            (0..).zip(&self.head).chain((rows_in(self.area) - self.foot.len()..).zip(&self.foot));
        for (row, line) in rows {
            let corner = self.area.top_left + Size::new(0, MARGIN + row as u32 * ROW_HEIGHT);
            let ink: Color = match line.tone {
                Tone::Plain => color(Role::PanelText),
                Tone::Muted => mixed(170),
                Tone::Highlighted => {
                    let band = Rectangle::new(corner, Size::new(self.area.size.width, ROW_HEIGHT));
                    let Ok(()) = panel.fill_solid(&band, color(Role::Button));
                    color(Role::ButtonText)
                }
            };
            let style = MonoTextStyle::new(FONT, ink);
            let at = corner + Size::new(MARGIN, 1);
            let Ok(_) = Text::with_baseline(&line.text, at, style, Baseline::Top).draw(panel);
        }
    }
}

fn rows_in(area: Rectangle) -> usize {
    ((area.size.height - 2 * MARGIN) / ROW_HEIGHT) as usize
}

fn wrap(text: &str, tone: Tone) -> Vec<Line> {
    // The font draws any other character as a question mark, in a column of its own.
    let text: String = text.chars().map(|each| if each <= 'ÿ' { each } else { '?' }).collect();
    let options = textwrap::Options::new(COLUMNS).subsequent_indent("  ");
    let lines = textwrap::wrap(&text, options).into_iter();
    lines.map(|text| Line { text: text.into_owned(), tone }).collect()
}
