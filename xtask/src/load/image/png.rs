//! PNG, of every colour type, depth and interlace.

use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};

use super::{Fault, Image, Pixels, check_size};
use crate::source::Span;

pub(super) fn decode(span: &Span, bytes: &[u8]) -> Result<Image, Fault> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info()?;
    let (width, height) = (header.width as usize, header.height as usize);
    let is_indexed = header.color_type == ColorType::Indexed;
    check_size(width, height, 1)?;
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
    let mut data = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let layout = reader.next_frame(&mut data)?;
    reader.finish()?;

    let pixels = match layout.color_type {
        ColorType::Indexed => {
            let info = reader.info();
            let alphas = info
                .trns
                .iter()
                .flat_map(|alphas| alphas.iter().copied())
                .chain(std::iter::repeat(u8::MAX));
            let colors = info.palette.as_deref().unwrap_or_default().as_chunks().0;
            let palette =
                colors.iter().zip(alphas).map(|(&[r, g, b], alpha)| [r, g, b, alpha]).collect();
            Pixels::indexed(palette, unpack(data, layout.line_size, width, layout.bit_depth as u8))?
        }
        ColorType::GrayscaleAlpha => Pixels::Direct(
            data.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        ),
        _ => Pixels::Direct(data.as_chunks().0.to_vec()),
    };
    Ok(Image::still(span, width, height, pixels))
}

fn unpack(data: Vec<u8>, stride: usize, width: usize, bits: u8) -> Vec<u8> {
    if bits == 8 {
        return data;
    }
    let values = |byte: u8| (0..8 / bits).map(move |nth| (byte << (nth * bits)) >> (8 - bits));
    data.chunks(stride).flat_map(|row| row.iter().copied().flat_map(values).take(width)).collect()
}
