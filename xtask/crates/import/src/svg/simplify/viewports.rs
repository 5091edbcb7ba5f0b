//! Rewrites `<svg>`, `<symbol>` and `<use>` as transforms and clipping paths.

use std::rc::Rc;

use gridsprite_model::diagnostic::Diagnostic;
use resvg::tiny_skia::{Rect, Transform};
use svgtypes::{Align, AspectRatio};

use super::Simplifier;
use super::styled::{DrawContext, DrawRole, StyledNode};
use crate::svg::css::properties::{UNSUPPORTED, UNSUPPORTED_ON_ROOT};
use crate::svg::css::transform::transform;
use crate::svg::css::value::{CssValue, take_keyword};
use crate::svg::file::name_of;
use crate::svg::plain::{PlainAttribute, PlainElement};

/// The width and height that percentages refer to in a file that gives no size at all.
const DEFAULT_SIDE: f32 = 100.0;

impl<'a> Simplifier<'a> {
    /// Rewrites the whole file, and returns its width and height.
    pub(super) fn root(&mut self) -> Result<(PlainElement, [f32; 2]), Diagnostic> {
        let node = self.file.root;
        let context = DrawContext::new([DEFAULT_SIDE; 2], DrawRole::Direct);
        let mut root = StyledNode { node, style: self.style_in_place(node)?, context };
        root.style.check_supported(UNSUPPORTED)?;
        root.style.check_supported(UNSUPPORTED_ON_ROOT)?;
        let view_box = self.attribute(&root, "viewBox").map(|it| view_box(&it)).transpose()?;
        let (width, height) =
            match (fixed_side(&root, "width")?, fixed_side(&root, "height")?, view_box) {
                (None, None, Some(view)) => (Some(view.width()), Some(view.height())),
                (Some(width), None, Some(view)) => {
                    (Some(width), Some(width * view.height() / view.width()))
                }
                (None, Some(height), Some(view)) => {
                    (Some(height * view.width() / view.height()), Some(height))
                }
                (width, height, _) => (width, height),
            };
        root.context.viewport = [width, height].map(|side| side.unwrap_or(DEFAULT_SIDE));
        let frame = root.viewport().filter(|it| it.width() > 0.0 && it.height() > 0.0);
        let frame = frame.ok_or_else(|| {
            let help = "correct `width` and `height`, or remove them and give a `viewBox`";
            self.file.error(node, "its width or height is not over 0").help(help)
        })?;

        let mut content = self.fitted_content(&mut root, frame)?;
        content.transform = transform(&root.style, frame, 0.5)?.pre_concat(content.transform);
        let size = match width.zip(height) {
            Some((width, height)) => [width, height],
            // With no size to go by, the picture ends where its drawing does.
            None => {
                let tree = self.measure(&content)?;
                let ink = tree.root().stroke_bounding_box().unwrap_or(frame);
                [width.unwrap_or(ink.right().max(1.0)), height.unwrap_or(ink.bottom().max(1.0))]
            }
        };
        let frame = Rect::from_xywh(0.0, 0.0, size[0], size[1]).unwrap_or(frame);
        let drawing = PlainElement::with_children(
            "g",
            background(&root, frame)?.into_iter().chain([content]),
        );

        if drawing.expanded_size.is_too_large() {
            return Err(self.too_large());
        }
        Ok((drawing, size))
    }

