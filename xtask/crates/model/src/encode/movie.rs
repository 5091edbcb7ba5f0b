//! Encodes an animation as a movie, in which each frame is the rectangles that changed.
//! `docs/reference/streams.md` specifies the format.
//!
//! [`values`] turns each frame's pixels into numbers, and [`changes`] finds the rectangles in which
//! two frames differ. A [`writer`] then tries each [`packing`] of a rectangle, and keeps the smallest.

mod changes;
mod footage;
mod packing;
mod playback;
#[cfg(test)]
mod tests;
mod values;
mod writer;

use gridsprite_runtime::layout::Compression;
use gridsprite_runtime::movie_format::ValueFormat;

use self::changes::Change;
pub use self::footage::Footage;
use self::packing::Symbols;
pub use self::playback::first_wrong_pixel;
pub use self::writer::EncodedMovie;
use self::writer::MovieWriter;
use super::distinct::distinct;
use crate::compress::Compress;
use crate::limits::OutOfMemory;
use crate::pixmap::Pixmap;

impl EncodedMovie {
    pub fn new(footage: &Footage<'_>, compress: Compress) -> Result<Self, OutOfMemory> {
        let format = values::format_of(footage);
        let symbols = symbols_of(footage, format)?;
        let new_writer = |methods| MovieWriter::new(footage, format, &symbols, methods);
        let mut writers: Vec<MovieWriter<'_>> = method_sets(compress).map(new_writer).collect();

        let mut before: Option<Pixmap<u32>> = None;
        for (number, &(pixels, ms)) in footage.frames.iter().enumerate() {
            if footage.is_repeat(number) {
                writers.iter_mut().try_for_each(|writer| writer.add_frame(ms, &[]))?;
                continue;
            }
            let now = values::of_frame(pixels, footage.recipe, format)?;
            let changes: Vec<Change<'_>> = changes::find(before.as_ref(), &now);
            writers.iter_mut().try_for_each(|writer| writer.add_frame(ms, &changes))?;
            before = Some(now);
        }
        let movies = writers.into_iter().map(MovieWriter::finish);
        Ok(movies.min_by_key(|movie| movie.bytes.len()).expect("there is a writer"))
    }
}

/// Lists the sets of methods to write a whole movie with. Each delta takes the smallest of its set.
///
/// The context coder is in a set apart, since it earns its place only by learning from delta to
/// delta. That also lets a decoder keep its model and the LZ window in the same memory.
fn method_sets(compress: Compress) -> impl Iterator<Item = &'static [Compression]> {
    const QUICK: &[Compression] = &[Compression::None, Compression::Rle, Compression::Lz];
    let sets: &[&[Compression]] = match compress {
        Compress::None | Compress::Jpeg => &[&[Compression::None]],
        Compress::Rle => &[&[Compression::Rle]],
        Compress::Lz => &[&[Compression::Lz]],
        Compress::Auto => &[QUICK],
        Compress::Smallest => &[QUICK, &[Compression::None, Compression::Context]],
    };
    sets.iter().copied()
}

/// Decides what the movie's symbols stand for, from all the values that it has.
fn symbols_of(footage: &Footage<'_>, format: ValueFormat) -> Result<Symbols, OutOfMemory> {
    let mut all: Vec<u32> = Vec::new();
    for (number, &(pixels, _)) in footage.frames.iter().enumerate() {
        if footage.is_repeat(number) {
            continue;
        }
        let frame = values::of_frame(pixels, footage.recipe, format)?;
        match distinct(all, frame.pixels().iter().copied()) {
            Some(more) => all = more,
            None => return Ok(Symbols::OwnPalettes),
        }
    }
    // A palette can only make a value of one byte smaller, and then only if there are few.
    let is_index = format.color_bytes() == 1;
    Ok(if format.bytes() == 1 && (is_index || all.len() > 16) {
        Symbols::Values { highest: all[all.len() - 1] }
    } else if footage.frames.len() > 1 {
        Symbols::OnePalette(all)
    } else {
        Symbols::OwnPalettes
    })
}
