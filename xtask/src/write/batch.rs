//! Replaces files atomically, so that each is always wholly old or wholly new.
//!
//! New content is first staged in a temporary file beside its target. Once every file is staged and
//! the guard has allowed each, the staged files are renamed into place.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Span, path_name};

use super::compare;
use super::guard::{Claim, Guard};
use super::lock::{FolderLock, STAGED};
use crate::disk::real_path;

/// The longest chain of links that is followed, which is Linux's limit too.
const MOST_LINKS: usize = 40;

/// Changes that take effect, in order, on [`Batch::commit`]. Dropping a batch before that removes
/// its staged files, and the folders that it created.
pub(crate) struct Batch<'a> {
    guard: &'a Guard<'a>,
    steps: VecDeque<Step>,
    /// Each file that is being edited, with the bytes that its edit was made from.
    originals: Vec<(PathBuf, Vec<u8>)>,
    /// The folders that this batch created, outermost first.
    created: Vec<PathBuf>,
    /// The lock on each folder, by the folder's real path.
    locks: HashMap<PathBuf, FolderLock>,
    /// The folder that was last staged in. Most batches have only one, so this saves resolving it.
    last_folder: Option<PathBuf>,
    /// A staged file's name is this and a serial number.
    staged_prefix: String,
}

enum Step {
    Replace {
        path: PathBuf,
        staged: PathBuf,
        /// What to tell the guard. It becomes `None` once the guard has allowed the step.
        claim: Option<Claim>,
    },
    Remove(PathBuf),
}

impl<'a> Batch<'a> {
    pub fn new(guard: &'a Guard<'a>) -> Self {
        Self {
            guard,
            steps: VecDeque::new(),
            originals: Vec::new(),
            created: Vec::new(),
            locks: HashMap::new(),
            last_folder: None,
            staged_prefix: format!("{STAGED}{}-", std::process::id()),
        }
    }

    pub fn create_folder(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let is_missing = |folder: &&Path| !Path::new(".").join(folder).exists();
        let missing: Vec<&Path> = path.ancestors().take_while(is_missing).collect();
        self.created.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(path).map_err(|error| Diagnostic::io("create", path, &error))
    }

