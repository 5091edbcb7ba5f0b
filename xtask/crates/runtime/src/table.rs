//! Defines the tables that locate a sprite's frames. The emitter writes them, and keeps them as
//! small as it can.

use super::layout::{Bitmap, FrameLayout};
use super::marks::MarksRef;
use super::needs;

/// Where a frame's sub-palette starts among its skin's inks, or nothing at all if no frame has one.
pub type FirstInk = [u16; needs::SUBPALETTES];

/// Returns the index of the ink that a frame's value 0 has.
#[inline(always)]
pub(super) const fn ink_offset(first_ink: FirstInk) -> usize {
    match first_ink.first() {
        Some(&index) => index as usize,
        None => 0,
    }
}

/// Everything about a frame but its pixels. Frames that agree in all of it share one header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Header {
    /// How the frame's bytes are laid out.
    pub layout: FrameLayout,
    /// How long the frame shows, in milliseconds.
    pub ms: u16,
    /// The pixel by which the frame is placed.
    pub pivot: (i16, i16),
    /// The frame's hit boxes and nine-slice.
    pub marks: MarksRef,
    /// Where the frame's sub-palette starts.
    pub first_ink: FirstInk,
}

/// The bytes of consecutive frames, and the header that they share.
#[derive(Clone, Copy, Debug)]
pub struct Strip(pub &'static [u8], pub &'static Header);

/// Where a frame is: the index of its strip, and the byte of that strip at which it starts.
#[derive(Debug)]
pub struct Place(pub u16, pub u16);

/// Locates frames that do not fit in one strip, because some repeat, are shared with other sprites,
/// have different headers or are compressed.
#[derive(Debug)]
pub struct FrameTable {
    /// The strips that hold the frames.
    pub strips: &'static [Strip],
    /// Where each frame is, in the order in which they play.
    pub places: &'static [Place],
    /// How long each frame shows. This is empty if the headers' durations apply.
    pub ms: &'static [u16],
}

/// One frame's pixels, with what its header and its table say about it.
#[derive(PartialEq, Eq)]
pub(super) struct Frame {
    pub bitmap: Bitmap<'static>,
    pub ms: u16,
    pub pivot: (i16, i16),
    pub marks: MarksRef,
    pub first_ink: FirstInk,
}

impl Strip {
    #[inline(always)]
    pub(super) const fn count(self) -> usize {
        let Self(bytes, Header { layout, .. }) = self;
        if layout.is_compressed() { 1 } else { bytes.len() / layout.bytes() }
    }

    /// Narrows the strip to the frame with this index.
    #[inline(always)]
    pub(super) const fn only(self, index: usize) -> Self {
        self.only_at(index * self.1.layout.bytes())
    }

    #[inline(always)]
    const fn only_at(self, offset: usize) -> Self {
        let Self(bytes, header) = self;
        let (_, rest) = bytes.split_at(offset);
        if header.layout.is_compressed() {
            return Self(rest, header);
        }
        Self(rest.split_at(header.layout.bytes()).0, header)
    }

    #[inline(always)]
    pub(super) const fn first(self) -> Frame {
        let Self(data, header) = self.only_at(0);
        let Header { layout, ms, pivot, marks, first_ink } = *header;
        Frame { bitmap: Bitmap { data, layout }, ms, pivot, marks, first_ink }
    }
}

impl FrameTable {
    #[inline(always)]
    pub(super) const fn frame(&self, index: usize) -> Frame {
        let Place(strip, offset) = self.places[index];
        let mut frame = self.strips[strip as usize].only_at(offset as usize).first();
        if index < self.ms.len() {
            frame.ms = self.ms[index];
        }
        frame
    }
}
