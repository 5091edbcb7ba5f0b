//! Rewrites the geometry of paths and basic shapes, and places their markers.

use gridsprite_model::diagnostic::Diagnostic;
use resvg::usvg::{Group, Node};
use svgtypes::{NumberListParser, PathParser};

use super::Simplifier;
use super::styled::{DrawRole, StyledNode};
use crate::svg::css::quantity::Quantity;
use crate::svg::css::value::{CssValue, keyword, take_keyword};
use crate::svg::file::name_of;
use crate::svg::plain::{PlainAttribute, PlainElement};

pub(super) const MARKERS: [&str; 3] = ["marker-start", "marker-mid", "marker-end"];

impl<'a> Simplifier<'a> {
    pub(super) fn shape(
        &mut self,
        element: &StyledNode<'a>,
    ) -> Result<Option<PlainElement>, Diagnostic> {
        let (mut shape, vertices) = self.geometry(element)?;
        let style = &element.style;
        if !element.is_visible()? {
            // It still counts in the bounds of its group.
            shape.set("visibility", "hidden");
            return Ok(Some(shape));
        }
        self.add_rendering(&mut shape, element)?;
        if element.context.role == DrawRole::Clip {
            shape.set("clip-rule", style.keyword("clip-rule", &["nonzero", "evenodd"])?);
            return Ok(Some(shape));
        }
        self.has_ink |= element.has_ink()? && (vertices > 0 || name_of(element.node) != "path");
        self.add_fill(&mut shape, element)?;
        if vertices > 0 {
            for property in MARKERS {
                let Some(marker) = self.referenced(element, property, "marker")? else { continue };
                shape
                    .expanded_size
                    .add(marker.expanded_size, if property == "marker-mid" { vertices } else { 1 });
                shape.refer(property, marker);
            }
            // usvg splits an arc into curves, and would put a marker at each joint.
            if let Some(marker) = style.value("marker-mid")
                && shape.has("marker-mid")
                && shape.text("d").is_some_and(|data| data.contains(['a', 'A']))
            {
                let help = "turn the markers into paths, as with Inkscape's Path > Stroke to Path";
                return Err(marker.error("a path with arcs cannot have").help(help));
            }
        }
        let is_stroke_none = style.value("stroke").is_some_and(|value| value.is("none"));
        let has_stroke = style.has("stroke") && !is_stroke_none;
        if has_stroke && style.keyword("vector-effect", &["none", "non-scaling-stroke"])? != "none"
        {
            return self.with_non_scaling_stroke(shape, element).map(Some);
        }
        self.add_stroke(&mut shape, element)?;
        shape.set_some("paint-order", paint_order(element)?);
        Ok(Some(shape))
    }

    /// Returns a shape without its paint, and the number of vertices that can carry markers.
    fn geometry(&self, element: &StyledNode<'a>) -> Result<(PlainElement, u64), Diagnostic> {
        let (name, lengths): (_, &[&str]) = match name_of(element.node) {
            "circle" => ("circle", &["cx", "cy", "r"]),
            "ellipse" => ("ellipse", &["cx", "cy", "rx", "ry"]),
            "rect" => ("rect", &["x", "y", "width", "height", "rx", "ry"]),
            "line" => return Ok((self.line(element)?, 2)),
            "polygon" => return self.polyline("polygon", element),
            "polyline" => return self.polyline("polyline", element),
            _ => return self.path(element),
        };
        let mut shape = PlainElement::new(name);
        for &property in lengths {
            shape.set_some(property, element.length(property)?);
        }
        Ok((shape, 0))
    }

    fn line(&self, element: &StyledNode<'a>) -> Result<PlainElement, Diagnostic> {
        let mut line = PlainElement::new("line");
        for name in ["x1", "y1", "x2", "y2"] {
            if let Some(value) = self.attribute(element, name) {
                line.set(name, element.length_in(&value)?);
            }
        }
        Ok(line)
    }

