//! Pairs an element with its computed style, and reads the properties that every element has.

use gridsprite_model::diagnostic::Diagnostic;
use resvg::tiny_skia::Rect;
use roxmltree::{Node, NodeId};

use crate::svg::css::quantity::Quantity;
use crate::svg::css::style::ComputedStyle;
use crate::svg::css::value::{CssValue, keyword};

/// An element, with its style and the context in which it is drawn.
pub(super) struct StyledNode<'a> {
    pub node: Node<'a, 'a>,
    pub style: ComputedStyle,
    pub context: DrawContext,
}

/// What an element takes from the place where it is drawn.
#[derive(Clone, Copy)]
pub(super) struct DrawContext {
    /// The width and height that percentages refer to.
    pub viewport: [f32; 2],
    pub role: DrawRole,
    /// The element that the nearest `<use>` is copying.
    pub use_root: Option<NodeId>,
    /// Whether the element or an ancestor has an opacity of 0, so that only its bounds count.
    pub is_transparent: bool,
}

/// The part that an element plays in the drawing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DrawRole {
    /// Drawn directly.
    Direct,
    /// Part of a mask, marker, pattern or filter.
    Definition,
    /// Part of a clipping path, which has an outline and no paint.
    Clip,
}

impl DrawContext {
    pub fn new(viewport: [f32; 2], role: DrawRole) -> Self {
        Self { viewport, role, use_root: None, is_transparent: false }
    }
}

impl StyledNode<'_> {
    /// Returns the length that 100% stands for in the attribute or property with this name.
    pub fn percent_base(&self, name: &str) -> f32 {
        let [width, height] = self.context.viewport;
        match name {
            "x" | "x1" | "x2" | "cx" | "fx" | "rx" | "width" | "refX" | "markerWidth" => width,
            "y" | "y1" | "y2" | "cy" | "fy" | "ry" | "height" | "refY" | "markerHeight" => height,
            _ => ((width * width + height * height) / 2.0).sqrt(),
        }
    }

    /// Reads a length that CSS may set.
    pub fn length(&self, property: &str) -> Result<Option<f32>, Diagnostic> {
        self.style.length(property, self.percent_base(property))
    }

    /// Reads `x` and `y`, which default to 0.
    pub fn position(&self) -> Result<(f32, f32), Diagnostic> {
        Ok((self.length("x")?.unwrap_or(0.0), self.length("y")?.unwrap_or(0.0)))
    }

    /// Reads a length that only an attribute may set.
    pub fn length_in(&self, value: &CssValue) -> Result<f32, Diagnostic> {
        let lengths = Quantity::Length {
            fonts: &self.style.fonts,
            percent_base: self.percent_base(&value.name),
        };
        value.parse(|input| lengths.parse(input))
    }

    pub fn is_visible(&self) -> Result<bool, Diagnostic> {
        Ok(self.style.keyword("visibility", &["visible", "hidden", "collapse"])? == "visible")
    }

    /// Returns true if the element's fill or stroke could be visible.
    pub fn has_ink(&self) -> Result<bool, Diagnostic> {
        let style = &self.style;
        let paints = |paint: &str, opacity: &str| -> Result<bool, Diagnostic> {
            // Colours are `#RRGGBBAA`, so a final `00` is fully transparent.
            let is_clear = matches!(style.color(paint), Ok(Some(color)) if color.ends_with("00"));
            let is_none = style.value(paint).is_some_and(|value| value.is("none"));
            Ok(!is_clear && !is_none && style.opacity(opacity)? > 0.0)
        };
        let is_painted = self.context.role == DrawRole::Clip
            || paints("fill", "fill-opacity")?
            || (style.has("stroke") && paints("stroke", "stroke-opacity")?);
        Ok(is_painted && !self.context.is_transparent && self.is_visible()?)
    }

    pub fn is_displayed(&self) -> Result<bool, Diagnostic> {
        let display = self.style.read_value("display", |value| {
            match value.parse(|input| keyword(input, &["none", "contents"])) {
                Ok("contents") => Err(value.unsupported()),
                parsed => Ok(parsed.is_err()),
            }
        });
        Ok(display?.unwrap_or(true))
    }

    pub fn viewport(&self) -> Option<Rect> {
        Rect::from_xywh(0.0, 0.0, self.context.viewport[0], self.context.viewport[1])
    }
}
