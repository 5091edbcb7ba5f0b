//! Tests that each fault gets one error with its place and cause, and leaves the outputs alone.

use crate::project::{DAY, Project, places};

#[track_caller]
fn refused(spoil: impl Fn(&Project) -> &Project, place: &str, cause: &str) {
    let project = Project::small();
    project.run("gen").exits(0);
    let before = project.files("out");
    project.write("art/other.txt", "o\n");
    spoil(&project);
    assert_eq!(places(&project.findings("gen", 1)), [place]);
    project.run("gen").exits(1).says(cause).says(place.split_once(' ').unwrap().1);
    assert_eq!(project.files("out"), before);
}

#[track_caller]
fn edit_refused(file: &str, from: &str, to: &str, place: &str, cause: &str) {
    refused(
        |project| project.edit(file, from, to),
        &place.replacen(' ', &format!(" {file}:"), 1),
        cause,
    );
}

#[test]
fn grids() {
    let grid = |text: &'static [u8], place: &str, cause| {
        refused(|p| p.write("art/kite.txt", text), &place.replace(' ', " art/kite.txt:"), cause);
    };
    grid(b"oo\nooo\nooo\n", "grid 1:1", "ragged row: it has 2 pixels, and its frame is 3 wide");
    grid(b"  ooo\n  oOO\n", "grid 2:4", "unknown character `O`");
    grid(b"o o\nooo\n", "grid 1:2", "U+0020");
    grid(b"o\n o\no\n", "grid 2:2", "indented differently");
    grid(b"", "grid 1:1", "the file is empty");
    grid(b"// nothing\n\n", "grid 1:1", "the file is empty");
    grid(b"o\xE9\n", "syntax 1:2", "not valid UTF-8");
    grid(b"o\0o\0", "syntax 1:1", "is not text");
    refused(|p| p.write("art/kite.txt", "o".repeat(8193)), "limit art/kite.txt:1:1", "8192");
}

#[test]
fn palettes() {
    let day = |from, to, place, cause| edit_refused("palettes/day.toml", from, to, place, cause);
    day("#FFFFFF", "#FFFFFG", "value 4:5", "expected a colour");
    day("\"#FFFFFF\"", "[1, 2, 256]", "value 4:12", "from 0 to 255");
    day("\"#FFFFFF\"", "#FFFFFF", "syntax 4:5", "needs quotes");
    day("3 =", "5 =", "missing 6:1", "3 is missing before 5");
    day("3 =", "256 =", "limit 6:1", "at most 256");
    day("3 =", "01 =", "duplicate 6:1", "slot 1 is set twice");
    day("\"blue\"", "\"BLACK\"", "duplicate 5:14", "duplicate slot name");
    day("rgb565", "rgb656", "unknown-name 5:41", "did you mean `rgb565`?");
    let night =
        |from, to, place, cause| edit_refused("palettes/night.toml", from, to, place, cause);
    night("\"Day\"", "\"Dai\"", "unknown-name 2:11", "Day, Night");
    night("\"Night\"", "\"day\"", "duplicate 1:8", "duplicate palette");
    night("\"Night\"", "\"A+B\"", "value 1:8", "cannot be called");
    night("[slots]", "roles.rum = 1\n[slots]", "unknown-name 3:7", "unknown role `rum`");
    refused(
        |p| p.write("palettes/day.toml", format!("extends = 'night'\n{DAY}")),
        "value palettes/night.toml:2:11",
        "Day -> Night -> Day",
    );
    refused(|p| p.write("palettes/bare.toml", ""), "missing palettes/bare.toml:1:1", "no slots");
}

#[test]
fn manifests() {
    let edit = |from, to, place, cause| edit_refused("assets.toml", from, to, place, cause);
    edit("version = 1", "version = 2\nnew = 1", "value 1:11", "upgrade gridsprite");
    edit("version = 1", "", "missing 1:1", "missing key `version`");
    edit("\"Day\"", "\"Noon\"", "unknown-name 2:19", "the choices are: Day, Night");
    edit("default_palette = \"Day\"", "", "missing 1:1", "`default_palette`");
    edit("default_palette", "default_pallete", "unknown-name 2:1", "mean `default_palette`?");
    edit("rim = \"black\"", "", "unknown-name 14:21", "unknown role or slot name `rim`");
    edit("rim = \"black\"", "rim = 0\nSky = 1", "duplicate 9:1", "duplicate role `Sky`");
    edit("art/*.txt", "arts/*.txt", "missing 12:10", "no file matches");
    edit(", x = 1", "", "missing 14:7", "no colour for `x`");
    edit("x = 1", "x = '#FFF'", "value 14:32", "put this colour in a role or a slot");
    edit("\".ox\"", "\".oxo\"", "duplicate 13:10", "`o` twice");
    edit("legend", "bpp = 1\nlegend", "value 13:7", "set `bpp = 2`");
    edit("legend", "bpp = 3\nlegend", "value 13:7", "1, 2, 4, 8, 16 or 24");
    edit("legend", "frame_ms = [1, 2, 3]\nlegend", "value 13:12", "has 2 frames");
    edit("on = [\"sky\"]", "on = ['sky']\ninks = ['q']", "unknown-name 19:9", "unknown ink");
    edit("on = [\"sky\"]", "on = ['sky']\nmin_distance = nan", "value 19:16", "0 or more");
    edit("path = \"out\"", "path = 'out'\nthemes = 'Day+Night'", "value 23:10", "is not checked");
    edit("\"rust\"", "\"rusty\"", "unknown-name 21:10", "did you mean `rust`?");
}

