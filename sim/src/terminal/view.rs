//! Draws the terminal's screens. Without colour, characters carry everything that colours would.

mod chat;
mod entrance;
mod glyphs;
mod letters;
mod lobby;
mod online;
mod panel;
mod sprites;
mod title;

use assets::{Role, Theme};
use chess::{Move, Piece, Side, Square};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::style::{Color, Style};

pub use self::online::draw_online;
pub use self::title::draw_title;
use super::geometry::{Geometry, SMALLEST};
use super::play::{Play, Question};

#[derive(Clone, Copy)]
pub struct Look {
    /// `None` under `NO_COLOR`, and in a terminal with too few colours.
    pub theme: Option<Theme>,
    pub is_ascii: bool,
}

impl Look {
    pub fn can_draw_sprites(self) -> bool {
        self.theme.is_some() && !self.is_ascii
    }

    /// Returns the style for something that is selected or must not be missed.
    fn lit(self) -> Style {
        self.style(Role::ButtonText, Role::Button).bold()
    }

    fn style(self, ink: Role, paper: Role) -> Style {
        let style =
            |theme: Theme| Style::new().fg(color(theme.color(ink))).bg(color(theme.color(paper)));
        self.theme.map_or(Style::new(), style)
    }
}

fn color(color: assets::Color) -> Color {
    let full = Rgb888::from(color);
    Color::Rgb(full.r(), full.g(), full.b())
}

/// All that one square shows.
struct Tile {
    shade: Role,
    piece: Option<Piece>,
    mark: Option<Mark>,
    has_cursor: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Held,
    Move,
    Capture,
    Check,
    LastMove,
}

impl Mark {
    fn role(self) -> Role {
        match self {
            Self::Held => Role::Selected,
            Self::Move => Role::MoveDot,
            Self::Capture => Role::CaptureRing,
            Self::Check => Role::Check,
            Self::LastMove => Role::LastMove,
        }
    }
}

impl Tile {
    fn of(play: &Play, square: Square) -> Self {
        let position = play.position();
        let is_promoting =
            matches!(play.question, Some(Question::Promotion { from, .. }) if from == square);
        let mark = match play.held.filter(|_| play.can_move_to(square)) {
            Some(from) if position.victim(Move { from, to: square, promotion: None }).is_some() => {
                Some(Mark::Capture)
            }
            Some(_) => Some(Mark::Move),
            None if play.held == Some(square) || is_promoting => Some(Mark::Held),
            None if position.in_check() && square == position.king(position.side_to_move()) => {
                Some(Mark::Check)
            }
            None => play
                .contest
                .last_move()
                .filter(|last| [last.from, last.to].contains(&square))
                .map(|_| Mark::LastMove),
        };
        Self {
            shade: if (square.file() + square.rank()).is_multiple_of(2) {
                Role::DarkSquare
            } else {
                Role::LightSquare
            },
            piece: position.piece_at(square),
            mark,
            has_cursor: square == play.cursor,
        }
    }
}

pub fn draw(play: &Play, look: Look, buffer: &mut Buffer) {
    buffer.set_style(buffer.area, look.style(Role::PanelText, Role::Panel));
    let Some(geometry) = Geometry::fit(buffer.area, look) else {
        return too_small(SMALLEST, buffer);
    };
    board(play, look, geometry, buffer);
    panel::draw(play, look, geometry, buffer);
    panel::draw_prompt(play, look, geometry, buffer);
}

fn too_small(needed: Size, buffer: &mut Buffer) {
    let needed = format!("{} x {}", needed.width, needed.height);
    let lines = ["Too small. It needs", &needed, "q quits"];
    for (line, row) in lines.into_iter().zip(0..buffer.area.height) {
        buffer.set_string(0, row, line, Style::new());
    }
}

fn board(play: &Play, look: Look, geometry: Geometry, buffer: &mut Buffer) {
    // Draw from the top down, since a square of glyphs finishes the edge of the one above it.
    let ranks = (0..8).map(|row| (!play.bottom).rank(row));
    for square in ranks.flat_map(|rank| (0..8).filter_map(move |file| Square::new(file, rank))) {
        let (tile, area) = (Tile::of(play, square), geometry.square(square, play.bottom));
        match look.theme.filter(|_| !look.is_ascii) {
            Some(theme) if geometry.holds_sprites() => sprites::draw(&tile, theme, area, buffer),
            Some(theme) => {
                let up = if play.bottom == Side::White { 1 } else { -1 };
                let above = Square::new(square.file(), square.rank().wrapping_add_signed(up));
                let above = above.map(|square| Tile::of(play, square));
                glyphs::draw(&tile, above.as_ref(), theme, area, buffer);
            }
            None => letters::draw(&tile, look, area, buffer),
        }
        if square.file() == square.rank() {
            let (name, board) = (square.to_string(), geometry.board());
            buffer.set_string(area.x + area.width / 2, board.bottom(), &name[..1], Style::new());
            buffer.set_string(
                board.x - 2,
                area.y + (area.height - 1) / 2,
                &name[1..],
                Style::new(),
            );
        }
    }
}
