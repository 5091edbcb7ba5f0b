//! Tests the errors for SVGs that cannot be drawn, or that pass a limit.

use super::{FLAG, project, svg};
use crate::art::refused;

/// Asserts that each body is refused on its own line, which is the file's second.
#[track_caller]
fn assert_refused(cases: &[(impl AsRef<str>, &str)]) {
    for (body, says) in cases {
        let project = project(&svg(body.as_ref()), "");
        refused(&project, "image s.svg:2", says);
        refused(&project, "image s.svg:2", "help: ");
    }
}

#[test]
fn a_value_that_cannot_be_drawn_is_named() {
    let cases = [
        ("fill='bleu'", "cannot read `fill=\"bleu\"`"),
        ("fill='red' style='fill: shade(1)'", "cannot read `fill: shade(1)`"),
        ("color='F00' fill='currentColor'", "cannot read `color=\"F00\"`"),
        ("fill='var(--ink)'", "`--ink` has no value"),
        ("stroke='red' stroke-width='2vw'", "cannot draw `stroke-width=\"2vw\"`"),
        ("stroke='red' stroke-dasharray='3 -1'", "cannot read `stroke-dasharray="),
        ("x='1ch'", "cannot draw `x=\"1ch\"`"),
        ("fill='hsl(120, 200%, 25%)'", "cannot read `fill="),
        ("filter='blur(-1px)'", "cannot read `filter="),
        ("filter='hue-rotate(45)'", "cannot read `filter="),
        ("style='mix-blend-mode: plus-darker'", "cannot draw `mix-blend-mode: plus-darker`"),
        ("stroke='red' stroke-linejoin='arcs'", "`stroke-linejoin=\"arcs\"`"),
        ("transform='rotate(45deg)'", "cannot read `transform="),
        ("style='transform: translate(1, 1)'", "cannot read `transform:"),
        ("style='clip-path: circle(40%)'", "cannot draw `clip-path: circle(40%)`"),
        ("style='mask-image: linear-gradient(red, blue)'", "cannot draw `mask-image:"),
        ("style='outline: 1px solid'", "cannot draw `outline:"),
        ("style='fill red'", "cannot read `fill red` as CSS"),
        ("fill='url(other.svg#a)'", "`other.svg#a`"),
    ];
    assert_refused(&cases.map(|(it, says)| (format!("<rect width='4' height='2' {it}/>"), says)));
}

#[test]
fn a_fallback_is_not_taken_where_a_browser_would_not_take_it() {
    let cases = [
        ("clip-path: none; clip-path: circle(40%)", "cannot draw `clip-path: circle(40%)`"),
        ("fill: red; fill: contrast-color(white)", "cannot draw `fill: contrast-color(white)`"),
        ("x: 1px; x: calc(1px + 2.5vw)", "cannot draw `x: calc(1px + 2.5vw)`"),
        ("outline: none; outline: 1px solid", "cannot draw `outline: 1px solid`"),
        ("--a: 3px; fill: red; fill: var(--a)", "cannot read `fill: 3px`"),
    ];
    let rect = |style| format!("<rect width='4' height='2' style='{style}'/>");
    assert_refused(&cases.map(|(style, says)| (rect(style), says)));
}

#[test]
fn a_filter_that_the_renderer_would_get_wrong_is_named() {
    let cases = [
        ("><feConvolveMatrix kernelMatrix='1 2'/>", "does not fit its `order`"),
        ("><feConvolveMatrix order='1' kernelMatrix='1' targetX='1'/>", "does not fit its `order`"),
        ("><feMorphology radius='1 0'/>", "cannot draw `radius="),
        ("><feTurbulence numOctaves='-1'/>", "cannot draw `numOctaves="),
        (
            "primitiveUnits='objectBoundingBox'><feDiffuseLighting><fePointLight/></feDiffuseLighting>",
            "cannot place a light",
        ),
    ];
    let body = |rest| format!("<filter id='f' {rest}</filter><circle r='1' filter='url(#f)'/>");
    assert_refused(&cases.map(|(rest, says)| (body(rest), says)));
    let far = svg("<circle r='1' filter='drop-shadow(9000px 0)'/>");
    refused(&project(&far, ""), "image s.svg:1", "a filter reaches 9000 pixels");
}

