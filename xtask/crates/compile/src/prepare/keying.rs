//! Makes a group's key colour transparent.

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Level};
use gridsprite_model::name::Name;
use gridsprite_model::raster::Raster;
use gridsprite_model::source::Spanned;
use gridsprite_model::transform::alpha::key;

use crate::config::art::ColorKey;

/// If the top left pixel is within this many levels of the key, it was probably meant to be the key
/// and an editor rounded it.
const NEAR_MISS: u8 = 16;

/// Makes the key colour transparent, or returns a diagnostic if no pixel has it. That is an error
/// if the key only just misses the background, which would then be drawn. Otherwise it is a
/// warning, since the picture may be a solid tile.
pub(super) fn remove_key(
    name: &Name,
    rasters: &mut [Raster],
    asked: &Spanned<ColorKey>,
) -> Option<Diagnostic> {
    let corner = Rgb::if_drawn(rasters[0].color(0));
    let color = match asked.value {
        ColorKey::Color(color) => color,
        // If the corner is already transparent, there is no colour to remove.
        ColorKey::Corner => corner?,
    };
    let has_key =
        |raster: &Raster| raster.find(|pixel| Rgb::without_alpha(pixel) == color).is_some();
    if rasters.iter().any(has_key) {
        rasters.iter_mut().for_each(|raster| key(raster, color));
        return None;
    }
    let corner = corner?;
    let message = format!("no pixel of `{name}` has the key's colour, {color}");
    let advice = asked.span.setting("key", "\"corner\"");
    let missed = Diagnostic::error(Code::Alpha, &name.span, message)
        .also(&asked.span, "the key")
        .help(format!("its top left pixel is {corner}; {advice} takes that"));
    let is_near = corner.widest_difference(color) <= NEAR_MISS;
    Some(if is_near { missed } else { missed.at_level(Level::Warning) })
}