    /// Rewrites the root's children, with its clipping path, mask and filter.
    fn fitted_content(
        &mut self,
        root: &mut StyledNode<'a>,
        frame: Rect,
    ) -> Result<PlainElement, Diagnostic> {
        let fit = self.enter_view_box(root, frame)?;
        let children = if root.is_displayed()? { self.children(root) } else { Vec::new() };
        let mut content = PlainElement::with_children("g", children);
        let symbol = root.node.descendants().find(|node| name_of(*node) == "symbol");
        if let Some(symbol) = symbol.filter(|_| content.is_empty() && self.errors.is_empty()) {
            let message = "this SVG draws nothing: it only defines symbols for others to use";
            let help =
                "save each icon as a file of its own, or draw one with `<use href=\"#ID\"/>`";
            return Err(self.file.error(symbol, message).help(help));
        }
        content.transform = fit;
        let mut outer = PlainElement::with_children("g", [content]);
        root.context.viewport = [frame.width(), frame.height()];
        self.add_compositing(&mut outer, root)?;
        outer.set("opacity", root.style.opacity("opacity")?);
        Ok(outer)
    }

    /// Rewrites an inner `<svg>` or a `<symbol>`, whose size a `<use>` may override.
    pub(super) fn nested_viewport(
        &mut self,
        element: &StyledNode<'a>,
        parent: &StyledNode<'a>,
    ) -> Result<Option<PlainElement>, Diagnostic> {
        // Browsers ignore CSS sizes here, so `svg { width: 2em }` affects only the outermost
        // `<svg>`.
        let written = |owner: &StyledNode<'a>, name: &str| {
            let value = self.attribute(owner, name).filter(|it| !it.is("auto"));
            value.map(|value| owner.length_in(&value)).transpose()
        };
        let side = |name: &str| -> Result<f32, Diagnostic> {
            let asked = if name_of(parent.node) == "use" { written(parent, name)? } else { None };
            Ok(asked.or(written(element, name)?).unwrap_or(element.percent_base(name)))
        };
        let (x, y) = element.position()?;
        let frame = Rect::from_xywh(x, y, side("width")?, side("height")?);
        let Some(frame) = frame.filter(|it| it.width() > 0.0 && it.height() > 0.0) else {
            return Ok(None);
        };
        let mut inner = StyledNode { style: element.style.clone(), ..*element };
        let fit = self.enter_view_box(&mut inner, frame)?;
        let mut content = PlainElement::with_children("g", self.children(&inner));
        if clips(element)? {
            let Some(shown) = fit.invert().and_then(|undo| frame.transform(undo)) else {
                return Ok(None);
            };
            content = PlainElement::with_children("g", [content.clipped(shown)]);
        }
        // The element's clipping path, mask and filter use the coordinates of its content.
        content.transform = fit;
        Ok(Some(content))
    }

    /// Sets an element's viewport from its `viewBox`, and returns the transform from there to
    /// `frame`.
    fn enter_view_box(
        &self,
        element: &mut StyledNode<'a>,
        frame: Rect,
    ) -> Result<Transform, Diagnostic> {
        let Some(value) = self.attribute(element, "viewBox") else {
            element.context.viewport = [frame.width(), frame.height()];
            return Ok(Transform::from_translate(frame.x(), frame.y()));
        };
        let view = view_box(&value)?;
        element.context.viewport = [view.width(), view.height()];
        Ok(fit(view, frame, aspect_ratio(self.attribute(element, "preserveAspectRatio"))?))
    }

    /// Rewrites `<use>`. Each one gets its own copy, which inherits its style and variables.
    pub(super) fn use_element(
        &mut self,
        element: &StyledNode<'a>,
    ) -> Result<Option<PlainElement>, Diagnostic> {
        let Some(original) = self.file.linked(element.node)? else { return Ok(None) };
        let Some(copy) = self.element(original, element)? else { return Ok(None) };
        let mut plain = PlainElement::new("use");
        let (x, y) = element.position()?;
        plain.transform = Transform::from_translate(x, y);
        if self.takes_context_paint {
            self.add_context_paint(&mut plain, element)?;
        }
        plain.add("href", PlainAttribute::Link(Rc::new(copy)));
        Ok(Some(plain))
    }
}

/// Reads the root's width or height. Returns `None` for a size that is relative to the window.
fn fixed_side(root: &StyledNode<'_>, name: &str) -> Result<Option<f32>, Diagnostic> {
    let is_of_window =
        |value: &CssValue| ["%", "vw", "vh"].iter().any(|it| value.text.contains(it));
    if root.style.value(name).is_some_and(is_of_window) { Ok(None) } else { root.length(name) }
}

