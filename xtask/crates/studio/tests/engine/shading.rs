//! Holds the picker's shading to what `check` says once the colour is really written.

use std::collections::HashSet;

use fastrand::Rng;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::Level;
use serde_json::{Value, json};

use crate::client::Client;

const ROLES: [&str; 6] = ["sky", "ground", "mark", "edge", "body", "shine"];

/// Lists the errors that a colour can cause, as `check` prints them.
fn broken_rules(client: &Client) -> Vec<String> {
    let findings = client.check();
    let errors = Vec::from_iter(findings.iter().filter(|it| it.level() == Level::Error));
    let is_a_rule = |code| ["contrast", "vision", "transparent-byte", "blank"].contains(&code);
    assert!(errors.iter().all(|it| is_a_rule(it.code())), "{findings}");
    errors.iter().map(ToString::to_string).collect()
}

/// A colour or a slot that the picker offers.
#[derive(Clone, Copy)]
enum Offer {
    Color(Rgb),
    Slot(u64),
}

/// Lists the offers of each part of the picker, each with the breach that it names, or else null.
fn offers(shaded: &Value) -> [Vec<(Offer, &Value)>; 4] {
    fn list(list: &Value) -> &[Value] {
        list.as_array().map_or(&[], Vec::as_slice)
    }
    let named =
        |index: &Value| &shaded["breaches"][index.as_u64().map_or(usize::MAX, |it| it as usize)];
    let cells = |cells: &Value| {
        let cells = list(&cells["colors"]).iter().zip(list(&cells["breaches"]));
        let offer = |color: &Value| Some(Offer::Color(Rgb::from_hex(color.as_u64()? as u32)));
        cells.filter_map(|(color, breach)| Some((offer(color)?, named(breach)))).collect()
    };
    let swatch = |it: &Value| Offer::Color(Rgb::parse(it["color"].as_str().unwrap()).unwrap());
    let slot = |it: &Value| Offer::Slot(it["slot"].as_u64().unwrap());
    [
        cells(&shaded["chart"]["plane"]),
        cells(&shaded["chart"]["strip"]),
        list(&shaded["swatches"]).iter().map(|it| (swatch(it), named(&it["breach"]))).collect(),
        list(&shaded["slots"]).iter().map(|it| (slot(it), &it["breach"])).collect(),
    ]
}

/// How many offers of each verdict have been tried.
#[derive(Debug, Default)]
struct Tally {
    clear: usize,
    shaded: usize,
    /// The shaded ones that break a rule only in another theme than the one being edited.
    elsewhere: usize,
    /// The shaded ones that break no contrast rule, but leave some art blank.
    blank: usize,
}

/// Tries some of what the picker offers for a random colour of a project that passes. Most are at
/// the edge of the shading, where a small mistake would show.
fn try_a_target(client: &Client, rng: &mut Rng, tally: &mut Tally) {
    let overview = client.ask("themes/show", json!({}));
    let theme = &rng.choice(overview["themes"].as_array().unwrap()).unwrap()["name"];
    let overview = client.ask("themes/show", json!({ "theme": theme }));
    let takes_a_slot = overview["roles"] == json!([]) || rng.u8(..4) == 0;
    let rows = overview[if takes_a_slot { "slots" } else { "roles" }].as_array().unwrap();
    let row = rng.choice(rows).unwrap();
    let target = json!({ "theme": theme, "subject": row["subject"], "alone": rng.bool() });
    let at = json!({ "lightness": rng.f32(), "chroma": rng.f32() * 0.2, "hue": rng.f32() * 360.0 });
    // A plane has far more colours than a strip, so it takes long without optimisation.
    let with_plane = rng.u8(..3) == 0;
    let shaded =
        client.ask("themes/shade", json!({ "target": target, "at": at, "withPlane": with_plane }));
    assert_eq!(shaded["breach"], Value::Null, "{target} passes as it is");

    for offers in offers(&shaded) {
        let edges = offers.windows(2).filter(|pair| pair[0].1.is_null() != pair[1].1.is_null());
        let edge = rng.choice(Vec::from_iter(edges)).unwrap_or_default();
        for &(offer, breach) in edge.iter().chain(rng.choice(&offers)) {
            let to = match offer {
                Offer::Color(color) => json!({ "color": color.to_string() }),
                Offer::Slot(slot) => json!({ "slot": slot }),
            };
            let mut edited = client.clone();
            edited.edit("themes/recolor", json!({ "target": target, "to": to }));
            let broken = broken_rules(&edited);
            let files = edited.files.keys().filter(|path| path.ends_with(".toml"));
            let files: String = files.map(|it| format!("# {it}\n{}\n", edited.text(it))).collect();
            let case = format!("{target} to {to} is shaded {breach}\n{broken:#?}\n{files}");
            assert_eq!(breach.is_null(), broken.is_empty(), "{case}");
            if breach.is_null() {
                tally.clear += 1;
                continue;
            }
            tally.shaded += 1;
            tally.elsewhere += usize::from(breach["themes"][0] != *theme);
            let words = breach["pair"].as_str().unwrap();
            if words.contains("blank") {
                tally.blank += 1;
            } else if !words.contains("PixelRoot32") {
                assert!(names_a_failing_pair(&edited, breach), "{case}");
            }
        }
    }
}

