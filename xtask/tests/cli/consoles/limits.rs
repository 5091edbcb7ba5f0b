//! Tests that what a console cannot show is an error, which says where and what to do.

use super::{color, noise, planted, png, project_of, scene, tiled, with_picture};
use crate::preview::Picture;
use crate::project::{Project, places};

/// Asserts that a command fails with one finding, which is at `place` and says each of `texts`.
#[track_caller]
fn refused(project: &Project, command: &str, place: &str, texts: &[&str]) {
    let findings = project.findings(command, 1);
    assert_eq!(places(&findings), [place]);
    let rendered = findings[0]["rendered"].as_str().unwrap();
    assert!(texts.iter().all(|text| rendered.contains(text)), "{rendered}");
}

/// Draws different tiles in four greys.
fn different(columns: usize, rows: usize) -> Picture {
    noise(columns, &vec![vec![0xFF, 0x5555_55FF, 0xAAAA_AAFF, !0]; columns * rows])
}

#[test]
fn a_crowded_tile_is_drawn_with_its_cheapest_merge() {
    let picture = tiled(2, 1, |tile, x, y| match (tile, x, y) {
        (1, 3, 3) => 0xF700_00FF,
        _ => [0xFF, 0xFF00_00FF, 0x00FF_00FF, !0][x / 2],
    });
    let run = with_picture(&picture).run("convert a.png -o a.2bpp").exits(1);
    insta::assert_snapshot!(run.stderr);
}

#[test]
fn too_many_palettes_say_how_many_would_do() {
    let picture = noise(
        9,
        &Vec::from_iter((0..9).map(|tile| Vec::from_iter((0..4).map(|at| color(4 * tile + at))))),
    );
    let texts =
        ["takes 9 palettes of 4 colours, and may have 8", "1 tile must change", "`reduce = true`"];
    refused(&project_of(&picture, "", "gb"), "gen", "palettes a.png:1:1", &texts);
    refused(
        &project_of(&picture, "subpalettes = 2", "gba"),
        "gen",
        "palettes a.png:1:1",
        &["set `subpalettes = 3`"],
    );
    refused(
        &project_of(&picture, "subpalettes = 9", "gb"),
        "gen",
        "limit assets.toml:5:15",
        &["has 8 palettes of 4"],
    );
    let own = project_of(&picture, "cell = [8, 8]\nbpp = 2\nsubpalettes = 8", "rust");
    refused(&own, "gen", "palettes assets.toml:7:15", &["set `subpalettes = 9`", "of `a`"]);
}

#[test]
fn too_many_tiles_name_the_first_with_no_room() {
    for (flags, [columns, rows], text) in [
        ("gb --display dmg", [20, 13], "takes 260 different tiles, and the Game Boy holds 256\n"),
        ("gb", [27, 19], "the first with no room is at (208, 144)"),
        ("gba", [32, 33], "holds 1024"),
        ("gba --bpp 8", [32, 32], "holds 992"),
    ] {
        let project = with_picture(&different(columns, rows));
        refused(
            &project,
            &format!("convert a.png -o out/ --format {flags}"),
            "limit a.png:1:1",
            &[text],
        );
    }
}

#[test]
fn a_map_larger_than_the_hardwares_must_be_streamed() {
    for (format, columns) in [("gb", 33), ("gba", 65)] {
        let project = project_of(&different(columns, 1), "", format);
        refused(
            &project,
            "gen",
            "limit a.png:1:1",
            &[&format!("is {columns} x 1 tiles"), "`streamed = true`"],
        );
        project.append("assets.toml", "streamed = true").run("gen").exits(0);
    }
}

