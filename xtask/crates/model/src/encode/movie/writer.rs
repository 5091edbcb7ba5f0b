//! Writes a movie's bytes, taking the smallest form of each delta.

use gridsprite_runtime::decoder::unit;
use gridsprite_runtime::layout::Compression;
use gridsprite_runtime::movie_format::{Delta, ValueFormat};
use gridsprite_runtime::pixel_model::PixelModel;
use gridsprite_runtime::stream::WINDOW;

use super::changes::Change;
use super::footage::Footage;
use super::packing::{self, Packing, Symbols};
use crate::depth::Depth;
use crate::encode::compress::context::{Reading, new_model};
use crate::encode::compress::layout::StreamLayout;
use crate::encode::compress::{lz, rle};
use crate::encode::decoder_needs::DecoderNeeds;
use crate::encode::frame::method_number;
use crate::limits::OutOfMemory;

#[derive(Clone)]
pub struct EncodedMovie {
    pub bytes: Vec<u8>,
    pub format: ValueFormat,
    pub needs: DecoderNeeds,
}

pub(super) struct MovieWriter<'a> {
    movie: EncodedMovie,
    symbols: &'a Symbols,
    methods: &'static [Compression],
    /// The palette and the model that a player has after the deltas so far.
    palette: Vec<u32>,
    model: PixelModel,
}

/// One delta in one of its forms.
struct Candidate {
    bytes: Vec<u8>,
    needs: DecoderNeeds,
    /// The palette that it brings, if any.
    palette: Option<Vec<u32>>,
    /// The model after it.
    model: PixelModel,
}

impl<'a> MovieWriter<'a> {
    /// Starts a movie, whose deltas each take one of `methods`.
    pub fn new(
        footage: &Footage<'_>,
        format: ValueFormat,
        symbols: &'a Symbols,
        methods: &'static [Compression],
    ) -> Self {
        let size = footage.frames[0].0.size();
        let mut bytes: Vec<u8> = vec![format.0];
        put_numbers(&[size.width, size.height, footage.frames.len()], &mut bytes);
        Self {
            movie: EncodedMovie { bytes, format, needs: DecoderNeeds::default() },
            symbols,
            methods,
            palette: Vec::new(),
            model: new_model(),
        }
    }

    pub fn add_frame(&mut self, ms: u16, changes: &[Change<'_>]) -> Result<(), OutOfMemory> {
        put_numbers(&[ms.into(), changes.len()], &mut self.movie.bytes);
        changes.iter().try_for_each(|change| self.add_delta(change))
    }

    pub fn finish(self) -> EncodedMovie {
        self.movie
    }

    fn add_delta(&mut self, change: &Change<'_>) -> Result<(), OutOfMemory> {
        let mut candidates: Vec<Candidate> = Vec::new();
        for packing in packing::choices(change, self.symbols, &self.palette) {
            let rows = packing.pack(change, self.movie.format)?;
            let with = |&method: &Compression| self.candidate(change, &packing, &rows, method);
            candidates.extend(self.methods.iter().filter_map(with).min_by_key(|it| it.bytes.len()));
        }
        let best = candidates.into_iter().min_by_key(|candidate| candidate.bytes.len());
        let best = best.expect("a rectangle can always be stored again whole");
        self.movie.bytes.try_reserve(best.bytes.len()).map_err(|_| OutOfMemory)?;
        self.movie.bytes.extend(best.bytes);
        self.movie.needs = self.movie.needs.and(best.needs);
        self.model = best.model;
        if let Some(palette) = best.palette {
            self.palette = palette;
        }
        Ok(())
    }

    /// Writes a delta whose packed rows are `rows`. Returns `None` if the method cannot take them.
    fn candidate(
        &self,
        change: &Change<'_>,
        packing: &Packing,
        rows: &[u8],
        method: Compression,
    ) -> Option<Candidate> {
        let format = self.movie.format;
        let (stride, unit) = (rows.len() / change.rows.len(), unit(packing.bits(format), method));
        let mut model = self.model.clone();
        let mut stream: Vec<u8> = Vec::new();
        match method {
            Compression::Rle => rle::encode(rows, unit, &mut stream),
            Compression::Lz => {
                lz::encode(rows, StreamLayout { stride, unit, window: WINDOW }, &mut stream);
            }
            Compression::Context => {
                let reading = Some(self.reading(packing)).filter(|reading| reading.fits(stride))?;
                reading.encode(rows, stride, &mut model, &mut stream);
                // Zeros follow the end of a stream anyway.
                while let [_, .., 0] = stream[..] {
                    stream.pop();
                }
            }
            _ => stream.extend(rows),
        }

        let is_new = !packing.palette.is_empty() && packing.palette != self.palette;
        let palette = is_new.then(|| packing.palette.clone());
        let mut bytes: Vec<u8> = vec![flags(packing, method, is_new)];
        let Change { columns, rows, .. } = change;
        put_numbers(&[columns.start, rows.start, columns.len(), rows.len()], &mut bytes);
        if let Some(key) = packing.key {
            put_numbers(&[key as usize], &mut bytes);
        }
        if let Some(palette) = &palette {
            bytes.push((palette.len() - 1) as u8);
            for value in palette {
                bytes.extend(&value.to_be_bytes()[4 - format.bytes()..]);
            }
        }
        put_numbers(&[stream.len()], &mut bytes);
        bytes.extend(&stream);
        let needs = DecoderNeeds::of_stream(method, &stream, stride, unit);
        Some(Candidate { bytes, needs, palette, model })
    }

    fn reading(&self, packing: &Packing) -> Reading {
        let format = self.movie.format;
        match (packing.depth, format.color_bytes()) {
            (Some(depth), _) => Reading::symbols(depth, 0),
            (None, 0) => Reading::symbols(Depth::Eight, 0),
            // An index and its alpha are two bytes too, so they can pass for RGB565.
            (None, 1) => Reading::colors(false, false, false),
            (None, bytes) => Reading::colors(bytes == 3, format.has_alpha(), false),
        }
    }
}

fn flags(packing: &Packing, method: Compression, has_palette: bool) -> u8 {
    let mut flags = method_number(method);
    flags |= match packing.depth {
        Some(depth) => (depth.bits().ilog2() as u8) << Delta::DEPTH_SHIFT,
        None => Delta::WHOLE_VALUES,
    };
    if packing.key.is_some() {
        flags |= Delta::KEYED;
    }
    if has_palette {
        flags |= Delta::NEW_PALETTE;
    }
    flags
}

/// Appends unsigned LEB128 numbers: 7 bits to a byte, lowest first, with bit 7 set in all but the last.
fn put_numbers(numbers: &[usize], bytes: &mut Vec<u8>) {
    for &number in numbers {
        let mut rest = number;
        while rest >= 128 {
            bytes.push(rest as u8 | 128);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }
}
