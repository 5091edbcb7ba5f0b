//! Computes an element's transform from `translate`, `rotate`, `scale`, `transform` and
//! `transform-origin`.

use cssparser::Parser;
use gridsprite_model::diagnostic::Diagnostic;
use resvg::tiny_skia::{Rect, Transform};

use super::quantity::{FontSizes, Quantity};
use super::style::ComputedStyle;
use super::value::{CssValue, ParseResult, invalid, keyword, take_comma, take_keyword};

const PROPERTIES: [&str; 4] = ["translate", "rotate", "scale", "transform"];

pub(crate) fn is_transformed(style: &ComputedStyle) -> bool {
    PROPERTIES.iter().any(|property| style.has(property))
}

/// Combines an element's transforms. Percentages and `transform-origin` refer to the box
/// `reference`. If the style sets no origin, it lies at the fraction `default_origin` of that box's
/// width and height.
pub fn transform(
    style: &ComputedStyle,
    reference: Rect,
    default_origin: f32,
) -> Result<Transform, Diagnostic> {
    let axes = ReferenceBox { fonts: &style.fonts, reference };
    let origin = style.read("transform-origin", |input| axes.origin(input))?;
    let (x, y) =
        origin.unwrap_or((reference.width() * default_origin, reference.height() * default_origin));
    let (x, y) = (reference.x() + x, reference.y() + y);

    let mut combined = Transform::from_translate(x, y);
    for property in PROPERTIES {
        let step = style.read_value(property, |value| match value {
            _ if value.is("none") => Ok(Transform::identity()),
            CssValue { is_attribute: true, .. } => attribute(value),
            _ => value.parse(|input| axes.property(property, input)),
        })?;
        combined = combined.pre_concat(step.unwrap_or_default());
    }
    Ok(combined.pre_translate(-x, -y))
}

/// Parses the `transform` attribute. Unlike the CSS property, it has no units, and its `rotate`
/// takes a centre.
fn attribute(value: &CssValue) -> Result<Transform, Diagnostic> {
    let svgtypes::Transform { a, b, c, d, e, f } =
        value.text.parse().map_err(|_| value.unreadable())?;
    let matrix = Transform::from_row(a as f32, b as f32, c as f32, d as f32, e as f32, f as f32);
    if matrix.is_finite() { Ok(matrix) } else { Err(value.unreadable()) }
}

/// What lengths along each axis are measured against.
struct ReferenceBox<'a> {
    fonts: &'a FontSizes,
    reference: Rect,
}

impl ReferenceBox<'_> {
    fn x(&self) -> Quantity<'_> {
        Quantity::Length { fonts: self.fonts, percent_base: self.reference.width() }
    }

    fn y(&self) -> Quantity<'_> {
        Quantity::Length { fonts: self.fonts, percent_base: self.reference.height() }
    }

    fn property(&self, name: &str, input: &mut Parser<'_>) -> ParseResult<Transform> {
        if name != "transform" {
            return self.function(name, input);
        }
        let mut combined = Transform::identity();
        while !input.is_exhausted() {
            let name = input.expect_function()?.to_ascii_lowercase();
            let step = input.parse_nested_block(|input| self.function(&name, input))?;
            combined = combined.pre_concat(step);
        }
        Ok(combined)
    }

    /// Parses a function's arguments. Depth is ignored, since there is no perspective.
    fn function(&self, name: &str, input: &mut Parser<'_>) -> ParseResult<Transform> {
        let (x, y, angle, number) = (self.x(), self.y(), Quantity::Angle, Quantity::Number);
        let kinds: &[Quantity<'_>] = match name {
            "translate" | "translate3d" | "translatex" | "translatez" => &[x, y, x],
            "translatey" => &[y],
            "rotate" | "rotatex" | "rotatey" | "rotatez" | "skew" | "skewx" | "skewy" => {
                &[angle; 2]
            }
            _ => &[number; 6],
        };
        let mut arguments: Vec<f32> = Vec::new();
        for kind in kinds {
            if input.is_exhausted() {
                break;
            }
            arguments.push(match kind {
                Quantity::Number => kind.parse(input)?,
                _ => kind.parse_with_unit(input)?,
            });
            take_comma(input);
        }
        let slope = |degrees: f32| libm::tanf(degrees.to_radians());
        Ok(match (name, &arguments[..]) {
            ("matrix", &[a, b, c, d, e, f]) => Transform::from_row(a, b, c, d, e, f),
            ("translate" | "translatex", &[x]) => Transform::from_translate(x, 0.0),
            ("translate" | "translate3d", &[x, y] | &[x, y, _]) => Transform::from_translate(x, y),
            ("translatey", &[y]) => Transform::from_translate(0.0, y),
            ("translatez" | "scalez", &[_]) => Transform::identity(),
            ("scale", &[both]) => Transform::from_scale(both, both),
            ("scale" | "scale3d", &[x, y] | &[x, y, _]) => Transform::from_scale(x, y),
            ("scalex", &[x]) => Transform::from_scale(x, 1.0),
            ("scaley", &[y]) => Transform::from_scale(1.0, y),
            ("rotate" | "rotatez", &[degrees]) => Transform::from_rotate(degrees),
            ("rotatex" | "rotatey", &[0.0]) => Transform::identity(),
            ("rotatex", &[180.0 | -180.0]) => Transform::from_scale(1.0, -1.0),
            ("rotatey", &[180.0 | -180.0]) => Transform::from_scale(-1.0, 1.0),
            ("skew" | "skewx", &[x]) => Transform::from_skew(slope(x), 0.0),
            ("skew", &[x, y]) => Transform::from_skew(slope(x), slope(y)),
            ("skewy", &[y]) => Transform::from_skew(0.0, slope(y)),
            _ => return invalid(),
        })
    }

    /// Parses `transform-origin`, whose keywords may come in either order.
    fn origin(&self, input: &mut Parser<'_>) -> ParseResult<(f32, f32)> {
        let (width, height) = (self.reference.width(), self.reference.height());
        let (mut x, mut y) = (width / 2.0, height / 2.0);
        for position in 0..2 {
            if input.is_exhausted() || take_keyword(input, "center") {
                continue;
            }
            match input.try_parse(|input| keyword(input, &["left", "right", "top", "bottom"])) {
                Ok("left") => x = 0.0,
                Ok("right") => x = width,
                Ok("top") => y = 0.0,
                Ok(_) => y = height,
                Err(_) if position == 0 => x = self.x().parse(input)?,
                Err(_) => y = self.y().parse(input)?,
            }
        }
        if !input.is_exhausted() {
            let _depth = self.x().parse(input)?;
        }
        Ok((x, y))
    }
}
