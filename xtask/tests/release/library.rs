//! The library's three functions and its diagnostics, used as a released caller uses them.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};
use std::process::Command;

use gridsprite::{Diagnostic, Diagnostics, Level};

use crate::folder::{self, copy_of, fixture_text, run};
use crate::{projects, results};

// These fail to compile if a signature or a trait is lost.
const _: fn(PathBuf) -> Result<Diagnostics, Diagnostics> = gridsprite::generate;
const _: fn(String) -> Result<Diagnostics, Diagnostics> = gridsprite::verify;
const _: fn(&'static str) -> Result<(), Diagnostics> = gridsprite::build;
const _: fn(&Diagnostic) -> Level = Diagnostic::level;
const _: fn(&Diagnostic) -> &'static str = Diagnostic::code;
const _: [fn(&Diagnostic) -> &str; 2] = [Diagnostic::message, Diagnostic::file];
const _: [fn(&Diagnostic) -> usize; 2] = [Diagnostic::line, Diagnostic::column];
const _: [Level; 3] = [Level::Error, Level::Warning, Level::Note];
const _: () = {
    const fn is_level<T: Copy + Debug + Eq + Send + Sync>() {}
    const fn is_finding<T: Clone + Debug + Display + Send + Sync>() {}
    const fn is_error<T: Clone + Default + Error + Send + Sync + 'static>() {}
    is_level::<Level>();
    is_finding::<Diagnostic>();
    is_error::<Diagnostics>();
};

/// Tells the test of `build` that it is the build script, and which manifest to build.
const SCRIPT_MANIFEST: &str = "RELEASE_TEST_MANIFEST";

#[test]
fn generate_writes_the_released_outputs_and_verify_accepts_only_those() {
    let copy = tempfile::tempdir().unwrap();
    folder::write(copy.path(), &projects::sources("d9ebb7b"));
    for name in fixture_text("d9ebb7b/projects/manifests.txt").lines() {
        let manifest = copy.path().join(name);
        let missing = gridsprite::verify(&manifest).unwrap_err();
        let mut codes: Vec<&str> = (missing.iter())
            .filter(|finding| finding.level() == Level::Error)
            .map(Diagnostic::code)
            .collect();
        codes.dedup();
        assert_eq!(codes, ["stale"], "{name}");
        gridsprite::generate(&manifest).unwrap();
        gridsprite::verify(&manifest).unwrap();
    }
    projects::assert_raw_files_as_released("d9ebb7b", copy.path());
}

/// Finds the diagnostic that the released command printed for this case.
fn assert_reports(case: &str, level: Level, diagnostics: &Diagnostics) {
    let released = fixture_text(&format!("d9ebb7b/diagnostics/expected/{case}/stdout.jsonl"));
    let released = results::parse(released);
    let found = diagnostics.iter().find(|finding| released["code"] == finding.code());
    let found = found.unwrap_or_else(|| panic!("{case} is not among:\n{diagnostics}"));
    assert_eq!(found.level(), level);
    assert!(Path::new(found.file()).ends_with(released["file"].as_str().unwrap()), "{found}");
    assert_eq!(released["line"], found.line());
    assert_eq!(released["column"], found.column());
    for shown in [found.to_string(), diagnostics.to_string(), format!("{diagnostics:?}")] {
        assert!(shown.contains(&format!("[{}]: {}", found.code(), found.message())), "{shown}");
    }
}

#[test]
fn errors_and_warnings_come_back_with_their_codes_and_places() {
    let copy = copy_of("d9ebb7b/diagnostics/inputs");
    for case in ["contrast", "ragged", "unknown-name", "overwrite"] {
        let errors = gridsprite::generate(copy.path().join(format!("{case}.toml"))).unwrap_err();
        assert_reports(case, Level::Error, &errors);
    }

    let manifest = copy.path().join("frame-size.toml");
    let output = "\n[[outputs]]\nformat = 'bin'\npath = 'out'\n";
    std::fs::write(&manifest, fixture_text("d9ebb7b/diagnostics/inputs/frame-size.toml") + output)
        .unwrap();
    assert_reports("frame-size", Level::Warning, &gridsprite::generate(&manifest).unwrap());
    assert_reports("frame-size", Level::Warning, &gridsprite::verify(&manifest).unwrap());
}

/// `build` reads the environment and prints, so this test runs itself again as the script.
#[test]
fn build_writes_to_out_dir_and_tells_cargo_what_to_watch() {
    if let Some(manifest) = std::env::var_os(SCRIPT_MANIFEST) {
        // The test harness may have left its line unfinished.
        println!();
        return gridsprite::build(manifest).unwrap();
    }
    let build = |project: &Path, manifest: &str| {
        let out = tempfile::tempdir().unwrap();
        let mut script = Command::new(std::env::current_exe().unwrap());
        script.args(["library::build_writes_to_out_dir", "--nocapture"]).current_dir(project);
        let printed = run(script.env(SCRIPT_MANIFEST, manifest).env("OUT_DIR", out.path()), 0);
        (printed, folder::files(out.path()))
    };

    let project = copy_of("d9ebb7b/projects/panels");
    let (printed, written) = build(project.path(), "gray4.toml");
    for name in ["assets.rs", "gray4.h", "gray4_baked.h", "index.json", "photos.bin", "things.bin"]
    {
        assert!(written.contains_key(name), "{name} is not among {:?}", written.keys());
    }
    for source in ["gray4.toml", "assets.toml", "day.toml", "art/buoy.txt", "art/boat.png"] {
        let mut watched =
            printed.lines().filter_map(|line| line.strip_prefix("cargo::rerun-if-changed="));
        assert!(watched.any(|path| Path::new(source).starts_with(path)), "{source}:\n{printed}");
    }

    let project = copy_of("d9ebb7b/diagnostics/inputs");
    let (printed, written) = build(project.path(), "frame-size.toml");
    assert!(written.contains_key("assets.rs"), "a manifest with no output gives Rust");
    assert!(printed.contains("cargo::warning=warning[frame-size]"), "{printed}");
}
