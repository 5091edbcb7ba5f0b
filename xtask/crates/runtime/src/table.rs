//! Where a sprite's frames are. `gen` writes these tables, and keeps them as small as it can.

use super::layout::{Bitmap, FrameLayout};

/// All that describes a frame. Frames that agree in it share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Header {
    pub layout: FrameLayout,
    pub ms: u16,
    pub pivot: (i16, i16),
}

/// Frames with one header, one after another.
#[derive(Clone, Copy, Debug)]
pub struct Strip(pub &'static [u8], pub &'static Header);

/// A frame's strip, and the byte of that strip at which it starts.
#[derive(Debug)]
pub struct Place(pub u16, pub u16);

/// Frames that no one strip can hold: some repeat, are shared, differ or are compressed.
#[derive(Debug)]
pub struct Table {
    pub strips: &'static [Strip],
    pub places: &'static [Place],
    /// How long each frame shows, or nothing if their headers say.
    pub ms: &'static [u16],
}

/// One frame, looked up.
#[derive(PartialEq, Eq)]
pub(super) struct Frame {
    pub bitmap: Bitmap<'static>,
    pub ms: u16,
    pub pivot: (i16, i16),
}

impl Strip {
    #[inline(always)]
    pub(super) const fn count(self) -> usize {
        let Self(bytes, Header { layout, .. }) = self;
        if layout.is_compressed() { 1 } else { bytes.len() / layout.bytes() }
    }

    /// Only the frame with this number.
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
        Frame { bitmap: Bitmap { data, layout: header.layout }, ms: header.ms, pivot: header.pivot }
    }
}

impl Table {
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
