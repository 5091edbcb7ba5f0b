//! Follows a page of the docs from top to bottom in an empty folder, as its reader would.
//!
//! | A block fenced as | What the reader does |
//! | --- | --- |
//! | `sh` | Runs it, and requires it to succeed |
//! | `sh slow` | Runs it only in the ignored tests, because it needs a toolchain and downloads |
//! | `sh example` | Only checks that gridsprite knows its flags, because it needs something that a test lacks |
//! | `console` | Runs each command after `$ `, and compares what it prints with the lines below it |
//! | `diff file=PATH` | Makes that edit to the file |
//! | `LANGUAGE file=PATH` | Writes the file |
//! | Anything else | Nothing |
//!
//! In a `console` block, a line of `...` stands for any number of lines, and the rest must match
//! whole. The command must fail if the block shows an error, and must succeed otherwise.
//!
//! A `cd` lasts for the rest of the page. A block that starts with `cargo xtask` runs in a copy of
//! this repository's art, with the test's own binary standing in for `cargo xtask`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::page::{Block, Page};
use crate::project::{Project, repository};

/// The error says what went wrong, in words for whoever edits the page.
type Outcome<T = ()> = Result<T, String>;

/// A shell function that makes `cargo xtask` run the test's binary, and refuses any other `cargo`.
const CARGO_XTASK: &str = r#"cargo() {
    [ "$1" = xtask ] || { echo "a test cannot run cargo $1"; return 1; }
    shift
    gridsprite "$@"
}"#;

pub struct Reader {
    /// The folder in which the page starts.
    pub project: Project,
    /// Whether to run the blocks fenced as `sh slow`.
    pub runs_slow_blocks: bool,
    /// Whether `cargo xtask` is the real one, for a page that is followed in a checkout.
    pub builds_cargo_xtask: bool,
    /// Holds the reader's own files, which must not show up in the project.
    scratch: Project,
    /// Where the last `cd` led.
    folder: PathBuf,
}

impl Reader {
    pub fn new() -> Self {
        let scratch = Project::empty();
        scratch.write("gitconfig", "[user]\nname = test\nemail = test@example.com\n");
        let use_local_lvgl = "set(FETCHCONTENT_SOURCE_DIR_LVGL \"$ENV{LVGL_9}\" CACHE PATH \"\")";
        scratch.write("local-lvgl.cmake", use_local_lvgl);
        let project = Project::empty();
        Self {
            folder: project.path(""),
            project,
            scratch,
            runs_slow_blocks: false,
            builds_cargo_xtask: false,
        }
    }

    /// Stops at the first block that fails, and returns its place and what went wrong.
    pub fn follow(&mut self, page: &Page) -> Outcome {
        for block in page.blocks() {
            self.follow_block(&block).map_err(|fault| {
                format!("{}:{}: in this `{}` block, {fault}", page.path, block.line, block.label)
            })?;
        }
        Ok(())
    }

    fn follow_block(&mut self, Block { label, text, .. }: &Block) -> Outcome {
        let words = Vec::from_iter(label.split_whitespace());
        let file = words.last().and_then(|word| word.strip_prefix("file="));
        match (&words[..], file) {
            (["diff", _], Some(file)) => self.edit(file, text),
            (_, Some(file)) => self.write(file, text),
            (["sh"], _) => self.run(text),
            (["sh", "slow"], _) if self.runs_slow_blocks => self.run(text),
            (["sh", "slow"], _) => Ok(()),
            (["sh", "example"], _) => self.check_flags(text),
            (["console"], _) => self.run_and_compare(text),
            (["sh" | "console" | "bash" | "shell", ..], _) => {
                Err("the label is unknown, so its commands would go untested".to_owned())
            }
            _ => Ok(()),
        }
    }

