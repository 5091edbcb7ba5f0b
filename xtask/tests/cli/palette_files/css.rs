//! Tests CSS custom properties, read as a palette.

use super::outcome::{read, refused};

#[test]
fn properties_that_are_colours_become_slots() {
    let slots = read(
        "p.css",
        "@import 'other.css';
        @property --registered { syntax: '<color>'; initial-value: #001 }
        @theme {
            --color-*: initial;
            --plain: /* dim */ #002 /* blue */ !important;
            --plain: #FFF;
            --twice: #FFF;
            --hue: 240;
            --parts: hsl(var(--hue), 100%, var(--lightness, 50%));
            --unset: initial;
            --fallback: var(--unset, var(--none, var(--plain)));
            --named: Navy;
            --shadow: rgb(0 0 0 / 10%) 0 1px;
            --gap: 1rem;
            @keyframes pulse { to { --plain: red } }
        }
        @theme { --twice: #003 }
        @media (width > 40rem) { :root { --gap: 2rem; --named: navy } }
        p { color: red; *zoom: 1 }",
    );
    let names = Vec::from_iter(slots.names.into_iter().flatten());
    assert_eq!(names, ["plain", "twice", "parts", "fallback", "named", "registered"]);
    assert_eq!(slots.colors, [0x22, 0x33, 0xFF, 0x22, 0x80, 0x11]);
}

#[test]
fn a_property_that_cannot_be_read_is_an_error_at_its_place() {
    for (lines, place, words) in [
        ("--a: var(--b);", "unknown-name p.css:2:6", "unknown token `b`"),
        ("--a: var(--b);\n--b: var(--a, red);", "value p.css:3:6", "aliases: a -> b -> a"),
        ("--a: var(a);", "syntax p.css:2:6", "expected `var(--name)`"),
        ("--a: color(--ink 0 0 0);", "color p.css:2:6", "a colour space of CSS Color 4"),
        ("--a: color-mix(in srgb, red, blue);", "color p.css:2:6", "are not evaluated"),
        ("--a: transparent;", "alpha p.css:2:1", "0% opaque"),
        ("--a: light-dark(red, blue);", "value p.css:2:6", "`mode`"),
        (
            "--a: red }\n.dark { --a: blue",
            "duplicate p.css:3:14",
            "`mode` key: dark, default, light",
        ),
        ("--a: 1px\n--b: red;", "syntax p.css:3:1", "expected `;`"),
        ("// Red\n--a: red;", "syntax p.css:2:1", "would be lost"),
        ("color: red", "missing p.css:1:1", "no design tokens"),
    ] {
        refused("p.css", format!(":root {{\n{lines}\n}}"), place, words);
    }
}

#[test]
fn variables_that_double_at_each_step_are_refused() {
    let lines = (0..40).map(|n| format!("--a{}: var(--a{n}) var(--a{n});\n", n + 1));
    let text = format!(":root {{ --a0: x;\n{}}}", lines.collect::<String>());
    refused("p.css", text, "limit p.css:16:8", "too many variables");
}
