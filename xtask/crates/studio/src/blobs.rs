//! Carries files' bytes in JSON, and keeps them, so that the page need send a large file only once.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Once more bytes than this are kept, all go that the latest request does not use.
const MOST_KEPT: usize = 128 << 20;

/// Bytes, which JSON has as base64. A clone shares them.
#[derive(Clone, PartialEq)]
pub struct Bytes(pub Arc<[u8]>);

impl<T: Into<Arc<[u8]>>> From<T> for Bytes {
    fn from(bytes: T) -> Self {
        Self(bytes.into())
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        BASE64_STANDARD.decode(text).map(Self::from).map_err(D::Error::custom)
    }
}

/// A file, as a request has it.
#[derive(Deserialize)]
pub(crate) struct SentFile {
    path: PathBuf,
    /// `None` stands for a file that is removed.
    blob: Option<Blob>,
}

#[derive(Deserialize)]
struct Blob {
    /// The page's name for these bytes. It never gives the same name to others.
    id: String,
    /// The page leaves the bytes out if it has sent them before.
    data: Option<Bytes>,
}

/// A path, and the file's bytes or `None` if it is removed.
pub type FileState = (PathBuf, Option<Bytes>);

#[derive(Default)]
pub(crate) struct BlobStore(Mutex<HashMap<String, Bytes>>);

impl BlobStore {
    /// Keeps the bytes that came with some lists of files, and fills in the others. Returns `None`
    /// if any are unknown.
    pub fn receive<const N: usize>(
        &self,
        lists: [Vec<SentFile>; N],
    ) -> Option<[Vec<FileState>; N]> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let blobs = || lists.iter().flatten().filter_map(|file| file.blob.as_ref());
        kept.extend(blobs().filter_map(|blob| Some((blob.id.clone(), blob.data.clone()?))));
        if kept.values().map(|bytes| bytes.0.len()).sum::<usize>() > MOST_KEPT {
            let used: HashSet<&String> = blobs().map(|blob| &blob.id).collect();
            kept.retain(|id, _| used.contains(id));
        }
        if !blobs().all(|blob| kept.contains_key(&blob.id)) {
            return None;
        }
        let state = |SentFile { path, blob }| (path, blob.map(|blob| kept[&blob.id].clone()));
        Some(lists.map(|files| files.into_iter().map(state).collect()))
    }
}
