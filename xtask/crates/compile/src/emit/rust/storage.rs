//! Arranges an output's frames in arrays, and builds the smallest tables that find them.
//!
//! Frames that are used by exactly the same sprites share one array, called a chunk. The linker can
//! then drop everything that only an unused sprite needs, and a frame is found by a 16-bit offset,
//! which is half the size of a pointer.

use std::collections::HashMap;

use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite, StoredFrame};
use gridsprite_runtime::layout::{Compression, FrameLayout};
use gridsprite_runtime::table::Place;

use super::marks::{self, FrameMarks};
use crate::emit::target::POINTER_BYTES;

const SLICE_BYTES: usize = 2 * POINTER_BYTES;
/// The size of the runtime's `Strip`. A `Sprite` is no larger.
const STRIP_BYTES: usize = SLICE_BYTES + POINTER_BYTES;
const TABLE_BYTES: usize = 3 * SLICE_BYTES;
/// The size of the runtime's `Header`, if no frame has marks.
const HEADER_BYTES: usize = 14;
/// The size of a `Header` that says where its frame's sub-palette starts.
const SUBPALETTE_HEADER_BYTES: usize = 16;
/// The size of a `Header` that points to its frame's marks. A sub-palette fits in its padding.
const MARKED_HEADER_BYTES: usize = 20;
/// The largest strip number or offset that the runtime's `Place` can hold.
pub(super) const PLACE_MAX: usize = u16::MAX as usize;

pub(super) struct Storage<'a> {
    pub chunks: Vec<Chunk<'a>>,
    pub groups: Vec<GroupStorage>,
}

pub(super) struct Chunk<'a> {
    /// The frame that it starts with.
    pub first: FrameNumber,
    pub frames: Vec<&'a StoredFrame>,
    pub bytes: usize,
}

#[derive(Clone, Copy)]
pub(super) struct FrameNumber {
    pub group: usize,
    pub sprite: usize,
    pub frame: usize,
}

#[derive(Default)]
pub(super) struct GroupStorage {
    /// The distinct headers, each with the first frame that has it.
    pub headers: Vec<(Header, FrameNumber)>,
    pub sprites: Vec<Frames>,
}

/// Everything about a frame but its pixels, as the runtime's `Header` holds it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Header {
    pub layout: FrameLayout,
    pub ms: u16,
    pub pivot: (i16, i16),
    pub marks: FrameMarks,
    pub first_ink: usize,
}

/// Where a sprite's frames are.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Frames {
    /// The frames follow each other from the start of one chunk.
    Strip(StripIndex),
    /// The frames need a table. `places` has a strip's index and an offset for each frame, and `ms`
    /// is empty if they all last equally long.
    Table { strips: Vec<StripIndex>, places: Vec<(usize, usize)>, ms: Vec<u16> },
    /// The sprite has the same table as the one with this index in its group.
    SameAs(usize),
}

/// A strip, as the indices of its chunk and its header.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct StripIndex {
    pub chunk: usize,
    pub header: usize,
}

/// Where the bytes of one distinct frame are stored.
#[derive(Clone, Copy)]
struct BlockLocation {
    chunk: usize,
    offset: usize,
}

impl<'a> Storage<'a> {
    pub fn new(groups: &'a [EncodedGroup<'_>]) -> Self {
        let (chunks, locations) = fill_chunks(groups);
        let groups = groups.iter().enumerate();
        Self {
            groups: groups
                .map(|(number, group)| GroupStorage::new(number, group, &locations))
                .collect(),
            chunks,
        }
    }
}

