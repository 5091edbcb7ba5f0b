//! Tests the Pixels view's actions.

mod bytes;
mod frames;
mod pictures;

use serde_json::{Value, json};

use crate::client::{Client, MANIFEST, bytes};

const FILE: &str = "art/a.txt";

/// Makes a project with one group, `art`, which has these keys and one file.
fn project(keys: &str, grid: impl Into<Vec<u8>>) -> Client {
    let manifest = format!("version = 1\n[[sprites]]\nname = 'art'\nfiles = 'art/*'\n{keys}\n");
    let palette = "#000000\n#ff0000\n#00ff00\n#0000ff\n".to_owned() + &"#ffffff\n".repeat(12);
    let mut client = Client::with(&[(MANIFEST, &manifest), ("palettes/P.hex", &palette)]);
    client.write(FILE, grid);
    client
}

fn grid(group: &str, file: &str) -> Value {
    json!({ "group": group, "file": file })
}

fn read(client: &Client, grid: &Value) -> Value {
    client.ask("pixels/read", json!({ "grid": grid }))
}

/// Returns the arguments of an edit to a grid as it is now.
fn edit_of(client: &Client, grid: &Value, edit: Value) -> Value {
    json!({ "grid": grid, "revision": read(client, grid)["revision"], "edit": edit })
}

fn edit(client: &mut Client, edit: Value) -> Value {
    client.edit("pixels/edit", edit_of(client, &grid("art", FILE), edit))
}

fn refusal(client: &Client, edit: Value) -> String {
    client.refusal("pixels/edit", edit_of(client, &grid("art", FILE), edit))
}

fn paint(frame: usize, runs: &[[usize; 3]]) -> Value {
    json!({ "kind": "paint", "frame": frame, "runs": runs })
}

#[test]
fn a_grid_is_read_before_its_groups_keys() {
    let client = project("cell = [1, 2]\nrotate = 90", "// A sheet.\n  .1a\n  23F\n");
    let answer = read(&client, &grid("art", FILE));
    let [frame] = &answer["frames"].as_array().unwrap()[..] else { panic!("{answer}") };
    assert_eq!([&frame["width"], &frame["height"]], [3, 2]);
    assert_eq!(bytes(&frame["inks"]), [0, 2, 11, 3, 4, 16]);
    assert_eq!(answer["characters"][11], "a");
    assert_eq!(answer["cell"], json!({ "width": 1, "height": 2 }));
}

#[test]
fn a_place_in_the_text_leads_to_its_pixel() {
    let client = project("", "11\n11\n\n// Two.\n\t12\n// Its foot.\n\t13 // here\n");
    let spot = |line: usize, column: usize| {
        let at = json!({ "line": line, "column": column });
        client.ask("pixels/read", json!({ "grid": grid("art", FILE), "at": at }))["spot"].take()
    };
    assert_eq!(spot(7, 3), json!({ "frame": 1, "x": 1, "y": 1 }));
    assert_eq!(spot(7, 9), json!({ "frame": 1, "x": 1, "y": 1 }));
    assert_eq!(spot(4, 5), json!({ "frame": 1, "x": 0, "y": 0 }));
    assert_eq!(spot(0, 0), json!({ "frame": 0, "x": 0, "y": 0 }));
    assert_eq!(spot(99, 1), Value::Null);
}

#[test]
fn a_grid_that_does_not_parse_gets_the_command_lines_message() {
    let client = project("", "11\n1\n11\n");
    let printed = client.refusal("pixels/read", json!({ "grid": grid("art", FILE) }));
    let expected = client.check().iter().next().unwrap().to_string();
    assert!(expected.contains("ragged row"), "{expected}");
    assert_eq!(printed.trim_end(), expected.trim_end());
}

#[test]
fn a_grid_can_be_edited_while_another_is_broken() {
    let mut client = project("", "11\n");
    client.write("art/b.txt", "1\n11\n");
    edit(&mut client, paint(0, &[[1, 1, 3]]));
    assert_eq!(client.text(FILE), "12\n");
}

#[test]
fn only_a_groups_own_grids_are_read() {
    let mut client = project("", "1\n");
    client.write("notes.txt", "1\n");
    client.write("art/icon.svg", "<svg/>");
    for file in ["notes.txt", "art/icon.svg", "art/../notes.txt"] {
        let printed = client.refusal("pixels/read", json!({ "grid": grid("art", file) }));
        assert!(printed.contains("is not a character grid of `art`"), "{printed}");
    }
    let printed = client.refusal("pixels/read", json!({ "grid": grid("other", FILE) }));
    assert!(printed.contains("unknown group `other`"), "{printed}");
}

