//! Defines what the maps of one group share: their tiles, and the types of their layers and
//! properties.

use core::fmt::Debug;

use super::cell::Cell;
use super::image::{Pose, SpriteImage};
use super::sprite::{Skin, Sprite};

/// The types that go with a group of maps. Each such group's `Skin` implements this.
pub trait Tileset: Skin + 'static {
    /// The layers that its maps have.
    type Layer: Copy + Debug + Into<u8>;
    /// A tile's properties.
    type Tile: Debug;
    /// An object's class, with its properties.
    type Class: Debug;
    /// A map's own properties.
    type Properties: Debug;

    #[doc(hidden)]
    fn pictures() -> &'static Sprite<Self>;

    /// Returns the animations of the first few tiles. Any later tile shows the frame with its own
    /// number.
    #[doc(hidden)]
    fn animations() -> &'static [Animation<'static>];

    #[doc(hidden)]
    fn tile(number: usize) -> &'static Self::Tile;
}

/// The animation of one tile.
#[derive(Debug)]
pub struct Animation<'a> {
    /// The length of all the steps together.
    pub duration_ms: u32,
    /// For each step, the number of the frame that shows, and for how many milliseconds.
    pub steps: &'a [(u16, u16)],
}

impl Animation<'_> {
    /// Returns the number of the frame that shows after `ms` milliseconds. The animation loops.
    pub fn frame_at(&self, ms: u32) -> usize {
        let mut left = ms % self.duration_ms;
        for &(frame, length) in self.steps {
            match left.checked_sub(length.into()) {
                Some(rest) => left = rest,
                None => return frame.into(),
            }
        }
        0
    }
}

/// Returns the number of the frame that a cell shows after `ms` milliseconds.
#[inline(always)]
pub(super) fn frame_of<S: Tileset>(cell: Cell, ms: u32) -> usize {
    match S::animations().get(cell.tile()) {
        Some(animation) => animation.frame_at(ms),
        None => cell.tile(),
    }
}

/// Returns the image that a cell shows after `ms` milliseconds, with the cell's flips.
#[inline(always)]
pub(super) fn image_of<S: Tileset>(
    cell: Cell,
    ms: u32,
    inks: &[S::Color],
) -> SpriteImage<'_, S::Color> {
    let flips = cell.flips();
    let mut image = S::pictures().frame(frame_of::<S>(cell, ms)).tile_image(inks);
    image.pose = Pose { transposed: flips.transposed, flip_x: flips.x, flip_y: flips.y, scale: 1 };
    image
}
