//! The one rule for what a command may overwrite.
//!
//! A file is replaced only if nothing is lost: it is empty, it proves to be gridsprite's own and
//! unedited, or it is raw bytes. Naming it is no proof. `--force` replaces any other file, unless the
//! run reads it or it is a source of the project.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use gridsprite_compile::emit::formats;
use gridsprite_compile::load;
use gridsprite_compile::output_file::seal::Seal;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Span, path_name};

use super::compare;

/// What a command knows of the file that it is about to replace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    /// Nothing, so the file has to prove itself by its seal.
    Unknown,
    /// It is raw bytes, which nobody writes by hand.
    #[cfg(feature = "cli")]
    Raw,
    /// It has been shown in some other way to be just what an earlier run wrote, or it is what the
    /// user asked to have edited.
    Ours,
}

impl Claim {
    pub fn ours_if(is_proved: bool) -> Self {
        if is_proved { Self::Ours } else { Self::Unknown }
    }
}

#[derive(Default)]
pub(crate) struct Guard {
    reads: Vec<PathBuf>,
    manifests: Vec<PathBuf>,
    is_forced: bool,
    makes_sources: bool,
    /// Both are found only once a file is in the way, which in most runs none is.
    real_reads: OnceLock<HashSet<PathBuf>>,
    real_sources: OnceLock<HashSet<PathBuf>>,
}

impl Guard {
    /// Protects these manifests, and all that they name.
    pub fn for_projects(manifests: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { manifests: manifests.into_iter().collect(), ..Self::default() }
    }

    /// Protects these files too.
    #[cfg(feature = "cli")]
    pub fn reading(self, reads: Vec<PathBuf>) -> Self {
        Self { reads, ..self }
    }

    /// Lets a command that makes art or palettes replace its unedited work among a project's sources.
    #[cfg(feature = "cli")]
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
        let is_renewed = self.makes_sources && seal == Seal::Intact;
        if !is_renewed && self.is_source(path) {
            let help = "write to another path, or remove it first";
            return refuse("is a source of the project, and would be lost", help);
        }
        if self.is_forced || claim != Claim::Unknown {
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

    /// Even gridsprite's own file stays, once the project has come to rely on it.
    pub(super) fn allows_removing(&self, path: &Path) -> bool {
        !self.is_read(path) && !self.is_source(path)
    }

    fn is_read(&self, path: &Path) -> bool {
        holds(self.real_reads.get_or_init(|| real_paths(&self.reads)), path)
    }

    fn is_source(&self, path: &Path) -> bool {
        let sources = self.real_sources.get_or_init(|| {
            self.manifests
                .iter()
                .flat_map(|manifest| real_paths(&load::inputs::files(manifest, &formats())))
                .collect()
        });
        holds(sources, path)
    }
}

/// Resolves links, `..` and letter case as the file system does.
fn real_paths(paths: &[PathBuf]) -> HashSet<PathBuf> {
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
}

fn holds(real_paths: &HashSet<PathBuf>, path: &Path) -> bool {
    !real_paths.is_empty() && path.canonicalize().is_ok_and(|real| real_paths.contains(&real))
}
