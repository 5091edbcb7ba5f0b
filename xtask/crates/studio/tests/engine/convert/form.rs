//! Tests which files are inputs, and which controls they get.

use std::collections::BTreeSet;

use gridsprite_review::convert::flags;
use serde_json::{Value, json};

use super::{ATLAS, BDF, BMFONT, BMFONT_PAGE, SHEET, about, dropping, each, flag, on};
use crate::client::{Client, MANIFEST};

fn control<'a>(form: &'a Value, name: &str) -> &'a Value {
    let mut controls = form["controls"].as_array().unwrap().iter();
    controls.find(|control| control["name"] == name).unwrap_or(&Value::Null)
}

#[test]
fn dropped_files_are_sorted_by_what_they_are_for() {
    let files: &[(&str, &[u8])] = &[
        ("atlas.json", ATLAS),
        ("flag.png", &flag()),
        ("kerned.fnt", BMFONT),
        ("kerned.png", BMFONT_PAGE),
        ("notes.txt", b"Hello"),
        ("sheet.png", SHEET),
        ("two.hex", b"000000\nffffff\n"),
    ];
    let sorted = dropping(Client::default(), files).ask("convert/sort", json!({}));
    let roles = ["image", "image", "font", "part", "other", "part", "palette"];
    assert_eq!(each(&sorted, "role"), roles);
}

#[test]
fn every_flag_has_a_control_for_some_input_and_library() {
    let client = Client::default();
    let libraries = client.ask("convert/form", about("a.png", "c", json!({})))["libraries"].take();
    let drawn = json!({ "glyphs": ["ab"] });
    let inputs = [
        ("a.png", &json!({})),
        ("a.ttf", &json!({})),
        ("a.bdf", &json!({})),
        ("a.png", &drawn),
        ("a.txt", &drawn),
    ];
    let mut seen = BTreeSet::from(["display".to_owned()]);
    for library in each(&libraries, "id") {
        for (input, flags) in inputs {
            let form = client.ask("convert/form", about(input, library, flags.clone()));
            assert!(each(&form["controls"], "help").iter().all(|help| help.ends_with('.')));
            for name in form["common"].as_array().unwrap() {
                assert!(flags::named(name.as_str().unwrap()).is_some(), "{name}");
            }
            seen.extend(each(&form["controls"], "name").into_iter().map(str::to_owned));
        }
    }
    // The page has no library for a console.
    let is_for_consoles =
        |flag: &&flags::Flag| flag.is_for_backgrounds() || flag.formats() == ["gb", "gba"];
    let others = flags::all().iter().filter(|flag| !is_for_consoles(flag));
    assert_eq!(seen, others.map(|flag| flag.name().to_owned()).collect());
}

#[test]
fn controls_follow_the_input_and_the_library() {
    let client = dropping(Client::default(), &[("body.bdf", BDF)]);
    let image = client.ask("convert/form", about("a.png", "lvgl8", json!({})));
    assert_eq!(control(&image, "lvgl-version")["values"], json!(["8"]));
    assert_eq!(control(&image, "alpha-threshold")["kind"], "slider");
    assert_eq!(control(&image, "matte")["kind"], "color");
    assert_eq!(control(&image, "regions")["kind"], "list");
    assert!(control(&image, "layout").is_null() && control(&image, "size").is_null());

    let font = client.ask("convert/form", about("body.bdf", "grid", json!({})));
    assert_eq!(font["library"], "c");
    assert_eq!(each(&control(&font, "bpp")["choices"], "word"), ["1", "2", "4", "8"]);
    assert!(control(&font, "resize").is_null() && control(&font, "size").is_null());
    assert!(!control(&font, "charset").is_null());
}

#[test]
fn a_flag_is_barred_by_what_it_needs_and_by_its_rivals() {
    let client = Client::default();
    let form = client.ask("convert/form", about("a.png", "c", json!({ "bake": [] })));
    assert_eq!(control(&form, "match")["barred"], "Needs Palette");
    assert_eq!(control(&form, "no-bake")["barred"], "Not with Bake");
    assert_eq!(control(&form, "bpp")["barred"], "Not with Bake");

    // A library's flag gives way instead.
    let form = client.ask("convert/form", about("a.png", "tft-espi", json!({})));
    assert!(control(&form, "bake")["barred"].is_null());
    let form = client.ask("convert/form", about("a.png", "tft-espi", json!({ "bake": [] })));
    assert!(control(&form, "bpp")["values"].is_null());
}

#[test]
fn the_project_gives_the_defaults_and_the_palettes() {
    let mut client = dropping(Client::template("arduino"), &[("two.hex", b"000000\nffffff\n")]);
    let unset = json!({ "settings": { "input": "a.png", "flags": {} } });
    let form = client.ask("convert/form", unset.clone());
    assert_eq!([&form["display"], &form["library"]], ["mono", "u8g2"]);
    let palettes = each(&control(&form, "palette")["choices"], "word");
    assert!(palettes.len() > 1 && palettes.last() == Some(&"two.hex"), "{palettes:?}");

    client.write(MANIFEST, "version = ");
    let form = client.ask("convert/form", unset);
    assert_eq!([&form["display"], &form["library"]], ["rgb565", "c"]);
}

#[test]
fn unknown_names_are_refused() {
    let client = Client::default();
    let refusal = |arguments| client.refusal("convert/form", arguments);
    assert!(refusal(about("a.png", "c", json!({ "dithr": [] }))).contains("unknown flag"));
    assert!(refusal(about("a.png", "qt", json!({}))).contains("unknown library"));
    assert!(refusal(on("crt", about("a.png", "c", json!({})))).contains("unknown display"));
}
