//! Tests adding a dropped file to a project.

use std::collections::BTreeSet;

use gridsprite_review::convert::flags;
use serde_json::{Value, json};

use super::{ATLAS, BDF, BMFONT, BMFONT_PAGE, FLAME, RING, SHEET, WALK};
use super::{about, dropping, each, flag, on, photo};
use crate::client::{Client, MANIFEST};

const DOT: &str = "[[sprites]]\nname = \"dot\"\nfiles = [\"dot.png\"]\nbpp = 16\n";

/// Makes a project with one picture and one palette, on which all the samples are dropped.
fn project(manifest: &str) -> Client {
    let palette = "[slots]\n0 = \"#000000\"\n1 = \"#FFFFFF\"\n2 = \"#FF0000\"\n3 = \"#0000FF\"\n";
    let mut client = Client::with(&[(MANIFEST, manifest), ("palettes/day.toml", palette)]);
    client.write("dot.png", flag());
    let icon = RING.replace("#C04020", "currentColor").replace("#2060C0", "currentColor");
    let files: &[(&str, &[u8])] = &[
        ("flag.png", &flag()),
        ("photo.png", &photo()),
        ("ring.svg", RING.as_bytes()),
        ("icon.svg", icon.as_bytes()),
        ("flame.gif", FLAME),
        ("walk.aseprite", WALK),
        ("atlas.json", ATLAS),
        ("sheet.png", SHEET),
        ("body.bdf", BDF),
        ("kerned.fnt", BMFONT),
        ("kerned.png", BMFONT_PAGE),
        ("words.txt", b"A"),
        ("a [1].png", &flag()),
    ];
    dropping(client, files)
}

fn plain() -> Client {
    project(&format!("version = 1\n\n{DOT}"))
}

/// Adds an input, and checks that the project then draws what Convert did, with no error.
#[track_caller]
fn add(client: &mut Client, arguments: Value) -> Value {
    let run = client.ask("convert/run", arguments.clone());
    assert!(run["result"].is_object(), "{run:#}");
    let added = client.edit("convert/add", arguments);
    let table = added["table"].as_str().unwrap();
    let frames = |preview: &Value| preview["sprites"][0]["frames"].clone();
    assert!(frames(&added["preview"]) == frames(&run["result"]["preview"]), "{table}");
    assert_eq!(added["isSame"], true, "{table}");
    assert_eq!(client.check().errors(), 0, "{table}\n{}", client.check());
    added
}

#[test]
fn the_project_shows_what_convert_did_whatever_its_outputs() {
    for format in ["rust", "c"] {
        let manifest =
            format!("version = 1\n{DOT}[[outputs]]\nformat = \"{format}\"\npath = \"out\"");
        for library in ["c", "embedded-graphics", "bin"] {
            for input in ["flag.png", "photo.png", "ring.svg", "icon.svg", "flame.gif"] {
                add(&mut project(&manifest), about(input, library, json!({})));
            }
        }
    }
}

#[test]
fn a_font_for_vlw_stays_smooth_in_the_project() {
    for library in ["tft-espi-smooth", "vlw"] {
        let added = add(&mut plain(), about("kerned.fnt", library, json!({})));
        assert!(added["table"].as_str().unwrap().contains("bpp = 8"), "{added:#}");
    }
}

#[test]
fn a_template_takes_a_picture_for_its_own_display() {
    for (template, flags) in [
        ("arduino", json!({ "dither": ["bayer"] })),
        ("arduino", json!({})),
        ("epaper", json!({ "dither": ["atkinson"] })),
        ("lvgl", json!({})),
        ("micropython", json!({ "colors": ["16"] })),
    ] {
        let mut client = dropping(Client::template(template), &[("shot.png", &photo())]);
        let settings = json!({ "input": "shot.png", "flags": flags });
        add(&mut client, json!({ "settings": settings, "text": "", "inFull": false }));
    }
}

