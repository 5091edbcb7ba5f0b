//! Packs the tiles of a group of maps into sub-palettes, and reports those that do not fit.

use gridsprite_model::asset::{Softness, SpriteGroup, ValueSource};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::map::Maps;
use gridsprite_model::source::Span;
use gridsprite_model::subpalette::MOST;
use gridsprite_model::subpalette::looks::Looks;
use gridsprite_model::subpalette::packed::PackedTiles;

use super::context::OutputContext;

/// Returns a group's tiles in sub-palettes, or `None` if it does not ask for any.
pub(super) fn packed<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
    maps: &'a Maps,
) -> Result<Option<&'a PackedTiles>, Diagnostic> {
    let tiling = &maps.tiling;
    let (Some(most), Some(depth)) = (&tiling.subpalettes, &tiling.depth) else { return Ok(None) };
    if let Some(packed) = tiling.packed.get() {
        return Ok(Some(packed));
    }
    check_indexed(group, &most.span)?;
    let looks = looks(context, group);
    match PackedTiles::new(&group.sprites[0], &looks, **depth, **most, &tiling.reduced_to) {
        Ok(packed) => Ok(Some(tiling.packed.get_or_init(|| packed))),
        Err(misfit) => {
            let place = |frame: usize| place_of_frame(maps, frame);
            let error = misfit.explain(&most.span, &group.title(), "tile", &place);
            Err(error.help(misfit.advice(&most.span, MOST)))
        }
    }
}

/// Refuses a group whose pixels are not values, since only those can be put in palettes. `span` is
/// the key that asks for palettes.
pub(super) fn check_indexed(group: &SpriteGroup, span: &Span) -> Result<(), Diagnostic> {
    let (cause, help) = match (group.softness, &group.maps) {
        (Softness::Coverage(_), _) => {
            ("is coverage", format!("set {}", span.setting("alpha", "\"cut\"")))
        }
        _ if !group.depth.is_full_color() => return Ok(()),
        (_, Some(_)) => {
            ("has more than 256 colours", format!("set {}", span.setting("reduce", true)))
        }
        (_, None) => {
            ("is in full colour", format!("reduce it, as with {}", span.setting("colors", 3)))
        }
    };
    let message = format!("{} {cause}, so it cannot be put in small palettes", group.title());
    let place =
        if let ValueSource::Image(image) = &group.values.origin { &image.span } else { span };
    Err(Diagnostic::error(Code::Palettes, place, message).help(help))
}

/// Works out how a group's values look under all its skins and all the project's themes, so that
/// every output packs them alike.
pub(super) fn looks(context: &OutputContext<'_>, group: &SpriteGroup) -> Looks {
    let project = context.project;
    let is_default =
        |name: &str| project.default_palette.as_ref().is_some_and(|it| it.name.is(name));
    let mut themes = Vec::from_iter(&project.themes);
    themes.sort_by_key(|theme| !is_default(&theme.name));
    let mut colorings: Vec<Vec<Option<Rgb>>> = Vec::new();
    for theme in themes {
        for skin in 0..group.skins().len() {
            let inks = theme.shown_inks(group, skin).into_iter();
            colorings.push(inks.map(|ink| Some(project.display.nominal(ink?))).collect());
        }
    }
    Looks::new(&colorings)
}

/// Says where a frame of the tiles is first shown, as in "at (8, 16) of `title`".
fn place_of_frame(maps: &Maps, frame: usize) -> String {
    let shows_it = |tile: usize| maps.tiles[tile].frames.iter().any(|step| step.0 == frame);
    for map in &maps.maps {
        let in_cells = map.planes.iter().flat_map(|plane| plane.placed());
        let of_objects = map.objects.iter().filter_map(|it| Some((it.facts.position, it.tile?)));
        if let Some((at, _)) = in_cells.chain(of_objects).find(|(_, cell)| shows_it(cell.tile())) {
            return format!("at ({}, {}) of `{}`", at.x, at.y, map.info.name);
        }
    }
    "which no map shows".to_owned()
}
