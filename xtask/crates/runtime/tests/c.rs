//! Compiles and runs the tests of the C runtime, which are the programs in the `c` folder here.

#![cfg(unix)]
#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "it runs a C compiler")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{IntoStorage, Rgb565};
use gridsprite_runtime::foreign::{arduboy, c, lvgl};
use gridsprite_runtime::inks::Inks;
use gridsprite_runtime::stream::WINDOW;

const PROGRAMS: &[&str] = &["draw", "stream", "map", "map_edit", "arduboy_text", "glyph_model"];
const WARNINGS: [&str; 6] =
    ["-Wall", "-Wextra", "-pedantic", "-Wshadow", "-Wconversion", "-Werror"];

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn run(command: &mut Command) {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{errors}", output.status);
}

fn compile_each_header(compiler: &str, flags: &[&str]) {
    // The headers for LVGL need its types, so they are tested with it.
    let without_lvgl = lvgl::HEADERS.iter().filter(|(name, _)| !name.starts_with("lvgl"));
    for (name, _) in c::HEADERS.iter().chain(arduboy::HEADERS).chain(without_lvgl) {
        let mut command = Command::new(compiler);
        command.args(flags).args(WARNINGS).arg("-fsyntax-only");
        // Clang warns of unused inline functions if the header is the main file.
        run(command.arg("-include").arg(in_crate("c").join(name)).arg("/dev/null"));
    }
}

/// Builds and runs every program. `build` keeps the executables of different tests apart.
fn run_programs(build: &str, flags: &[&str]) {
    for program in PROGRAMS {
        let executable = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{build}-{program}"));
        let mut command = Command::new("cc");
        command.arg("-std=c99").args(WARNINGS).args(flags);
        run(command.arg(in_crate(&format!("tests/c/{program}.c"))).arg("-o").arg(&executable));
        run(&mut Command::new(executable));
    }
}

#[test]
fn each_header_compiles_alone() {
    compile_each_header("cc", &["-xc", "-std=c99"]);
}

#[test]
#[ignore = "needs a C++ compiler: `.ci/run cpp`"]
fn each_header_compiles_alone_in_cpp() {
    compile_each_header("c++", &["-xc++", "-std=c++11"]);
}

#[test]
fn the_c_tests_pass() {
    run_programs("plain", &["-O1"]);
}

/// An AVR draws with other loops than any larger chip.
#[test]
fn the_c_tests_pass_with_the_compact_loops() {
    run_programs("compact", &["-O1", "-DGSRT_COMPACT=1"]);
}

#[test]
#[ignore = "needs ASan and UBSan: `.ci/run sanitizers`"]
fn the_c_tests_pass_when_sanitized() {
    let flags = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
    run_programs("sanitized", &flags);
    run_programs("sanitized-compact", &[&flags[..], &["-DGSRT_COMPACT=1"]].concat());
}

/// `effects.c` describes the cases, which have every pair of levels of each channel at every amount.
#[test]
fn effects_equal_rusts_bit_for_bit() {
    let executable = Path::new(env!("CARGO_TARGET_TMPDIR")).join("effects");
    let mut compile = Command::new("cc");
    compile.args(["-std=c99", "-O1"]).args(WARNINGS).arg(in_crate("tests/c/effects.c"));
    run(compile.arg("-o").arg(&executable));
    let printed = Command::new(executable).output().unwrap();
    assert!(printed.status.success(), "{}", String::from_utf8_lossy(&printed.stderr));

    let color = |level: usize| {
        let level = level as u16 % 64;
        Rgb565::from(RawU16::new(level << 11 | level << 5 | level >> 1))
    };
    let ramp = Inks::<Rgb565, 64>(std::array::from_fn(color));
    let mut expected: Vec<Inks<Rgb565, 64>> = Vec::new();
    for level in 0..64 {
        expected.extend((0..=255).map(|amount| ramp.faded(color(level), amount)));
        let others = Inks(std::array::from_fn(|at| color(at * 5 + level)));
        expected.push(ramp.blended(others, 4 * level as u8));
        expected.push(ramp.tinted(color(level)));
        expected.push(ramp.flashed(color(level)));
        expected.push(ramp.cycled(3..3 + level % 9, level as i32 - 32));
    }
    let words = expected.iter().flat_map(|inks| inks.0.map(IntoStorage::into_storage));
    assert!(words.flat_map(u16::to_ne_bytes).eq(printed.stdout));
}

#[test]
fn every_header_is_exported_after_those_that_it_includes() {
    let headers = [c::HEADERS, arduboy::HEADERS, lvgl::HEADERS].concat();
    assert_eq!(fs::read_dir(in_crate("c")).unwrap().count(), headers.len());
    for (index, (name, text)) in headers.iter().enumerate() {
        assert_eq!(&fs::read_to_string(in_crate("c").join(name)).unwrap(), text);
        let includes = text.lines().filter_map(|line| line.strip_prefix("#include \""));
        for included in includes.filter(|included| !included.contains("lvgl_private.h")) {
            let included = included.trim_end_matches('"');
            let is_earlier = headers[..index].iter().any(|(earlier, _)| *earlier == included);
            assert!(is_earlier, "{name} includes {included}");
        }
    }
}

#[test]
fn the_lz_window_is_as_large_as_the_encoder_assumes() {
    let header = fs::read_to_string(in_crate("c/stream_lz.h")).unwrap();
    assert!(header.lines().any(|line| line == format!("#define GSRT_WINDOW {WINDOW}")));
}
