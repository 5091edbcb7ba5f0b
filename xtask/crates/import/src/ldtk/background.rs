//! Reads a level's background picture, cropped and scaled as LDtk's `Level.createBgTiledTexture` does.

use std::path::Path;

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::pixmap::{Area, Position, Size};

use super::fields;
use crate::element::{Element, within_reach};
use crate::map::{Content, Layer, Picture, Stretch, Style};

pub(super) fn read(
    level: &Element<'_>,
    path: &Path,
    cell: Size,
) -> Result<Option<Layer>, Diagnostic> {
    // Every other mode is only a way to work out `__bgPos`.
    let is_repeated = level.text("bgPos").is_some_and(|mode| mode.value == "Repeat");
    let Some(file) = level.path("bgRelPath", path) else {
        level.dismiss("__bgPos");
        return Ok(None);
    };
    let Some(place) = level.child("__bgPos") else {
        let message = "LDtk could not open the level's background picture when it saved this";
        return Err(level
            .error(message)
            .also(&file.span, "the picture")
            .help("find or remove the picture in LDtk, and save again"));
    };
    let scale: [f64; 2] = fields::reals(&place, "scale")?;
    let [x, y, width, height] = fields::reals(&place, "cropRect")?;
    if scale.iter().any(|factor| *factor <= 0.0) || x < 0.0 || y < 0.0 {
        return Err(place.error("expected a scale above 0, and a part of the picture"));
    }
    let whole = |length: f64| Ok(within_reach(length, &place.span())?.max(0) as usize);
    let size = Size {
        width: whole(width.floor() * scale[0])?.max(1),
        height: whole(height.floor() * scale[1])?.max(1),
    };

    let name = file.span.with("background picture".to_owned());
    let mut picture = Picture::whole(file);
    if scale == [1.0; 2] && x.fract() == 0.0 && y.fract() == 0.0 {
        picture.area = Some(Area { corner: Position { x: whole(x)?, y: whole(y)? }, size });
    } else {
        picture.stretch = Some(Stretch { size, start: [x, y], scale });
    }
    let style = Style { offset: fields::point(&place, "topLeftPx")?, ..Style::default() };
    Ok(Some(Layer { name, style, cell, content: Content::Picture(picture, [is_repeated; 2]) }))
}
