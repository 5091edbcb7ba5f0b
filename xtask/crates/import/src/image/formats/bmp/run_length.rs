//! Decodes the run-length encoding of a 4-bit or 8-bit BMP, which is called RLE4 or RLE8.

use gridsprite_model::pixmap::Pixmap;

use crate::image::error::DecodeError;
use crate::image::formats::bmp::header::BmpHeader;
use crate::image::pixels::unpack_row;

// The escape codes that follow a byte of 0. A higher value is a count of literal indices.
const END_OF_ROW: u8 = 0;
const END_OF_IMAGE: u8 = 1;
const JUMP: u8 = 2;

pub(super) fn read(header: &BmpHeader<'_>) -> Result<Pixmap<u8>, DecodeError> {
    let size = header.size;
    let mut indices: Pixmap<u8> = Pixmap::filled(size, 0)?;
    let mut codes = header.pixels;
    let mut run_buffer = [0; 255];
    let mut x = 0;
    let mut y = 0;
    let mut drawn = 0;
    while y < size.height && drawn < size.area() {
        let run: &[u8] = match take_pair(&mut codes)? {
            [0, END_OF_IMAGE] => break,
            [0, END_OF_ROW] => {
                x = 0;
                y += 1;
                continue;
            }
            [0, JUMP] => {
                let [right, rows] = take_pair(&mut codes)?;
                x += usize::from(right);
                y += usize::from(rows);
                continue;
            }
            [0, count] => {
                let run = &mut run_buffer[..usize::from(count)];
                let length = (run.len() * header.bits).div_ceil(8).next_multiple_of(2);
                let packed = codes.split_off(..length).ok_or_else(DecodeError::truncated)?;
                unpack_row(packed, header.bits, run);
                run
            }
            [count, packed] => {
                let run = &mut run_buffer[..usize::from(count)];
                unpack_row(&[packed; 255], header.bits, run);
                run
            }
        };

        // ImageMagick encodes a row's padding too, and every reader crops what passes the row's
        // end.
        let row = &mut indices.pixels_mut()[header.flip(y) * size.width..][..size.width];
        let rest_of_row = &mut row[x.min(size.width)..];
        let shown = run.len().min(rest_of_row.len());
        rest_of_row[..shown].copy_from_slice(&run[..shown]);
        drawn += shown;
        x += run.len();
    }

    if drawn < size.area() {
        return Err(DecodeError::Unsupported {
            cause: "it skips pixels, which viewers show as transparent, black or index 0"
                .to_owned(),
            help: "export it as a PNG, or as a BMP with no compression",
        });
    }
    Ok(indices)
}

fn take_pair(codes: &mut &[u8]) -> Result<[u8; 2], DecodeError> {
    let (pair, rest) = codes.split_first_chunk().ok_or_else(DecodeError::truncated)?;
    *codes = rest;
    Ok(*pair)
}
