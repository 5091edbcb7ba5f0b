//! An output's images and fonts in, and what they need of `lv_conf.h` out, as `#error`s.
//!
//! LVGL would otherwise draw nothing, or the wrong colours, and not say why.

use askama::Template;

use super::fonts::FontItem;
use super::images::{ImageItem, SpriteItem};
use crate::config::output::LvglVersion;
use crate::emit::job::Job;
use crate::encode::encoding::{ByteOrder, PixelFormat};
use crate::model::display::Display;
use crate::runtime::layout::Compression;

#[derive(Template)]
#[template(path = "lvgl/settings.c.txt")]
pub(super) struct Settings {
    version: LvglVersion,
    pub has_indexed: bool,
    has_rle: bool,
    /// RLE counts RGB565A8 in pairs of bytes, and each pixel has three.
    has_half_unit: bool,
    has_lz4: bool,
    has_16_bits: bool,
    has_32_bits: bool,
    is_swapped: bool,
    has_compressed_font: bool,
    has_large_font: bool,
}

impl Settings {
    pub fn new(job: &Job<'_>, sprites: &[SpriteItem<'_>], fonts: &[FontItem<'_>]) -> Self {
        let any = |test: fn(&ImageItem<'_>) -> bool| {
            sprites.iter().flat_map(|sprite| &sprite.images).any(test)
        };
        Self {
            version: job.config().lvgl_version(),
            has_indexed: any(|image| {
                matches!(image.encoding.pixel, PixelFormat::IndexWithPalette(_))
            }),
            has_rle: any(|image| image.frame.compression() == Compression::Rle),
            has_half_unit: any(|ImageItem { frame, .. }| {
                frame.compression() == Compression::Rle
                    && frame.has_alpha()
                    && frame.size.area() % 2 == 1
            }),
            has_lz4: any(|image| image.frame.compression() == Compression::Lz),
            has_16_bits: any(|image| {
                matches!(
                    image.encoding.pixel,
                    PixelFormat::Color(Display::RGB565) | PixelFormat::Rgb565Alpha
                )
            }),
            has_32_bits: any(|image| image.encoding.pixel == PixelFormat::Bgra),
            is_swapped: any(|image| image.encoding.byte_order == ByteOrder::Big),
            has_compressed_font: fonts.iter().any(FontItem::is_compressed),
            has_large_font: fonts.iter().any(FontItem::is_large),
        }
    }
}
