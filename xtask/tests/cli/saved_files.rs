//! Tests that files as people really save them give the same output as clean ones.

use crate::project::{DAY, KITE, MANIFEST, NIGHT, Project};

#[track_caller]
fn changes_nothing(change: impl Fn(&Project)) {
    let project = Project::small();
    project.run("gen").exits(0);
    change(&project);
    assert!(project.findings("gen --check", 0).is_empty());
}

#[track_caller]
fn saved_as(save: impl Fn(&str) -> Vec<u8>) {
    changes_nothing(|project| {
        project.write("assets.toml", save(MANIFEST)).write("art/kite.txt", save(KITE));
        project.write("palettes/day.toml", save(DAY)).write("palettes/night.toml", save(NIGHT));
    });
}

#[test]
fn encodings() {
    let marked = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    saved_as(|text| marked(text).into());
    saved_as(|text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect());
    saved_as(|text| marked(text).encode_utf16().flat_map(u16::to_be_bytes).collect());
    saved_as(|text| text.replace('\n', "\r").into());
    changes_nothing(|p| _ = p.write("art/kite.txt", [b"// caf\xE9\n", KITE.as_bytes()].concat()));
    for (name, text) in [("assets.toml", MANIFEST), ("palettes/day.toml", DAY)] {
        changes_nothing(|p| _ = p.write(name, [b"# caf\xE9\n", text.as_bytes()].concat()));
    }
}

#[test]
fn white_space() {
    saved_as(|text| format!("\n \n{text}\n\n").into());
    saved_as(|text| text.trim_end().into());
    saved_as(|text| {
        text.lines().flat_map(|line| ["\t  ", line, " \t\n"]).collect::<String>().into()
    });
    changes_nothing(|p| {
        _ = p.write("art/kite.txt", ".o. // top\n  // middle\noxo\n\n\n// next\n  ooo\n  .x.")
    });
}

#[test]
fn letter_case_and_spellings() {
    changes_nothing(|project| {
        project.edit("palettes/day.toml", "#FFFFFF", "#fff").edit(
            "palettes/day.toml",
            "#FF0000",
            "0xff0000",
        );
        project.edit("palettes/day.toml", "\"#000000\"", "[0, 0, 0]").edit(
            "palettes/day.toml",
            "#0000FF",
            "0000ff",
        );
        project.edit("palettes/night.toml", "Day", "DAY").edit(
            "palettes/night.toml",
            "blue",
            "Blue",
        );
        for (from, to) in [
            ("\"Day", "\"day"),
            ("\"rim", "\"RIM"),
            ("\"black", "\"Black"),
            ("\"rust", "\"Rust"),
            ("art/", "art\\\\"),
        ] {
            project.edit("assets.toml", from, to);
        }
        std::fs::rename(project.path("art/kite.txt"), project.path("art/Kite.TXT")).unwrap();
    });
}

#[test]
fn accents_match_whether_composed_or_not() {
    let project = Project::small();
    project.write("Ko\u{308}nig.txt", "o").edit("assets.toml", "art/*", "König");
    project.write("palettes/e.toml", "name = 'E\u{301}te\u{301}'\nextends = 'Day'");
    project.run("preview p.png Été --sprite things/König").exits(0);
}

#[test]
fn clutter_is_passed_over() {
    changes_nothing(|project| {
        for name in
            ["README.md", ".day.toml", "day.toml~", "#day.toml#", "day.toml.bak", "old/x.toml"]
        {
            project.write(&format!("palettes/{name}"), "not a palette");
        }
        project.write("art/._kite.txt", "\0").write("art/kite.txt~", "?");
    });
}

#[cfg(unix)]
#[test]
fn a_symlink_loop_is_not_followed() {
    changes_nothing(|project| {
        std::os::unix::fs::symlink(".", project.path("art/again")).unwrap();
        project.edit("assets.toml", "art/*", "art/**/*");
    });
}
