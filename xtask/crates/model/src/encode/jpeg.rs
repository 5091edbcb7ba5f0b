//! Encodes a picture as a baseline JPEG file (ITU-T T.81), and works out what that decodes to.
//!
//! The decoders of small chips, such as TJpgDec, read only a single interleaved scan. The crate
//! `jpeg-encoder` cannot write that with optimised Huffman tables, which save a tenth or more of a
//! small picture. Those decoders also repeat each sample of chroma, where a desktop's interpolates,
//! and the picture that is given back here does as they do.

mod dct;
mod file;
mod huffman;
mod quantizer;
#[cfg(test)]
mod tests;

use std::array;

use self::dct::{Block, Dct};
use self::file::CodedBlock;
use self::quantizer::Quantizer;
use crate::color::Rgba;
use crate::limits::{OutOfMemory, try_with_capacity};
use crate::pixmap::Pixmap;

/// From this quality up, chroma keeps its full resolution. Below it, that is halved both ways.
const FULL_CHROMA_FROM: u8 = 90;

pub struct Jpeg {
    pub file: Vec<u8>,
    pub decoded: Pixmap<Rgba>,
}

impl Jpeg {
    /// Encodes an opaque picture, at a quality from 1 to 100.
    pub fn new(picture: &Pixmap<Rgba>, quality: u8) -> Result<Self, OutOfMemory> {
        let size = picture.size();
        let (dct, quantizer) = (Dct::new(), Quantizer::new(quality));
        // A minimum coded unit is this many blocks of luma each way, and one of each chroma.
        let factor: usize = if quality < FULL_CHROMA_FROM { 2 } else { 1 };
        let side = 8 * factor;
        let units = size.width.div_ceil(side) * size.height.div_ceil(side);
        let mut blocks: Vec<CodedBlock> = try_with_capacity(units * (factor * factor + 2))?;
        let mut decoded: Vec<Rgba> = try_with_capacity(size.area())?;
        decoded.resize(size.area(), Rgba::default());

        // Stores the block whose samples are each the mean of `scale` x `scale` pixels, from a
        // corner on. Returns the samples that it decodes to.
        let mut code = |component: usize, left: usize, top: usize, scale: usize| -> Block {
            let samples = samples(picture, component, [left, top], scale);
            let levels = quantizer.quantize(&dct.forward(&samples), component);
            blocks.push(CodedBlock { component, levels });
            dct.inverse(&quantizer.restore(&levels, component))
        };
        for top in (0..size.height).step_by(side) {
            for left in (0..size.width).step_by(side) {
                let luma: Vec<Block> = (0..factor * factor)
                    .map(|at| code(0, left + at % factor * 8, top + at / factor * 8, 1))
                    .collect();
                let [blue, red] = [1, 2].map(|component| code(component, left, top, factor));
                for y in 0..side.min(size.height - top) {
                    for x in 0..side.min(size.width - left) {
                        let luma = luma[y / 8 * factor + x / 8][y % 8 * 8 + x % 8];
                        let chroma = y / factor * 8 + x / factor;
                        decoded[(top + y) * size.width + left + x] =
                            to_rgb([luma, blue[chroma], red[chroma]]);
                    }
                }
            }
        }
        let file = file::write(size, factor as u8, &quantizer, &blocks);
        Ok(Self { file, decoded: Pixmap::new(size, decoded) })
    }
}

/// Takes a block of one component. Past the picture's edges, its last pixels repeat.
fn samples(
    picture: &Pixmap<Rgba>,
    component: usize,
    [left, top]: [usize; 2],
    scale: usize,
) -> Block {
    let size = picture.size();
    array::from_fn(|at| {
        let mut sum = 0.0;
        for part in 0..scale * scale {
            let x = (left + at % 8 * scale + part % scale).min(size.width - 1);
            let y = (top + at / 8 * scale + part / scale).min(size.height - 1);
            sum += to_ycbcr(picture.pixels()[y * size.width + x])[component];
        }
        sum / (scale * scale) as f32
    })
}

/// Converts a colour as JFIF defines it, with each component centred on 0.
fn to_ycbcr(color: Rgba) -> [f32; 3] {
    let [red, green, blue, _] = color.map(f32::from);
    let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    [luma - 128.0, (blue - luma) / 1.772, (red - luma) / 1.402]
}

/// Undoes [`to_ycbcr`]. A decoder holds each component in a byte first.
fn to_rgb(components: [f32; 3]) -> Rgba {
    let [luma, blue, red] = components.map(|sample| sample.round().clamp(-128.0, 127.0));
    let offsets = [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue];
    let [red, green, blue] = offsets.map(|offset| (luma + 128.0 + offset).round() as u8);
    [red, green, blue, u8::MAX]
}
