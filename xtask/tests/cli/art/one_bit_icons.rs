//! Tests one-bit icons, whose strokes may be thinner than a pixel.

use super::{converted, letters, packed, png, refused, with_group};
use crate::image_files::rgba_png;
use crate::preview::Picture;
use crate::project::Project;

fn icon(shapes: &str, flags: &str) -> Picture {
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{shapes}</svg>"#);
    converted("s.svg", svg.as_bytes(), &format!("--resize 16x16 --display mono {flags}"))
}

fn inked(picture: &Picture) -> Vec<(usize, usize)> {
    let drawn = picture.pixels.iter().enumerate().filter(|(_, pixel)| **pixel != 0);
    drawn.map(|(at, _)| (at % picture.width, at / picture.width)).collect()
}

#[test]
fn a_dot_between_pixels_is_kept() {
    let dot = r#"<circle cx="12" cy="18" r="1" fill="currentColor"/>"#;
    let [(x, y)] = inked(&icon(dot, "--tint #fff --alpha-bpp 1"))[..] else {
        panic!("not one dot")
    };
    assert!((7..=8).contains(&x) && (11..=12).contains(&y));
}

#[test]
fn a_hairline_is_one_unbroken_row_wherever_it_lies() {
    for step in 0..6 {
        let y = 12.0 + 0.25 * f64::from(step);
        let line = format!(r##"<path d="M3 {y}H21" stroke="#fff" stroke-width="0.6"/>"##);
        for flags in ["--alpha only --alpha-bpp 1", ""] {
            let columns = Vec::from_iter(inked(&icon(&line, flags)).into_iter().map(|(x, _)| x));
            assert_eq!(columns, Vec::from_iter(2..14), "at {y} with {flags:?}");
        }
    }
}

#[test]
fn a_threshold_sets_its_weight() {
    let ramp = rgba_png(5, &[0, 0xFFFF_FF40, 0xFFFF_FF80, 0xFFFF_FFC0, 0xFFFF_FFFF]);
    for (flags, shown) in
        [("", "..WWW"), ("--alpha-threshold 60", ".WWWW"), ("--threshold 190", "...WW")]
    {
        let flags = format!("--tint #fff --alpha-bpp 1 {flags}");
        assert_eq!(letters(&converted("s.png", &ramp, flags.trim())), shown);
    }
    refused(
        &with_group(&ramp, "tint = 1\nalpha_threshold = 9\nalpha_bpp = 4"),
        "value assets.toml:27",
        "`alpha_bpp = 1`",
    );
}

#[test]
fn coverage_has_one_bit_for_a_threshold_or_a_panel_with_no_soft_edge() {
    let ramp = rgba_png(4, &[0, 0xFFFF_FF40, 0xFFFF_FFC0, 0xFFFF_FFFF]);
    for (flags, bytes) in [
        ("--tint #fff --display mono", &[0b0011_0000][..]),
        ("--tint #fff --display mono --bpp 1", &[0b0011_0000]),
        ("--tint #000 --display bwr", &[0b0011_0000]),
        ("--tint #fff --alpha-threshold 60", &[0b0111_0000]),
        ("--tint #fff --display mono --alpha-bpp 8", &[0, 0x40, 0xC0, 0xFF]),
        ("--tint #fff --display gray4", &[0, 0x40, 0xC0, 0xFF]),
    ] {
        assert_eq!(packed(&ramp, flags), bytes, "{flags}");
    }
}

#[test]
fn a_bpp_that_coverage_does_not_have_is_refused() {
    let project = Project::empty();
    project.write("s.png", png(".W"));
    let convert = "convert s.png -o s.bin --tint #fff --bpp 4";
    project.run(convert).exits(2).says("`--alpha-bpp`");
    project.run(&format!("{convert} --display gray4")).exits(1).says("`--alpha-bpp 4`");
}

#[test]
fn a_tint_never_hides_a_second_colour_unasked() {
    let barred = png(".KWK");
    refused(&with_group(&barred, "tint = 1"), "alpha s.png:1", "#000000 and #FFFFFF");
    for (flags, shown) in [("--key #fff", ".W.W"), ("--alpha only", ".WWW")] {
        let flags = format!("--tint #fff {flags}");
        assert_eq!(letters(&converted("s.png", &barred, &flags)), shown);
    }
}

#[test]
fn raw_bytes_say_that_they_have_a_mask() {
    let project = Project::empty();
    project.write("s.png", png(".W"));
    project.run("convert s.png -o s.bin --display mono").exits(0).says("followed by its mask");
}
