//! Runs `playground`, which builds the studio as a static site.
//!
//! Only `index.html` and the icon have fixed addresses. All else lies in a *deployment*: a folder
//! that is named after its content. So a browser's cache can never mix the files of two builds.

mod engine;
mod page;
mod projects;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use gridsprite_compile::output_file::{Folder, OutputFile};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::source::{Span, path_name};
use walkdir::WalkDir;

use self::tree::Tree;
use crate::cli::context::Context;
use crate::write::folder::Writer;

/// A deployment's name is this and eight hex digits.
const DEPLOYMENT: &str = "site-";

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder to put the site in
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// Overwrite files that gridsprite did not write, or that have been edited since
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
        let (deployment, site) = context.diagnostics.ok(build(repository))?;
        let writer = Writer {
            guard: context.guard(&self.out).forced(self.force),
            // The top folder may be an output's too, and the site never drops a file of its own there.
            written_by_others: &|folder, names| {
                if folder == self.out { names.clone() } else { BTreeSet::new() }
            },
        };
        writer.update(&self.folders(site), &mut context.diagnostics)?;
        for folder in self.older_folders(&deployment) {
            writer.clear(Span::file(&folder).with(folder.clone()), &mut context.diagnostics)?;
            // One that held only folders has no ledger. This fails, as it should, unless it is empty.
            let _ = fs::remove_dir(folder);
        }
        context.shell.status("Built", &path_name(&self.out.join(page::INDEX)));
        context.shell.status("Next", "serve that folder with any static web server");
        Some(())
    }

    /// Sorts the site's files into folders. The top one comes last, so that `index.html` never
    /// names a deployment that is not yet whole.
    fn folders(&self, site: Tree) -> Vec<Folder> {
        let mut folders: BTreeMap<PathBuf, Vec<OutputFile>> = BTreeMap::new();
        for (path, bytes) in site {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
            folders.entry(self.out.join(folder)).or_default().push(OutputFile::binary(name, bytes));
        }
        let folder =
            |(path, files): (PathBuf, _)| Folder { path: Span::file(&path).with(path), files };
        folders.into_iter().rev().map(folder).collect()
    }

    /// Lists the folders of all other deployments, each before the one that it is in.
    fn older_folders(&self, deployment: &str) -> Vec<PathBuf> {
        let is_older = |name: &str| name != deployment && is_deployment(name);
        let entries = self.out.read_dir().into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_older))
            .flat_map(|entry| {
                WalkDir::new(entry.path()).follow_root_links(false).contents_first(true)
            })
            .flatten()
            .filter(|entry| entry.file_type().is_dir())
            .map(walkdir::DirEntry::into_path)
            .collect()
    }
}

/// Returns the deployment's name, and every file of the site.
fn build(repository: &Path) -> Result<(String, Tree), Diagnostic> {
    let mut files = page::files(repository)?;
    files.extend(projects::files(repository)?);
    files.extend(engine::files(repository)?);

    let deployment = name_after(&files);
    let mut site = page::take_entrance(&mut files, &deployment);
    site.extend(tree::under(&deployment, files));
    Ok((deployment, site))
}

fn name_after(files: &Tree) -> String {
    let mut hasher = crc32fast::Hasher::new();
    for (path, bytes) in files {
        hasher.update(format!("{path}\0{}\0", bytes.len()).as_bytes());
        hasher.update(bytes);
    }
    format!("{DEPLOYMENT}{:08x}", hasher.finalize())
}

fn is_deployment(name: &str) -> bool {
    name.strip_prefix(DEPLOYMENT)
        .is_some_and(|digits| digits.len() == 8 && digits.bytes().all(|it| it.is_ascii_hexdigit()))
}
