//! Chooses a group's encoding for `framebuf`.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::{ByteOrder, Encoding, PixelFormat, Scan};
use gridsprite_model::encode::font::framebuf::bit_order;
use gridsprite_model::encode::group::GroupPlan;

use crate::emit::context::OutputContext;
use crate::emit::options;
use crate::emit::python::colors;

pub(super) fn check_display(context: &OutputContext<'_>) -> Result<(), Diagnostic> {
    let display = context.project.display;
    if ![Display::RGB888, Display::RGB555].contains(&display) && display.planes() == 1 {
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
    colors::refuse_soft_alpha(context, group, "framebuf")?;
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
        colors::add_key(context, &mut plan, context.project.display)?;
    }
    Ok(plan)
}