#[test]
fn every_key_of_an_asset_reaches_the_manifest() {
    let cases = json!([
        ["flag.png", { "palette": ["day"], "match": ["nearest"], "pivot": ["-1,2"], "bpp": ["4"] }],
        ["flag.png", { "cell": ["4"], "margin": ["1"], "spacing": ["1"], "pivot": ["centre"],
            "animations": ["a b=0,1@80", "still=2"], "regions": ["top=0,0,16,2"] }],
        ["flag.png", { "crop": ["1, 1, 8, 6"], "resize": ["12X9"], "fit": ["cover"],
            "filter": ["nearest"], "rotate": ["90"], "key": ["C91E1F"], "compress": ["rle"] }],
        ["flag.png", { "sizes": ["8,16"], "matte": ["#0f0"], "colors": ["2"], "dither": ["bayer"] }],
        ["flag.png", { "flip": ["x"], "boxes": ["body=-1,0,4,4"], "nine-slice": ["1,1,2,2"], "sequence": [] }],
        ["photo.png", { "threshold": ["100"], "invert": [] }],
        ["photo.png", { "compress": ["jpeg"], "quality": ["60"] }],
        ["flame.gif", { "deltas": [] }],
        ["ring.svg", { "alpha": ["cut"], "alpha-threshold": ["40"] }],
        ["icon.svg", { "tint": ["FF0000"], "alpha-bpp": ["4"] }],
        ["flame.gif", { "frame": ["1"], "frame-ms": ["70"] }],
        ["walk.aseprite", { "layers": ["layer0,layer1"], "tags": ["bounce"] }],
        ["kerned.fnt", { "fallback": ["body.bdf"], "chars": ["0x41"], "chars-from": ["words.txt"],
            "kerning": ["false"], "line-height": ["20"], "charset": ["cp437"], "spacing": ["1"] }],
        ["kerned.fnt", { "sources": ["body.bdf=0x54=>0x42"], "letter-spacing": ["-1"],
            "digits": ["tabular"], "line-height": ["fit"] }],
        ["flag.png", { "glyphs": ["\"'"], "cell": ["8x8"], "baseline": ["6"], "proportional": [] }],
    ]);
    let mut seen: BTreeSet<&str> = BTreeSet::new();
    for case in cases.as_array().unwrap() {
        let display = if case[1].get("invert").is_some() { "mono" } else { "rgb565" };
        let mut client = project(&format!("version = 1\ndisplay = \"{display}\"\n{DOT}"));
        let added = add(&mut client, about(case[0].as_str().unwrap(), "c", case[1].clone()));
        for name in case[1].as_object().unwrap().keys() {
            let line = format!("\n{} = ", name.replace('-', "_"));
            assert!(added["table"].as_str().unwrap().contains(&line), "{name}");
            seen.insert(name);
        }
    }
    // These need an outline font, a grid or an SVG with lines. They are numbers, words and text like the others.
    seen.extend(["size", "dpi", "color", "weight", "hinting", "legend", "stroke"]);
    let of_assets = flags::all().iter().filter(|flag| flag.belongs_to_asset());
    assert_eq!(seen, of_assets.map(|flag| flag.name()).collect());
}

#[test]
fn files_that_name_each_other_come_together_and_no_others() {
    for (input, paths) in [
        ("atlas.json", ["art/atlas.json", "art/sheet.png", MANIFEST]),
        ("kerned.fnt", [MANIFEST, "fonts/kerned.fnt", "fonts/kerned.png"]),
    ] {
        let added = add(&mut plain(), about(input, "c", json!({})));
        assert_eq!(each(&added["changes"], "path"), paths);
    }
}

#[test]
fn every_other_byte_of_the_manifest_stays() {
    let table = "[[sprites]]\nname = \"flag\"\nfiles = [\"art/flag.png\"]\ncolors = 256\n";
    let before = format!("version = 1 # cafe\u{301}\n\n{DOT}# The end");
    let after = format!("{before}\n\n{table}");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let mut client = plain();
        client.write(MANIFEST, encode(&before));
        add(&mut client, about("flag.png", "c", json!({})));
        assert_eq!(client.files[MANIFEST], encode(&after));
    }
}

