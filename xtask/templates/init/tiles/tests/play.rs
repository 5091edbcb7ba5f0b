//! Plays the level by script, and compares the screen with the pictures in `snapshots`.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use meadow::assets::{Color, PixelBuffer, Theme};
use meadow::{Buttons, Game, HEIGHT, WIDTH};

const RIGHT: Buttons = Buttons { left: false, right: true, jump: false };
/// No move of a script takes this many steps.
const PATIENCE: usize = 600;

#[test]
fn the_level_can_be_won() {
    let mut game = Game::default();
    compare(&game, Theme::Day, "start");
    for x in [44, 100, 154] {
        leap_from(x, &mut game);
    }
    compare(&game, Theme::Night, "night");
    for x in [200, 250, 282, 335, 395, 440] {
        leap_from(x, &mut game);
    }
    hold(RIGHT, &mut game, |game| game.has_won);
    assert_eq!(game.coins, 5);
    compare(&game, Theme::Day, "won");
}

#[test]
fn a_wall_stops_the_hero_and_water_sends_them_back() {
    let mut game = Game::default();
    let start = game.place();
    (0..PATIENCE).for_each(|_| game.step(RIGHT));
    assert_eq!(game.place(), Point::new(113, start.y));

    leap_from(113, &mut game);
    hold(RIGHT, &mut game, |game| game.place().x >= 163);
    hold(Buttons::default(), &mut game, |game| game.place() == start);
}

fn hold(buttons: Buttons, game: &mut Game, is_done: impl Fn(&Game) -> bool) {
    for _ in 0..PATIENCE {
        if is_done(game) {
            return;
        }
        game.step(buttons);
    }
    panic!("the hero is stuck at {}", game.place());
}

/// Runs to a place, and jumps on from there.
fn leap_from(x: i32, game: &mut Game) {
    hold(RIGHT, game, |game| game.place().x >= x && game.is_standing());
    game.step(Buttons { jump: true, ..RIGHT });
    hold(RIGHT, game, Game::is_standing);
}

/// It draws in strips, as firmware with little memory would.
fn screenshot(game: &Game, theme: Theme) -> Vec<u8> {
    let mut screen = vec![Color::BLACK; WIDTH * HEIGHT];
    for (top, strip) in (0..).step_by(12).zip(screen.chunks_mut(12 * WIDTH)) {
        game.draw(theme, &mut PixelBuffer::new(strip, WIDTH).at(Point::new(0, top)));
    }
    screen
        .into_iter()
        .map(Rgb888::from)
        .flat_map(|color| [color.r(), color.g(), color.b()])
        .collect()
}

fn compare(game: &Game, theme: Theme, name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.png"));
    let drawn = screenshot(game, theme);
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        let mut encoder =
            png::Encoder::new(File::create(&path).unwrap(), WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&drawn).unwrap();
    }
    let mut saved = vec![0; drawn.len()];
    let decoder = png::Decoder::new(Cursor::new(fs::read(&path).unwrap()));
    decoder.read_info().unwrap().next_frame(&mut saved).unwrap();
    assert!(drawn == saved, "the screen differs from {}", path.display());
}