    fn write(&self, file: &str, text: &str) -> Outcome {
        let path = self.folder.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).map_err(|error| error.to_string())
    }

    fn edit(&self, file: &str, diff: &str) -> Outcome {
        let without = |sign: char| -> String {
            let lines = diff.lines().filter(|line| !line.starts_with(sign));
            lines.map(|line| format!("{}\n", line.get(1..).unwrap_or(""))).collect()
        };
        let (before, after) = (without('+'), without('-'));
        let text = fs::read_to_string(self.folder.join(file)).map_err(|error| error.to_string())?;
        if !text.contains(&before) {
            return Err(format!("the file lacks these lines:\n{before}"));
        }
        self.write(file, &text.replacen(&before, &after, 1))
    }

    pub fn run(&mut self, script: &str) -> Outcome {
        self.run_expecting(0, script).map(drop)
    }

    fn run_and_compare(&mut self, transcript: &str) -> Outcome {
        let transcript = transcript.strip_prefix("$ ").ok_or("the first line lacks `$ `")?;
        for step in transcript.split("\n$ ") {
            let step = join_continued_command(step);
            let (command, shown) = step.split_once('\n').unwrap_or((&step, ""));
            let status = if shown.lines().any(reports_failure) { 1 } else { 0 };
            let printed = self.run_expecting(status, command)?;
            if !lines_match(&trimmed_lines(shown), &trimmed_lines(&printed)) {
                return Err(format!("`{command}` should print:\n{shown}\nbut printed:\n{printed}"));
            }
        }
        Ok(())
    }

    /// Adds `--help` to each gridsprite command. The parser then refuses an unknown flag or value
    /// as usual, but the command does nothing.
    fn check_flags(&mut self, script: &str) -> Outcome {
        for line in script.replace("\\\n", " ").lines() {
            let arguments = line.strip_prefix("gridsprite ").or(line.strip_prefix("cargo xtask "));
            let Some(arguments) = arguments else { continue };
            let words = Vec::from_iter(
                arguments
                    .split_whitespace()
                    .take_while(|word| !word.starts_with(['>', '|', '&', '#'])),
            );
            // These are the repository's chores, which the test's binary does not have.
            if !matches!(words[..], ["firmware" | "bench" | "playground", ..]) {
                self.run(&format!("gridsprite {} --help", words.join(" ")))?;
            }
        }
        Ok(())
    }

    /// Runs a script that must exit with this status, and returns all that it printed.
    fn run_expecting(&mut self, status: i32, script: &str) -> Outcome<String> {
        let stands_in_for_xtask = script.starts_with("cargo xtask") && !self.builds_cargo_xtask;
        let (exit_status, printed) = if stands_in_for_xtask {
            self.shell(&self.copy_of_repository(), &format!("{CARGO_XTASK}\n{script}"))
        } else {
            let record_folder = r#"trap 'pwd >"$SCRATCH/folder"' EXIT"#;
            let result = self.shell(&self.folder, &format!("{record_folder}\n{script}"));
            self.folder = self.scratch.read("folder").trim_end().into();
            result
        };
        if exit_status != Some(status) {
            let script = script.trim_end();
            return Err(format!("`{script}` should exit with {status}. It printed:\n{printed}"));
        }
        Ok(printed)
    }

    /// Returns a git repository of this project's art, palettes and manifests, made on first use.
    fn copy_of_repository(&self) -> PathBuf {
        let copy = self.scratch.path("repository");
        if !copy.exists() {
            let script = r#"mkdir "$SCRATCH/repository"
                cp -R art palettes assets.toml pixelroot32.toml "$SCRATCH/repository"
                cd "$SCRATCH/repository"
                git init && git add . && git commit -m "Copy the art""#;
            let (status, printed) = self.shell(repository(), script);
            assert_eq!(status, Some(0), "{printed}");
        }
        copy
    }

    /// Returns the script's exit status, and its two streams mixed as a terminal would show them.
    fn shell(&self, folder: &Path, script: &str) -> (Option<i32>, String) {
        let tools = Path::new(env!("CARGO_BIN_EXE_gridsprite")).parent().unwrap();
        let output = Command::new("sh")
            .args(["-ec", &format!("exec 2>&1\n{script}")])
            .current_dir(folder)
            .env("PATH", format!("{}:{}", tools.display(), env::var("PATH").unwrap()))
            .env("SCRATCH", self.scratch.path(""))
            .env("GIT_CONFIG_GLOBAL", self.scratch.path("gitconfig"))
            .env("GIT_CEILING_DIRECTORIES", env::temp_dir())
            .env("CARGO_TARGET_DIR", repository().join("target/templates/target"))
            .env("CMAKE_TOOLCHAIN_FILE", self.scratch.path("local-lvgl.cmake"))
            .env("NO_COLOR", "1")
            .envs([crate::project::CACHE])
            .env_remove("CLICOLOR_FORCE")
            .env_remove("GITHUB_WORKSPACE")
            .output()
            .unwrap();
        let printed = [output.stdout, output.stderr].concat();
        (output.status.code(), String::from_utf8_lossy(&printed).into_owned())
    }
}

/// Puts a command that continues after `\` on one line, and leaves the output below it alone.
fn join_continued_command(step: &str) -> String {
    let mut step = step.to_owned();
    while step.lines().next().is_some_and(|line| line.ends_with('\\')) && step.contains("\\\n") {
        step = step.replacen("\\\n", " ", 1);
    }
    step
}

fn reports_failure(line: &str) -> bool {
    line.starts_with("error") || line.trim_start().starts_with("Failed ")
}

fn trimmed_lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Whether the lines are the same, given that a shown `...` stands for any number of lines.
fn lines_match(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| lines_match(rest, &printed[skip..])),
        [first, rest @ ..] => printed.first() == Some(first) && lines_match(rest, &printed[1..]),
    }
}
