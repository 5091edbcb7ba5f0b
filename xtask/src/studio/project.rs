//! Does the work behind each route, on the project that is being served.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use gridsprite_compile::files::Files;
use gridsprite_compile::files::memory::normalize;
use gridsprite_compile::pipeline::Progress;
use gridsprite_studio::blobs::Bytes;
use gridsprite_studio::draft::{Change, check_inside};
use gridsprite_studio::finding::Failure;
use gridsprite_studio::{Reply, Request, Studio};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::commit::LastCommit;
use super::confined::Confined;
use super::save;
use crate::cli::watch::{self, FileState};
use crate::disk::Disk;

pub(super) struct ServedProject {
    studio: Studio,
    disk: Disk,
    /// The real path of the project's folder, which is also the working directory.
    root: PathBuf,
    /// The manifest's file name.
    manifest: PathBuf,
    last_commit: LastCommit,
}

#[derive(Deserialize)]
pub(super) struct Poll {
    /// The stamp from the last poll, if the page knows what the disk held then.
    stamp: Option<String>,
    /// The files that the page has edited.
    paths: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Save {
    changes: Vec<Change>,
}

impl ServedProject {
    pub fn new(disk: Disk, root: PathBuf, manifest: PathBuf) -> Self {
        Self { studio: Studio::default(), disk, root, manifest, last_commit: LastCommit::default() }
    }

    fn saved(&self) -> Arc<dyn Files> {
        Arc::new(Confined::new(&self.disk, &self.root, &self.manifest))
    }

    pub fn ask(&self, request: Request, progress: &dyn Progress) -> Reply {
        self.studio.answer(request, self.saved(), &self.manifest, progress)
    }

    pub fn ask_commit(&self, request: Request, progress: &dyn Progress) -> Reply {
        match self.last_commit.get(&self.disk, &self.manifest) {
            Ok((files, manifest)) => self.studio.answer(request, files, &manifest, progress),
            Err(error) => Reply::from(Err(error.into())),
        }
    }

    /// Sums up the state of the project's files in a stamp. If that is new to the page, it also
    /// gets the saved versions of the files that it has edited.
    pub fn poll(&self, Poll { stamp: known, paths }: Poll, _: &dyn Progress) -> Reply {
        let sources = watch::poll(&self.disk, &self.manifest);
        let mut hasher = DefaultHasher::new();
        sources.hash(&mut hasher);
        let stamp = format!("{:016x}", hasher.finish());
        let name = self.root.file_name().unwrap_or_default().to_string_lossy();
        let saved = (known.as_ref() != Some(&stamp)).then(|| self.saved_versions(&paths, &sources));
        let reply =
            saved.transpose().map(|it| json!({ "name": name, "stamp": stamp, "saved": it }));
        reply.into()
    }

    /// Reads those of these files that the saved project refers to. A missing one is `null`.
    fn saved_versions(&self, paths: &[String], sources: &[FileState]) -> Result<Value, Failure> {
        let files = self.saved();
        let mut versions = Map::new();
        for name in paths {
            let path = PathBuf::from(name);
            check_inside(&path)?;
            if !files.exists(&path) {
                versions.insert(name.clone(), Value::Null);
            } else if sources.iter().any(|source| normalize(&source.path) == path) {
                versions.insert(name.clone(), json!(Bytes::from(files.read(&path)?)));
            }
        }
        Ok(versions.into())
    }

    pub fn save(&self, Save { changes }: Save, _: &dyn Progress) -> Reply {
        let saved = save::write(&changes, self.saved(), &self.root, &self.manifest);
        saved.map(|()| Value::Null).map_err(Failure::from).into()
    }
}
