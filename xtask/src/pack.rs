//! Pixel values to bytes, in the layout that [`crate::runtime`] reads or in another [`Layout`].

pub(crate) mod bits;
mod layout;

use std::collections::HashSet;

pub(crate) use bits::BitOrder;
pub(crate) use layout::Layout;

use crate::load::art::Frame;
use crate::load::manifest::FULL_COLOR;
use crate::resolve::{Group, Project, Sprite};
use crate::runtime::Bitmap;

pub(crate) struct PackedGroup<'a> {
    pub group: &'a Group,
    pub sprites: Vec<PackedSprite<'a>>,
}

pub(crate) struct PackedSprite<'a> {
    pub sprite: &'a Sprite,
    pub frames: Vec<PackedFrame>,
}

pub(crate) struct PackedFrame {
    pub data: Vec<u8>,
    width: u16,
    height: u16,
    bpp: u8,
    transparent: bool,
}

/// Packs every group, in order.
pub(crate) fn project(project: &Project) -> Vec<PackedGroup<'_>> {
    project.groups.iter().map(PackedGroup::new).collect()
}

impl<'a> PackedGroup<'a> {
    fn new(group: &'a Group) -> Self {
        let pack = |frame: &Frame| PackedFrame::new(frame, group.bpp, group.transparent);
        let sprites = (group.sprites.iter()).map(|sprite| PackedSprite {
            sprite,
            frames: sprite.frames.iter().map(pack).collect(),
        });
        Self { group, sprites: sprites.collect() }
    }

    pub fn frames(&self) -> impl Iterator<Item = &PackedFrame> {
        self.sprites.iter().flat_map(|sprite| &sprite.frames)
    }

    /// The bytes of bitmap that it takes, with identical frames stored once.
    pub fn bytes(&self) -> usize {
        let distinct: HashSet<&[u8]> = self.frames().map(|frame| &frame.data[..]).collect();
        distinct.iter().map(|data| data.len()).sum()
    }
}

impl PackedFrame {
    /// At full colour, the pixels are followed by a mask if this frame has any that are clear.
    pub fn new(frame: &Frame, bpp: u8, transparent: bool) -> Self {
        let planes = Layout::plain(bpp).pack(frame, &[]);
        let transparent = if bpp == FULL_COLOR { !planes.mask.is_empty() } else { transparent };
        let data = planes.joined();
        // Loading holds both sides to `limits::SIDE`, so they fit.
        let (width, height) = (frame.width as u16, frame.height as u16);
        Self { data, width, height, bpp, transparent }
    }

    pub fn bitmap(&self) -> Bitmap<'_> {
        let Self { width, height, bpp, transparent, .. } = *self;
        Bitmap { data: &self.data, width, height, bpp, transparent }
    }
}

#[cfg(test)]
mod tests;
