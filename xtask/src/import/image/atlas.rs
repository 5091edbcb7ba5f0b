//! The JSON of Aseprite or TexturePacker and the picture that it describes in, and its frames out,
//! each upright and at its full size.

mod json;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use self::json::{Document, Entry, FrameTag, Rect};
use super::decoded::{Image, Tag, Timeline};
use super::fault::Fault;
use super::playback::Playback;
use crate::diagnostic::{Code, Diagnostic};
use crate::import::kind::{Kind, extension};
use crate::limits::{self, Extent, OutOfMemory};
use crate::model::pixmap::{Area, Position, Size};
use crate::model::raster::Raster;
use crate::model::sprite::Pivot;
use crate::source::{Source, Span, Spanned, composed};
use crate::text;
use crate::transform::crop::Crop;
use crate::transform::orient::Orient;
use crate::transform::pad::pad;
use crate::transform::truecolor::truecolor;

pub(crate) struct Atlas {
    source: Arc<Source>,
    /// The file's name, without its ending.
    stem: String,
    document: Document,
}

/// A grid could be named so too, but it could hardly start so.
pub(crate) fn is_atlas(path: &Path, bytes: &[u8]) -> bool {
    extension(path) == "json"
        && text::decode(path, bytes)
            .is_ok_and(|source| source.text.trim_start().starts_with(['{', '[']))
}

impl Atlas {
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let source = text::decode(path, bytes)?;
        let document = json::parse(&source)?;
        Ok(Self { source, stem: text::stem(path), document })
    }

    /// The path of its picture, from its own folder.
    pub fn picture(&self) -> Spanned<&str> {
        let path = &self.document.meta.image;
        self.place_of(path).with(path)
    }

    pub fn unpack(&self, picture: Raster) -> Result<Image, Diagnostic> {
        let entries = &self.document.frames.0;
        let playbacks: Vec<Playback<'_>> =
            self.document.meta.frame_tags.iter().map(playback).collect();
        self.check(picture.size(), &playbacks)?;

        let no_room = |_: OutOfMemory| limits::no_room(&self.source.span(0..0));
        // An indexed picture may have no transparent entry to fill a trimmed frame out with.
        let is_trimmed = entries.iter().any(|entry| entry.full_size() != entry.frame.size());
        let picture =
            if is_trimmed { Raster::Rgba(truecolor(picture).map_err(no_room)?) } else { picture };
        let frames: Result<Vec<Raster>, OutOfMemory> =
            entries.iter().map(|entry| frame(entry, &picture)).collect();

        let is_timed = entries.iter().any(|entry| entry.duration.is_some());
        let lengths = entries
            .iter()
            .map(|entry| entry.duration.unwrap_or(100).clamp(1, u16::MAX.into()) as u16);
        let tags: Result<Vec<Tag>, Diagnostic> =
            playbacks.iter().map(|tag| self.tag(tag)).collect();
        let timeline = Timeline {
            frame_ms: if is_timed { lengths.collect() } else { Vec::new() },
            tags: Some(tags?),
            pivots: self.pivots(),
            named: self.named()?,
        };
        Ok(Image { frames: frames.map_err(no_room)?, timeline, layers: None })
    }

    /// Refuses what does not fit, before anything is allocated for it.
    fn check(&self, picture: Size, tags: &[Playback<'_>]) -> Result<(), Diagnostic> {
        let entries = &self.document.frames.0;
        let start = self.source.span(0..0);
        if entries.is_empty() {
            return Err(Diagnostic::error(Code::Image, &start, "the atlas has no frames"));
        }
        let mut extent =
            Extent { frames: tags.iter().map(Playback::length).sum(), ..Extent::default() };
        for entry in entries {
            let name = &entry.filename;
            let full = entry.full_size();
            let fault = if entry.frame.size().area() == 0 {
                "has no pixels".to_owned()
            } else if !entry.in_picture().fits_in(picture) {
                format!(
                    "is {}, which passes the edge of a picture of {picture}",
                    entry.in_picture()
                )
            } else if !entry.in_full_frame().fits_in(full) {
                format!(
                    "is {}, which passes the edge of its `sourceSize` of {full}",
                    entry.in_full_frame()
                )
            } else if full.longer_side() > limits::SIDE {
                format!("is {full}, and the limit is {0} x {0}", limits::SIDE)
            } else {
                extent.add(Extent { sprites: 1, frames: 1, pixels: full.area() as u64 });
                continue;
            };
            return Err(Diagnostic::error(
                Code::Image,
                &self.place_of(name),
                format!("frame {name:?} {fault}"),
            )
            .help("the picture may have changed since the atlas was written; export both again"));
        }
        extent.check("the atlas", &start)
    }

    fn tag(&self, playback: &Playback<'_>) -> Result<Tag, Diagnostic> {
        playback.play(self.document.frames.0.len()).map_err(|fault| match fault {
            Fault::Damaged(cause) => {
                Diagnostic::error(Code::Image, &self.place_of(playback.name), cause)
            }
            _ => limits::no_room(&self.source.span(0..0)),
        })
    }

    /// Each frame by its stem, and then each of TexturePacker's animations.
    fn named(&self) -> Result<Vec<Tag>, Diagnostic> {
        let entries = &self.document.frames.0;
        let paths: Vec<&str> =
            entries.iter().map(|entry| without_ending(&entry.filename)).collect();
        let mut uses: HashMap<String, usize> = HashMap::new();
        for path in &paths {
            *uses.entry(stem(path).to_lowercase()).or_default() += 1;
        }
        let mut named: Vec<Tag> = Vec::new();
        for (number, path) in paths.iter().enumerate() {
            let name = match stem(path) {
                "" => format!("{}-{number}", self.stem),
                // Only their folders tell `hero/1.png` and `orc/1.png` apart.
                stem if uses[&stem.to_lowercase()] > 1 => path.replace(['/', '\\'], "-"),
                stem => stem.to_owned(),
            };
            named.push(Tag { name: composed(name), frames: vec![number] });
        }

        let numbers: HashMap<&str, usize> =
            entries.iter().map(|entry| entry.filename.as_str()).zip(0..).collect();
        for (name, frames) in
            self.document.animations.iter().filter(|(_, frames)| !frames.is_empty())
        {
            let number = |frame: &String| {
                numbers.get(frame.as_str()).copied().ok_or_else(|| {
                    let message = format!(
                        "animation {name:?} has the frame {frame:?}, which the atlas does not"
                    );
                    Diagnostic::error(Code::Image, &self.place_of(name), message)
                })
            };
            let frames = frames.iter().map(number).collect::<Result<Vec<usize>, Diagnostic>>()?;
            named.push(Tag { name: composed(name.replace(['/', '\\'], "-")), frames });
        }
        Ok(named)
    }

    /// TexturePacker gives each frame one, as a share of its size. Aseprite has them in its slices.
    fn pivots(&self) -> Vec<Option<Pivot>> {
        let slices = self
            .document
            .meta
            .slices
            .iter()
            .filter(|slice| slice.keys.iter().any(|key| key.pivot.is_some()));
        let slice = slices
            .clone()
            .find(|slice| slice.name.eq_ignore_ascii_case("pivot"))
            .or(slices.clone().next());
        let mut keys: Vec<&json::SliceKey> = slice.iter().flat_map(|slice| &slice.keys).collect();
        keys.sort_by_key(|key| key.frame);

        let mut pivots: Vec<Option<Pivot>> = Vec::new();
        for (number, entry) in self.document.frames.0.iter().enumerate() {
            let size = entry.full_size();
            let of_frame = entry.pivot.or(entry.anchor).map(|share| Pivot {
                x: (share.x * size.width as f64).floor() as i16,
                y: (share.y * size.height as f64).floor() as i16,
            });
            let started = &keys[..keys.partition_point(|key| key.frame <= number)];
            let of_slice = started.last().and_then(|key| {
                let within = key.pivot?;
                Some(Pivot {
                    x: (key.bounds.x + within.x) as i16,
                    y: (key.bounds.y + within.y) as i16,
                })
            });
            pivots.push(of_frame.or(of_slice));
        }
        pivots
    }

    /// Where a string is first written, or else the start of the file.
    fn place_of(&self, text: &str) -> Span {
        let quoted = serde_json::Value::from(text).to_string();
        let start = self.source.text.find(&quoted);
        self.source.span(start.map_or(0..0, |start| start..start + quoted.len()))
    }
}

