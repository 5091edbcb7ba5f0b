//! Makes a group's key colour transparent.

use crate::config::art::Key;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::model::color::Rgb;
use crate::model::raster::Raster;
use crate::name::Name;
use crate::source::Spanned;
use crate::transform::key::key;

/// A corner within this many levels of the key was meant to be it, and was rounded on its way.
const NEAR_MISS: u8 = 16;

/// Gives nothing if the key only just misses the background, which would then be drawn.
///
/// A picture with no such colour at all may be a solid tile among sprites, so that is a warning.
pub(super) fn remove_key(
    name: &Name,
    rasters: &mut [Raster],
    asked: &Spanned<Key>,
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    let corner = Rgb::if_drawn(rasters[0].color(0));
    let color = match (asked.value, corner) {
        (Key::Color(color), _) | (Key::Corner, Some(color)) => color,
        // A corner that is transparent already stands for no colour.
        (Key::Corner, None) => return Some(()),
    };
    let has_key =
        |raster: &Raster| raster.find(|pixel| Rgb::without_alpha(pixel) == color).is_some();
    if rasters.iter().any(has_key) {
        rasters.iter_mut().for_each(|raster| key(raster, color));
        return Some(());
    }
    let Some(corner) = corner else { return Some(()) };
    let message = format!("no pixel of `{name}` has the key's colour, {color}");
    let cure = asked.span.setting("key", "\"corner\"");
    let missed = Diagnostic::error(Code::Alpha, &name.span, message)
        .also(&asked.span, "the key")
        .help(format!("its top left pixel is {corner}; {cure} takes that"));
    if corner.0.iter().zip(color.0).all(|(level, wanted)| level.abs_diff(wanted) <= NEAR_MISS) {
        return diagnostics.ok(Err(missed));
    }
    diagnostics.push(missed.at_level(Level::Warning));
    Some(())
}
