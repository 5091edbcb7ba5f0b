//! Tests the Themes view's pictures, and the files that its edits leave.

use serde_json::{Value, json};

use crate::client::{Client, pixels};

const SLATE: &str = "palettes/slate.toml";

fn recolor(
    client: &mut Client,
    theme: &str,
    subject: Value,
    alone: bool,
    to: Value,
) -> Vec<String> {
    let target = json!({ "theme": theme, "subject": subject, "alone": alone });
    let edit = client.edit("themes/recolor", json!({ "target": target, "to": to }));
    let changes = edit["changes"].as_array().unwrap();
    changes.iter().map(|change| change["path"].as_str().unwrap().to_owned()).collect()
}

fn role(name: &str) -> Value {
    json!({ "role": name })
}

fn row(client: &Client, theme: &str, name: &str) -> Value {
    let overview = client.ask("themes/show", json!({ "theme": theme }));
    let mut rows = ["roles", "slots"].into_iter().flat_map(|it| overview[it].as_array().unwrap());
    rows.find(|row| row["name"] == name).unwrap().clone()
}

fn theme_names(client: &Client) -> Vec<String> {
    client.project().themes.iter().map(|theme| theme.name.value.clone()).collect()
}

#[test]
fn a_new_colour_changes_only_its_own_characters() {
    let mut client = Client::chess();
    let saved = format!("\u{FEFF}{}", client.text(SLATE).replace('\n', "\r\n"));
    client.write(SLATE, saved.clone());
    let changed = recolor(&mut client, "Slate", role("tray"), false, json!({ "color": "#cde" }));
    assert_eq!(changed, [SLATE]);
    assert_eq!(client.text(SLATE), saved.replace("#C4CEDA", "#CCDDEE"));
}

#[test]
fn an_inherited_colour_is_overridden_and_its_base_stays() {
    let mut client = Client::chess();
    let saved = client.text(SLATE).to_owned();
    for color in ["#00FF00", "#FFFF00"] {
        let to = json!({ "color": color });
        assert_eq!(recolor(&mut client, "Slate", role("selected"), false, to), [SLATE]);
    }
    let last_slot = "# Black's pieces\n";
    assert_eq!(
        client.text(SLATE),
        saved.replace(last_slot, &format!("{last_slot}yellow = \"#FFFF00\"\n"))
    );
    assert_eq!(row(&client, "Slate", "debris_from")["shown"], "#FFFF00");
}

#[test]
fn a_role_can_leave_its_slot_and_come_back() {
    let mut client = Client::chess();
    let before = row(&client, "Slate", "light_square")["shown"].clone();
    recolor(&mut client, "Slate", role("tray"), true, json!({ "color": "#FFFFFF" }));
    assert!(client.text(SLATE).ends_with("black_sheen = \"#525D84\"\ntray = \"#FFFFFF\"\n"));
    assert_eq!(row(&client, "Slate", "light_square")["shown"], before);
    recolor(&mut client, "Slate", role("tray"), false, json!({ "slot": 14 }));
    assert_eq!(row(&client, "Slate", "tray")["shown"], before);
}

#[test]
fn a_pin_follows_its_colour_and_a_mixed_theme_edits_the_right_palette() {
    let mut client = Client::chess();
    let changed =
        recolor(&mut client, "NES+PR32", role("accent"), false, json!({ "color": "#888" }));
    assert_eq!(changed, ["palettes/pr32.toml"]);
    assert!(client.check().iter().all(|finding| finding.code() != "packing"));
    assert!(client.text("palettes/pr32.toml").contains("0x8C51"));
}

#[test]
fn another_tools_palette_is_changed_through_a_new_theme() {
    let mut client = Client::with(&[
        ("assets.toml", "version = 1\nthemes = 'sea'\nroles.background.sky = 1\n"),
        ("palettes/sea.hex", "000000\n0000ff\n"),
    ]);
    let target = json!({ "theme": "sea", "subject": role("sky"), "alone": true });
    let refusal =
        client.refusal("themes/recolor", json!({ "target": target, "to": { "color": "#FFF" } }));
    assert!(refusal.contains("`palettes/sea.hex` is another tool's file"), "{refusal}");

    client.edit("themes/new", json!({ "theme": "sea", "name": "Dusk" }));
    recolor(&mut client, "Dusk", role("sky"), false, json!({ "color": "#FFF" }));
    assert_eq!(
        client.text("assets.toml"),
        "version = 1\ndefault_palette = \"sea\"\nthemes = ['sea', \"Dusk\"]\nroles.background.sky = 1\n"
    );
    assert_eq!(
        client.text("palettes/Dusk.toml"),
        "name = \"Dusk\"\nextends = \"sea\"\n\n[slots]\n1 = \"#FFFFFF\"\n"
    );
    assert_eq!(client.check().errors(), 0);
}