    /// Waits until no other run is writing to these folders, and keeps them until the batch ends.
    pub(super) fn lock_exclusively<'p>(&mut self, folders: impl IntoIterator<Item = &'p Path>) {
        // Every run locks them in the same order, and each once, which rules out a deadlock.
        let folders: BTreeSet<PathBuf> = folders.into_iter().flat_map(real_path).collect();
        for folder in folders {
            let lock = FolderLock::exclusive(&folder);
            self.locks.insert(folder, lock);
        }
    }

    /// Stages a file's new content. The file that it replaces is looked at later, by
    /// [`Self::ask_guard`], because looking has to wait while another thread creates a file in the
    /// same folder.
    pub fn replace(&mut self, path: &Path, bytes: &[u8], claim: Claim) -> Result<(), Diagnostic> {
        let staged =
            self.stage(path, bytes).map_err(|error| Diagnostic::io("write", path, &error))?;
        self.steps.push_back(Step::Replace { path: path.to_owned(), staged, claim: Some(claim) });
        Ok(())
    }

    /// Stages an edit that was made from `original`. The batch fails if the file then holds anything
    /// else.
    pub fn edit(&mut self, path: &Path, original: &[u8], edited: &[u8]) -> Result<(), Diagnostic> {
        self.originals.push((path.to_owned(), original.to_owned()));
        self.replace(path, edited, Claim::Ours)
    }

    /// Asks the guard about every replacement that it has not yet allowed, and returns the
    /// refusals.
    pub fn ask_guard(&mut self) -> Vec<Diagnostic> {
        let mut steps = std::mem::take(&mut self.steps);
        let mut refusals: Vec<Diagnostic> = Vec::new();
        for step in &mut steps {
            let Step::Replace { path, staged, claim: pending } = step else { continue };
            let Some(claim) = *pending else { continue };
            match self.make_ready(path, staged, claim) {
                Ok(()) => *pending = None,
                Err(refusal) => refusals.push(refusal),
            }
        }
        self.steps = steps;
        refusals
    }

    /// Asks the guard about one replacement. Then points the step at a link's target, and gives the
    /// staged file the permissions of the file that it replaces.
    fn make_ready(
        &mut self,
        path: &mut PathBuf,
        staged: &mut PathBuf,
        claim: Claim,
    ) -> Result<(), Diagnostic> {
        let failed = |error: io::Error| Diagnostic::io("write", path, &error);
        let (target, found) = follow_links(path).map_err(failed)?;
        if let Some(found) = &found
            && let Err(refusal) = self.guard.allow_replacing(path, claim)
            && !is_unchanged(path, found, staged)
        {
            return Err(refusal);
        }
        // A symbolic link stays, and the file that it leads to is replaced, from beside that file.
        if target != *path {
            let moved = File::open(&staged)
                .and_then(|content| self.stage(&target, content))
                .map_err(failed)?;
            let _ = fs::remove_file(&staged);
            *staged = moved;
            *path = target;
        }
        if let Some(found) = found {
            // Some file systems have no permissions to keep.
            let _ = fs::set_permissions(staged, found.permissions());
        }
        Ok(())
    }

    /// Makes a file with this content beside `path`.
    fn stage(&mut self, path: &Path, mut content: impl Read) -> io::Result<PathBuf> {
        static SERIAL: AtomicUsize = AtomicUsize::new(0);
        self.lock_shared(path.parent().unwrap_or(path))?;
        loop {
            let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
            let staged = path.with_file_name(format!("{}{serial}", self.staged_prefix));
            let mut file = match File::create_new(&staged) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
                created => created?,
            };
            if let Err(error) = io::copy(&mut content, &mut file) {
                let _ = fs::remove_file(staged);
                return Err(error);
            }
            return Ok(staged);
        }
    }

    /// Takes a shared lock on a folder, unless the batch already has a lock on it.
    fn lock_shared(&mut self, folder: &Path) -> io::Result<()> {
        if self.last_folder.as_deref() != Some(folder) {
            self.locks
                .entry(real_path(folder)?)
                .or_insert_with_key(|real| FolderLock::shared(real));
            self.last_folder = Some(folder.to_owned());
        }
        Ok(())
    }

    /// Adds a removal. The caller has checked that the file is gridsprite's own, and that the guard
    /// allows removing it.
    pub(super) fn remove(&mut self, path: &Path) {
        self.steps.push_back(Step::Remove(path.to_owned()));
    }

    /// Adds a removal that the user asked for, of a file that held `original`. The batch fails if it
    /// then holds anything else.
    #[cfg(feature = "studio")]
    pub fn remove_if_unchanged(&mut self, path: &Path, original: &[u8]) {
        self.originals.push((path.to_owned(), original.to_owned()));
        self.remove(path);
    }

    /// Takes over another batch's changes, after its own.
    pub fn append(&mut self, mut other: Self) {
        self.steps.append(&mut other.steps);
        self.originals.append(&mut other.originals);
        self.created.append(&mut other.created);
        self.locks.extend(other.locks.drain());
    }

    /// Carries the changes out, or fails with the guard's first refusal. [`Self::ask_guard`]
    /// returns all the refusals.
    pub fn commit(mut self) -> Result<(), Diagnostic> {
        if let Some(refusal) = self.ask_guard().into_iter().next() {
            return Err(refusal);
        }
        self.guard.allow_writing()?;
        // This comes last, after every wait for a lock.
        for (path, original) in &self.originals {
            refuse_if_saved_since(path, original)?;
        }
        while let Some(step) = self.steps.front() {
            match step {
                Step::Replace { path, staged, .. } => {
                    fs::rename(staged, path)
                        .map_err(|error| Diagnostic::io("write", path, &error))?;
                }
                Step::Remove(path) => {
                    fs::remove_file(path)
                        .map_err(|error| Diagnostic::io("remove", path, &error))?;
                }
            }
            self.steps.pop_front();
        }
        self.created.clear();
        Ok(())
    }
}

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        for step in &self.steps {
            if let Step::Replace { staged, .. } = step {
                let _ = fs::remove_file(staged);
            }
        }
        for folder in self.created.iter().rev() {
            // This fails, as it should, if anything else has been put there.
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Returns true if the file already holds what is staged to replace it.
fn is_unchanged(path: &Path, found: &Metadata, staged: &Path) -> bool {
    staged.metadata().is_ok_and(|staged| staged.len() == found.len())
        && fs::read(staged).is_ok_and(|bytes| compare::holds(path, &bytes))
}

fn refuse_if_saved_since(path: &Path, original: &[u8]) -> Result<(), Diagnostic> {
    if compare::holds(path, original) || (original.is_empty() && compare::is_empty(path)) {
        return Ok(());
    }
    let message = format!("`{}` changed during this run, so nothing was written", path_name(path));
    Err(Diagnostic::error(Code::Overwrite, &Span::file(path), message)
        .help("run the command again"))
}

/// Follows links to the path that a write would replace or create. Also returns the metadata of the
/// file there, if there is one.
pub(super) fn follow_links(path: &Path) -> io::Result<(PathBuf, Option<Metadata>)> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_symlink() => {
                path = path.with_file_name("").join(path.read_link()?)
            }
            Ok(found) if found.is_file() => return Ok((path, Some(found))),
            Ok(_) => return Err(io::Error::other("something that is not a file is in its place")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok((path, None)),
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other("it is a loop of links"))
}
