//! Decides how much of its art's alpha a group keeps, and cuts or rounds each image to that.

use crate::config::group::{AlphaMode, GroupConfig};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits::{self, OutOfMemory};
use crate::load::art::{ArtFile, Content};
use crate::model::asset::Softness;
use crate::model::color::{Rgb, Rgba};
use crate::model::depth::Depth;
use crate::model::pixmap::{Area, Position};
use crate::model::raster::Raster;
use crate::model::source_art::SourceArt;
use crate::name::Name;
use crate::prepare::Sheets;
use crate::prepare::origin::Place;
use crate::transform::alpha;
use crate::transform::dropout::cut_keeping_strokes;
use crate::transform::truecolor::truecolor;

/// Decides it for a group that is not coverage. Alpha that is kept in one bit is cut.
pub(super) fn softness(
    config: &GroupConfig,
    files: &[ArtFile],
    diagnostics: &mut Diagnostics,
) -> Softness {
    let is_kept = match config.alpha_mode() {
        AlphaMode::Kept => true,
        AlphaMode::KeptIfSoft => files.iter().any(has_soft_pixel),
        AlphaMode::Cut | AlphaMode::CutByDefault => {
            diagnostics.extend(idle_alpha_bpp(config));
            false
        }
    };
    let depth = config.alpha_depth();
    if is_kept && depth > Depth::One { Softness::Kept(depth) } else { Softness::Cut }
}

fn has_soft_pixel(file: &ArtFile) -> bool {
    let Some((Content::Image(sheets), _)) = &file.content else { return false };
    find(sheets, alpha::is_partial).is_some()
}

fn idle_alpha_bpp(config: &GroupConfig) -> Option<Diagnostic> {
    let span = &config.alpha_bpp.as_ref().filter(|_| config.alpha.is_none())?.span;
    let message = format!("{} has no meaning without {}", span.key("alpha_bpp"), span.key("alpha"));
    Some(Diagnostic::error(Code::Value, span, message))
}

/// Leaves an image with only the alpha that its group stores. Gives `None` after an error.
pub(super) fn settle(
    name: &Name,
    mut sheets: Sheets,
    config: &GroupConfig,
    softness: Softness,
    diagnostics: &mut Diagnostics,
) -> Option<Sheets> {
    if let Some(place) = find(&sheets, alpha::is_partial) {
        if is_cut_unasked(config, softness) {
            diagnostics.ok(refuse_translucent_area(name, &sheets, config))?;
        }
        if softness == Softness::Cut && config.alpha_mode() == AlphaMode::CutByDefault {
            diagnostics.push(soft_edges_are_cut(name, &place, config));
        }
        let settled = sheets.rasters.into_iter().map(|raster| reduce(raster, config, softness));
        let settled: Result<Vec<Raster>, OutOfMemory> = settled.collect();
        sheets.rasters = diagnostics.ok(settled.map_err(|_| limits::no_room(&name.span)))?;
    }
    if let Softness::Coverage(_) = softness {
        diagnostics.ok(refuse_solid_block(name, &sheets, config))?;
    }
    diagnostics.ok(refuse_holes_in_opaque_group(name, &sheets, config))?;
    Some(sheets)
}

/// Whether alpha is left with one bit, and no key says where to cut it.
fn is_cut_unasked(config: &GroupConfig, softness: Softness) -> bool {
    match softness {
        Softness::Cut => config.alpha_mode() != AlphaMode::Cut,
        Softness::Coverage(Depth::One) => config.coverage_threshold().is_none(),
        Softness::Kept(_) | Softness::Coverage(_) => false,
    }
}

fn reduce(
    mut raster: Raster,
    config: &GroupConfig,
    softness: Softness,
) -> Result<Raster, OutOfMemory> {
    let threshold = config.alpha_threshold();
    // Saving a thin stroke would give an indexed image a colour that its palette lacks.
    let may_save_strokes = is_cut_unasked(config, softness) && matches!(raster, Raster::Rgba(_));
    match softness {
        Softness::Coverage(Depth::One) => {
            return with_strokes(raster, config.coverage_threshold().unwrap_or(threshold));
        }
        Softness::Cut if may_save_strokes => return with_strokes(raster, threshold),
        Softness::Cut => alpha::cut(&mut raster, threshold),
        Softness::Kept(depth) | Softness::Coverage(depth) => alpha::round(&mut raster, depth),
    }
    Ok(raster)
}

