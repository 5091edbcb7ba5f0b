//! Chooses which of LVGL's colour formats holds a group.

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::{ByteOrder, Encoding, PixelFormat};
use gridsprite_model::encode::frame::{EncodedFrame, Form};
use gridsprite_model::limits;

use crate::config::output::{LvglVersion, is_on};
use crate::emit::context::OutputContext;
use crate::emit::options;

/// In LVGL 8, a width and a height have 11 bits.
const LONGEST_SIDE_IN_8: usize = 2047;
// In LVGL 9, a stride has 16 bits, which hold the longest row of ARGB8888.
const _: () = assert!(4 * limits::SIDE <= u16::MAX as usize);

/// The name of a format in C, and its number in a file.
pub(super) struct ColorFormat {
    pub name: String,
    pub number: u8,
}

/// Tells whether a program colours a group as it draws it, so that one copy serves every theme.
pub(super) fn is_tinted(context: &OutputContext<'_>, group: &SpriteGroup) -> bool {
    let is_baked = context.config().bpp.as_ref().is_some_and(|bpp| bpp.is_full_color());
    matches!(group.softness, Softness::Coverage(_)) && !is_baked
}

pub(super) fn encoding(
    context: &OutputContext<'_>,
    group: &SpriteGroup,
) -> Result<Encoding, Diagnostic> {
    let config = context.config();
    let is_version_8 = config.lvgl_version() == LvglVersion::Eight;
    if is_version_8 {
        refuse_long_sides(group)?;
    }
    let plain = Encoding::plain_for(group, depth(context, group)?);
    if is_version_8 && plain.pixel == PixelFormat::Coverage(Depth::Eight) {
        refuse_file_of_full_coverage(context, group)?;
    }
    let has_clear = group.has_clear();
    let pixel = match plain.pixel {
        PixelFormat::Index(depth) => PixelFormat::IndexWithPalette(depth),
        PixelFormat::Color(Display::RGB888) if has_clear || is_version_8 => PixelFormat::Bgra,
        PixelFormat::Color(_) if has_clear && is_version_8 => PixelFormat::Rgb565Alpha,
        other => other,
    };
    let can_swap = match pixel {
        // LVGL 9 has no swapped form of RGB565A8.
        PixelFormat::Color(Display::RGB565) => !has_clear,
        PixelFormat::Rgb565Alpha => true,
        _ => false,
    };
    let is_swapped = can_swap && is_on(&config.swap_bytes);
    let byte_order = if is_swapped { ByteOrder::Big } else { ByteOrder::Little };
    Ok(Encoding { pixel, alpha: Depth::Eight, byte_order, ..plain })
}

/// Chooses full colour unless a depth is written. LVGL garbles an indexed image, or crashes, when it
/// scales or rotates one, and LVGL 8 does that to coverage too.
fn depth(context: &OutputContext<'_>, group: &SpriteGroup) -> Result<ColorDepth, Diagnostic> {
    let config = context.config();
    let depth = options::depth(config, group)?;
    if depth.is_full_color() {
        return Ok(depth);
    }
    let is_written = group.is_depth_written || config.bpp.is_some();
    let keeps_depth = match group.softness {
        Softness::Cut => is_written,
        Softness::Coverage(_) => is_written || config.lvgl_version() == LvglVersion::Nine,
        Softness::Kept(_) => {
            refuse_indices_with_alpha(context, group)?;
            false
        }
    };
    Ok(if keeps_depth { depth } else { context.project.display.full_color() })
}

/// Refuses an indexed `bpp` for soft alpha, since LVGL's indexed images have alpha only in their
/// palettes.
fn refuse_indices_with_alpha(
    context: &OutputContext<'_>,
    group: &SpriteGroup,
) -> Result<(), Diagnostic> {
    let Some(bpp) = &context.config().bpp else { return Ok(()) };
    let message = format!("{} has soft alpha, which LVGL takes only in full colour", group.title());
    Err(Diagnostic::error(Code::Value, &bpp.span, message)
        .help("remove `bpp`, give the group `alpha = \"cut\"`, or leave it out with `groups`"))
}

