//! An image's sheets in, and the same with every pixel opaque or transparent out.

use crate::config::group::GroupConfig;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::limits;
use crate::model::color::{Rgb, Rgba};
use crate::model::raster::Raster;
use crate::model::sprite::Pixels;
use crate::name::Name;
use crate::prepare::Sheets;
use crate::prepare::origin::Place;
use crate::transform::alpha;
use crate::transform::truecolor::truecolor;

/// Where the first pixel is of whose colour `test` holds.
fn find(sheets: &Sheets, test: fn(Rgba) -> bool) -> Option<Place> {
    let mut each = sheets.rasters.iter().zip(&sheets.origins);
    each.find_map(|(raster, origin)| Some(origin.place(raster.find(test)?)))
}

pub(super) fn cut_alpha(
    name: &Name,
    mut sheets: Sheets,
    config: &GroupConfig,
    diagnostics: &mut Diagnostics,
) -> Option<Sheets> {
    let threshold = config.alpha_threshold();
    if let Some(place) = find(&sheets, alpha::is_partial) {
        // Whoever has written a threshold knows that alpha is cut.
        if config.alpha_threshold.is_none() {
            diagnostics.push(partly_transparent(name, &place, config));
        }
        sheets.rasters.iter_mut().for_each(|raster| alpha::cut(raster, threshold));
    }

    if let Some(opaque) = config.opaque()
        && let Some(place) = find(&sheets, |color| Rgb::if_drawn(color).is_none())
    {
        let group = &config.name;
        let message = format!("`{name}` is transparent at {place}, but group `{group}` is not");
        diagnostics.push(
            Diagnostic::error(Code::Image, &name.span, message)
                .also(opaque, "set here")
                .help("`matte` flattens an image onto a colour"),
        );
        return None;
    }
    Some(sheets)
}

fn partly_transparent(name: &Name, place: &Place, config: &GroupConfig) -> Diagnostic {
    let message = format!("`{}` is partly transparent, first at {place}", name.span.source.name);
    let [threshold, matte] = ["alpha_threshold", "matte"].map(|key| config.name.span.key(key));
    let help = format!(
        "alpha of {} or more is drawn, and less is not; set {threshold} to say where to cut, or {matte} to keep soft edges on one colour",
        config.alpha_threshold()
    );
    Diagnostic::error(Code::Alpha, &name.span, message).at_level(Level::Warning).help(help)
}

pub(super) fn in_full_color(name: &Name, frames: Vec<Raster>) -> Result<Vec<Pixels>, Diagnostic> {
    let direct = frames.into_iter().map(|frame| truecolor(frame).map(Pixels::Direct));
    direct.collect::<Result<_, _>>().map_err(|_| limits::no_room(&name.span))
}
