//! Tests the list of grids, their inks, and their pictures.

use serde_json::{Value, json};

use super::{FILE, edit, grid, paint, project};
use crate::client::{Client, MANIFEST, bytes, pixels};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn show(client: &Client, grid: Value) -> Value {
    client.ask("pixels/show", json!({ "grid": grid, "frames": [0] }))
}

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[key]).collect()
}

#[test]
fn the_list_has_sprites_then_maps_then_fonts_and_no_image() {
    let groups = |client: Client| client.ask("pixels/list", json!({}))["groups"].take();
    let chess = groups(Client::chess());
    assert_eq!(
        each(&chess, "name"),
        ["pieces", "fine", "small", "markers", "icons", "text", "tiny"]
    );
    let markers = ["art/markers/dot.txt", "art/markers/ring.txt"];
    assert_eq!(each(&chess[3]["files"], "file"), markers);
    let tiles = groups(Client::template("tiles"));
    assert_eq!(each(&tiles, "name"), ["tiles", "things", "levels"]);
    assert_eq!(tiles[2]["files"][0]["thumbnail"]["width"], 32);

    let mut images = project("", "");
    let png = chess[0]["files"][0]["thumbnail"]["png"].clone();
    images.files.remove(FILE);
    images.write("art/a.png", bytes(&png));
    images.write(MANIFEST, format!("{}colors = 4\n", images.text(MANIFEST)));
    assert_eq!(groups(images), json!([]));
}

#[test]
fn a_piece_is_shown_on_both_squares_in_each_skin_and_theme() {
    let arguments = json!({
        "grid": grid("pieces", "art/pieces/knight.txt"),
        "skin": "black",
        "frames": [0],
    });
    let answer = Client::chess().ask("pixels/show", arguments);
    assert_eq!(answer["theme"], "PR32");
    let inks = &answer["paints"]["inks"];
    assert_eq!(each(inks, "name"), ["transparent", "black_outline", "black_body", "accent"]);
    assert_eq!(each(&answer["grounds"], "name"), ["light_square", "dark_square"]);

    let black = &answer["frames"][0]["skins"][1];
    assert_eq!([&black["width"], &black["height"]], [60, 30]);
    let drawn = pixels(black);
    let hex = |[r, g, b, _]: [u8; 4]| format!("#{r:02X}{g:02X}{b:02X}");
    assert_eq!(each(&answer["grounds"], "color"), [&hex(drawn[0]), &hex(drawn[59])]);
    // The board doubles a piece, and leaves a margin of 1. The ear's tip is pixel 5 of row 0.
    for x in [11, 12, 41, 42] {
        assert_eq!(drawn[60 + x][..], bytes(&inks[1]["rgba"]));
    }
    assert!(each(&answer["themes"], "name").contains(&&json!("GB+PR32")));
    assert!(each(&answer["themes"], "skins").iter().all(|it| it.as_array().unwrap().len() == 2));
}

#[test]
fn the_picture_comes_after_the_groups_keys_and_follows_a_stroke() {
    let rule = "rotate = 90\n[[contrast]]\nsprites = 'art'\non = [3]";
    let mut client = project(rule, "11\n");
    edit(&mut client, paint(0, &[[1, 1, 3]]));
    let picture = &show(&client, grid("art", FILE))["frames"][0]["skins"][0];
    assert_eq!([&picture["width"], &picture["height"]], [5, 6]);
    let column: Vec<[u8; 4]> = pixels(picture).into_iter().skip(2).step_by(5).collect();
    assert_eq!(column, [BLUE, BLUE, RED, GREEN, BLUE, BLUE]);
}

#[test]
fn a_sheet_shows_every_frame_that_is_cut_from_it() {
    let answer = show(&project("cell = [1, 1]", "123\n"), grid("art", FILE));
    let mut drawn = pixels(&answer["frames"][0]["skins"][0]);
    drawn.retain(|pixel| pixel[3] > 0);
    assert_eq!(drawn, [RED, GREEN, BLUE]);
}

#[test]
fn every_slot_that_a_group_could_use_is_an_ink() {
    let usable = |keys: &str| {
        let answer = show(&project(keys, "1\n"), grid("art", FILE));
        assert_eq!(bytes(&answer["paints"]["inks"][4]["rgba"]), BLUE);
        each(&answer["paints"]["inks"], "isUsable").into_iter().filter(|it| **it == true).count()
    };
    assert_eq!(usable(""), 17);
    assert_eq!(usable("transparent = false"), 16);
}

#[test]
fn each_character_of_the_templates_has_an_ink() {
    let templates = ["arduino", "micropython", "sprites", "tiles"].map(Client::template);
    for client in templates {
        let list = client.ask("pixels/list", json!({}));
        for group in list["groups"].as_array().unwrap() {
            let name = json!({ "group": group["name"], "file": group["files"][0]["file"] });
            let characters = super::read(&client, &name)["characters"].take();
            let paints = show(&client, name)["paints"].take();
            let inks = paints["inks"].as_array().unwrap();
            assert_eq!(inks.len(), characters.as_array().unwrap().len());
            let area = paints["width"].as_u64().unwrap() * paints["height"].as_u64().unwrap();
            assert_eq!(bytes(&inks[1]["rgba"]).len() as u64, 4 * area);
        }
    }
}
