//! Copies a git revision's files into a temporary folder, where they are read like any others.
//!
//! Reading each file through git would be less exact. `git cat-file --batch` leaves out filters
//! such as Git LFS and line-end conversion, and with `--filters` it announces the unfiltered size,
//! so its stream cannot be split. It also cannot follow a link that leads out of the repository.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, path_name};
use tempfile::TempDir;

/// A revision's files in a temporary folder.
pub(crate) struct Checkout {
    _folder: TempDir,
    /// The manifest's path in that folder, if the revision has one.
    pub manifest: Option<PathBuf>,
}

/// Copies out the whole tree, since a manifest may name files outside its own folder. Git is given
/// a temporary index, so the repository and its working tree stay as they are.
pub(crate) fn checkout(manifest: &Path, revision: &Name) -> Result<Checkout, Diagnostic> {
    let folder = tempfile::tempdir()
        .map_err(|error| Diagnostic::io("create", &std::env::temp_dir(), &error))?;
    let index = folder.path().join("index");
    let git = |place: &Path, arguments: &[&str]| run_git(&index, place, arguments);
    let project = Path::new(".").join(manifest.parent().unwrap_or(manifest));
    let prefix = git(&project, &["rev-parse", "--show-prefix"])?.map_err(|said| {
        let message = format!(
            "`{}` is not in a git repository, so it has no past to compare with",
            path_name(manifest)
        );
        Diagnostic::error(Code::Missing, &Span::file(manifest), message)
            .help(format!("git says: {said}"))
    })?;
    let top = project.join("../".repeat(prefix.matches('/').count()));

    let tree = git(
        &project,
        &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{tree}}")],
    )?;
    let tree = match tree {
        Ok(tree) => tree,
        // A repository with no commit yet.
        Err(_) if revision.value == "HEAD" => {
            return Ok(Checkout { _folder: folder, manifest: None });
        }
        Err(_) => {
            return Err(Diagnostic::error(
                Code::UnknownName,
                &revision.span,
                format!("unknown git revision `{revision}`"),
            )
            .help("name a commit, branch or tag; a shallow clone may not have fetched it"));
        }
    };
    let files = folder.path().join("tree");
    let into = format!("--prefix={}/", files.display());
    for arguments in [&["read-tree", &tree][..], &["checkout-index", "--all", &into]] {
        git(&top, arguments)?.map_err(|said| {
            Diagnostic::error(
                Code::Io,
                &revision.span,
                format!("cannot read revision `{revision}`: {said}"),
            )
        })?;
    }
    let manifest = files.join(prefix).join(manifest.file_name().unwrap_or_default());
    Ok(Checkout { manifest: manifest.is_file().then_some(manifest), _folder: folder })
}

/// Returns the hash of the last commit's tree, if the manifest is in a repository that has one.
#[cfg(feature = "studio")]
pub(crate) fn head_tree(manifest: &Path) -> Option<String> {
    let project = Path::new(".").join(manifest.parent()?);
    // This reads no index, so the one that it is given need not exist.
    run_git(Path::new("none"), &project, &["rev-parse", "--verify", "HEAD^{tree}"]).ok()?.ok()
}

/// Runs git in the folder `place`. The outer error means that git could not be started. The inner
/// result is its standard output if it succeeded, and its standard error if it failed.
fn run_git(
    index: &Path,
    place: &Path,
    arguments: &[&str],
) -> Result<Result<String, String>, Diagnostic> {
    let mut git = Command::new("git");
    git.current_dir(place).env("GIT_INDEX_FILE", index).stdin(Stdio::null());
    for setting in ["core.splitIndex=false", "core.fsmonitor=false", "core.sparseCheckout=false"] {
        git.args(["-c", setting]);
    }
    let output = git
        .args(arguments)
        .output()
        .map_err(|error| Diagnostic::io("run", Path::new("git"), &error))?;
    let text =
        |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end_matches(['\r', '\n']).to_owned();
    Ok(if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) })
}
