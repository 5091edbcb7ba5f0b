//! Unpacks an atlas: JSON that says where each frame is in one or more pictures.

mod frame;
mod json;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits::{self, Extent, OutOfMemory};
use gridsprite_model::pixmap::Size;
use gridsprite_model::raster::Raster;
use gridsprite_model::source::{Source, Span, composed};
use gridsprite_model::sprite::Pivot;
use gridsprite_model::text;
use gridsprite_model::transform::truecolor::truecolor;

use self::json::{Direction, Document, FrameTag, Sheet};
use super::decoded::{Image, Tag, Timeline};
use super::fault::Fault;
use super::playback::Playback;
use crate::kind::{Kind, extension};

/// A pivot is a share of its frame, written to six digits, so it can fall this short of its pixel.
const PIVOT_SLACK: f64 = 0.01;
const USUAL_MS: u16 = 100;

pub struct Atlas {
    source: Arc<Source>,
    /// The file's name, without its ending.
    stem: String,
    document: Document,
}

/// A grid could be named so too, but it could hardly start so.
pub fn is_atlas(path: &Path, bytes: &[u8]) -> bool {
    let starts_as_json = |source: Arc<Source>| source.text.trim_start().starts_with(['{', '[']);
    // Invalid bytes do not matter here. Parsing reports them.
    extension(path) == "json" && text::decode_own_format(path, bytes).is_ok_and(starts_as_json)
}

