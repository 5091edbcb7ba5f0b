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

/// Returns the module, and the script that loads it.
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

    let mut compile = cargo("rustc", "engine");
    compile.args(["--lib", "--crate-type", "cdylib", "--profile", PROFILE, "--target", WASM]);
    compile.args(["--", "-C", &format!("link-arg=-zstack-size={STACK_BYTES}")]);
    toolchain::run(&mut compile, INSTALL_CARGO)?;

    let bound =
        tempfile::tempdir().map_err(|error| Diagnostic::io("write", &env::temp_dir(), &error))?;
    let module = target_dir.join(WASM).join(PROFILE).join("playground.wasm");
    toolchain::run(cargo("run", "bind").arg("--").arg(module).arg(bound.path()), INSTALL_CARGO)?;
    Ok(tree::under("worker", tree::read_served(bound.path())?))
}
