//! GIF, with each frame composed over the last as a viewer would.

use gif::{DecodeOptions, DisposalMethod, Frame};

use super::{Fault, Image, Pixels, Rgba, check_size};
use crate::source::Span;

/// Viewers give this to a frame that asks for 10 ms or less.
const HASTY_FRAME_MS: u16 = 100;

/// An index, and the colour that it had in its frame's palette.
type Dot = Option<(u8, [u8; 3])>;

pub(super) fn decode(span: &Span, bytes: &[u8]) -> Result<Image, Fault> {
    let mut options = DecodeOptions::new();
    options.check_frame_consistency(true);
    // Counting the frames first means that too many are refused before any is decoded.
    let mut counter = options.clone();
    counter.skip_frame_decoding(true);
    let mut counter = counter.read_info(bytes)?;
    let (width, height, mut frames) =
        (usize::from(counter.width()), usize::from(counter.height()), 0);
    while counter.next_frame_info()?.is_some() {
        frames += 1;
    }
    check_size(width, height, frames)?;

    let mut decoder = options.read_info(bytes)?;
    let global = decoder.global_palette().map(<[u8]>::to_vec);
    let (mut canvas, mut dots): (Vec<Dot>, Vec<Dot>) = (vec![None; width * height], Vec::new());
    let (mut frame_ms, mut first) = (Vec::new(), None);
    while let Some(frame) = decoder.read_next_frame()? {
        let palette: &[[u8; 3]] =
            frame.palette.as_ref().or(global.as_ref()).map_or(&[], |table| table.as_chunks().0);
        first.get_or_insert_with(|| (palette.to_vec(), frame.transparent));
        let start = dots.len();
        dots.extend(&canvas);
        for (at, &index) in covered(frame, width)
            .zip(frame.buffer.iter())
            .filter(|(_, index)| Some(**index) != frame.transparent)
        {
            let color = palette
                .get(usize::from(index))
                .ok_or_else(|| Fault::Content(format!("its palette has no entry {index}")))?;
            dots[start + at] = Some((index, *color));
        }
        if frame.dispose != DisposalMethod::Previous {
            canvas.copy_from_slice(&dots[start..]);
        }
        if frame.dispose == DisposalMethod::Background {
            covered(frame, width).for_each(|at| canvas[at] = None);
        }
        frame_ms.push(if frame.delay <= 1 {
            HASTY_FRAME_MS
        } else {
            frame.delay.saturating_mul(10)
        });
    }
    let (palette, clear) = first.unwrap_or_default();
    let pixels = indexed(&dots, &palette, clear).unwrap_or_else(|| {
        Pixels::Direct(
            dots.iter()
                .map(|dot| dot.map_or([0; 4], |(_, [r, g, b])| [r, g, b, u8::MAX]))
                .collect(),
        )
    });
    Ok(Image { frame_ms, ..Image::still(span, width, height, pixels) })
}

/// The positions on the canvas of a frame's pixels.
fn covered(frame: &Frame<'_>, stride: usize) -> impl Iterator<Item = usize> + use<> {
    let [left, top, width, height] =
        [frame.left, frame.top, frame.width, frame.height].map(usize::from);
    (top..top + height).flat_map(move |y| y * stride + left..y * stride + left + width)
}

/// The pixels by index, if the first frame's palette and transparent index serve for all.
fn indexed(dots: &[Dot], colors: &[[u8; 3]], clear: Option<u8>) -> Option<Pixels> {
    let indices = dots.iter().map(|dot| match *dot {
        None => clear,
        Some((index, color)) => (Some(index) != clear
            && colors.get(usize::from(index)) == Some(&color))
        .then_some(index),
    });
    let entry = |(index, &[r, g, b]): (u8, &[u8; 3])| -> Rgba {
        [r, g, b, if Some(index) == clear { 0 } else { u8::MAX }]
    };
    Pixels::indexed((0..=u8::MAX).zip(colors).map(entry).collect(), indices.collect::<Option<_>>()?)
        .ok()
}
