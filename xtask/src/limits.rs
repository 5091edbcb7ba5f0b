//! The sizes past which input is refused, before the memory for it is allocated.

pub(crate) const FILE_BYTES: u64 = 64 << 20;
/// Pixels along either side of a frame.
pub(crate) const SIDE: usize = 8192;
/// Pixels in a whole project, or in one rendered picture.
pub(crate) const PIXELS: u64 = 256_000_000;
pub(crate) const SPRITES: usize = 100_000;
pub(crate) const SLOTS: usize = 256;
