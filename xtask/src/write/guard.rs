//! The one rule for what a command may overwrite.
//!
//! A file that the run reads, or that is a source of the project, is never replaced, but by an
//! edit of itself. One that the user did not name is replaced only if it proves to be gridsprite's
//! own, or with `--force`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use super::compare;
use crate::diagnostic::{Code, Diagnostic};
use crate::load;
use crate::source::{Span, path_name};

/// What a command can say for its right to a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    /// The command chose the name.
    Unnamed,
    /// The user chose it.
    #[cfg(feature = "cli")]
    Named,
    /// The very file that is there is known to be what an earlier run wrote, or is what the user
    /// asked to have edited.
    Ours,
}

#[derive(Default)]
pub(crate) struct Guard {
    reads: Vec<PathBuf>,
    manifests: Vec<PathBuf>,
    is_forced: bool,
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

    pub fn forced(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    /// Decides whether the `staged` file may take the place of the one at `path`.
    pub(super) fn allow_replacing(
        &self,
        path: &Path,
        staged: &Path,
        claim: Claim,
    ) -> Result<(), Diagnostic> {
        let (why, help) = if self.is_read(path) {
            ("is an input, and would be lost", "write to another path")
        } else if claim == Claim::Ours {
            return Ok(());
        } else if self.is_source(path) {
            (
                "is a source of the project, and would be lost",
                "write to another path, or remove it first",
            )
        } else if claim != Claim::Unnamed || self.is_forced || compare::is_marked(path) {
            return Ok(());
        } else {
            (
                "exists, and gridsprite did not write it, or it has been edited since",
                "move it away, write to another path, or overwrite it with `--force`",
            )
        };
        if loses_nothing(path, staged).unwrap_or(false) {
            return Ok(());
        }
        let message = format!("`{}` {why}", path_name(path));
        Err(Diagnostic::error(Code::Overwrite, &Span::file(path), message).help(help))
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
                .flat_map(|manifest| real_paths(&load::inputs::files(manifest)))
                .collect()
        });
        holds(sources, path)
    }
}

/// Whether the file is empty, or already holds what is to replace it.
fn loses_nothing(path: &Path, staged: &Path) -> io::Result<bool> {
    let length = path.metadata()?.len();
    if length != staged.metadata()?.len() {
        return Ok(length == 0);
    }
    Ok(compare::first_difference(path, &fs::read(staged)?, false)?.is_none())
}

/// With links, `..` and letter case as the file system resolves them.
fn real_paths(paths: &[PathBuf]) -> HashSet<PathBuf> {
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
}

fn holds(real_paths: &HashSet<PathBuf>, path: &Path) -> bool {
    !real_paths.is_empty() && path.canonicalize().is_ok_and(|real| real_paths.contains(&real))
}
