//! Sends a picture to a terminal that can show real pixels.
//!
//! The picture is sent at the size at which it appears, since a terminal that resized it would
//! smooth its pixels.
#![cfg_attr(not(unix), expect(dead_code, reason = "only Unix terminals are asked what they show"))]

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use embedded_graphics::prelude::*;
use gridsprite_model::color::{Rgb, Rgba, TRANSPARENT};
use gridsprite_model::display::Display;
use gridsprite_model::pixmap::{self, Pixmap};
use gridsprite_model::transform::quantize::{quantize, remap};
use gridsprite_review::render::canvas::{Canvas, TooLarge};
use sixel_image::{SixelColor, SixelImage};

/// The bytes that make 4,096 characters of base64, which is the most that kitty takes at once.
const KITTY_CHUNK: usize = 3072;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Kitty,
    Iterm2,
    /// DEC's format, with a palette of at most this many colours.
    Sixel {
        colors: u32,
    },
}

/// How a terminal shows real pixels.
#[derive(Clone, Copy)]
pub(super) struct Graphics {
    pub protocol: Protocol,
    /// The pixels of one character.
    pub cell: Size,
    /// The size past which the terminal would crop a picture.
    pub largest: Option<Size>,
}

impl Graphics {
    /// Draws the picture at the cursor, and leaves the cursor on the row below it. The result has
    /// one line break for each row that the picture covers.
    pub fn draw(&self, canvas: &Canvas) -> Result<String, TooLarge> {
        let Size { width, height } = canvas.size();
        let (columns, rows) = (width.div_ceil(self.cell.width), height.div_ceil(self.cell.height));
        let image = match self.protocol {
            Protocol::Kitty => kitty(canvas)?,
            Protocol::Iterm2 => iterm2(canvas, Size::new(columns, rows), self.cell)?,
            Protocol::Sixel { colors } => sixel(canvas, colors as usize)?,
        };
        // Terminals disagree on where a picture leaves the cursor, and on whether it scrolls. So
        // make room first, go up and save the cursor, draw, and come back down from there.
        let room = "\n".repeat(rows as usize);
        Ok(format!("{room}\x1B[{rows}A\x1B7{image}\x1B8\x1B[{rows}B"))
    }
}

/// Sends a PNG in chunks, and asks for no reply and for the cursor to stay.
fn kitty(canvas: &Canvas) -> Result<String, TooLarge> {
    let png = canvas.to_unsealed_png(1)?;
    let mut commands = String::new();
    let mut chunks = png.chunks(KITTY_CHUNK).peekable();
    while let Some(chunk) = chunks.next() {
        let keys = if commands.is_empty() { "a=T,f=100,C=1," } else { "" };
        let has_more = u8::from(chunks.peek().is_some());
        commands +=
            &format!("\x1B_G{keys}q=2,m={has_more};{}\x1B\\", BASE64_STANDARD.encode(chunk));
    }
    Ok(commands)
}

/// Pads the picture to whole characters and gives its size in those. A size in pixels would mean
/// points on some monitors.
fn iterm2(canvas: &Canvas, cells: Size, cell: Size) -> Result<String, TooLarge> {
    let mut padded = Canvas::new(cells.component_mul(cell))?;
    padded.overlay(canvas, Point::zero(), 1);
    let png = padded.to_unsealed_png(1)?;
    let keys = format!("inline=1;size={};width={};height={}", png.len(), cells.width, cells.height);
    Ok(format!("\x1B]1337;File={keys}:{}\x07", BASE64_STANDARD.encode(png)))
}

/// Gives each of the picture's colours a register. Only a picture with too many is reduced.
fn sixel(canvas: &Canvas, most_colors: usize) -> Result<String, TooLarge> {
    let Size { width, height } = canvas.size();
    let size = pixmap::Size { width: width as usize, height: height as usize };
    let pixel = |at: Point| canvas.get(at.x as u32, at.y as u32).map_or(TRANSPARENT, Rgb::opaque);
    let mut picture: Pixmap<Rgba> =
        Pixmap::collect(size, canvas.bounding_box().points().map(pixel))
            .map_err(|_| TooLarge::for_memory(canvas.size()))?;

    let runs = picture.pixels().chunk_by(Rgba::eq);
    let used: BTreeSet<Rgb> = runs.filter_map(|run| Rgb::if_drawn(run[0])).collect();
    let mut colors: Vec<Rgb> = used.into_iter().collect();
    // Some terminals paint transparent pixels with register 0, so that must not be an ink.
    let first_register = u16::from(picture.pixels().contains(&TRANSPARENT));
    let most_colors = most_colors - usize::from(first_register);
    if colors.len() > most_colors {
        colors = quantize(std::slice::from_ref(&picture), most_colors, &Display::RGB888);
        remap(std::slice::from_mut(&mut picture), &colors);
        colors.sort();
    }

    // The library makes an image only by parsing one. This is a transparent one of square pixels.
    let blank = format!("\x1BP0;1;0q\"1;1;{width};{height}\x1B\\");
    let mut image = SixelImage::new(blank.as_bytes()).expect("a blank image is well-formed");
    let percent = |level: u8| ((100 * u32::from(level) + 127) / 255) as u8;
    for (register, Rgb([r, g, b])) in (first_register..).zip(colors.iter().copied()) {
        image.color_registers.insert(register, SixelColor::Rgb(percent(r), percent(g), percent(b)));
    }
    let indexed = |pixel: &Rgba| {
        let register = Rgb::if_drawn(*pixel).and_then(|color| colors.binary_search(&color).ok());
        sixel_image::Pixel {
            on: register.is_some(),
            color: first_register + register.unwrap_or(0) as u16,
        }
    };
    image.pixels = picture.rows().map(|row| row.iter().map(indexed).collect()).collect();
    Ok(image.serialize())
}
