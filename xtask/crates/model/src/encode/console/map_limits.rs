//! Holds a console's backgrounds to its limits on their size and their tiles.

use embedded_graphics::geometry::Point;
use gridsprite_runtime::cell::Cell;

use crate::asset::SpriteGroup;
use crate::console::{Console, SIDE, tile_bytes};
use crate::depth::Depth;
use crate::diagnostic::{Code, Diagnostic};
use crate::map::TileMap;
use crate::name::Name;
use crate::pixmap::Size;

/// Refuses a background of more cells than the hardware holds.
pub(super) fn check_size(
    console: &Console,
    group: &Name,
    map: &Name,
    cells: Size,
) -> Result<(), Diagnostic> {
    let largest = console.backgrounds.largest;
    if cells.width <= largest.width && cells.height <= largest.height {
        return Ok(());
    }
    let message = format!(
        "map `{map}` is {cells} tiles, and a background of {} is at most {largest}, or {} pixels",
        console.title,
        largest.scaled(SIDE)
    );
    let streamed = group.span.setting("streamed", true);
    let place = if group.span.is_argument() { "" } else { " in the output" };
    Err(Diagnostic::error(Code::Limit, &map.span, message).help(format!(
        "if the program copies in a part at a time as it scrolls, set {streamed}{place}"
    )))
}

/// Returns the size at which the hardware takes a background, in cells.
pub(super) fn stored_size(console: &Console, cells: Size) -> Size {
    let side = console.backgrounds.block.unwrap_or(1);
    cells.rounded_up_to(Size { width: side, height: side })
}

/// Returns how many tiles there is room for beside this many cells.
pub(super) fn most_tiles(console: &Console, depth: Depth, cells: usize) -> usize {
    let backgrounds = &console.backgrounds;
    let cell_bytes: usize = backgrounds.files.iter().map(|(_, bytes)| bytes).sum();
    let taken = if backgrounds.holds_maps { cells * cell_bytes } else { 0 };
    let room = (backgrounds.memory.tile_bytes - taken) / tile_bytes(depth);
    backgrounds.memory.most_tiles(depth).min(room)
}

/// Builds the error for `count` tiles where `most` fit. `place` has the first that does not.
pub(super) fn too_many_tiles(
    console: &Console,
    group: &SpriteGroup,
    count: usize,
    most: usize,
    place: Option<(&TileMap<Cell>, Point)>,
) -> Diagnostic {
    let message = format!(
        "{} takes {count} different tiles, and {} holds {most}",
        group.title(),
        console.title
    );
    let span = place.map_or(&group.name.span, |(map, _)| &map.info.name.span);
    let mut error = Diagnostic::error(Code::Limit, span, message);
    if let Some((map, Point { x, y })) = place {
        error =
            error.note(format!("the first with no room is at ({x}, {y}) of `{}`", map.info.name));
    }
    let has_several = group.maps.as_ref().is_some_and(|maps| maps.maps.len() > 1);
    error.help(match has_several {
        true => "a group's maps share their tiles, so split it; or make more of the tiles equal",
        false => "make more of the tiles equal, or the picture smaller",
    })
}
