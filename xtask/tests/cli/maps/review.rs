//! Tests maps in `preview`, `report`, `diff`, `--watch` and contrast rules.

use super::*;
use crate::diff::{committed, diff, headings};
use crate::watch::Watcher;

#[test]
fn the_sheet_and_the_report_show_each_map() {
    let project = grids::rooms();
    let has_object = |arguments| Picture::of(&project, arguments).pixels.contains(&0xFF00_FFFF);
    assert!(has_object("--sheet") && has_object("--group rooms") && !has_object("--group tiles"));
    project.run("report r.html").exits(0);
    assert_eq!(project.read("r.html").matches("alt=\"rooms/hall, 6x2\"").count(), 2);
    project.run("preview p.png --map rooms/hal").exits(1).says("did you mean `rooms/hall`");
}

#[test]
fn diff_says_what_changed_in_a_map_and_nothing_if_nothing_did() {
    let project = committed(editors::objects());
    assert_eq!(headings(&diff(&project).0), [""; 0]);
    project.edit("m.tmx", ">1,2<", ">2,2<").edit("m.tmx", "x=\"2\" y=\"1\"", "x=\"0\" y=\"1\"");
    let (summary, pictures) = diff(&project);
    assert!(summary.contains("Layer ground: 1 cell changed"), "{summary}");
    assert!(
        summary.contains("before: object at") && summary.contains("now: object at"),
        "{summary}"
    );
    assert_eq!(
        pictures,
        ["after", "before", "difference"].map(|when| format!("map-g-m-{when}.png"))
    );
}

#[test]
fn a_change_of_colour_is_the_themes_news() {
    let project = committed(grids::rooms());
    project.edit("palettes/night.toml", "#000084", "#000094");
    assert_eq!(headings(&diff(&project).0), ["Theme Night"]);
}

#[test]
fn watch_follows_every_file_that_a_map_names() {
    let project = editors::objects();
    let watcher = Watcher::start(&project, "gen --watch");
    watcher.sees("Wrote");
    project.write("sheet.png", png("KKKKKK KKKKKK"));
    watcher.sees("Wrote out/g.bin");
    project.edit("game.tiled-project", "true", "false");
    watcher.sees("Wrote out/index.json");
    project.edit("door.tx", "name=\"set\"", "source='later.tsx'");
    watcher.sees("`later.tsx` is not there");
    project.write("later.tsx", TILESET.replace("sheet", "new"));
    watcher.sees("`new.png` is not there");
    project.write("new.png", png(SHEET));
    watcher.sees("Wrote");
}

#[test]
fn a_rule_holds_sprites_against_a_map_or_one_of_its_layers() {
    let project = grids::rooms();
    project.edit("assets.toml", "[\"sky\"]", "['rooms/hall/layer 0']").run("check").exits(0);
    // The lamp is as white as the kite.
    for ground in ["rooms/hall", "rooms", "tiles/lamp"] {
        let project = grids::rooms();
        project
            .edit("assets.toml", "\"sky\"]", &format!("'{ground}']"))
            .run("check")
            .exits(1)
            .says("error[contrast]")
            .says("slot 1 in");
    }
    project
        .edit("assets.toml", "layer 0", "attic")
        .run("check")
        .exits(1)
        .says("unknown layer `attic`");
}
