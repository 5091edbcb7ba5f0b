//! An atlas's JSON, as Aseprite writes it, and TexturePacker for itself, Phaser and PixiJS.
//!
//! Each object collects the keys that are not its fields. Any of those that is not listed here as
//! changing no frame is an error.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::Source;
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::json;

/// These name the packer, and describe a picture that is read as it is. The other sheets of a
/// multipack are atlases of their own, and the picture has Aseprite's layers merged.
const OF_SHEETS: &str = "app version smartupdate format scale normalMap related_multi_packs layers";
/// These say how an engine may stretch a frame. A sprite is drawn at its own size. `vertices`
/// repeats `verticesUV` in the frame's own pixels.
const OF_FRAMES: &str = "borders scale9Borders scale9Enabled vertices";
/// These are an artist's notes on a tag or a slice.
const NOTES: &str = "color data properties";
/// This says how an engine may stretch a slice.
const OF_SLICE_KEYS: &str = "center";

type Rest = BTreeMap<String, IgnoredAny>;

#[derive(Deserialize)]
#[serde(expecting = "an object with `frames` and `meta`")]
struct Root {
    frames: Option<Entries>,
    #[serde(default)]
    meta: Meta,
    /// Phaser 3 has these in place of `frames`.
    textures: Option<Vec<Texture>>,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(flatten)]
    rest: Rest,
}

pub(super) struct Document {
    pub sheets: Vec<Sheet>,
    /// In the order written, by which tags number them.
    pub frames: Vec<Entry>,
    pub tags: Vec<FrameTag>,
    pub slices: Vec<Slice>,
    /// The names of each one's frames.
    pub animations: BTreeMap<String, Vec<String>>,
}

pub(super) struct Sheet {
    pub image: String,
    pub size: Option<Sides>,
}

#[derive(Deserialize)]
struct Texture {
    image: String,
    size: Option<Sides>,
    frames: Entries,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    size: Option<Sides>,
    frame_tags: Vec<FrameTag>,
    slices: Vec<Slice>,
    #[serde(flatten)]
    rest: Rest,
}

struct Entries(Vec<Entry>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entry {
    /// The number of the sheet that it is on.
    #[serde(skip)]
    pub sheet: usize,
    #[serde(default)]
    pub filename: String,
    pub frame: Rect,
    #[serde(default)]
    pub rotated: bool,
    pub trimmed: Option<bool>,
    pub sprite_source_size: Option<Trim>,
    pub source_size: Option<Sides>,
    pub duration: Option<std::num::NonZeroU16>,
    pub pivot: Option<Point>,
    pub anchor: Option<Point>,
    /// With polygon packing, the corners of its mesh on the sheet, and each triangle's three.
    #[serde(default, rename = "verticesUV")]
    pub corners: Vec<[f64; 2]>,
    #[serde(default)]
    pub triangles: Vec<[usize; 3]>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rect {
    pub x: u16,
    pub y: u16,
    pub w: u16,
    pub h: u16,
}

/// The part of the source that was packed. PixiJS needs only its corner.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Trim {
    pub x: u16,
    pub y: u16,
    pub w: Option<u16>,
    pub h: Option<u16>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sides {
    pub w: u16,
    pub h: u16,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub(super) struct FrameTag {
    pub name: String,
    pub from: u16,
    pub to: u16,
    #[serde(default)]
    pub direction: Direction,
    #[serde(default, deserialize_with = "number_in_string")]
    pub repeat: u16,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub name: String,
    pub keys: Vec<SliceKey>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Deserialize)]
pub(super) struct SliceKey {
    pub frame: usize,
    pub bounds: Bounds,
    pub pivot: Option<Point>,
    #[serde(flatten)]
    rest: Rest,
}

/// A pivot counts from a slice's corner, whatever its size.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Bounds {
    pub x: f64,
    pub y: f64,
    #[serde(rename = "w")]
    _width: Option<IgnoredAny>,
    #[serde(rename = "h")]
    _height: Option<IgnoredAny>,
}

pub(super) fn parse(source: &Arc<Source>) -> Result<Document, Diagnostic> {
    let unreadable = |code: Code, span, cause: &str| {
        Diagnostic::error(code, &span, format!("cannot read this as an atlas: {cause}"))
            .help("export it as JSON from Aseprite or TexturePacker; `\"!pattern\"` leaves other files out")
    };
    let root: Root = serde_json::from_str(&source.text).map_err(|error| {
        let (span, cause) = json::locate(source, &error);
        unreadable(if error.is_data() { Code::Image } else { Code::Syntax }, span, &cause)
    })?;
    let unknown = root.unknown_key().cloned();
    let document =
        root.into_document().map_err(|cause| unreadable(Code::Image, source.span(0..0), cause))?;
    let Some(key) = unknown else { return Ok(document) };
    let message = format!("gridsprite does not know what {key:?} changes in this part of an atlas");
    Err(Diagnostic::error(Code::Image, &json::place_of(source, &key), message).help(
        "export it without the setting that writes this, or remove it if it changes no frame",
    ))
}

impl Root {
    fn unknown_key(&self) -> Option<&String> {
        let textures = self.textures.iter().flatten();
        let lists = self.frames.iter().chain(textures.clone().map(|texture| &texture.frames));
        let slices = self.meta.slices.iter();
        let mut objects = [(&self.rest, ""), (&self.meta.rest, OF_SHEETS)]
            .into_iter()
            .chain(textures.map(|texture| (&texture.rest, OF_SHEETS)))
            .chain(lists.flat_map(|list| &list.0).map(|entry| (&entry.rest, OF_FRAMES)))
            .chain(self.meta.frame_tags.iter().map(|tag| (&tag.rest, NOTES)))
            .chain(slices.clone().map(|slice| (&slice.rest, NOTES)))
            .chain(slices.flat_map(|slice| &slice.keys).map(|key| (&key.rest, OF_SLICE_KEYS)));
        objects.find_map(|(rest, known)| {
            rest.keys().find(|key| !known.split_whitespace().any(|each| each == *key))
        })
    }

    fn into_document(self) -> Result<Document, &'static str> {
        let Meta { image, size, frame_tags: tags, slices, .. } = self.meta;
        let textures = match (self.frames, self.textures) {
            (None, Some(textures)) => textures,
            (Some(frames), None) => {
                let image = image.ok_or("it has no `meta.image`, which names its picture")?;
                vec![Texture { image, size, frames, rest: Rest::new() }]
            }
            (None, None) => return Err("missing field `frames`"),
            (Some(_), Some(_)) => return Err("it has both `frames` and `textures`"),
        };
        let mut document = Document {
            sheets: Vec::new(),
            frames: Vec::new(),
            tags,
            slices,
            animations: self.animations,
        };
        for (sheet, Texture { image, size, frames, .. }) in textures.into_iter().enumerate() {
            document.sheets.push(Sheet { image, size });
            document.frames.extend(frames.0.into_iter().map(|entry| Entry { sheet, ..entry }));
        }
        Ok(document)
    }
}

/// Aseprite writes how often a tag repeats as a string.
fn number_in_string<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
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
