//! Encodes the frames of a group that has `compress = "jpeg"`, and gives them the pixels that they
//! decode to. Previews, diffs and checks then see what the panel will show.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::color::Rgba;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::jpeg::Jpeg;
use gridsprite_model::host::Host;
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::source::Span;
use gridsprite_model::sprite::{Frame, Pixels, Sprite};

use crate::config::group::GroupConfig;

pub(super) fn apply(
    config: &GroupConfig,
    group: &mut SpriteGroup,
    host: &Host,
    diagnostics: &mut Diagnostics,
) {
    let Some(asked) = config.jpeg() else { return };
    if diagnostics.all(group.sprites.iter().map(|sprite| check(sprite, config, asked))).is_none() {
        return;
    }
    let quality = config.quality();
    let frames = group.sprites.iter_mut().flat_map(|sprite| &mut sprite.frames);
    let results =
        host.map(frames, |frame| frame.size().area(), |frame| encode(frame, quality, host));
    if results.iter().any(Result::is_err) {
        diagnostics.push(limits::out_of_memory(&group.name.span));
    }
}

fn check(sprite: &Sprite, config: &GroupConfig, asked: &Span) -> Result<(), Diagnostic> {
    let (fault, help) = if sprite.is_nine_slice() {
        let help = format!("set {}", asked.setting("compress", "\"smallest\""));
        ("is a nine-slice, which cannot be drawn from a JPEG", help)
    } else if sprite.frames.iter().any(|frame| opaque_colors(&frame.pixels).is_none()) {
        let mut help = format!("flatten it onto a colour with {}", asked.key("matte"));
        if config.resizes() && config.fit.is_none() {
            let cover = asked.setting("fit", "\"cover\"");
            help += &format!("; or if resizing left bars beside it, fill the size with {cover}");
        }
        ("has transparent pixels, which a JPEG cannot hold", help)
    } else {
        return Ok(());
    };
    let name = &sprite.name;
    let error = Diagnostic::error(Code::Value, &name.span, format!("`{name}` {fault}"));
    Err(error.also(asked, "JPEG is asked for here").help(help))
}

fn opaque_colors(pixels: &Pixels) -> Option<&Pixmap<Rgba>> {
    match pixels {
        Pixels::Direct(colors) if !pixels.has_clear(false) => Some(colors),
        _ => None,
    }
}

fn encode(frame: &mut Frame, quality: u8, host: &Host) -> Result<(), OutOfMemory> {
    let Some(colors) = opaque_colors(&frame.pixels) else { return Ok(()) };
    let entry = host.entry(colors.size().area(), ("jpeg", &frame.pixels, quality));
    let (file, decoded) =
        entry.get_or_make(|| Jpeg::new(colors, quality).map(|it| (it.file, it.decoded)))?;
    frame.pixels = Pixels::Direct(decoded);
    frame.jpeg = Some(file);
    Ok(())
}
