//! Brings output folders up to date. One comparison with the disk serves both `gen` and `--check`.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use gridsprite_compile::output_file::ledger::{self, Entries, Entry, Ledger};
use gridsprite_compile::output_file::{Folder, OutputFile, seal};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::source::{Source, Span, Spanned, path_name};

use super::batch::{Batch, follow_links};
use super::compare;
use super::guard::{Claim, Guard};

/// A stale file larger than this is reported without the line at which it differs.
const LARGEST_QUOTED: u64 = 16 << 20;

/// Updates and checks folders on behalf of one command.
pub(crate) struct Writer<'a> {
    pub guard: Guard<'a>,
    /// Takes a folder, and the files on its ledger that this run does not write. Returns the ones
    /// that belong to another command or manifest, which must stay.
    pub written_by_others: &'a dyn Fn(&Path, &BTreeSet<String>) -> BTreeSet<String>,
}

/// What a run did to one file.
pub(crate) enum Written {
    Wrote(PathBuf),
    Removed(PathBuf),
    /// The file is no longer wanted, but it stays because it has been edited or is now a source.
    Kept(PathBuf),
}

impl Writer<'_> {
    /// Makes the folders hold their files. No output changes until every new file is ready beside it.
    pub fn update(
        &self,
        folders: &[Folder],
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<Written>> {
        let mut batch = Batch::new(&self.guard);
        diagnostics.all(folders.iter().map(|Folder { path, .. }| {
            batch.create_folder(path).map_err(|error| error.at(&path.span))
        }))?;
        batch.lock_exclusively(folders.iter().map(|folder| folder.path.as_path()));
        let updates =
            diagnostics.all(folders.iter().map(|folder| FolderUpdate::new(folder, self)))?;
        for update in &updates {
            let place = &update.folder.path.span;
            diagnostics.ok(update.stage(&mut batch).map_err(|error| error.at(place)))?;
            diagnostics.extend(batch.ask_guard().into_iter().map(|refusal| refusal.at(place)));
        }
        if diagnostics.errors() > 0 {
            return None;
        }
        diagnostics.ok(batch.commit())?;
        Some(updates.iter().flat_map(FolderUpdate::written).collect())
    }

    /// Removes the files that gridsprite wrote in a folder, and then the folder, if that leaves it
    /// empty.
    pub fn clear(&self, path: Spanned<PathBuf>, diagnostics: &mut Diagnostics) -> Option<()> {
        let list = path.join(ledger::FILE_NAME);
        if list.is_file() {
            self.update(&[Folder { path: path.clone(), files: Vec::new() }], diagnostics)?;
            if fs::read(&list).is_ok_and(|bytes| Ledger::parse(&bytes).entries.is_empty()) {
                // This fails, as it should, if anything else has been put there.
                let _ = fs::remove_file(list).and_then(|()| fs::remove_dir(&*path));
            }
        }
        Some(())
    }

    /// Reports every file that is missing, different or left over. If there is none, it reports a
    /// ledger that is out of date.
    pub fn report_stale(
        &self,
        folders: &[Folder],
        command: &str,
        diagnostics: &mut Diagnostics,
    ) -> Option<()> {
        for update in
            diagnostics.all(folders.iter().map(|folder| FolderUpdate::new(folder, self)))?
        {
            let help = format!("run `{command}`");
            let mut errors = update.stale_files(&help);
            if errors.is_empty() && !update.ledger.lists_exactly(&update.entries) {
                let list = update.path(ledger::FILE_NAME);
                errors.push(stale(&list, "is missing or out of date", None).help(help));
            }
            diagnostics.extend(errors);
        }
        (diagnostics.errors() == 0).then_some(())
    }

    /// Returns an error for each file that is missing, different or left over, but not for the
    /// ledger.
    pub fn stale_files(&self, folder: &Folder, help: &str) -> Vec<Diagnostic> {
        FolderUpdate::new(folder, self)
            .map_or_else(|error| vec![error], |update| update.stale_files(help))
    }
}

/// How one folder differs from what it should hold.
struct FolderUpdate<'a> {
    folder: &'a Folder,
    ledger: Ledger,
    /// What the ledger is to say in the end.
    entries: Entries,
    /// The files that the folder lacks, or holds with other content.
    changed: Vec<&'a OutputFile>,
    /// Files from an earlier run that are no longer wanted, and are to be removed.
    left_over: Vec<String>,
    /// Files that are no longer wanted, but that a person has made their own.
    kept: Vec<String>,
}

impl<'a> FolderUpdate<'a> {
    fn new(folder: &'a Folder, writer: &Writer<'_>) -> Result<Self, Diagnostic> {
        let failed = |path: &Path, error: io::Error| {
            Diagnostic::io("write", path, &error).at(&folder.path.span)
        };
        let path = folder.path.join(ledger::FILE_NAME);
        let listed =
            if_there(&path, |path| fs::read(path)).map_err(|error| failed(&path, error))?;
        let mut update = Self {
            folder,
            ledger: Ledger::parse(&listed.unwrap_or_default()),
            entries: folder.files.iter().map(Entry::of).collect(),
            changed: Vec::new(),
            left_over: Vec::new(),
            kept: Vec::new(),
        };
        for file in &folder.files {
            let path = update.path(&file.name);
            let is_fresh =
                if_there(&path, |path| compare::is_equal(path, &file.bytes, file.is_text));
            if is_fresh.map_err(|error| failed(&path, error))? != Some(true) {
                update.changed.push(file);
            }
        }
        update.sort_out_unwanted(writer);
        Ok(update)
    }

