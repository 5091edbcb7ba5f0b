//! Brings output folders up to date. One comparison with the disk serves both `gen` and `--check`.

pub(crate) mod atomic;
mod ledger;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use self::atomic::Batch;
use self::ledger::Ledger;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::emit::{File, Folder};
use crate::source::{Source, Span, path_name};

/// How one folder differs from what it should hold.
pub(crate) struct Plan<'a> {
    folder: &'a Folder,
    ledger: Ledger,
    changes: Vec<Change<'a>>,
}

struct Change<'a> {
    name: String,
    /// What is there now, and what should be.
    found: Option<Vec<u8>>,
    wanted: Option<&'a [u8]>,
}

impl<'a> Plan<'a> {
    pub fn new(folder: &'a Folder) -> Result<Self, Diagnostic> {
        let read = |name: &str| {
            let path = folder.path.join(name);
            existing(&path)
                .map_err(|error| Diagnostic::io("write", &path, &error).at(&folder.path.span))
        };
        let mut plan =
            Self { folder, ledger: Ledger::parse(read(ledger::FILE_NAME)?), changes: Vec::new() };
        for file in &folder.files {
            let found = read(&file.name)?;
            if !found.as_ref().is_some_and(|found| same(found, file)) {
                plan.changes.push(Change {
                    name: file.name.clone(),
                    found,
                    wanted: Some(&file.bytes),
                });
            }
        }
        for name in plan.ledger.names().difference(&plan.names()) {
            if let found @ Some(_) = read(name)? {
                plan.changes.push(Change { name: (*name).to_owned(), found, wanted: None });
            }
        }
        Ok(plan)
    }

    fn names(&self) -> BTreeSet<&'a str> {
        self.folder.files.iter().map(|file| file.name.as_str()).collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path.join(name)
    }

    /// Reports every file that is missing, different or left over.
    pub fn report_stale(&self, command: &str, diagnostics: &mut Diagnostics) {
        let mut stale = |name: &str, state: &str, span: Option<Span>| {
            let path = self.path(name);
            let message = format!("`{}` is {state}", path_name(&path));
            let span = span.unwrap_or_else(|| Span::file(&path));
            diagnostics.push(
                Diagnostic::error(Code::Stale, &span, message).help(format!("run `{command}`")),
            );
        };
        for Change { name, found, wanted } in &self.changes {
            match (found, wanted) {
                (None, _) => stale(name, "missing", None),
                (_, None) => stale(name, "left over from an earlier run", None),
                (Some(found), Some(wanted)) => {
                    stale(name, "out of date", first_difference(&self.path(name), found, wanted));
                }
            }
        }
        if self.changes.is_empty() && !self.ledger.lists_exactly(&self.names()) {
            stale(ledger::FILE_NAME, "missing or out of date", None);
        }
    }

    /// Reports every file in the way that gridsprite did not write.
    pub fn refuse_foreign(&self, help: &str, diagnostics: &mut Diagnostics) {
        for change in &self.changes {
            if change.found.is_some() && !self.ledger.owns(&change.name) {
                let path = path_name(&self.path(&change.name));
                let message = format!("`{path}` exists, and gridsprite did not write it");
                diagnostics.push(
                    Diagnostic::error(Code::Overwrite, &self.folder.path.span, message).help(help),
                );
            }
        }
    }

    /// The ledger claims a file before it is written and until it is removed, so that the next
    /// run can finish whatever an interrupted one began.
    fn stage(&self, batch: &mut Batch) -> Result<(), Diagnostic> {
        let (names, ledger) = (self.names(), self.path(ledger::FILE_NAME));
        let claimed: BTreeSet<&str> = names.union(&self.ledger.names()).copied().collect();
        batch.create_folder(&self.folder.path)?;
        if !self.ledger.lists_exactly(&claimed) {
            batch.replace(&ledger, ledger::text(&claimed).as_bytes())?;
        }
        for change in &self.changes {
            match change.wanted {
                Some(bytes) => batch.replace(&self.path(&change.name), bytes)?,
                None => batch.remove(&self.path(&change.name)),
            }
        }
        if claimed != names {
            batch.replace(&ledger, ledger::text(&names).as_bytes())?;
        }
        Ok(())
    }
}

/// What a run did to one file.
pub(crate) enum Written {
    Wrote(PathBuf),
    Removed(PathBuf),
}

/// Carries out the plans. No output changes until every new file is ready beside it.
pub(crate) fn apply(plans: &[Plan<'_>]) -> Result<Vec<Written>, Diagnostic> {
    let mut batch = Batch::default();
    for plan in plans {
        plan.stage(&mut batch).map_err(|error| error.at(&plan.folder.path.span))?;
    }
    batch.commit()?;
    let changes =
        plans.iter().flat_map(|plan| plan.changes.iter().map(move |change| (plan, change)));
    let written = changes.map(|(plan, change)| match change.wanted {
        Some(_) => Written::Wrote(plan.path(&change.name)),
        None => Written::Removed(plan.path(&change.name)),
    });
    Ok(written.collect())
}

fn existing(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => fs::read(path).map(Some),
        Ok(_) => Err(io::Error::other("something that is not a file is in its place")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Git may check text out with CRLF, which does not make it stale.
fn same(found: &[u8], wanted: &File) -> bool {
    let as_text = || str::from_utf8(found).ok().filter(|_| wanted.is_text);
    found == wanted.bytes
        || as_text().is_some_and(|text| text.replace("\r\n", "\n").as_bytes() == wanted.bytes)
}

fn first_difference(path: &Path, found: &[u8], wanted: &[u8]) -> Option<Span> {
    let source = Source::new(path_name(path), str::from_utf8(found).ok()?.replace("\r\n", "\n"));
    let at = source.text.bytes().zip(wanted).take_while(|(found, wanted)| found == *wanted).count();
    Some(source.span(at..at))
}
