//! Rewrites the `filter` property. Each CSS function becomes a `<filter>`, by the equivalents in
//! section 13.1 of Filter Effects 1, since usvg would cut its result off near the shape's bounds.

use std::rc::Rc;

use cssparser::Parser;
use gridsprite_model::diagnostic::Diagnostic;
use resvg::tiny_skia::{Rect, Transform};

use super::Simplifier;
use super::styled::Styled;
use crate::svg::css::quantity::Quantity;
use crate::svg::css::style::Style;
use crate::svg::css::value::{Parsed, invalid, take};
use crate::svg::file::name_of;
use crate::svg::plain::{Attribute, Element, spaced};
use crate::svg::render::{BLUR_REACH, measured};

const SEPIA: [[f32; 3]; 3] = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]];

enum Filter {
    Url(String),
    /// `reach` is how far its result may lie outside its input.
    Function {
        primitive: Element,
        reach: f32,
    },
}

impl<'a> Simplifier<'a> {
    pub(super) fn add_filters(
        &mut self,
        plain: &mut Element,
        element: &Styled<'a>,
    ) -> Result<(), Diagnostic> {
        let style = &element.style;
        let read = style.read_value("filter", |value| {
            Ok((value.parse(|input| list(input, style))?, value.span.clone()))
        })?;
        let Some((filters, span)) = read else { return Ok(()) };
        let has_functions = filters.iter().any(|it| matches!(it, Filter::Function { .. }));
        let mut region = if has_functions { self.ink_bounds(plain)? } else { None };

        let mut definitions = Vec::new();
        for filter in filters {
            match filter {
                Filter::Url(address) => {
                    // A browser draws without a filter whose id is missing.
                    let node =
                        self.file.find(&address, &span)?.filter(|it| name_of(*it) == "filter");
                    definitions.extend(node.map(|it| self.definition(it, element)).transpose()?);
                }
                Filter::Function { primitive, reach } => {
                    region = region.and_then(|region| region.outset(reach, reach));
                    let Some(region) = region else { continue };
                    let mut filter = Element::holding("filter", [primitive]);
                    filter.set("filterUnits", "userSpaceOnUse");
                    filter.set("color-interpolation-filters", "sRGB");
                    filter.set_rect(region);
                    definitions.push(Rc::new(filter));
                }
            }
        }
        if definitions.is_empty() {
            return Ok(());
        }
        plain.add("filter", Attribute::Urls(definitions.clone(), String::new()));
        if let Some(region) = self.ink_bounds(plain)? {
            definitions.push(Rc::new(padding(region)));
            plain.replace("filter", Attribute::Urls(definitions, String::new()));
        }
        Ok(())
    }

    /// Measures all that an element draws, in its own coordinates.
    fn ink_bounds(&self, plain: &mut Element) -> Result<Option<Rect>, Diagnostic> {
        let transform = std::mem::replace(&mut plain.transform, Transform::identity());
        let tree = measured(plain).map_err(|_| self.too_large())?;
        plain.transform = transform;
        Ok(tree.root().layer_bounding_box().map(|bounds| bounds.to_rect()))
    }
}

/// Makes a filter that changes nothing, and whose region is a pixel larger than this one.
///
/// The renderer rounds a filtered layer's corner down and its size up, which can lose the last row
/// and column. Figma's regions end exactly at the shape, so that shows. A layer holds the regions of
/// all its filters, so one more makes room.
fn padding(region: Rect) -> Element {
    let mut filter = Element::holding("filter", [Element::new("feOffset")]);
    filter.set("filterUnits", "userSpaceOnUse");
    filter.set("color-interpolation-filters", "sRGB");
    filter.set("x", region.x());
    filter.set("y", region.y());
    filter.add("width", Attribute::PixelLonger(region.width()));
    filter.add("height", Attribute::PixelLonger(region.height()));
    filter
}