#[test]
fn a_space_that_toml_does_not_take_is_named() {
    for (space, code) in [('\u{a0}', "U+00A0"), ('\u{3000}', "U+3000")] {
        Project::small()
            .edit("assets.toml", "version = 1", &format!("version ={space}1"))
            .run("gen")
            .exits(1)
            .says(code);
    }
}

#[test]
fn a_role_that_one_palette_cannot_fill_names_that_palette() {
    refused(
        |p| {
            p.write(
                "palettes/tiny.toml",
                "slots = { 0 = { name = 'black', color = '#000' }, 1 = '#FFF' }",
            )
        },
        "missing assets.toml:5:7",
        "palette `tiny` has no slot named `blue`",
    );
}

#[test]
fn names_that_clash() {
    refused(
        |p| p.edit("assets.toml", "art/*", "art/**/*").write("art/more/kite.txt", "o"),
        "duplicate art/more/kite.txt:1:1",
        "duplicate sprite `kite`",
    );
    refused(
        |p| p.write("art/a-b.txt", "o").write("art/a_b.txt", "o"),
        "duplicate art/a_b.txt:1:1",
        "`a-b` and `a_b` both become the identifier `A_B`",
    );
}

#[test]
fn an_unwritable_second_output_keeps_the_first_as_it_was() {
    let second = "[[outputs]]\nformat = 'rust'\npath = 'file/in'\n";
    refused(
        |p| p.write("file", "").append("assets.toml", second),
        "io assets.toml:25:8",
        "file/in",
    );
}

#[test]
fn one_run_reports_faults_of_every_stage() {
    let project = Project::small();
    project
        .write("art/bad.txt", "o?\n")
        .write("palettes/worse.toml", "slots.0 = 'red'\nslots.1 = 7");
    project.edit("palettes/night.toml", "#000084", "#000010");
    assert_eq!(
        places(&project.findings("check", 1)),
        [
            "value palettes/worse.toml:1:11",
            "value palettes/worse.toml:2:11",
            "grid art/bad.txt:1:2",
            "contrast palettes/night.toml:4:8",
        ]
    );
}

#[test]
fn a_file_past_the_limit_is_not_read() {
    let project = Project::small();
    std::fs::File::create(project.path("art/huge.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_eq!(places(&project.findings("gen", 1)), ["limit art/huge.txt:1:1"]);
}

#[test]
fn wrong_usage_is_status_2_and_no_project_is_status_1() {
    let project = Project::empty();
    for arguments in [
        "",
        "genn",
        "preview",
        "preview Slate",
        "preview a.png --scale 0",
        "preview a.png --sheet --flip",
    ] {
        project.run(arguments).exits(2);
    }
    project.run("gen").exits(1).says("there is no `assets.toml`");
}

#[test]
fn seeded_damage_is_accepted_whole_or_refused_at_a_line() {
    let mut rng = fastrand::Rng::with_seed(7);
    let pieces =
        ["\"", "[", "]", "=", "\n", ".", "é", "9", "-", "{", " ", "\t", "+", "*", "\u{202E}"];
    let project = Project::small();
    project.run("gen").exits(0);
    let generated = project.files("out");
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..300 {
        let name = rng
            .choice(["assets.toml", "palettes/day.toml", "palettes/night.toml", "art/kite.txt"])
            .unwrap();
        let clean = project.read(name);
        let mut text = clean.clone();
        let at = rng.usize(..text.len());
        text.replace_range(at..(at + rng.usize(..3)).min(text.len()), rng.choice(pieces).unwrap());
        project.write(name, &text);
        match gridsprite::generate(project.path("assets.toml")) {
            // Whatever was accepted gave an output that is whole and up to date.
            Ok(_) => {
                gridsprite::verify(project.path("assets.toml")).expect(&text);
                accepted += 1;
            }
            Err(findings) => {
                assert_eq!(project.files("out"), generated, "{text}");
                for error in
                    findings.iter().filter(|finding| finding.level() == gridsprite::Level::Error)
                {
                    let lines = std::fs::read_to_string(error.file()).unwrap().split('\n').count();
                    assert!(error.code() != "stale" && error.line() <= lines, "{text}\n{error}");
                }
                refused += 1;
            }
        }
        project.write(name, clean);
        gridsprite::generate(project.path("assets.toml")).unwrap();
    }
    assert!(accepted >= 10 && refused >= 150, "{accepted} accepted, {refused} refused");
}

#[test]
fn an_unknown_format_is_reported_beside_another_fault_of_its_output() {
    let project = Project::small();
    project.edit("assets.toml", "format = \"rust\"", "format = 'rsut'\nprefix = 3");
    project.run("gen").exits(1).says("unknown value `rsut`").says("with 2 errors");
}
