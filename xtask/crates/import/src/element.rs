//! Reads XML or JSON field by field, and reports any field that was never read.
//!
//! Tiled saves the same model in either syntax, so one reader serves both. A reader must either ask
//! for each field or name it in [`Element::ignore`]. A field that is left over at the end is an
//! error, so a field that a later version of an editor adds is never dropped silently.

pub(super) mod parse;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::{Source, Span, composed};
use roxmltree::Node;
use serde_json::value::RawValue;

use super::{json, xml};

/// An XML element, or any JSON value.
pub(super) struct Element<'a> {
    pub source: &'a Arc<Source>,
    unread: &'a UnreadFields,
    markup: Markup<'a>,
}

enum Markup<'a> {
    Xml(Node<'a, 'a>),
    /// The value's text and, if it is an object, its members. A member is parsed only on demand.
    Json(&'a str, BTreeMap<String, &'a RawValue>),
}

/// Parses a file, passes its root to `read`, and checks that no field was left unread. `kind`
/// describes the file in errors, such as "a Tiled map".
pub(super) fn read<T>(
    source: &Arc<Source>,
    kind: &str,
    read: impl FnOnce(&Element<'_>) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let unread = UnreadFields::default();
    let value = if source.text.trim_start().starts_with('<') {
        let document = xml::parse(source, kind)?;
        read(&Element::open(source, &unread, Markup::Xml(document.root_element())))?
    } else {
        let root: &RawValue = serde_json::from_str(&source.text).map_err(|error| {
            let (span, cause) = json::locate(source, &error);
            let message = format!("cannot read `{}` as {kind}: {cause}", source.name);
            Diagnostic::error(Code::Syntax, &span, message)
        })?;
        read(&Element::open(source, &unread, Markup::from_json(root)))?
    };
    unread.check_all_read(source, kind)?;
    Ok(value)
}

impl<'a> Markup<'a> {
    fn from_json(value: &'a RawValue) -> Self {
        let text = value.get();
        let members = if text.starts_with('{') {
            serde_json::from_str(text).unwrap_or_default()
        } else {
            BTreeMap::new()
        };
        Self::Json(text, members)
    }
}

impl<'a> Element<'a> {
    fn open(source: &'a Arc<Source>, unread: &'a UnreadFields, markup: Markup<'a>) -> Self {
        let element = Self { source, unread, markup };
        let fields = element.fields();
        if !fields.is_empty() {
            unread.register(element.span().range.start, fields.into_iter());
        }
        element
    }

    fn open_xml(&self, node: Node<'a, 'a>) -> Self {
        self.unread.mark_read(node.range().start);
        Self::open(self.source, self.unread, Markup::Xml(node))
    }

    fn open_json(&self, value: &'a RawValue) -> Self {
        self.unread.mark_read(self.start_of(value));
        Self::open(self.source, self.unread, Markup::from_json(value))
    }

    fn start_of(&self, value: &RawValue) -> usize {
        self.source.span_of(value.get()).range.start
    }

    /// Lists the byte offset and the name of each attribute, child or member. Skips JSON's `null`s,
    /// which hold nothing, and XML attributes in a namespace, which are not the editor's.
    fn fields(&self) -> Vec<(usize, &str)> {
        match &self.markup {
            Markup::Xml(node) => {
                let attributes = node.attributes().filter(|each| each.namespace().is_none());
                let children = node.children().filter(Node::is_element);
                attributes
                    .map(|each| (each.range().start, each.name()))
                    .chain(children.map(|child| (child.range().start, child.tag_name().name())))
                    .collect()
            }
            Markup::Json(_, members) => {
                let given = members.iter().filter(|(_, value)| value.get() != "null");
                given.map(|(name, value)| (self.start_of(value), name.as_str())).collect()
            }
        }
    }

    /// Marks fields that do not affect the result as read, with everything inside them. `names` is
    /// separated by spaces.
    pub fn ignore(&self, names: &str) {
        for (start, name) in self.fields() {
            if names.split_ascii_whitespace().any(|known| known == name) {
                self.unread.mark_read(start);
            }
        }
    }

    /// Marks every field as read. Use it for an element that only repeats data from elsewhere.
    pub fn ignore_all(&self) {
        self.fields().into_iter().for_each(|(start, _)| self.unread.mark_read(start));
    }

    /// Returns the tag name of an XML element, or `None` for JSON.
    pub fn tag(&self) -> Option<&'a str> {
        match &self.markup {
            Markup::Xml(node) => Some(node.tag_name().name()),
            Markup::Json(..) => None,
        }
    }

    pub fn is_xml(&self) -> bool {
        self.tag().is_some()
    }

    pub fn is_object(&self) -> bool {
        matches!(&self.markup, Markup::Json(text, _) if text.starts_with('{'))
    }

    pub fn is_array(&self) -> bool {
        matches!(&self.markup, Markup::Json(text, _) if text.starts_with('['))
    }

    /// Returns the place that errors point at: the tag, the opening bracket or the scalar value.
    pub fn span(&self) -> Span {
        match &self.markup {
            Markup::Xml(node) => xml::tag_of(self.source, *node),
            Markup::Json(text, _) if self.is_object() || self.is_array() => {
                self.source.span_of(&text[..1])
            }
            Markup::Json(text, _) => self.source.span_of(text),
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Map, &self.span(), message)
    }

    /// Returns the source text between the XML tags, or of the whole JSON value.
    pub fn raw(&self) -> &'a str {
        match &self.markup {
            Markup::Xml(node) => node
                .first_child()
                .filter(Node::is_text)
                .map_or("", |text| &self.source.text[text.range()]),
            Markup::Json(text, _) => text,
        }
    }

    /// Returns the element's text with its escapes decoded, or `None` for JSON's `null`.
    pub fn content(&self) -> Option<Name> {
        let text: String = match &self.markup {
            Markup::Xml(node) => node.text().unwrap_or_default().to_owned(),
            Markup::Json("null", _) => return None,
            Markup::Json(text, _) => {
                serde_json::from_str(text).unwrap_or_else(|_| (*text).to_owned())
            }
        };
        Some(self.span().with(composed(text)))
    }

    /// Finds the first child element or the member with this name. A `null` counts as absent.
    pub fn child(&self, name: &str) -> Option<Self> {
        match &self.markup {
            Markup::Xml(node) => {
                Some(self.open_xml(node.children().find(|child| child.has_tag_name(name))?))
            }
            Markup::Json(_, members) => {
                Some(self.open_json(members.get(name).filter(|value| value.get() != "null")?))
            }
        }
    }

    pub fn required_child(&self, name: &str) -> Result<Self, Diagnostic> {
        self.child(name).ok_or_else(|| self.missing(name))
    }

    /// Lists the child elements in XML, or the items of a JSON array.
    pub fn items(&self) -> Vec<Self> {
        match &self.markup {
            Markup::Xml(node) => {
                node.children().filter(Node::is_element).map(|node| self.open_xml(node)).collect()
            }
            Markup::Json(text, _) => {
                let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
                items.into_iter().map(|item| self.open_json(item)).collect()
            }
        }
    }

    /// Lists the members of a JSON object.
    pub fn members(&self) -> Vec<(&str, Self)> {
        let Markup::Json(_, members) = &self.markup else { return Vec::new() };
        members.iter().map(|(name, value)| (name.as_str(), self.open_json(value))).collect()
    }

    /// Lists the items of the child with this name. A missing child counts as an empty list.
    pub fn list(&self, name: &str) -> Result<Vec<Self>, Diagnostic> {
        match self.child(name) {
            None => Ok(Vec::new()),
            Some(child) if child.is_xml() || child.is_array() => Ok(child.items()),
            Some(child) => Err(child
                .error(format!("expected `{name}` to be a list"))
                .help("if the file is old, save it again with a current editor")),
        }
    }

    /// Lists children of one kind. XML repeats an element, with any of the space-separated `tags`,
    /// where JSON has one array called `name`.
    pub fn repeated(&self, tags: &str, name: &str) -> Result<Vec<Self>, Diagnostic> {
        let Markup::Xml(node) = &self.markup else { return self.list(name) };
        let is_wanted = |child: &Node<'_, '_>| tags.split(' ').any(|tag| child.has_tag_name(tag));
        Ok(node.children().filter(is_wanted).map(|child| self.open_xml(child)).collect())
    }

    /// Returns the text of an XML attribute or a JSON member.
    pub fn text(&self, name: &str) -> Option<Name> {
        let Markup::Xml(node) = &self.markup else { return self.child(name)?.content() };
        let attribute = node.attribute_node(name)?;
        self.unread.mark_read(attribute.range().start);
        Some(self.source.span(attribute.range_value()).with(composed(attribute.value().to_owned())))
    }

    /// Returns a field's text, unless it is blank.
    pub fn non_blank(&self, name: &str) -> Option<Name> {
        self.text(name).filter(|text| !text.trim().is_empty())
    }

    pub fn required(&self, name: &str) -> Result<Name, Diagnostic> {
        self.non_blank(name).ok_or_else(|| self.missing(name))
    }

    pub fn missing(&self, name: &str) -> Diagnostic {
        Diagnostic::error(Code::Missing, &self.span(), format!("missing `{name}`"))
    }
}

