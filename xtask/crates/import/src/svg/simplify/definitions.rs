//! Rewrites what is drawn only where something refers to it: gradients, patterns, clipping paths,
//! masks and markers.

use std::rc::Rc;

use gridsprite_model::diagnostic::Diagnostic;
use roxmltree::Node;

use super::Simplifier;
use super::styled::{DrawContext, DrawRole, StyledNode};
use super::viewports::{aspect_ratio, clips, format_aspect_ratio, view_box};
use crate::svg::css::quantity::Quantity;
use crate::svg::css::value::{CssValue, keyword};
use crate::svg::file::name_of;
use crate::svg::limits;
use crate::svg::plain::{PlainElement, join_numbers};

const USER_SPACE: &str = "userSpaceOnUse";
const BOUNDING_BOX: &str = "objectBoundingBox";
pub(super) const REGION: &[&str] = &["x", "y", "width", "height"];

/// A definition, followed by the templates that it inherits attributes and content from by `href`.
pub(super) struct TemplateChain<'a>(Vec<StyledNode<'a>>);

impl<'a> TemplateChain<'a> {
    fn own(&self) -> &StyledNode<'a> {
        &self.0[0]
    }

    /// Finds the first template that has a child whose name passes `is_content`.
    pub fn with_content(&self, is_content: fn(&str) -> bool) -> &StyledNode<'a> {
        let has_content = |it: &&StyledNode<'a>| it.node.children().map(name_of).any(is_content);
        self.0.iter().find(has_content).unwrap_or(self.own())
    }
}

impl<'a> Simplifier<'a> {
    /// Rewrites a definition for the element that refers to it, or returns it from the cache.
    pub(super) fn definition(
        &mut self,
        node: Node<'a, 'a>,
        user: &StyledNode<'a>,
    ) -> Result<Rc<PlainElement>, Diagnostic> {
        let viewport = user.context.viewport;
        let key = (node.id(), viewport.map(f32::to_bits));
        if let Some(known) = self.definitions.get(&key) {
            return Ok(Rc::clone(known));
        }
        let name = name_of(node);
        if self.open.contains(&node.id()) {
            let error = self.file.error(node, format!("this `<{name}>` is used inside itself"));
            return Err(error.help("remove the `url()` or `href` in it that leads back to it"));
        }
        let role = if name == "clipPath" { DrawRole::Clip } else { DrawRole::Definition };
        let templates = self.templates(node, DrawContext::new(viewport, role))?;
        let plain = self.inside(node, |this| match name {
            "clipPath" => this.clip_path(&templates),
            "filter" => this.filter(&templates),
            "marker" => this.marker(&templates),
            "mask" => this.mask(&templates),
            "pattern" => this.pattern(&templates),
            _ => this.gradient(&templates),
        })?;
        if plain.expanded_size.is_too_large() || plain.expanded_size.depth > limits::MAX_DEPTH {
            return Err(self.too_large());
        }
        Ok(Rc::clone(self.definitions.entry(key).or_insert(Rc::new(plain))))
    }

