//! Tests `check --fix`.

mod choices;

use fastrand::Rng;

use crate::fixes::{Themes, random_project};
use crate::project::Project;

/// Returns the lines of `after` that differ from `before`, which must have as many lines.
fn changed_lines<'a>(before: &str, after: &'a str) -> Vec<&'a str> {
    assert_eq!(before.lines().count(), after.lines().count(), "{after}");
    before.lines().zip(after.lines()).filter(|(was, is)| was != is).map(|(_, is)| is).collect()
}

#[test]
fn random_projects_are_mended_for_good_and_keep_their_rules_locks_and_passing_themes() {
    let (mut rng, mut outcomes) = (Rng::with_seed(3), [0; 3]);
    for case in 0..32 {
        let project = random_project(&mut rng);
        let (before, themes) = (project.files(""), Themes::of(&project));
        let run = project.run("check --fix");
        let after = project.files("");
        if run.stderr.contains("Kept every file") {
            run.exits(1).says("a fix may not change");
            assert_eq!(after, before);
            outcomes[2] += 1;
            continue;
        }
        run.exits(0);
        outcomes[usize::from(after != before)] += 1;
        Themes::of(&project).assert_kept(&themes, &project, &format!("case {case}"));
        project.run("check --fix").exits(0);
        assert_eq!(project.files(""), after);
        let rules = |manifest: &[u8]| {
            String::from_utf8_lossy(manifest).split_once("[[contrast]]").unwrap().1.to_owned()
        };
        assert_eq!(rules(&after["assets.toml"]), rules(&before["assets.toml"]));
    }
    assert_eq!(outcomes, [5, 25, 2], "passing as they are, mended, and held back");
}

#[test]
fn a_colour_of_the_themes_own_moves_if_nothing_else_may() {
    let project = Project::chess();
    project.edit("palettes/slate.toml", "#C4CEDA", "#EEF2F6");
    project.edit("palettes/slate.toml", "extends", "locked = ['white_body']\nextends");
    let before = project.files("");
    project.run("check").exits(1).says("`check --fix`");
    project
        .run("check --fix")
        .exits(0)
        .says("Fixed palettes/slate.toml")
        .says("slot 14 (magenta)  #EEF2F6");

    let mut after = project.files("");
    let slate = String::from_utf8(after.remove("palettes/slate.toml").unwrap()).unwrap();
    assert!(after.iter().all(|(name, bytes)| before[name] == *bytes));
    let was = String::from_utf8_lossy(&before["palettes/slate.toml"]);
    let [line] = changed_lines(&was, &slate)[..] else { panic!("{slate}") };
    assert!(line.starts_with("14 = \"#") && line.ends_with("\" # light square"), "{line}");
}

#[test]
fn a_pin_follows_its_colour_and_a_stale_one_is_updated() {
    let project = Project::small();
    project.edit("palettes/day.toml", "#0000FF", "#0000F0").run("check").exits(1);
    project.run("check --fix").exits(0).says("pin of slot 2 (blue)  0x001F  0x001D");

    let project = near("slots = { 0 = '#000', 1 = { color = '#000031', rgb565 = 6 }, 2 = '#FFF' }");
    project.run("check --fix").exits(0).says("0x0006   0x0068");
    assert!(project.read("palettes/p.toml").contains("color = '#000C42', rgb565 = 0x0068 }"));
}

/// Makes a project in which slot 1 is too near to slot 0, and slot 0 cannot change.
fn near(palette: impl AsRef<[u8]>) -> Project {
    let project = Project::empty();
    project.write("palettes/p.toml", palette);
    let rules = "contrast = [{ roles = 1, on = 0 }, { roles = 2, on = 0, min_distance = 441 }]";
    project.write("assets.toml", format!("version = 1\ndefault_palette = 'p'\n{rules}"));
    project
}

#[test]
fn every_other_byte_stays_however_the_file_was_saved() {
    let text = "# Cafe\u{301}, 'noir' = 黒\n[slots]  # [x]\n2='#FFF'\n\n0 = '#000'\n\t1 = { name = 'gru\u{308}n', color = '#003800' } # ok";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
    };
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Save<'_>; 8] = [
        &|text| text.into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.replacen('\n', "\r\n", 2).into(),
        &|text| format!("\u{FEFF}{text}\n").into(),
        &|text| [b"# \xE9t\xE9\n", text.as_bytes()].concat(),
        &|text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
    ];
    for save in ways {
        let project = near(save(text));
        project.run("check --fix").exits(0);
        assert_eq!(project.files("palettes")["p.toml"], save(&text.replace("#003800", "#003D08")));
    }
}

