//! Answers what every view shares: the project's findings, and its files as text.

mod check;
mod source;

use std::path::PathBuf;

use gridsprite_compile::files::check_size;
use gridsprite_model::source::path_name;
use serde::Deserialize;
use serde_json::json;

use crate::blobs::Bytes;
use crate::workspace::{Answer, Workspace};

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub(crate) enum Action {
    /// Finds all that `check` would report, and where the page can show each fault.
    Check,
    /// Lists the files that the project refers to.
    Files,
    /// Reads one of those files as text.
    Text { path: PathBuf },
    /// Edits one of those files as text.
    SetText { path: PathBuf, text: String },
    /// Decodes two versions of a file, for the user to choose between.
    Compare { path: PathBuf, versions: [Option<Bytes>; 2] },
    /// Adds a backup beside a file, under a name that the project skips.
    KeepCopy { path: PathBuf, whose: source::Whose, bytes: Bytes },
    /// Refuses a file that is over the size limit, before the page reads it.
    Admit { path: PathBuf, size: u64 },
}

impl Action {
    pub fn answer(self, workspace: &Workspace<'_>) -> Answer {
        match self {
            Self::Check => Ok(check::run(workspace)),
            Self::Files => Ok(workspace.sources().iter().map(|path| path_name(path)).collect()),
            Self::Text { path } => source::text(workspace, &path),
            Self::SetText { path, text } => source::set_text(workspace, &path, &text),
            Self::Compare { path, versions } => {
                Ok(json!(versions.map(|bytes| source::as_text(&path, &bytes?.0))))
            }
            Self::KeepCopy { path, whose, bytes } => {
                source::keep_copy(workspace, &path, whose, bytes)
            }
            Self::Admit { path, size } => Ok(json!(check_size(&path, size)?)),
        }
    }
}
