//! Plays a movie with the runtime's own decoders, to check it against what it was made of.

use gridsprite_runtime::delta_pixels::DeltaDecoder;
use gridsprite_runtime::movie_format::MovieReader;

use super::footage::Footage;
use super::values;
use crate::limits::{OutOfMemory, try_with_capacity};
use crate::pixmap::Position;

/// Returns the first frame that plays wrongly, with its first wrong pixel. A frame that cannot be
/// read, or that has the wrong duration, is wrong at its first pixel.
pub fn first_wrong_pixel(
    movie: &[u8],
    footage: &Footage<'_>,
) -> Result<Option<(usize, Position)>, OutOfMemory> {
    let size = footage.frames[0].0.size();
    let format = values::format_of(footage);
    let mut screen: Vec<u32> = try_with_capacity(size.area())?;
    screen.resize(size.area(), u32::MAX);
    let mut decoder = Box::new(DeltaDecoder::BLANK);
    decoder.reset();

    let mut reader = MovieReader(movie);
    let expected = (format, size.width, size.height, footage.frames.len());
    let header = reader.header().filter(|it| {
        (it.format, it.width.into(), it.height.into(), it.frames as usize) == expected
    });
    // Draws the next frame, and returns its duration and how many deltas it has.
    let mut play = |screen: &mut [u32]| -> Option<(u16, u32)> {
        let (ms, deltas) = reader.frame()?;
        for _ in 0..deltas {
            let delta = reader.delta(header?)?;
            let ([left, top], [width, height]) =
                (delta.corner.map(usize::from), delta.size.map(usize::from));
            let mut pixels = decoder.pixels(delta, format);
            for row in screen.chunks_mut(size.width).skip(top).take(height) {
                for shown in &mut row[left..left + width] {
                    *shown = pixels.next_value().unwrap_or(*shown);
                }
                pixels.end_row();
            }
        }
        Some((ms, deltas))
    };

    for (number, &(pixels, ms)) in footage.frames.iter().enumerate() {
        let Some((_, deltas)) = play(&mut screen).filter(|played| played.0 == ms) else {
            return Ok(Some((number, size.position_of(0))));
        };
        if deltas == 0 && footage.is_repeat(number) {
            continue;
        }
        let source = values::of_frame(pixels, footage.recipe, format)?;
        if screen != source.pixels() {
            let right = screen.iter().zip(source.pixels()).take_while(|(shown, it)| shown == it);
            return Ok(Some((number, size.position_of(right.count()))));
        }
    }
    Ok(None)
}
