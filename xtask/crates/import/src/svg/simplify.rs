//! Rewrites the part of a file that a browser would draw as plain SVG.
//!
//! It starts at the root and follows only what is shown, so hidden layers and unused definitions
//! cost nothing and cannot be at fault. Whatever it reaches is rewritten or is an error.

mod definitions;
mod effects;
mod filter_functions;
mod filters;
mod paint;
mod pictures;
mod shapes;
mod styled;
mod text;
mod viewports;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use gridsprite_model::color::Rgba;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::limits::Extent;
use gridsprite_model::pixmap::Pixmap;
use roxmltree::{Node, NodeId};

use self::styled::{Role, Styled};
use super::animation;
use super::css::properties::UNSUPPORTED;
use super::css::sheet::Stylesheet;
use super::css::style::Style;
use super::css::value::Value;
use super::file::{File, XHTML, name_of, plain_attribute};
use super::limits::{self, too_large};
use super::plain::Element;

const MATHML: &str = "http://www.w3.org/1998/Math/MathML";
const SHAPES: &[&str] = &["circle", "ellipse", "line", "path", "polygon", "polyline", "rect"];
/// With the shapes, these are drawn where they stand. `flowRoot` is Inkscape's wrapped text.
#[rustfmt::skip]
const DRAWN: &[&str] = &[
    "a", "flowRoot", "foreignObject", "g", "image", "mesh", "svg", "switch", "text", "textArea", "use",
];

pub(super) struct Drawing {
    pub root: Element,
    /// Its width and height in pixels.
    pub size: [f32; 2],
    /// An error that names its first animation, if it has any.
    pub animation: Option<Diagnostic>,
    /// Whether any shape or picture in it is meant to show.
    pub has_ink: bool,
    /// Whether a filter in it works on neighbouring pixels, so that it must be drawn at its final size.
    pub has_kernel: bool,
}

pub(super) fn simplify(file: &File<'_>) -> Result<Drawing, Vec<Diagnostic>> {
    let sheet = limits::check(file).and_then(|()| Stylesheet::of(file)).map_err(|it| vec![it])?;
    let mut simplifier = Simplifier {
        file,
        sheet: &sheet,
        styles: HashMap::new(),
        definitions: HashMap::new(),
        pictures: HashMap::new(),
        picture_extent: Extent::default(),
        open: Vec::new(),
        visits: 0,
        reached: HashSet::new(),
        has_ink: false,
        has_kernel: false,
        takes_context_paint: false,
        animation: None,
        errors: Vec::new(),
    };
    match simplifier.root() {
        Ok((root, size)) if simplifier.errors.is_empty() => {
            let Simplifier { animation, reached, has_ink, has_kernel, .. } = simplifier;
            let animation = animation.or_else(|| animation::in_elements(file, &reached));
            Ok(Drawing { root, size, animation, has_ink, has_kernel })
        }
        result => Err(simplifier.errors.into_iter().chain(result.err()).collect()),
    }
}

/// What a `data:` address holds.
#[derive(Clone)]
enum Embedded {
    Pixels(Rc<Pixmap<Rgba>>),
    /// Another SVG, with its width and height.
    Svg(Rc<Element>, [f32; 2]),
}

struct Simplifier<'a> {
    file: &'a File<'a>,
    sheet: &'a Stylesheet<'a>,
    /// The styles of definitions and their ancestors, which do not depend on what uses them.
    styles: HashMap<NodeId, Style>,
    /// Each definition that is rewritten, by its element and the bits of its user's viewport.
    definitions: HashMap<(NodeId, [u32; 2]), Rc<Element>>,
    pictures: HashMap<NodeId, Embedded>,
    picture_extent: Extent,
    /// The elements that are being rewritten, outermost first.
    open: Vec<NodeId>,
    visits: u64,
    /// The elements whose style was needed, which are those that an animation could show in.
    reached: HashSet<NodeId>,
    has_ink: bool,
    has_kernel: bool,
    /// Whether any shape so far is painted with `context-fill` or `context-stroke`.
    takes_context_paint: bool,
    animation: Option<Diagnostic>,
    errors: Vec<Diagnostic>,
}

impl<'a> Simplifier<'a> {
    fn attribute(&self, element: &Styled<'a>, name: &str) -> Option<Value> {
        Value::of(self.file, element.node, name)
    }

