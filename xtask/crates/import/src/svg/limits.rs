//! Limits how large an SVG may grow once its references are expanded.

use std::collections::HashMap;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::Span;
use roxmltree::{Node, NodeId};

use super::file::{SvgFile, name_of};

/// The deepest nesting allowed, since each level takes stack in resvg. Editors stay under a
/// tenth of it.
pub(super) const MAX_DEPTH: u32 = 100;
pub(super) const MAX_ELEMENTS: u64 = 1_000_000;
/// The most bytes of attributes allowed, such as path data.
pub(super) const MAX_BYTES: u64 = 256 << 20;

/// The size of an element once everything that it refers to is copied into it.
#[derive(Clone, Copy, Default)]
pub(super) struct ExpandedSize {
    pub elements: u64,
    pub bytes: u64,
    /// The number of levels nested inside the element.
    pub depth: u32,
}

impl ExpandedSize {
    pub const ONE: Self = Self { elements: 1, bytes: 0, depth: 0 };

    /// Adds `copies` copies of a child, or of a definition that the element refers to.
    pub fn add(&mut self, inner: Self, copies: u64) {
        self.elements = self.elements.saturating_add(inner.elements.saturating_mul(copies));
        self.bytes = self.bytes.saturating_add(inner.bytes.saturating_mul(copies));
        self.depth = self.depth.max(inner.depth + 1);
    }

    pub fn is_too_large(self) -> bool {
        self.elements > MAX_ELEMENTS || self.bytes > MAX_BYTES
    }
}

pub(super) fn too_large(root: &Span) -> Diagnostic {
    let message = format!(
        "cannot draw `{}`: with its copies, it has over a million elements or {} MiB, \
         or nests them over {MAX_DEPTH} deep",
        root.source.name,
        MAX_BYTES >> 20
    );
    Diagnostic::error(Code::Image, root, message).help("export the picture as a PNG")
}

/// Checks that a file's `<use>` elements do not expand past the limits, before any copy is made.
pub(super) fn check(file: &SvgFile<'_>) -> Result<(), Diagnostic> {
    ExpansionCounter { file, known: HashMap::new(), open: Vec::new() }
        .expanded_size(file.root)
        .map(drop)
}

struct ExpansionCounter<'a> {
    file: &'a SvgFile<'a>,
    known: HashMap<NodeId, ExpandedSize>,
    /// The elements that are being counted, outermost first.
    open: Vec<NodeId>,
}

impl<'a> ExpansionCounter<'a> {
    fn expanded_size(&mut self, element: Node<'a, 'a>) -> Result<ExpandedSize, Diagnostic> {
        if let Some(&expanded_size) = self.known.get(&element.id()) {
            return Ok(expanded_size);
        }
        if self.open.contains(&element.id()) {
            let error = self.file.error(element, "this holds a `<use>` of itself");
            return Err(error.help("remove that `<use>`"));
        }
        if self.open.len() > MAX_DEPTH as usize {
            return Err(too_large(&self.file.tag(self.file.root)));
        }
        self.open.push(element.id());
        // Copies of a picture share its pixels, so its `href` does not count.
        let copied = element.attributes().filter(|attribute| attribute.name() != "href");
        let bytes = copied.map(|attribute| attribute.value().len() as u64).sum();
        let mut expanded_size = ExpandedSize { bytes, ..ExpandedSize::ONE };
        let is_use = name_of(element) == "use";
        let used = if is_use { self.file.linked(element).ok().flatten() } else { None };
        for inner in element.children().filter(Node::is_element).chain(used) {
            expanded_size.add(self.expanded_size(inner)?, 1);
        }
        if expanded_size.is_too_large() || expanded_size.depth > MAX_DEPTH {
            return Err(too_large(&self.file.tag(self.file.root)));
        }
        self.open.pop();
        self.known.insert(element.id(), expanded_size);
        Ok(expanded_size)
    }
}
