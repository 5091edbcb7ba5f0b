//! Follows each guide as its reader would, and keeps the pictures that it shows as snapshots.
//!
//! `reader` says what is done with each kind of code block. `manual` follows the reference pages.

mod contributing;
mod epaper;
mod links;
mod manual;
mod page;
mod reader;
mod seal;

use self::page::Page;
use self::reader::Reader;
use self::seal::without_seal;
use crate::project::Project;

fn guide(name: &str) -> Page {
    Page::read(&format!("docs/guides/{name}.md"))
}

/// Follows a guide, and compares each picture that it shows with the file that its commands made.
fn makes_its_pictures(name: &str) {
    let page = guide(name);
    let mut reader = Reader::new();
    reader.follow(&page).unwrap_or_else(|fault| panic!("{fault}"));
    let files = reader.project.files("");
    let names = Vec::from_iter(
        page.text.split("(pictures/").skip(1).map(|rest| rest.split('.').next().unwrap()),
    );
    assert!(!names.is_empty());
    for name in names {
        let ending = format!("/{name}.png");
        let (_, picture) =
            files.iter().find(|(path, _)| format!("/{path}").ends_with(&ending)).expect(name);
        insta::with_settings!({ snapshot_path => "../../../docs/guides/pictures", prepend_module_to_snapshot => false }, {
            insta::assert_binary_snapshot!(&format!("{name}.png"), without_seal(picture), "picture");
        });
    }
}

/// Follows a guide with its slow blocks too, and returns the folder that it has filled.
pub fn followed_in_full(name: &str) -> Project {
    let mut reader = Reader::new();
    reader.runs_slow_blocks = true;
    reader.follow(&guide(name)).unwrap_or_else(|fault| panic!("{fault}"));
    reader.project
}

#[test]
fn a_picture_on_a_game_boy() {
    makes_its_pictures("game-boy");
}

#[test]
fn a_game_with_a_map() {
    makes_its_pictures("game");
}

#[test]
fn an_interface() {
    makes_its_pictures("lvgl");
}

#[test]
fn text_in_any_language() {
    makes_its_pictures("translations");
}

#[test]
fn a_photo_on_e_paper() {
    makes_its_pictures("epaper");
}

#[test]
fn a_palette_change() {
    makes_its_pictures("palette-change");
}

#[test]
fn themes_from_design_tokens() {
    makes_its_pictures("design-tokens");
}

#[test]
#[ignore = "needs CMake, SDL2 and LVGL, and downloads crates: `.ci/run templates`"]
fn their_programs_build() {
    for name in ["game", "epaper", "lvgl"] {
        followed_in_full(name);
    }
}
