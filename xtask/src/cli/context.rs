//! Holds what every command works with: the global options, the disk, its diagnostics and the
//! terminal. It also picks the exit status.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gridsprite_compile::config::manifest;
use gridsprite_compile::output_file::OutputFile;
use gridsprite_compile::pipeline::{self, Encoded};
use gridsprite_compile::resolve::project::Project;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::source::Span;
use gridsprite_review::measured::MeasuredProject;

use super::progress::ProgressLine;
use super::shell::{MessageFormat, Shell};
use crate::cache::DiskCache;
use crate::disk::Disk;
use crate::write::folder::Writer;
use crate::write::guard::Guard;
use crate::write::named;

/// The status with which clap ends a run whose arguments it refuses.
const WRONG_USAGE: u8 = 2;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Options {
    /// The project's manifest [default: the nearest assets.toml, walking up]
    #[arg(long, global = true, value_name = "PATH")]
    manifest: Option<PathBuf>,
    /// How to print diagnostics
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
    /// Neither read nor write the cache of resized and reduced images, which GRIDSPRITE_CACHE moves
    #[arg(long, global = true)]
    no_cache: bool,
}

/// One run of one command.
pub(crate) struct Context {
    pub disk: Disk,
    pub manifest: Option<PathBuf>,
    pub diagnostics: Diagnostics,
    pub shell: Shell,
    pub progress: ProgressLine,
    /// Whether the arguments themselves are at fault.
    pub is_wrong_usage: bool,
}

impl Options {
    /// Runs a command, prints what it had to say, and returns the exit status. Prints nothing if
    /// the full build has to take over.
    pub fn run(self, disk: &Disk, command: impl FnOnce(&mut Context) -> Option<()>) -> ExitCode {
        let cache: Option<DiskCache> = match self.no_cache {
            true => None,
            false => DiskCache::from_variable().or_else(DiskCache::of_user),
        };
        let mut context = Context {
            disk: disk.clone().with_cache(cache),
            manifest: self.manifest,
            diagnostics: Diagnostics::default(),
            shell: Shell::new(self.message_format),
            progress: ProgressLine::default(),
            is_wrong_usage: false,
        };
        let finished = command(&mut context);
        context.progress.hide();
        if disk.needs_full_build().is_some() {
            return ExitCode::FAILURE;
        }
        let printed = context.shell.flush(&context.diagnostics);
        if context.is_wrong_usage {
            ExitCode::from(WRONG_USAGE)
        } else if printed && finished.is_some() && context.diagnostics.errors() == 0 {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        }
    }
}

impl Context {
    /// Finds the manifest. Its path is relative to the working directory, so that messages are
    /// short.
    pub fn find_manifest(&self) -> Option<PathBuf> {
        match &self.manifest {
            Some(folder) if folder.is_dir() => Some(folder.join(manifest::FILE_NAME)),
            Some(file) => Some(file.clone()),
            None => (0..std::env::current_dir().ok()?.ancestors().count())
                .map(|levels| PathBuf::from("../".repeat(levels) + manifest::FILE_NAME))
                .find(|path| path.is_file()),
        }
    }

    /// Finds the manifest, or reports that there is none.
    pub fn manifest(&mut self) -> Option<PathBuf> {
        let found = self.find_manifest().ok_or_else(|| {
            let message =
                format!("there is no `{}` in this folder or above it", manifest::FILE_NAME);
            Diagnostic::error(Code::Missing, &Span::file(Path::new(manifest::FILE_NAME)), message)
                .help("run this inside a project, or pass `--manifest PATH`")
        });
        self.diagnostics.ok(found)
    }

    /// Returns the guard for a command that writes at `out`. It protects the project that is being
    /// run, and also the project that `out` lies in, which may be another.
    pub fn guard<'a>(&self, out: &Path) -> Guard<'a> {
        let out = std::path::absolute(out).unwrap_or_default();
        let mut above_out = out.ancestors().map(|folder| folder.join(manifest::FILE_NAME));
        let manifests = [self.find_manifest(), above_out.find(|path| path.is_file())];
        Guard::new(&self.disk).for_projects(manifests.into_iter().flatten())
    }

    /// Returns the writer for a folder of pictures and summaries, which an output may share.
    pub fn review_writer(&self, folder: &Path, is_forced: bool) -> Writer<'static> {
        Writer {
            guard: self.guard(folder).forced(is_forced),
            written_by_others: &|_, names| {
                names.iter().filter(|name| !OutputFile::is_for_review(name)).cloned().collect()
            },
        }
    }

    /// Writes one file that the user named.
    pub fn write(&mut self, out: &Path, bytes: &[u8], is_forced: bool) -> Option<()> {
        let written = named::write(&self.guard(out).forced(is_forced), out, bytes);
        self.diagnostics.ok(written)
    }

    /// Loads and resolves the project, which may have errors.
    pub fn open(&mut self) -> Option<Project> {
        let manifest = self.manifest()?;
        pipeline::open(&self.disk, &manifest, &self.progress, &mut self.diagnostics)
    }

    /// Opens the project, unless its errors leave nothing to show. An error in one theme still
    /// leaves the other themes.
    pub fn open_to_show(&mut self) -> Option<Project> {
        self.open().filter(|project| project.can_be_shown(&self.diagnostics))
    }

    /// Works like [`Self::open_to_show`], but reads no art besides one group of sprites.
    pub fn open_group_to_show(&mut self, group: &str) -> Option<Project> {
        let manifest = self.manifest()?;
        pipeline::open_group(&self.disk, &manifest, group, &self.progress, &mut self.diagnostics)
            .filter(|project| project.can_be_shown(&self.diagnostics))
    }

    /// Checks and measures a project that is to be shown. Looking at what is wrong is what such
    /// commands are for, so failures are only warnings.
    pub fn review<'a>(&mut self, project: &'a Project) -> MeasuredProject<'a> {
        let encoded = Encoded::new(project, project.outputs_to_measure(), &mut self.diagnostics);
        // Figures that left out a group would mislead.
        let is_complete = self.diagnostics.errors() == 0;
        encoded.check(project, &mut self.diagnostics);
        self.downgrade_errors();
        MeasuredProject { project, sizes: if is_complete { encoded.sizes } else { Vec::new() } }
    }

    pub fn downgrade_errors(&mut self) {
        self.diagnostics = self.diagnostics.with_level_changed(Level::Error, Level::Warning);
    }

    /// Returns `value` only if the run has met no error.
    pub fn if_no_errors<T>(&self, value: T) -> Option<T> {
        (self.diagnostics.errors() == 0).then_some(value)
    }

    /// Reports arguments that do not fit together. `flag` is the one to change.
    pub fn wrong_usage<T>(&mut self, flag: &str, message: &str) -> Option<T> {
        self.is_wrong_usage = true;
        self.diagnostics.push(Diagnostic::error(Code::Value, &Span::argument(flag, ""), message));
        None
    }
}