/// Tracks the fields that no reader has asked for. Elements and fields are identified by their byte
/// offset in the file.
#[derive(Default)]
struct UnreadFields {
    opened: RefCell<HashSet<usize>>,
    /// The names of the unread fields of every element that has been opened.
    names: RefCell<BTreeMap<usize, String>>,
}

impl UnreadFields {
    /// Records an element's fields as unread, the first time that the element is opened.
    fn register<'a>(&self, element: usize, fields: impl Iterator<Item = (usize, &'a str)>) {
        if self.opened.borrow_mut().insert(element) {
            self.names.borrow_mut().extend(fields.map(|(start, name)| (start, name.to_owned())));
        }
    }

    fn mark_read(&self, field: usize) {
        self.names.borrow_mut().remove(&field);
    }

    /// Reports the first field that is still unread. `kind` describes the file.
    fn check_all_read(&self, source: &Arc<Source>, kind: &str) -> Result<(), Diagnostic> {
        let Some((start, name)) = self.names.borrow_mut().pop_first() else { return Ok(()) };
        let name: String = name.chars().take(40).collect();
        let message =
            format!("gridsprite does not know what `{name}` changes in this part of {kind}");
        Err(Diagnostic::error(Code::Map, &source.span(start..start + 1), message).help(
            "save the file again in its editor; if the field stays, stop using what writes it",
        ))
    }
}
