//! An atlas's JSON, as Aseprite and TexturePacker write it. Keys that change no pixel are ignored.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use crate::diagnostic::{Code, Diagnostic};
use crate::import::json;
use crate::source::Source;

#[derive(Deserialize)]
#[serde(expecting = "an object with `frames` and `meta`")]
pub(super) struct Document {
    pub frames: Entries,
    pub meta: Meta,
    /// The names of each one's frames.
    #[serde(default)]
    pub animations: BTreeMap<String, Vec<String>>,
}

/// In the order written, by which tags number them.
pub(super) struct Entries(pub Vec<Entry>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entry {
    #[serde(default)]
    pub filename: String,
    pub frame: Rect,
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Rect>,
    pub source_size: Option<Sides>,
    pub duration: Option<u32>,
    pub pivot: Option<Point>,
    pub anchor: Option<Point>,
}

#[derive(Deserialize)]
pub(super) struct Rect {
    pub x: u16,
    pub y: u16,
    pub w: u16,
    pub h: u16,
}

#[derive(Deserialize)]
pub(super) struct Sides {
    pub w: u16,
    pub h: u16,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meta {
    pub image: String,
    #[serde(default)]
    pub frame_tags: Vec<FrameTag>,
    #[serde(default)]
    pub slices: Vec<Slice>,
}

#[derive(Deserialize)]
pub(super) struct FrameTag {
    pub name: String,
    pub from: u16,
    pub to: u16,
    #[serde(default)]
    pub direction: String,
    /// Aseprite writes this number as a string.
    pub repeat: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
pub(super) struct SliceKey {
    pub frame: usize,
    pub bounds: Point,
    pub pivot: Option<Point>,
}

pub(super) fn parse(source: &Arc<Source>) -> Result<Document, Diagnostic> {
    serde_json::from_str(&source.text).map_err(|error| {
        let (span, cause) = json::locate(source, &error);
        let code = if error.is_data() { Code::Image } else { Code::Syntax };
        Diagnostic::error(code, &span, format!("cannot read this as an atlas: {cause}"))
            .help("export it as JSON, hash or array, from Aseprite or TexturePacker; `\"!pattern\"` leaves other files out")
    })
}

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntriesVisitor)
    }
}

struct EntriesVisitor;

impl<'de> Visitor<'de> for EntriesVisitor {
    type Value = Entries;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Entries, A::Error> {
        let entries = std::iter::from_fn(|| array.next_element().transpose());
        entries.collect::<Result<_, _>>().map(Entries)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Entries, A::Error> {
        let mut entries: Vec<Entry> = Vec::new();
        while let Some((filename, entry)) = hash.next_entry::<String, Entry>()? {
            entries.push(Entry { filename, ..entry });
        }
        Ok(Entries(entries))
    }
}
