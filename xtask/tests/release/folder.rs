//! The fixtures, and copies of them in which the tool may run.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The list that `gen` keeps in each output folder.
pub const FILE_LIST: &str = ".gridsprite-files";

/// Contents by path, with `/` between folders on every system.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Finds a fixture by a path that starts with its release, such as `d9ebb7b/projects`.
pub fn fixture(name: &str) -> PathBuf {
    repository().join("xtask/tests/release").join(name)
}

pub fn fixture_text(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// Reads every file under `folder`, at any depth.
pub fn files(folder: &Path) -> Files {
    let mut found = Files::new();
    for entry in fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder:?}: {error}")) {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            for (inner, bytes) in files(&path) {
                found.insert(format!("{name}/{inner}"), bytes);
            }
        } else {
            found.insert(name.to_owned(), fs::read(&path).unwrap());
        }
    }
    found
}

pub fn write(folder: &Path, files: &Files) {
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

pub fn copy_of(name: &str) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    write(copy.path(), &files(&fixture(name)));
    copy
}

pub fn gridsprite(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridsprite"));
    command.current_dir(folder).env("GRIDSPRITE_CACHE", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// Runs a command that must end with `status`, and gives its standard output.
#[track_caller]
pub fn run(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let stdout = String::from_utf8_lossy(&output.stdout).replace("\r\n", "\n");
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{stdout}{stderr}");
    stdout
}
