//! The code that draws gridsprite's sprites, tile maps and text on a device.
//!
//! This crate is internal to gridsprite, and programs do not depend on it. `gridsprite gen` copies
//! its source into `gridsprite_runtime.rs`, beside the `assets.rs` that holds the art. That spares
//! users a dependency and a version to match. The pipeline links the crate too, so a preview is
//! drawn by the same code as the device's screen.
//!
//! It is `no_std`, never allocates, and depends only on embedded-graphics.
//!
//! # Drawing a frame
//!
//! A frame is stored as packed pixel *values*. Its colours, the *inks*, are looked up while it is
//! drawn, which is how one copy of the art serves every skin and theme. A [`SpriteImage`] joins a
//! frame with its inks and a *pose*: how it is flipped, turned and scaled.
//!
//! ```
//! use embedded_graphics::image::Image;
//! use embedded_graphics::mock_display::MockDisplay;
//! use embedded_graphics::pixelcolor::Rgb565;
//! use embedded_graphics::prelude::*;
//! use gridsprite_runtime::buffer::PixelBuffer;
//! use gridsprite_runtime::image::SpriteImage;
//! use gridsprite_runtime::layout::{Alpha, Bitmap, Compression, FrameLayout};
//!
//! // Two rows of four pixels, at 2 bits each. Value 0 is transparent.
//! let layout = FrameLayout::new(Size::new(4, 2), 2, true, Alpha::Cut, Compression::None);
//! let bitmap = Bitmap { data: &[0b01_00_00_00, 0b01_10_10_00], layout };
//! let inks = [Rgb565::BLACK, Rgb565::RED, Rgb565::BLUE];
//! let image = SpriteImage::new(bitmap, &inks, (0, 0));
//!
//! // It draws on any `DrawTarget`, such as a panel's driver.
//! let mut display = MockDisplay::new();
//! Image::new(&image.flipped_x(), Point::zero()).draw(&mut display).unwrap();
//! display.assert_pattern(&[
//!     "   R", //
//!     " BBR",
//! ]);
//!
//! // It is quicker straight into memory. This strip holds only the screen's second row.
//! let mut strip = [0; 4];
//! let mut buffer = PixelBuffer::words(&mut strip, 4).at(Point::new(0, 1));
//! image.draw_into(&mut buffer, Point::zero());
//! assert_eq!(strip, [0xF800, 0x001F, 0x001F, 0]);
//! ```
//!
//! A compressed frame is decoded while it is drawn, through a window of [`stream::WINDOW`] bytes on
//! the stack. A [`RowCursor`](cursor::RowCursor) keeps that window between strips.
//!
//! ```
//! # use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
//! # use gridsprite_runtime::image::SpriteImage;
//! # use gridsprite_runtime::layout::{Alpha, Bitmap, Compression, FrameLayout};
//! // Run-length encoding: five bytes of 0, and then three of 1.
//! let layout = FrameLayout::new(Size::new(4, 2), 8, false, Alpha::Cut, Compression::Rle);
//! let bitmap = Bitmap { data: &[5, 0, 3, 1], layout };
//! let mut cursor = SpriteImage::new(bitmap, &[Rgb565::BLACK, Rgb565::WHITE], (0, 0)).rows();
//! assert_eq!(cursor.read_row(1, &mut [0; 4]).unwrap(), [0, 1, 1, 1]);
//! ```
//!
//! # How it is organised
//!
//! Generated assets are data that name the types of [`sprite`], [`table`], [`map`] and [`font`].
//! To draw a frame, a `View` clips it, and a `FrameReader` hands out `Block`s of its packed pixels,
//! from flash or from a decoder's window. Then the first of these modules that fits draws it:
//!
//! | Module | Draws | How |
//! | --- | --- | --- |
//! | `blend` | Soft alpha, 24 bits, and anything `over` a colour | A pixel at a time |
//! | `blit` | Into a `PixelBuffer`, unless scaled or turned | Groups of pixels, with constant shifts |
//! | `whole_frame` | An opaque, uncompressed, upright frame that shows whole | One call, with no setup |
//! | `fill` | An opaque frame that is clipped, padded, upside down or compressed | One call, a span of bytes at a time |
//! | `runs` | Anything else | A call for each run. `transform` takes scaled, turned and long runs |
//!
//! For a map, `stack` finds the tiles that show in each cell. `tile_blit` copies them into a
//! buffer, and any that it cannot take are drawn as sprites. For text, a `Pen` places the glyphs,
//! which decode to rectangles of one paint. It reads them through `FontData`, so a font in the
//! program and an [`external_font`] share all their drawing. A panel cannot be read back, so layers
//! of tiles, and text over a colour, are composed in small patches on the stack and then sent. The
//! glyphs of a modelled font are range-coded: see [`glyph_strip`] and [`glyph_model`].
//!
//! A [`movie`] is apart from those paths. Its [`player`] decodes each changed rectangle with the
//! same [`decoders`], and sends it in short spans.
//!
//! The rest builds on those paths. [`resized`] draws a nine-slice as clipped copies of its frame. A
//! [`scene`] adds its theme to each [`figure`], and [`fade`] works on finished pixels. An
//! [`editable_map`] keeps a sorted list of changed cells, which look-ups and drawing consult first.
//!
//! # Changing it
//!
//! The modules that [`source`] lists are compiled inside users' crates, so they follow these rules:
//!
//! - They use only `core` and embedded-graphics, and compile in the 2021 and 2024 editions.
//! - They import each other through `super`, never `crate`.
//! - They have no examples in their docs, which would run among the user's own tests.
//! - A `pub` member of an exported type is public API. Use `pub(crate)` for one that only generated
//!   data needs, and put one that only the pipeline needs in `host.rs`.
//! - Code that only some art needs is guarded by an item of `needs`, so that it costs others no flash.
//!
//! The `#[inline]` attributes are tuned for small chips. Measure any change to them, or to a loop
//! over pixels, with the `drawing` benchmark.
//!
//! [`SpriteImage`]: image::SpriteImage

