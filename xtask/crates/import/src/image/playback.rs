//! Lists the frames that an Aseprite tag plays, by its range, direction and repeat count.

use std::ops::RangeInclusive;

use gridsprite_model::limits::try_with_capacity;
use gridsprite_model::source::composed;

use crate::image::decoded::Tag;
use crate::image::fault::Fault;

pub(super) struct Playback<'a> {
    pub name: &'a str,
    pub frames: RangeInclusive<u16>,
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// 0 if it loops.
    pub passes: u16,
}

impl Playback<'_> {
    /// How many frames it plays.
    pub fn length(&self) -> u64 {
        let span = self.frames.len() as u64;
        let passes = u64::from(self.passes);
        if !self.turns_round() {
            return span * passes.max(1);
        }
        match passes {
            // With no count it loops, so it stops just short of where it began.
            0 => 2 * (span - 1),
            // The frame on which it turns shows only once.
            _ => 1 + passes * (span - 1),
        }
    }

    /// Its length must have been checked against the limits.
    pub fn play(&self, frames_in_file: usize) -> Result<Tag, Fault> {
        let name = composed(self.name.to_owned());
        if self.frames.is_empty() || usize::from(*self.frames.end()) >= frames_in_file {
            return Err(Fault::Damaged(format!("tag {name:?} names frames that it does not have")));
        }
        let mut cycle: Vec<usize> = self.frames.clone().map(usize::from).collect();
        if self.is_reversed {
            cycle.reverse();
        }
        if self.turns_round() {
            let way_back: Vec<usize> = cycle[1..cycle.len() - 1].iter().rev().copied().collect();
            cycle.extend(way_back);
        }
        let length = self.length() as usize;
        let mut frames: Vec<usize> = try_with_capacity(length)?;
        frames.extend(cycle.iter().cycle().take(length));
        Ok(Tag { name, frames })
    }

    fn turns_round(&self) -> bool {
        self.is_ping_pong && self.frames.len() > 1
    }
}