#[test]
fn parallax_needs_a_background_of_its_own() {
    let with_parallax = |format: &str| {
        let project = scene::project(format, "", "");
        project.edit("level.tmx", r#"name="things""#, r#"name="things" parallaxx="0.5""#);
        project
    };
    refused(
        &with_parallax("gb"),
        "gen",
        "limit level.tmx:5:14",
        &["takes 2 backgrounds, and the Game Boy Color has 1"],
    );
    let project = with_parallax("gba");
    project.run("gen").exits(0);
    assert!(project.read("out/assets.h").contains("#define ASSETS_LEVEL_LEVEL_1_PARALLAX_X 128\n"));
}

#[test]
fn sprites_are_held_to_the_limits_on_objects() {
    let three = |columns: usize, rows: usize| {
        noise(columns, &vec![vec![0, color(1), color(2)]; columns * rows])
    };
    for (picture, flags, code, text) in [
        (
            three(11, 1),
            "--cell 88x8",
            "limit",
            "takes 11 objects side by side, and the Game Boy Color shows 10",
        ),
        (three(6, 7), "--cell 48x56", "limit", "takes 42 objects"),
        (three(1, 1), "--pivot 200,0", "limit", "more than 127 pixels from its pivot"),
        (three(20, 13), "--cell 8x8 --display dmg", "limit", "frame 256 of `a` has no room"),
        (different(2, 1), "--cell 8x8", "palettes", "object 2, at (0, 0) of frame 1 of `a`"),
    ] {
        let command = format!("convert a.png -o a.2bpp {flags}");
        refused(&with_picture(&picture), &command, &format!("{code} a.png:1:1"), &[text]);
    }
    with_picture(&three(20, 13))
        .run("convert a.png -o a.2bpp --cell 8x8 --display dmg --streamed")
        .exits(0);
}

#[test]
fn keys_that_do_not_fit_are_refused() {
    for (keys, format, place, text) in [
        ("cell = [8, 8]\nsubpalettes = 2", "rust", "missing assets.toml:6:15", "needs `bpp`"),
        ("cell = [8, 8]\nreduce = true", "rust", "value assets.toml:6:10", "without `subpalettes`"),
        ("cell = [8, 8]\nflatten = true", "rust", "value assets.toml:6:11", "a console's output"),
        ("subpalettes = 2\nbpp = 16", "gba", "value assets.toml:6:7", "1, 2, 4 or 8"),
        ("subpalettes = 2\nbpp = 8", "gba", "value assets.toml:6:7", "one palette of 8 bits"),
        ("bpp = 4", "gb", "value assets.toml:5:7", "has 2 bits a pixel"),
    ] {
        refused(&project_of(&planted(0), keys, format), "gen", place, &[text]);
    }
    let project = project_of(&planted(0), "flips = true", "gb");
    project.edit("assets.toml", "\n", "\ndisplay = 'dmg'\n");
    refused(&project, "gen", "value assets.toml:6:9", &["cannot flip"]);
    project.edit("assets.toml", "'dmg'", "'mono'");
    refused(&project, "gen", "value assets.toml:9:10", &["`display = \"dmg\"` for the Game Boy"]);

    project.write("b.png", png(&planted(0)));
    project.run("convert b.png -o b.h --reduce").exits(2).says("a `c` file holds none");
    project
        .run("convert b.png -o b.2bpp --reduce --cell 8x8")
        .exits(2)
        .says("`--cell` makes sprites");
    project.run("convert b.png -o b.8bpp").exits(2).says("for tiles of 4 bits");
    project.run("convert b.png -o b.8bpp --bpp 8").exits(0);
    project.run("convert b.png -o b.gba").exits(2).says("ends in .4bpp, .h or .png");
    project.run("convert b.png -o b.4bpp --display dmg").exits(2).says("cannot be for dmg");
    project
        .run("convert b.png -o b.2bpp --object-size 16x16")
        .exits(1)
        .says("its sizes are: 8 x 8, 8 x 16");
}

#[test]
fn what_a_console_has_no_table_for_is_named() {
    let project = scene::project("gba", "", "");
    let object = r#"<objectgroup name="o"><object id="1" type="sign" x="8" y="8"><properties>
        <property name="words" value="Hi"/><property name="coins" type="int" value="300"/></properties></object></objectgroup>"#;
    project.edit("level.tmx", "</map>", &format!("{object}</map>"));
    project.run("gen").exits(0).says("leaves out of group `level`: property `words`\n");
    assert!(
        project.read("out/assets.h").contains("uint16_t assets_level_level_object_sign_coins[1]")
    );
}

#[test]
fn contrast_is_checked_in_the_consoles_colours() {
    let project = Project::small_as("gb", "");
    project.run("gen").exits(0);
    // The darker blue of the theme Night has the same shade as black.
    project.edit("assets.toml", "\n", "\ndisplay = 'dmg'\n").run("gen").exits(1).says("#081810");
}
