//! Decodes an SVG file, indexes its elements by id, and follows the links between them.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use flate2::read::GzDecoder;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits::FILE_BYTES;
use gridsprite_model::source::{Source, Span};
use gridsprite_model::text;
use roxmltree::{Attribute, Document, Node};

use crate::excerpt::excerpt;
use crate::xml::{self, tag_of};

pub(super) const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
pub(super) const XHTML: &str = "http://www.w3.org/1999/xhtml";

pub(super) struct SvgFile<'a> {
    pub source: &'a Arc<Source>,
    pub root: Node<'a, 'a>,
    /// Whether this file is embedded as an image in another SVG.
    pub is_embedded: bool,
    ids: HashMap<&'a str, Node<'a, 'a>>,
}

impl<'a> SvgFile<'a> {
    pub fn new(source: &'a Arc<Source>, document: &'a Document<'a>) -> Result<Self, Diagnostic> {
        let root = document.root_element();
        let mut ids = HashMap::new();
        for element in root.descendants() {
            if let Some(id) = plain_attribute(element, "id") {
                // Of two elements with one id, a browser takes the first.
                ids.entry(id.value()).or_insert(element);
            }
        }
        let file = Self { source, root, is_embedded: false, ids };
        let (name, tag) = (&source.name, root.tag_name());
        if tag.name() != "svg" {
            let message = format!("`{name}` starts with `<{}>`, not `<svg>`", tag.name());
            let help = "if it was downloaded, this may be the page that showed it";
            return Err(file.error(root, message).help(help));
        }
        if name_of(root) != "svg" {
            let message = format!("the namespace of `{name}` is not SVG's");
            return Err(file.error(root, message).help(format!("write `xmlns=\"{SVG}\"`")));
        }
        Ok(file)
    }

    /// Makes an error that points at an element's name.
    pub fn error(&self, element: Node<'_, '_>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Image, &self.tag(element), message)
    }

    pub fn tag(&self, element: Node<'_, '_>) -> Span {
        tag_of(self.source, element)
    }

    /// Finds the element that an address such as `#logo` names. One in another file is an error.
    pub fn find(&self, address: &str, span: &Span) -> Result<Option<Node<'a, 'a>>, Diagnostic> {
        match address.trim().strip_prefix('#') {
            Some(id) => {
                Ok(self.ids.get(id).or_else(|| self.ids.get(&*percent_decode(id))).copied())
            }
            None if address.trim().is_empty() => Ok(None),
            None => Err(external_link_error(address, span)),
        }
    }

    /// Finds the element that this one's `href` names.
    pub fn linked(&self, element: Node<'_, '_>) -> Result<Option<Node<'a, 'a>>, Diagnostic> {
        href(element).map_or(Ok(None), |address| self.find(address, &self.tag(element)))
    }
}

/// Decodes a file to text, after decompressing it if it is gzipped, as an `.svgz` is.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    if !bytes.starts_with(b"\x1F\x8B") {
        return text::decode_as(path, bytes, encoding_of(bytes));
    }
    let mut plain = Vec::new();
    let (code, fault) = match GzDecoder::new(bytes).take(FILE_BYTES + 1).read_to_end(&mut plain) {
        Ok(length) if length as u64 <= FILE_BYTES => {
            return text::decode_as(path, &plain, encoding_of(&plain));
        }
        Ok(_) => (Code::Limit, format!("it comes to over {} MiB", FILE_BYTES >> 20)),
        Err(cause) => (Code::Image, cause.to_string()),
    };
    let message = format!("cannot decompress this SVG: {fault}");
    Err(Diagnostic::error(code, &Span::file(path), message))
}

/// Returns the encoding that the XML declaration names, or UTF-8. Illustrator writes ISO-8859-1.
fn encoding_of(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    xml::declared_encoding(bytes)
        .and_then(encoding_rs::Encoding::for_label)
        .map_or(encoding_rs::UTF_8, |it| it.output_encoding())
}

/// Returns an SVG element's name, and "" for any other node, such as an editor's own element.
pub(super) fn name_of<'a>(node: Node<'a, 'a>) -> &'a str {
    let tag = node.tag_name();
    if tag.namespace().is_none_or(|namespace| namespace == SVG) { tag.name() } else { "" }
}

/// Finds an attribute that has no prefix, so that `sodipodi:cx` is never taken for `cx`.
pub(super) fn plain_attribute<'a>(element: Node<'a, 'a>, name: &str) -> Option<Attribute<'a, 'a>> {
    element.attributes().find(|it| it.name() == name && it.namespace().is_none())
}

/// Returns an element's `href`, or else its `xlink:href`.
pub(super) fn href<'a>(element: Node<'a, 'a>) -> Option<&'a str> {
    let plain = plain_attribute(element, "href").map(|attribute| attribute.value());
    plain.or_else(|| element.attribute((XLINK, "href")))
}

pub(super) fn external_link_error(address: &str, span: &Span) -> Diagnostic {
    let message =
        format!("this refers to `{}`, and an SVG may open no file or address", excerpt(address));
    Diagnostic::error(Code::Image, span, message).help("embed it in the SVG, or remove the link")
}

/// Decodes percent escapes, by wrapping the text in a `data:` URL for `data_url` to decode.
fn percent_decode(id: &str) -> String {
    let address = format!("data:,{id}");
    let decoded = data_url::DataUrl::process(&address).ok().and_then(|it| it.decode_to_vec().ok());
    decoded.and_then(|(bytes, _)| String::from_utf8(bytes).ok()).unwrap_or_default()
}
