//! Writes what an output's images and fonts need of LVGL and its `lv_conf.h`, as `#error`s.
//!
//! LVGL would otherwise draw nothing, or the wrong colours, and not say why.

use std::collections::BTreeSet;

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
    has_full_color_file: bool,
    has_rle: bool,
    /// RLE counts RGB565A8 in pairs of bytes, and each pixel has three.
    has_half_unit: bool,
    has_lz4: bool,
    has_16_bits: bool,
    has_32_bits: bool,
    is_swapped: bool,
    /// The formats that LVGL's software renderer must not have been built without.
    blended_formats: BTreeSet<&'static str>,
    has_8_bit_font: bool,
    has_compressed_font: bool,
    has_large_font: bool,
}

impl Settings {
    pub fn new(job: &Job<'_>, sprites: &[SpriteItem<'_>], fonts: &[FontItem<'_>]) -> Self {
        let images = || sprites.iter().flat_map(|sprite| &sprite.images);
        let any = |test: fn(&ImageItem<'_>) -> bool| images().any(test);
        Self {
            version: job.config().lvgl_version(),
            has_indexed: any(|image| {
                matches!(image.encoding.pixel, PixelFormat::IndexWithPalette(_))
            }),
            has_full_color_file: job.config().is_binary() && any(|image| image.encoding.is_wide()),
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
            blended_formats: images().filter_map(blended_format).collect(),
            has_8_bit_font: fonts.iter().any(FontItem::has_8_bits),
            has_compressed_font: fonts.iter().any(FontItem::is_compressed),
            has_large_font: fonts.iter().any(FontItem::is_large),
        }
    }
}

/// Names the format in which LVGL 9 blends an image once it is decoded. Coverage is only a mask.
fn blended_format(image: &ImageItem<'_>) -> Option<&'static str> {
    match (image.encoding.pixel, image.encoding.byte_order) {
        (PixelFormat::Coverage(_), _) => None,
        (PixelFormat::Index(_) | PixelFormat::IndexWithPalette(_) | PixelFormat::Bgra, _) => {
            Some("ARGB8888")
        }
        (PixelFormat::Color(Display::RGB888), _) => Some("RGB888"),
        (PixelFormat::Color(_) | PixelFormat::Rgb565Alpha, ByteOrder::Big) => {
            Some("RGB565_SWAPPED")
        }
        (PixelFormat::Color(_) | PixelFormat::Rgb565Alpha, ByteOrder::Little) => Some("RGB565"),
    }
}
