//! Tests that `cargo xtask preview` shows the game's own first screen.

use std::process::Command;

use crate::*;

#[test]
fn every_themes_preview_is_the_top_of_the_first_screen() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.png");
    for &theme in Theme::ALL {
        let mut cargo = Command::new(env!("CARGO"));
        let output =
            cargo.args(["xtask", "preview"]).arg(&path).arg(theme.name()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let first = Simulation::new(themed(theme));
        assert!(is_screen(&path, 240, &first), "{}", theme.name());
    }
}
