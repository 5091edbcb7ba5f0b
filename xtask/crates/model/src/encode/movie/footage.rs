//! Gathers the frames that a movie is made of.

use crate::asset::SpriteGroup;
use crate::encode::recipe::Recipe;
use crate::sprite::{Pixels, Sprite};

#[derive(Hash)]
pub struct Footage<'a> {
    /// Each frame, and how many milliseconds it shows. There is at least one, and all have one size.
    pub frames: Vec<(&'a Pixels, u16)>,
    /// Its pixel format must be indices, coverage, RGB565 or RGB888.
    pub recipe: &'a Recipe<'a>,
    /// Whether the index 0 is transparent.
    pub is_zero_clear: bool,
}

impl<'a> Footage<'a> {
    pub fn of_sprite(group: &SpriteGroup, sprite: &'a Sprite, recipe: &'a Recipe<'a>) -> Self {
        let frames = sprite.frames.iter().map(|frame| (&frame.pixels, frame.ms)).collect();
        Self { frames, recipe, is_zero_clear: group.values.transparent }
    }

    /// Takes one picture, which has no duration.
    pub fn of_still(group: &SpriteGroup, pixels: &'a Pixels, recipe: &'a Recipe<'a>) -> Self {
        Self { frames: vec![(pixels, 0)], recipe, is_zero_clear: group.values.transparent }
    }

    /// Returns the number of pixels in all the frames.
    pub fn area(&self) -> usize {
        self.frames.iter().map(|(pixels, _)| pixels.size().area()).sum()
    }

    /// Returns true if a frame has the same pixels as the one before it.
    pub(super) fn is_repeat(&self, frame: usize) -> bool {
        frame > 0 && self.frames[frame].0 == self.frames[frame - 1].0
    }
}
