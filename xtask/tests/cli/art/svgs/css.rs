//! Tests CSS in an SVG.

use super::{assert_drawn, drawn};

/// Four columns: `a`, `b` and `c` in a group, and `d` after it.
const COLUMNS: &str = "<g class='x y'><rect id='a' width='1' height='2' data-k='ab-cd'/>\
    <path id='b' class='y' d='M1 0h1v2H1'/><rect id='c' x='2' width='1' height='2'/></g>\
    <rect id='d' x='3' width='1' height='2'/>";

/// Asserts the colours of the columns under each stylesheet.
#[track_caller]
fn assert_columns(cases: &[(&str, &str)]) {
    let rows: Vec<String> = cases.iter().map(|(_, row)| format!("{row} {row}")).collect();
    let bodies = cases.iter().map(|(css, _)| format!("<style><![CDATA[{css}]]></style>{COLUMNS}"));
    assert_drawn(&Vec::from_iter(bodies.zip(rows.iter().map(String::as_str))));
}

#[test]
fn newer_colours_are_converted_to_srgb() {
    // The expected colours are those that Chromium draws.
    let cases = [
        ("rgb(255 0 0 / 40%)", 0xFF000066_u32),
        ("#F008", 0xFF000088),
        ("RebeccaPurple", 0x663399FF),
        ("oklch(70% 0.15 200)", 0x00B9C3FF),
        ("oklch(0.7 0.4 30)", 0xFF0000FF),
        ("oklab(0.628 0.225 0.126)", 0xFF0000FF),
        ("lab(50 40 -30)", 0xA55BABFF),
        ("hwb(120 10% 20%)", 0x1ACC1AFF),
        ("hsl(0.5turn 50 50)", 0x40BFBFFF),
        ("rgb(none 128 0)", 0x008000FF),
        ("color(display-p3 .5252 .23 1)", 0x9135FFFF),
        ("color(rec2020 .3 .6 .2)", 0x00AA2AFF),
        ("color(xyz .3 .2 .5)", 0xAD5BBCFF),
        ("color(a98-rgb .3 .6 .2)", 0x009A22FF),
        ("color(prophoto-rgb .4 .5 .3)", 0x6B9753FF),
        ("light-dark(red,blue)", 0xFF0000FF),
        ("color-mix(in srgb, red 30%, blue)", 0x4D00B3FF),
        ("color-mix(in oklab, red, transparent)", 0xFF000080),
        ("color-mix(in oklch, red, blue)", 0xBA00C2FF),
        ("color-mix(in oklch longer hue, red, blue)", 0x009300FF),
        ("color-mix(in hsl, white, blue)", 0x9F9FDFFF),
        ("color-mix(in hwb, red 20%, lime 20%)", 0xFFFF0066),
        ("color-mix(in lch, black, 70% gold)", 0xAC9117FF),
        ("color-mix(in lab, red, blue)", 0xC10088FF),
        ("color-mix(in xyz, red, blue)", 0xBC00BCFF),
        ("color-mix(red, blue)", 0x8C53A2FF),
        ("rgb(from teal b r g)", 0x800080FF),
        ("oklch(from currentColor calc(l + .2) c h)", 0x5BBEBEFF),
        ("hsl(from red calc(h + 90) s l / .5)", 0x80FF0080),
        ("rgb(50%,0%,100%)", 0x8000FFFF),
        ("rgb(calc(100 + 50) 0 0)", 0x960000FF),
        // A browser drops this one, but the editors that write it draw the first colour.
        ("#F00 icc-color(print, 0, 1, 1, 0)", 0xFF0000FF),
    ];
    let rect = |color: &str| format!("<rect width='4' height='2' color='teal' fill='{color}'/>");
    let pictures = drawn(cases.iter().map(|(color, _)| rect(color)));
    for ((color, expected), picture) in cases.iter().zip(pictures) {
        let levels = picture.pixels[0].to_be_bytes().into_iter().zip(expected.to_be_bytes());
        let distance = levels.map(|(ours, theirs)| ours.abs_diff(theirs)).max();
        assert!(distance <= Some(1), "{color} is {:08X}", picture.pixels[0]);
    }
}

#[test]
fn the_last_declaration_that_can_be_read_wins() {
    assert_columns(&[
        ("* { fill: #00F; fill: color(display-p3 0.9175 0.2003 0.1386) }", "RRRR"),
        ("* { fill: red; fill: not-yet-invented(1) }", "RRRR"),
        ("* { fill: red; -webkit-fill: blue } svg { margin: 0 auto }", "RRRR"),
        ("g { fill: red } rect { fill: null; stroke-dasharray: undefined }", "RRRK"),
        ("rect { fill: red !important } #a { fill: blue }", "RKRR"),
        ("rect { fill: red !important } rect { FILL: Blue ! important }", "BKBB"),
        ("g { fill: red } rect { fill: blue } #a { fill: unset } #b { fill: initial }", "RKBB"),
        ("/* } */ text { font: 1px/2 'a;b'; -x-y: z } #d { fill: /* blue */ red }", "KKKR"),
    ]);
}

