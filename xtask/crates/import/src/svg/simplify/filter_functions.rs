//! Rewrites the `filter` property. Each CSS function becomes a `<filter>`, by the equivalents in
//! section 13.1 of Filter Effects 1, since usvg would cut its result off near the shape's bounds.

use std::rc::Rc;

use cssparser::Parser;
use gridsprite_model::diagnostic::Diagnostic;
use resvg::tiny_skia::{Rect, Transform};

use super::Simplifier;
use super::styled::StyledNode;
use crate::svg::css::quantity::Quantity;
use crate::svg::css::style::ComputedStyle;
use crate::svg::css::value::{ParseResult, invalid, take_keyword};
use crate::svg::file::name_of;
use crate::svg::plain::{PlainAttribute, PlainElement, join_numbers};
use crate::svg::render::BLUR_REACH;

const SEPIA: [[f32; 3]; 3] = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]];

/// One item of the `filter` property.
enum FilterItem {
    Url(String),
    /// A CSS function as a filter primitive. `reach` is how far its result may extend past its
    /// input.
    Function {
        primitive: PlainElement,
        reach: f32,
    },
}

impl<'a> Simplifier<'a> {
    pub(super) fn add_filters(
        &mut self,
        plain: &mut PlainElement,
        element: &StyledNode<'a>,
    ) -> Result<(), Diagnostic> {
        let style = &element.style;
        let read = style.read_value("filter", |value| {
            Ok((value.parse(|input| list(input, style))?, value.span.clone()))
        })?;
        let Some((filters, span)) = read else { return Ok(()) };
        let has_functions = filters.iter().any(|it| matches!(it, FilterItem::Function { .. }));
        let mut region = if has_functions { self.ink_bounds(plain)? } else { None };

        let mut definitions = Vec::new();
        for filter in filters {
            match filter {
                FilterItem::Url(address) => {
                    // A browser draws without a filter whose id is missing.
                    let node =
                        self.file.find(&address, &span)?.filter(|it| name_of(*it) == "filter");
                    definitions.extend(node.map(|it| self.definition(it, element)).transpose()?);
                }
                FilterItem::Function { primitive, reach } => {
                    region = region.and_then(|region| region.outset(reach, reach));
                    let Some(region) = region else { continue };
                    let mut filter = PlainElement::with_children("filter", [primitive]);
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
        plain.add("filter", PlainAttribute::Urls(definitions.clone(), String::new()));
        if let Some(region) = self.ink_bounds(plain)? {
            definitions.push(Rc::new(padding(region)));
            plain.replace("filter", PlainAttribute::Urls(definitions, String::new()));
        }
        Ok(())
    }

    /// Measures all that an element draws, in its own coordinates.
    fn ink_bounds(&self, plain: &mut PlainElement) -> Result<Option<Rect>, Diagnostic> {
        let transform = plain.transform;
        plain.transform = Transform::identity();
        let tree = self.measure(plain)?;
        plain.transform = transform;
        Ok(tree.root().layer_bounding_box().map(|bounds| bounds.to_rect()))
    }
}

/// Makes a filter that changes nothing, and whose region is one pixel larger than `region`.
///
/// resvg rounds a filtered layer's corner down and its size up, which can lose the last row and
/// column. That shows in Figma's files, whose regions end exactly at the shape. A layer covers the
/// regions of all its filters, so adding this filter makes room.
fn padding(region: Rect) -> PlainElement {
    let mut filter = PlainElement::with_children("filter", [PlainElement::new("feOffset")]);
    filter.set("filterUnits", "userSpaceOnUse");
    filter.set("color-interpolation-filters", "sRGB");
    filter.set("x", region.x());
    filter.set("y", region.y());
    filter.add("width", PlainAttribute::PixelLonger(region.width()));
    filter.add("height", PlainAttribute::PixelLonger(region.height()));
    filter
}

fn list(input: &mut Parser<'_>, style: &ComputedStyle) -> ParseResult<Vec<FilterItem>> {
    let mut filters = Vec::new();
    while !take_keyword(input, "none") && !input.is_exhausted() {
        filters.push(match input.try_parse(Parser::expect_url) {
            Ok(address) => FilterItem::Url(address.to_string()),
            Err(_) => {
                let name = input.expect_function()?.to_ascii_lowercase();
                input.parse_nested_block(|input| function(&name, input, style))?
            }
        });
    }
    Ok(filters)
}

fn function(name: &str, input: &mut Parser<'_>, style: &ComputedStyle) -> ParseResult<FilterItem> {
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
            let mut primitive = PlainElement::new("feGaussianBlur");
            primitive.set("stdDeviation", deviation);
            return Ok(FilterItem::Function { primitive, reach: deviation * BLUR_REACH });
        }
        "hue-rotate" => color_matrix("hueRotate", &[argument(Quantity::Angle, 0.0)?]),
        _ => adjustment(name, argument(Quantity::Number, 1.0)?)?,
    };
    Ok(FilterItem::Function { primitive, reach: 0.0 })
}

fn drop_shadow(input: &mut Parser<'_>, style: &ComputedStyle) -> ParseResult<FilterItem> {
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
    let mut primitive = PlainElement::new("feDropShadow");
    primitive.set("dx", x);
    primitive.set("dy", y);
    primitive.set("stdDeviation", deviation);
    primitive.set("flood-color", color);
    Ok(FilterItem::Function { primitive, reach: x.abs().max(y.abs()) + deviation * BLUR_REACH })
}

/// Makes the primitive for a function that changes colours by some amount.
fn adjustment(name: &str, amount: f32) -> ParseResult<PlainElement> {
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

fn color_matrix(kind: &str, values: &[f32]) -> PlainElement {
    let mut primitive = PlainElement::new("feColorMatrix");
    primitive.set("type", kind);
    primitive.set("values", join_numbers(values));
    primitive
}

fn linear_transfer(channels: &[&'static str], slope: f32, intercept: f32) -> PlainElement {
    let functions = channels.iter().map(|&channel| {
        let mut function = PlainElement::new(channel);
        function.set("type", "linear");
        function.set("slope", slope);
        function.set("intercept", intercept);
        function
    });
    PlainElement::with_children("feComponentTransfer", functions)
}
