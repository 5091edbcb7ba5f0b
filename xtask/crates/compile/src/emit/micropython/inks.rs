//! Spells colours and palettes as the codes that a `FrameBuffer` holds.

use gridsprite_model::color::Rgb;
use gridsprite_model::display::{Channels, Display};
use gridsprite_model::encode::group::EncodedGroup;

use crate::emit::context::OutputContext;
use crate::emit::options;
use crate::emit::python::colors::{self, by_theme, palette_literal, palettes};
use crate::emit::python::literal::Literal;

pub(super) fn color(context: &OutputContext<'_>, shown: Rgb) -> Literal<'static> {
    code(context, context.project.display.code(shown))
}

/// Spells one of the display's codes as the number that a `FrameBuffer` must be given for it.
fn code(context: &OutputContext<'_>, code: u32) -> Literal<'static> {
    let mut code = code as u16;
    if context.project.display == Display::RGB565 {
        code = u16::from_be_bytes(options::byte_order(context.config()).bytes(code));
    }
    Literal::Code(format!("0x{code:04X}"))
}

/// Spells a group's `Inks`, indexed `[skin][theme]`.
pub(super) fn of_group(
    context: &OutputContext<'_>,
    encoded: &EncodedGroup<'_>,
) -> Literal<'static> {
    if encoded.encoding.holds_colors() {
        let inks = Literal::InEachTheme(Box::new(of_full_color(context, encoded)));
        return Literal::tuple([inks]);
    }
    let inks = |palette: &Vec<Option<Rgb>>| {
        Literal::Call("Inks", vec![palette_literal(context, palette, color)])
    };
    let skins = palettes(context, encoded.group, encoded.encoding);
    Literal::tuple(skins.iter().map(|themes| by_theme(themes.iter().map(inks))))
}

/// Spells the `Inks` of pixels that are the display's codes. With few enough codes, they go through
/// a palette that gives each its own colour, so that they can be faded.
fn of_full_color(context: &OutputContext<'_>, encoded: &EncodedGroup<'_>) -> Literal<'static> {
    let key = encoded.sprites.first().and_then(|sprite| sprite.recipe.key);
    let Some(depth) = encoded.encoding.depth() else {
        let key = key.map_or(Literal::code(-1), |key| code(context, key));
        return Literal::Call("Inks", vec![Literal::tuple([]), key]);
    };
    let color = |own: u32| if key == Some(own) { Literal::code(-1) } else { code(context, own) };
    Literal::Call("Inks", vec![Literal::tuple((0..depth.values() as u32).map(color))])
}

/// Counts the colours in [`of_group`].
pub(super) fn stored_colors(context: &OutputContext<'_>, encoded: &EncodedGroup<'_>) -> usize {
    if encoded.encoding.holds_colors() {
        return encoded.encoding.depth().map_or(0, |depth| depth.values());
    }
    colors::stored_colors(&palettes(context, encoded.group, encoded.encoding))
}

/// Spells the mask of each channel in a colour. Pigments have none, since they cannot be mixed.
pub(super) fn channel_masks(display: Display) -> Literal<'static> {
    let mask = |bits: u8, shift: u8| format!("0x{:04X}", ((1u32 << bits) - 1) << shift);
    Literal::codes(match display.channels {
        Channels::Rgb { red, green, blue } => {
            vec![mask(red, green + blue), mask(green, blue), mask(blue, 0)]
        }
        Channels::Fifteen => vec![mask(5, 0), mask(5, 5), mask(5, 10)],
        Channels::Gray(depth) => vec![mask(depth.bits(), 0)],
        Channels::True | Channels::Pigments(_) => Vec::new(),
    })
}
