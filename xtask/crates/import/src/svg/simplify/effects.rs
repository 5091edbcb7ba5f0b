//! Rewrites an element's transform, opacity, blend mode, clipping path, mask and filters.

use std::rc::Rc;

use gridsprite_model::diagnostic::Diagnostic;
use resvg::tiny_skia::Transform;
use roxmltree::Node;

use super::Simplifier;
use super::styled::{DrawRole, StyledNode};
use crate::svg::css::transform::{is_transformed, transform};
use crate::svg::css::value::take_keyword;
use crate::svg::file::name_of;
use crate::svg::plain::PlainElement;

#[rustfmt::skip]
pub(super) const BLEND_MODES: &[&str] = &[
    "normal", "color", "color-burn", "color-dodge", "darken", "difference", "exclusion",
    "hard-light", "hue", "lighten", "luminosity", "multiply", "overlay", "saturation", "screen",
    "soft-light",
];

impl<'a> Simplifier<'a> {
    pub(super) fn with_effects(
        &mut self,
        mut plain: PlainElement,
        element: &StyledNode<'a>,
    ) -> Result<PlainElement, Diagnostic> {
        self.add_transform(&mut plain, element)?;
        if element.context.role == DrawRole::Clip {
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
        plain: &mut PlainElement,
        element: &StyledNode<'a>,
    ) -> Result<(), Diagnostic> {
        self.add_filters(plain, element)?;
        self.add_reference(plain, element, "clip-path", "clipPath")?;
        self.add_reference(plain, element, "mask", "mask")
    }

    pub(super) fn add_transform(
        &self,
        plain: &mut PlainElement,
        element: &StyledNode<'a>,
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
                let tree = self.measure(plain)?;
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

    /// Copies a property that is `none`, or the `url()` of an element whose tag is `kind`.
    pub(super) fn add_reference(
        &mut self,
        plain: &mut PlainElement,
        element: &StyledNode<'a>,
        property: &'static str,
        kind: &str,
    ) -> Result<(), Diagnostic> {
        if let Some(definition) = self.referenced(element, property, kind)? {
            plain.refer(property, definition);
        }
        Ok(())
    }

    /// Rewrites the definition that a property refers to. Like a browser, it ignores the property
    /// if the id is missing or belongs to an element whose tag is not `kind`.
    pub(super) fn referenced(
        &mut self,
        element: &StyledNode<'a>,
        property: &str,
        kind: &str,
    ) -> Result<Option<Rc<PlainElement>>, Diagnostic> {
        let target = element.style.read_value(property, |value| {
            let address = value.parse(|input| {
                if take_keyword(input, "none") {
                    Ok(String::new())
                } else {
                    Ok(input.expect_url()?.to_string())
                }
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
