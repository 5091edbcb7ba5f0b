//! Draws the title screen: some pieces, the settings and the keys.

use assets::Role;
use assets::board::Shade;
use chess::{Kind, Piece, Side};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::sprites;
use super::tile::Tile;
use crate::terminal::colors::Look;
use crate::terminal::title::{Row, Title};

const PIECES: [Piece; 4] = [
    Piece { side: Side::White, kind: Kind::King },
    Piece { side: Side::White, kind: Kind::Queen },
    Piece { side: Side::Black, kind: Kind::Knight },
    Piece { side: Side::Black, kind: Kind::Rook },
];
const SQUARE_WIDTH: u16 = 16;
const SQUARE_HEIGHT: u16 = 8;

pub fn draw_title(title: &Title, look: Look, buffer: &mut Buffer) {
    let screen = buffer.area;
    buffer.set_style(screen, look.style(Role::PanelText, Role::Panel));
    let lines = lines(title, look);
    let banner_width = SQUARE_WIDTH * PIECES.len() as u16;
    let has_room =
        screen.width >= banner_width && screen.height > SQUARE_HEIGHT + lines.len() as u16;
    let theme = look.theme.filter(|_| look.can_draw_sprites() && has_room);
    let banner_height = if theme.is_some() { SQUARE_HEIGHT + 1 } else { 0 };
    let whole = screen.centered_vertically(Constraint::Length(banner_height + lines.len() as u16));

    if let Some(theme) = theme {
        let left = (screen.width - banner_width) / 2;
        for (piece, index) in PIECES.into_iter().zip(0..) {
            let shade = if index % 2 == 0 { Shade::Dark } else { Shade::Light };
            let tile = Tile { shade, piece: Some(piece), mark: None, has_cursor: false };
            let area = Rect::new(left + index * SQUARE_WIDTH, whole.y, SQUARE_WIDTH, SQUARE_HEIGHT);
            sprites::draw(&tile, theme, look.pieces, area, buffer);
        }
    }
    for (line, row) in lines.into_iter().zip(whole.rows().skip(banner_height.into())) {
        line.centered().render(row, buffer);
    }
}

fn lines(title: &Title, look: Look) -> Vec<Line<'static>> {
    let mut lines = vec![Line::styled("C H E S S", Style::new().bold()), Line::default()];
    let highlight = look.highlight();
    let setting = |row: Row, name: &str, value: &str| match row == title.row {
        true => Line::from(vec![
            format!("{name}  ").into(),
            Span::styled(format!(" < {value:^12} > "), highlight),
        ]),
        false => format!("{name}     {value:^12}   ").into(),
    };
    for &row in Row::ALL {
        match row {
            Row::Level => {
                let level = title.settings.opponent.map_or("Two players", |level| level.name());
                lines.push(setting(row, "Level", level));
            }
            Row::Clock => lines.push(setting(row, "Clock", &title.settings.clock.to_string())),
            Row::Online if row == title.row => {
                lines
                    .extend([Line::default(), Span::styled(" [ PLAY ONLINE ] ", highlight).into()]);
            }
            Row::Online => lines.extend([Line::default(), "PLAY ONLINE".into()]),
        }
    }
    lines.extend([Line::default(), "Arrows choose   Enter play   q quit".into()]);
    lines.push("c create a room   j join a room".into());
    lines
}
