//! SVG files.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{converted, letters, png, refused, with_group};
use crate::preview::Picture;
use crate::project::Project;

/// It is 4 x 2, and its body is on line 2.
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
fn it_may_embed_a_picture_and_opens_nothing() {
    let image = |link: &str| {
        svg(&format!(
            "<image width='4' height='2' image-rendering='optimizeSpeed' xlink:href='{link}'/>"
        ))
    };
    let embedded =
        |bytes: &[u8]| image(&format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes)));
    assert_eq!(letters(&converted("s.svg", embedded(&png("RB")).as_bytes(), "")), "RRBB RRBB");
    refused(&project(&embedded(&png("RB")[..40]), ""), "image s.svg:2", "is not a sound PNG");

    for link in ["s.png", "../s.png", "file:///s.png", "http://localhost/s.png"] {
        let project = project(&image(link), "");
        project.write("s.png", png("R"));
        refused(&project, "image s.svg:2", "may open no file or address");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_by_name() {
    let nested = svg(&("<g>".repeat(5000) + &"</g>".repeat(5000)));
    for (text, place, says) in [
        (svg("<text>Hi</text>"), "image s.svg:2", "turn it into paths"),
        (svg("<use href='other.svg#a'/>"), "image s.svg:2", "`other.svg#a`"),
        (svg("<path d='M0 0'>"), "syntax s.svg:3", "expected 'path' tag"),
        (String::new(), "syntax s.svg:1", "cannot read `s.svg` as an SVG"),
        ("<html></html>".to_owned(), "image s.svg:1", "not `<svg>`"),
        (svg("").replace("0 0 4 2", "0 0 9000 2"), "limit s.svg:1", "`resize` draws it"),
        (nested, "image s.svg:1", "100 deep"),
    ] {
        refused(&project(&text, ""), place, says);
    }
    project(&svg("<circle r='50%'/>").replace("0 0 4 2", "0 0 90000 90000"), "resize = [4, 4]")
        .run("gen")
        .exits(0);
}
