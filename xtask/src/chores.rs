//! Defines `cargo xtask`, which has the commands of `gridsprite` and this repository's chores.
//!
//! This module is public for the package's own binaries, and is no part of the library's API.

mod bench;
mod firmware;
mod full_build;
mod playground;
mod toolchain;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::cli::Command;
use crate::cli::context::Options;
use crate::disk::Disk;

/// The gridsprite pipeline, and this repository's chores.
#[derive(Parser)]
#[command(name = "gridsprite", bin_name = "cargo xtask", version)]
struct Cli {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Task {
    #[command(flatten)]
    Pipeline(Command),
    /// Build the chess game for a board, or run it on an emulated CPU
    Firmware(firmware::Arguments),
    /// Time the release binary against its goals, Pillow and a bare PNG decoder
    Bench(bench::Arguments),
    /// Build the studio as a static site, which runs wholly in the browser
    Playground(playground::Arguments),
}

/// Runs the task that the process's arguments name.
pub fn main() -> ExitCode {
    let Cli { task, options } = Cli::parse();
    if !cfg!(feature = "studio") && matches!(task, Task::Pipeline(Command::Studio(_))) {
        return full_build::run_for_studio();
    }
    let disk = Disk::with_full_build();
    let status = options.run(&disk, |context| match task {
        Task::Pipeline(command) => command.run(context),
        Task::Bench(arguments) => arguments.run(context),
        Task::Firmware(arguments) => arguments.run(context),
        Task::Playground(arguments) => arguments.run(context),
    });
    disk.needs_full_build().map_or(status, |reason| full_build::run_for_readers(reason.message()))
}
