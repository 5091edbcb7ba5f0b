//! Chooses a group's encoding from an output's options, such as `bpp`, `layout` and `bake`.

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::{BitOrder, ByteOrder, Encoding, PixelFormat, Scan};
use gridsprite_model::source::{Span, Spanned};

use crate::config::output::{Layout, OutputConfig, is_on};
use crate::resolve::output::baked_for;

/// Chooses the encoding for a format whose options decide the whole layout, as in `c` and `bin`.
pub(super) fn encoding(
    config: &OutputConfig,
    group: &SpriteGroup,
    display: Display,
) -> Result<Encoding, Diagnostic> {
    encoding_at(depth(config, group)?, config, group, display)
}

/// Chooses an encoding as [`encoding`] does, for pixels whose depth has been decided.
pub(super) fn encoding_at(
    depth: ColorDepth,
    config: &OutputConfig,
    group: &SpriteGroup,
    display: Display,
) -> Result<Encoding, Diagnostic> {
    let mut encoding = Encoding::plain_for(group, depth);
    encoding.byte_order = byte_order(config);
    if let Some(panel) = baked_for(config, group, display) {
        encoding.pixel = PixelFormat::Color(panel);
    }
    match &config.layout {
        None | Some(Spanned { value: Layout::Rows, .. }) => {
            let order = config.bit_order.as_deref().copied().unwrap_or_default();
            Ok(Encoding { scan: Scan::Rows(order), ..encoding })
        }
        Some(Spanned { value: Layout::Pages, span }) => in_pages(encoding, group, span),
        Some(Spanned { value: Layout::Xbm, span }) => {
            refuse_soft_alpha("an XBM holds", group, span)?;
            Ok(Encoding { scan: Scan::Rows(BitOrder::Lsb), ..encoding })
        }
        Some(Spanned { value: Layout::Arduboy, span }) => {
            refuse_soft_alpha("an Arduboy's sprite holds", group, span)?;
            Ok(Encoding { scan: Scan::Pages, ..encoding })
        }
    }
}

/// Refuses a group with soft alpha, for a layout of one bit. `holder` starts the message.
fn refuse_soft_alpha(holder: &str, group: &SpriteGroup, place: &Span) -> Result<(), Diagnostic> {
    if matches!(group.softness, Softness::Cut | Softness::Coverage(Depth::One)) {
        return Ok(());
    }
    let message = format!("{holder} 1 bit a pixel, and {} has soft alpha", group.title());
    let help = format!("remove {}, or set {}", place.key("layout"), place.setting("alpha_bpp", 1));
    Err(Diagnostic::error(Code::Value, place, message).help(help))
}

fn in_pages(encoding: Encoding, group: &SpriteGroup, place: &Span) -> Result<Encoding, Diagnostic> {
    refuse_soft_alpha("pages hold", group, place)?;
    if encoding.plane_bits() == 1 {
        return Ok(Encoding { scan: Scan::Pages, ..encoding });
    }
    let message =
        format!("pages hold 1 bit a pixel, and {} has {}", group.title(), encoding.bits());
    Err(Diagnostic::error(Code::Value, place, message).help(format!(
        "remove {}; or set {}, which is baked; or for art of two values, {}",
        place.key("layout"),
        place.setting("display", "\"mono\""),
        place.setting("bpp", 1)
    )))
}

pub(super) fn byte_order(config: &OutputConfig) -> ByteOrder {
    if is_on(&config.swap_bytes) { ByteOrder::Little } else { ByteOrder::Big }
}

/// Returns the output's `bpp`, or the group's own if the output has none. A `bpp` that is too small
/// for the group is an error.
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
