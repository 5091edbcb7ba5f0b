//! Brings output folders up to date. One comparison with the disk serves both `gen` and `--check`.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use gridsprite_compile::output_file::{Folder, OutputFile, seal};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::source::{Source, Span, Spanned, path_name};

use super::batch::{Batch, follow_links};
use super::compare;
use super::guard::{Claim, Guard};
use super::ledger::{self, Entries, Entry, Ledger};

/// A stale file larger than this is reported without the line at which it differs.
const LARGEST_QUOTED: u64 = 16 << 20;

/// Who is writing.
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
    /// Left over, but no longer what gridsprite wrote.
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
        batch.hold(folders.iter().map(|folder| folder.path.as_path()));
        let plans = diagnostics.all(folders.iter().map(|folder| Plan::new(folder, self)))?;
        for plan in &plans {
            let place = &plan.folder.path.span;
            diagnostics.ok(plan.stage(&mut batch).map_err(|error| error.at(place)))?;
            diagnostics.extend(batch.vet().into_iter().map(|refusal| refusal.at(place)));
        }
        if diagnostics.errors() > 0 {
            return None;
        }
        diagnostics.ok(batch.commit())?;
        Some(plans.iter().flat_map(Plan::written).collect())
    }

    /// Removes the files that it wrote in a folder, and then the folder, if that leaves it empty.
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

    /// Reports every file that is missing, different or left over, or else a list of them that is.
    pub fn report_stale(
        &self,
        folders: &[Folder],
        command: &str,
        diagnostics: &mut Diagnostics,
    ) -> Option<()> {
        for plan in diagnostics.all(folders.iter().map(|folder| Plan::new(folder, self)))? {
            let help = format!("run `{command}`");
            let mut errors = plan.stale_files(&help);
            if errors.is_empty() && !plan.ledger.lists_exactly(&plan.entries) {
                let list = plan.path(ledger::FILE_NAME);
                errors.push(stale(&list, "is missing or out of date", None).help(help));
            }
            diagnostics.extend(errors);
        }
        (diagnostics.errors() == 0).then_some(())
    }

    /// An error for each file that is missing, different or left over, whatever their list says.
    pub fn stale_files(&self, folder: &Folder, help: &str) -> Vec<Diagnostic> {
        Plan::new(folder, self).map_or_else(|error| vec![error], |plan| plan.stale_files(help))
    }
}

/// How one folder differs from what it should hold.
struct Plan<'a> {
    folder: &'a Folder,
    ledger: Ledger,
    /// What the ledger is to say in the end.
    entries: Entries,
    /// The files that the folder lacks, or holds with other content.
    changed: Vec<&'a OutputFile>,
    left_over: Vec<String>,
    /// Files that are no longer wanted, but that a person has made their own.
    kept: Vec<String>,
}

impl<'a> Plan<'a> {
    fn new(folder: &'a Folder, writer: &Writer<'_>) -> Result<Self, Diagnostic> {
        let failed = |path: &Path, error: io::Error| {
            Diagnostic::io("write", path, &error).at(&folder.path.span)
        };
        let path = folder.path.join(ledger::FILE_NAME);
        let listed =
            if_there(&path, |path| fs::read(path)).map_err(|error| failed(&path, error))?;
        let mut plan = Self {
            folder,
            ledger: Ledger::parse(&listed.unwrap_or_default()),
            entries: folder.files.iter().map(Entry::of).collect(),
            changed: Vec::new(),
            left_over: Vec::new(),
            kept: Vec::new(),
        };
        for file in &folder.files {
            let path = plan.path(&file.name);
            let is_fresh =
                if_there(&path, |path| compare::is_equal(path, &file.bytes, file.is_text));
            if is_fresh.map_err(|error| failed(&path, error))? != Some(true) {
                plan.changed.push(file);
            }
        }
        plan.sort_out_unwanted(writer);
        Ok(plan)
    }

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
            if self.ledger.proves(&path, name) && writer.guard.allows_removing(&path) {
                self.left_over.push(name.clone());
            } else {
                self.kept.push(name.clone());
            }
        }
    }

    /// As `items.bin` is `Items.bin`, where names ignore case.
    fn is_wanted_by_another_name(&self, name: &str) -> bool {
        let folded = name.to_lowercase();
        let mut alike = self.folder.files.iter().filter(|file| file.name.to_lowercase() == folded);
        alike.any(|file| {
            same_file::is_same_file(self.path(name), self.path(&file.name)).unwrap_or(false)
        })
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

    /// `help` says how to bring the folder up to date.
    fn stale_files(&self, help: &str) -> Vec<Diagnostic> {
        let mut errors: Vec<Diagnostic> = Vec::new();
        for file in &self.changed {
            let path = self.path(&file.name);
            let place = place_of_difference(&path, file);
            let error = if !path.exists() {
                stale(&path, "is missing", None)
            } else if compare::is_empty(&path) || self.ledger.proves(&path, &file.name) {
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

    /// The ledger claims a file before it is written and until it is removed, so that the next
    /// run can finish whatever an interrupted one began.
    fn stage(&self, batch: &mut Batch<'_>) -> Result<(), Diagnostic> {
        let list = self.path(ledger::FILE_NAME);
        // A damaged list is mended, but a link in its place may lead to any file.
        let of_list = Claim::ours_if(self.ledger.has_header() || !list.is_symlink());
        let claimed: Entries = &self.entries | &self.ledger.entries;
        if !self.ledger.lists_exactly(&claimed) {
            batch.replace(&list, ledger::text(&claimed).as_bytes(), of_list)?;
        }
        for file in &self.changed {
            let path = self.path(&file.name);
            let claim = Claim::ours_if(self.ledger.proves(&path, &file.name));
            batch.replace(&path, &file.bytes, claim)?;
        }
        for name in &self.left_over {
            batch.remove(&self.path(name));
        }
        if claimed != self.entries {
            batch.replace(&list, ledger::text(&self.entries).as_bytes(), of_list)?;
        }
        Ok(())
    }
}

fn if_there<T>(path: &Path, read: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<Option<T>> {
    let (target, found) = follow_links(path)?;
    found.map(|_| read(&target)).transpose()
}

fn stale(path: &Path, state: &str, place: Option<Span>) -> Diagnostic {
    let message = format!("`{}` {state}", path_name(path));
    Diagnostic::error(Code::Stale, &place.unwrap_or_else(|| Span::file(path)), message)
}

/// Finds where a text first departs from `wanted`. Their seals differ too, which says nothing.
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
