//! Tests files of W3C tokens, Material themes and base16 schemes, each read as a palette.

use super::outcome::{read, refused};
use crate::project::Project;

fn names(file: &str, text: &str) -> Vec<String> {
    read(file, text).names.into_iter().flatten().collect()
}

/// Makes a file with one colour token, whose value is on line 2 from column 1.
fn token(value: &str) -> String {
    format!("{{ \"a\": {{ \"$type\": \"color\", \"$value\":\n{value} }} }}")
}

fn object(space: &str, components: &str) -> String {
    token(&format!(
        r##"{{ "colorSpace": "{space}", "components": [{components}], "hex": "#000" }}"##
    ))
}

/// The components are those that Color.js gives for #663399.
#[test]
fn every_colour_space_of_the_format_is_read() {
    for (space, components) in [
        ("srgb", "0.4, 0.2, 0.6"),
        ("srgb-linear", "0.1329, 0.0331, 0.3185"),
        ("hsl", "270, 50, 40"),
        ("hwb", "270, 20, 40"),
        ("lab", "32.39, 38.42, -47.69"),
        ("lch", "32.39, 61.24, 308.86"),
        ("oklab", "0.4403, 0.0882, -0.1339"),
        ("oklch", "0.4403, 0.1603, 303.37"),
        ("display-p3", "0.3737, 0.2103, 0.5791"),
        ("a98-rgb", "0.358, 0.2123, 0.5843"),
        ("prophoto-rgb", "0.3164, 0.1913, 0.4947"),
        ("rec2020", "0.3046, 0.1682, 0.5309"),
        ("xyz-d65", "0.1241, 0.0749, 0.3093"),
        ("xyz-d50", "0.1163, 0.0726, 0.2325"),
    ] {
        assert_eq!(read("p.tokens", object(space, components)).colors, [0x663399], "{space}");
    }
    assert_eq!(read("p.tokens", object("hsl", r#""none", 0, 100"#)).colors, [0xFFFFFF]);
    for text in ["#639", "#663399FF", "rgb(102, 51, 153)", "rebeccapurple"] {
        assert_eq!(read("p.tokens.json", token(&format!("{text:?}"))).colors, [0x663399]);
    }
}

#[test]
fn colours_keep_their_order_and_other_types_are_passed_over() {
    let text = r##"{
        "$description": "A file",
        "z": { "$type": "color", "9": { "$value": "red" }, "1": { "$root": { "$value": "#001" } } },
        "space": { "$type": "dimension", "wide": { "$value": "{elsewhere}" } },
        "weight": { "$type": "fontWeight", "$value": "black" },
        "alias": { "$value": "{z.9}", "$deprecated": true },
        "untyped": { "$value": "#002" },
        "loud": { "$type": "COLOR", "$value": "#003" },
        "size": { "$value": 3 }
    }"##;
    assert_eq!(names("p.json", text), ["z.9", "z.1", "alias", "untyped", "loud"]);
    assert_eq!(read("p.json", text).colors, [0xFF0000, 0x000011, 0xFF0000, 0x000022, 0x000033]);
}

#[test]
fn pointers_reach_tokens_and_parts_of_their_values() {
    let text = r##"{
        "$type": "color",
        "a/b": { "$value": { "colorSpace": "srgb", "components": [0.2, 0.4, 0.6], "hex": "#FFF" } },
        "whole": { "$ref": "#/a~1b" },
        "value": { "$value": { "$ref": "#/whole/$value" } },
        "hex": { "$value": { "$ref": "#/a~1b/$value/hex" } },
        "mixed": { "$value": { "colorSpace": "srgb", "components": [
            1, { "$ref": "#/value/$value/components/0" }, { "$ref": "#/mixed/$value/components/0" }
        ] } }
    }"##;
    assert_eq!(read("p.json", text).colors, [0x336699, 0x336699, 0x336699, 0xFFFFFF, 0xFF33FF]);
}

#[test]
fn a_group_has_the_tokens_and_the_type_of_one_that_it_extends() {
    let text = r##"{
        "a": { "$type": "color", "x": { "$value": "#001" }, "in": { "y": { "$value": "#002" } } },
        "b": { "$extends": "{a}", "in": { "y": { "$value": "#003" } } },
        "c": { "$ref": "#/b" },
        "fonts": { "$type": "fontWeight" },
        "more": { "$extends": "#/fonts", "heavy": { "$value": "black" } }
    }"##;
    assert_eq!(names("p.json", text), ["a.x", "a.in.y", "b.in.y", "b.x", "c.in.y", "c.x"]);
    assert_eq!(read("p.json", text).colors, [0x11, 0x22, 0x33, 0x11, 0x33, 0x11]);
}

