//! An output's options and a group in, and the encoding that they ask for out.

use crate::config::output::{OutputConfig, is_on};
use crate::diagnostic::{Code, Diagnostic};
use crate::encode::encoding::{ByteOrder, Encoding, PixelFormat, Scan};
use crate::model::asset::{Softness, SpriteGroup};
use crate::model::depth::{ColorDepth, Depth};
use crate::model::display::Display;
use crate::source::Spanned;

/// For a format that leaves the whole layout to its options.
pub(super) fn encoding(
    config: &OutputConfig,
    group: &SpriteGroup,
    display: Display,
) -> Result<Encoding, Diagnostic> {
    let mut encoding = Encoding::plain_for(group, depth(config, group)?);
    encoding.byte_order = byte_order(config);
    if is_on(&config.bake) {
        encoding.pixel = PixelFormat::Color(display);
    }
    let Some(pages) = config.pages() else {
        encoding.scan = Scan::Rows(config.bit_order.as_deref().copied().unwrap_or_default());
        return Ok(encoding);
    };
    let place = &pages.span;
    if encoding.alpha > Depth::One {
        let message = format!("pages hold 1 bit a pixel, and {} has soft alpha", group.title());
        let help =
            format!("remove {}, or set {}", place.key("layout"), place.setting("alpha_bpp", 1));
        return Err(Diagnostic::error(Code::Value, place, message).help(help));
    }
    if encoding.plane_bits() == 1 {
        return Ok(Encoding { scan: Scan::Pages, ..encoding });
    }
    let message =
        format!("pages hold 1 bit a pixel, and {} has {}", group.title(), encoding.bits());
    Err(Diagnostic::error(Code::Value, place, message).help(format!(
        "remove {}; or set {}; or set {}, with {}",
        place.key("layout"),
        place.setting("bpp", 1),
        place.setting("bake", true),
        place.setting("display", "\"mono\"")
    )))
}

pub(super) fn byte_order(config: &OutputConfig) -> ByteOrder {
    if is_on(&config.swap_bytes) { ByteOrder::Little } else { ByteOrder::Big }
}

/// The output's `bpp` if the group fits in it, and without one, the group's own.
pub(super) fn depth(config: &OutputConfig, group: &SpriteGroup) -> Result<ColorDepth, Diagnostic> {
    let Some(Spanned { value: asked, span }) = &config.bpp else { return Ok(group.depth) };
    let (has, least) = if group.depth.is_full_color() {
        ("is in full colour".to_owned(), ColorDepth::Direct)
    } else if let Softness::Coverage(depth) = group.softness {
        (format!("has {} levels of coverage", depth.values()), group.depth)
    } else {
        let values = group.drawn().last().map_or(1, |last| last + 1);
        (format!("has {values} pixel values"), ColorDepth::least_for(values))
    };
    if *asked >= least {
        return Ok(*asked);
    }
    let holds = 1 << asked.bits();
    let message = format!("{} {has}, and `bpp = {asked}` holds {holds}", group.title());
    Err(Diagnostic::error(Code::Value, span, message)
        .help(format!("set `bpp = {least}`, or leave the group out with `groups`")))
}
