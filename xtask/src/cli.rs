//! The command line. Only this module prints or picks an exit status.
//!
//! It is public for the package's own binaries, and is no part of the library's API.

mod annotation;
#[cfg(feature = "xtask")]
mod bench;
mod check;
mod columns;
mod convert;
mod diff;
#[cfg(feature = "xtask")]
mod firmware;
mod generate;
mod init;
mod json;
mod meter;
mod palette;
mod parallel;
mod preview;
mod report;
mod shell;
mod watch;
#[cfg(feature = "xtask")]
pub mod xtask;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};

use self::meter::Meter;
use self::shell::{MessageFormat, Shell};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::load::manifest;
use crate::resolve::Theme;
use crate::review::Drawable;
use crate::source::Span;

/// Compiles pixel art and palettes for small displays, and refuses art that would be unreadable.
#[derive(Parser)]
#[command(name = "gridsprite", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
struct Options {
    /// The project's manifest [default: the nearest assets.toml, walking up]
    #[arg(long, global = true, value_name = "PATH")]
    manifest: Option<PathBuf>,
    /// How to print diagnostics
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
}

#[derive(Subcommand)]
enum Command {
    /// Check the project, then write every output
    Gen(generate::Arguments),
    /// Check the project, and print each theme's weakest pair and each group's size
    Check(check::Arguments),
    /// Draw what the panel will show
    Preview(preview::Arguments),
    /// List the palettes, or show one
    Palette(palette::Arguments),
    /// Show what has changed visibly since a git revision
    Diff(diff::Arguments),
    /// Write a gallery of every theme and sprite, as one HTML page
    Report(report::Arguments),
    /// Make a small working project to start from
    Init(init::Arguments),
    /// Convert images with no manifest
    Convert(convert::Arguments),
    /// Print a script that completes gridsprite's arguments in a shell
    Completions { shell: clap_complete::Shell },
}

/// One run of one command.
struct Context {
    manifest: Option<PathBuf>,
    diagnostics: Diagnostics,
    shell: Shell,
    meter: Meter,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let Cli { command, options } = Cli::parse();
    options.run(|context| command.run(context))
}

impl Options {
    fn run(self, command: impl FnOnce(&mut Context) -> Option<()>) -> ExitCode {
        let mut context = Context {
            manifest: self.manifest,
            diagnostics: Diagnostics::default(),
            shell: Shell::new(self.message_format),
            meter: Meter::new(),
        };
        let finished = command(&mut context);
        context.meter.hide();
        let printed = context.shell.flush(&context.diagnostics);
        if printed && finished.is_some() && context.diagnostics.errors() == 0 {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        }
    }
}

impl Command {
    fn run(self, context: &mut Context) -> Option<()> {
        match self {
            Self::Gen(arguments) => arguments.run(context),
            Self::Check(arguments) => arguments.run(context),
            Self::Preview(arguments) => arguments.run(context),
            Self::Palette(arguments) => arguments.run(context),
            Self::Diff(arguments) => arguments.run(context),
            Self::Report(arguments) => arguments.run(context),
            Self::Init(arguments) => arguments.run(context),
            Self::Convert(arguments) => arguments.run(context),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "gridsprite", &mut script);
                context.shell.print(&String::from_utf8_lossy(&script));
                Some(())
            }
        }
    }
}

impl Context {
    /// The manifest's path from the working directory, so that messages show short paths.
    fn find_manifest(&self) -> Option<PathBuf> {
        match &self.manifest {
            Some(folder) if folder.is_dir() => Some(folder.join(manifest::FILE_NAME)),
            Some(file) => Some(file.clone()),
            None => (0..std::env::current_dir().ok()?.ancestors().count())
                .map(|levels| PathBuf::from("../".repeat(levels) + manifest::FILE_NAME))
                .find(|path| path.is_file()),
        }
    }

    fn manifest(&mut self) -> Option<PathBuf> {
        let found = self.find_manifest().ok_or_else(|| {
            let message =
                format!("there is no `{}` in this folder or above it", manifest::FILE_NAME);
            Diagnostic::error(Code::Missing, &Span::file(Path::new(manifest::FILE_NAME)), message)
                .help("run this inside a project, or pass `--manifest PATH`")
        });
        self.diagnostics.ok(found)
    }

    /// Runs the checks for a command that shows art. Looking at a bad palette is what those are
    /// for, so failures are only warnings.
    fn warn_of_failures(&mut self, Drawable { project, packed }: &Drawable<'_>, themes: &[Theme]) {
        crate::check::run(
            &crate::check::Subject { project, themes, packed },
            &mut self.diagnostics,
        );
        self.diagnostics = self.diagnostics.recast(Level::Error, Level::Warning);
    }

    /// Gives `value` back only if the run has met no error.
    fn clean<T>(&self, value: T) -> Option<T> {
        (self.diagnostics.errors() == 0).then_some(value)
    }
}

/// Parses a path to write to, which must have one of these extensions. That also catches a
/// forgotten argument, before some other file is overwritten.
fn named_with(
    extensions: &'static [&str],
    otherwise: &'static str,
) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        let ending = path.extension().unwrap_or(path.as_os_str());
        if extensions.iter().any(|known| ending.eq_ignore_ascii_case(known)) {
            Ok(path)
        } else {
            Err(otherwise)
        }
    })
}

/// Ends the run as clap does, for arguments that do not fit together.
fn wrong_usage(message: &str) -> ! {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).exit()
}
