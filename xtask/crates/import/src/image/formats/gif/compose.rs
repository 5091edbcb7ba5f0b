//! Composes the whole picture after each frame of a well-formed GIF.

use std::ops::Range;

use gif::{Decoder, DecodingError, DisposalMethod, Frame};
use gridsprite_model::color::Rgb;
use gridsprite_model::limits::try_with_capacity;
use gridsprite_model::pixmap::{Pixmap, Size};

use crate::image::error::DecodeError;
use crate::image::reader::browser_duration_ms;

pub(super) struct ComposedFrames<T> {
    pub frames: Vec<Pixmap<T>>,
    pub frame_ms: Vec<u16>,
}

/// Returns the first frame's palette and its transparent index.
pub(super) fn first_palette(bytes: &[u8]) -> Result<(Vec<Rgb>, Option<u8>), DecodeError> {
    let mut decoder = Decoder::new(bytes)?;
    let frame = decoder.next_frame_info()?.ok_or_else(DecodeError::truncated)?;
    let transparent = frame.transparent;
    Ok((current_palette(&decoder)?, transparent))
}

/// Composes every frame, with pixels of any type.
///
/// A pixel is `blank` where nothing is drawn. Elsewhere `pixel_for` makes it from an index, and
/// from the index's colour if the palette has one. Returns `None` as soon as `pixel_for` does.
pub(super) fn compose<T: Copy>(
    bytes: &[u8],
    size: Size,
    blank: T,
    mut pixel_for: impl FnMut(u8, Option<Rgb>) -> Option<T>,
) -> Result<Option<ComposedFrames<T>>, DecodeError> {
    let mut decoder = Decoder::new(bytes)?;
    let mut animation = ComposedFrames { frames: Vec::new(), frame_ms: Vec::new() };
    // The canvas that the next frame is drawn on.
    let mut backdrop: Pixmap<T> = Pixmap::filled(size, blank)?;
    while let Some(frame) = decoder.next_frame_info()?.cloned() {
        let palette = current_palette(&decoder)?;
        let indices = current_indices(&mut decoder)?;
        let mut picture: Pixmap<T> = backdrop.map(|pixel| pixel)?;
        for (y, row) in covered_rows(&frame, size).enumerate() {
            let row_indices = &indices[y * usize::from(frame.width)..];
            for (pixel, &index) in picture.pixels_mut()[row].iter_mut().zip(row_indices) {
                if Some(index) == frame.transparent {
                    continue;
                }
                match pixel_for(index, palette.get(usize::from(index)).copied()) {
                    Some(drawn) => *pixel = drawn,
                    None => return Ok(None),
                }
            }
        }

        for row in covered_rows(&frame, size) {
            let left_behind = &mut backdrop.pixels_mut()[row.clone()];
            match frame.dispose {
                DisposalMethod::Any | DisposalMethod::Keep => {
                    left_behind.copy_from_slice(&picture.pixels()[row]);
                }
                DisposalMethod::Background => left_behind.fill(blank),
                DisposalMethod::Previous => {}
            }
        }
        animation.frames.try_reserve(1).map_err(|_| DecodeError::OutOfMemory)?;
        animation.frames.push(picture);
        animation.frame_ms.push(browser_duration_ms(10 * u32::from(frame.delay)));
    }
    Ok(Some(animation))
}

/// Composes indices for a palette that has no transparent entry. Returns `None` if some pixel is
/// left undrawn, or if `index_for` returns `None`.
pub(super) fn compose_without_gaps(
    bytes: &[u8],
    size: Size,
    index_for: impl Fn(u8, Option<Rgb>) -> Option<u8>,
) -> Result<Option<ComposedFrames<u8>>, DecodeError> {
    let drawn = |index: u8, color: Option<Rgb>| index_for(index, color).map(Some);
    let Some(ComposedFrames { frames, frame_ms }) = compose(bytes, size, None, drawn)? else {
        return Ok(None);
    };
    let mut whole_frames: Vec<Pixmap<u8>> = try_with_capacity(frames.len())?;
    for frame in frames {
        if frame.pixels().contains(&None) {
            return Ok(None);
        }
        whole_frames.push(frame.map(Option::unwrap_or_default)?);
    }
    Ok(Some(ComposedFrames { frames: whole_frames, frame_ms }))
}

fn current_palette(decoder: &Decoder<&[u8]>) -> Result<Vec<Rgb>, DecodeError> {
    let colors: &[[u8; 3]] = decoder.palette()?.as_chunks().0;
    Ok(colors.iter().copied().map(Rgb).collect())
}

fn current_indices(decoder: &mut Decoder<&[u8]>) -> Result<Vec<u8>, DecodeError> {
    let count = decoder.buffer_size();
    let mut indices: Vec<u8> = try_with_capacity(count)?;
    indices.resize(count, 0);
    // An empty frame is only a pause, and the decoder would call it truncated.
    if count > 0 {
        decoder.read_into_buffer(&mut indices)?;
    }
    Ok(indices)
}

/// Lists the range of the picture's pixels that each row of a frame covers, cropped to fit.
fn covered_rows(frame: &Frame<'_>, size: Size) -> impl Iterator<Item = Range<usize>> + use<> {
    let left = size.width.min(frame.left.into());
    let right = size.width.min(left + usize::from(frame.width));
    let top = usize::from(frame.top);
    let bottom = size.height.min(top + usize::from(frame.height));
    (top..bottom).map(move |y| y * size.width + left..y * size.width + right)
}

impl From<DecodingError> for DecodeError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::OutOfMemory => Self::OutOfMemory,
            error => Self::Damaged(error.to_string()),
        }
    }
}
