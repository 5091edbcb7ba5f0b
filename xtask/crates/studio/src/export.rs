//! Answers the playground, which has no disk: packs a project to download, and unpacks an archive.

mod generated;
mod zip;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gridsprite_compile::files::Files;
use gridsprite_compile::files::memory::normalize;
use gridsprite_model::source::path_name;
use serde::Deserialize;
use serde_json::json;

use self::generated::Generated;
use crate::blobs::Bytes;
use crate::workspace::{Answer, Workspace};

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub(crate) enum Action {
    /// Packs the project as `gen` would leave it, into a zip with one folder. The files to pack are
    /// the request's dropped ones, since a project also has files that its manifest does not name.
    Project {
        folder: String,
        /// The files' date, in seconds since 1970.
        modified: i64,
    },
    /// Unpacks a dropped zip.
    Unzip { file: PathBuf },
}

impl Action {
    pub fn answer(self, workspace: &Workspace<'_>) -> Answer {
        match self {
            Self::Project { folder, modified } => project(workspace, &folder, modified),
            Self::Unzip { file } => unzip(workspace, &file),
        }
    }
}

/// A project with errors is still packed, without new outputs, so that no work is ever stuck.
fn project(workspace: &Workspace<'_>, folder: &str, modified: i64) -> Answer {
    let dropped = workspace.dropped.iter().map(|(path, bytes)| (normalize(path), bytes.into()));
    let mut files: BTreeMap<PathBuf, Bytes> = dropped.collect();
    let (generated, errors) = match Generated::beside(&files, workspace) {
        Ok(generated) => (generated, Vec::new()),
        Err(failure) => (Generated::default(), failure.findings()),
    };
    files.retain(|path, _| !generated.replaces(path));
    let kept: Vec<String> = files.keys().map(|path| path_name(path)).collect();
    let outputs: BTreeMap<String, &Bytes> =
        generated.outputs.iter().map(|(path, bytes)| (path_name(path), bytes)).collect();

    files.extend(generated.outputs.clone());
    files.extend(generated.ledgers.clone());
    let zip = zip::pack(folder, &files, modified, workspace.progress)?;
    Ok(json!({ "zip": Bytes::from(zip), "kept": kept, "generated": outputs, "errors": errors }))
}

fn unzip(workspace: &Workspace<'_>, file: &Path) -> Answer {
    Ok(json!(zip::unpack(file, &workspace.dropped.read(file)?, workspace.progress)?))
}
