//! Decides whether an output stores a group's pixels as a panel's own codes.

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::display::Display;

use crate::config::output::{Layout, OutputConfig};

/// Returns the panel whose native pixel codes an output stores for a group, which is called baking.
/// Returns `None` if the pixels stay as the group has them. `display` is the project's.
pub fn baked_for(output: &OutputConfig, group: &SpriteGroup, display: Display) -> Option<Display> {
    let is_coverage = matches!(group.softness, Softness::Coverage(_));
    let is_one_bit = group.depth.bits() == 1;
    // The program chooses a shape's colour. Baking would leave a black shape empty.
    let is_shape = is_coverage || (is_one_bit && group.values.transparent);
    let has_one_bit_planes = display.bits() == display.planes();

    match (output.layout(), output.bake.as_deref()) {
        (Layout::Arduboy, _) | (Layout::Xbm, Some(true)) => Some(Display::MONO),
        (Layout::Xbm, _) => (!is_shape).then_some(Display::MONO),
        (_, Some(true)) => Some(display),
        (_, Some(false)) => None,
        (_, None) if is_coverage => None,
        (Layout::Rows, None) => output.bakes_by_default.then_some(display),
        (Layout::Pages, None) if has_one_bit_planes => Some(display),
        // Pages are a one-bit panel's memory, whatever `display` says. Deeper art is refused later.
        (Layout::Pages, None) => (is_one_bit && !is_shape).then_some(Display::MONO),
    }
}
