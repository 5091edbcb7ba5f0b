//! Hands a run over from the lean build of `cargo xtask` to the full one.
//!
//! `cargo xtask` builds without the readers for SVG, outline fonts and map editors, which are slow
//! to compile. If the loader meets such a file, the run stops before it has written or printed
//! anything, and the same arguments go to a build that has every reader. The studio is only in
//! that build too.

use std::env;
use std::io::{self, Write};
use std::process::{Command, ExitCode};

/// The full build has a name of its own, because Windows cannot replace a program while it runs.
const BINARY: &str = "xtask-full";

/// Runs the full build, because a file needs a reader that this one lacks.
pub(super) fn run_for_readers(reason: &str) -> ExitCode {
    run(reason, &["--quiet"])
}

/// Runs an optimised full build. That takes minutes the first time, so cargo shows its progress.
pub(super) fn run_for_studio() -> ExitCode {
    run("the studio has a server", &["--profile", "studio"])
}

/// Builds and runs the full build with this process's arguments, and returns its exit status.
fn run(reason: &str, cargo_flags: &[&str]) -> ExitCode {
    let _ =
        writeln!(io::stderr(), "note: {reason}, so running the full build (slow the first time)");
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| env!("CARGO").into()));
    // The working directory stays, since the arguments may have paths relative to it.
    cargo.args(["run", "--manifest-path", env!("CARGO_MANIFEST_PATH")]).args(cargo_flags);
    cargo.args(["--features", "xtask", "--bin", BINARY, "--"]).args(env::args_os().skip(1));
    switch_to(&mut cargo).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: cannot run cargo: {error}");
        ExitCode::FAILURE
    })
}

/// Replaces this process, so that a signal which is sent to it reaches the full build.
#[cfg(unix)]
fn switch_to(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn switch_to(command: &mut Command) -> io::Result<ExitCode> {
    let code = command.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}