impl Rect {
    fn size(&self) -> Size {
        Size { width: self.w.into(), height: self.h.into() }
    }

    fn corner(&self) -> Position {
        Position { x: self.x.into(), y: self.y.into() }
    }
}

impl Entry {
    /// A rotated frame lies a quarter turn clockwise, but its size is given upright.
    fn in_picture(&self) -> Area {
        let size = if self.rotated { self.frame.size().transposed() } else { self.frame.size() };
        Area { corner: self.frame.corner(), size }
    }

    /// Before its transparent edges were trimmed off.
    fn full_size(&self) -> Size {
        match &self.source_size {
            Some(size) if self.is_trimmed() => Size { width: size.w.into(), height: size.h.into() },
            _ => self.frame.size(),
        }
    }

    fn in_full_frame(&self) -> Area {
        let offset = self.sprite_source_size.as_ref().filter(|_| self.is_trimmed());
        offset.map_or(Area::whole(self.frame.size()), |offset| Area {
            corner: offset.corner(),
            size: self.frame.size(),
        })
    }

    /// Some packers leave `trimmed` out. Aseprite's padding makes a frame larger than its source.
    fn is_trimmed(&self) -> bool {
        let is_smaller = |full: &json::Sides| self.frame.w < full.w || self.frame.h < full.h;
        self.source_size.as_ref().is_some_and(is_smaller)
    }
}

fn frame(entry: &Entry, picture: &Raster) -> Result<Raster, OutOfMemory> {
    let mut raster = picture.rearranged(&Crop(entry.in_picture()))?;
    if entry.rotated {
        raster = raster.rearranged(&Orient::ANTICLOCKWISE)?;
    }
    pad(raster, entry.in_full_frame().corner, entry.full_size())
}

fn playback(tag: &FrameTag) -> Playback<'_> {
    Playback {
        name: &tag.name,
        frames: tag.from..=tag.to,
        is_reversed: tag.direction.ends_with("reverse"),
        is_ping_pong: tag.direction.starts_with("pingpong"),
        passes: tag.repeat.as_deref().and_then(|count| count.parse().ok()).unwrap_or(0),
    }
}

/// A frame's name need not be a file's, so only a picture's ending is taken off.
fn without_ending(name: &str) -> &str {
    let is_picture = Kind::promised_by(Path::new(name)).is_some()
        || ["psd", "svg", "tga"].contains(&extension(Path::new(name)).as_str());
    name.rsplit_once('.').filter(|_| is_picture).map_or(name, |(before, _)| before)
}

fn stem(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
