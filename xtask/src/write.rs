//! Brings output folders up to date. One comparison with the disk serves both `gen` and `--check`.

pub(crate) mod atomic;
mod ledger;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use self::atomic::Batch;
use self::ledger::{Entries, Ledger};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::output_file::{Folder, OutputFile};
use crate::source::{Source, Span, path_name};

/// Makes the folders hold their files. With `refusal`, a file in the way that gridsprite did not
/// write is an error with that help. No output changes until every new file is ready beside it.
pub(crate) fn update(
    folders: &[Folder],
    refusal: Option<&str>,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Written>> {
    let mut batch = Batch::default();
    diagnostics.all(folders.iter().map(|Folder { path, .. }| {
        batch.create_folder(path).map_err(|error| error.at(&path.span))
    }))?;
    batch.hold(folders.iter().map(|folder| folder.path.as_path()));
    let plans = diagnostics.all(folders.iter().map(Plan::new))?;
    for plan in &plans {
        refusal.into_iter().for_each(|help| plan.refuse_foreign(help, diagnostics));
    }
    if diagnostics.errors() > 0 {
        return None;
    }
    for plan in &plans {
        diagnostics.ok(plan.stage(&mut batch).map_err(|error| error.at(&plan.folder.path.span)))?;
    }
    diagnostics.ok(batch.commit())?;
    Some(plans.iter().flat_map(Plan::written).collect())
}

/// Reports every file that is missing, different or left over.
pub(crate) fn report_stale(
    folders: &[Folder],
    command: &str,
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    for plan in diagnostics.all(folders.iter().map(Plan::new))? {
        plan.report_stale(command, diagnostics);
    }
    (diagnostics.errors() == 0).then_some(())
}

/// How one folder differs from what it should hold.
struct Plan<'a> {
    folder: &'a Folder,
    ledger: Ledger,
    changes: Vec<Change<'a>>,
    /// Files that are no longer wanted, but that a person has made their own.
    kept: Vec<String>,
}

struct Change<'a> {
    name: String,
    /// What is there now, and what should be.
    found: Option<Vec<u8>>,
    wanted: Option<&'a [u8]>,
}

impl<'a> Plan<'a> {
    fn new(folder: &'a Folder) -> Result<Self, Diagnostic> {
        let read = |name: &str| {
            let path = folder.path.join(name);
            existing(&path)
                .map_err(|error| Diagnostic::io("write", &path, &error).at(&folder.path.span))
        };
        let mut plan = Self {
            folder,
            ledger: Ledger::parse(read(ledger::FILE_NAME)?),
            changes: Vec::new(),
            kept: Vec::new(),
        };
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
        let wanted: BTreeSet<&str> = folder.files.iter().map(|file| file.name.as_str()).collect();
        for &name in plan.ledger.names().difference(&wanted) {
            match read(name) {
                Ok(Some(found)) if plan.ledger.wrote(name, &found) => {
                    plan.changes.push(Change {
                        name: name.to_owned(),
                        found: Some(found),
                        wanted: None,
                    });
                }
                Ok(None) => {}
                Ok(Some(_)) | Err(_) => plan.kept.push(name.to_owned()),
            }
        }
        Ok(plan)
    }

    /// What the ledger is to say in the end.
    fn entries(&self) -> Entries {
        self.folder.files.iter().map(|file| ledger::entry(&file.name, &file.bytes)).collect()
    }

    fn written(&self) -> impl Iterator<Item = Written> {
        let changed = self.changes.iter().map(|change| match change.wanted {
            Some(_) => Written::Wrote(self.path(&change.name)),
            None => Written::Removed(self.path(&change.name)),
        });
        changed.chain(self.kept.iter().map(|name| Written::Kept(self.path(name))))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path.join(name)
    }

    fn report_stale(&self, command: &str, diagnostics: &mut Diagnostics) {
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
        if self.changes.is_empty() && !self.ledger.lists_exactly(&self.entries()) {
            stale(ledger::FILE_NAME, "missing or out of date", None);
        }
    }

    /// Reports every file in the way that gridsprite did not write.
    fn refuse_foreign(&self, help: &str, diagnostics: &mut Diagnostics) {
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
        let (entries, ledger) = (self.entries(), self.path(ledger::FILE_NAME));
        let claimed: Entries = &entries | self.ledger.entries();
        if !self.ledger.lists_exactly(&claimed) {
            batch.replace(&ledger, ledger::text(&claimed).as_bytes())?;
        }
        for change in &self.changes {
            match change.wanted {
                Some(bytes) => batch.replace(&self.path(&change.name), bytes)?,
                None => batch.remove(&self.path(&change.name)),
            }
        }
        if claimed != entries {
            batch.replace(&ledger, ledger::text(&entries).as_bytes())?;
        }
        Ok(())
    }
}

/// What a run did to one file.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command line says which"))]
pub(crate) enum Written {
    Wrote(PathBuf),
    Removed(PathBuf),
    /// Left over, but no longer what gridsprite wrote.
    Kept(PathBuf),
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
fn same(found: &[u8], wanted: &OutputFile) -> bool {
    let as_text = || str::from_utf8(found).ok().filter(|_| wanted.is_text);
    found == wanted.bytes
        || as_text().is_some_and(|text| text.replace("\r\n", "\n").as_bytes() == wanted.bytes)
}

fn first_difference(path: &Path, found: &[u8], wanted: &[u8]) -> Option<Span> {
    let source = Source::new(path_name(path), str::from_utf8(found).ok()?.replace("\r\n", "\n"));
    let at = source.text.bytes().zip(wanted).take_while(|(found, wanted)| found == *wanted).count();
    Some(source.span(at..at))
}
