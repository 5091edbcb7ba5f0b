//! Writes what an output's images and fonts need of LVGL and its `lv_conf.h`, as `#error`s.
//!
//! LVGL would otherwise draw nothing, or the wrong colours, and not say why.

use std::collections::BTreeSet;
use std::fmt;

use askama::Template;
use gridsprite_model::depth::Depth;
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::{ByteOrder, PixelFormat};
use gridsprite_runtime::layout::Compression;

use super::fonts::FontItem;
use super::images::{ImageItem, SpriteItem};
use crate::config::output::LvglVersion;
use crate::emit::context::OutputContext;

/// LVGL has no smaller heap than this, so an image that fits in it needs no check.
const SMALLEST_HEAP_BYTES: usize = 2048;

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
    /// For each way of being decoded whole, the largest such image.
    heap_needs: Vec<HeapNeed>,
}

/// An image that LVGL 9 decodes whole into its heap. If it does not fit, nothing is drawn.
struct HeapNeed {
    identifier: String,
    /// The size of the decoded image. The decoder's other buffers are not counted, so that the
    /// `#error` never stops a build that works.
    bytes: usize,
    when: DecodedWhole,
}

/// Which builds of LVGL 9 decode an image whole.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DecodedWhole {
    Always,
    /// Without `LV_BIN_DECODER_RAM_LOAD`, it is read a row at a time.
    WithRamLoad,
    /// From 9.3, it is drawn from where it lies.
    Before9_3,
}

impl Settings {
    pub fn new(
        context: &OutputContext<'_>,
        sprites: &[SpriteItem<'_>],
        fonts: &[FontItem<'_>],
    ) -> Self {
        let images = || sprites.iter().flat_map(|sprite| &sprite.images);
        let any = |test: fn(&ImageItem<'_>) -> bool| images().any(test);
        let largest_need = |when: DecodedWhole| {
            images()
                .filter_map(|image| HeapNeed::of(image, context.is_binary()))
                .filter(|need| need.when == when)
                .max_by_key(|need| need.bytes)
        };
        Self {
            version: context.config().lvgl_version(),
            has_indexed: any(|image| {
                matches!(image.encoding.pixel, PixelFormat::IndexWithPalette(_))
            }),
            has_full_color_file: context.is_binary() && any(|image| image.encoding.is_wide()),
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
            heap_needs: [DecodedWhole::Always, DecodedWhole::WithRamLoad, DecodedWhole::Before9_3]
                .into_iter()
                .filter_map(largest_need)
                .collect(),
        }
    }
}

impl HeapNeed {
    /// Follows `lv_bin_decoder_open`. Returns `None` for an image that never takes heap.
    fn of(image: &ImageItem<'_>, is_file: bool) -> Option<Self> {
        let ImageItem { frame, encoding, .. } = image;
        let area = frame.size.area();
        let is_compressed = frame.compressed.is_some();
        let is_in_place = !is_file && !is_compressed;
        let unless_by_rows =
            if is_compressed { DecodedWhole::Always } else { DecodedWhole::WithRamLoad };
        let (bytes, when) = match encoding.pixel {
            // Indices become ARGB8888, and coverage becomes A8.
            PixelFormat::Index(_) | PixelFormat::IndexWithPalette(_) => (4 * area, unless_by_rows),
            PixelFormat::Coverage(Depth::Eight) if is_in_place => (area, DecodedWhole::Before9_3),
            PixelFormat::Coverage(_) => (area, DecodedWhole::Always),
            _ if is_in_place => return None,
            _ => {
                let alpha_bytes = if frame.has_alpha() { area } else { 0 };
                (image.stride() * frame.size.height + alpha_bytes, unless_by_rows)
            }
        };
        (bytes > SMALLEST_HEAP_BYTES).then(|| Self {
            identifier: image.identifier.clone(),
            bytes,
            when,
        })
    }
}

impl fmt::Display for HeapNeed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { identifier, bytes, .. } = self;
        write!(formatter, "LVGL decodes {identifier} into {bytes} bytes of its heap: ")?;
        formatter.write_str("raise LV_MEM_SIZE well above that in lv_conf.h")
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
