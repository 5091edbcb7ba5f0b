//! Defines the command line, with one module for each command. Only the command line prints or
//! picks an exit status.
//!
//! This module is public for the package's own binaries, and is no part of the library's API.

mod adopt;
mod check;
pub(crate) mod context;
mod convert;
mod diff;
mod extract;
mod fix;
mod generate;
pub(crate) mod git;
pub(crate) mod init;
mod out_file;
mod palette;
mod preview;
mod progress;
mod report;
mod schema;
mod script;
mod shell;
mod sizes;
mod snapshot;
mod studio;
mod tables;
pub(crate) mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::context::{Context, Options};
use crate::disk::Disk;

/// Compiles pixel art and palettes for small displays, and refuses art that would be unreadable.
#[derive(Parser)]
#[command(name = "gridsprite", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Check the project, then write every output
    Gen(generate::Arguments),
    /// Check the project, and print each theme's weakest pair and each group's size
    Check(check::Arguments),
    /// Print the bytes that each output takes on the device
    Sizes(sizes::Arguments),
    /// Draw what the panel will show
    Preview(Box<preview::Arguments>),
    /// List the palettes, or show one
    Palette(palette::Arguments),
    /// Make a theme of any palette, with its colours placed so that every rule passes
    Adopt(adopt::Arguments),
    /// Make a palette of the colours in some images
    Extract(extract::Arguments),
    /// Write each theme's pictures and table into a folder, or check them against it
    Snapshot(snapshot::Arguments),
    /// Show what has changed visibly since a git revision
    Diff(diff::Arguments),
    /// Write a gallery of every theme and sprite, as one HTML page
    Report(report::Arguments),
    /// Choose colours, draw pixels and convert by eye, in a browser
    Studio(studio::Arguments),
    /// Make a small working project to start from
    Init(init::Arguments),
    /// Convert images with no manifest
    Convert(Box<convert::Arguments>),
    /// Print the file that runs `gen` from a CMake or PlatformIO build
    Script(script::Arguments),
    /// Print the JSON Schema with which editors complete and check a manifest or a palette
    Schema(schema::Arguments),
    /// Print a script that completes gridsprite's arguments in a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let Cli { command, options } = Cli::parse();
    options.run(&Disk::default(), |context| command.run(context))
}

impl Command {
    pub(crate) fn run(self, context: &mut Context) -> Option<()> {
        match self {
            Self::Gen(arguments) => arguments.run(context),
            Self::Check(arguments) => arguments.run(context),
            Self::Sizes(arguments) => arguments.run(context),
            Self::Preview(arguments) => arguments.run(context),
            Self::Palette(arguments) => arguments.run(context),
            Self::Adopt(arguments) => arguments.run(context),
            Self::Extract(arguments) => arguments.run(context),
            Self::Snapshot(arguments) => arguments.run(context),
            Self::Diff(arguments) => arguments.run(context),
            Self::Report(arguments) => arguments.run(context),
            Self::Studio(arguments) => arguments.run(context),
            Self::Init(arguments) => arguments.run(context),
            Self::Convert(arguments) => arguments.run(context),
            Self::Script(arguments) => arguments.run(context),
            Self::Schema(arguments) => arguments.run(context),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "gridsprite", &mut script);
                context.shell.print(str::from_utf8(&script).ok()?);
                Some(())
            }
        }
    }
}