#![cfg_attr(not(test), no_std)]
#![warn(missing_docs)]

mod bit_reader;
mod blend;
pub mod blended_style;
mod blit;
mod block;
pub mod buffer;
pub mod cell;
mod changes;
pub mod color_glyph;
pub mod context;
pub mod cursor;
pub mod decoder;
pub mod decoders;
pub mod delta_pixels;
mod drawable;
pub mod editable_map;
pub mod external_font;
pub mod fade;
pub mod figure;
mod fill;
pub mod font;
mod font_data;
pub mod font_file;
pub mod font_header;
pub mod font_style;
pub mod foreign;
mod glyph;
mod glyph_decoder;
pub mod glyph_model;
mod glyph_pixels;
mod glyph_runs;
pub mod glyph_strip;
pub mod grid;
mod hit_box;
pub mod host;
pub mod image;
pub mod inks;
pub mod layout;
mod lz;
pub mod map;
pub mod map_view;
pub mod marks;
pub mod movie;
pub mod movie_format;
mod needs;
pub mod nine_slice;
pub mod object;
pub mod over;
mod overlap;
mod pen;
pub mod pixel_format;
pub mod pixel_model;
pub mod plane;
pub mod player;
mod ramp;
pub mod range_coder;
mod reader;
pub mod resized;
mod rle;
mod runs;
pub mod scene;
mod soft;
mod soft_blit;
pub mod source;
mod spans;
pub mod sprite;
mod sprite_id;
mod stack;
pub mod stamp;
pub mod stream;
pub mod string_table;
pub mod string_value;
pub mod table;
#[cfg(test)]
mod tests;
mod text_over;
mod tile_blit;
pub mod tileset;
mod transform;
pub mod translucent;
mod view;
mod whole_frame;
