//! Compiles the package `playground` to WebAssembly, and binds it to JavaScript.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use gridsprite_model::diagnostic::Diagnostic;

use super::tree::{self, Tree};
use crate::chores::toolchain::{self, WASM};

/// The cargo profile, which the workspace's `Cargo.toml` defines.
const PROFILE: &str = "playground";
/// The readers that recurse get as much stack as on Linux, and not WebAssembly's default of 1 MiB.
const STACK_BYTES: usize = 8 << 20;
const INSTALL_CARGO: &str = "rustup default stable";

/// Returns the engine and its unpacker, each with the script that binds it.
pub(super) fn files(repository: &Path) -> Result<Tree, Diagnostic> {
    toolchain::require_target(WASM)?;
    // The toolchain with this target may not be the usual one, and would undo that one's builds.
    let target_dir = env::var_os("CARGO_TARGET_DIR")
        .map_or_else(|| repository.join("target"), PathBuf::from)
        .join("wasm");
    let cargo = |subcommand: &str, feature: &str| -> Command {
        let mut cargo = toolchain::cargo();
        cargo.args([subcommand, "--locked", "--features", feature]);
        cargo.arg("--manifest-path").arg(repository.join("xtask/playground/Cargo.toml"));
        cargo.arg("--target-dir").arg(&target_dir);
        cargo
    };
    let run = |command: &mut Command| toolchain::run(command, INSTALL_CARGO);
    let for_browser = ["--profile", PROFILE, "--target", WASM];
    let stack = format!("link-arg=-zstack-size={STACK_BYTES}");

    let library = ["--lib", "--crate-type", "cdylib", "--", "-C", &stack];
    run(cargo("rustc", "engine").args(for_browser).args(library))?;
    run(cargo("build", "unpacker").args(for_browser).args(["--bin", "playground-unpacker"]))?;

    let bound =
        tempfile::tempdir().map_err(|error| Diagnostic::io("write", &env::temp_dir(), &error))?;
    let bind = |name: &str, module: &str| -> Command {
        let mut bind = cargo("run", "bind");
        bind.args(["--bin", "playground-bind", "--", name]);
        bind.arg(target_dir.join(WASM).join(PROFILE).join(module)).arg(bound.path());
        bind
    };
    run(bind("engine", "playground.wasm").arg("--compress"))?;
    run(&mut bind("unpacker", "playground-unpacker.wasm"))?;
    Ok(tree::under("worker", tree::read_served(bound.path())?))
}
