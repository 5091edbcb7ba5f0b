//! Finds the toolchain for a target, and runs other programs. If one is missing, the error says how
//! to install it.

use std::env;
use std::path::Path;
use std::process::Command;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::Span;

pub(super) const RISCV: &str = "riscv32imc-unknown-none-elf";
pub(super) const XTENSA: &str = "xtensa-esp32-none-elf";
pub(super) const WASM: &str = "wasm32-unknown-unknown";
const BUILD_CORE: &str = "-Zbuild-std=core";

/// Prepares the current toolchain's `cargo`.
pub(super) fn cargo() -> Command {
    Command::new(env::var("CARGO").unwrap_or_else(|_| "cargo".to_owned()))
}

/// Refuses a target whose standard library is not installed.
pub(super) fn require_target(target: &str) -> Result<(), Diagnostic> {
    let libraries = ask_rustc(&["--print", "target-libdir", "--target", target]);
    if libraries.is_some_and(|path| Path::new(&path).is_dir()) {
        return Ok(());
    }
    Err(missing(target, "this target is not installed", &format!("rustup target add {target}")))
}

/// Prepares `cargo build` with the current toolchain. If the target is not installed, `core` is
/// built from source, provided that the toolchain can do that.
pub(super) fn upstream(target: &str) -> Result<Command, Diagnostic> {
    let mut cargo = cargo();
    cargo.arg("build");
    let Err(not_installed) = require_target(target) else { return Ok(cargo) };
    let takes_unstable_flags = ask_rustc(&["-Zunstable-options", "--version"]).is_some();
    let has_source = ask_rustc(&["--print", "sysroot"])
        .is_some_and(|root| Path::new(&root).join("lib/rustlib/src/rust/library/core").is_dir());
    if !takes_unstable_flags || !has_source {
        return Err(not_installed);
    }
    cargo.arg(BUILD_CORE);
    Ok(cargo)
}

fn ask_rustc(arguments: &[&str]) -> Option<String> {
    output_of(&env::var("RUSTC").unwrap_or_else(|_| "rustc".to_owned()), arguments)
}

/// Prepares `cargo build` with Espressif's toolchain, since upstream Rust cannot compile for
/// Xtensa.
pub(super) fn espressif() -> Result<Command, Diagnostic> {
    const EXPORT: &str = ". ~/export-esp.sh";
    if output_of("rustup", &["run", "esp", "rustc", "--version"]).is_none() {
        let install =
            format!("cargo install espup --locked && espup install --targets esp32 && {EXPORT}");
        return Err(missing(
            XTENSA,
            "this target needs Espressif's toolchain, which is not installed",
            &install,
        ));
    }
    if output_of("xtensa-esp32-elf-gcc", &["--version"]).is_none() {
        return Err(missing(XTENSA, "Espressif's linker is not on the path", EXPORT));
    }
    let mut cargo = Command::new("rustup");
    cargo.args(["run", "esp", "cargo", "build", BUILD_CORE]);
    Ok(cargo)
}

fn missing(target: &str, message: &str, install: &str) -> Diagnostic {
    Diagnostic::error(Code::Tool, &Name::argument("target", target).span, message)
        .help(format!("run `{install}`"))
}

/// Returns what a program prints, if it runs and succeeds.
fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Runs a program on this terminal. `install` is the command that installs it.
pub(super) fn run(command: &mut Command, install: &str) -> Result<(), Diagnostic> {
    let status = command.status().map_err(|error| not_started(command, &error, install))?;
    if status.success() {
        Ok(())
    } else {
        Err(tool_error(command, format_args!("failed ({status})")))
    }
}

pub(super) fn not_started(command: &Command, error: &std::io::Error, install: &str) -> Diagnostic {
    tool_error(command, format_args!("cannot be started: {error}"))
        .help(format!("install it with `{install}`"))
}

pub(super) fn tool_error(command: &Command, what: std::fmt::Arguments<'_>) -> Diagnostic {
    let program = Path::new(Path::new(command.get_program()).file_name().unwrap_or_default());
    Diagnostic::error(Code::Tool, &Span::file(program), format!("`{}` {what}", program.display()))
}