fn with_strokes(raster: Raster, threshold: u8) -> Result<Raster, OutOfMemory> {
    let mut picture = truecolor(raster)?;
    cut_keeping_strokes(&mut picture, threshold)?;
    Ok(Raster::Rgba(picture))
}

/// Finds the first pixel whose colour passes `test`.
fn find(sheets: &Sheets, test: fn(Rgba) -> bool) -> Option<Place> {
    locate(sheets, |raster| raster.find(test))
}

fn locate(sheets: &Sheets, search: impl Fn(&Raster) -> Option<Position>) -> Option<Place> {
    let mut each = sheets.rasters.iter().zip(&sheets.origins);
    each.find_map(|(raster, origin)| Some(origin.place(search(raster)?)))
}

/// A cut turns a shadow or a pane of glass into a solid, or into nothing.
fn refuse_translucent_area(
    name: &Name,
    sheets: &Sheets,
    config: &GroupConfig,
) -> Result<(), Diagnostic> {
    // Once resized, two strokes side by side can fill four even pixels.
    let reach = if config.resizes() { 2 } else { 1 };
    let found = locate(sheets, |raster| alpha::find_translucent_area(raster, reach));
    let Some(place) = found else { return Ok(()) };
    let file = &name.span.source.name;
    let message =
        format!("`{file}` has a translucent area at {place}, and its alpha is cut to one bit");
    let keys = &config.name.span;
    let keep = match config.alpha_bpp {
        Some(_) => keys.setting("alpha_bpp", 8),
        None => keys.setting("alpha", "\"keep\""),
    };
    let help = format!(
        "{keep} blends it, {} flattens it onto a colour, and {} says how much alpha is drawn as opaque",
        keys.key("matte"),
        keys.key("alpha_threshold")
    );
    Err(Diagnostic::error(Code::Alpha, &name.span, message).help(help))
}

fn soft_edges_are_cut(name: &Name, place: &Place, config: &GroupConfig) -> Diagnostic {
    let message = format!("`{}` is partly transparent, first at {place}", name.span.source.name);
    let keys = &config.name.span;
    let [keep, only, cut] =
        ["keep", "only", "cut"].map(|how| keys.setting("alpha", format!("{how:?}")));
    let what_happens = format!(
        "its soft edges become hard ones; {cut} or {} says that this is meant",
        keys.key("alpha_threshold")
    );
    let otherwise = format!(
        "for soft edges, set {keep}; {only} for an icon of one colour; or {} to flatten it onto a colour",
        keys.key("matte")
    );
    Diagnostic::warning(Code::Alpha, &name.span, message).help(what_happens).help(otherwise)
}

/// Coverage keeps only alpha, so it loses a shape that is drawn on an opaque ground.
fn refuse_solid_block(
    name: &Name,
    sheets: &Sheets,
    config: &GroupConfig,
) -> Result<(), Diagnostic> {
    let has_detail = |raster: &Raster| {
        SourceArt::of(raster, Area::whole(raster.size())) == Some(SourceArt::Detailed)
    };
    if find(sheets, |[.., alpha]| alpha < u8::MAX).is_some()
        || !sheets.rasters.iter().any(has_detail)
    {
        return Ok(());
    }
    let message = format!("`{name}` is opaque all over, so its coverage would be a solid block");
    let help = format!("{} makes its background transparent", config.name.span.key("key"));
    Err(Diagnostic::error(Code::Alpha, &name.span, message).help(help))
}

fn refuse_holes_in_opaque_group(
    name: &Name,
    sheets: &Sheets,
    config: &GroupConfig,
) -> Result<(), Diagnostic> {
    let Some(opaque) = config.opaque() else { return Ok(()) };
    let Some(place) = find(sheets, |color| Rgb::if_drawn(color).is_none()) else { return Ok(()) };
    let message = format!("`{name}` is transparent at {place}, but group `{}` is not", config.name);
    Err(Diagnostic::error(Code::Image, &name.span, message)
        .also(opaque, "set here")
        .help("`matte` flattens an image onto a colour"))
}
