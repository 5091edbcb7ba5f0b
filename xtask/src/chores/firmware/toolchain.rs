//! Finds a way to build for a target, or the command that would install one.

use std::env;
use std::path::Path;
use std::process::Command;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;

pub(super) const RISCV: &str = "riscv32imc-unknown-none-elf";
pub(super) const XTENSA: &str = "xtensa-esp32-none-elf";
const BUILD_CORE: &str = "-Zbuild-std=core";

/// `cargo build` with the toolchain in use: with the target if it is installed, and otherwise
/// building `core` for it, if this toolchain can.
pub(super) fn upstream(target: &str) -> Result<Command, Diagnostic> {
    let rustc = env::var("RUSTC").unwrap_or_else(|_| "rustc".to_owned());
    let folder = |arguments: &[&str], inside: &str| {
        answer(&rustc, arguments).is_some_and(|path| Path::new(&path).join(inside).is_dir())
    };
    let mut cargo = Command::new(env::var("CARGO").unwrap_or_else(|_| "cargo".to_owned()));
    cargo.arg("build");
    if folder(&["--print", "target-libdir", "--target", target], ".") {
        return Ok(cargo);
    }
    let takes_unstable_flags = answer(&rustc, &["-Zunstable-options", "--version"]).is_some();
    if takes_unstable_flags && folder(&["--print", "sysroot"], "lib/rustlib/src/rust/library/core")
    {
        cargo.arg(BUILD_CORE);
        return Ok(cargo);
    }
    Err(missing(target, "this target is not installed", &format!("rustup target add {target}")))
}

/// `cargo build` with Espressif's toolchain, since upstream Rust cannot compile for Xtensa.
pub(super) fn espressif() -> Result<Command, Diagnostic> {
    const EXPORT: &str = ". ~/export-esp.sh";
    if answer("rustup", &["run", "esp", "rustc", "--version"]).is_none() {
        let install =
            format!("cargo install espup --locked && espup install --targets esp32 && {EXPORT}");
        return Err(missing(
            XTENSA,
            "this target needs Espressif's toolchain, which is not installed",
            &install,
        ));
    }
    if answer("xtensa-esp32-elf-gcc", &["--version"]).is_none() {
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

/// What a program prints, if it runs and succeeds.
fn answer(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