impl Atlas {
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let source = text::decode(path, bytes)?;
        let document = json::parse(&source)?;
        Ok(Self { source, stem: text::stem(path), document })
    }

    /// Lists the paths of its pictures, from its own folder.
    pub fn pictures(&self) -> impl Iterator<Item = &str> {
        self.document.sheets.iter().map(|sheet| sheet.image.as_str())
    }

    /// `open` decodes the picture at one of those paths.
    pub fn unpack(
        &self,
        open: impl Fn(&str) -> Result<Raster, Diagnostic>,
    ) -> Result<Image, Diagnostic> {
        let entries = &self.document.frames;
        let start = self.source.span(0..0);
        if entries.is_empty() {
            return Err(Diagnostic::error(Code::Image, &start, "the atlas has no frames"));
        }
        self.check_tagged_frames()?;
        let no_room = |_: OutOfMemory| limits::no_room(&start);
        let playbacks: Vec<Playback<'_>> = self.document.tags.iter().map(playback).collect();
        let mut extent =
            Extent { frames: playbacks.iter().map(Playback::length).sum(), ..Extent::default() };
        // The frames of a file share one palette or have none, and a palette may lack transparency.
        let is_direct =
            self.document.sheets.len() > 1 || entries.iter().any(json::Entry::is_filled_out);

        let mut frames: Vec<Raster> = Vec::new();
        for on_sheet in entries.chunk_by(|one, next| one.sheet == next.sheet) {
            let sheet = &self.document.sheets[on_sheet[0].sheet];
            let mut picture = open(&sheet.image)?;
            self.check(sheet, on_sheet, picture.size(), &mut extent)?;
            if is_direct {
                picture = Raster::Rgba(truecolor(picture).map_err(no_room)?);
            }
            for entry in on_sheet {
                frames.push(entry.cut(&picture).map_err(no_room)?);
            }
        }

        let is_timed = entries.iter().any(|entry| entry.duration.is_some());
        let lengths = entries.iter().map(|entry| entry.duration.map_or(USUAL_MS, u16::from));
        let timeline = Timeline {
            frame_ms: if is_timed { lengths.collect() } else { Vec::new() },
            tags: Some(playbacks.iter().map(|tag| self.tag(tag)).collect::<Result<_, _>>()?),
            pivots: self.pivots()?,
            named: self.named()?,
        };
        Ok(Image { frames, timeline, layers: None })
    }

    /// Refuses what does not fit a sheet's picture, before anything is allocated for it.
    fn check(
        &self,
        sheet: &Sheet,
        entries: &[json::Entry],
        picture: Size,
        extent: &mut Extent,
    ) -> Result<(), Diagnostic> {
        let stale = |culprit: &str, message: String| {
            Diagnostic::error(Code::Image, &self.place_of(culprit), message)
                .help("the picture may have changed since the atlas was written; export both again")
        };
        let noted = sheet.size.map(|size| Size { width: size.w.into(), height: size.h.into() });
        if let Some(noted) = noted.filter(|noted| *noted != picture) {
            let message =
                format!("the atlas is for a picture of {noted}, and this one is {picture}");
            return Err(stale(&sheet.image, message));
        }
        for entry in entries {
            if let Some(fault) = entry.fault(picture) {
                return Err(stale(&entry.filename, format!("frame {:?} {fault}", entry.filename)));
            }
            extent.add(Extent { sprites: 1, frames: 1, pixels: entry.work() });
        }
        extent.check("the atlas", &self.source.span(0..0))
    }

    /// Aseprite's tags number the frames of its own file. Refuses an export whose list of frames is
    /// not that, which shows only in the names that Aseprite gives them: `hero (cape) 3.aseprite`.
    fn check_tagged_frames(&self) -> Result<(), Diagnostic> {
        let Document { frames, tags, .. } = &self.document;
        if tags.is_empty() {
            return Ok(());
        }
        for (index, pair) in (1..).zip(frames.windows(2)) {
            let (Some((last_title, last_number)), Some((title, number))) =
                (numbered(&pair[0].filename), numbered(&pair[1].filename))
            else {
                continue;
            };
            // Names can also count from the start of each tag.
            let starts_a_tag = || tags.iter().any(|tag| usize::from(tag.from) == index);
            let (cause, cure) = if title == last_title && number.saturating_sub(last_number) > 1 {
                ("some before this one are left out", "without Ignore Empty")
            } else if title != last_title && number <= last_number && !starts_a_tag() {
                ("another layer or file starts here", "one file without Split Layers")
            } else {
                continue;
            };
            let message = format!("the atlas's tags would play the wrong frames, since {cause}");
            return Err(Diagnostic::error(Code::Image, &self.place_of(&pair[1].filename), message)
                .help(format!(
                    "export {cure}, or leave out the tags, or use the `.aseprite` file"
                )));
        }
        Ok(())
    }

    fn tag(&self, playback: &Playback<'_>) -> Result<Tag, Diagnostic> {
        playback.play(self.document.frames.len()).map_err(|fault| match fault {
            Fault::Damaged(cause) => {
                Diagnostic::error(Code::Image, &self.place_of(playback.name), cause)
            }
            _ => limits::no_room(&self.source.span(0..0)),
        })
    }

    /// Each frame by its stem, and then each of TexturePacker's animations.
    fn named(&self) -> Result<Vec<Tag>, Diagnostic> {
        let entries = &self.document.frames;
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
    fn pivots(&self) -> Result<Vec<Option<Pivot>>, Diagnostic> {
        let has_pivot = |slice: &&json::Slice| slice.keys.iter().any(|key| key.pivot.is_some());
        let mut slices = self.document.slices.iter().filter(has_pivot);
        let slice =
            slices.clone().find(|slice| slice.name.eq_ignore_ascii_case("pivot")).or(slices.next());
        let mut keys: Vec<&json::SliceKey> = slice.iter().flat_map(|slice| &slice.keys).collect();
        keys.sort_by_key(|key| key.frame);

        let pivot = |(number, entry): (usize, &json::Entry)| {
            let Size { width, height } = entry.full_size();
            let of_frame = entry
                .pivot
                .or(entry.anchor)
                .map(|share| [share.x * width as f64, share.y * height as f64]);
            let started = &keys[..keys.partition_point(|key| key.frame <= number)];
            let of_slice = started
                .last()
                .and_then(|key| Some([key.bounds.x + key.pivot?.x, key.bounds.y + key.pivot?.y]));
            let Some(place) = of_frame.or(of_slice) else { return Ok(None) };
            match place.map(|distance| i16::try_from((distance + PIVOT_SLACK).floor() as i64)) {
                [Ok(x), Ok(y)] => Ok(Some(Pivot { x, y })),
                _ => {
                    let message = format!(
                        "the pivot of frame {:?} is more than {} pixels from its corner, which is the limit",
                        entry.filename,
                        i16::MAX
                    );
                    Err(Diagnostic::error(Code::Limit, &self.place_of(&entry.filename), message))
                }
            }
        };
        self.document.frames.iter().enumerate().map(pivot).collect()
    }

    /// Finds where a string is first written.
    pub fn place_of(&self, text: &str) -> Span {
        crate::json::place_of(&self.source, text)
    }
}

fn playback(tag: &FrameTag) -> Playback<'_> {
    Playback {
        name: &tag.name,
        frames: tag.from..=tag.to,
        is_reversed: matches!(tag.direction, Direction::Reverse | Direction::PingpongReverse),
        is_ping_pong: matches!(tag.direction, Direction::Pingpong | Direction::PingpongReverse),
        passes: tag.repeat,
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

/// Splits a frame's name, if its stem ends in a space and a number.
fn numbered(name: &str) -> Option<(&str, u16)> {
    let (title, number) = without_ending(name).rsplit_once(' ')?;
    Some((title, number.parse().ok()?))
}