#[test]
fn a_new_theme_starts_as_its_model_and_replaces_nothing() {
    let mut client = Client::chess();
    for (model, made) in [("Slate", "Mine"), ("GB+PR32", "Yours+PR32")] {
        let name = made.split('+').next();
        assert_eq!(
            client.edit("themes/new", json!({ "theme": model, "name": name }))["theme"],
            made
        );
        let board = |theme| client.ask("themes/show", json!({ "theme": theme, "scene": "Board" }));
        assert_eq!(board(made)["theme"], made);
        assert_eq!(board(made)["scenes"][3], board(model)["scenes"][3]);
    }
    for name in ["wood", "SLATE", "../up", "a+b", ""] {
        client.refusal("themes/new", json!({ "theme": "Slate", "name": name }));
    }
}

#[test]
fn a_project_with_no_palette_file_keeps_its_theme_when_it_gets_another() {
    let mut client =
        Client::with(&[("assets.toml", "version = 1\nroles.background.sky = '#00F'\n")]);
    recolor(&mut client, "Default", role("sky"), false, json!({ "color": "#F00" }));
    assert_eq!(client.text("assets.toml"), "version = 1\nroles.background.sky = '#FF0000'\n");
    let lock = json!({ "theme": "Default", "subject": role("sky"), "locked": true });
    assert!(client.refusal("themes/lock", lock).contains("make a new theme"));
    client.edit("themes/new", json!({ "theme": "Default", "name": "Night" }));
    recolor(&mut client, "Night", role("sky"), false, json!({ "color": "#000" }));
    assert_eq!(row(&client, "Default", "sky")["shown"], "#FF0000");
    assert_eq!(row(&client, "Night", "sky")["shown"], "#000000");
}

#[test]
fn a_lock_is_added_and_removed_in_any_style_of_list() {
    let cases = [
        ("", "locked = [\"check\"]\n"),
        ("locked = 3\n", "locked = [3, \"check\"]\n"),
        ("locked = [3]\n", "locked = [3, \"check\"]\n"),
        ("locked = [\n  3, # the button\n]\n", "locked = [\n  3, \"check\", # the button\n]\n"),
    ];
    for (before, after) in cases {
        let mut client = Client::chess();
        let with =
            |list| Client::chess().text(SLATE).replace("PR32\"\n", &format!("PR32\"\n{list}"));
        client.write(SLATE, with(before));
        let lock = |locked| json!({ "theme": "Slate", "subject": role("check"), "locked": locked });
        client.edit("themes/lock", lock(true));
        assert_eq!(client.text(SLATE), with(after));
        assert_eq!(row(&client, "Slate", "check")["isLocked"], true);
        client.edit("themes/lock", lock(false));
        assert_eq!(client.text(SLATE), with(&before.replace("= 3", "= [3]")));
    }
}

#[test]
fn the_last_lock_leaves_its_comments_behind() {
    let mut client = Client::chess();
    client.write(SLATE, "extends = 'PR32'\nlocked = [ # brand\n  'red', # logo\n]\n");
    let subject = json!({ "slot": 11 });
    client.edit("themes/lock", json!({ "theme": "slate", "subject": subject, "locked": false }));
    assert_eq!(client.text(SLATE), "extends = 'PR32'\n# brand\n# logo\n");
}

#[test]
fn a_fix_moves_the_rest_and_not_what_is_locked() {
    let mut client = Client::chess();
    recolor(&mut client, "Slate", role("button"), false, json!({ "color": "#7BA6E6" }));
    assert_eq!(row(&client, "Slate", "button")["weakest"]["rival"], "button_text");
    assert_eq!(row(&client, "Slate", "button")["weakest"]["figure"], "2.48:1, needs 4.5");
    client.edit(
        "themes/lock",
        json!({ "theme": "Slate", "subject": role("button"), "locked": true }),
    );
    let fix = client.edit("themes/fix", json!({}));
    assert_eq!(fix["records"][0]["what"], "role button_text");
    assert_eq!(row(&client, "Slate", "button")["shown"], "#7BA6E6");
    assert_eq!(client.check().errors(), 0);
}

