//! Encodes the frames of a group that has `compress = "jpeg"`, and gives them the pixels that they
//! decode to. Previews, diffs and checks then see what the panel will show.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::jpeg::Jpeg;
use gridsprite_model::limits;
use gridsprite_model::source::Span;
use gridsprite_model::sprite::{Pixels, Sprite};

use crate::config::group::GroupConfig;

pub(super) fn apply(config: &GroupConfig, group: &mut SpriteGroup, diagnostics: &mut Diagnostics) {
    let Some(asked) = config.jpeg() else { return };
    for sprite in &mut group.sprites {
        diagnostics.ok(encode(sprite, config.quality(), asked));
    }
}

fn encode(sprite: &mut Sprite, quality: u8, asked: &Span) -> Result<(), Diagnostic> {
    let name = &sprite.name;
    let refuse = |fault: &str, help: String| {
        let error = Diagnostic::error(Code::Value, &name.span, format!("`{name}` {fault}"));
        Err(error.also(asked, "JPEG is asked for here").help(help))
    };
    if sprite.is_nine_slice() {
        let help = format!("set {}", asked.setting("compress", "\"smallest\""));
        return refuse("is a nine-slice, which cannot be drawn from a JPEG", help);
    }
    for frame in &mut sprite.frames {
        let (Pixels::Direct(colors), false) = (&frame.pixels, frame.pixels.has_clear(false)) else {
            let help = format!("flatten it onto a colour with {}", asked.key("matte"));
            return refuse("has transparent pixels, which a JPEG cannot hold", help);
        };
        let jpeg = Jpeg::new(colors, quality).map_err(|_| limits::out_of_memory(&name.span))?;
        frame.pixels = Pixels::Direct(jpeg.decoded);
        frame.jpeg = Some(jpeg.file);
    }
    Ok(())
}
