//! `cargo xtask preview` can be trusted: it is the game's own first screen.

use std::io::Cursor;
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
        let mut reader =
            png::Decoder::new(Cursor::new(std::fs::read(&path).unwrap())).read_info().unwrap();
        let mut preview = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut preview).unwrap();

        let panel = Simulation::new(Setup { theme, ..Setup::default() }).panel;
        let screen = panel.enlarged(1, |[r, g, b]| [r, g, b, u8::MAX]);
        assert!(preview == screen[..240 * 240].as_flattened(), "{}", theme.name());
    }
}