#[test]
fn an_inline_array_gets_an_inline_table() {
    let dot = r#"{ name = "dot", files = ["dot.png"], bpp = 16 }"#;
    let mut client = project(&format!("version = 1\nsprites = [\n  {dot}, # One\n]\n"));
    add(&mut client, about("flag.png", "c", json!({})));
    let new = r#"{ name = "flag", files = ["art/flag.png"], colors = 256 }"#;
    assert_eq!(
        client.text(MANIFEST),
        format!("version = 1\nsprites = [\n  {dot}, {new}, # One\n]\n")
    );
}

#[test]
fn the_table_goes_to_the_manifest_that_lists_the_sources() {
    let extension = "version = 1\nextends = \"shared/base.toml\"\n";
    let mut client = project(extension);
    client.write("shared/base.toml", format!("version = 1\n{DOT}"));
    client.write("shared/dot.png", flag());
    let added = add(&mut client, about("a [1].png", "c", json!({})));
    assert_eq!(each(&added["changes"], "path"), ["shared/art/a [1].png", "shared/base.toml"]);
    assert_eq!(client.text(MANIFEST), extension);
}

#[test]
fn another_file_is_never_replaced_and_an_equal_one_is_shared() {
    let mut client = plain();
    client.write("art/FLAG.png", photo());
    let added = add(&mut client, about("flag.png", "c", json!({})));
    assert_eq!(each(&added["changes"], "path"), ["art/flag/flag.png", MANIFEST]);

    add(&mut client, about("body.bdf", "c", json!({})));
    let again = add(&mut client, about("body.bdf", "c", json!({ "spacing": ["1"] })));
    assert_eq!(each(&again["changes"], "path"), [MANIFEST]);
    assert_eq!(again["name"], "body-2");
}

#[test]
fn an_existing_pattern_does_not_take_the_new_file_in() {
    let with_files = |files: &str| format!("version = 1\n{}", DOT.replace("[\"dot.png\"]", files));
    let mut client = project(&with_files(r#"["art/*.png"]"#));
    client.write("art/dot.png", flag());
    let added = add(&mut client, about("photo.png", "c", json!({})));
    assert_eq!(each(&added["changes"], "path"), ["art/photo/photo.png", MANIFEST]);

    for files in [r#"["**/*.png"]"#, r#""**/*.png""#] {
        let mut client = project(&with_files(files));
        add(&mut client, about("photo.png", "c", json!({})));
        assert!(
            client.text(MANIFEST).starts_with(&with_files(r#"["**/*.png", "!art/photo.png"]"#))
        );
    }
}

#[test]
fn a_manifest_that_lists_nothing_takes_its_first_asset() {
    let mut client = dropping(Client::with(&[(MANIFEST, "version = 1")]), &[("flag.png", &flag())]);
    add(&mut client, about("flag.png", "c", json!({})));
}

#[test]
fn the_user_is_told_what_the_project_decides() {
    let output = "[[outputs]]\nformat = \"rust\"\npath = \"out\"\ngroups = [\"dot\"]";
    let client = project(&format!("version = 1\n{DOT}{output}"));
    let added = client.ask("convert/add", on("mono", about("photo.png", "u8g2", json!({}))));
    assert_eq!(added["isSame"], false);
    let notes = added["notes"].to_string();
    for part in ["`--display mono` is not carried over", "`--layout`", "writes `rust`", "`groups`"]
    {
        assert!(notes.contains(part), "{notes}");
    }
}

#[test]
fn what_cannot_be_added_is_refused() {
    let flags = json!({ "palette": ["two.hex"], "match": ["nearest"] });
    let client = dropping(plain(), &[("two.hex", b"000000\nffffff\n")]);
    let refusal = client.refusal("convert/add", about("photo.png", "c", flags));
    assert!(refusal.contains("`two.hex` is not one of the project's palettes"), "{refusal}");

    let for_mono = on("mono", about("photo.png", "c", json!({ "invert": [] })));
    assert!(client.refusal("convert/add", for_mono).contains("`invert` is for one-bit panels"));

    let mut broken = plain();
    broken.files.remove("dot.png");
    let refusal = broken.refusal("convert/add", about("photo.png", "c", json!({})));
    assert!(refusal.contains("no file matches `dot.png`"), "{refusal}");
}
