//! Tests that the board and the screens that `assets.toml` describes are the game's own, pixel for
//! pixel.

use std::process::Command;

use assets::board::PieceSet;
use game::{Input, Settings, TimeLimit};

use crate::*;

/// White runs low on time. Black's queen then takes a pawn with check, and White picks up the queen
/// while the debris still flies.
const PLAY: &str = "move e2e4; move c7c5; move d2d4; move c5d4; move d1d4; move d8c7; \
    wait 275000; move e4e5; move c7e5; wait 520; tap 105 135";

/// Plays the game up to the moment that one of the manifest's screens shows.
fn reach(screen: &str, theme: Theme) -> Simulation {
    let usual = themed(theme).settings;
    let (fen, settings, script) = match screen {
        "play" => (START, Settings { clock: TimeLimit::BLITZ, input: Input::Tap, ..usual }, PLAY),
        "promotion" => (
            PROMOTION,
            Settings { pieces: PieceSet::Fine, ..usual },
            "move b7a8; wait 500; down 45 120",
        ),
        "menu" => (START, usual, MENU),
        _ => panic!("no script leads to the screen `{screen}`; add one here"),
    };
    let position = fen.parse().unwrap();
    let mut simulation = Simulation::new(Setup { position, settings, ..Setup::default() });
    more(&mut simulation, script);
    simulation
}

#[test]
fn the_board_and_every_screen_are_the_games_in_every_theme() {
    let folder = tempfile::tempdir().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(["xtask", "snapshot"]).arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let prefix = format!("{}-screen-", Theme::DEFAULT.name());
    let files = std::fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name());
    let screens: Vec<String> = files
        .filter_map(|file| Some(file.to_str()?.strip_prefix(&prefix)?.replace(".png", "")))
        .collect();
    assert!(screens.len() >= 3, "{screens:?}");

    for &theme in Theme::ALL {
        let picture = |name: &str| folder.path().join(format!("{}-{name}.png", theme.name()));
        assert_shows(&Simulation::new(themed(theme)), &picture("board"));
        for screen in &screens {
            assert_shows(&reach(screen, theme), &picture(&format!("screen-{screen}")));
        }
    }
}