#[test]
fn each_pixel_belongs_to_the_role_that_drew_it() {
    let owners =
        Client::chess().ask("themes/owners", json!({ "theme": "PR32", "scene": "Screen play" }));
    let at = |x: usize, y: usize| {
        let number = owners["pixels"][y * 240 + x].as_u64().unwrap() as usize;
        owners["subjects"][number - 1]["role"].as_str().unwrap().to_owned()
    };
    // Each two of these have one colour.
    assert_eq!([at(15, 75), at(48, 264)], ["light_square", "tray"]);
    assert_eq!([at(120, 225), at(154, 264)], ["check", "low_time"]);
    assert_eq!([at(1, 300), at(15, 12)], ["panel", "black_body"]);
    // This is the panel with a little of its text's colour.
    assert_eq!(at(154, 281), "panel");
}

#[test]
fn a_pixel_has_its_owners_colour_in_every_template() {
    for template in ["sprites", "tiles", "micropython", "arduino"] {
        let client = Client::template(template);
        let overview = client.ask("themes/show", json!({}));
        let rows = [&overview["roles"], &overview["slots"]]
            .map(|it| it.as_array().unwrap().clone())
            .concat();
        for scene in overview["scenes"].as_array().unwrap() {
            let question = json!({ "theme": overview["theme"], "scene": scene["title"] });
            let owners = client.ask("themes/owners", question);
            let mut owned = 0;
            for ([r, g, b, _], number) in
                pixels(&scene["picture"]).into_iter().zip(owners["pixels"].as_array().unwrap())
            {
                let Some(index) = number.as_u64().unwrap().checked_sub(1) else { continue };
                let row =
                    rows.iter().find(|row| row["subject"] == owners["subjects"][index as usize]);
                assert_eq!(row.unwrap()["shown"], format!("#{r:02X}{g:02X}{b:02X}"), "{template}");
                owned += 1;
            }
            assert!(owned > 100, "{template}");
        }
    }
}

#[test]
fn only_the_pictures_that_changed_are_sent_again() {
    let mut client = Client::chess();
    let thumbnails = |overview: Value| overview["themes"].as_array().unwrap().clone();
    let before = thumbnails(client.ask("themes/show", json!({})));
    let known = Vec::from_iter(before.iter().map(|theme| &theme["picture"]["checksum"]));
    recolor(&mut client, "NES", role("panel"), false, json!({ "color": "#101010" }));
    let after = thumbnails(client.ask("themes/show", json!({ "known": known })));
    let sent = after.iter().filter(|theme| theme["picture"]["png"].is_string());
    assert_eq!(Vec::from_iter(sent.map(|theme| &theme["name"])), ["NES", "NES+PR32"]);
}

#[test]
fn a_theme_with_an_error_leaves_the_others() {
    let mut client = Client::chess();
    client.write(SLATE, "name = 'Slate'\nextends = 'PR32'\nslots.3 = 'blueish'\n");
    let overview = client.ask("themes/show", json!({ "theme": "Wood" }));
    assert_eq!(overview["faulty"], json!(["Slate"]));
    assert_eq!(overview["themes"].as_array().unwrap().len(), 8);
    client.refusal("themes/show", json!({ "theme": "Slate" }));
}

#[test]
fn every_placing_of_a_dropped_palette_passes_and_replaces_nothing() {
    let mut client = Client::template("sprites");
    let colors = "101020\n402850\n805070\nc08070\nf0c090\nfff8e0\n305890\n50a0c0\n60c060\nd03040\n";
    client.dropped.insert("Day.hex".to_owned(), colors.into());
    let question = json!({ "file": "Day.hex", "like": "Day", "nudge": true });
    let found = client.ask("themes/placings", question);
    assert_eq!(found["theme"], "Day 2");
    assert!(found["placings"].as_array().unwrap().len() > 1);
    for placing in found["placings"].as_array().unwrap() {
        let mut adopted = client.clone();
        adopted.apply(&placing["changes"]);
        assert_eq!(theme_names(&adopted), ["Day", "Day 2", "Night"]);
        assert_eq!(adopted.check().errors(), 0);
    }
    let question = json!({ "file": "Day.hex", "like": "Day", "name": "night", "nudge": true });
    assert!(client.refusal("themes/placings", question).contains("exists already"));
}