    fn templates(
        &mut self,
        first: Node<'a, 'a>,
        context: DrawContext,
    ) -> Result<TemplateChain<'a>, Diagnostic> {
        let kinds: &[&str] = match name_of(first) {
            "linearGradient" | "radialGradient" => &["linearGradient", "radialGradient"],
            "pattern" => &["pattern"],
            "filter" => &["filter"],
            _ => &[],
        };
        let mut chain: Vec<StyledNode<'a>> = Vec::new();
        let mut next = Some(first);
        while let Some(node) = next.filter(|node| chain.iter().all(|it| it.node != *node)) {
            if chain.len() > limits::MAX_DEPTH as usize {
                return Err(self.too_large());
            }
            chain.push(StyledNode { node, style: self.style_in_place(node)?, context });
            next = self.file.linked(node)?.filter(|it| kinds.contains(&name_of(*it)));
        }
        Ok(TemplateChain(chain))
    }

    fn inherited(&self, templates: &TemplateChain<'a>, name: &str) -> Option<CssValue> {
        templates.0.iter().find_map(|template| self.attribute(template, name))
    }

    /// Copies an attribute that must be one of `keywords`. The first keyword is the default.
    fn copy_keyword(
        &self,
        plain: &mut PlainElement,
        templates: &TemplateChain<'a>,
        name: &'static str,
        keywords: &[&'static str],
    ) -> Result<&'static str, Diagnostic> {
        let value = self.inherited(templates, name);
        let word =
            value.map_or(Ok(keywords[0]), |it| it.parse(|input| keyword(input, keywords)))?;
        plain.set(name, word);
        Ok(word)
    }

    /// Copies an attribute such as `maskUnits`, and returns true if it is `objectBoundingBox`.
    pub(super) fn copy_units(
        &self,
        plain: &mut PlainElement,
        templates: &TemplateChain<'a>,
        name: &'static str,
    ) -> Result<bool, Diagnostic> {
        let keywords = match name {
            "filterUnits" | "gradientUnits" | "maskUnits" | "patternUnits" => {
                [BOUNDING_BOX, USER_SPACE]
            }
            _ => [USER_SPACE, BOUNDING_BOX],
        };
        Ok(self.copy_keyword(plain, templates, name, &keywords)? == BOUNDING_BOX)
    }

    /// Copies length attributes, converted to plain numbers. A missing one is written out if its
    /// default is a percentage. With `is_fraction`, 100% is 1 instead of the viewport's size.
    pub(super) fn copy_lengths(
        &self,
        plain: &mut PlainElement,
        templates: &TemplateChain<'a>,
        names: &[&'static str],
        is_fraction: bool,
    ) -> Result<(), Diagnostic> {
        let own = templates.own();
        for &name in names {
            let percent_base = if is_fraction { 1.0 } else { own.percent_base(name) };
            let lengths = Quantity::Length { fonts: &own.style.fonts, percent_base };
            // A linear gradient takes no geometry from a radial one, nor the other way round.
            let mut alike = templates.0.iter().filter(|it| name_of(it.node) == name_of(own.node));
            let written = alike.find_map(|template| self.attribute(template, name));
            let written = written.map(|it| it.parse(|input| lengths.parse(input))).transpose()?;
            let default = match (name_of(own.node), name) {
                ("linearGradient", "x2") => Some(1.0),
                ("radialGradient", "cx" | "cy" | "r") => Some(0.5),
                ("filter" | "mask", "x" | "y") => Some(-0.1),
                ("filter" | "mask", _) => Some(1.2),
                _ => None,
            };
            plain.set_some(name, written.or(default.map(|share| share * percent_base)));
        }
        Ok(())
    }

    fn copy_view_box(
        &self,
        plain: &mut PlainElement,
        templates: &TemplateChain<'a>,
    ) -> Result<(), Diagnostic> {
        if let Some(value) = self.inherited(templates, "viewBox") {
            let view = view_box(&value)?;
            plain.set("viewBox", join_numbers(&[view.x(), view.y(), view.width(), view.height()]));
        }
        plain.set(
            "preserveAspectRatio",
            format_aspect_ratio(aspect_ratio(self.inherited(templates, "preserveAspectRatio"))?),
        );
        Ok(())
    }

    fn copy_transform(
        &self,
        plain: &mut PlainElement,
        templates: &TemplateChain<'a>,
    ) -> Result<(), Diagnostic> {
        let transformed = templates.0.iter().find(|it| it.style.has("transform"));
        self.add_transform(plain, transformed.unwrap_or(templates.own()))
    }

    fn gradient(&mut self, templates: &TemplateChain<'a>) -> Result<PlainElement, Diagnostic> {
        let (name, lengths): (_, &[&str]) = match name_of(templates.own().node) {
            "linearGradient" => ("linearGradient", &["x1", "y1", "x2", "y2"]),
            _ => ("radialGradient", &["cx", "cy", "r", "fx", "fy", "fr"]),
        };
        let mut gradient = PlainElement::new(name);
        self.copy_transform(&mut gradient, templates)?;
        let is_fraction = self.copy_units(&mut gradient, templates, "gradientUnits")?;
        self.copy_lengths(&mut gradient, templates, lengths, is_fraction)?;
        self.copy_keyword(&mut gradient, templates, "spreadMethod", &["pad", "reflect", "repeat"])?;
        gradient.set("color-interpolation", color_interpolation(templates.own())?);

        let holder = templates.with_content(|name| name == "stop");
        let mut offset: f32 = 0.0;
        for node in holder.node.children().filter(|it| name_of(*it) == "stop") {
            let element = self.styled(node, holder)?;
            if let Some(value) = self.attribute(&element, "offset") {
                offset = offset.max(value.parse(|input| Quantity::Number.parse(input))?);
            }
            let mut stop = PlainElement::new("stop");
            stop.set("offset", offset);
            stop.set_some("stop-color", element.style.color("stop-color")?);
            stop.set("stop-opacity", element.style.opacity("stop-opacity")?);
            gradient.push(stop);
        }
        Ok(gradient)
    }

    fn pattern(&mut self, templates: &TemplateChain<'a>) -> Result<PlainElement, Diagnostic> {
        let mut pattern = PlainElement::new("pattern");
        self.copy_transform(&mut pattern, templates)?;
        let is_fraction = self.copy_units(&mut pattern, templates, "patternUnits")?;
        self.copy_lengths(&mut pattern, templates, REGION, is_fraction)?;
        self.copy_view_box(&mut pattern, templates)?;
        if !pattern.has("viewBox") {
            self.copy_units(&mut pattern, templates, "patternContentUnits")?;
        }
        for child in self.children(templates.with_content(|name| !name.is_empty())) {
            pattern.push(child);
        }
        Ok(pattern)
    }

    fn clip_path(&mut self, templates: &TemplateChain<'a>) -> Result<PlainElement, Diagnostic> {
        let own = templates.own();
        let shapes = self.children(own);
        // resvg would cut a hole wherever a clipped shape overlaps an earlier shape.
        if shapes.iter().skip(1).any(|shape| shape.has("clip-path")) {
            let message =
                "cannot draw a `<clipPath>` of several shapes that are clipped themselves";
            return Err(self.file.error(own.node, message).help("join them into one path"));
        }
        let mut clip = PlainElement::with_children("clipPath", shapes);
        self.copy_transform(&mut clip, templates)?;
        self.copy_units(&mut clip, templates, "clipPathUnits")?;
        self.add_reference(&mut clip, own, "clip-path", "clipPath")?;
        Ok(clip)
    }

    fn mask(&mut self, templates: &TemplateChain<'a>) -> Result<PlainElement, Diagnostic> {
        let own = templates.own();
        let mut mask = PlainElement::with_children("mask", self.children(own));
        let is_fraction = self.copy_units(&mut mask, templates, "maskUnits")?;
        self.copy_lengths(&mut mask, templates, REGION, is_fraction)?;
        self.copy_units(&mut mask, templates, "maskContentUnits")?;
        mask.set("mask-type", own.style.keyword("mask-type", &["luminance", "alpha"])?);
        mask.set("color-interpolation", color_interpolation(own)?);
        Ok(mask)
    }

    fn marker(&mut self, templates: &TemplateChain<'a>) -> Result<PlainElement, Diagnostic> {
        let own = templates.own();
        let mut marker = PlainElement::with_children("marker", self.children(own));
        let lengths = ["refX", "refY", "markerWidth", "markerHeight"];
        self.copy_lengths(&mut marker, templates, &lengths, false)?;
        self.copy_keyword(&mut marker, templates, "markerUnits", &["strokeWidth", USER_SPACE])?;
        self.copy_view_box(&mut marker, templates)?;
        marker.set("overflow", if clips(own)? { "hidden" } else { "visible" });
        if let Some(orient) = self.attribute(own, "orient") {
            match orient.parse(|input| keyword(input, &["auto", "auto-start-reverse"])) {
                Ok(word) => marker.set("orient", word),
                Err(_) => marker.set("orient", orient.parse(|input| Quantity::Angle.parse(input))?),
            }
        }
        Ok(marker)
    }
}

fn color_interpolation(element: &StyledNode<'_>) -> Result<&'static str, Diagnostic> {
    element.style.keyword("color-interpolation", &["sRGB", "linearRGB", "auto"])
}
