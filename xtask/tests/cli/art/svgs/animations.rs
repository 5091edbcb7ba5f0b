//! Tests that an animated SVG is refused, unless its still picture is asked for.

use super::{FLAG, assert_drawn, project, svg};
use crate::art::{converted, letters, refused, shown};

const SPIN: &str = "@keyframes spin { to { rotate: 1turn } }";

#[test]
fn an_animation_is_refused_unless_the_still_is_asked_for() {
    for (animation, named) in [
        ("<g><animateTransform attributeName='transform'/></g>".to_owned(), "`<animateTransform>`"),
        ("<g id='a' display='none'/><set href='#a' begin='click; 1s'/>".to_owned(), "`<set>`"),
        (format!("<style>{SPIN} path {{ animation: 1s spin }}</style>"), "`animation: 1s spin`"),
        ("<script>start()</script>".to_owned(), "`<script>`"),
    ] {
        let text = svg(&format!("{animation}{FLAG}"));
        refused(&project(&text, ""), "image s.svg:2", &format!("animated, by {named}"));
        refused(&project(&text, ""), "image s.svg:2", "`frame = 0`, or `--frame 0`");
        assert_eq!(shown(&project(&text, "frame = 0"), "s"), ["RRBB RR.."]);
        assert_eq!(letters(&converted("s.svg", text.as_bytes(), "--frame 0")), "RRBB RR..");
    }
}

#[test]
fn a_still_that_is_blank_is_refused() {
    let fade = "<circle r='2' opacity='0'><animate attributeName='opacity' to='1'/></circle>";
    refused(&project(&svg(fade), "frame = 0"), "image s.svg:1", "blank with nothing animated");
}

#[test]
fn an_animation_that_never_plays_is_no_error() {
    let idle = [
        "<g><set attributeName='fill' to='red' begin='mouseover'/></g>".to_owned(),
        "<defs><g><animate attributeName='opacity'/></g></defs>".to_owned(),
        format!("<style>{SPIN} path:hover {{ animation: spin 1s }}</style>"),
        "<style>path { animation: missing 1s; transition: fill 1s }</style><script/>".to_owned(),
    ];
    assert_drawn(&idle.map(|it| (format!("{it}{FLAG}"), "RRBB RR..")));
}
