//! Lists the frames that an Aseprite tag plays, by its range, direction and repeat count.

use std::ops::RangeInclusive;

use gridsprite_model::limits::try_with_capacity;
use gridsprite_model::source::composed;

use crate::image::error::DecodeError;
use crate::image::reader::Tag;

/// A tag as Aseprite stores it, before its frames are listed.
pub(super) struct Playback<'a> {
    pub name: &'a str,
    pub frames: RangeInclusive<u16>,
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// How many times the range is played, or 0 if it loops.
    pub passes: u16,
}

impl Playback<'_> {
    /// Counts the frames that the tag plays.
    pub fn length(&self) -> u64 {
        let span = self.frames.len() as u64;
        let passes = u64::from(self.passes);
        if !self.bounces() {
            return span * passes.max(1);
        }
        match passes {
            // A loop goes there and back, and stops one frame short of where it began.
            0 => 2 * (span - 1),
            // The frame at each turn is shown only once.
            _ => 1 + passes * (span - 1),
        }
    }

    /// Lists the frames that the tag plays. The caller must check [`Self::length`] against the
    /// limits first.
    pub fn play(&self, frames_in_file: usize) -> Result<Tag, DecodeError> {
        let name = composed(self.name.to_owned());
        if self.frames.is_empty() || usize::from(*self.frames.end()) >= frames_in_file {
            return Err(DecodeError::Damaged(format!(
                "tag {name:?} names frames that it does not have"
            )));
        }
        let mut cycle: Vec<usize> = self.frames.clone().map(usize::from).collect();
        if self.is_reversed {
            cycle.reverse();
        }
        if self.bounces() {
            let way_back: Vec<usize> = cycle[1..cycle.len() - 1].iter().rev().copied().collect();
            cycle.extend(way_back);
        }
        let length = self.length() as usize;
        let mut frames: Vec<usize> = try_with_capacity(length)?;
        frames.extend(cycle.iter().cycle().take(length));
        Ok(Tag { name, frames })
    }

    fn bounces(&self) -> bool {
        self.is_ping_pong && self.frames.len() > 1
    }
}
