//! Tests an SVG's `<use>` copies, viewports, definitions and hidden elements.

use super::{assert_drawn, drawn, svg};
use crate::art::{converted, letters};

const DOT: &str = "<rect width='1' height='1' fill='red'/>";

#[test]
fn a_copy_inherits_from_its_use() {
    assert_drawn(&[
        (
            "<symbol id='s' viewBox='0 0 8 8'><rect width='50%' height='8' fill='var(--c)'/></symbol>\
             <use href='#s' width='2' style='--c: red'/><use href='#s' x='2' width='2' style='--c: blue'/>",
            "R.B. R.B.",
        ),
        // In a copy, an element has none of the original's ancestors.
        (
            "<style>g rect { fill: red }</style><g><rect id='a' width='1' height='2'/></g>\
             <use xlink:href='#a' x='1'/>",
            "RK.. RK..",
        ),
        (
            "<defs><rect id='a' width='1' height='2' fill='context-stroke'/></defs>\
             <use href='#a' stroke='blue' stroke-width='0'/>",
            "B... B...",
        ),
    ]);
}

#[test]
fn an_inner_viewport_hides_what_is_outside_it() {
    let wide = "<rect x='-9' width='20' height='2'/>";
    assert_drawn(&[
        (format!("<svg x='1' width='2'>{wide}</svg>"), ".KK. .KK."),
        (format!("<svg x='1' width='2' overflow='visible'>{wide}</svg>"), "KKKK KKKK"),
        (format!("<svg x='1' width='2' style='width: 1px'>{wide}</svg>"), ".KK. .KK."),
        (format!("<svg viewBox='0 0 1 1' preserveAspectRatio='xMaxYMid'>{DOT}</svg>"), "..RR ..RR"),
    ]);
}

#[test]
fn a_missing_definition_is_treated_as_a_browser_treats_it() {
    let cases =
        ["filter='url(#no)'", "mask='url(#no)'", "clip-path='url(#no)'", "fill='url(#no) #000'"];
    assert_drawn(&cases.map(|it| (format!("<rect width='2' height='2' {it}/>"), "KK.. KK..")));
}

#[test]
fn definitions_take_css_too() {
    let filled = |with: &str| format!("<rect width='4' height='2' {with}/>");
    assert_drawn(&[
        (
            "<linearGradient id='t' style='--c: blue'><stop offset='50%' stop-color='rgb(255 0 0)'/>\
             <stop stop-color='var(--c)'/></linearGradient><linearGradient id='é' href='#t'/>"
                .to_owned()
                + &filled("fill='url(\"#%C3%A9\")'"),
            "RRBB RRBB",
        ),
        (
            "<mask id='m' style='mask-type: alpha'><rect style='width: 1px; height: 2px'/></mask>"
                .to_owned()
                + &filled("style='mask-image: url(#m)'"),
            "K... K...",
        ),
        (
            "<filter id='f'><feFlood flood-color='hsl(240 100 50)' result='&apos;&lt;'/><feFlood/>\
             <feOffset in='&apos;&lt;'/></filter>"
                .to_owned()
                + &filled("filter='url(#f)'"),
            "BBBB BBBB",
        ),
    ]);
}

#[test]
fn a_gradient_paints_as_in_a_browser() {
    let halves = "<stop offset='.5' stop-color='red'/><stop offset='.5' stop-color='blue'/>";
    let filled = |attributes: &str| {
        format!(
            "<radialGradient id='r' x2='0' y2='1'/><linearGradient id='g' {attributes}>{halves}\
             </linearGradient><rect width='4' height='2' fill='url(#g)'/>{DOT}"
        )
    };
    assert_drawn(&[
        (filled("href='#r'"), "RRBB RRBB"),
        (filled("gradientTransform='scale(0)'"), "R... ...."),
    ]);
}

#[test]
fn a_marker_is_scaled_by_a_stroke_that_has_no_paint() {
    let body = format!(
        "<marker id='m'>{DOT}</marker><path d='M1 0h1' stroke-width='2' marker-start='url(#m)'/>"
    );
    assert_drawn(&[(body, ".RR. .RR.")]);
}

#[test]
fn a_filter_takes_its_input_from_far_outside_the_picture() {
    let far = "<rect x='-40' width='2' height='1' filter='drop-shadow(41px 0 blue)'/>";
    assert_drawn(&[(far, ".BB. ....")]);
    let blurred = svg("<path d='M0 0h2v2H0' filter='blur(1px)'/>");
    let whole = converted("s.svg", blurred.as_bytes(), "--alpha keep --resize 40x20");
    let large = blurred.replace("viewBox", "width='40' height='20' viewBox");
    let part = converted("s.svg", large.as_bytes(), "--alpha keep --crop 25,10,1,1");
    assert!(whole.at(25, 10) > 40 && part.pixels[0].abs_diff(whole.at(25, 10)) <= 2);
}

#[test]
fn a_filter_keeps_the_last_row_and_column_of_its_region() {
    let body = "<filter id='f' filterUnits='userSpaceOnUse' x='.2' y='.2' width='2.75' height='1.75'>\
                <feFlood/></filter><rect width='1' height='1' filter='url(#f)'/>";
    assert_eq!(drawn([body.to_owned()])[0].at(2, 1), 0x000000FF);
}

#[test]
fn what_is_never_drawn_is_never_refused() {
    let hidden = [
        "<g style='display: none'><text>Hi</text><image href='a.png'/></g>",
        "<style>.draft { visibility: hidden }</style><g class='draft'><text>Hi</text></g>",
        "<g opacity='0'><text>Hi</text></g>",
        "<text fill='none'>Hi</text><text fill-opacity='0'>Hi</text><text font-size='0'>Hi</text>",
        "<text> <title>Hi</title><tspan display='none'>Hi</tspan></text><flowRoot><flowPara/></flowRoot>",
        "<defs><text>Hi</text><path d='M0 ?' fill='bleu'/></defs><mask id='unused'><text>Hi</text></mask>",
        "<switch><foreignObject requiredExtensions='urn:editor'>Hi</foreignObject><g/><text>Hi</text></switch>",
        "<text systemLanguage='fr'>Salut</text>",
        "<g fill='bleu' font-size='huge'><path fill='none' d='M0 0h1' stroke-linecap='rond'/></g>",
    ];
    assert_drawn(&hidden.map(|it| (format!("{it}{DOT}"), "R... ....")));
}

#[test]
fn a_non_scaling_stroke_keeps_its_width_in_the_finished_picture() {
    let text = svg("<path d='M1 0v2' transform='scale(2 1)' stroke='red' stroke-width='2' \
         vector-effect='non-scaling-stroke'/>");
    for (flags, expected) in [("", ".RR. .RR."), ("--resize 8x1 --fit stretch", "...RR...")] {
        assert_eq!(letters(&converted("s.svg", text.as_bytes(), flags)), expected, "{flags}");
    }
}
