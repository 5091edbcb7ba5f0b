//! Programs that follow a release's manual compile against today's outputs, and print what they
//! printed.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::folder::{self, fixture, fixture_text, repository, run};
use crate::{cases, projects};

/// A program, in a folder with today's outputs of the projects and conversions that it names.
struct Program {
    release: &'static str,
    file: &'static str,
    source: String,
    folder: TempDir,
}

impl Program {
    fn new(release: &'static str, file: &'static str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let source = fixture_text(&format!("{release}/programs/{file}"));
        fs::write(folder.path().join(file), &source).unwrap();

        let projects = folder.path().join("projects");
        folder::write(&projects, &projects::sources(release));
        projects::run_each(&projects, &["gen"]);

        let inputs = folder::files(&fixture(release).join("convert/inputs"));
        for case in cases::table(&format!("{release}/convert")) {
            let name = format!("convert/{}/", case.name);
            if source.contains(&name) {
                let converted = folder.path().join(name);
                folder::write(&converted, &inputs);
                case.run(&converted);
            }
        }
        Self { release, file, source, folder }
    }

    /// Adds the files that the release wrote for a program to load.
    fn with_stored_files(self) -> Self {
        let stored = folder::files(&fixture(self.release).join("stored"));
        folder::write(&self.folder.path().join("stored"), &stored);
        self
    }

    /// Compiles it with the files that its `// link:` lines name, and runs it.
    fn check_with(&self, compiler: &str, standard: &str) {
        let executable = self.folder.path().join(format!("program{EXE_SUFFIX}"));
        let mut compile = Command::new(compiler);
        compile
            .current_dir(&self.folder)
            .args([standard, "-Wall", "-Wextra", "-Werror", self.file]);
        compile.args(self.source.lines().filter_map(|line| line.strip_prefix("// link: ")));
        compile.arg(fixture("lvgl_symbols.c"));
        // This folder has stand-ins for the headers of LVGL and PixelRoot32.
        compile.arg("-I").arg(repository().join("xtask/tests/cli/formats/readers"));
        run(compile.arg("-o").arg(&executable), 0);
        self.assert_prints_as_released(&mut Command::new(executable));
    }

    fn check_c(&self) {
        self.check_with("cc", "-std=c99");
    }

    /// Builds and runs it. `library` is the `lib.rs` of an output that it uses as a crate.
    fn check_rust(&self, library: Option<&str>) {
        let Self { release, file, .. } = self;
        // The programs share one build folder, so each needs a name of its own.
        let name = format!("released-{release}-{}", file.trim_end_matches(".rs"));
        let mut package = format!(
            "workspace = {{}}
            package = {{ name = '{name}', edition = '2021' }}
            bin = [{{ name = '{name}', path = '{file}' }}]
            dependencies.embedded-graphics = '0.8'\n"
        );
        if let Some(library) = library {
            package += &format!("lib = {{ name = 'released', path = '{library}' }}");
        }
        fs::write(self.folder.path().join("Cargo.toml"), package).unwrap();
        fs::copy(repository().join("Cargo.lock"), self.folder.path().join("Cargo.lock")).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--offline", "--quiet"]).env("RUSTFLAGS", "-Dwarnings");
        cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")));
        self.assert_prints_as_released(&mut cargo);
    }

    fn assert_prints_as_released(&self, command: &mut Command) {
        let record = format!("{}/programs/{}.stdout", self.release, self.file);
        let released = fixture_text(&record);
        let printed = run(command.current_dir(&self.folder), 0);
        for (number, (printed, released)) in (1..).zip(printed.lines().zip(released.lines())) {
            assert_eq!(printed, released, "line {number} of {record}");
        }
        assert_eq!(printed.lines().count(), released.lines().count());
    }
}

#[test]
fn a_c_program_reads_its_sprites() {
    Program::new("d9ebb7b", "sprites.c").check_c();
}

#[test]
fn an_lvgl_program_shows_its_images() {
    Program::new("d9ebb7b", "lvgl.c").check_c();
}

#[test]
#[ignore = "needs a C++ compiler: `.ci/run cpp`"]
fn a_pixelroot32_program_shows_its_sprites_in_cpp() {
    Program::new("d9ebb7b", "engine.cpp").check_with("c++", "-std=c++17");
}

#[test]
fn a_rust_program_draws_its_sprites() {
    Program::new("d9ebb7b", "main.rs").check_rust(Some("projects/harbour/out/crate/lib.rs"));
}

#[test]
fn a_c_program_draws_maps_text_streams_and_soft_edges() {
    Program::new("4dcc567", "main.c").check_c();
}

#[test]
fn a_rust_program_draws_maps_text_streams_and_soft_edges() {
    Program::new("4dcc567", "main.rs").check_rust(Some("projects/orchard/out/crate/lib.rs"));
}

#[test]
fn generated_c_decodes_released_streams() {
    Program::new("4dcc567", "stored.c").with_stored_files().check_c();
}

#[test]
fn generated_rust_decodes_released_streams_and_font_files() {
    Program::new("4dcc567", "stored.rs").with_stored_files().check_rust(None);
}
