//! Works out what `gen` would write and remove among a project's files, by the rules that it keeps
//! on a disk: it replaces or removes only a file that proves to be its own, and never a source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use gridsprite_compile::files::memory::normalize;
use gridsprite_compile::output_file::ledger::{self, Entries, Entry, Ledger};
use gridsprite_compile::output_file::{Folder, OutputFile};
use gridsprite_compile::pipeline;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::path_name;

use crate::blobs::Bytes;
use crate::draft::check_inside;
use crate::finding::{Failure, attempt};
use crate::workspace::Workspace;

#[derive(Default)]
pub(super) struct Generated {
    pub outputs: BTreeMap<PathBuf, Bytes>,
    pub ledgers: BTreeMap<PathBuf, Bytes>,
    /// The outputs of an earlier run that are no longer wanted.
    left_over: BTreeSet<PathBuf>,
}

impl Generated {
    /// Compiles the project, for a folder that holds `files`.
    pub fn beside(
        files: &BTreeMap<PathBuf, Bytes>,
        workspace: &Workspace<'_>,
    ) -> Result<Self, Failure> {
        let sources = BTreeSet::from_iter(workspace.sources());
        let mut generated = Self::default();
        for folder in compile(workspace)? {
            generated.add(folder, files, &sources)?;
        }
        Ok(generated)
    }

    /// Returns true if `gen` would overwrite or remove this file.
    pub fn replaces(&self, path: &Path) -> bool {
        self.outputs.contains_key(path)
            || self.ledgers.contains_key(path)
            || self.left_over.contains(path)
    }

    fn add(
        &mut self,
        folder: Folder,
        files: &BTreeMap<PathBuf, Bytes>,
        sources: &BTreeSet<PathBuf>,
    ) -> Result<(), Diagnostic> {
        let found = |name: &str| files.get(&folder.path.join(name)).map(|bytes| &*bytes.0);
        let ledger = Ledger::parse(found(ledger::FILE_NAME).unwrap_or_default());
        let is_ours = |name: &str, bytes: &[u8]| {
            !sources.contains(&folder.path.join(name)) && ledger.proves(name, || Ok(bytes))
        };
        let refuse = |path: &Path, why: &str| {
            let message = format!("`{}` {why}", path_name(path));
            Err(Diagnostic::error(Code::Overwrite, &folder.path.span, message)
                .help("write to another path"))
        };

        let mut entries: Entries = folder.files.iter().map(Entry::of).collect();
        for entry in &ledger.entries {
            let Some(bytes) = found(&entry.name) else { continue };
            if OutputFile::is_for_review(&entry.name) {
                entries.insert(entry.clone());
            } else if is_ours(&entry.name, bytes) {
                self.left_over.insert(folder.path.join(&entry.name));
            }
        }
        self.ledgers
            .insert(folder.path.join(ledger::FILE_NAME), ledger::text(&entries).as_bytes().into());

        for OutputFile { name, bytes, .. } in folder.files {
            let path = folder.path.join(&name);
            if check_inside(&path).is_err() {
                return refuse(
                    &path,
                    "is outside the project's folder, which is all that is packed",
                );
            }
            let is_lost = |old: &[u8]| !old.is_empty() && old != bytes && !is_ours(&name, old);
            if found(&name).is_some_and(is_lost) {
                let why = "exists, and nothing shows it to be gridsprite's own and unedited";
                return refuse(&path, why);
            }
            self.outputs.insert(path, bytes.into());
        }
        Ok(())
    }
}

fn compile(workspace: &Workspace<'_>) -> Result<Vec<Folder>, Failure> {
    let Workspace { files, manifest, progress, .. } = workspace;
    attempt(|diagnostics| {
        let mut sources = pipeline::load(&**files, manifest, *progress, diagnostics)?;
        // Outputs in `src` and in `./src` share one folder, and so one ledger.
        for output in &mut sources.manifest.value.outputs {
            output.path.value = normalize(&output.path);
        }
        let project = pipeline::resolve(sources, *progress, diagnostics);
        pipeline::compile(&project, *progress, diagnostics)
    })
}
