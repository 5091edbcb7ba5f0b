//! Prepares the statics of each group's module: its sprites, their headers and their bytes.

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_model::name::Name;

use super::marks::HitBoxes;
use super::names::{constants, sprite_doc};
use super::storage::{Chunk, FrameNumber, Frames, Header, PLACE_MAX, Storage, StripIndex};
use crate::emit::listing::{Listing, inline};

const PLACES_PER_LINE: usize = 8;
const LENGTHS_PER_LINE: usize = 16;

#[derive(Default)]
pub(super) struct Statics<'a> {
    pub sprites: Vec<SpriteItem>,
    pub headers: Vec<HeaderItem>,
    pub chunks: Vec<ChunkItem<'a>>,
}

pub(super) struct HeaderItem {
    pub name: String,
    pub header: Header,
    /// The expression for its marks.
    pub marks: String,
}

pub(super) struct SpriteItem {
    pub identifier: String,
    pub doc: Vec<String>,
    pub value: Initializer,
}

/// The expression that a sprite's static is set to. A strip is held as the text of its two
/// arguments, and each list as its lines.
pub(super) enum Initializer {
    Strip(String),
    Table { strips: Vec<String>, places: Vec<String>, ms: Vec<String> },
    SameAs(String),
}

pub(super) struct ChunkItem<'a> {
    pub identifier: String,
    pub bytes: usize,
    /// Each frame's pixels and mask.
    pub frames: Vec<[Listing<'a>; 2]>,
}

/// Returns the statics of each group. `modules` has the name of each group's module.
pub(super) fn of_groups<'a>(
    groups: &'a [EncodedGroup<'a>],
    modules: &[String],
    hit_boxes: &HitBoxes,
    diagnostics: &mut Diagnostics,
) -> Vec<Statics<'a>> {
    let storage = Storage::new(groups);
    let mut sprites: Vec<Vec<String>> = Vec::new();
    for encoded in groups {
        sprites.push(constants(encoded.sprites.iter().map(|each| &each.sprite.name), diagnostics));
    }
    let names = Names { storage: &storage, modules, sprites };

    let mut all: Vec<Statics<'a>> = Vec::new();
    for (group, (encoded, stored)) in groups.iter().zip(&storage.groups).enumerate() {
        let mut statics = Statics::default();
        for (number, (version, frames)) in encoded.sprites.iter().zip(&stored.sprites).enumerate() {
            diagnostics.ok(check_strips(&version.sprite.name, frames));
            // The doc comment shows the group's own values, and not the slots of a sub-palette.
            let source = &encoded.group.sprites[number];
            statics.sprites.push(SpriteItem {
                identifier: names.sprites[group][number].clone(),
                doc: sprite_doc(source, encoded.group),
                value: names.value(group, frames),
            });
        }
        statics.headers.extend(stored.headers.iter().map(|(header, first)| HeaderItem {
            name: names.frame(*first),
            header: header.clone(),
            marks: hit_boxes.expression(&header.marks),
        }));
        all.push(statics);
    }
    for Chunk { first, frames, bytes } in &storage.chunks {
        let encoding = groups[first.group].encoding;
        let frames = frames.iter().map(|frame| {
            let planes =
                [Listing::pixels(&frame.data, encoding), Listing::alpha(&frame.data, encoding)];
            planes.map(|plane| plane.indented(12))
        });
        let item =
            ChunkItem { identifier: names.frame(*first), bytes: *bytes, frames: frames.collect() };
        all[first.group].chunks.push(item);
    }
    all
}

fn check_strips(sprite: &Name, frames: &Frames) -> Result<(), Diagnostic> {
    match frames {
        Frames::Table { strips, .. } if strips.len() > PLACE_MAX => {
            let message = format!(
                "`{sprite}` has more than {PLACE_MAX} kinds of frame, which is the limit in Rust"
            );
            Err(Diagnostic::error(Code::Limit, &sprite.span, message).help(
                "each size, pivot and hit box makes a kind, as does sharing with other sprites; split it",
            ))
        }
        _ => Ok(()),
    }
}

struct Names<'a> {
    storage: &'a Storage<'a>,
    modules: &'a [String],
    /// The identifiers of the sprites, indexed `[group][sprite]`.
    sprites: Vec<Vec<String>>,
}

impl Names<'_> {
    /// Returns the identifier of a frame, which also names the chunk or the header that the frame
    /// is the first to use.
    fn frame(&self, number: FrameNumber) -> String {
        format!("{}_{}", self.sprites[number.group][number.sprite], number.frame)
    }

    fn strip(&self, group: usize, strip: StripIndex) -> String {
        let first = self.storage.chunks[strip.chunk].first;
        let module = if first.group == group {
            String::new()
        } else {
            format!("super::{}::", self.modules[first.group])
        };
        let (_, header) = self.storage.groups[group].headers[strip.header];
        format!("&{module}bitmaps::{}, &headers::{}", self.frame(first), self.frame(header))
    }

    fn value(&self, group: usize, frames: &Frames) -> Initializer {
        match frames {
            Frames::Strip(strip) => Initializer::Strip(self.strip(group, *strip)),
            Frames::SameAs(sprite) => Initializer::SameAs(self.sprites[group][*sprite].clone()),
            Frames::Table { strips, places, ms } => {
                let place = |(strip, offset): &(usize, usize)| format!("Place({strip}, {offset})");
                Initializer::Table {
                    strips: strips.iter().map(|&strip| self.strip(group, strip)).collect(),
                    places: places
                        .chunks(PLACES_PER_LINE)
                        .map(|line| inline(line.iter().map(place)))
                        .collect(),
                    ms: ms.chunks(LENGTHS_PER_LINE).map(inline).collect(),
                }
            }
        }
    }
}
