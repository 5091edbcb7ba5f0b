//! Tests the keys that take sprites from a file: colour keys, cells, regions, layers and tags.

use super::{MAGENTA, converted, letters, png, refused, shown, sprite_names, with_group};
use crate::image_files::ase::{LAYER, Layer, RGBA, Tag, VISIBLE, on, tags};
use crate::image_files::indexed_png;
use crate::images::{frame_keys, with_image};
use crate::preview::{BLUE, RED, WHITE};
use crate::project::{Project, places};

/// Four cells of 2 x 1, with a margin of 1, gaps of 2, and a colour that the palette lacks in both.
const GAPPED: &str = "MMMMMMMM MRKMMBWM MMMMMMMM MMMMMMMM MK.MMWRM";
const GAPS: &str = "cell = [2, 1]\nmargin = 1\nspacing = 2";

#[test]
fn a_key_is_a_colour_or_the_corner_in_any_kind_of_image() {
    for bytes in [png("MRM"), indexed_png(3, &[RED, MAGENTA], &[1, 0, 1])] {
        for key in ["'#FF00FF'", "'corner'", "[255, 0, 255]"] {
            assert_eq!(shown(&with_group(&bytes, &format!("key = {key}")), "s"), [".R."]);
        }
        assert_eq!(letters(&converted("s.png", &bytes, "--key corner")), ".R.");
    }
    // What hides under a transparent corner is no key.
    assert_eq!(shown(&with_group(&png(".K"), "key = 'corner'"), "s"), [".K"]);
}

#[test]
fn a_background_colour_and_a_key_that_misses_each_name_the_cure() {
    refused(&with_group(&png("MR"), ""), "color s.png:1", "set `key` to \"#FF00FF\"");
    let project = with_group(&png("BR"), "key = '#FF00FF'");
    assert_eq!(places(&project.findings("gen", 0)), ["alpha s.png:1:1"]);
    project.run("gen").says("its top left pixel is #0000FF");
}

#[test]
fn margins_and_gaps_are_left_out_whatever_their_colour() {
    assert_eq!(shown(&with_group(&png(GAPPED), GAPS), "s"), ["RK", "BW", "K.", "WR"]);
    assert_eq!(
        letters(&converted("s.png", &png(GAPPED), "--cell 2x1 --margin 1 --spacing 2")),
        "RKBWK.WR"
    );
}

#[test]
fn a_crop_comes_first_and_what_is_left_over_is_ignored() {
    let sheet = png("MMMMMM MRKBWM");
    assert_eq!(shown(&with_group(&sheet, "crop = [1, 1, 4, 1]"), "s"), ["RKBW"]);
    assert_eq!(shown(&with_group(&sheet, "crop = [1, 1, 5, 1]\ncell = [2, 1]"), "s"), ["RK", "BW"]);
    assert_eq!(
        shown(&with_group(&sheet, "crop = [1, 1, 5, 1]\nregions.a = [2, 0, 1, 1]"), "a"),
        ["B"]
    );
}

#[test]
fn regions_and_animations_are_the_only_sprites() {
    let options = format!(
        "{GAPS}\nframe_ms = 30\nregions.dot = [5, 4, 1, 1]\n\
         animations.walk = {{ cells = [3, 0, 3], frame_ms = [5, 6, 7] }}\nanimations.idle = {{ cells = 1 }}"
    );
    let project = with_group(&png(GAPPED), &options);
    assert_eq!(sprite_names(&project), ["walk", "idle", "dot"]);
    assert_eq!(
        [shown(&project, "walk"), shown(&project, "dot")],
        [&["WR", "RK", "WR"][..], &["W"]]
    );
    assert_eq!(frame_keys(&project, "walk", "ms"), [5, 6, 7]);
    assert_eq!(frame_keys(&project, "idle", "ms"), [30]);
}

#[test]
fn convert_names_them_in_source_and_beside_grids() {
    let project = Project::empty();
    project.write("s.png", png("RKBW"));
    let flags = "--cell 1x1 --animations walk=0,2@80 --regions sky=2,0,2,1";
    project.run(&format!("convert s.png -o hero.h {flags}")).exits(0).says("2 sprites");
    let header = project.read("hero.h");
    assert!(
        header.contains("{ hero_walk_1_pixels, NULL, 1, 1, 80 }")
            && header.contains("HERO_SKY_WIDTH 2")
    );
    project.run(&format!("convert s.png -o art/s.txt {flags}")).exits(0);
    assert_eq!(
        [project.read("art/s-walk.txt"), project.read("art/s-sky.txt")],
        ["0\n\n1\n", "12\n"]
    );
    project
        .run("convert s.png -o s.h --regions a=0,0,1,1 --regions A=1,0,1,1")
        .exits(1)
        .says("`A`");
}

#[test]
fn a_grid_is_cut_and_turned_too_and_loses_the_inks_that_were_cut_away() {
    let project =
        with_image("s.txt", b"0123\n3210\n", "crop = [1, 0, 2, 2]\nrotate = 90\nsize = [2, 2]");
    assert_eq!(shown(&project, "s"), ["BW WB"]);
    assert_eq!(frame_keys(&project, "s", "stride"), [1]);
    assert!(project.read("raw/index.json").contains("\"bpp\": 1"));
    let project = with_image("s.txt", b"0\n\n1\n\n2\n", "animations.back = { cells = [2, 0] }");
    assert_eq!(shown(&project, "back"), ["B", "K"]);
    refused(
        &with_image("s.txt", b"0", "resize = [2, 2]"),
        "value s.txt:1",
        "only an image can be resized",
    );
}

