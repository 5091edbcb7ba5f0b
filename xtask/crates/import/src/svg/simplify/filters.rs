//! Rewrites `<filter>` and its primitives.

use std::collections::HashMap;
use std::rc::Rc;

use gridsprite_model::diagnostic::Diagnostic;
use svgtypes::NumberListParser;

use super::definitions::{REGION, Templates};
use super::effects::BLEND_MODES;
use super::pictures::add_picture;
use super::styled::Styled;
use super::viewports::{aspect_ratio, spelled};
use super::{Embedded, Simplifier};
use crate::svg::css::quantity::Quantity;
use crate::svg::css::value::{Value, keyword};
use crate::svg::file::{href, name_of};
use crate::svg::plain::{Attribute, Element, spaced};

/// What an attribute of a primitive holds.
#[derive(Clone, Copy)]
enum Holds {
    Number,
    /// A number below which the renderer and browsers part ways.
    AtLeast(f32),
    OneOrTwoNumbers,
    /// One or two numbers. Only browsers take a 0 along one axis to leave the other in force.
    Radii,
    Numbers,
    Keyword(&'static [&'static str]),
    /// The name of an earlier result, or of the element itself.
    Input,
    /// A number that the renderer and browsers agree on only if it is 0.
    Zero,
    /// Something that the renderer would ignore.
    Unsupported,
}

use Holds::{AtLeast, Input, Keyword, Number, Numbers, OneOrTwoNumbers, Radii, Unsupported, Zero};

type Attributes = &'static [(&'static str, Holds)];

const CHANNEL: Holds = Keyword(&["R", "G", "B", "A"]);

#[rustfmt::skip]
const TRANSFER: Attributes = &[
    ("type", Keyword(&["identity", "table", "discrete", "linear", "gamma"])), ("tableValues", Numbers),
    ("slope", Number), ("intercept", Number), ("amplitude", Number), ("exponent", Number), ("offset", Number),
];

/// Each element that may be in a filter, with the attributes that are its own.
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

/// The number of each result that has a name.
type Results = HashMap<Rc<str>, usize>;

impl<'a> Simplifier<'a> {
    pub(super) fn filter(&mut self, templates: &Templates<'a>) -> Result<Element, Diagnostic> {
        let mut filter = Element::new("filter");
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

    /// Rewrites the attributes that the table lists for a primitive, or for a part of one.
    fn filter_element(
        &mut self,
        node: roxmltree::Node<'a, 'a>,
        parent: &Styled<'a>,
        results: &Results,
    ) -> Result<Option<(Styled<'a>, Element)>, Diagnostic> {
        let Some(&(name, attributes)) = ELEMENTS.iter().find(|(name, _)| *name == name_of(node))
        else {
            return Ok(None);
        };
        let element = self.styled(node, parent)?;
        let mut plain = Element::new(name);
        for &(name, holds) in attributes {
            if let Some(value) = self.attribute(&element, name) {
                plain.set_some(name, read(&value, holds, results)?);
            }
        }
        Ok(Some((element, plain)))
    }

    /// Adds a primitive's region, its colours and its picture.
    fn complete_primitive(
        &mut self,
        primitive: &mut Element,
        element: &Styled<'a>,
        has_fractions: bool,
    ) -> Result<(), Diagnostic> {
        let (name, style) = (name_of(element.node), &element.style);
        for &side in REGION {
            let Some(value) = self.attribute(element, side).filter(|_| !primitive.has(side)) else {
                continue;
            };
            let whole = if has_fractions { 1.0 } else { element.whole(side) };
            let lengths = Quantity::Length { fonts: &style.fonts, whole };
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
            "feConvolveMatrix" if !has_sound_kernel(primitive) => {
                let message = "this `kernelMatrix`, or its target, does not fit its `order`";
                let help = "give a number for each cell, and a target inside the matrix";
                return Err(self.file.error(element.node, message).help(help));
            }
            "feConvolveMatrix" => self.has_kernel = true,
            "feImage" => self.add_filter_image(primitive, element)?,
            _ => {}
        }
        Ok(())
    }

    fn add_filter_image(
        &mut self,
        primitive: &mut Element,
        element: &Styled<'a>,
    ) -> Result<(), Diagnostic> {
        if href(element.node).is_some_and(|address| address.trim().starts_with('#')) {
            let Some(node) = self.file.linked(element.node)? else { return Ok(()) };
            let holder = node.parent_element().unwrap_or(node);
            let parent = Styled { node: holder, style: self.style_in_place(holder)?, ..*element };
            if let Some(drawn) = self.element(node, &parent)? {
                primitive.add("href", Attribute::Link(Rc::new(drawn)));
            }
        } else if let Some(embedded) = self.embedded(element.node)? {
            let Embedded::Pixels(picture) = embedded else {
                return Err(self
                    .file
                    .error(element.node, "cannot draw an SVG that is embedded in a filter"));
            };
            let ratio = aspect_ratio(self.attribute(element, "preserveAspectRatio"))?;
            primitive.set("preserveAspectRatio", spelled(ratio));
            add_picture(primitive, picture, element)?;
        }
        Ok(())
    }
}

/// Reads an attribute, and spells it plainly. `None` leaves it at its default.
fn read(value: &Value, holds: Holds, results: &Results) -> Result<Option<String>, Diagnostic> {
    let most = match holds {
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
                // Any other name stands for the previous result, as no name does.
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
    match (holds, &numbers[..]) {
        (AtLeast(least), &[number]) if number < least => Err(value.unsupported()),
        (Radii, &[x, y]) if (x == 0.0) != (y == 0.0) => Err(value.unsupported()),
        _ => Ok(Some(spaced(&numbers))),
    }
}

/// Tells whether an `<feConvolveMatrix>` has a number for each cell, and a target among them.
fn has_sound_kernel(primitive: &Element) -> bool {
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
