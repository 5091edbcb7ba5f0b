//! Tests `[[screens]]`, the mock-ups that a manifest describes.

pub mod board;

use crate::diff::committed;
use crate::preview::{BLACK, BLUE, Picture, RED, WHITE};
use crate::project::{Project, places};

const ASSETS: &str = r#"
[[maps]]
name = "levels"
files = "one.txt"
tiles = "things"
legend = { k = "kite" }

[[fonts]]
name = "tiny"
file = "tiny.txt"
glyphs = "IW"
legend = ".#"
spacing = 1
"#;

/// Makes a project with a screen of 8 x 4 and these items. `I` is one pixel wide, and `W` three.
fn screen(items: &str) -> Project {
    let project = Project::small();
    project.write("one.txt", "kk\n.k\n").write("tiny.txt", "#\n#\n\n###\n#.#\n");
    let screen = format!(
        "[[screens]]\nname = 'home'\nsize = [8, 4]\nbackground = 'sky'\nitems = [\n{items}\n]\n"
    );
    project.append("assets.toml", &format!("{ASSETS}{screen}"));
    project
}

/// Previews the screen, and spells its rows with a letter for each colour of Day and `.` for the
/// sky.
fn drawn(project: &Project, flags: &str) -> String {
    let letter = |pixel: &u32| match *pixel {
        BLUE => '.',
        BLACK => 'k',
        WHITE => 'w',
        RED => 'r',
        _ => '?',
    };
    let Picture { width, pixels } = Picture::of(project, &format!("--screen home {flags}"));
    let rows = pixels.chunks(width).map(|row| row.iter().map(letter).collect::<String>());
    rows.collect::<Vec<_>>().join(" ")
}

#[test]
fn items_are_drawn_in_order_and_clipped() {
    for (items, expected) in [
        ("{ rect = [6, 1, 9, 2], color = 3 }", "........ ......rr ......rr ........"),
        (
            "{ rect = [0, 0, 4, 1], color = '#FF0000' }, { sprite = 'things/kite' }",
            "rkrr.... kwk..... ........ ........",
        ),
        (
            "{ sprite = 'things/kite', frame = 1, at = [-2, 1], scale = 2 }",
            "........ kkkk.... kkkk.... ww......",
        ),
        ("{ map = 'levels/one', at = [3, -1] }", "...kwkkw .......k ......kw ........"),
        (
            "{ text = 'IW', font = 'tiny', at = [1, 1], color = 'rim' }",
            "........ .k.kkk.. .k.k.k.. ........",
        ),
        ("{ rect = [1, 0, 5, 4], color = 3, border = 1 }", ".rrrrr.. .r...r.. .r...r.. .rrrrr.."),
        (
            "{ rect = [0, 0, 9999999, 9999999], color = 3, radius = 4 }",
            "..rrrrrr .rrrrrrr rrrrrrrr rrrrrrrr",
        ),
        (
            "{ rect = [6, 0, 1, 2], color = 3, repeat = { times = 4, step = [-3, 1] } }",
            "......r. ...r..r. r..r.... r.......",
        ),
        (
            "{ rect = [0, 0, 1, 1], color = 3, fade = { to = 1, by = 255 } }",
            "w....... ........ ........ ........",
        ),
        ("{ sprite = 'things/kite', rotate = 90 }", "k....... wk...... k....... ........"),
        (
            "{ sprite = 'things/kite', color = 3, scale = 2, at = [-1, 0] }",
            ".rr..... .rr..... rrrrr... rrrrr...",
        ),
        (
            "{ text = \"I\\nW\", font = 'tiny', line_height = 3 }",
            "w....... w....... ........ www.....",
        ),
        (
            "{ text = \"W\\nI\", font = 'tiny', width = 8, align = 'right' }",
            "....www. ....w.w. ......w. ......w.",
        ),
    ] {
        assert_eq!(drawn(&screen(items), ""), expected, "{items}");
    }
}

#[test]
fn it_follows_the_theme_the_vision_and_the_translation() {
    let project = screen(
        "{ text = ['I', 'W'], font = 'tiny', color = 3 }, { text = 'I', font = 'tiny', at = [7, 2] }",
    );
    assert_eq!(drawn(&project, ""), "r....... r....... .......w .......w");
    assert_eq!(drawn(&project, "--translation 1"), "rrr..... r.r..... .......w .......w");
    assert!(drawn(&project, "Night").starts_with("r???????"));
    assert!(drawn(&project, "--vision protanopia").starts_with("????????"));
    project.run("preview p.png --screen home --translation 2").exits(1).says("has 2 translations");
    project.run("preview p.png --screen hom").exits(1).says("did you mean `home`?");
}

