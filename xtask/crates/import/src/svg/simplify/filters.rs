//! Rewrites `<filter>` and its primitives.

use std::collections::HashMap;
use std::rc::Rc;

use gridsprite_model::diagnostic::Diagnostic;
use svgtypes::NumberListParser;

use super::definitions::{REGION, TemplateChain};
use super::effects::BLEND_MODES;
use super::pictures::add_picture;
use super::styled::StyledNode;
use super::viewports::{aspect_ratio, format_aspect_ratio};
use super::{EmbeddedImage, Simplifier};
use crate::svg::css::quantity::Quantity;
use crate::svg::css::value::{CssValue, keyword};
use crate::svg::file::{href, name_of};
use crate::svg::plain::{PlainAttribute, PlainElement, join_numbers};

/// The kind of value that an attribute of a filter primitive takes.
#[derive(Clone, Copy)]
enum AttributeKind {
    Number,
    /// A number with a minimum, below which resvg and browsers draw differently.
    AtLeast(f32),
    OneOrTwoNumbers,
    /// One or two radii. If just one is 0, browsers still apply the other, and resvg does not.
    Radii,
    Numbers,
    Keyword(&'static [&'static str]),
    /// The name of an earlier result, or of the element itself.
    Input,
    /// A number that must be 0, since resvg and browsers disagree on any other value.
    Zero,
    /// An attribute that resvg would ignore, and so is an error.
    Unsupported,
}

use AttributeKind::{
    AtLeast, Input, Keyword, Number, Numbers, OneOrTwoNumbers, Radii, Unsupported, Zero,
};

type Attributes = &'static [(&'static str, AttributeKind)];

const CHANNEL: AttributeKind = Keyword(&["R", "G", "B", "A"]);

#[rustfmt::skip]
const TRANSFER: Attributes = &[
    ("type", Keyword(&["identity", "table", "discrete", "linear", "gamma"])), ("tableValues", Numbers),
    ("slope", Number), ("intercept", Number), ("amplitude", Number), ("exponent", Number), ("offset", Number),
];

/// The elements that may appear in a filter, with the attributes that are specific to each.
#[rustfmt::skip]
const ELEMENTS: &[(&str, Attributes)] = &[
    ("feBlend", &[("in", Input), ("in2", Input), ("mode", Keyword(BLEND_MODES))]),
    ("feColorMatrix", &[
        ("in", Input), ("type", Keyword(&["matrix", "saturate", "hueRotate", "luminanceToAlpha"])),
        ("values", Numbers),
    ]),
    ("feComponentTransfer", &[("in", Input)]),
    ("feComposite", &[
        ("in", Input), ("in2", Input), ("k1", Number), ("k2", Number), ("k3", Number), ("k4", Number),
        ("operator", Keyword(&["over", "in", "out", "atop", "xor", "lighter", "arithmetic"])),
    ]),
    ("feConvolveMatrix", &[
        ("in", Input), ("order", OneOrTwoNumbers), ("kernelMatrix", Numbers), ("divisor", Number),
        ("bias", Zero), ("targetX", Number), ("targetY", Number), ("kernelUnitLength", Unsupported),
        ("edgeMode", Keyword(&["duplicate", "wrap", "none"])), ("preserveAlpha", Keyword(&["false", "true"])),
    ]),
    ("feDiffuseLighting", &[
        ("in", Input), ("surfaceScale", Number), ("diffuseConstant", Number), ("kernelUnitLength", Unsupported),
    ]),
    ("feDisplacementMap", &[
        ("in", Input), ("in2", Input), ("scale", Number), ("xChannelSelector", CHANNEL), ("yChannelSelector", CHANNEL),
    ]),
    ("feDistantLight", &[("azimuth", Number), ("elevation", Number)]),
    ("feDropShadow", &[("in", Input), ("dx", Number), ("dy", Number), ("stdDeviation", OneOrTwoNumbers)]),
    ("feFlood", &[]),
    ("feFuncA", TRANSFER), ("feFuncB", TRANSFER), ("feFuncG", TRANSFER), ("feFuncR", TRANSFER),
    ("feGaussianBlur", &[("in", Input), ("stdDeviation", OneOrTwoNumbers), ("edgeMode", Keyword(&["none"]))]),
    ("feImage", &[]),
    ("feMerge", &[]),
    ("feMergeNode", &[("in", Input)]),
    ("feMorphology", &[("in", Input), ("operator", Keyword(&["erode", "dilate"])), ("radius", Radii)]),
    ("feOffset", &[("in", Input), ("dx", Number), ("dy", Number)]),
    ("fePointLight", &[("x", Number), ("y", Number), ("z", Number)]),
    ("feSpecularLighting", &[
        ("in", Input), ("surfaceScale", Number), ("specularConstant", Number), ("specularExponent", AtLeast(1.0)),
        ("kernelUnitLength", Unsupported),
    ]),
    ("feSpotLight", &[
        ("x", Number), ("y", Number), ("z", Number), ("pointsAtX", Number), ("pointsAtY", Number),
        ("pointsAtZ", Number), ("specularExponent", AtLeast(0.0)), ("limitingConeAngle", Number),
    ]),
    ("feTile", &[("in", Input)]),
    ("feTurbulence", &[
        ("baseFrequency", OneOrTwoNumbers), ("numOctaves", AtLeast(0.0)), ("seed", Number),
        ("stitchTiles", Keyword(&["noStitch", "stitch"])), ("type", Keyword(&["turbulence", "fractalNoise"])),
    ]),
];

