//! Answers the requests of the studio's page, with pictures, findings and changed files.
//!
//! This crate is internal to gridsprite, and its API may change in any release. It must not know
//! the disk or HTTP. `gridsprite studio` runs it behind a server, and the playground in a worker.
//!
//! The page owns the unsaved edits, and lists them in every request as its *draft*. So a request
//! changes nothing here: one that edits replies with the changed files, for the page to keep. Any
//! request can therefore be cancelled, or run beside another, and undo needs no help from here.
//!
//! Start with [`Studio::answer`]. Each view of the page has a module, which lists its actions.

pub mod blobs;
mod convert;
pub mod draft;
mod export;
pub mod finding;
mod picture;
mod pixels;
mod project;
mod sizes;
mod themes;
mod workspace;

use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::files::Files;
use gridsprite_compile::pipeline::Progress;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::blobs::{BlobStore, SentFile};
use self::draft::Draft;
use self::finding::{Failure, Finding};
use self::workspace::Workspace;

/// What the page sends.
#[derive(Deserialize)]
pub struct Request {
    /// The files that differ from the saved project.
    #[serde(default)]
    draft: Vec<SentFile>,
    /// The files that the user has dropped on the page, which are no part of the project.
    #[serde(default)]
    dropped: Vec<SentFile>,
    ask: Action,
}

#[derive(Deserialize)]
#[serde(tag = "area", rename_all = "kebab-case")]
enum Action {
    Project(project::Action),
    Themes(themes::Action),
    Pixels(pixels::Action),
    Convert(convert::Action),
    Sizes(sizes::Action),
    Export(export::Action),
}

/// What the page gets back.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    Answer(Value),
    /// The action could not be done, for these reasons.
    Failed(Vec<Finding>),
    /// The request left out the bytes of a file that is not kept here, and must be sent again.
    Resend {},
}

impl From<Result<Value, Failure>> for Reply {
    fn from(result: Result<Value, Failure>) -> Self {
        result.map_or_else(|failure| Self::Failed(failure.findings()), Self::Answer)
    }
}

/// The back end. All that it keeps between requests is the bytes of the files that it was sent.
#[derive(Default)]
pub struct Studio {
    blobs: BlobStore,
}

impl Studio {
    /// Does what a request asks, on the `saved` files with the request's draft laid over them.
    /// `manifest` is a file name: all paths count from the project's folder.
    pub fn answer(
        &self,
        request: Request,
        saved: Arc<dyn Files>,
        manifest: &Path,
        progress: &dyn Progress,
    ) -> Reply {
        let Request { draft, dropped, ask } = request;
        let Some([draft, dropped]) = self.blobs.receive([draft, dropped]) else {
            return Reply::Resend {};
        };
        let answer = || {
            let files = Arc::new(Draft::new(saved, &draft)?);
            let dropped = draft::in_memory(&dropped)?.with_host(files.host());
            let workspace = Workspace { files, dropped, manifest, progress };
            match ask {
                Action::Project(action) => action.answer(&workspace),
                Action::Themes(action) => action.answer(&workspace),
                Action::Pixels(action) => action.answer(&workspace),
                Action::Convert(action) => action.answer(&workspace),
                Action::Sizes(action) => action.answer(&workspace),
                Action::Export(action) => action.answer(&workspace),
            }
        };
        answer().into()
    }
}