#[test]
fn a_text_can_show_the_themes_name_and_a_name_that_does_not_fit_is_a_warning() {
    let project = screen("{ text = 'I{theme}', font = 'tiny', width = 6 }");
    project
        .write("palettes/W.toml", "extends = 'Day'")
        .write("palettes/WW.toml", "extends = 'Day'");
    assert_eq!(drawn(&project, "W"), "w.www... w.w.w... ........ ........");
    let checked = project.run("gen").exits(0).says("warning[overflow]: on screen `home`, `IWW`");
    assert!(!checked.says("or rename the theme `Night`").stderr.contains("theme `W`"));
}

#[test]
fn it_adds_nothing_to_an_output() {
    let (with, without) = (screen("{ text = 'I', font = 'tiny', color = 3 }"), screen(""));
    without.write("assets.toml", without.read("assets.toml").split("[[screens]]").next().unwrap());
    with.run("gen").exits(0);
    without.run("gen").exits(0);
    assert_eq!(with.files("out"), without.files("out"));
}

#[test]
fn each_translation_must_fit_its_box_and_its_font() {
    let project = screen("{ text = ['IW', 'WW', \"W\\nW\", 'Iß'], font = 'tiny', width = 6 }");
    let findings = project.findings("check", 1);
    assert_eq!(
        places(&findings),
        ["overflow assets.toml:41:17", "missing-glyph assets.toml:41:31"]
    );
    assert_eq!(
        findings[0]["message"],
        "on screen `home`, `WW` is 8 pixels wide in font `tiny`, and its box is 6"
    );
    project.run("gen").exits(1);
    project.run("preview p.png --screen home").exits(0).says("warning[overflow]");
}

#[test]
fn a_faulty_item_is_named_with_its_cause() {
    for (item, cause) in [
        ("{ at = [0, 0] }", "draws nothing"),
        ("{ rect = [0, 0, 1, 1] }", "missing key `color`"),
        ("{ rect = [0, 0, 0, 1], color = 1 }", "a width and a height of 1 or more"),
        ("{ rect = [0, 0, 1, 1], color = 'skye' }", "did you mean `sky`?"),
        ("{ sprite = 'things/kite', map = 'levels/one' }", "with `sprite` takes no `map`"),
        ("{ sprite = 'kite' }", "things/kite"),
        ("{ sprite = 'things/kite', frame = 2 }", "there is no frame 2"),
        ("{ sprite = 'things/kite', skin = 'gold' }", "unknown skin"),
        ("{ map = 'things/kite' }", "holds sprites"),
        ("{ map = 'levels/two' }", "unknown map `two`"),
        ("{ text = 'I' }", "missing key `font`"),
        ("{ text = 7, font = 'tiny' }", "expected text in quotes"),
        ("{ text = 'I', font = 'huge' }", "unknown font"),
        ("{ text = 'I', font = 'tiny', align = 'center' }", "missing key `width`"),
        ("{ sprite = 'things/kite', fade = { to = 1, by = 9 } }", "missing key `color`"),
        ("{ rect = [0, 0, 1, 1], color = 1, fade = { to = 'skye', by = 9 } }", "`sky`?"),
        ("{ rect = [0, 0, 1, 1], color = 1, repeat = { times = 257, step = [1, 1] } }", "256"),
        ("{ sprite = 'things/kite', at = [0, 0], on = 'e4' }", "with `on` takes no `at`"),
        ("{ sprite = 'things/kite', on = 'e4' }", "need an item with a whole `board`"),
        ("{ board = '8' }", "needs a `[board]` table"),
        ("{ piece = 'K' }", "needs a `[board]` table"),
    ] {
        screen(item)
            .run("preview p.png --screen home")
            .exits(1)
            .says(cause)
            .says("assets.toml:41:");
    }
}

#[test]
fn the_report_and_the_diff_show_it_in_each_theme() {
    let project = committed(screen("{ text = ['I', 'W'], font = 'tiny' }"));
    project.run("report r.html").exits(0);
    assert_eq!(project.read("r.html").matches("alt=\"Screen home").count(), 4);

    let headings = || -> Vec<String> {
        let summary = project.run("diff -o review").exits(0).stdout;
        summary
            .lines()
            .filter_map(|line| line.strip_prefix("## Screen "))
            .map(str::to_owned)
            .collect()
    };
    assert_eq!(headings(), [""; 0]);
    project.edit("assets.toml", "'W']", "'II']");
    assert_eq!(headings(), ["home, translation 1 in Day"]);
    assert!(project.read("review/summary.md").contains("- Also in Night\n"));
    project.edit("assets.toml", "'II']", "'W']").edit("palettes/night.toml", "#000084", "#008484");
    assert_eq!(headings(), ["home in Night", "home, translation 1 in Night"]);
    assert!(project.path("review/screen-home-Night-difference.png").exists());
}
