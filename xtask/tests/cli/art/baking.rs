//! Tests when pixels are stored as a panel's own codes, even though no `bake` key asks for it.

use super::{packed, png};
use crate::project::Project;

#[test]
fn convert_bakes_for_any_panel_that_is_named() {
    // White comes first, so as indices the picture is inverted.
    let picture = png("WR");
    for (flags, bytes) in [
        ("--display mono", &[0b1000_0000][..]),
        ("--display mono --bpp 1", &[0b1000_0000]),
        ("--display gray4", &[0xF5]),
        ("--display rgb332", &[0xFF, 0xE0]),
        ("--display rgb888", &[0xFF, 0xFF, 0xFF, 0xFF, 0, 0]),
        ("--display acep7", &[0x14]),
        ("--layout pages", &[1, 0]),
        ("--layout pages --bpp 1", &[1, 0]),
    ] {
        assert_eq!(packed(&picture, flags), bytes, "{flags}");
    }
    assert_eq!(packed(&png("WRBK"), "--display mono --bpp 1"), [0b1000_0000]);
}

#[test]
fn convert_can_be_told_not_to() {
    let picture = png("WR");
    for (flags, bytes) in [
        ("--display rgb565", &[0b0100_0000][..]),
        ("--display mono --no-bake", &[0b0100_0000]),
        ("--display gray4 --no-bake --bpp 2", &[0b0001_0000]),
        ("--layout pages --no-bake", &[0, 1]),
        ("--display mono --bpp 16", &[0xFF, 0xFF, 0, 0]),
    ] {
        assert_eq!(packed(&picture, flags), bytes, "{flags}");
    }
    let project = Project::empty();
    project.write("s.png", picture);
    project.run("convert s.png -o s.bin --display gray4 --bpp 2").exits(2).says("`--no-bake`");
}

#[test]
fn pages_in_a_manifest_are_lit_where_the_art_is_light() {
    for (display, keys, bytes) in [
        ("mono", "", [0b11, 0b01]),
        ("rgb565", "", [0b11, 0b01]),
        ("mono", "bake = false", [0b00, 0b10]),
    ] {
        let project = Project::empty();
        let manifest = format!(
            "version = 1\ndisplay = '{display}'\n[[sprites]]\nname = 'g'\nfiles = 's.png'\n\
             [[outputs]]\nformat = 'bin'\npath = 'out'\nlayout = 'pages'\n{keys}"
        );
        project.write("assets.toml", manifest).write("s.png", png("WW WK"));
        project.write("palettes/p.hex", "ffffff\n000000").run("gen").exits(0);
        assert_eq!(project.files("out")["g.bin"], bytes, "{display} {keys}");
    }
}

#[test]
fn coverage_stays_a_shape() {
    assert_eq!(packed(&png("K."), "--display mono --alpha only --alpha-bpp 1"), [0b1000_0000]);
    assert_eq!(packed(&png("K."), "--layout pages"), [1, 0]);
}