#[test]
fn a_stroke_against_a_changed_file_or_legend_is_refused() {
    let keys = |legend: &str| format!("legend = '{legend}'\nskins.one = {{ a = 1, b = 2 }}");
    let client = project(&keys(".ab"), "ab\n");
    let stroke = edit_of(&client, &grid("art", FILE), paint(0, &[[0, 1, 2]]));
    for changed in [project(&keys(".ab"), "ba\n"), project(&keys(".ba"), "ab\n")] {
        let printed = changed.refusal("pixels/edit", stroke.clone());
        assert!(printed.contains("`art/a.txt` has changed meanwhile"), "{printed}");
    }
}

#[test]
fn an_edit_gives_the_revision_for_the_next() {
    let mut client = project("", "11\n");
    let answer = edit(&mut client, paint(0, &[[0, 1, 0]]));
    assert_eq!(answer["revision"], read(&client, &grid("art", FILE))["revision"]);
    assert_eq!(edit(&mut client, paint(0, &[[0, 1, 0]]))["changes"], json!([]));
}

#[test]
fn an_edit_that_does_not_fit_the_grid_is_refused() {
    let client = project("", "11\n");
    for (edit, reason) in [
        (paint(1, &[]), "the file has no frame 1"),
        (paint(0, &[[1, 2, 0]]), "the stroke leaves the frame, which is 2 x 1"),
        (paint(0, &[[usize::MAX, 2, 0]]), "the stroke leaves the frame"),
        (paint(0, &[[0, 1, 17]]), "an ink that the legend lacks"),
        (json!({ "kind": "remove", "frame": 0 }), "a sprite needs at least one frame"),
        (json!({ "kind": "move", "frame": 0, "to": 1 }), "the file has no frame 1"),
        (json!({ "kind": "set-width", "frame": 0, "width": 3 }), "only a glyph"),
    ] {
        let printed = refusal(&client, edit);
        assert!(printed.contains(reason), "{printed}");
    }
}

#[test]
fn a_stroke_cannot_start_a_comment_or_join_two_characters() {
    let slash = project("legend = './'\nskins.one = { '/' = 1 }", "..\n");
    let stroke =
        json!({ "grid": grid("art", FILE), "revision": "", "edit": paint(0, &[[0, 2, 1]]) });
    let printed = slash.refusal("pixels/edit", stroke);
    assert!(printed.contains("a legend cannot hold '/'"), "{printed}");

    let keys = r#"legend = ".\u0301e"
        skins.one = { "\u0301" = 1, e = 2 }"#;
    let printed = refusal(&project(keys, "e.\n"), paint(0, &[[1, 1, 1]]));
    assert!(printed.contains("would not read back as it was drawn"), "{printed}");
}

#[test]
fn a_glyph_is_drawn_and_widened_but_keeps_its_place() {
    let mut client = Client::chess();
    let (file, before) = ("art/fonts/tiny.txt", client.text("art/fonts/tiny.txt").to_owned());
    let tiny = grid("tiny", file);
    assert_eq!(read(&client, &tiny)["names"][9], "a");

    let wider = json!({ "kind": "set-width", "frame": 0, "width": 4 });
    client.edit("pixels/edit", edit_of(&client, &tiny, wider));
    client.edit("pixels/edit", edit_of(&client, &tiny, paint(0, &[[3, 1, 1]])));
    let expected =
        before.replacen(".#.\n##.\n.#.\n.#.\n###\n", ".#.#\n##..\n.#..\n.#..\n###.\n", 1);
    assert_eq!(client.text(file), expected);
    assert_eq!(client.check().errors(), 0);

    let remove = edit_of(&client, &tiny, json!({ "kind": "remove", "frame": 0 }));
    let printed = client.refusal("pixels/edit", remove);
    assert!(printed.contains("names each glyph by its place"), "{printed}");
}

#[test]
fn a_map_is_drawn_with_its_tiles_and_objects() {
    let mut client = Client::template("tiles");
    let (file, before) = ("levels/meadow.txt", client.text("levels/meadow.txt").to_owned());
    let meadow = grid("levels", file);
    let answer = read(&client, &meadow);
    assert_eq!(answer["names"], json!(["back", "front"]));
    let coin = answer["characters"].as_array().unwrap().iter().position(|it| it == "o").unwrap();
    client.edit("pixels/edit", edit_of(&client, &meadow, paint(1, &[[0, 2, coin]])));
    assert_eq!(client.text(file), before.replace("walked on.\n..", "walked on.\noo"));
}
