//! Replaces files so that each is always whole, old or new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::diagnostic::Diagnostic;

/// Replaces one file.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let mut batch = Batch::default();
    batch.replace(path, bytes)?;
    batch.commit()
}

/// Changes that take effect, in order, on [`Batch::commit`]. Dropping it first undoes its traces.
#[derive(Default)]
pub(crate) struct Batch {
    /// Each path, with its new content, or `None` to remove it.
    steps: Vec<(PathBuf, Option<TempPath>)>,
    /// Outermost first.
    created: Vec<PathBuf>,
}

impl Batch {
    pub fn create_folder(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let is_missing = |folder: &&Path| !Path::new(".").join(folder).exists();
        let missing: Vec<&Path> = path.ancestors().take_while(is_missing).collect();
        self.created.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(path).map_err(|error| Diagnostic::io("create", path, &error))
    }

    pub fn replace(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let staged = stage(path, bytes).map_err(|error| Diagnostic::io("write", path, &error))?;
        self.steps.push((path.to_owned(), Some(staged)));
        Ok(())
    }

    pub fn remove(&mut self, path: &Path) {
        self.steps.push((path.to_owned(), None));
    }

    pub fn commit(mut self) -> Result<(), Diagnostic> {
        for (path, staged) in self.steps.drain(..) {
            match staged {
                Some(staged) => {
                    staged.persist(&path).map_err(|e| Diagnostic::io("write", &path, &e.error))?
                }
                None => fs::remove_file(&path)
                    .map_err(|error| Diagnostic::io("remove", &path, &error))?,
            }
        }
        self.created.clear();
        Ok(())
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.steps.clear();
        for folder in self.created.iter().rev() {
            // This fails, as it should, if anything else has been put there.
            let _ = fs::remove_dir(folder);
        }
    }
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    // A plain `File` gets the user's usual permissions, where a temporary one would be private.
    let create = |path: &Path| File::create_new(path);
    let (mut file, staged) =
        tempfile::Builder::new().prefix(".gridsprite-tmp").make_in(folder, create)?.into_parts();
    file.write_all(bytes)?;
    Ok(staged)
}