/// Maps each `result` name to the number that replaces it in the plain SVG.
type Results = HashMap<Rc<str>, usize>;

impl<'a> Simplifier<'a> {
    pub(super) fn filter(
        &mut self,
        templates: &TemplateChain<'a>,
    ) -> Result<PlainElement, Diagnostic> {
        let mut filter = PlainElement::new("filter");
        let is_fraction = self.copy_units(&mut filter, templates, "filterUnits")?;
        self.copy_lengths(&mut filter, templates, REGION, is_fraction)?;
        let has_fractions = self.copy_units(&mut filter, templates, "primitiveUnits")?;

        let holder = templates.with_content(|name| name.starts_with("fe"));
        let mut results = Results::new();
        for (number, node) in holder.node.children().enumerate() {
            let Some((element, mut primitive)) = self.filter_element(node, holder, &results)?
            else {
                continue;
            };
            self.complete_primitive(&mut primitive, &element, has_fractions)?;
            for inner in node.children() {
                // usvg would take the light's place to be in user units.
                if has_fractions && matches!(name_of(inner), "fePointLight" | "feSpotLight") {
                    let message = "cannot place a light by `primitiveUnits=\"objectBoundingBox\"`";
                    return Err(self.file.error(inner, message).help("use `userSpaceOnUse`"));
                }
                if let Some((_, part)) = self.filter_element(inner, &element, &results)? {
                    primitive.push(part);
                }
            }
            if let Some(name) = self.attribute(&element, "result") {
                results.insert(name.text, number);
                primitive.set("result", number);
            }
            filter.push(primitive);
        }
        Ok(filter)
    }

    /// Rewrites a primitive or one of its children, with the attributes that [`ELEMENTS`] lists.
    /// Returns `None` for any other node.
    fn filter_element(
        &mut self,
        node: roxmltree::Node<'a, 'a>,
        parent: &StyledNode<'a>,
        results: &Results,
    ) -> Result<Option<(StyledNode<'a>, PlainElement)>, Diagnostic> {
        let Some(&(name, attributes)) = ELEMENTS.iter().find(|(name, _)| *name == name_of(node))
        else {
            return Ok(None);
        };
        let element = self.styled(node, parent)?;
        let mut plain = PlainElement::new(name);
        for &(name, kind) in attributes {
            if let Some(value) = self.attribute(&element, name) {
                plain.set_some(name, read(&value, kind, results)?);
            }
        }
        Ok(Some((element, plain)))
    }

    /// Adds a primitive's region, its colours and its picture.
    fn complete_primitive(
        &mut self,
        primitive: &mut PlainElement,
        element: &StyledNode<'a>,
        has_fractions: bool,
    ) -> Result<(), Diagnostic> {
        let (name, style) = (name_of(element.node), &element.style);
        for &side in REGION {
            let Some(value) = self.attribute(element, side).filter(|_| !primitive.has(side)) else {
                continue;
            };
            let percent_base = if has_fractions { 1.0 } else { element.percent_base(side) };
            let lengths = Quantity::Length { fonts: &style.fonts, percent_base };
            primitive.set(side, value.parse(|input| lengths.parse(input))?);
        }
        let space = style.keyword("color-interpolation-filters", &["linearRGB", "sRGB", "auto"])?;
        primitive.set("color-interpolation-filters", if space == "auto" { "sRGB" } else { space });
        match name {
            "feFlood" | "feDropShadow" => {
                primitive.set_some("flood-color", style.color("flood-color")?);
                primitive.set("flood-opacity", style.opacity("flood-opacity")?);
            }
            "feDiffuseLighting" | "feSpecularLighting" => {
                primitive.set_some("lighting-color", style.color("lighting-color")?);
            }
            "feConvolveMatrix" if !has_valid_kernel(primitive) => {
                let message = "this `kernelMatrix`, or its target, does not fit its `order`";
                let help = "give a number for each cell, and a target inside the matrix";
                return Err(self.file.error(element.node, message).help(help));
            }
            "feConvolveMatrix" => self.has_convolution = true,
            "feImage" => self.add_filter_image(primitive, element)?,
            _ => {}
        }
        Ok(())
    }

