//! Tests pictures that are embedded in an SVG.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{FLAG, assert_drawn, drawn, project, svg};
use crate::art::{png, refused};

fn image(kind: &str, bytes: &[u8], attributes: &str) -> String {
    let data = BASE64_STANDARD.encode(bytes);
    format!("<image {attributes} xlink:href='data:image/{kind};base64,{data}'/>")
}

#[test]
fn a_picture_is_drawn_in_its_frame() {
    let slice = "x='1' width='2' height='2' preserveAspectRatio='xMaxYMin slice'";
    assert_drawn(&[
        (image("png", &png("RBKW WKBR"), ""), "RBKW WKBR"),
        (image("png", &png("RB"), "width='4' image-rendering='optimizeSpeed'"), "RRBB RRBB"),
        (
            image("png", &png("RB"), &format!("{slice} style='image-rendering: pixelated'")),
            ".BB. .BB.",
        ),
        (image("svg+xml", svg(FLAG).as_bytes(), "x='1'"), ".RRB .RR."),
    ]);
}

#[test]
fn a_fine_picture_is_averaged_and_not_sampled() {
    // One column in five is inked, and there are 20 columns to each sample.
    let stripes = png(&"K....".repeat(64));
    let body = image("png", &stripes, "width='4' height='2' preserveAspectRatio='none'");
    for pixel in &drawn([body])[0].pixels {
        assert!((pixel & 0xFF).abs_diff(255 / 5) <= 2, "{pixel:08X}");
    }
}

#[test]
fn a_faulty_picture_is_refused() {
    let with_text = svg("<text>Hi</text>");
    let twice = svg(&image("svg+xml", svg(FLAG).as_bytes(), ""));
    for (body, says) in [
        (image("png", &png("RB")[..40], ""), "is not a sound PNG"),
        (image("svg+xml", with_text.as_bytes(), ""), "embedded here: an SVG's text"),
        (image("svg+xml", twice.as_bytes(), ""), "only one level"),
        (image("svg+xml", b"<svg><circle r='1'/></svg>", ""), "no size and no `viewBox`"),
    ] {
        refused(&project(&svg(&body), ""), "image s.svg:2", says);
    }
}

#[test]
fn it_opens_nothing() {
    for link in ["s.png", "../s.png", "file:///s.png", "http://localhost/s.png"] {
        let project = project(&svg(&format!("<image xlink:href='{link}'/>")), "");
        project.write("s.png", png("R"));
        refused(&project, "image s.svg:2", "may open no file or address");
    }
}