/// Returns true if the breach's rule fails for its two colours, in each of its themes.
fn names_a_failing_pair(client: &Client, breach: &Value) -> bool {
    let project = client.project();
    let words = breach["pair"].as_str().unwrap();
    breach["themes"].as_array().unwrap().iter().all(|name| {
        let theme = project.themes.iter().find(|theme| *name == *theme.name).unwrap();
        theme.pairs().iter().any(|pair| {
            let is_named = words.starts_with("Skins")
                || words == format!("{} against {}", pair.subject.label, pair.other.label);
            !pair.passes() && is_named && breach["line"] == pair.rule.position().0
        })
    })
}

fn color(rng: &mut Rng) -> String {
    format!("'#{:06X}'", rng.u32(..1 << 24))
}

/// Makes a role's value: a slot, a colour, or a role that comes before it.
fn role_value(role: usize, rng: &mut Rng) -> String {
    match rng.u8(..8) {
        0 | 1 => color(rng),
        2 if role > 3 => format!("'{}'", ROLES[rng.usize(..role)]),
        _ => rng.u8(..6).to_string(),
    }
}

/// Makes a palette that inherits, adjusts and overrides at random.
fn heir(base: &str, rng: &mut Rng) -> String {
    let mut text = format!("extends = '{base}'\n");
    if rng.bool() {
        text +=
            &format!("adjust = {{ lightness = 0.{}, hue = {} }}\n", rng.u8(7..10), rng.u8(..90));
    }
    if rng.bool() {
        text += &format!("slots.{} = {}\n", rng.u8(..6), color(rng));
    }
    if rng.bool() {
        let role = rng.usize(..ROLES.len());
        text += &format!("roles.{} = {}\n", ROLES[role], role_value(role, rng));
    }
    text
}

/// Makes a project with every way in which one line can reach a theme.
fn random_project(rng: &mut Rng) -> Client {
    let display = rng.choice(["rgb565", "rgb565", "rgb565", "rgb332", "rgb888", "gray4", "acep7"]);
    let roles = |range: std::ops::Range<usize>, rng: &mut Rng| -> String {
        range.map(|role| format!("{} = {}\n", ROLES[role], role_value(role, rng))).collect()
    };
    let mut manifest = format!(
        "version = 1\ndisplay = '{}'\ndefault_palette = 'base'\nthemes = ['*', 'other+heir']\n\
         [roles.background]\n{}[roles.sprite]\n{}\
         [[sprites]]\nname = 'art'\nfiles = ['art.txt']\nlegend = '.ab'\n\
         skins.one = {{ a = 'edge', b = 'body' }}\nskins.two = {{ a = 'shine', b = 5 }}\n\
         [[contrast]]\nroles = ['mark']\non = ['sky', 'ground']\nmin_delta_e = {}\nmin_distance = 20\n\
         [[contrast]]\nroles = ['sky']\non = ['ground']\nmin_ratio = 1.{}\n\
         [[contrast]]\nsprites = 'art'\non = ['sky']\nbetween_skins = true\nmin_distance = {}\n",
        display.unwrap(),
        roles(0..3, rng),
        roles(3..6, rng),
        rng.u8(3..9),
        rng.u8(1..5),
        rng.u8(20..60),
    );
    if rng.u8(..4) == 0 {
        manifest += "[[outputs]]\nformat = 'pixelroot32'\npath = 'out'\n";
    }
    let slots = |count: u8, rng: &mut Rng| -> String {
        (0..count).map(|slot| format!("slots.{slot} = {}\n", color(rng))).collect()
    };
    let ramp = format!("ramps.tint = {{ color = {}, steps = 2 }}\n", color(rng));
    Client::with(&[
        ("assets.toml", &manifest),
        ("art.txt", "ab\nb.\n"),
        ("palettes/base.toml", &(slots(4, rng) + &ramp)),
        ("palettes/other.toml", &slots(6, rng)),
        ("palettes/heir.toml", &heir("base", rng)),
        ("palettes/last.toml", &heir("heir", rng)),
    ])
}

#[test]
fn a_colour_is_shaded_if_and_only_if_check_would_refuse_it() {
    let (mut rng, mut tally) = (Rng::with_seed(1), Tally::default());
    for _ in 0..50 {
        // The quick test comes first, since `check` spends long on advice for a project that fails.
        let is_sound = |client: &Client| client.passes_its_rules() && client.check().errors() == 0;
        let client = std::iter::repeat_with(|| random_project(&mut rng)).find(is_sound).unwrap();
        try_a_target(&client, &mut rng, &mut tally);
    }
    assert!(tally.clear > 60 && tally.shaded > 60 && tally.elsewhere > 10, "{tally:?}");
}