fn background(root: &StyledNode<'_>, frame: Rect) -> Result<Option<PlainElement>, Diagnostic> {
    // `background` sets both properties, so each is read as `none` or a colour.
    let color = |property: &str| {
        root.style.read_value(property, |value| {
            let color = value.parse(|input| {
                if take_keyword(input, "none") {
                    Ok(None)
                } else {
                    root.style.colors.parse_to_hex(input).map(Some)
                }
            });
            color.map_err(|_| value.unsupported())
        })
    };
    color("background-image")?;
    Ok(color("background-color")?.flatten().map(|color| {
        let mut rect = PlainElement::rect(frame);
        rect.set("fill", color);
        rect
    }))
}

/// Returns whether a viewport hides what is outside it.
pub(super) fn clips(element: &StyledNode<'_>) -> Result<bool, Diagnostic> {
    let overflow =
        element.style.keyword("overflow", &["hidden", "scroll", "clip", "visible", "auto"])?;
    Ok(!matches!(overflow, "visible" | "auto"))
}

pub(super) fn view_box(value: &CssValue) -> Result<Rect, Diagnostic> {
    let view = value.text.parse::<svgtypes::ViewBox>().ok();
    let rect =
        view.and_then(|it| Rect::from_xywh(it.x as f32, it.y as f32, it.w as f32, it.h as f32));
    rect.filter(|it| it.width() > 0.0 && it.height() > 0.0).ok_or_else(|| value.unreadable())
}

pub(super) fn aspect_ratio(value: Option<CssValue>) -> Result<AspectRatio, Diagnostic> {
    value.map_or(Ok(AspectRatio::default()), |it| it.text.parse().map_err(|_| it.unreadable()))
}

/// Returns the transform that fits a view into a frame, as `preserveAspectRatio` asks.
pub(super) fn fit(view: Rect, frame: Rect, ratio: AspectRatio) -> Transform {
    let (across, down) = (frame.width() / view.width(), frame.height() / view.height());
    let (scale_x, scale_y) = match ratio {
        AspectRatio { align: Align::None, .. } => (across, down),
        AspectRatio { slice: true, .. } => (across.max(down), across.max(down)),
        _ => (across.min(down), across.min(down)),
    };
    let (align_x, align_y) = alignment(ratio.align);
    let x = frame.x() + (frame.width() - view.width() * scale_x) * align_x;
    let y = frame.y() + (frame.height() - view.height() * scale_y) * align_y;
    Transform::from_translate(-view.x(), -view.y())
        .post_scale(scale_x, scale_y)
        .post_translate(x, y)
}

/// Formats a value of `preserveAspectRatio`.
pub(super) fn format_aspect_ratio(AspectRatio { align, slice, .. }: AspectRatio) -> String {
    if align == Align::None {
        return "none".to_owned();
    }
    let (x, y) = alignment(align);
    let word = |share: f32| ["Min", "Mid", "Max"][(share * 2.0) as usize];
    format!("x{}Y{} {}", word(x), word(y), if slice { "slice" } else { "meet" })
}

/// Returns the fractions of the spare width and height that go before the view.
fn alignment(align: Align) -> (f32, f32) {
    match align {
        Align::None | Align::XMinYMin => (0.0, 0.0),
        Align::XMidYMin => (0.5, 0.0),
        Align::XMaxYMin => (1.0, 0.0),
        Align::XMinYMid => (0.0, 0.5),
        Align::XMidYMid => (0.5, 0.5),
        Align::XMaxYMid => (1.0, 0.5),
        Align::XMinYMax => (0.0, 1.0),
        Align::XMidYMax => (0.5, 1.0),
        Align::XMaxYMax => (1.0, 1.0),
    }
}
