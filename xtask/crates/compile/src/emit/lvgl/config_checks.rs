//! Writes what an output's images and fonts need of LVGL and its `lv_conf.h`, as `#error`s.
//!
//! LVGL would otherwise draw nothing, or the wrong colours, and not say why.

use std::collections::BTreeSet;
use std::fmt;

use askama::Template;
use gridsprite_model::depth::Depth;
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::{ByteOrder, PixelFormat};
use gridsprite_model::encode::frame::Form;
use gridsprite_runtime::layout::Compression;

use super::decoding;
use super::external::ExternalFontSource;
use super::fonts::LvglFontSource;
use super::images::{LvglImage, LvglSprite};
use crate::config::output::{LvglVersion, is_on};
use crate::emit::context::OutputContext;

/// LVGL has no smaller heap than this, so an image that fits in it needs no check.
const SMALLEST_HEAP_BYTES: usize = 2048;

#[derive(Template)]
#[template(path = "lvgl/config_checks.c.txt")]
pub(super) struct ConfigChecks {
    version: LvglVersion,
    pub has_indexed: bool,
    has_full_color_file: bool,
    has_decoder: bool,
    has_jpeg: bool,
    has_jpeg_in_memory: bool,
    has_rle: bool,
    /// Whether some RLE stream ends in half a unit. RLE counts RGB565A8 in pairs of bytes, while
    /// each pixel has three.
    has_half_unit: bool,
    has_lz4: bool,
    has_16_bits: bool,
    has_32_bits: bool,
    is_swapped: bool,
    /// The formats that LVGL's software renderer must be built to support.
    blended_formats: BTreeSet<&'static str>,
    has_8_bit_font: bool,
    /// Whether some font gives LVGL its glyphs through the runtime's own callbacks.
    has_font_callbacks: bool,
    has_compressed_font: bool,
    has_large_font: bool,
    /// The scripts that LVGL is left to order, and for Arabic to join.
    unshaped: BTreeSet<&'static str>,
    /// The largest image for each case of [`DecodedWhole`].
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
    /// Only builds with `LV_BIN_DECODER_RAM_LOAD`. Others read the image a row at a time.
    WithRamLoad,
    /// Only versions before 9.3. Later ones draw the image from where it lies.
    Before9_3,
}

/// Lists the scripts that the fonts were asked for outside any table of strings, and that LVGL can
/// shape.
fn scripts_left_to_lvgl(context: &OutputContext<'_>) -> BTreeSet<&'static str> {
    let scripts = context.fonts().flat_map(|font| &font.shortfall.unshaped);
    scripts.filter(|it| it.lvgl_can_shape).map(|it| it.script).collect()
}

impl ConfigChecks {
    pub fn new(
        context: &OutputContext<'_>,
        sprites: &[LvglSprite<'_>],
        fonts: &[LvglFontSource<'_>],
        external_fonts: &[ExternalFontSource<'_>],
    ) -> Self {
        let all_images = || sprites.iter().flat_map(|sprite| &sprite.images);
        // The others are raw data, which a decoder gives LVGL in whatever format it needs.
        let images =
            || all_images().filter(|it| matches!(it.frame.form, Form::Plain | Form::Streams(_)));
        let has_jpeg = all_images().any(|image| matches!(image.frame.form, Form::Jpeg));
        let any = |test: fn(&LvglImage<'_>) -> bool| images().any(test);
        let largest_need = |when: DecodedWhole| {
            images()
                .filter_map(|image| HeapNeed::of(image, context.is_binary()))
                .filter(|need| need.when == when)
                .max_by_key(|need| need.bytes)
        };
        let mut blended_formats: BTreeSet<&str> = all_images().filter_map(blended_format).collect();
        blended_formats.extend(fonts.iter().flat_map(LvglFontSource::blended_formats));
        if external_fonts.iter().any(ExternalFontSource::has_colors) {
            blended_formats.insert("ARGB8888");
        }
        Self {
            version: context.config().lvgl_version(),
            has_indexed: any(|image| {
                matches!(image.encoding.pixel, PixelFormat::IndexWithPalette(_))
            }),
            has_full_color_file: context.is_binary() && any(|image| image.encoding.is_wide()),
            has_decoder: is_on(&context.config().decoder),
            has_jpeg,
            has_jpeg_in_memory: has_jpeg && !context.is_binary(),
            has_rle: any(|image| image.frame.compression() == Compression::Rle),
            has_half_unit: any(|LvglImage { frame, .. }| {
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
            blended_formats,
            unshaped: scripts_left_to_lvgl(context),
            has_8_bit_font: fonts.iter().any(LvglFontSource::has_8_bits),
            has_font_callbacks: !external_fonts.is_empty()
                || fonts.iter().any(LvglFontSource::has_colors),
            has_compressed_font: fonts.iter().any(LvglFontSource::is_compressed),
            has_large_font: fonts.iter().any(LvglFontSource::is_large),
            heap_needs: [DecodedWhole::Always, DecodedWhole::WithRamLoad, DecodedWhole::Before9_3]
                .into_iter()
                .filter_map(largest_need)
                .collect(),
        }
    }
}

impl HeapNeed {
    /// Works out what `lv_bin_decoder_open` allocates. Returns `None` if that always fits.
    fn of(image: &LvglImage<'_>, is_file: bool) -> Option<Self> {
        let LvglImage { frame, encoding, .. } = image;
        let is_in_place = !is_file && frame.is_plain();
        let when = match encoding.pixel {
            PixelFormat::Coverage(Depth::Eight) if is_in_place => DecodedWhole::Before9_3,
            PixelFormat::Coverage(_) => DecodedWhole::Always,
            _ if !frame.is_plain() => DecodedWhole::Always,
            _ if is_in_place && encoding.is_wide() => return None,
            _ => DecodedWhole::WithRamLoad,
        };
        let bytes = decoding::decoded_bytes(frame, *encoding);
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
fn blended_format(image: &LvglImage<'_>) -> Option<&'static str> {
    match image.frame.form {
        Form::Jpeg => return Some("RGB888"),
        Form::Movie { format, .. } => {
            return match format.color_bytes() {
                0 => None,
                2 => Some("RGB565"),
                _ => Some(if format.has_alpha() { "ARGB8888" } else { "RGB888" }),
            };
        }
        Form::Plain | Form::Streams(_) => {}
    }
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
