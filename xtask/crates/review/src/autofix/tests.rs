//! Tests which fixes are chosen, how they are written, and when the search gives up.

use std::path::Path;

use gridsprite_model::source::Source;

use super::pending::PendingEdits;
use super::splice::splice;
use super::{FixError, Fixer, rewrite};
use crate::test_project::{MANIFEST, project_files};

/// Slot 1 must be 60 from slot 0.
const ONE_ON_ZERO: &str = "contrast = { roles = 1, on = 0 }";
/// This adds a rule that holds slot 0 at black, by keeping it as far as can be from a white slot 2.
const ONE_ON_BLACK: &str =
    "contrast = [{ roles = 1, on = 0 }, { roles = 2, on = 0, min_distance = 441 }]";

fn fix(keys: &str, palettes: &[(&str, &str)]) -> Result<PendingEdits, FixError> {
    let fixer = Fixer { manifest: Path::new(MANIFEST), only: None, progress: &() };
    let Ok(opened) = fixer.open(PendingEdits::new(project_files(keys, palettes))) else {
        panic!("the project has errors");
    };
    let fixed = fixer.fix_all(fixer.update_pins(opened)?)?;
    assert!(fixed.failures().is_empty());
    Ok(fixed.pending)
}

/// Returns the path and the text of the only file that was edited.
fn edited(edits: &PendingEdits) -> (&str, &str) {
    let files: Vec<_> = edits.overlay.edits.iter().collect();
    assert_eq!(files.len(), 1);
    (files[0].0.to_str().unwrap(), str::from_utf8(files[0].1).unwrap())
}

#[test]
fn a_passing_project_is_untouched() {
    let edits = fix(ONE_ON_ZERO, &[("p.toml", "slots = { 0 = '#000', 1 = '#FFF' }")]).unwrap();
    assert!(edits.changes.is_empty());
    assert_eq!(edits.overlay.edits.iter().count(), 0);
}

#[test]
fn a_colour_moves_just_far_enough_and_keeps_its_quotes() {
    // Green 0x3B is 59 from black. New colours come from the RGB565 grid, whose next green is 0x3D.
    let palette = "slots = { 0 = '#000', 1 = '#003B00', 2 = '#FFF' } # ok";
    let edits = fix(ONE_ON_BLACK, &[("p.toml", palette)]).unwrap();
    assert_eq!(edited(&edits), ("palettes/p.toml", &*palette.replace("3B", "3D")));
}

#[test]
fn an_inherited_colour_that_cannot_be_edited_is_overridden() {
    let keys = format!("default_palette = 'p'\nthemes = 'p'\n{ONE_ON_BLACK}");
    let palettes = [("base.hex", "000000\n003B00\nFFFFFF\n"), ("p.toml", "extends = 'base'\n")];
    let edits = fix(&keys, &palettes).unwrap();
    assert_eq!(edited(&edits).1, "extends = 'base'\n\n[slots]\n1 = \"#003D00\"\n");
}

#[test]
fn a_role_takes_the_nearest_passing_slot_if_colours_cannot_be_edited() {
    let keys = "roles.background = { ink = 1 }\ncontrast = { roles = 'ink', on = 0 }";
    // Slot 2 passes but is far away, and slot 3 is near but fails.
    let edits = fix(keys, &[("p.hex", "000000\n101010\nFFFFFF\n181818\n404040\n")]).unwrap();
    let (path, text) = edited(&edits);
    assert_eq!(path, MANIFEST);
    assert!(text.contains("roles.background = { ink = 4 }"), "{text}");
}

#[test]
fn both_colours_move_if_neither_can_pass_alone_and_each_is_recorded_once() {
    let keys = "contrast = { roles = 1, on = 0, min_ratio = 7 }";
    let edits = fix(keys, &[("p.toml", "slots = { 0 = '#707070', 1 = '#808080' }")]).unwrap();
    let mut old_colors: Vec<&str> = edits.changes.iter().map(|it| it.was.as_str()).collect();
    old_colors.sort();
    assert_eq!(old_colors, ["#707070", "#808080"]);
}

#[test]
fn a_stale_pin_is_updated() {
    let edits = fix("", &[("p.toml", "slots.0 = { color = '#F00', rgb565 = 1 }")]).unwrap();
    assert_eq!(edited(&edits).1, "slots.0 = { color = '#F00', rgb565 = 0xF800 }");
}

#[test]
fn it_gives_up_rather_than_edit_a_rule() {
    // Pointing the rule at slot 2 would pass, and would fix nothing.
    let result = fix(ONE_ON_ZERO, &[("p.hex", "000000\n101010\nFFFFFF\n")]);
    assert_eq!(result.err(), Some(FixError::NoFix));
}

#[test]
fn it_does_not_try_with_over_500_failures() {
    let palette = "000000\n".repeat(46);
    let give_up = |backgrounds: usize| {
        let rules: Vec<String> = (0..25)
            .flat_map(|a| {
                (25..25 + backgrounds).map(move |b| format!("{{ roles = {a}, on = {b} }}"))
            })
            .collect();
        fix(&format!("contrast = [{}]", rules.join(", ")), &[("p.hex", &palette)]).err()
    };
    assert_eq!(give_up(20), Some(FixError::NoFix));
    assert_eq!(give_up(21), Some(FixError::TooManyFailures));
}

#[test]
fn an_entry_is_added_in_the_style_of_its_table() {
    for (before, after) in [
        ("a = 0\n", "a = 0\n\n[t]\nnew = 1\n"),
        ("[t]\na = 0 # own\n\n[u]\n", "[t]\na = 0 # own\nnew = 1\n\n[u]\n"),
        ("t = {}", "t = { new = 1 }"),
        ("t = { a = 0 }", "t = { a = 0, new = 1 }"),
        ("t.a = 0", "t.a = 0\nt.new = 1"),
        ("[t.a]\nb = 0\n", "[t.a]\nb = 0\n\n[t]\nnew = 1\n"),
    ] {
        let mut edits = PendingEdits::new(project_files("", &[("p.toml", before)]));
        let source = Source::new("palettes/p.toml", before);
        assert!(rewrite::add(&mut edits.overlay, &source, "t", "new = 1").is_ok());
        assert_eq!(edited(&edits).1, after);
    }
}

#[test]
fn a_splice_keeps_the_encoding_the_line_ends_and_decomposed_accents() {
    let text = "# é\na = 1\n";
    let one = text.find('1').unwrap();
    let (before, after) =
        ("\u{FEFF}# e\u{301}\r\na = 1\r\n", "\u{FEFF}# e\u{301}\r\na = 2\r\nb = 3\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        assert_eq!(splice(&encode(before), text, one..one + 1, "2\nb = 3"), encode(after));
    }
}
