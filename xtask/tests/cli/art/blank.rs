//! Tests the `blank` finding, for art that has ink in its source and none in an output.

use super::{png, with_group};
use crate::image_files::rgba_png;
use crate::project::{Project, places};

/// Converts a picture, and returns the level of its `blank` finding, or "" if there is none.
fn verdict(picture: &[u8], arguments: &str) -> String {
    let project = Project::empty();
    let run = project.write("s.png", picture).run(&format!("convert s.png -o {arguments}"));
    let level = ["error", "warning"]
        .into_iter()
        .find(|level| run.stderr.contains(&format!("{level}[blank]")));
    run.exits(i32::from(level == Some("error")));
    level.unwrap_or_default().to_owned()
}

#[test]
fn what_a_panel_shows_nothing_of_is_refused() {
    for (rows, display, is_lost) in [
        ("K.", "mono", true),
        ("B.", "mono", true),
        ("RB", "mono", true),
        ("B", "mono", true),
        ("W.", "bwr", true),
        ("W.", "mono", false),
        ("WK", "mono", false),
        ("K", "mono", false),
        (".", "mono", false),
        ("R.", "gray4", false),
        ("K.", "rgb332", false),
    ] {
        for flags in ["", "--colors display", "--bpp 16 --no-bake --alpha cut"] {
            let is_kept_as_drawn = flags.contains("no-bake") && matches!(rows, "K." | "W.");
            let found = verdict(&png(rows), format!("s.h --display {display} {flags}").trim());
            assert_eq!(
                found == "error",
                is_lost && !is_kept_as_drawn,
                "{rows} on {display} {flags}"
            );
        }
    }
}

#[test]
fn a_black_shape_that_reaches_the_program_is_only_warned_of() {
    assert_eq!(verdict(&png("K."), "s.rs --display mono"), "warning");
    assert_eq!(verdict(&png("B."), "s.h --display mono --layout xbm"), "warning");
    assert_eq!(verdict(&png("B."), "s.rs --display mono"), "error");
}

#[test]
fn a_one_bit_layout_is_held_to_it_whatever_the_display() {
    for layout in ["xbm", "arduboy", "pages"] {
        assert_eq!(verdict(&png("RB"), &format!("s.h --layout {layout}")), "error", "{layout}");
        assert_eq!(verdict(&png("RW"), &format!("s.h --layout {layout}")), "", "{layout}");
    }
}

#[test]
fn one_frame_of_several_is_named_unless_it_was_plain() {
    let project = Project::empty();
    project.write("s.png", png("WKBBRB"));
    let run = project.run("convert s.png -o s.h --display mono --cell 2x1");
    run.exits(1).says("mono leaves frame 2 of `s` blank");
    assert_eq!(verdict(&png("WKBB"), "s.h --display mono --cell 2x1"), "");
}

#[test]
fn alpha_that_is_cut_or_rounded_away_is_refused() {
    let faint = rgba_png(2, &[0xFF00_00FF, 0xFF00_0020]);
    for flags in ["--alpha cut", "--alpha keep --alpha-bpp 2", "--alpha only --alpha-bpp 2"] {
        assert_eq!(verdict(&faint, &format!("s.h --cell 1x1 {flags}")), "error", "{flags}");
        assert_eq!(verdict(&faint, &format!("s.h {flags}")), "", "{flags}");
    }
    let project = with_group(&faint, "cell = [1, 1]\nalpha = 'cut'");
    project.run("gen").exits(1).says("frame 1 of `s` is too faint").says("`alpha_threshold`");
}

#[test]
fn a_dark_sprite_on_a_known_light_ground_is_not_blank_unless_it_is_baked() {
    let project = Project::small();
    project
        .edit("assets.toml", "version = 1", "version = 1\ndisplay = 'mono'")
        .write("art/kite.txt", ".o");
    project.edit("assets.toml", "sky = \"blue\"", "sky = 1").edit("assets.toml", "\"rust\"", "'c'");
    let blanks = || {
        places(&project.findings("check", 0)).into_iter().filter(|place| place.starts_with("blank"))
    };
    assert_eq!(blanks().count(), 0);
    project.append("assets.toml", "bake = true\n");
    assert_eq!(Vec::from_iter(blanks()), ["blank art/kite.txt:1:1"]);
}

/// Makes a project whose map has the layers `ground` and `top`, each one tile of this sheet.
fn two_layers(sheet: &[u8], settings: &str, keys: &str) -> Project {
    let layer = |name: &str, tile: u8| {
        format!(
            r#"<layer name="{name}" width="1" height="1"><data encoding="csv">{tile}</data></layer>"#
        )
    };
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="1">
        <tileset firstgid="1" name="set" tilewidth="2" tileheight="1"><image source="s.png"/></tileset>
        {}{}</map>"#,
        layer("ground", 1),
        layer("top", 2)
    );
    let project = Project::empty();
    let manifest = format!(
        "version = 1\n{settings}\n[[maps]]\nname = 'g'\nfiles = 'm.tmx'\ncolors = 8\n{keys}"
    );
    project.write("assets.toml", manifest).write("m.tmx", map).write("s.png", sheet);
    project
}

#[test]
fn a_layer_is_held_to_it_too() {
    let faint = rgba_png(4, &[0xFFFF_FFFF, 0xFF, 0xFF00_0040, 0]);
    two_layers(&faint, "", "").run("check").exits(0);
    two_layers(&faint, "", "alpha = 'cut'")
        .run("check")
        .exits(1)
        .says("layer `top` of `m` is too faint");
    two_layers(&png("WKB."), "display = 'mono'", "")
        .run("check")
        .exits(1)
        .says("leaves layer `top` of `m` blank");
    two_layers(&png("BBW."), "display = 'mono'", "").run("check").exits(0);
}