#[test]
fn a_bad_value_is_an_error_at_its_place() {
    let srgb = r#""colorSpace": "srgb", "components": [0, 0, 0]"#;
    for (text, place, words) in [
        (token(r#""{b}""#), "unknown-name p.json:2:1", "unknown token `b`"),
        (token(r#""{a}""#), "value p.json:2:1", "a cycle of aliases: a -> a"),
        (token(r##"{ "$ref": "#/a" }"##), "value p.json:2:11", "a cycle of aliases"),
        (token(r#"{ "$ref": "other.json#/a" }"#), "value p.json:2:11", "list it in the palette's"),
        (object("cmyk", "0, 0, 0"), "unknown-name p.json:2:17", "unknown colour space `cmyk`"),
        (object("srgb", "0, 255, 0"), "value p.json:2:43", "a number from 0 to 1, found `255`"),
        (object("srgb", "0, 0"), "value p.json:2:39", "three components"),
        (token(r##"{ "hex": "#000" }"##), "value p.json:2:1", "its `colorSpace` and `components`"),
        (token(r##""#12345""##), "color p.json:2:1", "cannot read the colour `#12345`"),
        (token(r##""#12345680""##), "alpha p.json:1:3", "50% opaque"),
        (token(&format!(r#"{{ {srgb}, "alpha": 0.2 }}"#)), "alpha p.json:1:3", "20% opaque"),
        (token(r##""#123", "alpha": 0.2"##), "alpha p.json:1:3", "20% opaque"),
        (token(r##""#123""##).replace("color", "colour"), "value p.json:1:3", "it has this type"),
        (
            token(r##""#123", "$extensions": { "studio.tokens": { "modify": {} } }"##),
            "color p.json:2:55",
            "Tokens Studio modifies `a`",
        ),
    ] {
        refused("p.json", text, place, words);
    }
}

#[test]
fn a_bad_file_is_an_error_at_its_place() {
    let red = r#"{ "$value": "red" }"#;
    for (text, place, words) in [
        (format!("{{ \"a\": {red},\n}}"), "syntax p.json:2:1", "as JSON"),
        (format!("{{ \"a\": {red},\n\"a\": {red} }}"), "duplicate p.json:2:1", "given twice"),
        (format!("{{ \"a\": {red},\n\"b\": \"red\" }}"), "value p.json:2:6", "a token or a group"),
        (token(&format!(r#""red", "b": {red}"#)), "value p.json:2:8", "called `$root`"),
        (r#"{ "a": { "value": "red" } }"#.to_owned(), "missing p.json:1:1", "no design tokens"),
        (r#"{ "a": { "$extends": "{b}" } }"#.to_owned(), "unknown-name p.json:1:22", "group `b`"),
        (
            "{ \"a\": { \"$extends\": \"{b}\" },\n\"b\": { \"$extends\": \"{a}\" } }".to_owned(),
            "value p.json:1:22",
            "a cycle of `$extends`: b -> a -> b",
        ),
    ] {
        refused("p.json", text, place, words);
    }
}

#[test]
fn files_that_would_take_too_long_are_refused() {
    let list = |count: usize, member: &dyn Fn(usize) -> String| {
        let members = Vec::from_iter((0..count).map(member));
        format!("{{ \"g0\": {{ \"t\": {{ \"$value\": \"red\" }} }},\n{} }}", members.join(",\n"))
    };
    let doubling = list(25, &|n| {
        let base = format!(r#"{{ "$extends": "{{g{n}}}" }}"#);
        format!(r#""g{}": {{ "a": {base}, "b": {base} }}"#, n + 1)
    });
    let chain = list(40, &|n| format!(r#""t{n}": {{ "$value": "{{t{}}}" }}"#, n + 1));
    let many = list(256, &|n| format!(r#""t{n}": {{ "$value": "red" }}"#));
    let deep = format!("{}{}{}", "{\"a\":".repeat(40), token("\"red\""), "}".repeat(40));
    for (text, words) in [
        (doubling, "inherit more than 200000 tokens"),
        (chain, "longer than 32"),
        (many, "more than 256 colours"),
        (deep, "more than 32 names"),
        (" ".repeat(9 << 20), "the limit for tokens is 8 MiB"),
    ] {
        Project::empty().write("p.json", text).run("palette p.json").exits(1).says(words);
    }
}

pub const MATERIAL: &str = r##"{
    "description": "TYPE: CUSTOM",
    "seed": "#000001",
    "coreColors": { "primary": "#000002" },
    "extendedColors": [{ "name": "Sale", "color": "#000003", "harmonized": false }],
    "schemes": { "light": { "primary": "#000004" }, "dark": { "primary": "#000005" } },
    "palettes": { "neutral": { "10": "#000006", "5": "#000007" } }
}"##;

#[test]
fn a_material_theme_has_each_colour_under_its_path() {
    assert_eq!(read("theme.json", MATERIAL).colors, [1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(
        names("theme.json", MATERIAL)[2..6],
        [
            "extendedColors.Sale",
            "schemes.light.primary",
            "schemes.dark.primary",
            "palettes.neutral.10"
        ]
    );
    refused("t.json", MATERIAL.replace("#000006", "#6"), "color t.json:7:38", "cannot read");
}

/// Makes a line for each of a scheme's colours, whose value is its own number.
pub fn base16_lines(count: u32, line: impl Fn(String, String) -> String) -> String {
    (0..count).map(|n| line(format!("base{n:02X}"), format!("{n:06x}")) + "\n").collect()
}

#[test]
fn both_layouts_of_base16_give_the_colours_in_order() {
    let old = base16_lines(16, |key, color| format!("{key}: {color} # note"));
    let new = base16_lines(16, |key, color| format!("  {key}: \"#{color}\""));
    let backwards: String = old.lines().rev().map(|line| line.to_lowercase() + "\n").collect();
    for text in [
        format!("---\nscheme: Été\nauthor: [a, {{ base00: b }}]\n{old}"),
        format!("system: base16\ndescription: |\n  base00: no\npalette:\n{new}variant: dark"),
        format!("black: &ink '000000'\n{}", old.replace("000000", "*ink")),
        backwards,
    ] {
        assert_eq!(read("p.yaml", &text).colors, Vec::from_iter(0..16), "{text}");
        assert_eq!(names("p.yml", &text)[10], "base0A");
    }
    let base24 = base16_lines(24, |key, color| format!("{key}: '{color}'"));
    assert_eq!(read("p.yaml", base24).colors.len(), 24);

    for (text, place, words) in [
        (format!("é: é\n{}", old.replace("000001", "#000001")), "value p.yaml:3:1", "in quotes"),
        (old.replace("base07", "base7"), "missing p.yaml:16:1", "no `base07`"),
        (old.replace("base07", "base06"), "duplicate p.yaml:8:1", "given twice"),
        (format!("palette:\n{new}  red: 'F00'"), "unknown-name p.yaml:18:3", "not a colour of"),
        ("name: [\n  a".to_owned(), "syntax p.yaml:2:4", "as YAML"),
        ("name: a".to_owned(), "missing p.yaml:1:1", "must be a base16 scheme"),
    ] {
        refused("p.yaml", text, place, words);
    }
}
