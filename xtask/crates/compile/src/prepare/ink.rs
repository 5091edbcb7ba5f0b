//! Refuses a resize or a matte that leaves nothing of what was drawn.

use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::raster::Raster;
use gridsprite_model::source::Spanned;
use gridsprite_model::source_art::{FAINTEST_ALPHA, SourceArt};

use super::plan::Cut;
use crate::config::group::GroupConfig;

/// Checks that a cut which had ink on its sheet still has some after resizing. `reshaped` is the
/// result.
pub(super) fn check_resized(
    name: &Name,
    sheet: &Raster,
    cut: &Cut,
    reshaped: &Raster,
    config: &GroupConfig,
) -> Result<(), Diagnostic> {
    let Some(asked) = Spanned::place(&config.resize).or(Spanned::place(&config.sizes)) else {
        return Ok(());
    };
    let has_ink = reshaped.find(|[.., alpha]| alpha > 0).is_some();
    if has_ink || SourceArt::of(sheet, cut.area).is_none() {
        return Ok(());
    }
    let message = format!("nothing is left of `{name}` at {}", reshaped.size());
    let (smooth, contain) =
        (asked.setting("filter", "\"smooth\""), asked.setting("fit", "\"contain\""));
    Err(Diagnostic::error(Code::Blank, &name.span, message)
        .also(asked, "resized here")
        .help(format!("make it larger, or draw it thicker; {smooth} and {contain} lose the least")))
}

/// Checks that a picture still shows on its matte, which a white icon on white would not.
pub(super) fn check_matte(
    name: &Name,
    raster: &Raster,
    color: &Spanned<Rgb>,
) -> Result<(), Diagnostic> {
    let first_alpha = raster.color(0)[3];
    let is_edge = |[.., alpha]: Rgba| alpha.abs_diff(first_alpha) >= FAINTEST_ALPHA;
    let shows = |[r, g, b, alpha]: Rgba| alpha > 0 && Rgb([r, g, b]) != color.value;
    if raster.find(shows).is_some() || raster.find(is_edge).is_none() {
        return Ok(());
    }
    let message = format!("`{name}` is drawn only in {color}, so nothing of it shows on its matte");
    Err(Diagnostic::error(Code::Blank, &name.span, message)
        .also(&color.span, "the matte")
        .help("choose a matte of another colour"))
}
