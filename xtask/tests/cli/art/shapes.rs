//! Tests the keys that resize, rotate and flatten a picture.

use serde_json::json;

use super::{converted, letters, png, refused, shown, sprite_names, with_group};
use crate::image_files::rgba_png;
use crate::images::frame_keys;
use crate::preview::{BLACK, WHITE};
use crate::project::Project;

fn shaped(rows: &str, flags: &str) -> String {
    letters(&converted("s.png", &png(rows), flags))
}

#[test]
fn a_whole_number_enlargement_keeps_its_pixels_in_each_fit() {
    assert_eq!(shaped("RB", "--resize 4x4"), ".... RRBB RRBB ....");
    assert_eq!(shaped("R B", "--resize 4x2"), ".R.. .B..");
    assert_eq!(shaped("KRBW", "--resize 4x2 --fit cover"), "RRBB RRBB");
    assert_eq!(shaped("RB", "--resize 2x3 --fit stretch"), "RB RB RB");
    assert_eq!(shaped("KRKBKW", "--resize 3x1 --fit stretch --filter nearest"), "RBW");
    assert_eq!(shaped("RB", "--resize 4x1 --fit stretch --filter smooth"), "R??B");
}

#[test]
fn rotation_is_clockwise_and_comes_after_resizing() {
    for (degrees, expected) in [(90, "WR KB"), (180, "KW BR"), (270, "BK RW")] {
        assert_eq!(shaped("RB WK", &format!("--rotate {degrees}")), expected);
    }
    assert_eq!(shaped("RB", "--resize 4x1 --fit stretch --rotate 90"), "R R B B");
}

#[test]
fn shrinking_mixes_light_and_not_levels() {
    // Half of white's light is level 188, which RGB565 shows as 189 and 186. Half its level is 128.
    for stripes in ["KW WK", "KWKWKW WKWKWK"] {
        assert_eq!(
            converted("s.png", &png(stripes), "--resize 1x1 --fit stretch").pixels,
            [0xBDBA_BDFF]
        );
    }
}

#[test]
fn what_hides_under_transparency_leaves_no_fringe() {
    let (hidden_black, hidden_green) = (0, 0x00FF_0000);
    for size in ["2x1", "7x1"] {
        let picture = rgba_png(3, &[hidden_black, WHITE, hidden_green]);
        let resized = converted(
            "s.png",
            &picture,
            &format!("--resize {size} --fit stretch --alpha-threshold 1"),
        );
        assert!(
            resized.pixels.iter().all(|pixel| [WHITE, 0].contains(pixel))
                && resized.pixels.contains(&WHITE)
        );
    }
}

#[test]
fn a_flat_colour_stays_exact_at_any_size() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let color = rng.u32(..) | 0xFF;
        let project = Project::empty();
        let width = rng.u32(1..40);
        project.write("s.png", rgba_png(width, &vec![color; (width * rng.u32(1..40)) as usize]));
        let size = format!("{}x{}", rng.u32(1..40), rng.u32(1..40));
        project
            .run(&format!("convert s.png -o s.txt --resize {size} --fit cover --filter smooth"))
            .exits(0);
        let palette = project.read("s.palette.toml");
        assert!(
            palette.matches("\"#").count() == 1
                && palette.contains(&format!("#{:06X}", color >> 8)),
            "{palette}"
        );
    }
}

#[test]
fn a_matte_fills_soft_edges_and_padding() {
    let picture = rgba_png(2, &[0x0000_0080, BLACK]);
    let flat = converted("s.png", &picture, "--resize 2x2 --matte FFFFFF");
    assert_eq!(flat.pixels, [0x7B7D_7BFF, BLACK, WHITE, WHITE]);
    let project = with_group(&png(".R"), "matte = '#0000FF'\ntransparent = false");
    assert_eq!(shown(&project, "s"), ["BR"]);
    with_group(&picture, "")
        .run("convert s.png -o s.h")
        .exits(0)
        .says("or `--matte` to flatten it");
}

#[test]
fn sizes_are_square_copies_of_every_sprite() {
    let project = with_group(&png("RB"), "cell = [1, 1]\nsizes = [1, 2]\npivot = 'bottom'");
    assert_eq!(sprite_names(&project), ["s-1", "s-2"]);
    assert_eq!(shown(&project, "s-2"), ["RR RR", "BB BB"]);
    assert_eq!(frame_keys(&project, "s-2", "pivot")[0], json!([1, 1]));
}

#[test]
fn a_colour_that_resizing_mixed_names_the_filter() {
    let project = with_group(&png("RB"), "resize = [1, 1]");
    refused(&project, "color s.png:1", "set `filter = \"nearest\"`");
}

#[test]
fn wrong_and_huge_sizes_are_refused_at_their_key() {
    for (options, code, line, says) in [
        ("resize = [8193, 1]", "value", 26, "from 1 to 8192"),
        (
            "cell = [1, 1]\nresize = [8192, 8192]",
            "limit",
            27,
            "at this size, `s` has more than 256000000 pixels",
        ),
        ("sizes = [8192, 8191, 8190, 8189]", "limit", 26, "more than 256000000 pixels"),
        ("resize = [2, 2]\nsizes = 4", "value", 27, "both give a size"),
        ("fit = 'cover'", "value", 26, "without `resize`"),
        ("rotate = 45", "value", 26, "90, 180 or 270"),
    ] {
        refused(&with_group(&png("RB WK"), options), &format!("{code} assets.toml:{line}"), says);
    }
    let project = Project::empty();
    project.write("s.png", png("R"));
    project.run("convert s.png -o s.bin --resize 99999x2").exits(2).says("1 to 8192");
    project
        .run("convert s.png -o s.bin --fit cover")
        .exits(2)
        .says("`--fit` has no meaning without `--resize`");
}