#[test]
fn an_element_that_cannot_be_drawn_is_named() {
    assert_refused(&[
        ("<text>Hi</text>", "turn it into paths"),
        ("<text visibility='hidden'><tspan visibility='visible'>Hi</tspan></text>", "into paths"),
        ("<defs><text id='t'>Hi</text></defs><use href='#t'/>", "turn it into paths"),
        ("<flowRoot><flowPara>Hi</flowPara></flowRoot>", "turn it into paths"),
        ("<foreignObject><p>Hi</p></foreignObject>", "cannot draw `<foreignObject>`"),
        ("<use href='other.svg#a'/>", "`other.svg#a`"),
        ("<g id='a'><use href='#a'/></g>", "a `<use>` of itself"),
        ("<path d='M0 0h4v2L?'/>", "cannot read `d="),
        ("<polygon points='0 0 4 0 NaN 2'/>", "cannot read `points="),
        ("<meshgradient id='m'/><circle r='1' fill='url(#m)'/>", "`<meshgradient>`"),
        ("<mask id='m'><g mask='url(#m)'/></mask><g mask='url(#m)'/>", "used inside itself"),
        ("<filter id='f'><feBlend in2='BackgroundImage'/></filter><g filter='url(#f)'/>", "`in2="),
        ("<marker id='m'/><path d='M0 0a1 1 0 0 0 2 0' marker-mid='url(#m)'/>", "with arcs"),
        ("<symbol id='s'><circle r='1'/></symbol>", "only defines symbols"),
    ]);
}

#[test]
fn a_stylesheet_that_cannot_be_applied_is_named() {
    let cases = [
        ("@import url(theme.css);", "`theme.css`"),
        ("@media (min-width: 9px) { * { fill: red } }", "`@media (min-width: 9px)`"),
        ("@container (width > 0) { * { fill: red } }", "`@container"),
        ("@namespace url(urn:other);", "`@namespace url(urn:other)`"),
        ("path:novel { fill: red }", "the selector `path:novel`"),
        ("svg { border: 1px solid }", "cannot draw `border:"),
        ("svg { border-top-style: solid }", "cannot draw `border-top-style:"),
        ("svg { border-top-left-radius: 1px }", "cannot draw `border-top-left-radius:"),
        ("svg { margin: 1px }", "cannot draw `margin:"),
        ("svg { background: red; background: linear-gradient(red, blue) }", "`background: linear"),
    ];
    assert_refused(&cases.map(|(css, says)| (format!("<style>{css}</style>{FLAG}"), says)));

    let text = svg(&format!("<style><![CDATA[\npath {{\n  fill: bleu;\n}}]]></style>{FLAG}"));
    refused(&project(&text, ""), "image s.svg:4", "`fill: bleu`");
}

#[test]
fn a_file_that_is_not_a_picture_is_refused() {
    let fine = "<pattern id='p' width='.01' height='.01'><circle r='1'/></pattern>\
                <rect width='4' height='2' fill='url(#p)'/>";
    for (text, place, says) in [
        (svg("<path d='M0 0'>"), "syntax s.svg:3", "expected 'path' tag"),
        (String::new(), "syntax s.svg:1", "cannot read `s.svg` as an SVG"),
        ("<html></html>".to_owned(), "image s.svg:1", "not `<svg>`"),
        (svg(FLAG).replace("0 0 4 2", "0 0 4"), "image s.svg:1", "cannot read `viewBox="),
        (svg(FLAG).replace("0 0 4 2", "9 9 4 2"), "image s.svg:1", "none of them shows at 4 x 2"),
        (svg(fine), "image s.svg:1", "too fine to draw at this size"),
    ] {
        refused(&project(&text, ""), place, says);
    }
}

#[test]
fn a_file_that_multiplies_past_the_limits_is_refused() {
    /// Makes 40 levels, each of which names the one below it twice.
    fn levels(level: impl Fn(usize, usize) -> String) -> String {
        (1..=40).map(|number| level(number, number - 1)).collect()
    }
    let copies = levels(|n, m| format!("<g id='a{n}'><use href='#a{m}'/><use href='#a{m}'/></g>"));
    let masks = levels(|n, m| {
        format!("<mask id='a{n}'><g mask='url(#a{m})'/><g mask='url(#a{m})'/></mask>")
    });
    let variables = levels(|n, m| format!("--a{n}: var(--a{m}) var(--a{m});"));
    for (body, place, says) in [
        ("<g>".repeat(5000) + &"</g>".repeat(5000), "image s.svg:1", "100 deep"),
        (copies, "image s.svg:1", "a million elements"),
        (masks + "<g mask='url(#a40)'/>", "image s.svg:1", "a million elements"),
        (
            format!("<circle style='--a0: x; {variables} r: var(--a40)'/>"),
            "image s.svg:2",
            "`--a40`",
        ),
    ] {
        refused(&project(&svg(&body), ""), place, says);
    }
}

#[test]
fn a_picture_over_the_limit_may_be_resized_to_within_it() {
    let huge = svg("<circle r='50%'/>").replace("0 0 4 2", "0 0 90000 90000");
    refused(&project(&huge, ""), "limit s.svg:1", "`resize`");
    project(&huge, "resize = [4, 4]").run("gen").exits(0);
}
