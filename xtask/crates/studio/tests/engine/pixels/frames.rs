//! Tests adding, removing and reordering frames, by the text that results.

use serde_json::{Value, json};

use super::{FILE, edit, edit_of, grid, project};
use crate::client::{Client, MANIFEST};

fn after(text: &str, change: Value) -> String {
    let mut client = project("", text);
    edit(&mut client, change);
    client.text(FILE).to_owned()
}

#[test]
fn a_new_frame_is_laid_out_like_the_one_before_it() {
    let text = "// One.\r\n  1A // top\r\n  a1\r\n// End.";
    let added = after(text, json!({ "kind": "add", "frame": 0 }));
    assert_eq!(added, format!("{text}\r\n\r\n  ..\r\n  .."));
    let copied = after(text, json!({ "kind": "duplicate", "frame": 0 }));
    assert_eq!(copied, format!("{text}\r\n\r\n  1A\r\n  a1"));
}

#[test]
fn a_new_frame_of_an_opaque_group_has_no_transparent_pixel() {
    let mut client = project("transparent = false", "12\n");
    edit(&mut client, json!({ "kind": "add", "frame": 0 }));
    assert_eq!(client.text(FILE), "12\n\n00\n");
}

#[test]
fn removing_a_frame_keeps_its_comments() {
    let remove =
        |text: &str, frame: usize| after(text, json!({ "kind": "remove", "frame": frame }));
    assert_eq!(remove("1\n\n2\n\n3\n", 1), "1\n\n3\n");
    assert_eq!(remove("1\n\n2", 1), "1");
    assert_eq!(remove("// About it.\n1\n\n2\n", 0), "// About it.\n2\n");
    assert_eq!(remove("1\n\n// Two.\n 2  // eye\n\n3\n", 1), "1\n\n// Two.\n // eye\n\n3\n");
}

#[test]
fn a_frame_moves_with_its_comments_but_not_with_the_files() {
    let first_to =
        |text: &str, to: usize| after(text, json!({ "kind": "move", "frame": 0, "to": to }));
    assert_eq!(first_to("// a\n1\n\n\n// b\n2 // c\n\n3", 2), "// b\n2 // c\n\n\n3\n\n// a\n1");
    assert_eq!(first_to("// About it.\n1\n\n2\n", 1), "// About it.\n2\n\n1\n");
}

#[test]
fn frame_lengths_follow_their_frames() {
    let mut client = Client::template("sprites");
    let slime = grid("creatures", "art/slime.txt");
    let manifest = client.text(MANIFEST).to_owned();
    for (change, lengths) in [
        (json!({ "kind": "duplicate", "frame": 0 }), "[260, 260, 120, 200, 120]"),
        (json!({ "kind": "move", "frame": 3, "to": 0 }), "[200, 260, 260, 120, 120]"),
        (json!({ "kind": "remove", "frame": 4 }), "[200, 260, 260, 120]"),
    ] {
        client.edit("pixels/edit", edit_of(&client, &slime, change));
        assert_eq!(client.text(MANIFEST), manifest.replace("[260, 120, 200, 120]", lengths));
        assert_eq!(client.check().errors(), 0);
    }
}

#[test]
fn frame_lengths_that_time_another_sprite_too_are_left_alone() {
    let mut client = project("frame_ms = [10, 20]", "1\n\n2\n");
    client.write("art/b.txt", "1\n\n2\n");
    let answer = edit(&mut client, json!({ "kind": "move", "frame": 0, "to": 1 }));
    assert_eq!(answer["changes"].as_array().unwrap().len(), 1);
    assert_eq!(client.text(FILE), "2\n\n1\n");
}
