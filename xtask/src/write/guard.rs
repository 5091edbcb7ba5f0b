//! Decides what a command may overwrite. Every command follows this one rule.
//!
//! A file is replaced only if nothing is lost: it is empty, it proves to be gridsprite's own and
//! unedited, or it is raw bytes. That the user named it proves nothing. `--force` replaces any
//! other file, unless the run reads it or it is a source of the project.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use gridsprite_compile::output_file::seal::Seal;
use gridsprite_compile::pipeline;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Span, path_name};

use super::compare;
use crate::disk::Disk;

/// What a command knows of the file that it is about to replace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    /// Nothing is known, so the file must have an intact seal.
    Unknown,
    /// The file is raw bytes, which nobody writes by hand.
    Raw,
    /// The command has other proof that an earlier run wrote the file, or the user asked for this
    /// very file to be edited.
    Ours,
}

impl Claim {
    pub fn ours_if(is_proved: bool) -> Self {
        if is_proved { Self::Ours } else { Self::Unknown }
    }
}

/// Decides which existing files a run may replace or remove.
pub(crate) struct Guard<'a> {
    disk: Disk,
    /// Lists the files that the run itself reads.
    reads: Box<dyn Fn() -> Vec<PathBuf> + Sync + 'a>,
    manifests: Vec<PathBuf>,
    is_forced: bool,
    makes_sources: bool,
    /// The real paths of `reads`. They are found only when a file is in the way, which is rare.
    real_reads: OnceLock<HashSet<PathBuf>>,
    /// The real paths of the sources of `manifests`, found as late as `real_reads`.
    real_sources: OnceLock<HashSet<PathBuf>>,
}

impl<'a> Guard<'a> {
    pub fn new(disk: &Disk) -> Self {
        Self {
            disk: disk.clone(),
            reads: Box::new(Vec::new),
            manifests: Vec::new(),
            is_forced: false,
            makes_sources: false,
            real_reads: OnceLock::new(),
            real_sources: OnceLock::new(),
        }
    }

    /// Protects these manifests, and every file that they name.
    pub fn for_projects(self, manifests: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { manifests: manifests.into_iter().collect(), ..self }
    }

    /// Protects the files that the run reads. `reads` is called once, when a file is first in the
    /// way, so all reading must be over before the guard is asked about any file.
    pub fn reading(self, reads: impl Fn() -> Vec<PathBuf> + Sync + 'a) -> Self {
        Self { reads: Box::new(reads), ..self }
    }

    /// Allows a source to be replaced if its seal is intact. This is for the commands that make art
    /// or palettes, so that they can be run again.
    pub fn making_sources(self) -> Self {
        Self { makes_sources: true, ..self }
    }

    pub fn forced(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    /// Decides whether the file at `path`, if there is one, may be replaced.
    pub fn allow_replacing(&self, path: &Path, claim: Claim) -> Result<(), Diagnostic> {
        const FORCE: &str = "move it away, write to another path, or overwrite it with `--force`";
        let refuse = |why: &str, help: &str| {
            let message = format!("`{}` {why}", path_name(path));
            Err(Diagnostic::error(Code::Overwrite, &Span::file(path), message).help(help))
        };
        if compare::is_empty(path) {
            return Ok(());
        }
        if self.is_read(path) {
            return refuse("is an input, and would be lost", "write to another path");
        }
        if claim == Claim::Ours {
            return Ok(());
        }
        let seal = compare::seal(path);
        let is_own_source = self.makes_sources && seal == Seal::Intact;
        if !is_own_source && self.is_source(path) {
            let help = "write to another path, or remove it first";
            return refuse("is a source of the project, and would be lost", help);
        }
        if self.is_forced || claim == Claim::Raw {
            return Ok(());
        }
        match seal {
            Seal::Intact => Ok(()),
            Seal::Broken => refuse("has been edited since gridsprite wrote it", FORCE),
            Seal::Missing => {
                refuse("exists, and nothing shows it to be gridsprite's own and unedited", FORCE)
            }
        }
    }

    /// Refuses all writing if the full build is about to take the run over.
    pub(super) fn allow_writing(&self) -> Result<(), Diagnostic> {
        self.disk.needs_full_build().map_or(Ok(()), |reason| Err(reason.clone()))
    }

    /// Returns false for an input or a source. Even a file that gridsprite wrote stays, once the
    /// project relies on it.
    pub(super) fn allows_removing(&self, path: &Path) -> bool {
        !self.is_read(path) && !self.is_source(path)
    }

    fn is_read(&self, path: &Path) -> bool {
        contains_file(self.real_reads.get_or_init(|| real_paths(&(self.reads)())), path)
    }

    fn is_source(&self, path: &Path) -> bool {
        let sources = self.real_sources.get_or_init(|| {
            self.manifests
                .iter()
                .flat_map(|manifest| real_paths(&pipeline::source_paths(&self.disk, manifest)))
                .collect()
        });
        contains_file(sources, path)
    }
}

/// Resolves links, `..` and letter case as the file system does.
fn real_paths(paths: &[PathBuf]) -> HashSet<PathBuf> {
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
}

fn contains_file(real_paths: &HashSet<PathBuf>, path: &Path) -> bool {
    !real_paths.is_empty() && path.canonicalize().is_ok_and(|real| real_paths.contains(&real))
}