#[test]
fn a_stray_colour_is_found_where_the_artist_drew_it() {
    let project = with_group(&png("RRRRR RRRRM"), "crop = [1, 0, 4, 2]\ncell = [2, 1]");
    refused(&project, "color s.png:1", "first at (4, 1),");
}

#[test]
fn what_does_not_fit_is_refused_at_its_key() {
    for (options, line, says) in [
        (
            "crop = [6, 0, 3, 1]",
            26,
            "the crop is 3 x 1 at (6, 0), which passes the edge of `s`, at 8 x 5",
        ),
        ("regions.a = [0, 0, 1, 1]\nregions.b = [0, 5, 1, 1]", 27, "region `b` is 1 x 1 at (0, 5)"),
        ("regions.a = [0, 0, 0, 1]", 26, "a width and a height of 1 or more"),
        (
            "cell = [8, 1]\nanimations.a = { cells = [\n4,\n5] }",
            29,
            "there is no cell 5: `s` has 5 cells",
        ),
        (
            "cell = [8, 1]\nanimations.a = { cells = [0, 1, 2], frame_ms = [1, 2] }",
            27,
            "lists 2 lengths",
        ),
        ("margin = 1", 26, "`margin` has no meaning without `cell`"),
        ("key = 'pink'", 26, "or \"corner\""),
    ] {
        refused(&with_group(&png(GAPPED), options), &format!("value assets.toml:{line}"), says);
    }
    refused(
        &with_group(&png(GAPPED), "cell = [3, 1]"),
        "value s.png:1",
        "set `margin` and `spacing`",
    );
    refused(
        &with_group(&png(GAPPED), "cell = [8, 5]\nmargin = 1"),
        "value s.png:1",
        "no cell of 8 x 5 fits",
    );
    refused(&with_group(&png(GAPPED), "regions = {}"), "missing s.png:1", "nothing is taken");
}

/// Makes an Aseprite file with a visible layer, a hidden one, and a group with one of each. The
/// second frame has a tag.
fn layered() -> Vec<u8> {
    let layer = |name, flags, depth| Layer { name, flags, depth, ..LAYER };
    let layers = [
        layer("body", VISIBLE, 0),
        layer("hat", 0, 0),
        Layer { kind: 1, ..layer("arms", VISIBLE, 0) },
        layer("left", VISIBLE, 1),
        layer("right", 0, 1),
    ];
    let mut first: Vec<Vec<u8>> = layers.map(Layer::chunk).into();
    first.push(tags(&[Tag { name: "Hit", first: 1, last: 1, direction: 0, repeat: 0 }]));
    first.extend([
        on(0).colors(&[RED, RED]),
        on(1).colors(&[WHITE, 0]),
        on(3).colors(&[0, BLUE]),
        on(4).colors(&[BLUE, 0]),
    ]);
    RGBA.animation(&[first, vec![on(0).colors(&[0, WHITE])]])
}

#[test]
fn chosen_layers_show_even_if_hidden_and_a_group_brings_its_visible_ones() {
    for (layers, expected) in
        [("'body'", "RR"), ("['Hat', 'body']", "WR"), ("'arms'", ".B"), ("'right'", "B.")]
    {
        assert_eq!(
            shown(&with_image("s.ase", &layered(), &format!("layers = {layers}")), "s")[0],
            expected
        );
    }
    assert_eq!(letters(&converted("s.ase", &layered(), "--layers hat --frame 0")), "W.");
    refused(
        &with_image("s.ase", &layered(), "layers = 'bodi'"),
        "unknown-name assets.toml:26",
        "did you mean `body`",
    );
}

#[test]
fn chosen_tags_are_the_only_sprites() {
    let project = with_image("s.ase", &layered(), "tags = 'hit'");
    assert_eq!(
        (sprite_names(&project), shown(&project, "s-Hit")),
        (vec!["s-Hit".to_owned()], vec![".W".to_owned()])
    );
    assert_eq!(letters(&converted("s.ase", &layered(), "--tags hit")), ".W");
    refused(
        &with_image("s.ase", &layered(), "tags = 'run'"),
        "unknown-name assets.toml:26",
        "the choices are: Hit",
    );
}

#[test]
fn a_pattern_with_a_bang_leaves_files_out() {
    let project = |files: &str| {
        let project = Project::small();
        for name in ["set/a.txt", "set/b.txt", "set/old/c.txt", "!odd.txt"] {
            project.write(name, "1");
        }
        project.append("assets.toml", &format!("[[sprites]]\nname = 'g'\nfiles = {files}\n"));
        project
    };
    assert_eq!(sprite_names(&project("['!set/old/**', 'set/**', '!**/B.*', '!drafts/*']")), ["a"]);
    // A file's own name may start with `!`.
    assert_eq!(sprite_names(&project("['set/a.txt', '!odd.txt']")), ["!odd", "a"]);
    refused(&project("['set/*.txt', '!set/*']"), "missing assets.toml:25", "no file is left");
    refused(&project("'!set/*'"), "missing assets.toml:25", "no file is left");
}
