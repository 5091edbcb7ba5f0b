//! Chooses a group's encoding, palettes and transparency keys for `framebuf`.
//!
//! `blit` looks a pixel up in the palette first, and then skips it if it equals the key. So a key
//! is a colour, and must differ from every colour that is drawn.

use std::rc::Rc;

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::{ByteOrder, Encoding, PixelFormat, Scan};
use gridsprite_model::encode::font::framebuf::bit_order;
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan};
use gridsprite_model::encode::recipe::Recipe;

use crate::emit::context::OutputContext;
use crate::emit::options;

pub(super) struct BlitPalette {
    /// The colour that is not drawn, or -1 if every value is drawn.
    pub key: i32,
    /// The colour of each pixel value.
    pub colors: Vec<u16>,
}

pub(super) fn check_display(context: &OutputContext<'_>) -> Result<(), Diagnostic> {
    let display = context.project.display;
    if display != Display::RGB888 && display.planes() == 1 {
        return Ok(());
    }
    let message = format!("`framebuf` has no format for the `{}` display", display.name);
    let span = &context.config().format.span;
    let [bin, bake] = [span.setting("format", "\"bin\""), span.setting("bake", true)];
    Err(Diagnostic::error(Code::Value, span, message)
        .help(format!("{bin} with {bake} gives the bytes to send it")))
}

pub(super) fn group<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
) -> Result<GroupPlan<'a>, Diagnostic> {
    check_display(context)?;
    let place = &context.config().format.span;
    if let Softness::Kept(_) = group.softness {
        let message = format!("{} has soft alpha, and `framebuf` cannot blend", group.title());
        let help = format!(
            "flatten it with {}, or set {}",
            place.key("matte"),
            place.setting("alpha", "\"cut\"")
        );
        return Err(Diagnostic::error(Code::Value, place, message).help(help));
    }
    let mut encoding = Encoding::plain_for(group, group.depth);
    if let ColorDepth::Direct | ColorDepth::True = group.depth {
        encoding.pixel = PixelFormat::Color(context.project.display);
    }
    encoding.scan = Scan::Rows(bit_order(encoding.depth().unwrap_or(Depth::Eight)));
    // `framebuf` reads a word as the processor does, and all that it runs on are little-endian.
    encoding.byte_order = match options::byte_order(context.config()) {
        ByteOrder::Big => ByteOrder::Little,
        ByteOrder::Little => ByteOrder::Big,
    };

    let mut plan = context.plan(group, encoding);
    if encoding.holds_colors() && group.has_clear() {
        let plain = Recipe::new(encoding, context.project.display);
        let Some(key) = unused_code(group, &plain) else {
            let message = format!(
                "{} draws in every colour of the display, so none is left to mean transparent",
                group.title()
            );
            let help = format!("give it a palette with {}", place.key("colors"));
            return Err(Diagnostic::error(Code::Value, place, message).help(help));
        };
        let keyed = Rc::new(Recipe { key: Some(key), ..plain });
        plan.versions.iter_mut().for_each(|(_, recipe)| *recipe = Rc::clone(&keyed));
    }
    Ok(plan)
}

/// Finds the lowest of the display's codes that a group in full colour does not draw.
fn unused_code(group: &SpriteGroup, recipe: &Recipe<'_>) -> Option<u32> {
    let mut is_used: Vec<bool> = vec![false; 1 << recipe.panel.bits()];
    for frame in group.sprites.iter().flat_map(|sprite| &sprite.frames) {
        for index in 0..frame.size().area() {
            if let Some(color) = Rgb::if_drawn(frame.pixels.rgba(index, &[])) {
                is_used[recipe.code(color, &recipe.panel) as usize] = true;
            }
        }
    }
    is_used.iter().position(|is_used| !is_used).map(|code| code as u32)
}

/// Converts one of the display's codes to the number that a `FrameBuffer` must be given for it.
pub(super) fn in_byte_order(context: &OutputContext<'_>, code: u32) -> u16 {
    let code = code as u16;
    if context.project.display != Display::RGB565 {
        return code;
    }
    u16::from_be_bytes(options::byte_order(context.config()).bytes(code))
}

pub(super) fn color(context: &OutputContext<'_>, shown: Rgb) -> u16 {
    in_byte_order(context, context.project.display.code(shown))
}

/// Builds a group's palettes, indexed `[skin][theme]`. A group in full colour has none.
pub(super) fn palettes(
    context: &OutputContext<'_>,
    encoded: &EncodedGroup<'_>,
) -> Vec<Vec<BlitPalette>> {
    if encoded.encoding.holds_colors() {
        return Vec::new();
    }
    let of_skin = |&skin: &usize| -> Vec<BlitPalette> {
        let inks = context.themes.iter().map(|theme| theme.shown_inks(encoded.group, skin));
        inks.map(|inks| palette(context, &inks, encoded.encoding)).collect()
    };
    context.skins(encoded.group).iter().map(of_skin).collect()
}

fn palette(context: &OutputContext<'_>, inks: &[Option<Rgb>], encoding: Encoding) -> BlitPalette {
    let mut inks: Vec<Option<u16>> =
        inks.iter().map(|ink| ink.map(|it| color(context, it))).collect();
    if let PixelFormat::Coverage(depth) = encoding.pixel {
        // With nothing to blend into, what is at least half covered is drawn.
        let half = depth.values() / 2;
        inks = [vec![None; half], vec![inks[0]; half]].concat();
    }
    let key: u16 = (0..).find(|&key| !inks.contains(&Some(key))).unwrap_or_default();
    BlitPalette {
        key: if inks.contains(&None) { key.into() } else { -1 },
        colors: inks.iter().map(|ink| ink.unwrap_or(key)).collect(),
    }
}
