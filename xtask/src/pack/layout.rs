//! The ways in which a frame can be laid out in bytes.

use super::bits::{self, BitOrder};
use crate::load::art::Frame;
use crate::load::manifest::FULL_COLOR;
use crate::model::color::Rgb;
use crate::model::display::Display;

#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    pub bpp: u8,
    /// If set, a pixel is its colour as this display takes it, and no longer its value.
    pub baked: Option<Display>,
    pub order: BitOrder,
    /// Whether a byte runs down a column. It needs one bit a pixel.
    pub is_paged: bool,
    /// Whether a 16-bit pixel has its low byte first.
    pub swaps_bytes: bool,
}

pub(crate) struct Planes {
    pub pixels: Vec<u8>,
    /// One bit a pixel, set where it is drawn. Empty unless a baked frame has clear pixels.
    pub mask: Vec<u8>,
}

impl Layout {
    /// The layout that the runtime reads.
    pub fn plain(bpp: u8) -> Self {
        Self { bpp, baked: (bpp == FULL_COLOR).then_some(Display::RGB565), ..Self::default() }
    }

    /// The bytes in a row of pixels, or in a page.
    pub fn stride(self, width: usize) -> usize {
        if self.is_paged { width } else { bits::stride(width, self.bpp) }
    }

    pub fn mask_stride(self, width: usize) -> usize {
        Self { bpp: 1, ..self }.stride(width)
    }

    /// `inks` has the colour of each value that is drawn. Only baking an indexed frame reads it.
    pub fn pack(self, frame: &Frame, inks: &[Option<Rgb>]) -> Planes {
        let Some(display) = self.baked else {
            let pixels = self.plane(&frame.pixels, frame.width, self.bpp);
            return Planes { pixels, mask: Vec::new() };
        };
        let colors = frame.painted(inks).map(|color| color.map_or(0, |color| display.code(color)));
        let pixels = match self.bpp {
            FULL_COLOR => colors.flat_map(|color| self.word(color).to_be_bytes()).collect(),
            bpp => {
                let levels: Vec<u8> = colors.map(|level| level as u8).collect();
                self.plane(&levels, frame.width, bpp)
            }
        };
        let drawn: Vec<u8> = frame.painted(inks).map(|color| color.is_some().into()).collect();
        let mask = if drawn.contains(&0) { self.plane(&drawn, frame.width, 1) } else { Vec::new() };
        Planes { pixels, mask }
    }

    /// The pixels and then the mask, in the frame's own memory where they fit. For a large image,
    /// getting fresh memory from the system takes longer than packing does.
    pub fn pack_in_place(self, mut frame: Frame, inks: &[Option<Rgb>]) -> Vec<u8> {
        const BAND_ROWS: usize = 32;
        if self.baked.is_some() {
            return self.pack(&frame, inks).joined();
        }
        let (band, total, mut end) = (BAND_ROWS * frame.width, frame.pixels.len(), 0);
        for start in (0..total).step_by(band) {
            let packed =
                self.plane(&frame.pixels[start..total.min(start + band)], frame.width, self.bpp);
            frame.pixels[end..][..packed.len()].copy_from_slice(&packed);
            end += packed.len();
        }
        frame.pixels.truncate(end);
        frame.pixels
    }

    /// An RGB565 value as it is to be stored.
    pub fn word(self, rgb565: u16) -> u16 {
        if self.swaps_bytes { rgb565.swap_bytes() } else { rgb565 }
    }

    fn plane(self, values: &[u8], width: usize, bpp: u8) -> Vec<u8> {
        if self.is_paged {
            bits::pages(values, width)
        } else {
            bits::rows(values, width, bpp, self.order)
        }
    }
}

impl Planes {
    /// The pixels, then the mask.
    pub fn joined(mut self) -> Vec<u8> {
        self.pixels.append(&mut self.mask);
        self.pixels
    }
}