    fn add_filter_image(
        &mut self,
        primitive: &mut PlainElement,
        element: &StyledNode<'a>,
    ) -> Result<(), Diagnostic> {
        if href(element.node).is_some_and(|address| address.trim().starts_with('#')) {
            let Some(node) = self.file.linked(element.node)? else { return Ok(()) };
            let holder = node.parent_element().unwrap_or(node);
            let parent =
                StyledNode { node: holder, style: self.style_in_place(holder)?, ..*element };
            if let Some(drawn) = self.element(node, &parent)? {
                primitive.add("href", PlainAttribute::Link(Rc::new(drawn)));
            }
        } else if let Some(embedded) = self.embedded(element.node)? {
            let EmbeddedImage::Pixels(picture) = embedded else {
                return Err(self
                    .file
                    .error(element.node, "cannot draw an SVG that is embedded in a filter"));
            };
            let ratio = aspect_ratio(self.attribute(element, "preserveAspectRatio"))?;
            primitive.set("preserveAspectRatio", format_aspect_ratio(ratio));
            add_picture(primitive, picture, element)?;
        }
        Ok(())
    }
}

/// Validates an attribute and returns its plain form, or `None` to leave it at its default.
fn read(
    value: &CssValue,
    kind: AttributeKind,
    results: &Results,
) -> Result<Option<String>, Diagnostic> {
    let most = match kind {
        Zero if value.text.parse() == Ok(0.0) => return Ok(None),
        Zero | Unsupported => return Err(value.unsupported()),
        Keyword(keywords) => {
            return Ok(Some(value.parse(|input| keyword(input, keywords))?.to_owned()));
        }
        Input => {
            return match &*value.text {
                "SourceGraphic" | "SourceAlpha" => Ok(Some(value.text.to_string())),
                name if results.contains_key(name) => Ok(Some(results[name].to_string())),
                "BackgroundImage" | "BackgroundAlpha" | "FillPaint" | "StrokePaint" => {
                    Err(value.unsupported())
                }
                // An unknown name means the previous result, which is also the default.
                _ => Ok(None),
            };
        }
        Number | AtLeast(_) => 1,
        OneOrTwoNumbers | Radii => 2,
        Numbers => usize::MAX,
    };
    let finite =
        |number: Result<f64, _>| number.ok().map(|it| it as f32).filter(|it| it.is_finite());
    let numbers: Option<Vec<f32>> = NumberListParser::from(&*value.text).map(finite).collect();
    let numbers = numbers.filter(|it| it.len() <= most).ok_or_else(|| value.unreadable())?;
    match (kind, &numbers[..]) {
        (AtLeast(least), &[number]) if number < least => Err(value.unsupported()),
        (Radii, &[x, y]) if (x == 0.0) != (y == 0.0) => Err(value.unsupported()),
        _ => Ok(Some(join_numbers(&numbers))),
    }
}

/// Returns true if an `<feConvolveMatrix>` has a number for each cell, and its target is a cell.
fn has_valid_kernel(primitive: &PlainElement) -> bool {
    let numbers = |name: &str| -> Vec<f64> {
        NumberListParser::from(primitive.text(name).unwrap_or_default()).flatten().collect()
    };
    let order = numbers("order");
    let [columns, rows] =
        [order.first(), order.last()].map(|side| side.map_or(3.0, |it| it.trunc()));
    let holds_target = |name: &str, side: f64| {
        side >= 1.0 && numbers(name).iter().all(|target| (0.0..side).contains(target))
    };
    numbers("kernelMatrix").len() as f64 == columns * rows
        && holds_target("targetX", columns)
        && holds_target("targetY", rows)
}
