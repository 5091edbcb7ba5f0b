//! An image's sheets in, and the same with their alpha as their group keeps it out.

use crate::config::coloring::Alpha;
use crate::config::group::GroupConfig;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::limits::{self, OutOfMemory};
use crate::model::asset::Softness;
use crate::model::color::{Rgb, Rgba};
use crate::model::depth::Depth;
use crate::model::pixmap::Pixmap;
use crate::model::raster::Raster;
use crate::model::sprite::Pixels;
use crate::name::Name;
use crate::prepare::Sheets;
use crate::prepare::origin::Place;
use crate::transform::alpha;
use crate::transform::truecolor::truecolor;

/// That of a group that is not coverage. Alpha that is kept in one bit is cut.
pub(super) fn softness(config: &GroupConfig, diagnostics: &mut Diagnostics) -> Softness {
    if let Some(bits) = config.alpha_bpp.as_ref().filter(|_| config.alpha().is_none()) {
        let span = &bits.span;
        let message =
            format!("{} has no meaning without {}", span.key("alpha_bpp"), span.key("alpha"));
        diagnostics.push(Diagnostic::error(Code::Value, span, message));
    }
    match (config.alpha(), config.alpha_depth()) {
        (Some(Alpha::Keep), depth) if depth > Depth::One => Softness::Kept(depth),
        _ => Softness::Cut,
    }
}

/// Where the first pixel is of whose colour `test` holds.
fn find(sheets: &Sheets, test: fn(Rgba) -> bool) -> Option<Place> {
    let mut each = sheets.rasters.iter().zip(&sheets.origins);
    each.find_map(|(raster, origin)| Some(origin.place(raster.find(test)?)))
}

pub(super) fn settle_alpha(
    name: &Name,
    mut sheets: Sheets,
    config: &GroupConfig,
    softness: Softness,
    diagnostics: &mut Diagnostics,
) -> Option<Sheets> {
    if let Some(place) = find(&sheets, alpha::is_partial) {
        // Whoever has written either key knows what becomes of alpha.
        if softness == Softness::Cut && config.alpha.is_none() && config.alpha_threshold.is_none() {
            diagnostics.push(partly_transparent(name, &place, config));
        }
        for raster in &mut sheets.rasters {
            match softness {
                Softness::Cut => alpha::cut(raster, config.alpha_threshold()),
                Softness::Kept(depth) | Softness::Coverage(depth) => alpha::round(raster, depth),
            }
        }
    }

    if matches!(softness, Softness::Coverage(_))
        && find(&sheets, |[.., alpha]| alpha < u8::MAX).is_none()
    {
        diagnostics.push(solid_block(name, config));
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
    let place = &config.name.span;
    let [keep, only, cut] =
        ["keep", "only", "cut"].map(|how| place.setting("alpha", format!("{how:?}")));
    let help = format!(
        "alpha of {} or more is drawn, and less is not; {cut} or {} says that this is meant",
        config.alpha_threshold(),
        place.key("alpha_threshold")
    );
    Diagnostic::error(Code::Alpha, &name.span, message).at_level(Level::Warning).help(help).help(format!(
        "for soft edges, set {keep}; {only} for an icon of one colour; or {} to flatten it onto a colour",
        place.key("matte")
    ))
}

fn solid_block(name: &Name, config: &GroupConfig) -> Diagnostic {
    let message = format!("`{name}` is opaque all over, so its coverage is a solid block");
    let help = format!("{} makes its background transparent", config.name.span.key("key"));
    Diagnostic::error(Code::Alpha, &name.span, message).at_level(Level::Warning).help(help)
}

/// Each sheet's alpha, if its group keeps any. Values cannot hold it, so it is set aside while
/// they are chosen.
pub(super) struct AlphaPlanes(Vec<Pixmap<u8>>);

impl AlphaPlanes {
    pub fn of(rasters: &[Raster], softness: Softness) -> Result<Self, OutOfMemory> {
        let kept: &[Raster] = if softness == Softness::Cut { &[] } else { rasters };
        kept.iter().map(alpha::plane).collect::<Result<_, _>>().map(Self)
    }

    /// Those of a grid, whose value 0 may be transparent.
    pub fn of_values(
        frames: &[Pixmap<u8>],
        is_zero_clear: bool,
        softness: Softness,
    ) -> Result<Self, OutOfMemory> {
        let kept: &[Pixmap<u8>] =
            if softness != Softness::Cut && is_zero_clear { frames } else { &[] };
        let plane = |values: &Pixmap<u8>| values.map(|value| if value == 0 { 0 } else { u8::MAX });
        kept.iter().map(plane).collect::<Result<_, _>>().map(Self)
    }

    pub fn with_values(self, frames: Vec<Pixmap<u8>>) -> Vec<Pixels> {
        let mut planes = self.0.into_iter();
        let pixels = |values: Pixmap<u8>| match planes.next() {
            Some(alpha) => Pixels::SoftInks { values, alpha },
            None => Pixels::Inks(values),
        };
        frames.into_iter().map(pixels).collect()
    }

    pub fn into_coverage(self) -> Vec<Pixels> {
        self.0.into_iter().map(Pixels::Coverage).collect()
    }
}

pub(super) fn in_full_color(name: &Name, frames: Vec<Raster>) -> Result<Vec<Pixels>, Diagnostic> {
    let direct = frames.into_iter().map(|frame| truecolor(frame).map(Pixels::Direct));
    direct.collect::<Result<_, _>>().map_err(|_| limits::no_room(&name.span))
}
