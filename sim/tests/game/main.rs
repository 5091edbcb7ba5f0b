//! The whole game, played by touch on a model of its panel.

mod clocks;
mod command_line;
mod drawing;
mod emulator;
mod feel;
mod gestures;
mod menu;
mod opponent;
mod overwriting;
mod preview;
mod review;
mod screens;
mod uci;

use std::io::Cursor;
use std::path::Path;

use assets::Theme;
use embedded_graphics::prelude::OriginDimensions;
use game::Setup;
use sim::Simulation;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// White's pawn can promote on b8, or by taking the rook on a8.
const PROMOTION: &str = "r7/1P5k/8/8/8/8/6p1/3K4 w - - 0 1";
const FOOLS_MATE: &str = "move f2f3; move e7e5; move g2g4; move d8h4";
const ITALIAN: &str = "move e2e4; move e7e5; move g1f3; move b8c6; move f1c4; move g8f6; move f3g5; \
    move d7d5; move e4d5; move f6d5; move g5f7; move e8f7";
const NEW_GAME: &str = "tap 60 304";
const RESIGN: &str = "tap 180 304";
const MENU: &str = "tap 215 272";
const UNDO: &str = "tap 120 304";
const MOVE_LIST: &str = "tap 200 248";
const PIECES: &str = "tap 160 15";
const OPPONENT: &str = "tap 160 50";
const SIDE: &str = "tap 160 85";
const CLOCK: &str = "tap 160 120";
const THEME: &str = "tap 160 155";
const SOUND: &str = "tap 160 190";
const INPUT: &str = "tap 160 225";
const TAKE_BACK: &str = "tap 60 265";
const FREE_BOARD: &str = "tap 180 265";
const DONE: &str = "tap 120 300";

fn themed(theme: Theme) -> Setup {
    Setup { settings: game::Settings { theme, ..Default::default() }, ..Setup::default() }
}

/// Plays commands that are separated by semicolons.
fn play(fen: &str, script: &str) -> Simulation {
    play_with(Setup { position: fen.parse().unwrap(), ..themed(Theme::Slate) }, script)
}

/// Returns the setup that [`play`] uses, after a change to its settings.
fn changed(fen: &str, change: impl FnOnce(&mut game::Settings)) -> Setup {
    let mut setup = Setup { position: fen.parse().unwrap(), ..themed(Theme::Slate) };
    change(&mut setup.settings);
    setup
}

fn play_with(setup: Setup, script: &str) -> Simulation {
    let mut simulation = Simulation::new(setup);
    more(&mut simulation, script);
    simulation
}

/// Plays more commands, and returns how many bytes they sent to the panel.
fn more(simulation: &mut Simulation, script: &str) -> u64 {
    let before = simulation.panel.bytes_sent();
    simulation.play("test", &script.replace(';', "\n")).unwrap();
    simulation.panel.bytes_sent() - before
}

/// Returns the pixels of a square, on a board that has White at the bottom.
fn square(simulation: &Simulation, name: &str) -> Vec<assets::Color> {
    let square: chess::Square = name.parse().unwrap();
    let (left, top) = (30 * usize::from(square.file()), 30 * usize::from(7 - square.rank()));
    let width = simulation.panel.size().width as usize;
    let rows = simulation.panel.pixels().chunks(width).skip(top).take(30);
    rows.flat_map(|row| row[left..left + 30].to_vec()).collect()
}

/// Finds the first pixel, as `(x, y)`, at which a picture from `cargo xtask` differs from the
/// simulator's screen. A picture of the board alone is compared with the top of the screen.
fn first_difference(picture: &Path, simulation: &Simulation) -> Option<(usize, usize)> {
    let mut reader =
        png::Decoder::new(Cursor::new(std::fs::read(picture).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let png::OutputInfo { width, height, .. } = reader.next_frame(&mut pixels).unwrap();
    let side = 8 * assets::board::CELL;
    assert!([(240, 320), (side, side)].contains(&(width, height)), "{}", picture.display());

    let (width, margin) = (width as usize, (240 - width as usize) / 2);
    let screen = simulation.panel.enlarged(1, |[r, g, b]| [r, g, b, u8::MAX]);
    let points = (0..).map(|index| (index % width + margin, index / width + margin));
    let mut pairs = pixels.chunks(4).zip(points);
    pairs.find(|(pixel, (x, y))| *pixel != screen[240 * y + x]).map(|(_, point)| point)
}

#[track_caller]
fn assert_shows(simulation: &Simulation, picture: &Path) {
    if let Some(point) = first_difference(picture, simulation) {
        panic!("{} differs from the game's screen, first at {point:?}", picture.display());
    }
}