#[test]
fn that_holds_for_colours_that_would_leave_art_blank() {
    let (mut rng, mut tally) = (Rng::with_seed(3), Tally::default());
    let arduboy = "outputs = [{ format = 'c', path = 'out', layout = 'arduboy' }]";
    for keys in ["display = 'mono'", "display = 'gray2'", "display = 'rgb332'", arduboy] {
        let manifest = format!(
            "version = 1\n{keys}\ndefault_palette = 'day'\nsprites = [{{ name = 'a', files = ['*.txt'] }}]\n"
        );
        let client = Client::with(&[
            ("assets.toml", &manifest),
            ("shape.txt", ".1\n"),
            ("tile.txt", "01\n"),
            ("palettes/day.toml", "slots = { 0 = '#000', 1 = '#FFF' }\n"),
            ("palettes/dusk.toml", "extends = 'day'\nadjust.lightness = 0.8\n"),
        ]);
        assert_eq!(broken_rules(&client), [""; 0]);
        (0..8).for_each(|_| try_a_target(&client, &mut rng, &mut tally));
    }
    assert!(tally.clear > 10 && tally.blank > 10, "{tally:?}");
}

#[test]
fn that_holds_for_the_chess_themes() {
    let (mut rng, mut tally) = (Rng::with_seed(2), Tally::default());
    for _ in 0..4 {
        try_a_target(&Client::chess(), &mut rng, &mut tally);
    }
    assert!(tally.clear > 5 && tally.shaded > 5, "{tally:?}");
}

#[test]
fn a_failure_that_the_edit_does_not_reach_shades_nothing() {
    let client = Client::with(&[(
        "assets.toml",
        "version = 1\nroles.background = { a = '#000', b = '#000', c = '#FFF' }\n\
             contrast = [{ roles = ['a'], on = ['b'] }]\n",
    )]);
    let shade = |role: &str| {
        let target = json!({ "theme": "Default", "subject": { "role": role }, "alone": false });
        client.ask("themes/shade", json!({ "target": target, "withPlane": true }))
    };
    assert!(offers(&shade("c")).concat().iter().all(|(_, breach)| breach.is_null()));
    let failing = shade("a");
    let breach = &failing["breaches"][failing["breach"].as_u64().unwrap() as usize];
    assert_eq!(breach["pair"], "`a` against `b`");
    assert_eq!(breach["needs"], "distance 60");
}

#[test]
fn the_charts_hold_only_what_the_panel_shows() {
    let target = json!({ "theme": "Slate", "subject": { "role": "button" }, "alone": false });
    let shaded =
        Client::chess().ask("themes/shade", json!({ "target": target, "withPlane": true }));
    let colors = offers(&shaded)[..2].concat();
    let colors = colors.iter().map(|(offer, _)| match offer {
        Offer::Color(color) => *color,
        Offer::Slot(_) => unreachable!("a chart has no slots"),
    });
    let colors = HashSet::<Rgb>::from_iter(colors);
    assert!(colors.iter().all(|color| Rgb::from_rgb565(color.to_rgb565()) == *color));
    assert!(
        colors.len() > 1000 && colors.contains(&Rgb([255; 3])) && colors.contains(&Rgb([0; 3]))
    );
    // The marker starts on the colour that the theme has.
    assert_eq!(shaded["chart"]["nearest"], shaded["shown"]);
}

#[test]
fn a_colour_that_an_image_is_matched_to_is_offered_only_in_another_theme() {
    let mut client = Client::with(&[
        (
            "assets.toml",
            "version = 1\ndefault_palette = 'day'\nsprites = [{ name = 'a', files = ['a.png'] }]\n",
        ),
        ("palettes/day.toml", "slots = { 0 = '#000', 1 = '#F00' }\n"),
        ("palettes/night.toml", "extends = 'day'\n"),
    ]);
    let mut red = Vec::new();
    let mut encoder = png::Encoder::new(&mut red, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0]).unwrap();
    client.write("a.png", red);

    for (theme, slot, image) in [("day", 1, Some("a.png")), ("day", 0, None), ("night", 1, None)] {
        let target = json!({ "theme": theme, "subject": { "slot": slot }, "alone": false });
        let shaded = client.ask("themes/shade", json!({ "target": target, "withPlane": true }));
        assert_eq!(shaded["heldBy"].as_str(), image);
        let mut edited = client.clone();
        edited.edit("themes/recolor", json!({ "target": target, "to": { "color": "#0F0" } }));
        assert_eq!(edited.check().errors(), usize::from(image.is_some()));
    }
}
