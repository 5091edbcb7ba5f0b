//! Tests pictures that are matched to a `tileset`, and `flips = false`.

use super::hardware::{Files, words};
use super::{color, noise, png, project_of, tiled, with_picture};
use crate::preview::Picture;

/// Draws four tiles: a blank one, and three of which the last two are equal.
fn tileset() -> Picture {
    let art = noise(2, &vec![vec![color(1), color(2), color(3)]; 2]);
    tiled(4, 1, |tile, x, y| if tile == 0 { 0 } else { art.at(8 * (tile / 2) + x, y) })
}

/// Draws the tileset's tile 2, its blank one, and its tile 1 mirrored.
fn screen() -> Picture {
    let tiles = tileset();
    tiled(3, 1, |cell, x, y| tiles.at([16 + x, x, 15 - x][cell], y))
}

#[test]
fn a_console_gets_every_tile_of_the_tileset_in_its_order() {
    let project = with_picture(&screen());
    project
        .write("set.png", png(&tileset()))
        .run("convert a.png -o a.2bpp --tileset set.png")
        .exits(0);
    let files = Files(project.path("a"));
    assert_eq!((files.read("tilemap"), files.read("attrmap")), (vec![2, 0, 1], vec![0, 0, 0x20]));
    assert_eq!((files.game_boy(3), files.counts()), (words(&screen()), (4, 1)));

    project
        .write("a.png", png(&tileset()))
        .run("convert a.png -o a.2bpp --tileset set.png --cell 16x8")
        .exits(0);
    assert_eq!(files.game_boy(4), words(&tileset()));
}

#[test]
fn our_own_outputs_keep_the_order_too_and_a_cell_with_no_tile_is_located() {
    let project = project_of(&screen(), "cell = [8, 8]\ncolors = 4\ntileset = 'set.png'", "bin");
    project.write("set.png", png(&tileset())).run("gen").exits(0);
    let index: serde_json::Value = serde_json::from_str(&project.read("out/index.json")).unwrap();
    assert_eq!(index["groups"][0]["sprites"][0]["frames"].as_array().unwrap().len(), 4);
    let shown = Picture::of(&project, "--map a/a");
    assert!(shown.pixels.iter().map(|&it| it == 0).eq(screen().pixels.iter().map(|&it| it == 0)));

    project.edit("assets.toml", "cell", "flips = false\ncell");
    project.run("gen").exits(1).says("`set.png` has no tile for 1 cell of `a`, at (16, 0)");
    project
        .edit("assets.toml", "[8, 8]", "[3, 8]")
        .run("gen")
        .exits(1)
        .says("does not divide into cells");
    project.edit("assets.toml", "set.png", "lost.png").run("gen").exits(1).says("lost.png");
}

#[test]
fn mirrored_tiles_are_kept_apart_on_request() {
    let tiles = tileset();
    let picture = tiled(2, 1, |cell, x, y| tiles.at([8 + x, 15 - x][cell], y));
    for (keys, count) in [("", 1), ("flips = false", 2)] {
        let project = project_of(&picture, &format!("cell = [8, 8]\ncolors = 4\n{keys}"), "bin");
        project.run("gen").exits(0);
        let index: serde_json::Value =
            serde_json::from_str(&project.read("out/index.json")).unwrap();
        assert_eq!(index["groups"][0]["sprites"][0]["frames"].as_array().unwrap().len(), count);
    }
}