fn list(input: &mut Parser<'_>, style: &Style) -> Parsed<Vec<Filter>> {
    let mut filters = Vec::new();
    while !take(input, "none") && !input.is_exhausted() {
        filters.push(match input.try_parse(Parser::expect_url) {
            Ok(address) => Filter::Url(address.to_string()),
            Err(_) => {
                let name = input.expect_function()?.to_ascii_lowercase();
                input.parse_nested_block(|input| function(&name, input, style))?
            }
        });
    }
    Ok(filters)
}

fn function(name: &str, input: &mut Parser<'_>, style: &Style) -> Parsed<Filter> {
    let lengths = style.lengths("filter", 0.0);
    let mut argument = |quantity: Quantity<'_>, default: f32| match quantity {
        _ if input.is_exhausted() => Ok(default),
        Quantity::Angle => quantity.parse_with_unit(input),
        _ => quantity.parse(input),
    };
    let primitive = match name {
        "drop-shadow" => return drop_shadow(input, style),
        "blur" => {
            let deviation = argument(lengths, 0.0)?;
            if deviation < 0.0 {
                return invalid();
            }
            let mut primitive = Element::new("feGaussianBlur");
            primitive.set("stdDeviation", deviation);
            return Ok(Filter::Function { primitive, reach: deviation * BLUR_REACH });
        }
        "hue-rotate" => color_matrix("hueRotate", &[argument(Quantity::Angle, 0.0)?]),
        _ => adjustment(name, argument(Quantity::Number, 1.0)?)?,
    };
    Ok(Filter::Function { primitive, reach: 0.0 })
}

fn drop_shadow(input: &mut Parser<'_>, style: &Style) -> Parsed<Filter> {
    let lengths = style.lengths("filter", 0.0);
    let before = input.try_parse(|input| style.colors.parse_to_hex(input)).ok();
    let (x, y) = (lengths.parse(input)?, lengths.parse(input)?);
    let deviation = input.try_parse(|input| lengths.parse(input)).unwrap_or(0.0);
    let color = match before {
        Some(color) => color,
        None if input.is_exhausted() => {
            style.colors.parse_to_hex(&mut Parser::new("currentColor"))?
        }
        None => style.colors.parse_to_hex(input)?,
    };
    let mut primitive = Element::new("feDropShadow");
    primitive.set("dx", x);
    primitive.set("dy", y);
    primitive.set("stdDeviation", deviation);
    primitive.set("flood-color", color);
    Ok(Filter::Function { primitive, reach: x.abs().max(y.abs()) + deviation * BLUR_REACH })
}

/// Makes the primitive for a function that changes colours by some amount.
fn adjustment(name: &str, amount: f32) -> Parsed<Element> {
    let share = amount.min(1.0);
    let colors = ["feFuncR", "feFuncG", "feFuncB"];
    Ok(match name {
        _ if amount < 0.0 => return invalid(),
        "brightness" => linear_transfer(&colors, amount, 0.0),
        "contrast" => linear_transfer(&colors, amount, 0.5 - 0.5 * amount),
        "invert" => linear_transfer(&colors, 1.0 - 2.0 * share, share),
        "opacity" => linear_transfer(&["feFuncA"], share, 0.0),
        "grayscale" => color_matrix("saturate", &[1.0 - share]),
        "saturate" => color_matrix("saturate", &[amount]),
        "sepia" => {
            let mut matrix = [[0.0; 5]; 4];
            for (row, full) in SEPIA.iter().enumerate() {
                matrix[row][..3].copy_from_slice(&full.map(|weight| weight * share));
                matrix[row][row] += 1.0 - share;
            }
            matrix[3][3] = 1.0;
            color_matrix("matrix", matrix.as_flattened())
        }
        _ => return invalid(),
    })
}

fn color_matrix(kind: &str, values: &[f32]) -> Element {
    let mut primitive = Element::new("feColorMatrix");
    primitive.set("type", kind);
    primitive.set("values", spaced(values));
    primitive
}

fn linear_transfer(channels: &[&'static str], slope: f32, intercept: f32) -> Element {
    let functions = channels.iter().map(|&channel| {
        let mut function = Element::new(channel);
        function.set("type", "linear");
        function.set("slope", slope);
        function.set("intercept", intercept);
        function
    });
    Element::holding("feComponentTransfer", functions)
}
