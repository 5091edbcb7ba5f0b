//! Rewrites what any drawn element may have: a transform, opacity, blending, a clip, a mask and filters.

use std::rc::Rc;

use gridsprite_model::diagnostic::Diagnostic;
use resvg::tiny_skia::Transform;
use roxmltree::Node;

use super::Simplifier;
use super::styled::{Role, Styled};
use crate::svg::css::transform::{is_transformed, transform};
use crate::svg::css::value::take;
use crate::svg::file::name_of;
use crate::svg::plain::Element;
use crate::svg::render::measured;

#[rustfmt::skip]
pub(super) const BLEND_MODES: &[&str] = &[
    "normal", "color", "color-burn", "color-dodge", "darken", "difference", "exclusion",
    "hard-light", "hue", "lighten", "luminosity", "multiply", "overlay", "saturation", "screen",
    "soft-light",
];

impl<'a> Simplifier<'a> {
    pub(super) fn with_effects(
        &mut self,
        mut plain: Element,
        element: &Styled<'a>,
    ) -> Result<Element, Diagnostic> {
        self.add_transform(&mut plain, element)?;
        if element.context.role == Role::Clip {
            self.add_reference(&mut plain, element, "clip-path", "clipPath")?;
            return Ok(plain);
        }
        self.add_compositing(&mut plain, element)?;
        let style = &element.style;
        if style.has("opacity") {
            plain.set("opacity", style.opacity("opacity")?);
        }
        if style.has("mix-blend-mode") || style.has("isolation") {
            // Figma writes this mode, which only Safari draws.
            if let Some(value) = style.value("mix-blend-mode").filter(|it| it.is("plus-darker")) {
                return Err(value.unsupported());
            }
            let mode =
                style.keyword("mix-blend-mode", &[BLEND_MODES, &["plus-lighter"]].concat())?;
            let isolation = style.keyword("isolation", &["auto", "isolate"])?;
            plain.set("style", format!("mix-blend-mode:{mode};isolation:{isolation}"));
        }
        Ok(plain)
    }

    /// Adds the filters, the clipping path and the mask.
    pub(super) fn add_compositing(
        &mut self,
        plain: &mut Element,
        element: &Styled<'a>,
    ) -> Result<(), Diagnostic> {
        self.add_filters(plain, element)?;
        self.add_reference(plain, element, "clip-path", "clipPath")?;
        self.add_reference(plain, element, "mask", "mask")
    }

    pub(super) fn add_transform(
        &self,
        plain: &mut Element,
        element: &Styled<'a>,
    ) -> Result<(), Diagnostic> {
        if !is_transformed(&element.style) {
            return Ok(());
        }
        let boxes = ["view-box", "fill-box", "content-box", "stroke-box", "border-box"];
        let reference = match element.style.keyword("transform-box", &boxes)? {
            "view-box" => element.viewport(),
            name => {
                // A browser measures a `<use>` before its `x` and `y` move it.
                let placed = plain.transform;
                if name_of(element.node) == "use" {
                    plain.transform = Transform::identity();
                }
                let tree = measured(plain).map_err(|_| self.too_large())?;
                plain.transform = placed;
                match name {
                    "fill-box" | "content-box" => tree.root().bounding_box(),
                    _ => tree.root().stroke_bounding_box(),
                }
            }
        };
        let reference = reference.or(element.viewport()).ok_or_else(|| self.too_large())?;
        plain.transform = transform(&element.style, reference, 0.0)?.pre_concat(plain.transform);
        Ok(())
    }

    /// Follows a property that is `none` or the `url()` of an element named `kind`.
    pub(super) fn add_reference(
        &mut self,
        plain: &mut Element,
        element: &Styled<'a>,
        property: &'static str,
        kind: &str,
    ) -> Result<(), Diagnostic> {
        if let Some(definition) = self.referenced(element, property, kind)? {
            plain.refer(property, definition);
        }
        Ok(())
    }

    /// Rewrites the definition that a property names. A browser draws as if there were no such
    /// property when the id is missing, or is that of another kind of element.
    pub(super) fn referenced(
        &mut self,
        element: &Styled<'a>,
        property: &str,
        kind: &str,
    ) -> Result<Option<Rc<Element>>, Diagnostic> {
        let target = element.style.read_value(property, |value| {
            let address = value.parse(|input| match take(input, "none") {
                true => Ok(String::new()),
                false => Ok(input.expect_url()?.to_string()),
            });
            let address = address.map_err(|_| value.unsupported())?;
            if address.starts_with("data:") {
                return Err(value.unsupported());
            }
            self.file.find(&address, &value.span)
        })?;
        let target: Option<Node<'a, 'a>> = target.flatten().filter(|it| name_of(*it) == kind);
        target.map(|target| self.definition(target, element)).transpose()
    }
}