/// Refuses 8-bit coverage in a `.bin` file. LVGL 8.3 reads such a file into colours with alpha, and
/// then draws those bytes as alpha alone.
fn refuse_file_of_full_coverage(
    context: &OutputContext<'_>,
    group: &SpriteGroup,
) -> Result<(), Diagnostic> {
    let Some(binary) = context.config().binary.as_ref().filter(|binary| binary.value) else {
        return Ok(());
    };
    let message = format!(
        "{} has 8 bits of coverage, which LVGL 8 garbles if it is in a file",
        group.title()
    );
    Err(Diagnostic::error(Code::Value, &binary.span, message)
        .help(format!("set {}", binary.span.setting("alpha_bpp", 4))))
}

fn refuse_long_sides(group: &SpriteGroup) -> Result<(), Diagnostic> {
    for sprite in &group.sprites {
        let size = sprite.largest_size();
        if size.width.max(size.height) > LONGEST_SIDE_IN_8 {
            let name = &sprite.name;
            let message = format!(
                "`{name}` is {size}, and LVGL 8 holds at most {LONGEST_SIDE_IN_8} pixels a side"
            );
            let help = format!("make it smaller with {}", group.name.span.key("resize"));
            return Err(Diagnostic::error(Code::Limit, &name.span, message).help(help));
        }
    }
    Ok(())
}

impl ColorFormat {
    pub fn of(frame: &EncodedFrame, encoding: Encoding, version: LvglVersion) -> Self {
        match (frame.form, version) {
            (Form::Movie { format, .. }, _) => Self::raw(format.has_alpha(), version),
            (Form::Jpeg, _) => Self::raw(false, version),
            (_, LvglVersion::Eight) => Self::in_version_8(frame, encoding),
            (_, LvglVersion::Nine) => Self::in_version_9(frame, encoding),
        }
    }

    /// Returns the format of data that LVGL leaves to a decoder.
    fn raw(has_alpha: bool, version: LvglVersion) -> Self {
        let prefix = if version == LvglVersion::Eight { "LV_IMG_CF" } else { "LV_COLOR_FORMAT" };
        let (name, number) = if has_alpha { ("RAW_ALPHA", 2) } else { ("RAW", 1) };
        Self { name: format!("{prefix}_{name}"), number }
    }

    fn in_version_8(frame: &EncodedFrame, encoding: Encoding) -> Self {
        let is_opaque_bgra =
            || frame.pixels().as_chunks().0.iter().all(|&[_, _, _, alpha]| alpha == u8::MAX);
        let (name, number) = match encoding.pixel {
            PixelFormat::Index(depth) | PixelFormat::IndexWithPalette(depth) => {
                (&*format!("INDEXED_{}BIT", depth.bits()), 7 + depth_offset(depth))
            }
            PixelFormat::Coverage(depth) => {
                (&*format!("ALPHA_{}BIT", depth.bits()), 11 + depth_offset(depth))
            }
            PixelFormat::Color(_) => ("TRUE_COLOR", 4),
            PixelFormat::Bgra if is_opaque_bgra() => ("TRUE_COLOR", 4),
            PixelFormat::Bgra | PixelFormat::Rgb565Alpha => ("TRUE_COLOR_ALPHA", 5),
        };
        Self { name: format!("LV_IMG_CF_{name}"), number }
    }

    fn in_version_9(frame: &EncodedFrame, encoding: Encoding) -> Self {
        let (name, number) = match encoding.pixel {
            PixelFormat::Index(depth) | PixelFormat::IndexWithPalette(depth) => {
                (&*format!("I{}", depth.bits()), 0x07 + depth_offset(depth))
            }
            PixelFormat::Coverage(depth) => {
                (&*format!("A{}", depth.bits()), 0x0B + depth_offset(depth))
            }
            PixelFormat::Color(Display::RGB888) => ("RGB888", 0x0F),
            PixelFormat::Bgra => ("ARGB8888", 0x10),
            PixelFormat::Color(_) if frame.has_alpha() => ("RGB565A8", 0x14),
            PixelFormat::Color(_) if encoding.byte_order == ByteOrder::Big => {
                ("RGB565_SWAPPED", 0x1B)
            }
            PixelFormat::Color(_) => ("RGB565", 0x12),
            PixelFormat::Rgb565Alpha => unreachable!("only LVGL 8 is given this"),
        };
        Self { name: format!("LV_COLOR_FORMAT_{name}"), number }
    }
}

/// Returns 0 to 3 for depths of 1, 2, 4 and 8 bits, whose formats LVGL numbers in that order.
fn depth_offset(depth: Depth) -> u8 {
    depth.bits().ilog2() as u8
}
