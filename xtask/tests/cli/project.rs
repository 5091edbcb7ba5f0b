//! Runs `gridsprite` in a temporary folder. Nearly every test starts here: it makes a [`Project`],
//! changes its files, runs a command, and checks the [`Run`]. For example:
//!
//! `Project::small().write("art/kite.txt", "?").run("gen").exits(1).says("unknown character");`

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// The manifest of [`Project::small`]. It ends in its output's table, so appended keys go there.
pub const MANIFEST: &str = r#"version = 1
default_palette = "Day"

[roles.background]
sky = "blue"

[roles.sprite]
rim = "black"

[[sprites]]
name = "things"
files = ["art/*.txt"]
legend = ".ox"
skins.plain = { o = "rim", x = 1 }

[[contrast]]
sprites = "things"
on = ["sky"]

[[outputs]]
format = "rust"
path = "out"
"#;

pub const DAY: &str = r##"name = "Day"
[slots]
0 = { name = "black", color = "#000000" }
1 = "#FFFFFF"
2 = { name = "blue", color = "#0000FF", rgb565 = 0x001F }
3 = "#FF0000"
"##;

pub const NIGHT: &str = "name = \"Night\"\nextends = \"Day\"\n[slots]\nblue = \"#000084\"\n";
pub const KITE: &str = "// A kite.\n.o.\noxo\n\nooo\n.x.\n";

/// The variable that keeps the tests out of the user's own cache, and its value.
pub const CACHE: (&str, &str) = ("GRIDSPRITE_CACHE", env!("CARGO_TARGET_TMPDIR"));

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A temporary folder, which is deleted on drop. File names are relative to it.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Makes a project with the palettes `Day` and `Night`, the animated sprite `things/kite`, and
    /// a Rust output in `out`.
    pub fn small() -> Self {
        let project = Self::empty();
        project.write("assets.toml", MANIFEST).write("art/kite.txt", KITE);
        project.write("palettes/day.toml", DAY).write("palettes/night.toml", NIGHT);
        project
    }

    /// Makes [`Project::small`], with this format and these further keys for its output.
    pub fn small_as(format: &str, keys: &str) -> Self {
        let project = Self::small();
        project.edit("assets.toml", "\"rust\"", &format!("'{format}'")).append("assets.toml", keys);
        project
    }

    /// Makes a project of chess art and palettes whose contrast figures are known. It has its own
    /// copy, so that the game's art can be redrawn.
    pub fn chess() -> Self {
        let project = Self::empty();
        for (name, bytes) in files(&repository().join("xtask/tests/cli/chess")) {
            project.write(&name, bytes);
        }
        project
    }

    /// Makes the project that `init` writes.
    pub fn starter() -> Self {
        let project = Self::empty();
        project.run("init").exits(0);
        project
    }

    /// Returns the colours of a palette or of a palette file, as `#RRGGBB`.
    pub fn colors(&self, palette: &str) -> Vec<String> {
        let shown = self.run_in("", &["palette", palette, "--json"]).exits(0).stdout;
        let palette: Value = serde_json::from_str(&shown).unwrap();
        let slots = palette["slots"].as_array().unwrap().iter();
        slots.map(|slot| slot["color"].as_str().unwrap().to_owned()).collect()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the first `from` in a file, and panics if there is none.
    pub fn edit(&self, name: &str, from: &str, to: &str) -> &Self {
        let text = self.read(name);
        assert!(text.contains(from), "{name} lacks {from:?}");
        self.write(name, text.replacen(from, to, 1))
    }

    pub fn append(&self, name: &str, text: &str) -> &Self {
        self.write(name, self.read(name) + text)
    }

    /// Reads every file below a folder, keyed by its path from there. `""` is the whole project.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files(&self.path(folder))
    }

    /// Runs `gridsprite` with arguments that are split at whitespace.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_in("", &arguments.split_whitespace().collect::<Vec<_>>())
    }

    /// Runs `gridsprite` in a subfolder, with arguments that may contain spaces.
    pub fn run_in(&self, folder: &str, arguments: &[&str]) -> Run {
        Run::of(self.command(folder).args(arguments))
    }

    /// Runs a shell script, in which `$0` is the tool.
    #[cfg(unix)]
    pub fn run_in_shell(&self, script: &str) -> Run {
        let arguments = ["-c", script, env!("CARGO_BIN_EXE_gridsprite")];
        Run::of(Command::new("sh").args(arguments).current_dir(self.path("")))
    }

    pub fn command(&self, folder: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridsprite"));
        command.current_dir(self.path(folder)).env("GIT_CEILING_DIRECTORIES", std::env::temp_dir());
        command.envs([CACHE]);
        for variable in ["CLICOLOR_FORCE", "NO_COLOR", "GITHUB_WORKSPACE"] {
            command.env_remove(variable);
        }
        command
    }

    /// Runs a command that must exit with `status`, and returns its errors, warnings and notes as
    /// JSON.
    pub fn findings(&self, arguments: &str, status: i32) -> Vec<Value> {
        let run = self.run(&format!("{arguments} --message-format json")).exits(status);
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Formats a finding as `CODE FILE:LINE:COLUMN`.
pub fn place(finding: &Value) -> String {
    let text = |key: &str| finding[key].as_str().unwrap();
    format!("{} {}:{}:{}", text("code"), text("file"), finding["line"], finding["column"])
}

pub fn places(findings: &[Value]) -> Vec<String> {
    findings.iter().map(place).collect()
}

/// Reads every file below a folder, keyed by its path from there.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            let inside = files(&entry.path()).into_iter();
            found.extend(inside.map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

/// The exit status and the output of a finished process.
#[derive(Debug)]
pub struct Run {
    status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        // A shell or a build system may go on to run gridsprite.
        if !command.get_envs().any(|(name, _)| name == CACHE.0) {
            command.envs([CACHE]);
        }
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Asserts the exit status: 0 for success, 1 for bad input, and 2 for wrong usage.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout or stderr contains this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(all.contains(text), "expected {text:?} in:\n{all}");
        self
    }
}
