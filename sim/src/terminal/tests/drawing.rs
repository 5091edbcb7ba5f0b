//! Tests how the board is drawn, in terminals of each size and range of colours.

use assets::Role;
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use embedded_graphics::prelude::Point;

use super::*;

#[test]
fn a_large_terminal_shows_the_real_sprite_in_the_themes_colours() {
    let (play, area) = (start(START, Settings::default()), Rect::new(0, 0, 140, 59));
    let knight = assets::pieces::KNIGHT.image(assets::pieces::Skin::Black, Theme::Slate);
    let expected = |x: u16, y: u16| {
        let color = knight
            .pixel(Point::new(x.into(), y.into()))
            .unwrap_or(Theme::Slate.color(Role::DarkSquare));
        let color = Rgb888::from(color);
        Color::Rgb(color.r(), color.g(), color.b())
    };
    let buffer = drawn(&play, SLATE, area);
    for at in Rect::new(0, 0, 14, 7).positions() {
        let cell = &buffer[(16 + at.x, at.y)];
        assert_eq!(
            (cell.symbol(), cell.fg, cell.bg),
            ("▀", expected(at.x, 2 * at.y), expected(at.x, 2 * at.y + 1))
        );
    }
    assert!(
        drawn(&play, Look { is_ascii: true, ..SLATE }, area)
            .content
            .iter()
            .all(|cell| cell.symbol().is_ascii())
    );
}

#[test]
fn at_every_size_a_piece_is_a_sprite_that_fills_its_square_or_a_character_in_a_small_one() {
    let play = start(START, Settings::default());
    for (width, height) in (68..160)
        .step_by(4)
        .flat_map(|width| (19..70).step_by(4).map(move |height| (width, height)))
    {
        let area = Rect::new(0, 0, width, height);
        let queen = |look: Look| {
            Geometry::fit(area, look).unwrap().square("d8".parse().unwrap(), Side::White)
        };
        assert_eq!(queen(PLAIN).width, 5);
        let (place, buffer) = (queen(SLATE), drawn(&play, SLATE, area));
        if width < 100 || height < 35 {
            assert_eq!((place.width, buffer[(place.x + 2, place.y)].symbol()), (5, "♛"));
            continue;
        }
        let square = buffer[(place.x, place.bottom() - 1)].bg;
        let has_ink = |column: &Rect| {
            column.positions().any(|at| [buffer[at].fg, buffer[at].bg] != [square; 2])
        };
        assert!(4 * place.columns().filter(has_ink).count() >= 3 * usize::from(place.width));
    }
}

#[test]
fn in_ascii_a_moves_mark_stays_on_its_squares_colour() {
    let mut play = start(START, Settings::default());
    press(&mut play, "\n");
    let look = Look { is_ascii: true, ..SLATE };
    let buffer = drawn(&play, look, SMALL);
    for square in ["e3", "e4"] {
        let place =
            Geometry::fit(SMALL, look).unwrap().square(square.parse().unwrap(), Side::White);
        let mark = &buffer[(place.x + 2, place.y)];
        assert_eq!((mark.symbol(), mark.bg), ("*", buffer[(place.x, place.y + 1)].bg));
        assert_ne!(mark.fg, mark.bg);
    }
}

#[test]
fn in_256_colours_woods_squares_are_brown() {
    let (play, look) =
        (start(START, Settings::default()), Look { theme: Some(Theme::Wood), ..SLATE });
    for area in [SMALL, Rect::new(0, 0, 140, 59)] {
        let mut buffer = drawn(&play, look, area);
        Colors::Ansi256(Default::default()).reduce(&mut buffer);
        for square in ["h4", "h5"] {
            let place =
                Geometry::fit(area, look).unwrap().square(square.parse().unwrap(), Side::White);
            let Color::Indexed(index) = buffer[place.as_position()].bg else {
                panic!("not reduced")
            };
            let anstyle::RgbColor(r, g, b) =
                anstyle_lossy::xterm_to_rgb(index.into(), Default::default());
            assert!(r > g && g > b, "{square} is {r}, {g}, {b}");
        }
    }
}

#[test]
fn no_size_is_too_odd_to_draw() {
    let play = start(START, Settings::default());
    for (width, height) in
        [(0, 0), (1, 1), (67, 19), (68, 18), (84, 27), (100, 35), (156, 67), (300, 20)]
    {
        let buffer = drawn(&play, SLATE, Rect::new(0, 0, width, height));
        let all: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
        assert_eq!(
            all.contains("White to move"),
            width >= 68 && height >= 19,
            "{width} x {height}"
        );
    }
}

#[test]
fn a_colour_becomes_the_nearest_of_256() {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 2, 1));
    buffer[(0, 0)].set_fg(Color::Rgb(255, 89, 82)).set_bg(Color::Rgb(49, 48, 49));
    Colors::Ansi256(Default::default()).reduce(&mut buffer);
    let pens: Vec<_> = buffer.content.iter().map(|cell| (cell.fg, cell.bg)).collect();
    assert_eq!(pens, [(Color::Indexed(203), Color::Indexed(236)), (Color::Reset, Color::Reset)]);
}

#[test]
fn in_256_colours_every_theme_keeps_its_squares_letters_and_marks_apart() {
    // This leaves a last move, a held piece, its moves and a capture on the board.
    let mut play = start("4k3/8/8/8/3q4/8/8/R3K3 b", Settings::default());
    let board = Geometry::fit(SMALL, PLAIN).unwrap();
    let click = |play: &mut Play, square: &str| {
        let area = board.square(square.parse().unwrap(), play.bottom);
        drag(play, [area.x, area.y], [area.x, area.y]);
    };
    for square in ["d4", "d2", "e1"] {
        click(&mut play, square);
    }
    assert_eq!(moves(&play), "Qd2+");
    for &theme in Theme::ALL {
        let mut buffer = drawn(&play, Look { theme: Some(theme), ..SLATE }, SMALL);
        Colors::Ansi256(Default::default()).reduce(&mut buffer);
        for cell in buffer.content.iter().filter(|cell| ![" ", "▀"].contains(&cell.symbol())) {
            assert_ne!(cell.fg, cell.bg, "{theme:?}: {}", cell.symbol());
        }
        let shade = |square: &str| {
            buffer[board.square(square.parse().unwrap(), play.bottom).as_position()].bg
        };
        assert_ne!(shade("h4"), shade("h5"), "{theme:?}");
    }
}

#[test]
fn at_80_by_24_the_pieces_are_unicode_in_their_sides_colours() {
    let (play, area) = (start(START, Settings::default()), Rect::new(0, 0, 80, 24));
    let buffer = drawn(&play, SLATE, area);
    let geometry = Geometry::fit(area, SLATE).unwrap();
    for (square, glyph, level) in [("e1", "♚", 255), ("b8", "♞", 0)] {
        let place = geometry.square(square.parse().unwrap(), Side::White);
        let cell = &buffer[(place.x + 2, place.y)];
        assert_eq!((cell.symbol(), cell.fg), (glyph, Color::Rgb(level, level, level)));
    }
}
