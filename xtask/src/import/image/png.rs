//! PNG, of every colour type, depth and interlace.

use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};

use super::{Fault, Image, Pixels, Rgba, check_size, reserve};
use crate::limits::Extent;

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info()?;
    check_size(header.width as usize, header.height as usize, 1)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info()?;
    let (width, height) = (header.width as usize, header.height as usize);
    let is_indexed = header.color_type == ColorType::Indexed;
    reserve(check_size(width, height, 1)?, if is_indexed { 4 } else { 8 })?;
    if !is_indexed {
        decoder
            .set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
    }
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info()?;
    if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        return Err(Fault::Content("it is animated; use a GIF, or a sheet with `cell`".to_owned()));
    }

    // Narrower pixels are decoded into the front of the final buffer, and spread out from its end.
    let pixels = if is_indexed {
        let mut indices = vec![0; width * height];
        match reader.next_frame(&mut indices)?.bit_depth as u8 {
            1 => spread::<8>(&mut indices, width),
            2 => spread::<4>(&mut indices, width),
            4 => spread::<2>(&mut indices, width),
            _ => {}
        }
        let info = reader.info();
        let alphas =
            info.trns.as_deref().unwrap_or_default().iter().chain(std::iter::repeat(&u8::MAX));
        let colors = info.palette.as_deref().unwrap_or_default().as_chunks().0;
        let palette = colors.iter().zip(alphas).map(|(&[r, g, b], &alpha)| [r, g, b, alpha]);
        Pixels::indexed(palette.take(256).collect(), indices)?
    } else {
        let mut colors: Vec<Rgba> = vec![[0; 4]; width * height];
        if reader.next_frame(colors.as_flattened_mut())?.color_type == ColorType::GrayscaleAlpha {
            for at in (0..colors.len()).rev() {
                let [grey, alpha] = colors.as_flattened().as_chunks().0[at];
                colors[at] = [grey, grey, grey, alpha];
            }
        }
        Pixels::Direct(colors)
    };
    reader.finish()?;
    Ok(Image::untimed(width, height, pixels))
}

/// Turns padded rows of `N` indices a byte into one index a byte.
fn spread<const N: usize>(indices: &mut [u8], width: usize) {
    let (stride, bits) = (width.div_ceil(N), 8 / N);
    let mut row: Vec<[u8; N]> = vec![[0; N]; stride];
    for y in (0..indices.len() / width).rev() {
        for (values, byte) in row.iter_mut().zip(&indices[y * stride..]) {
            *values = std::array::from_fn(|nth| byte << (nth * bits) >> (8 - bits));
        }
        indices[y * width..][..width].copy_from_slice(&row.as_flattened()[..width]);
    }
}
