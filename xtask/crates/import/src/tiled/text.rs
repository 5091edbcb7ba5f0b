//! Reads the words of a text object, and how they are set.

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::property::{Property, Type, Value};

use super::values;
use crate::element::Element;

const OPAQUE_BLACK: [u8; 4] = [0, 0, 0, u8::MAX];
const USUAL_SIZE: i32 = 16;

pub(super) fn words(text: &Element<'_>) -> String {
    let words = if text.is_xml() { text.content() } else { text.text("text") };
    words.map(|words| words.value).unwrap_or_default()
}

/// Returns every setting, with Tiled's default for each that is not written.
pub(super) fn style(text: &Element<'_>) -> Result<Vec<Property>, Diagnostic> {
    let place = text.span();
    let size = text.whole("pixelsize")?.unwrap_or(USUAL_SIZE);
    let color = values::color(text, "color")?.unwrap_or(OPAQUE_BLACK);
    let mut style = vec![
        Property::new(&place, "pixelsize", Type::Int, Value::Int(size)),
        Property::new(&place, "color", Type::Color, Value::Color(Rgb::without_alpha(color))),
    ];
    style.extend(values::transparency(&place.with("color".to_owned()), color[3]));
    for (name, usual) in [("fontfamily", "sans-serif"), ("halign", "left"), ("valign", "top")] {
        let word = text.name(name).map_or(usual.to_owned(), |word| word.value);
        style.push(Property::new(&place, name, Type::Text, Value::Text(word)));
    }
    for name in ["wrap", "bold", "italic", "underline", "strikeout", "kerning"] {
        let is_set = text.flag(name)?.unwrap_or(name == "kerning");
        style.push(Property::new(&place, name, Type::Bool, Value::Bool(is_set)));
    }
    Ok(style)
}
