//! Draws the terminal's screens. Without colour, characters carry everything that colours would.

mod board;
mod chat;
mod entrance;
mod glyphs;
mod letters;
mod lobby;
mod online;
mod panel;
mod sprites;
mod tile;
mod title;

use assets::Role;
use ratatui::buffer::Buffer;

pub use self::online::draw_online;
pub use self::title::draw_title;
use super::colors::Look;
use super::geometry::Geometry;
use super::play::Play;

pub fn draw(play: &Play, look: Look, buffer: &mut Buffer) {
    buffer.set_style(buffer.area, look.style(Role::PanelText, Role::Panel));
    let Some(geometry) = Geometry::fit(buffer.area, look) else {
        return board::draw_too_small(buffer);
    };
    board::draw(play, look, geometry, buffer);
    let between_players = panel::draw_players(play, look, geometry, buffer);
    panel::draw_moves(play, between_players, buffer);
    panel::draw_prompt(play, look, geometry, buffer);
}
