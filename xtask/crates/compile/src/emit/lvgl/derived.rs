//! Encodes the images that LVGL needs besides a sprite's own frames.
//!
//! LVGL cannot mirror an image, so each flip of a tile that the maps use is stored. And it takes a
//! call to draw each repeat of a nine-slice's middle, so a small middle is stored repeated.

use std::collections::BTreeSet;

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::encode::compress::compress_for;
use gridsprite_model::encode::frame::EncodedFrame;
use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite};
use gridsprite_model::encode::movie::Footage;
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::map::Maps;
use gridsprite_model::pixmap::Size;
use gridsprite_model::slices::NineSliced;
use gridsprite_model::sprite::{Frame, Pixels};
use gridsprite_model::transform::geometry::Orient;
use gridsprite_runtime::cell::Cell;

use super::decoding;
use crate::emit::context::OutputContext;

/// The middle of a nine-slice is repeated until it has this many pixels each way.
const LEAST_MIDDLE: usize = 16;

pub(super) struct DerivedImage {
    /// What its name ends in.
    pub suffix: String,
    /// The number of the frame that it was made from.
    pub source: usize,
    pub frame: EncodedFrame,
}

/// Lists the frames that the maps show flipped, in the runtime's order. Each comes with a cell of
/// the first tile, which holds the flips.
pub(super) fn flipped_frames(maps: &Maps) -> BTreeSet<(usize, Cell)> {
    let mut frames = BTreeSet::new();
    for cell in maps.flipped_cells() {
        let steps = &maps.tiles[cell.tile()].frames;
        frames.extend(
            steps.iter().filter_map(|&(frame, _)| Some((frame, Cell::new(0, cell.flips())?))),
        );
    }
    frames
}

/// Says how a frame of a nine-slice is stored for drawing at any size.
pub(super) fn widened(frame: &Frame) -> NineSliced {
    let insets = frame.nine_slice.unwrap_or_default();
    let widen = |length: usize, corners: u16| {
        let corners = usize::from(corners);
        corners + LEAST_MIDDLE.next_multiple_of(length - corners)
    };
    let Size { width, height } = frame.size();
    let width = widen(width, insets.left + insets.right);
    NineSliced { insets, size: Size { width, height: widen(height, insets.top + insets.bottom) } }
}

/// Encodes the further images of each version of each of a group's sprites.
pub(super) fn images(
    context: &OutputContext<'_>,
    encoded: &EncodedGroup<'_>,
) -> Result<Vec<Vec<DerivedImage>>, Diagnostic> {
    let flipped = encoded.group.maps.as_deref().map(flipped_frames).unwrap_or_default();
    let of_version = |version: &EncodedSprite<'_>| -> Result<Vec<DerivedImage>, OutOfMemory> {
        let frames = &version.sprite.frames;
        let mut images: Vec<DerivedImage> = Vec::new();
        let mut add = |suffix: String, source: usize, pixels: Pixels| {
            let mut frame = EncodedFrame::new(&pixels, &version.recipe)?;
            let container = decoding::container(context).filter(|_| encoded.has_streams());
            if let Some(container) = container {
                let footage = Footage::of_still(encoded.group, &pixels, &version.recipe);
                frame = compress_for(&frame, &footage, encoded.compress, container)?;
            }
            images.push(DerivedImage { suffix, source, frame });
            Ok(())
        };
        for &(source, cell) in &flipped {
            let flips = cell.flips();
            let letters = [(flips.transposed, 't'), (flips.x, 'x'), (flips.y, 'y')];
            let letters = String::from_iter(letters.iter().filter(|it| it.0).map(|it| it.1));
            let pixels = frames[source].pixels.rearranged(&Orient::from(flips))?;
            add(format!("flip_{letters}"), source, pixels)?;
        }
        // Only the header can draw a nine-slice.
        if version.sprite.is_nine_slice() && context.writes_support_files() {
            for (source, frame) in frames.iter().enumerate() {
                let sliced = widened(frame);
                if sliced.size != frame.size() {
                    add("widened".to_owned(), source, frame.pixels.rearranged(&sliced)?)?;
                }
            }
        }
        Ok(images)
    };
    let located = |version: &EncodedSprite<'_>| {
        of_version(version).map_err(|_| limits::out_of_memory(&version.sprite.name.span))
    };
    encoded.sprites.iter().map(located).collect()
}