#[test]
fn an_override_is_added_as_its_table_is_written() {
    for (before, after) in [
        ("", "\n[slots]\n1 = NEW\n"),
        ("# end", "# end\n\n[slots]\n1 = NEW"),
        ("[slots] # own\n\n[roles]\n", "[slots] # own\n1 = NEW\n\n[roles]\n"),
        (
            "[slots]\n3 = [\n1, 2, 255] # blue\n\n# next\n",
            "[slots]\n3 = [\n1, 2, 255] # blue\n1 = NEW\n\n# next\n",
        ),
        ("slots = {}\n", "slots = { 1 = NEW }\n"),
        ("slots = { 3 = '#00F' }\n", "slots = { 3 = '#00F', 1 = NEW }\n"),
        ("slots.3 = '#00F'\n", "slots.3 = '#00F'\nslots.1 = NEW\n"),
        ("[slots.3]\ncolor = '#00F'\n", "[slots.3]\ncolor = '#00F'\n\n[slots]\n1 = NEW\n"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let saved = |text: &str| format!("extends = 'base'\n{text}").replace('\n', line_end);
            let project = near(saved(before));
            // No edit can be made in this base.
            project
                .write("palettes/base.hex", "000000\n003800\nFFFFFF\n")
                .append("assets.toml", "\nthemes = 'p'");
            project.run("check --fix").exits(0);
            assert_eq!(
                project.read("palettes/p.toml"),
                saved(&after.replace("NEW", "\"#003D08\""))
            );
        }
    }
}

#[test]
fn both_colours_give_if_neither_can_do_it_alone() {
    let project = Project::empty();
    project.write("palettes/p.toml", "slots = { 0 = '#707070', 1 = '#808080' }");
    project.write("assets.toml", "version = 1\ncontrast = { roles = 1, on = 0, min_ratio = 7 }");
    project.run("check").exits(1).says("no new colour");
    project.run("check --fix").exits(0).says("7.0");
}

#[test]
fn twin_skins_are_parted_in_the_manifest() {
    let project = Project::small();
    project.edit("assets.toml", "on = [", "between_skins = true\non = [");
    project.edit("assets.toml", "skins.plain", "skins.twin = { o = \"rim\", x = 1 }\nskins.plain");
    let before = project.read("assets.toml");
    // The sky's slot is the nearest, but the second skin is drawn on the sky too.
    let run = project.run("check").exits(1).says("is slot 3");
    assert!(!run.stderr.contains("is slot 2"), "{}", run.stderr);
    project.run("check --fix").exits(0);
    assert!(
        matches!(changed_lines(&before, &project.read("assets.toml"))[..], [line] if line.starts_with("skins."))
    );
}

#[test]
fn a_colour_that_an_image_is_drawn_in_is_left_alone() {
    let project = near("slots = { 0 = '#080808', 1 = '#003800', 2 = '#FFF' }");
    project.edit("assets.toml", "441", "60");
    project.write("dot.png", crate::image_files::rgba_png(1, &[0x003800FF]));
    project.append("assets.toml", "\nsprites = { name = 'g', files = 'dot.png' }");
    project.run("check --fix").exits(0);
    assert_eq!(project.colors("p")[1], "#003800");
}

#[test]
fn nothing_changes_unless_all_of_it_then_passes() {
    let too_near = || {
        let project = Project::small();
        project.edit("palettes/night.toml", "#000084", "#000020");
        project
    };
    for (from, to, reason) in [
        ("path = \"out\"", "path = \"out\"\nmax_bytes = 1", "more is wrong than its colours"),
        ("*.txt", "*.png", "no colour mends these errors"),
        (
            "[[outputs]]",
            "[[contrast]]\nroles = 1\non = 3\nmin_distance = 450\n[[outputs]]",
            "no edits were found",
        ),
    ] {
        let project = too_near();
        let before = project.edit("assets.toml", from, to).files("");
        project.run("check --fix").exits(1).says(reason);
        assert_eq!(project.files(""), before);
    }
    let project = too_near();
    let before = project.append("palettes/day.toml", "4 = '#FEFEFE'").files("");
    project.run("check --fix --deny-warnings").exits(1);
    assert_eq!(project.files(""), before);
}

#[test]
fn too_many_failures_are_refused() {
    let project = Project::empty();
    let slots: Vec<usize> = (0..32).collect();
    project.write("palettes/p.hex", "808080\n".repeat(32));
    project.write(
        "assets.toml",
        format!("version = 1\ncontrast = {{ roles = {slots:?}, on = {slots:?} }}"),
    );
    project.run("check --fix").exits(1).says("over 500 pairs fail");
}
