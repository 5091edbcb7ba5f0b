//! Limits on how large an SVG may grow once its references are followed.

use std::collections::HashMap;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::Span;
use roxmltree::{Node, NodeId};

use super::file::{File, name_of};

/// Each level takes stack in the renderer. No editor nests a tenth as deep.
pub(super) const DEPTH: u32 = 100;
pub(super) const ELEMENTS: u64 = 1_000_000;
/// Bytes of attributes, such as path data.
pub(super) const BYTES: u64 = 256 << 20;

/// The size of an element, with a copy of all that it refers to.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub elements: u64,
    pub bytes: u64,
    /// The levels below it.
    pub depth: u32,
}

impl Cost {
    pub const ONE: Self = Self { elements: 1, bytes: 0, depth: 0 };

    /// Adds so many copies of something that is one level down.
    pub fn add(&mut self, inner: Self, copies: u64) {
        self.elements = self.elements.saturating_add(inner.elements.saturating_mul(copies));
        self.bytes = self.bytes.saturating_add(inner.bytes.saturating_mul(copies));
        self.depth = self.depth.max(inner.depth + 1);
    }

    pub fn is_too_large(self) -> bool {
        self.elements > ELEMENTS || self.bytes > BYTES
    }
}

pub(super) fn too_large(root: &Span) -> Diagnostic {
    let message = format!(
        "cannot draw `{}`: with its copies, it has over a million elements or {} MiB, \
         or nests them over {DEPTH} deep",
        root.source.name,
        BYTES >> 20
    );
    Diagnostic::error(Code::Image, root, message).help("export the picture as a PNG")
}

/// Refuses a file whose `<use>` elements multiply past the limits, before any copy is made.
pub(super) fn check(file: &File<'_>) -> Result<(), Diagnostic> {
    Counter { file, known: HashMap::new(), open: Vec::new() }.cost(file.root).map(drop)
}

struct Counter<'a> {
    file: &'a File<'a>,
    known: HashMap<NodeId, Cost>,
    /// The elements that are being counted, outermost first.
    open: Vec<NodeId>,
}

impl<'a> Counter<'a> {
    fn cost(&mut self, element: Node<'a, 'a>) -> Result<Cost, Diagnostic> {
        if let Some(&cost) = self.known.get(&element.id()) {
            return Ok(cost);
        }
        if self.open.contains(&element.id()) {
            let error = self.file.error(element, "this holds a `<use>` of itself");
            return Err(error.help("remove that `<use>`"));
        }
        if self.open.len() > DEPTH as usize {
            return Err(too_large(&self.file.tag(self.file.root)));
        }
        self.open.push(element.id());
        // Copies of a picture share its pixels, so its `href` does not count.
        let copied = element.attributes().filter(|attribute| attribute.name() != "href");
        let bytes = copied.map(|attribute| attribute.value().len() as u64).sum();
        let mut cost = Cost { bytes, ..Cost::ONE };
        let is_use = name_of(element) == "use";
        let used = if is_use { self.file.linked(element).ok().flatten() } else { None };
        for inner in element.children().filter(Node::is_element).chain(used) {
            cost.add(self.cost(inner)?, 1);
        }
        if cost.is_too_large() || cost.depth > DEPTH {
            return Err(too_large(&self.file.tag(self.file.root)));
        }
        self.open.pop();
        self.known.insert(element.id(), cost);
        Ok(cost)
    }
}
