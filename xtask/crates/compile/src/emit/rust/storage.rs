//! An output's groups in, and the smallest tables that find their frames out.
//!
//! Frames that just the same sprites use share one array, a chunk. So the linker can drop all that
//! an unused sprite alone needs, and a frame is found by an offset, which is half a pointer.

use std::collections::HashMap;

use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite, StoredFrame};
use gridsprite_runtime::layout::Compression;
use gridsprite_runtime::table::{Header, Place};

use crate::emit::target::POINTER_BYTES;

const SLICE_BYTES: usize = 2 * POINTER_BYTES;
/// The runtime's `Strip`. A `Sprite` is no larger.
const STRIP_BYTES: usize = SLICE_BYTES + POINTER_BYTES;
const TABLE_BYTES: usize = 3 * SLICE_BYTES;
/// A `Place` holds a strip's number and an offset in 16 bits each.
pub(super) const LARGEST_IN_PLACE: usize = u16::MAX as usize;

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
    /// Each with the first frame that has it.
    pub headers: Vec<(Header, FrameNumber)>,
    pub sprites: Vec<Frames>,
}

/// Where a sprite's frames are.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Frames {
    Strip(Strip),
    /// `places` has a strip's number and an offset for each frame. `ms` is empty if they are equal.
    Table {
        strips: Vec<Strip>,
        places: Vec<(usize, usize)>,
        ms: Vec<u16>,
    },
    /// The table of the group's sprite with this number.
    SameAs(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Strip {
    pub chunk: usize,
    pub header: usize,
}

/// Where a block is.
#[derive(Clone, Copy)]
struct Home {
    chunk: usize,
    offset: usize,
}

impl<'a> Storage<'a> {
    pub fn new(groups: &'a [EncodedGroup<'_>]) -> Self {
        let (chunks, homes) = fill_chunks(groups);
        let groups = groups.iter().enumerate();
        Self {
            groups: groups
                .map(|(number, group)| GroupStorage::new(number, group, &homes))
                .collect(),
            chunks,
        }
    }
}

/// Gives each block a number that it shares with the blocks of just the same sprites.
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

/// Also gives each block's home.
fn fill_chunks<'a>(groups: &'a [EncodedGroup<'_>]) -> (Vec<Chunk<'a>>, Vec<Home>) {
    let classes = classes(groups);
    let mut chunks: Vec<Chunk<'a>> = Vec::new();
    let mut homes: Vec<Home> = Vec::with_capacity(classes.len());
    let mut latest_of_class: HashMap<usize, usize> = HashMap::new();
    for (group, encoded) in groups.iter().enumerate() {
        for (sprite, version) in encoded.sprites.iter().enumerate() {
            let frames = version.frames.iter().enumerate();
            for (frame, stored) in frames.filter(|(_, stored)| !stored.block.is_repeat) {
                let class = classes[stored.block.number];
                let latest = latest_of_class.entry(class).or_insert(chunks.len());
                if chunks.get(*latest).is_none_or(|chunk| chunk.bytes > LARGEST_IN_PLACE) {
                    *latest = chunks.len();
                    let first = FrameNumber { group, sprite, frame };
                    chunks.push(Chunk { first, frames: Vec::new(), bytes: 0 });
                }
                let chunk = &mut chunks[*latest];
                homes.push(Home { chunk: *latest, offset: chunk.bytes });
                chunk.frames.push(stored);
                chunk.bytes += stored.data.bytes.len();
            }
        }
    }
    (chunks, homes)
}

impl GroupStorage {
    fn new(group: usize, encoded: &EncodedGroup<'_>, homes: &[Home]) -> Self {
        let mut storage = Self::default();
        let mut header_numbers: HashMap<Header, usize> = HashMap::new();
        let mut tables: HashMap<Frames, usize> = HashMap::new();
        for (sprite, version) in encoded.sprites.iter().enumerate() {
            let mut located: Vec<(Strip, usize)> = Vec::new();
            for (frame, stored) in version.frames.iter().enumerate() {
                let header = header(encoded, version, frame);
                let number = *header_numbers.entry(header).or_insert(storage.headers.len());
                if number == storage.headers.len() {
                    storage.headers.push((header, FrameNumber { group, sprite, frame }));
                }
                let Home { chunk, offset } = homes[stored.block.number];
                located.push((Strip { chunk, header: number }, offset));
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

    /// What each sprite takes, besides its chunks. A header counts for the first that has it.
    pub fn table_bytes(&self) -> Vec<usize> {
        let mut bytes: Vec<usize> = self.sprites.iter().map(Frames::bytes).collect();
        for (_, first) in &self.headers {
            bytes[first.sprite] += size_of::<Header>();
        }
        bytes
    }
}

/// All of a sprite's headers have its first frame's length, so that uneven ones add no more.
fn header(group: &EncodedGroup<'_>, version: &EncodedSprite<'_>, frame: usize) -> Header {
    let stored = &version.frames[frame];
    let has_clear = version.sprite.frames[frame].pixels.has_clear(group.group.values.transparent);
    let pivot = stored.pivot.unwrap_or_default();
    Header {
        layout: stored.data.bitmap(group.encoding, has_clear).layout,
        ms: version.frames[0].ms,
        pivot: (pivot.x, pivot.y),
    }
}

impl Frames {
    /// `located` has each frame's strip and offset.
    fn new(frames: &[StoredFrame], located: &[(Strip, usize)]) -> Self {
        let first = &frames[0];
        let is_even = frames.iter().all(|frame| frame.ms == first.ms);
        let can_be_counted = frames.len() == 1 || first.data.compression() == Compression::None;
        let (strip, _) = located[0];
        let one_after_another =
            (0..frames.len()).map(|index| (strip, index * first.data.bytes.len()));
        if is_even && can_be_counted && located.iter().copied().eq(one_after_another) {
            return Self::Strip(strip);
        }

        let mut strips: Vec<Strip> = Vec::new();
        let mut numbers: HashMap<Strip, usize> = HashMap::new();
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
