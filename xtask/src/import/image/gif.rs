//! GIF, with each frame composed over the last as a viewer would.

use gif::{DecodeOptions, Decoder, DisposalMethod, Frame, MemoryLimit};

use super::{Fault, Image, Pixels, Rgba, check_size, reserve};
use crate::limits::Extent;

/// Viewers give this to a frame that asks for 10 ms or less.
const HASTY_FRAME_MS: u16 = 100;

type Color = [u8; 3];

/// All that a file says without its pixels being decoded.
struct Outline {
    width: usize,
    height: usize,
    extent: Extent,
    frame_ms: Vec<u16>,
    /// The first frame's palette and transparent index.
    first: (Vec<Color>, Option<u8>),
}

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    Ok(outline(bytes)?.extent)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    let outline = outline(bytes)?;
    let pixels = match indexed(bytes, &outline)? {
        Some(pixels) => pixels,
        None => {
            reserve(outline.extent, 10)?;
            let colors = compose(bytes, &outline, [0; 4], |_, [r, g, b]| Some([r, g, b, u8::MAX]))?;
            Pixels::Direct(colors.unwrap_or_default())
        }
    };
    let Outline { width, height, frame_ms, .. } = outline;
    Ok(Image { frame_ms, ..Image::untimed(width, height, pixels) })
}

fn open(bytes: &[u8], skips_pixels: bool) -> Result<Decoder<&[u8]>, Fault> {
    let mut options = DecodeOptions::new();
    // No frame is then larger than the canvas, which is held to our own limit.
    options.check_frame_consistency(true);
    options.set_memory_limit(MemoryLimit::Unlimited);
    options.skip_frame_decoding(skips_pixels);
    Ok(options.read_info(bytes)?)
}

fn outline(bytes: &[u8]) -> Result<Outline, Fault> {
    let mut decoder = open(bytes, true)?;
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let global = decoder.global_palette().unwrap_or_default().to_vec();
    let (mut frame_ms, mut first) = (Vec::new(), None);
    while let Some(frame) = decoder.next_frame_info()? {
        first.get_or_insert_with(|| (palette(frame, &global).to_vec(), frame.transparent));
        frame_ms.push(if frame.delay <= 1 {
            HASTY_FRAME_MS
        } else {
            frame.delay.saturating_mul(10)
        });
    }
    let extent = check_size(width, height, frame_ms.len())?;
    Ok(Outline { width, height, extent, frame_ms, first: first.unwrap_or_default() })
}

fn palette<'a>(frame: &'a Frame<'_>, global: &'a [u8]) -> &'a [Color] {
    frame.palette.as_deref().unwrap_or(global).as_chunks().0
}

/// Every frame as it is seen, with a `dot` for each index and its colour, and `blank` where nothing
/// is drawn. Gives nothing if some pixel has no `dot`.
fn compose<T: Copy>(
    bytes: &[u8],
    outline: &Outline,
    blank: T,
    dot: impl Fn(u8, Color) -> Option<T>,
) -> Result<Option<Vec<T>>, Fault> {
    let mut decoder = open(bytes, false)?;
    let global = decoder.global_palette().unwrap_or_default().to_vec();
    let mut canvas = vec![blank; outline.width * outline.height];
    let mut dots: Vec<T> = Vec::with_capacity(outline.extent.pixels as usize);
    while let Some(frame) = decoder.read_next_frame()? {
        let (palette, start) = (palette(frame, &global), dots.len());
        dots.extend(&canvas);
        let pixels = covered(frame, outline.width).zip(frame.buffer.iter());
        for (at, &index) in pixels.filter(|(_, index)| Some(**index) != frame.transparent) {
            let color = (palette.get(usize::from(index)))
                .ok_or_else(|| Fault::Content(format!("its palette has no entry {index}")))?;
            let Some(dot) = dot(index, *color) else { return Ok(None) };
            dots[start + at] = dot;
        }
        if frame.dispose != DisposalMethod::Previous {
            canvas.copy_from_slice(&dots[start..]);
        }
        if frame.dispose == DisposalMethod::Background {
            covered(frame, outline.width).for_each(|at| canvas[at] = blank);
        }
    }
    Ok(Some(dots))
}

/// The positions on the canvas of a frame's pixels.
fn covered(frame: &Frame<'_>, stride: usize) -> impl Iterator<Item = usize> + use<> {
    let [left, top, width, height] =
        [frame.left, frame.top, frame.width, frame.height].map(usize::from);
    (top..top + height).flat_map(move |y| y * stride + left..y * stride + left + width)
}

/// The pixels by index, if the first frame's palette and transparent index serve for all.
fn indexed(bytes: &[u8], outline: &Outline) -> Result<Option<Pixels>, Fault> {
    let (colors, clear) = (&outline.first.0, outline.first.1);
    reserve(outline.extent, 4)?;
    let has_gaps = |drawn: Vec<bool>| drawn.contains(&false);
    if clear.is_none() && compose(bytes, outline, false, |_, _| Some(true))?.is_none_or(has_gaps) {
        return Ok(None);
    }
    let indices = compose(bytes, outline, clear.unwrap_or(0), |index, color| {
        (Some(index) != clear && colors.get(usize::from(index)) == Some(&color)).then_some(index)
    })?;
    let entry = |(index, &[r, g, b]): (u8, &Color)| -> Rgba {
        [r, g, b, if Some(index) == clear { 0 } else { u8::MAX }]
    };
    let palette = (0..=u8::MAX).zip(colors).map(entry).collect();
    Ok(indices.and_then(|indices| Pixels::indexed(palette, indices).ok()))
}
