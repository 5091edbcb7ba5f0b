//! Compresses encoded frames with RLE or LZ, and expands them again to check the result.
//!
//! [`rle`] and [`lz`] write the formats that the runtime decodes, and [`lz4`] the one that LVGL
//! does. Both LZ formats choose their tokens with [`parse`], which gets its candidates from
//! [`matches`](mod@matches).

mod layout;
mod lz;
mod lz4;
mod matches;
mod parse;
mod rle;

use gridsprite_runtime::decoder::{CompressedPlane, Decoder, cells};
use gridsprite_runtime::decoders;
use gridsprite_runtime::layout::Compression;

use self::layout::{StreamLayout, stream_layouts};
use super::encoding::Encoding;
use super::frame::{Compressed, Container, EncodedFrame, Parts};
use crate::compress::Compress;
use crate::limits::{OutOfMemory, try_with_capacity};

/// LVGL's header is three little-endian words: the method, the compressed size and the plain size.
const LVGL_HEADER_BYTES: usize = 12;

impl Container {
    /// Returns the fewest bytes that `auto` must save, to cover a compressed frame's overhead.
    fn least_saving(self) -> usize {
        match self {
            Self::Separate => 1,
            // The frame needs an entry in a table, and a share of the table's own cost.
            Self::Joined => 8,
            // Images are aligned to four bytes.
            Self::Lvgl => 4,
        }
    }
}

/// Compresses a plain frame. `auto` tries both methods, and keeps the frame plain if neither pays.
pub fn compress(
    plain: &EncodedFrame,
    encoding: Encoding,
    choice: Compress,
    container: Container,
) -> Result<EncodedFrame, OutOfMemory> {
    let with = |method: Compression| compress_with(plain, encoding, method, container);
    match choice {
        Compress::None => plain.try_clone(),
        Compress::Rle => with(Compression::Rle),
        Compress::Lz => with(Compression::Lz),
        Compress::Auto => {
            let rle = with(Compression::Rle)?;
            let lz = with(Compression::Lz)?;
            let smaller = if lz.bytes.len() < rle.bytes.len() { lz } else { rle };
            let pays = smaller.bytes.len() + container.least_saving() <= plain.bytes.len();
            if pays { Ok(smaller) } else { plain.try_clone() }
        }
    }
}

/// Returns an upper bound on the compressed size. At worst, LZ adds 2 bits to each byte, and RLE
/// adds 1 byte to every 4.
fn worst_case_bytes(plain: usize) -> usize {
    plain / 4 * 5 + 32
}

fn compress_with(
    plain: &EncodedFrame,
    encoding: Encoding,
    method: Compression,
    container: Container,
) -> Result<EncodedFrame, OutOfMemory> {
    let has_mask = !plain.alpha().is_empty();
    let [pixels, mask] = stream_layouts(plain.size.width, has_mask, encoding, method);
    let mut bytes: Vec<u8> = try_with_capacity(worst_case_bytes(plain.bytes.len()))?;
    let append = |plane: &[u8], layout: StreamLayout, bytes: &mut Vec<u8>| match (method, container)
    {
        (Compression::Lz, Container::Lvgl) => lz4::encode(plane, bytes),
        (Compression::Lz, _) => lz::encode(plane, layout, bytes),
        _ => rle::encode(plane, layout.unit, bytes),
    };

    let alpha_start: usize;
    if container == Container::Lvgl {
        bytes.resize(LVGL_HEADER_BYTES, 0);
        append(&plain.bytes, pixels, &mut bytes);
        let number = if method == Compression::Rle { 1 } else { 2 };
        let header = [number, bytes.len() - LVGL_HEADER_BYTES, plain.bytes.len()];
        let header = header.map(|field| (field as u32).to_le_bytes());
        bytes[..LVGL_HEADER_BYTES].copy_from_slice(header.as_flattened());
        alpha_start = bytes.len();
    } else {
        append(plain.pixels(), pixels, &mut bytes);
        if container == Container::Joined && has_mask {
            bytes.splice(..0, (bytes.len() as u32).to_be_bytes());
        }
        alpha_start = bytes.len();
        if has_mask {
            append(plain.alpha(), mask, &mut bytes);
        }
    }
    bytes.shrink_to_fit();
    let parts = Parts { pixels_start: 0, alpha_start, end: bytes.len() };
    let compressed = Compressed { method, container, plain: plain.parts };
    Ok(EncodedFrame { size: plain.size, bytes, parts, compressed: Some(compressed) })
}

/// Decompresses a frame, with decoders that share no code with the encoders.
pub fn expand(frame: &EncodedFrame, compressed: Compressed, encoding: Encoding) -> EncodedFrame {
    let Compressed { method, container, plain: parts } = compressed;
    let has_mask = parts.alpha_start < parts.end;
    let [pixels, mask] = stream_layouts(frame.size.width, has_mask, encoding, method);
    let mut bytes: Vec<u8> = vec![0; parts.end];
    if container == Container::Lvgl {
        let stream = &frame.bytes[LVGL_HEADER_BYTES..];
        if method == Compression::Rle {
            decode(stream, method, pixels, &mut bytes);
        } else if lz4_flex::decompress_into(stream, &mut bytes).ok() != Some(parts.end) {
            // Decoding failed. Invert the bytes, so that the caller's comparison fails too.
            bytes.iter_mut().for_each(|byte| *byte = !*byte);
        }
    } else {
        let prefix = if container == Container::Joined && has_mask { 4 } else { 0 };
        let (colors, alpha) = bytes.split_at_mut(parts.alpha_start);
        decode(&frame.pixels()[prefix..], method, pixels, colors);
        decode(frame.alpha(), method, mask, alpha);
    }
    EncodedFrame { size: frame.size, bytes, parts, compressed: None }
}

/// Runs the runtime's decoder, with a window of the same size as on a device.
fn decode(stream: &[u8], method: Compression, layout: StreamLayout, out: &mut [u8]) {
    let plane =
        CompressedPlane { stream, compression: method, stride: layout.stride, unit: layout.unit };
    let mut decoder = Decoder::START;
    let mut window: Vec<u8> = vec![0; layout.window];
    for part in out.chunks_mut(layout.window) {
        decoders::decode(&mut decoder, plane, cells(&mut window), 0..part.len());
        part.copy_from_slice(&window[..part.len()]);
    }
}

#[cfg(test)]
mod tests;