#[test]
fn variables_are_inherited_and_fall_back() {
    assert_columns(&[
        (":root { --c: red } rect { fill: var(--c) } #c { --c: blue }", "RKBR"),
        ("* { fill: var(--no, var(--nor, red)) }", "RRRR"),
        ("g { --c: rgb(var(--n) 0 0); --n: 255 } path { --n: 0; fill: var(--c) }", "KRKK"),
        ("g { --p: var(--q); --q: var(--p); fill: var(--p, red) }", "RRRK"),
        (
            "g { --c: red; --C: blue; fill: var(--C) } #a { --c: initial; fill: var(--c, #FFF) }",
            "WBBK",
        ),
        ("svg { color: red; fill: currentColor } #b { color: blue }", "RBRR"),
        (":root { color-scheme: dark; fill: light-dark(red, blue) }", "BBBB"),
    ]);
}

#[test]
fn selectors_match_as_in_a_browser() {
    assert_columns(&[
        ("g > :nth-child(2n + 1) { fill: red }", "RKRK"),
        ("rect:last-of-type { fill: red } path:only-of-type { fill: blue }", "KBRR"),
        ("rect:not(#a, #d) { fill: red }", "KKRK"),
        ("#a ~ rect { fill: red } #a + * { fill: blue }", "KBRK"),
        ("g:has(> path) :first-child { fill: red } :has(+ #c) { fill: blue }", "RBKK"),
        (":is(#a, path) { fill: red } :where(#c) { fill: red } rect { fill: blue }", "RRBB"),
        ("[data-k|=ab] { fill: red } [id$='D' i] { fill: blue } .x.y .y { fill: #FFF }", "RWKB"),
        ("rect:hover, rect::before, path { fill: red }", "KRKK"),
        (
            "g { fill: red; > path { fill: blue } & + rect { fill: #FFF } rect:hover { fill: blue } }",
            "RBRW",
        ),
        ("a:not-yet-invented { cursor: pointer } #a { fill: red }", "RKKK"),
    ]);
}

#[test]
fn at_rules_apply_as_on_a_light_screen() {
    assert_columns(&[
        ("@media screen and (prefers-color-scheme: light) { #a { fill: red } }", "RKKK"),
        ("@media print, (prefers-color-scheme: dark) { * { fill: red } }", "KKKK"),
        (
            "@media not print { #a { fill: red } } @media print and (width > 1px) { * { fill: blue } }",
            "RKKK",
        ),
        (
            "@supports (color: oklch(0 0 0)) { #a { fill: red } } @supports not (fill: red) { #b { fill: red } }",
            "RKKK",
        ),
        (
            "@layer p, q; @layer q { rect { fill: red } } @layer p { #a, #b { fill: blue } } #d { fill: #FFF }",
            "RBRW",
        ),
        ("@layer p { path { fill: red !important } } #b { fill: blue !important }", "KRKK"),
        ("@namespace 'http://www.w3.org/2000/svg'; @namespace x 'urn:x'; #a { fill: red }", "RKKK"),
        ("@font-face { src: url(a.woff) } @keyframes unused { to { fill: red } }", "KKKK"),
    ]);
}

#[test]
fn css_sets_geometry_and_transforms() {
    let cases = [
        ("x: calc(50% - 1em / 16); width: 2px", ".RR. ...."),
        ("height: 100%; width: max(1px, 75%)", "RRR. RRR."),
        ("transform: translate(2px, 50%)", ".... ..R."),
        ("transform: rotate(0.5turn); transform-origin: center", ".... ...R"),
        ("transform: rotateY(180deg); transform-origin: top", "...R ...."),
        ("x: 2px; scale: 2; transform-box: fill-box; transform-origin: top right", ".RR. .RR."),
        ("translate: 3px; rotate: 90deg; scale: 2 1", "..R. ..R."),
        ("filter: drop-shadow(3px 1px blue)", "R... ...B"),
        ("filter: brightness(0) invert(100%)", "W... ...."),
    ];
    let rect = |style| format!("<rect width='1' height='1' fill='red' style='{style}'/>");
    assert_drawn(&cases.map(|(style, expected)| (rect(style), expected)));
    assert_drawn(&[
        ("<path d='M0 0h1v1H0' style='d: path(\"M2 0h2v2H2\")'/>", "..KK ..KK"),
        ("<path d='M0 0h1v1H0' transform='translate(2)' style='transform: none'/>", "K... ...."),
        (
            "<defs><path id='a' d='M0 0h1v1H0'/></defs>\
             <use href='#a' x='1' style='transform-box: fill-box; scale: 2'/>",
            "..KK ..KK",
        ),
        ("<style>svg { background: blue }</style><path d='M0 0h1v1H0'/>", "KBBB BBBB"),
    ]);
}