    /// Decides about each file on the ledger that this run does not write: it is another writer's,
    /// it is removed, or it is kept.
    fn sort_out_unwanted(&mut self, writer: &Writer<'_>) {
        let wanted: HashSet<&str> =
            self.folder.files.iter().map(|file| file.name.as_str()).collect();
        let listed = self.ledger.entries.iter().map(|entry| &entry.name);
        let unwanted: BTreeSet<String> = listed
            .filter(|name| !wanted.contains(name.as_str()) && self.path(name).is_file())
            .filter(|name| !self.is_wanted_by_another_name(name))
            .cloned()
            .collect();
        if unwanted.is_empty() {
            return;
        }
        let others = (writer.written_by_others)(&self.folder.path, &unwanted);
        self.entries.extend(
            self.ledger.entries.iter().filter(|entry| others.contains(&entry.name)).cloned(),
        );
        for name in unwanted.difference(&others) {
            let path = self.path(name);
            if self.is_proved(name) && writer.guard.allows_removing(&path) {
                self.left_over.push(name.clone());
            } else {
                self.kept.push(name.clone());
            }
        }
    }

    /// Returns true if this is a wanted file under another name, as `items.bin` is `Items.bin` on a
    /// file system that ignores case.
    fn is_wanted_by_another_name(&self, name: &str) -> bool {
        let folded = name.to_lowercase();
        let mut alike = self.folder.files.iter().filter(|file| file.name.to_lowercase() == folded);
        alike.any(|file| {
            same_file::is_same_file(self.path(name), self.path(&file.name)).unwrap_or(false)
        })
    }

    /// Returns true if the ledger shows the file to be gridsprite's own, and unedited.
    fn is_proved(&self, name: &str) -> bool {
        self.ledger.proves(name, || compare::open(&self.path(name)))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path.join(name)
    }

    fn written(&self) -> Vec<Written> {
        let wrote = self.changed.iter().map(|file| Written::Wrote(self.path(&file.name)));
        let removed = self.left_over.iter().map(|name| Written::Removed(self.path(name)));
        let kept = self.kept.iter().map(|name| Written::Kept(self.path(name)));
        wrote.chain(removed).chain(kept).collect()
    }

    /// Returns an error for each difference. `help` says how to bring the folder up to date.
    fn stale_files(&self, help: &str) -> Vec<Diagnostic> {
        let mut errors: Vec<Diagnostic> = Vec::new();
        for file in &self.changed {
            let path = self.path(&file.name);
            let place = place_of_difference(&path, file);
            let error = if !path.exists() {
                stale(&path, "is missing", None)
            } else if compare::is_empty(&path) || self.is_proved(&file.name) {
                stale(&path, "is out of date", place)
            } else {
                stale(&path, "is out of date, and has been edited or is not gridsprite's", place)
                    .help("it is not replaced without `--force`, so first move it away")
            };
            errors.push(error.help(help));
        }
        for name in &self.left_over {
            errors
                .push(stale(&self.path(name), "is left over from an earlier run", None).help(help));
        }
        errors
    }

    /// Adds the changes to a batch. The ledger lists a file from before it is written until after
    /// it is removed, so that the next run can finish whatever an interrupted one began.
    fn stage(&self, batch: &mut Batch<'_>) -> Result<(), Diagnostic> {
        let list = self.path(ledger::FILE_NAME);
        // A damaged list is replaced, but a link in its place may lead to any file.
        let list_claim = Claim::ours_if(self.ledger.has_header() || !list.is_symlink());
        let claimed: Entries = &self.entries | &self.ledger.entries;
        if !self.ledger.lists_exactly(&claimed) {
            batch.replace(&list, ledger::text(&claimed).as_bytes(), list_claim)?;
        }
        for file in &self.changed {
            let path = self.path(&file.name);
            let claim = Claim::ours_if(self.is_proved(&file.name));
            batch.replace(&path, &file.bytes, claim)?;
        }
        for name in &self.left_over {
            batch.remove(&self.path(name));
        }
        if claimed != self.entries {
            batch.replace(&list, ledger::text(&self.entries).as_bytes(), list_claim)?;
        }
        Ok(())
    }
}

/// Reads the file at `path`, or returns `None` if there is none.
fn if_there<T>(path: &Path, read: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<Option<T>> {
    let (target, found) = follow_links(path)?;
    found.map(|_| read(&target)).transpose()
}

fn stale(path: &Path, state: &str, place: Option<Span>) -> Diagnostic {
    let message = format!("`{}` {state}", path_name(path));
    Diagnostic::error(Code::Stale, &place.unwrap_or_else(|| Span::file(path)), message)
}

/// Finds the first place where a text file differs from `wanted`, other than in its seal.
fn place_of_difference(path: &Path, wanted: &OutputFile) -> Option<Span> {
    path.metadata().ok().filter(|found| found.len() <= LARGEST_QUOTED)?;
    let text = fs::read_to_string(path).ok()?.replace('\r', "");
    let digits = seal::find(&wanted.bytes).unwrap_or_default();
    let pairs = text.bytes().zip(&wanted.bytes).enumerate();
    let agreeing =
        pairs.take_while(|(at, (found, wanted))| found == *wanted || digits.contains(at));
    let offset = agreeing.count();
    Some(Source::new(path_name(path), text).span(offset..offset))
}
