//! Reads a sample image into cells of indexed pixels and a palette.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use embedded_graphics::pixelcolor::{IntoStorage, Rgb565, Rgb888};

use crate::Outcome;

pub const PANEL_WIDTH: usize = 320;
pub const PANEL_HEIGHT: usize = 240;
const MAGENTA: [u8; 3] = [255, 0, 255];

/// Cells of one size, which lie side by side on the panel as they did in the image.
#[derive(Default)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub columns: usize,
    /// Each cell's values, row by row.
    pub cells: Vec<Vec<u8>>,
    /// The colour of each value, in RGB565.
    pub palette: Vec<u16>,
    /// Whether value 0 is left undrawn.
    pub is_transparent: bool,
    /// Whether the values are 16 levels of alpha for white. The palette then has how each looks on
    /// black.
    pub is_coverage: bool,
}

pub fn decode(path: &Path) -> Outcome<(png::OutputInfo, Vec<u8>)> {
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let mut reader = png::Decoder::new(BufReader::new(file)).read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("the image is too large")?];
    Ok((reader.next_frame(&mut samples)?, samples))
}

impl Picture {
    /// Cuts an image into squares whose side is `cell`, or keeps it whole. Magenta is transparent.
    pub fn read(path: &Path, cell: Option<usize>) -> Outcome<Self> {
        let (frame, samples) = decode(path)?;
        let pixels = samples.chunks(frame.color_type.samples());
        let colors: Vec<[u8; 3]> = pixels.map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();

        let is_transparent = colors.contains(&MAGENTA);
        let mut known: Vec<[u8; 3]> = if is_transparent { vec![MAGENTA] } else { Vec::new() };
        let mut values: Vec<u8> = Vec::new();
        for color in colors {
            if !known.contains(&color) {
                known.push(color);
            }
            values.push(known.iter().take_while(|other| **other != color).count().try_into()?);
        }

        let whole_width = frame.width as usize;
        let width = cell.unwrap_or(whole_width);
        let height = cell.unwrap_or(frame.height as usize);
        let mut cells: Vec<Vec<u8>> = Vec::new();
        for band in values.chunks(whole_width * height) {
            for left in (0..whole_width).step_by(width) {
                cells.push(
                    band.chunks(whole_width)
                        .flat_map(|row| &row[left..][..width])
                        .copied()
                        .collect(),
                );
            }
        }
        let palette = known.into_iter().map(pack).collect();
        let columns = whole_width / width;
        Ok(Self { width, height, columns, cells, palette, is_transparent, is_coverage: false })
    }

    /// Reads an image's alpha channel as one cell of 4-bit coverage.
    pub fn coverage(path: &Path) -> Outcome<Self> {
        let (frame, samples) = decode(path)?;
        let levels = samples.chunks(4).map(|pixel| ((u16::from(pixel[3]) + 8) / 17) as u8);
        let gray = |level: u8| Rgb565::from(Rgb888::new(17 * level, 17 * level, 17 * level));
        Ok(Self {
            width: frame.width as usize,
            height: frame.height as usize,
            columns: 1,
            cells: vec![levels.collect()],
            palette: (0..16).map(|level| gray(level).into_storage()).collect(),
            is_transparent: true,
            is_coverage: true,
        })
    }

    pub fn pixels(&self) -> usize {
        self.cells.len() * self.width * self.height
    }

    pub fn bpp(&self) -> usize {
        if self.palette.len() <= 16 { 4 } else { 8 }
    }

    /// Returns a value's colour in 24 bits, chosen so that both rounding and truncating give its
    /// RGB565 back.
    pub fn rgb(&self, value: u8) -> [u8; 3] {
        let packed = self.palette[usize::from(value)];
        let widen = |level: u16, most: u16| ((level * 255 + most / 2) / most) as u8;
        [widen(packed >> 11, 31), widen(packed >> 5 & 63, 63), widen(packed & 31, 31)]
    }

    /// Packs values at the picture's depth, with the leftmost in the high bits.
    pub fn packed(&self, values: &[u8]) -> Vec<u8> {
        match self.bpp() {
            4 => values.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect(),
            _ => values.to_vec(),
        }
    }

    /// Returns the picture as C blends it onto black. C mixes at RGB565's own depth, so its greys
    /// may be a level away from Rust's.
    pub fn blended_by_c(self) -> Self {
        let channel =
            |level: u8, most: u8| (f32::from(level) * f32::from(most) / 15.0).round() as u8;
        let gray = |level| Rgb565::new(channel(level, 31), channel(level, 63), channel(level, 31));
        Self { palette: (0..16).map(|level| gray(level).into_storage()).collect(), ..self }
    }

    /// Returns the checksum that a program reports once its panel shows this picture.
    pub fn checksum(&self, is_flipped: bool, is_swapped: bool) -> u32 {
        let mut panel: Vec<u16> = vec![0; PANEL_WIDTH * PANEL_HEIGHT];
        for (index, cell) in self.cells.iter().enumerate() {
            for (at, &value) in cell.iter().enumerate() {
                let x = if is_flipped { self.width - 1 - at % self.width } else { at % self.width };
                let x = index % self.columns * self.width + x;
                let y = index / self.columns * self.height + at / self.width;
                if value != 0 || !self.is_transparent {
                    let color = self.palette[usize::from(value)];
                    panel[y * PANEL_WIDTH + x] =
                        if is_swapped { color.swap_bytes() } else { color };
                }
            }
        }
        checksum(&panel)
    }
}

pub fn pack([r, g, b]: [u8; 3]) -> u16 {
    u16::from(r >> 3) << 11 | u16::from(g >> 2) << 5 | u16::from(b >> 3)
}

pub fn checksum(panel: &[u16]) -> u32 {
    panel.iter().fold(0, |sum: u32, &pixel| sum.wrapping_mul(31).wrapping_add(pixel.into()))
}
