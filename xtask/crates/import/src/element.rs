//! Reads XML or JSON field by field, and refuses any field that its reader passes over.
//!
//! Tiled saves one model in either syntax, so one reader serves both. A reader accounts for a field
//! by asking for it, or by naming it in [`Element::dismiss`]. Whatever is left when the file has
//! been read is an error, so a field that a later editor adds cannot be dropped in silence.

mod ledger;
mod typed;
mod values;

use std::collections::BTreeMap;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::{Source, Span, composed};
use roxmltree::Node;
use serde_json::value::RawValue;

use self::ledger::Ledger;
pub(super) use self::values::{expected, flag, pixels, real, whole, within_reach};
use super::{json, xml};

/// An XML element, or any JSON value.
pub(super) struct Element<'a> {
    pub source: &'a Arc<Source>,
    ledger: &'a Ledger,
    form: Form<'a>,
}

enum Form<'a> {
    Xml(Node<'a, 'a>),
    /// Its text and, if it is an object, its members, which are parsed only when they are asked for.
    Json(&'a str, BTreeMap<String, &'a RawValue>),
}

/// Gives `read` the root of a file. `kind` is what that should be, such as "a Tiled map".
pub(super) fn read<T>(
    source: &Arc<Source>,
    kind: &str,
    read: impl FnOnce(&Element<'_>) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let ledger = Ledger::default();
    let value = if source.text.trim_start().starts_with('<') {
        let document = xml::parse(source, kind)?;
        read(&Element::open(source, &ledger, Form::Xml(document.root_element())))?
    } else {
        let root: &RawValue = serde_json::from_str(&source.text).map_err(|error| {
            let (span, cause) = json::locate(source, &error);
            let message = format!("cannot read `{}` as {kind}: {cause}", source.name);
            Diagnostic::error(Code::Syntax, &span, message)
        })?;
        read(&Element::open(source, &ledger, Form::of_json(root)))?
    };
    ledger.close(source, kind)?;
    Ok(value)
}

impl<'a> Form<'a> {
    fn of_json(value: &'a RawValue) -> Self {
        let text = value.get();
        let members = text.starts_with('{').then(|| serde_json::from_str(text).ok()).flatten();
        Self::Json(text, members.unwrap_or_default())
    }
}

impl<'a> Element<'a> {
    fn open(source: &'a Arc<Source>, ledger: &'a Ledger, form: Form<'a>) -> Self {
        let element = Self { source, ledger, form };
        let fields = element.fields();
        if !fields.is_empty() {
            ledger.open(element.span().range.start, fields.into_iter());
        }
        element
    }

    fn open_xml(&self, node: Node<'a, 'a>) -> Self {
        self.ledger.mark_read(node.range().start);
        Self::open(self.source, self.ledger, Form::Xml(node))
    }

    fn open_json(&self, value: &'a RawValue) -> Self {
        self.ledger.mark_read(self.start_of(value));
        Self::open(self.source, self.ledger, Form::of_json(value))
    }

    fn start_of(&self, value: &RawValue) -> usize {
        self.source.span_of(value.get()).range.start
    }

    /// Lists where each attribute, child or member starts, and its name. A `null` holds nothing,
    /// and an attribute in a namespace, such as a schema's address, is not the editor's.
    fn fields(&self) -> Vec<(usize, &str)> {
        match &self.form {
            Form::Xml(node) => {
                let attributes = node.attributes().filter(|each| each.namespace().is_none());
                let children = node.children().filter(Node::is_element);
                attributes
                    .map(|each| (each.range().start, each.name()))
                    .chain(children.map(|child| (child.range().start, child.tag_name().name())))
                    .collect()
            }
            Form::Json(_, members) => {
                let given = members.iter().filter(|(_, value)| value.get() != "null");
                given.map(|(name, value)| (self.start_of(value), name.as_str())).collect()
            }
        }
    }

    /// Accounts for fields that are known to change nothing, and for all that they hold. `names`
    /// has spaces between them.
    pub fn dismiss(&self, names: &str) {
        for (start, name) in self.fields() {
            if names.split_ascii_whitespace().any(|known| known == name) {
                self.ledger.mark_read(start);
            }
        }
    }

    /// Accounts for every field of an element that is only a copy of something else.
    pub fn dismiss_all(&self) {
        self.fields().into_iter().for_each(|(start, _)| self.ledger.mark_read(start));
    }

    /// Its name, if it is XML.
    pub fn tag(&self) -> Option<&'a str> {
        match &self.form {
            Form::Xml(node) => Some(node.tag_name().name()),
            Form::Json(..) => None,
        }
    }

    pub fn is_xml(&self) -> bool {
        self.tag().is_some()
    }

    pub fn is_object(&self) -> bool {
        matches!(&self.form, Form::Json(text, _) if text.starts_with('{'))
    }

    pub fn is_array(&self) -> bool {
        matches!(&self.form, Form::Json(text, _) if text.starts_with('['))
    }

    /// Where it starts.
    pub fn span(&self) -> Span {
        match &self.form {
            Form::Xml(node) => xml::tag_of(self.source, *node),
            Form::Json(text, _) if self.is_object() || self.is_array() => {
                self.source.span_of(&text[..1])
            }
            Form::Json(text, _) => self.source.span_of(text),
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Map, &self.span(), message)
    }

    /// What lies between its tags, or all of a JSON value, as it is written.
    pub fn raw(&self) -> &'a str {
        match &self.form {
            Form::Xml(node) => node
                .first_child()
                .filter(Node::is_text)
                .map_or("", |text| &self.source.text[text.range()]),
            Form::Json(text, _) => text,
        }
    }

    /// Returns its text with the escapes read. JSON's `null` has none.
    pub fn content(&self) -> Option<Name> {
        let text: String = match &self.form {
            Form::Xml(node) => node.text().unwrap_or_default().to_owned(),
            Form::Json("null", _) => return None,
            Form::Json(text, _) => {
                serde_json::from_str(text).unwrap_or_else(|_| (*text).to_owned())
            }
        };
        Some(self.span().with(composed(text)))
    }

    /// The first element, or the member, with this name. `null` is none.
    pub fn child(&self, name: &str) -> Option<Self> {
        match &self.form {
            Form::Xml(node) => {
                Some(self.open_xml(node.children().find(|child| child.has_tag_name(name))?))
            }
            Form::Json(_, members) => {
                Some(self.open_json(members.get(name).filter(|value| value.get() != "null")?))
            }
        }
    }

    pub fn required_child(&self, name: &str) -> Result<Self, Diagnostic> {
        self.child(name).ok_or_else(|| self.lacks(name))
    }

    /// Its elements, or the items of an array.
    pub fn items(&self) -> Vec<Self> {
        match &self.form {
            Form::Xml(node) => {
                node.children().filter(Node::is_element).map(|node| self.open_xml(node)).collect()
            }
            Form::Json(text, _) => {
                let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
                items.into_iter().map(|item| self.open_json(item)).collect()
            }
        }
    }

    /// Lists the members of a JSON object.
    pub fn members(&self) -> Vec<(&str, Self)> {
        let Form::Json(_, members) = &self.form else { return Vec::new() };
        members.iter().map(|(name, value)| (name.as_str(), self.open_json(value))).collect()
    }

    /// The items of the child with this name, if it has one.
    pub fn list(&self, name: &str) -> Result<Vec<Self>, Diagnostic> {
        match self.child(name) {
            None => Ok(Vec::new()),
            Some(child) if child.is_xml() || child.is_array() => Ok(child.items()),
            Some(child) => Err(child
                .error(format!("expected `{name}` to be a list"))
                .help("if the file is old, save it again with a current editor")),
        }
    }

    /// Lists in XML its elements with any of these `tags`, which have spaces between them, and in
    /// JSON the items of its list with that `name`.
    pub fn each(&self, tags: &str, name: &str) -> Result<Vec<Self>, Diagnostic> {
        let Form::Xml(node) = &self.form else { return self.list(name) };
        let is_wanted = |child: &Node<'_, '_>| tags.split(' ').any(|tag| child.has_tag_name(tag));
        Ok(node.children().filter(is_wanted).map(|child| self.open_xml(child)).collect())
    }

    /// An attribute or a member, as text.
    pub fn text(&self, name: &str) -> Option<Name> {
        let Form::Xml(node) = &self.form else { return self.child(name)?.content() };
        let attribute = node.attribute_node(name)?;
        self.ledger.mark_read(attribute.range().start);
        Some(self.source.span(attribute.range_value()).with(composed(attribute.value().to_owned())))
    }

    /// Returns a field's text, unless it is blank.
    pub fn name(&self, name: &str) -> Option<Name> {
        self.text(name).filter(|text| !text.trim().is_empty())
    }

    pub fn required(&self, name: &str) -> Result<Name, Diagnostic> {
        self.name(name).ok_or_else(|| self.lacks(name))
    }

    pub fn lacks(&self, name: &str) -> Diagnostic {
        Diagnostic::error(Code::Missing, &self.span(), format!("missing `{name}`"))
    }
}

/// Parses whole numbers with commas between them, each with its place in the source, and with or
/// without JSON's brackets. A layer has too many for each to be an element.
pub(super) fn numbers<'a>(
    element: &Element<'a>,
) -> impl Iterator<Item = Result<(u32, &'a str), Diagnostic>> + use<'a> {
    let source = element.source;
    let list = element.raw().trim().trim_start_matches('[').trim_end_matches(']').trim();
    list.split_terminator(',').map(str::trim).map(|written| match written.parse() {
        Ok(number) => Ok((number, written)),
        Err(_) => {
            Err(expected("a whole number", &source.span_of(written).with(written.to_owned())))
        }
    })
}
