//! Tests `[board]`: its sets of pieces, the rule that it implies, and its module in Rust.

use crate::generated_rust::run_as_crate;
use crate::project::Project;

const MANIFEST: &str = "version = 1
default_palette = 'Day'
roles.background = { light = 1, dark = 'blue' }
roles.sprite = { rim = 'black', paper = 1 }

[board]
cell = 7
light = 'light'
dark = 'dark'
pieces = ['small', 'large']

[[sprites]]
name = 'small'
files = 'small/*.txt'
legend = '.ox'
skins.white = { o = 'rim', x = 'paper' }
skins.black = { o = 'rim', x = 3 }

[[sprites]]
name = 'large'
files = 'large/*.txt'
legend = '.oxy'
skins.spare = { o = 1, x = 1, y = 1 }
skins.black = { o = 3, x = 0, y = 2 }
skins.white = { o = 'rim', x = 1, y = 2 }

[[outputs]]
format = 'rust'
path = 'src'
";

/// Makes a board with a set of 3 x 3 pixels, whose pawn is 2 x 2, and a set of 4 x 4.
pub fn two_sets() -> Project {
    let project = Project::small();
    for piece in ["pawn", "knight", "bishop", "rook", "queen", "king"] {
        let small = if piece == "pawn" { "oo\noo" } else { "ooo\noxo\nooo" };
        project.write(&format!("small/{piece}.txt"), small);
        project.write(&format!("large/{piece}.txt"), "oooo\noxyo\noxxo\noooo");
    }
    project.write("assets.toml", MANIFEST);
    project
}

#[test]
fn a_set_that_vanishes_on_a_square_is_an_error_with_no_rule_written() {
    let project = two_sets();
    project.run("check --deny-warnings").exits(0);
    project.edit("assets.toml", "{ o = 3,", "{ o = 2,");
    let failed = project.run("gen").exits(1).says("`o` of large/black").says("`dark`");
    let failed = failed.says("`[board]` needs the outline of `large`").says("assets.toml:10:20");
    assert!(!failed.stderr.contains("outline of `small`"), "{}", failed.stderr);

    project.edit("assets.toml", "['small', 'large']", "'small'").run("gen").exits(0);
}

#[test]
fn a_written_rule_replaces_the_implied_one_for_what_it_covers() {
    let rule = "[[contrast]]\nsprites = 'large'\noutline = true\nmin_distance = 0\n";
    for (keys, status) in
        [("on = 'dark'", 0), ("on = 'light'", 1), ("on = 'dark'\nskins = 'white'", 1)]
    {
        let project = two_sets();
        project.edit("assets.toml", "{ o = 3,", "{ o = 2,");
        project.append("assets.toml", &format!("{rule}{keys}")).run("check").exits(status);
    }
}

#[test]
fn a_pair_that_a_written_rule_covers_is_listed_once() {
    for rule in ["roles = 'rim'", "sprites = 'small'\noutline = true"] {
        let project = two_sets();
        project.append("assets.toml", &format!("[[contrast]]\n{rule}\non = 'dark'\nmin_ratio = 1"));
        let table = project.run("check --table").exits(0).stdout;
        let rows = table.lines().filter(|row| row.contains("rim") && row.contains("dark"));
        assert_eq!(rows.filter(|row| row.ends_with("ok")).count(), 2, "one a theme:\n{table}");
    }
}

#[test]
fn a_display_of_two_colours_has_no_implied_rule() {
    let project = two_sets();
    project.edit("assets.toml", "version = 1", "version = 1\ndisplay = 'mono'");
    assert!(!project.run("check --table").stdout.contains("FAILS"));
}

#[test]
fn a_faulty_list_of_sets_is_named_with_its_cause() {
    for (from, to, cause) in [
        ("'large']", "'larg']", "did you mean `large`?"),
        ("'large']", "'Small']", "set of pieces"),
        ("['small', 'large']", "[]", "assets.toml:10:"),
        ("cell = 7", "cell = 3", "a cell of 3 pixels cannot hold a piece of 4"),
        ("skins.black = { o = 3", "skins.red = { o = 3", "group `large` has no skin `black`"),
    ] {
        two_sets().edit("assets.toml", from, to).run("check").exits(1).says(cause);
    }
}

const PROGRAM: &str = r#"
mod assets;
#[path = "part/assets.rs"]
mod part;

use assets::board_::{CELL, COORDINATES, COORDINATE_SIZE, Kind, PieceSet, Shade, Side};
use assets::{Color, Role, Theme};
use embedded_graphics::{image::GetPixel, prelude::*};

const LARGE: PieceSet = PieceSet::from_name("BOARD").unwrap();

fn main() {
    assert_eq!((CELL, PieceSet::ALL), (7, &[PieceSet::DEFAULT, LARGE][..]));
    let facts = PieceSet::ALL.iter().map(|set| (set.name(), set.size(), set.scale()));
    assert_eq!(Vec::from_iter(facts), [("small", 3, 2), ("board", 4, 1)]);
    assert_eq!(Shade::Light.color(Theme::Day), Theme::Day.color(Role::Light));
    assert_eq!(Shade::Dark.color(Theme::Night), Color::new(0, 0, 16));
    assert_eq!((COORDINATES.unwrap().line_height(), COORDINATE_SIZE), (2, Size::new(2, 2)));

    let pawn = PieceSet::Small.image(Kind::Pawn, Side::White, Theme::Day);
    assert_eq!(pawn.size(), Size::new(2, 2));
    let king = LARGE.image(Kind::King, Side::Black, Theme::Day);
    assert_eq!(king.pixel(Point::zero()), Some(Color::RED));
    assert_eq!(&LARGE.to_inks(Side::Black, Theme::Day)[..], king.inks());
    assert_eq!(PieceSet::Small.to_inks(Side::Black, Theme::Day)[2], Color::RED);

    let only = part::my_board_::PieceSet::DEFAULT;
    let king = only.image(part::my_board_::Kind::King, part::my_board_::Side::Black, part::Theme::Day);
    assert_eq!((only.name(), king.pixel(Point::zero())), ("board", Some(Color::RED)));
}
"#;

/// The second set is called `board`, which moves the board's module aside.
#[test]
fn the_rust_output_has_the_sets_that_it_takes() {
    let project = two_sets();
    project.edit("assets.toml", "'large']", "'board']\ncoordinates = 'tiny'");
    project.edit("assets.toml", "name = 'large'", "name = 'board'");
    project.edit("assets.toml", "dark = 'dark'", "dark = 2");
    project.write("tiny.txt", "#\n#\n\n".repeat(16)).append(
        "assets.toml",
        "[[outputs]]\nformat = 'rust'\npath = 'src/part'\ngroups = 'board'\n\
         skins = ['white', 'black']\nprefix = 'my'\n\
         [[outputs]]\nformat = 'rust'\npath = 'none'\nskins = 'white'\ngroups = 'small'\n\
         [[fonts]]\nname = 'tiny'\nfile = 'tiny.txt'\nglyphs = '12345678abcdefgh'\n\
         legend = '.#'\nspacing = 1\n",
    );
    project.run("gen").exits(0);
    assert!(!project.read("none/assets.rs").contains("PieceSet"));
    run_as_crate(&project, "chess_board", PROGRAM);
}
