//! Builds ROMs with SDCC and GCC, runs them in PyBoy and mGBA, and compares their screens with the
//! previews.

use super::hardware::words;
use super::{bytes, color, noise, png, scene};
use crate::guides;
use crate::preview::Picture;
use crate::project::{Project, repository};

/// The colours in which previews show the first Game Boy's shades, and those in which PyBoy does.
const SHADES: [(u32, u8); 4] =
    [(0xC6DE_8CFF, 0xFF), (0x84A5_63FF, 0x99), (0x3961_39FF, 0x55), (0x0818_10FF, 0)];

fn shell(project: &Project, script: &str) {
    let programs = repository().join("xtask/tests/cli/consoles/programs");
    project.run_in_shell(&format!("set -e; PROGRAMS='{}'\n{script}", programs.display())).exits(0);
}

/// Runs a ROM for a few seconds, and returns its screen.
fn screen(project: &Project, rom: &str) -> Picture {
    let (width, script) = match rom.ends_with(".gba") {
        true => (240, r#"cc "$PROGRAMS/run_mgba.c" -o run_mgba -lmgba; ./run_mgba"#),
        false => (160, r#""$PYBOY_PYTHON" "$PROGRAMS/run_pyboy.py""#),
    };
    shell(project, &format!("{script} {rom} screen.raw"));
    let raw = bytes(project, "screen.raw");
    let pixels = raw
        .as_chunks()
        .0
        .iter()
        .map(|&[red, green, blue, _]| u32::from_be_bytes([red, green, blue, 255]));
    Picture { width, pixels: pixels.collect() }
}

/// Asserts that a screen shows the top left of a picture, to the five bits that a console has.
#[track_caller]
fn assert_shows(screen: &Picture, expected: &Picture, case: &str) {
    let (shown, wanted) = (words(screen), words(expected));
    for (index, word) in shown.iter().enumerate() {
        let (x, y) = (index % screen.width, index / screen.width);
        assert_eq!(*word, wanted[y * expected.width + x], "({x}, {y}) of {case}");
    }
}

/// Draws what the programs show of the scene: the map at its second step, the sprite's second frame
/// with its pivot at (50, 60), and perhaps the glyph in the first cell, in red on blue.
fn expected(project: &Project, theme: &str, has_text: bool) -> Picture {
    let mut picture = Picture::of(project, &format!("{theme} --map level/level --at-ms 100"));
    let hero = Picture::of(project, &format!("{theme} --sprite cast/hero --frame 1"));
    for (index, &pixel) in hero.pixels.iter().enumerate().filter(|(_, pixel)| **pixel != 0) {
        picture.pixels[(41 + index / 24) * picture.width + 38 + index % 24] = pixel;
    }
    for (x, y) in (0..64).map(|at| (at % 8, at / 8)).filter(|_| has_text) {
        let is_ink = scene::GLYPH.get(y).and_then(|row| row.get(x..=x)) == Some("#");
        picture.pixels[y * picture.width + x] = if is_ink { 0xFF00_00FF } else { 0x0000_FFFF };
    }
    picture
}

#[test]
#[ignore = "needs SDCC and PyBoy: `.ci/run consoles`"]
fn a_game_boy_color_shows_the_preview() {
    for (map_keys, output_keys) in [
        ("", "object_size = [8, 16]\nshare_frames = true"),
        ("reduce = true\nsubpalettes = 2", "split = true"),
    ] {
        let project = scene::project("gb", map_keys, output_keys);
        project.run("gen").exits(0);
        shell(
            &project,
            r#"for source in "$PROGRAMS/gb.c" $(find out -name '*.c'); do sdcc -msm83 --Werror -DCOLOR -Iout -c "$source"; done
            sdcc -msm83 -o game.ihx *.rel; makebin -Z -yC game.ihx game.gb"#,
        );
        assert_shows(&screen(&project, "game.gb"), &expected(&project, "Night", true), output_keys);
    }
}

#[test]
#[ignore = "needs SDCC and PyBoy: `.ci/run consoles`"]
fn the_first_game_boy_shows_the_preview() {
    let project = scene::project("gb", "", "share_frames = true");
    project.edit("assets.toml", "\n", "\ndisplay = 'dmg'\nthemes = 'Day'\n").run("gen").exits(0);
    shell(
        &project,
        r#"sdcc -msm83 --Werror -Iout "$PROGRAMS/gb.c" -o game.ihx; makebin -Z game.ihx game.gb"#,
    );
    let mut expected = expected(&project, "Day", false);
    for pixel in &mut expected.pixels {
        let (_, gray) = SHADES.into_iter().find(|(shown, _)| shown == pixel).unwrap();
        *pixel = u32::from_be_bytes([gray, gray, gray, 255]);
    }
    assert_shows(&screen(&project, "game.gb"), &expected, "dmg");
}

#[test]
#[ignore = "needs GCC for ARM, and mGBA: `.ci/run consoles`"]
fn a_game_boy_advance_shows_the_preview() {
    for (keys, output_keys, bits) in [("", "share_frames = true", 4), ("bpp = 8", "", 8)] {
        let project = scene::project("gba", keys, output_keys);
        project.edit("assets.toml", "pivot", &format!("{keys}\npivot")).run("gen").exits(0);
        let flags = format!(
            "-DBITS={bits} -std=c99 -Wall -Wextra -Werror -O2 -mcpu=arm7tdmi -ffreestanding -nostdlib"
        );
        shell(
            &project,
            &format!(
                r#"arm-none-eabi-gcc {flags} -Wl,--section-start=.init=0x8000000,-Ttext=0x80000C0 -Iout "$PROGRAMS/gba.c" -o game.elf
                arm-none-eabi-objcopy -O binary game.elf game.gba"#
            ),
        );
        assert_shows(&screen(&project, "game.gba"), &expected(&project, "Night", bits == 4), keys);
    }
}

#[test]
#[ignore = "needs SDCC, GCC for ARM, PyBoy and mGBA: `.ci/run consoles`"]
fn the_guides_roms_show_its_pictures() {
    let project = guides::followed_in_full("game-boy");
    for (rom, picture) in [("title.gb", "gb.png"), ("title.gba", "gba.png")] {
        assert_shows(&screen(&project, rom), &Picture::read(&project, picture), rom);
    }

    // No two tiles of this picture are equal, so they fill the first bank and go on in the second.
    let colors = |tile: usize| Vec::from_iter((0..4).map(|at| color(tile % 8 * 4 + at)));
    let picture = noise(20, &Vec::from_iter((0..360).map(colors)));
    project.write("title.png", png(&picture)).run("convert title.png -o gb/ --format gb").exits(0);
    shell(&project, "sdcc -msm83 gb/main.c -o gb/; makebin -Z -yC gb/main.ihx title.gb");
    assert_shows(&screen(&project, "title.gb"), &picture, "two banks");
}
