//! Follows each guide as its reader would, and keeps the pictures that it shows as snapshots.
//!
//! | A block fenced as | Is |
//! | --- | --- |
//! | `sh` | Run, and must succeed |
//! | `sh slow` | The same, by the ignored tests only, since it needs a toolchain and downloads |
//! | `console` | A command after `$ `, which must print the lines below it, and fail if they are an error |
//! | `diff file=PATH` | An edit |
//! | Anything else with `file=PATH` | A new file |

mod epaper;

use std::path::Path;
use std::process::Command;

use crate::project::{Project, Run, repository};

struct Reader {
    project: Project,
    /// Where the last `cd` led, with a slash after it.
    folder: String,
}

impl Reader {
    fn shell(&self, script: &str) -> Run {
        let tools = Path::new(env!("CARGO_BIN_EXE_gridsprite")).parent().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(self.project.path(&self.folder));
        shell.env("PATH", format!("{}:{}", tools.display(), std::env::var("PATH").unwrap()));
        shell.env("GIT_CONFIG_GLOBAL", self.project.path("gitconfig")).env("NO_COLOR", "1");
        shell.env("CARGO_TARGET_DIR", repository().join("target/templates/target"));
        shell.env("CMAKE_TOOLCHAIN_FILE", self.project.path("local-lvgl.cmake"));
        Run::of(&mut shell)
    }

    fn run(&mut self, script: &str) {
        self.shell(script).exits(0);
        if let Some(folder) = script.lines().find_map(|line| line.strip_prefix("cd ")) {
            self.folder += &format!("{folder}/");
        }
    }

    fn run_and_compare(&self, transcript: &str) {
        let (command, shown) = transcript.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        self.shell(command).exits(shown.starts_with("error").into()).says(shown);
    }

    fn edit(&self, file: &str, diff: &str) {
        let without = |sign: char| -> String {
            let lines = diff.lines().filter(|line| !line.starts_with(sign));
            lines.map(|line| format!("{}\n", &line[1..])).collect()
        };
        self.project.edit(&format!("{}{file}", self.folder), &without('+'), &without('-'));
    }
}

fn read(guide: &str) -> String {
    std::fs::read_to_string(repository().join(format!("docs/guides/{guide}.md"))).unwrap()
}

fn follow(guide: &str, with_slow_steps: bool) -> Project {
    let mut reader = Reader { project: Project::empty(), folder: String::new() };
    reader.project.write("gitconfig", "[user]\nname = test\nemail = test@example.com\n");
    let use_local_lvgl = "set(FETCHCONTENT_SOURCE_DIR_LVGL \"$ENV{LVGL_9}\" CACHE PATH \"\")";
    reader.project.write("local-lvgl.cmake", use_local_lvgl);
    for block in read(guide).split("```").skip(1).step_by(2) {
        let (kind, text) = block.split_once('\n').unwrap();
        match (kind, kind.split_once(" file=")) {
            ("sh", _) => reader.run(text),
            ("sh slow", _) if with_slow_steps => reader.run(text),
            ("console", _) => reader.run_and_compare(text),
            (_, Some(("diff", file))) => reader.edit(file, text),
            (_, Some((_, file))) => {
                reader.project.write(&format!("{}{file}", reader.folder), text);
            }
            ("sh slow" | "toml" | "cpp", None) => {}
            _ => panic!("nothing says what to do with a block of `{kind}`"),
        }
    }
    reader.project
}

/// Drops the text chunk after a PNG's header, which holds a checksum and is no part of the picture.
fn without_seal(png: &[u8]) -> Vec<u8> {
    let (header, rest) = png.split_at(33);
    assert_eq!(&rest[4..8], b"tEXt");
    let length = u32::from_be_bytes(rest[..4].try_into().unwrap()) as usize;
    [header, &rest[12 + length..]].concat()
}

fn makes_its_pictures(guide: &str) {
    let files = follow(guide, false).files("");
    let text = read(guide);
    let names = Vec::from_iter(
        text.split("(pictures/").skip(1).map(|rest| rest.split('.').next().unwrap()),
    );
    assert!(!names.is_empty());
    for name in names {
        let ending = format!("/{name}.png");
        let (_, picture) = files.iter().find(|(path, _)| path.ends_with(&ending)).expect(name);
        insta::with_settings!({ snapshot_path => "../../../docs/guides/pictures", prepend_module_to_snapshot => false }, {
            insta::assert_binary_snapshot!(&format!("{name}.png"), without_seal(picture), "picture");
        });
    }
}

#[test]
fn a_game_with_a_map() {
    makes_its_pictures("game");
}

#[test]
fn an_interface() {
    makes_its_pictures("lvgl");
}

#[test]
fn a_photo_on_e_paper() {
    makes_its_pictures("epaper");
}

#[test]
fn a_palette_change() {
    makes_its_pictures("palette-change");
}

#[test]
#[ignore = "needs CMake, SDL2 and LVGL, and downloads crates"]
fn their_programs_build() {
    for guide in ["game", "epaper", "lvgl"] {
        follow(guide, true);
    }
}