    /// Computes the style of an element that is drawn inside `parent`.
    fn styled(
        &mut self,
        node: Node<'a, 'a>,
        parent: &Styled<'a>,
    ) -> Result<Styled<'a>, Diagnostic> {
        let mut context = parent.context;
        if name_of(parent.node) == "use" {
            context.copied = Some(node.id());
        }
        let style = parent.style.child(node, context.copied, self.sheet)?;
        self.note(node, &style);
        Ok(Styled { node, style, context })
    }

    /// Records that an element was reached, and any CSS animation that it plays.
    fn note(&mut self, node: Node<'a, 'a>, style: &Style) {
        self.reached.insert(node.id());
        if self.animation.is_none() {
            self.animation = animation::in_style(style, self.sheet);
        }
    }

    /// Computes an element's style where it stands in the file.
    fn style_in_place(&mut self, node: Node<'a, 'a>) -> Result<Style, Diagnostic> {
        if let Some(style) = self.styles.get(&node.id()) {
            return Ok(style.clone());
        }
        let parent = match node.parent_element() {
            Some(parent) => self.style_in_place(parent)?,
            None => Style::initial(),
        };
        let style = parent.child(node, None, self.sheet)?;
        self.note(node, &style);
        self.styles.insert(node.id(), style.clone());
        Ok(style)
    }

    /// Runs a step that rewrites an element, and holds it to the limits.
    fn inside<T>(
        &mut self,
        node: Node<'a, 'a>,
        step: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        self.visits += 1;
        if self.visits > limits::ELEMENTS || self.open.len() > limits::DEPTH as usize {
            return Err(self.too_large());
        }
        self.open.push(node.id());
        let result = step(self);
        self.open.pop();
        result
    }

    fn too_large(&self) -> Diagnostic {
        too_large(&self.file.tag(self.file.root))
    }

    /// Rewrites an element's children. A faulty one is reported and left out.
    fn children(&mut self, parent: &Styled<'a>) -> Vec<Element> {
        let mut children = Vec::new();
        for node in parent.node.children() {
            if self.visits > limits::ELEMENTS {
                break;
            }
            match self.element(node, parent) {
                Ok(child) => children.extend(child),
                Err(error) => self.errors.push(error),
            }
        }
        children
    }

    /// Rewrites an element, or gives `None` if it draws nothing.
    fn element(
        &mut self,
        node: Node<'a, 'a>,
        parent: &Styled<'a>,
    ) -> Result<Option<Element>, Diagnostic> {
        let name = name_of(node);
        let is_drawn = match parent.context.role {
            _ if SHAPES.contains(&name) => true,
            // A clipping path holds shapes and text, and `<use>` of one of them.
            Role::Clip => name == "text" || (name == "use" && name_of(parent.node) != "use"),
            _ => DRAWN.contains(&name) || (name == "symbol" && name_of(parent.node) == "use"),
        };
        if !is_drawn || !passes_conditions(node) {
            return Ok(None);
        }
        self.inside(node, |this| {
            let mut element = this.styled(node, parent)?;
            if !element.is_displayed()? {
                return Ok(None);
            }
            element.style.refuse(UNSUPPORTED)?;
            if element.context.role != Role::Clip {
                element.context.is_transparent |= element.style.opacity("opacity")? == 0.0;
            }
            let Some(content) = this.content(&element, parent)? else { return Ok(None) };
            this.with_effects(content, &element).map(Some)
        })
    }

    fn content(
        &mut self,
        element: &Styled<'a>,
        parent: &Styled<'a>,
    ) -> Result<Option<Element>, Diagnostic> {
        match name_of(element.node) {
            "a" | "g" => Ok(Some(Element::holding("g", self.children(element)))),
            "svg" | "symbol" => self.nested_viewport(element, parent),
            "use" => self.copy(element),
            "switch" => {
                let is_chosen = |child: &Node<'a, 'a>| {
                    let name = name_of(*child);
                    (SHAPES.contains(&name) || DRAWN.contains(&name)) && passes_conditions(*child)
                };
                let Some(chosen) = element.node.children().find(is_chosen) else { return Ok(None) };
                Ok(Some(Element::holding("g", self.element(chosen, element)?)))
            }
            "image" => self.image(element),
            "text" | "textArea" | "flowRoot" => self.refuse_text(element).map(|()| None),
            "foreignObject" | "mesh" => self.refuse_foreign(element).map(|()| None),
            _ => self.shape(element),
        }
    }
}

/// Decides an element's conditions as an English browser does, which ignores `requiredFeatures`.
fn passes_conditions(element: Node<'_, '_>) -> bool {
    let attribute = |name: &str| plain_attribute(element, name).map(|it| it.value());
    let is_english = |tag: &str| tag.trim().split('-').next() == Some("en");
    let is_known = |extension: &str| [XHTML, MATHML].contains(&extension);
    attribute("systemLanguage").is_none_or(|tags| tags.split(',').any(is_english))
        && attribute("requiredExtensions").is_none_or(|list| list.split(' ').all(is_known))
}