    fn polyline(
        &self,
        name: &'static str,
        element: &StyledNode<'a>,
    ) -> Result<(PlainElement, u64), Diagnostic> {
        let mut shape = PlainElement::new(name);
        let Some(points) = self.attribute(element, "points") else { return Ok((shape, 0)) };
        let is_finite =
            |number: &Result<f64, _>| number.as_ref().is_ok_and(|&it| (it as f32).is_finite());
        let numbers = Vec::from_iter(NumberListParser::from(&*points.text));
        if !numbers.iter().all(is_finite) {
            return Err(points.unreadable());
        }
        shape.set("points", &points.text);
        Ok((shape, numbers.len() as u64 / 2))
    }

    fn path(&self, element: &StyledNode<'a>) -> Result<(PlainElement, u64), Diagnostic> {
        let in_css = element.style.read_value("d", |value| {
            let data = value.parse(|input| {
                if take_keyword(input, "none") {
                    return Ok("".into());
                }
                input.expect_function_matching("path")?;
                input.parse_nested_block(|input| Ok((**input.expect_string()?).into()))
            });
            Ok(CssValue { text: data?, ..value.clone() })
        })?;
        let mut path = PlainElement::new("path");
        let Some(data) =
            in_css.or_else(|| self.attribute(element, "d")).filter(|it| !it.is("none"))
        else {
            return Ok((path, 0));
        };
        let mut vertices = 0;
        for segment in PathParser::from(&*data.text) {
            // A browser would draw the path up to here, and lose the rest.
            segment.map_err(|cause| data.unreadable().label(cause.to_string()))?;
            vertices += 1;
        }
        path.set("d", &data.text);
        Ok((path, vertices))
    }

    fn add_rendering(
        &self,
        shape: &mut PlainElement,
        element: &StyledNode<'a>,
    ) -> Result<(), Diagnostic> {
        if element.style.has("shape-rendering") {
            let hints = ["auto", "crispEdges", "geometricPrecision", "optimizeSpeed"];
            shape.set("shape-rendering", element.style.keyword("shape-rendering", &hints)?);
        }
        if let Some(length) = self.attribute(element, "pathLength") {
            shape.set("pathLength", length.parse(|input| Quantity::Number.parse(input))?);
        }
        Ok(())
    }

    /// Implements `non-scaling-stroke` by drawing the stroke as a second path, in output pixels.
    fn with_non_scaling_stroke(
        &mut self,
        mut filled: PlainElement,
        element: &StyledNode<'a>,
    ) -> Result<PlainElement, Diagnostic> {
        let is_plain = element.context.role == DrawRole::Direct
            && element.style.color("stroke").is_ok()
            && !MARKERS.iter().any(|marker| filled.has(marker));
        if let Some(effect) = element.style.value("vector-effect").filter(|_| !is_plain) {
            // If the stroke has an error of its own, report that one instead.
            element.style.read_value("stroke", |_| Ok(()))?;
            let help = "it works on a stroke of one colour, outside masks, patterns and markers";
            return Err(effect.unsupported().help(help));
        }
        let tree = self.measure(&filled)?;
        let Some(outline) = first_path(tree.root()) else { return Ok(filled) };
        let mut stroked = PlainElement::new("path");
        stroked.add("d", PlainAttribute::ScreenPath(outline.clone()));
        stroked.set("fill", "none");
        self.add_rendering(&mut stroked, element)?;
        self.add_stroke(&mut stroked, element)?;
        filled.set("stroke", "none");

        let order = paint_order(element)?.unwrap_or_default();
        let place = |part: &str| order.find(part).unwrap_or(order.len());
        let is_stroke_first = place("stroke") < place("fill");
        Ok(PlainElement::with_children(
            "g",
            if is_stroke_first { [stroked, filled] } else { [filled, stroked] },
        ))
    }
}

fn paint_order(element: &StyledNode<'_>) -> Result<Option<String>, Diagnostic> {
    element.style.read("paint-order", |input| {
        let mut parts = Vec::new();
        while !input.is_exhausted() {
            parts.push(keyword(input, &["normal", "fill", "stroke", "markers"])?);
        }
        Ok(parts.join(" "))
    })
}

fn first_path(group: &Group) -> Option<&resvg::tiny_skia::Path> {
    match group.children().first()? {
        Node::Group(inner) => first_path(inner),
        Node::Path(path) => Some(path.data()),
        _ => None,
    }
}
