//! Tests `[board]`: its sets of pieces, the rule that it implies, and its module in Rust.

use crate::generated_rust::run_as_crate;
use crate::preview::{BLACK, BLUE, Picture, RED, WHITE};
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

fn with_screen(items: &str) -> Project {
    let project = two_sets();
    let screen = format!("[[screens]]\nname = 'game'\nsize = [56, 56]\nitems = [{items}]\n");
    project.append("assets.toml", &screen);
    project
}

fn drawn(items: &str) -> Picture {
    Picture::of(&with_screen(items), "--screen game")
}

#[test]
fn a_board_on_a_screen_is_the_board_that_preview_draws() {
    let fen = "k7/8/8/8/8/8/p7/1K6";
    let plain = Picture::of(&two_sets(), &format!("--fen {fen} --flip"));
    assert_eq!(
        drawn(&format!("{{ board = '{fen} w - - 0 1', flip = true }}")).pixels,
        plain.pixels
    );

    let rank = drawn("{ board = '1k6', pieces = 'large', at = [-7, 1] }");
    assert_eq!([0, 1, 2, 7, 8].map(|y| rank.at(1, y)), [BLACK, BLUE, RED, BLUE, BLACK]);
}

#[test]
fn all_of_a_set_is_drawn_at_one_scale() {
    let picture = Picture::of(&two_sets(), "--fen p7/8/8/8/8/8/8/8");
    assert_eq!((0..7).filter(|&x| picture.at(x, 3) == BLACK).count(), 2 * 2);
}

#[test]
fn items_find_the_squares_of_the_board_before_them() {
    let marks = "{ squares = ['a8', 'B8'], color = 3, inset = 3 }, \
                 { sprite = 'small/pawn', on = 'c8', color = 3 }, { piece = 'k', on = 'd8' }";
    let red = |keys: &str| {
        let picture = drawn(&format!("{{ board = '8/8/8/8/8/8/8/8'{keys} }}, {marks}"));
        let row = if keys.contains("flip") { 52 } else { 3 };
        Vec::from_iter((0..56).filter(|&x| picture.at(x, row) == RED))
    };
    assert_eq!(red(""), [3, 10, 16, 17, 23, 24]);
    assert_eq!(red(", flip = true"), [30, 31, 37, 38, 45, 52]);
    assert_eq!(red(", at = [2, 0], pieces = 'large'"), [5, 12, 18, 19, 24, 27]);
}

#[test]
fn a_piece_takes_a_set_that_fits_or_else_is_shrunk() {
    let row = |size: usize| {
        let white = "{ rect = [0, 0, 9, 9], color = 1 }";
        let picture =
            drawn(&format!("{white}, {{ piece = 'k', pieces = 'large', size = {size} }}"));
        [0, 1, 2, 3].map(|x| picture.at(x, 1))
    };
    assert_eq!(row(4), [RED, BLACK, BLUE, RED]);
    assert_eq!(row(3), [BLACK, RED, BLACK, WHITE]);
    assert_eq!(row(2), [RED, BLACK, WHITE, WHITE]);
}

#[test]
fn a_faulty_chess_item_is_one_error_with_its_cause() {
    let board = "{ board = '8/8/8/8/8/8/8/8' }";
    for (items, cause) in [
        ("{ board = '8/8' }, { piece = 'K', on = 'e4' }", "it has 2 ranks, not 8"),
        ("{ board = 'KQ' }", "the rank has 2 squares, not 8"),
        ("{ board = '8', pieces = 'larg' }", "did you mean `large`?"),
        ("{ board = '8' }, { squares = 'a8', color = 1 }", "with a whole `board`"),
        (&format!("{board}, {{ squares = 'i9', color = 1 }}"), "`i9` is not a square"),
        (&format!("{board}, {{ squares = 'e4' }}"), "missing key `color`"),
        ("{ piece = 'king' }", "`king` is not a piece"),
    ] {
        with_screen(items).run("check").exits(1).says(cause).says("with 1 error");
    }
    let project = with_screen(&format!("{board}, {{ piece = 'K', on = 'e4' }}"));
    project.edit("assets.toml", "cell = 7", "cell = 3").run("check").exits(1).says("with 1 error");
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
