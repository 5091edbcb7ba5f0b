//! Finds the orientation in a picture's XMP data.

use roxmltree::{Document, Node};

const ORIENTATION: (&str, &str) = ("http://ns.adobe.com/tiff/1.0/", "Orientation");

/// Gives the number that EXIF would have. Those of pictures that were placed in this one lie deeper
/// in the tree, and do not count.
pub(super) fn orientation(packet: &[u8]) -> Option<u32> {
    let document = Document::parse(str::from_utf8(packet).ok()?.trim_end_matches('\0')).ok()?;
    let root = document.descendants().find(|node| node.tag_name().name() == "RDF")?;
    root.children().find_map(property)?.trim().parse().ok()
}

/// XMP writes a property either as an attribute or as an element.
fn property<'a>(description: Node<'a, '_>) -> Option<&'a str> {
    let element = description.children().find(|node| node.has_tag_name(ORIENTATION));
    description.attribute(ORIENTATION).or_else(|| element?.text())
}
