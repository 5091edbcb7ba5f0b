//! Holds a console's backgrounds to its limits on their size and their tiles.

use embedded_graphics::geometry::Point;

use super::request::Request;
use crate::console::{SIDE, tile_bytes};
use crate::depth::Depth;
use crate::diagnostic::{Code, Diagnostic};
use crate::name::Name;
use crate::pixmap::Size;

/// Refuses a background of more cells than the hardware holds, unless it is streamed.
pub(super) fn check_size(request: Request<'_>, map: &Name, cells: Size) -> Result<(), Diagnostic> {
    let Request { console, group, is_streamed, .. } = request;
    let largest = console.backgrounds.largest;
    if is_streamed || (cells.width <= largest.width && cells.height <= largest.height) {
        return Ok(());
    }
    let message = format!(
        "map `{map}` is {cells} tiles, and a background of {} is at most {largest}, or {} pixels",
        console.title,
        largest.scaled(SIDE)
    );
    let streamed = group.name.span.setting("streamed", true);
    let place = if group.name.span.is_argument() { "" } else { " in the output" };
    Err(Diagnostic::error(Code::Limit, &map.span, message).help(format!(
        "if the program copies in a part at a time as it scrolls, set {streamed}{place}"
    )))
}

/// Returns how many tiles there is room for beside this many cells.
pub(super) fn most_tiles(request: Request<'_>, depth: Depth, cells: usize) -> usize {
    let backgrounds = &request.console.backgrounds;
    let cell_bytes: usize = backgrounds.files.iter().map(|(_, bytes)| bytes).sum();
    let taken = if backgrounds.holds_maps && !request.is_streamed { cells * cell_bytes } else { 0 };
    let room = (backgrounds.memory.tile_bytes - taken) / tile_bytes(depth);
    backgrounds.memory.most_tiles(depth).min(room)
}

/// Builds the error for `count` tiles where `most` fit. `place` has the index of the map that shows
/// the first that does not, and its position there.
pub(super) fn too_many_tiles(
    Request { console, group, maps, .. }: Request<'_>,
    count: usize,
    most: usize,
    place: Option<(usize, Point)>,
) -> Diagnostic {
    let message = format!(
        "{} takes {count} different tiles, and {} holds {most}",
        group.title(),
        console.title
    );
    let mut error = Diagnostic::error(Code::Limit, &group.name.span, message);
    if let Some((map, Point { x, y })) = place {
        let name = &maps.maps[map].info.name;
        error = error
            .at(&name.span)
            .note(format!("the first with no room is at ({x}, {y}) of `{name}`"));
    }
    error.help(match maps.maps.len() {
        1 => "make more of the tiles equal, or the picture smaller",
        _ => "a group's maps share their tiles, so split it; or make more of the tiles equal",
    })
}
