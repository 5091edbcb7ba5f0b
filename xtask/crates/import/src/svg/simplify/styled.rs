//! An element with its style, and the questions that every kind of element is asked.

use gridsprite_model::diagnostic::Diagnostic;
use resvg::tiny_skia::Rect;
use roxmltree::{Node, NodeId};

use crate::svg::css::quantity::Quantity;
use crate::svg::css::style::Style;
use crate::svg::css::value::{Value, keyword};

/// An element, with all that decides how it is drawn.
pub(super) struct Styled<'a> {
    pub node: Node<'a, 'a>,
    pub style: Style,
    pub context: Context,
}

/// What an element takes from the place where it is drawn.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The width and height that percentages are of.
    pub viewport: [f32; 2],
    pub role: Role,
    /// The element that the nearest `<use>` is copying.
    pub copied: Option<NodeId>,
    /// Whether it is inside something with no opacity, and so counts only for its bounds.
    pub is_transparent: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Picture,
    /// Part of a mask, marker, pattern or filter.
    Definition,
    /// Part of a clipping path, which has an outline and no paint.
    Clip,
}

impl Context {
    pub fn new(viewport: [f32; 2], role: Role) -> Self {
        Self { viewport, role, copied: None, is_transparent: false }
    }
}

impl Styled<'_> {
    /// Gives what 100% comes to in an attribute or property.
    pub fn whole(&self, name: &str) -> f32 {
        let [width, height] = self.context.viewport;
        match name {
            "x" | "x1" | "x2" | "cx" | "fx" | "rx" | "width" | "refX" | "markerWidth" => width,
            "y" | "y1" | "y2" | "cy" | "fy" | "ry" | "height" | "refY" | "markerHeight" => height,
            _ => ((width * width + height * height) / 2.0).sqrt(),
        }
    }

    /// Reads a length that CSS may set.
    pub fn length(&self, property: &str) -> Result<Option<f32>, Diagnostic> {
        self.style.length(property, self.whole(property))
    }

    /// Reads a length that only an attribute may set.
    pub fn length_in(&self, value: &Value) -> Result<f32, Diagnostic> {
        let lengths = Quantity::Length { fonts: &self.style.fonts, whole: self.whole(&value.name) };
        value.parse(|input| lengths.parse(input))
    }

    pub fn is_visible(&self) -> Result<bool, Diagnostic> {
        Ok(self.style.keyword("visibility", &["visible", "hidden", "collapse"])? == "visible")
    }

    /// Tells whether its fill or its stroke could show.
    pub fn has_ink(&self) -> Result<bool, Diagnostic> {
        let style = &self.style;
        let paints = |paint: &str, opacity: &str| -> Result<bool, Diagnostic> {
            let is_clear = matches!(style.color(paint), Ok(Some(color)) if color.ends_with("00"));
            let is_none = style.value(paint).is_some_and(|value| value.is("none"));
            Ok(!is_clear && !is_none && style.opacity(opacity)? > 0.0)
        };
        let is_painted = self.context.role == Role::Clip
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