/// Numbers the blocks so that two get the same number only if exactly the same sprites use them.
/// This is partition refinement.
fn classes(groups: &[EncodedGroup<'_>]) -> Vec<usize> {
    let blocks =
        groups.iter().flat_map(EncodedGroup::frames).filter(|frame| !frame.block.is_repeat);
    let mut classes: Vec<usize> = vec![0; blocks.count()];
    let mut count = 1;
    // Each sprite splits every class in two: the blocks that it uses, and the rest.
    for sprite in groups.iter().flat_map(|group| &group.sprites) {
        let first_new = count;
        let mut split_off: HashMap<usize, usize> = HashMap::new();
        for frame in &sprite.frames {
            let class = &mut classes[frame.block.number];
            if *class < first_new {
                *class = *split_off.entry(*class).or_insert(count);
                count = first_new + split_off.len();
            }
        }
    }
    classes
}

/// Puts every block in a chunk of its class. Returns the chunks, and the location of each block.
fn fill_chunks<'a>(groups: &'a [EncodedGroup<'_>]) -> (Vec<Chunk<'a>>, Vec<BlockLocation>) {
    let classes = classes(groups);
    let mut chunks: Vec<Chunk<'a>> = Vec::new();
    let mut locations: Vec<BlockLocation> = Vec::with_capacity(classes.len());
    let mut latest_of_class: HashMap<usize, usize> = HashMap::new();
    for (group, encoded) in groups.iter().enumerate() {
        for (sprite, version) in encoded.sprites.iter().enumerate() {
            let frames = version.frames.iter().enumerate();
            for (frame, stored) in frames.filter(|(_, stored)| !stored.block.is_repeat) {
                let class = classes[stored.block.number];
                let latest = latest_of_class.entry(class).or_insert(chunks.len());
                if chunks.get(*latest).is_none_or(|chunk| chunk.bytes > PLACE_MAX) {
                    *latest = chunks.len();
                    let first = FrameNumber { group, sprite, frame };
                    chunks.push(Chunk { first, frames: Vec::new(), bytes: 0 });
                }
                let chunk = &mut chunks[*latest];
                locations.push(BlockLocation { chunk: *latest, offset: chunk.bytes });
                chunk.frames.push(stored);
                chunk.bytes += stored.data.bytes.len();
            }
        }
    }
    (chunks, locations)
}

impl GroupStorage {
    fn new(group: usize, encoded: &EncodedGroup<'_>, locations: &[BlockLocation]) -> Self {
        let mut storage = Self::default();
        let mut header_numbers: HashMap<Header, usize> = HashMap::new();
        let mut tables: HashMap<Frames, usize> = HashMap::new();
        for (sprite, version) in encoded.sprites.iter().enumerate() {
            let mut located: Vec<(StripIndex, usize)> = Vec::new();
            for (frame, stored) in version.frames.iter().enumerate() {
                let header = header(encoded, version, frame);
                let number = *header_numbers.entry(header.clone()).or_insert(storage.headers.len());
                if number == storage.headers.len() {
                    storage.headers.push((header, FrameNumber { group, sprite, frame }));
                }
                let BlockLocation { chunk, offset } = locations[stored.block.number];
                located.push((StripIndex { chunk, header: number }, offset));
            }
            let mut frames = Frames::new(&version.frames, &located);
            if matches!(frames, Frames::Table { .. }) {
                let first = *tables.entry(frames.clone()).or_insert(sprite);
                if first != sprite {
                    frames = Frames::SameAs(first);
                }
            }
            storage.sprites.push(frames);
        }
        storage
    }

    /// Returns the bytes that each sprite takes, apart from its chunks. A shared header counts for
    /// the first sprite that has it.
    pub fn table_bytes(&self, header_bytes: usize) -> Vec<usize> {
        let mut bytes: Vec<usize> = self.sprites.iter().map(Frames::bytes).collect();
        for (header, first) in &self.headers {
            bytes[first.sprite] += header_bytes + header.marks.bytes();
        }
        bytes
    }
}

/// Returns the size of the runtime's `Header` in an output with these groups.
pub(super) fn header_bytes(groups: &[EncodedGroup<'_>]) -> usize {
    if marks::are_any(groups) {
        MARKED_HEADER_BYTES
    } else if groups.iter().any(|group| group.packed.is_some()) {
        SUBPALETTE_HEADER_BYTES
    } else {
        HEADER_BYTES
    }
}

/// Returns a frame's header. It has the duration of the sprite's first frame, so that uneven
/// durations, which go in the table, add no headers.
fn header(group: &EncodedGroup<'_>, version: &EncodedSprite<'_>, frame: usize) -> Header {
    let stored = &version.frames[frame];
    let has_clear = version.sprite.frames[frame].pixels.has_clear(group.is_zero_clear());
    let pivot = stored.pivot.unwrap_or_default();
    Header {
        layout: stored.data.bitmap(group.encoding, has_clear).layout,
        ms: version.frames[0].ms,
        pivot: (pivot.x, pivot.y),
        marks: FrameMarks::of(&version.sprite.frames[frame]),
        first_ink: group.first_ink(stored),
    }
}

impl Frames {
    /// Chooses between a strip and a table. `located` has each frame's strip and offset.
    fn new(frames: &[StoredFrame], located: &[(StripIndex, usize)]) -> Self {
        let first = &frames[0];
        let is_even = frames.iter().all(|frame| frame.ms == first.ms);
        let has_fixed_length = frames.len() == 1 || first.data.compression() == Compression::None;
        let (strip, _) = located[0];
        let one_after_another =
            (0..frames.len()).map(|index| (strip, index * first.data.bytes.len()));
        if is_even && has_fixed_length && located.iter().copied().eq(one_after_another) {
            return Self::Strip(strip);
        }

        let mut strips: Vec<StripIndex> = Vec::new();
        let mut numbers: HashMap<StripIndex, usize> = HashMap::new();
        let mut places: Vec<(usize, usize)> = Vec::new();
        for &(strip, offset) in located {
            let number = *numbers.entry(strip).or_insert(strips.len());
            if number == strips.len() {
                strips.push(strip);
            }
            places.push((number, offset));
        }
        let ms = if is_even { Vec::new() } else { frames.iter().map(|frame| frame.ms).collect() };
        Self::Table { strips, places, ms }
    }

    fn bytes(&self) -> usize {
        let Self::Table { strips, places, ms } = self else { return STRIP_BYTES };
        let frames = size_of::<Place>() * places.len() + size_of::<u16>() * ms.len();
        STRIP_BYTES + TABLE_BYTES + STRIP_BYTES * strips.len() + frames
    }
}
