//! Tests how SVG files are read, sized and drawn.

mod animations;
mod css;
mod librsvg;
mod pictures;
mod refusals;
mod structure;

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{converted, letters, refused, with_group};
use crate::preview::Picture;
use crate::project::Project;

/// Wraps a body in an SVG of 4 x 2. The body is on line 2.
fn svg(body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' viewBox='0 0 4 2'>\n{body}\n</svg>"
    )
}

const FLAG: &str = "<path d='M0 0h2v2H0' fill='red'/><path d='M2 0h2v1H2' fill='#00F'/>";

fn project(svg: &str, keys: &str) -> Project {
    let project = with_group(&[], keys);
    project.write("s.svg", svg).edit("assets.toml", "s.png", "s.svg");
    project
}

/// Draws some bodies with one run of the command, each in 4 x 2 pixels and with its alpha kept.
#[track_caller]
fn drawn(bodies: impl IntoIterator<Item = String>) -> Vec<Picture> {
    let project = Project::empty();
    let mut count = 0;
    for body in bodies {
        project.write(&format!("in/s{count}.svg"), svg(&body));
        count += 1;
    }
    project.run("convert in/*.svg -o out/ --format png --display rgb888 --alpha keep").exits(0);
    (0..count).map(|number| Picture::read(&project, &format!("out/s{number}.png"))).collect()
}

/// Asserts what each body looks like, as two rows of letters.
#[track_caller]
fn assert_drawn(cases: &[(impl AsRef<str>, &str)]) {
    let pictures = drawn(cases.iter().map(|(body, _)| body.as_ref().to_owned()));
    for ((body, expected), picture) in cases.iter().zip(pictures) {
        assert_eq!(letters(&picture), *expected, "{}", body.as_ref());
    }
}

#[test]
fn it_is_drawn_at_the_size_asked_for_with_sharp_edges() {
    for (flags, expected) in [
        ("", "RRBB RR.."),
        ("--resize 6x2 --fit stretch", "RRRBBB RRR..."),
        ("--resize 4x4", ".... RRBB RR.. ...."),
        ("--resize 2x2 --fit cover --rotate 90", "RR .B"),
        ("--crop 1,0,2,1 --resize 6x3", "RRRBBB RRRBBB RRRBBB"),
        ("--cell 2x2 --frame 1", "BB .."),
        ("--key #FF0000 --matte #FFFFFF", "WWBB WWWW"),
    ] {
        assert_eq!(letters(&converted("s.svg", svg(FLAG).as_bytes(), flags)), expected, "{flags}");
    }
}

#[test]
fn a_soft_edge_keeps_its_colour() {
    let half = svg("<path d='M0 0h.5v2H0' fill='red'/>");
    assert_eq!(converted("s.svg", half.as_bytes(), "--alpha keep").pixels[..2], [0xFF000080, 0]);
}

#[test]
fn current_color_is_coverage_unless_a_key_says_otherwise() {
    let icon = svg("<path d='M0 0h1.5v2H0' fill='currentColor'/>");
    for (keys, expected) in [
        ("", [0x000000FF, 0x00000080]),
        ("tint = 'sky'", [0x0000FFFF, 0x0000FF80]),
        ("alpha = 'cut'", [0x000000FF; 2]),
    ] {
        let project = project(&icon, keys);
        assert!(project.findings("gen", 0).is_empty());
        assert_eq!(Picture::of(&project, "--sprite g/s").pixels[..2], expected, "{keys}");
    }
}

#[test]
fn a_fractional_size_is_not_rounded_before_it_is_scaled() {
    let flags = |size: &str| format!("--display rgb888 --alpha keep --resize {size}");
    let square = "<rect width='3.5' height='3.5'/>";
    for root in ["viewBox='0 0 6.35 3.5'", "width='6.35' height='3.5'"] {
        let text = svg(square).replace("viewBox='0 0 4 2'", root);
        // Under `cover`, 63.5 columns are cut to the middle 20, of which the square has 14.
        for (size, area) in
            [("127x70", 70 * 70), ("127x100", 70 * 70), ("20x35 --fit cover", 14 * 35)]
        {
            let picture = converted("s.svg", text.as_bytes(), &flags(size));
            let ink: u32 = picture.pixels.iter().map(|pixel| pixel & 0xFF).sum();
            assert_eq!(ink, area * 255, "{root} at {size}");
        }
    }
}

#[test]
fn a_side_that_ends_within_a_pixel_is_not_stretched_to_fill_it() {
    // The second shape is outside the view, and must not show in the part of a pixel that is left.
    let text = svg("<path d='M0 0h4v2H0' fill='red'/><path d='M0 2h4v2H0' fill='blue'/>");
    let picture = converted("s.svg", text.as_bytes(), "--alpha keep --resize 5x3");
    assert_eq!([0, 1, 2].map(|y| picture.at(2, y)), [0xFF0000BF, 0xFF0000FF, 0xFF0000BF]);
}

#[test]
fn its_size_is_the_one_that_a_browser_gives_it() {
    for (root, size) in [
        ("viewBox='0 0 4 2' width='8'", (8, 4)),
        ("viewBox='0 0 4 2' width='100%' height='6'", (12, 6)),
        ("viewBox='0 0 4 2' width='1em' height='1em'", (16, 16)),
        ("viewBox='0 0 4 2' width='4' style='width: 9pt; height: auto'", (12, 6)),
        // With no size at all, it ends where its strokes do.
        ("", (5, 3)),
    ] {
        let text = svg("<path d='M0 0h4v2H0z' stroke='red' stroke-width='2'/>");
        let picture = converted("s.svg", text.replace("viewBox='0 0 4 2'", root).as_bytes(), "");
        assert_eq!((picture.width, picture.pixels.len() / picture.width), size, "{root}");
    }
}

#[test]
fn it_may_be_compressed() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(svg(FLAG).as_bytes()).unwrap();
    let bytes = encoder.finish().unwrap();
    for name in ["s.svgz", "s.svg"] {
        assert_eq!(letters(&converted(name, &bytes, "")), "RRBB RR..", "{name}");
    }
    let project = project("", "");
    project.write("s.svg", &bytes[..bytes.len() / 2]);
    refused(&project, "image s.svg:1", "cannot decompress this SVG");
}

#[test]
fn it_is_read_in_the_encoding_that_it_declares() {
    let text = format!(
        "<?xml version='1.0' encoding='iso-8859-1'?>{}",
        svg(&format!("<title>é</title>{FLAG}"))
    );
    let bytes: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    assert_eq!(letters(&converted("s.svg", &bytes, "")), "RRBB RR..");
}
