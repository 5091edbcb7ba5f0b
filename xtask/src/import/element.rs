//! XML or JSON in, and its parts out by name, each with its place.
//!
//! Tiled saves one model in either, so one reader serves both. serde's derived types would lose
//! the places that errors point to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embedded_graphics::geometry::Point;
use roxmltree::Node;
use serde_json::value::RawValue;

use super::{json, xml};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::model::pixmap::Size;
use crate::name::Name;
use crate::source::{Source, Span, Spanned, composed};

/// An XML element, or any JSON value.
pub(super) struct Element<'a> {
    pub source: &'a Arc<Source>,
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
    if source.text.trim_start().starts_with('<') {
        let document = xml::parse(source, kind)?;
        return read(&Element { source, form: Form::Xml(document.root_element()) });
    }
    let root: &RawValue = serde_json::from_str(&source.text).map_err(|error| {
        let (span, cause) = json::locate(source, &error);
        Diagnostic::error(
            Code::Syntax,
            &span,
            format!("cannot read `{}` as {kind}: {cause}", source.name),
        )
    })?;
    read(&Element::of_json(source, root))
}

impl<'a> Element<'a> {
    fn of_json(source: &'a Arc<Source>, value: &'a RawValue) -> Self {
        let text = value.get();
        let members = text.starts_with('{').then(|| serde_json::from_str(text).ok()).flatten();
        Self { source, form: Form::Json(text, members.unwrap_or_default()) }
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

    /// The same with its escapes read. JSON's `null` has none.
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
            Form::Xml(_) => self.items().into_iter().find(|child| child.tag() == Some(name)),
            Form::Json(_, members) => {
                let value = members.get(name).filter(|value| value.get() != "null")?;
                Some(Self::of_json(self.source, value))
            }
        }
    }

    pub fn required_child(&self, name: &str) -> Result<Self, Diagnostic> {
        self.child(name).ok_or_else(|| self.lacks(name))
    }

    /// Its elements, or the items of an array.
    pub fn items(&self) -> Vec<Self> {
        let source = self.source;
        match &self.form {
            Form::Xml(node) => {
                let elements = node.children().filter(Node::is_element);
                elements.map(|node| Self { source, form: Form::Xml(node) }).collect()
            }
            Form::Json(text, _) => {
                let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
                items.into_iter().map(|item| Self::of_json(source, item)).collect()
            }
        }
    }

    /// Those of a JSON object.
    pub fn members(&self) -> Vec<(&str, Self)> {
        let Form::Json(_, members) = &self.form else { return Vec::new() };
        members
            .iter()
            .map(|(name, value)| (name.as_str(), Self::of_json(self.source, value)))
            .collect()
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

    /// In XML its elements with this `tag`, and in JSON its list with that `name`.
    pub fn each(&self, tag: &str, name: &str) -> Result<Vec<Self>, Diagnostic> {
        if !self.is_xml() {
            return self.list(name);
        }
        Ok(self.items().into_iter().filter(|child| child.tag() == Some(tag)).collect())
    }

    /// An attribute or a member, as text.
    pub fn text(&self, name: &str) -> Option<Name> {
        let Form::Xml(node) = &self.form else { return self.child(name)?.content() };
        let attribute = node.attribute_node(name)?;
        Some(self.source.span(attribute.range_value()).with(composed(attribute.value().to_owned())))
    }

    /// The same, unless it is empty.
    pub fn name(&self, name: &str) -> Option<Name> {
        self.text(name).filter(|text| !text.trim().is_empty())
    }

    pub fn required(&self, name: &str) -> Result<Name, Diagnostic> {
        self.name(name).ok_or_else(|| self.lacks(name))
    }

    pub fn lacks(&self, name: &str) -> Diagnostic {
        Diagnostic::error(Code::Missing, &self.span(), format!("missing `{name}`"))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, Diagnostic> {
        self.text(name).as_ref().map(flag).transpose()
    }

    pub fn real(&self, name: &str) -> Result<Option<f64>, Diagnostic> {
        self.text(name).as_ref().map(real).transpose()
    }

    pub fn whole<T: TryFrom<i64>>(&self, name: &str) -> Result<Option<T>, Diagnostic> {
        self.text(name).as_ref().map(whole).transpose()
    }

    pub fn required_whole<T: TryFrom<i64>>(&self, name: &str) -> Result<T, Diagnostic> {
        whole(&self.required(name)?)
    }

    /// Two distances in pixels, each 0 if it is left out.
    pub fn point(&self, x: &str, y: &str) -> Result<Point, Diagnostic> {
        let read = |name: &str| self.text(name).as_ref().map_or(Ok(0), pixels);
        Ok(Point::new(read(x)?, read(y)?))
    }

    /// That of a tile.
    pub fn size(&self, width: &str, height: &str) -> Result<Size, Diagnostic> {
        let side = |name: &str| {
            let text = self.required(name)?;
            let side = whole(&text).ok().filter(|side| (1..=limits::SIDE).contains(side));
            side.ok_or_else(|| expected(&format!("a size from 1 to {}", limits::SIDE), &text))
        };
        Ok(Size { width: side(width)?, height: side(height)? })
    }

    /// A file that it names. That counts from the folder of its own file, `from`.
    pub fn path(&self, name: &str, from: &Path) -> Option<Spanned<PathBuf>> {
        let folder = from.parent().unwrap_or(Path::new(""));
        Some(self.name(name)?.map(|written| folder.join(written.replace('\\', "/"))))
    }
}

pub(super) fn expected(what: &str, found: &Name) -> Diagnostic {
    let shown: String = found.chars().take(40).collect();
    Diagnostic::error(Code::Map, &found.span, format!("expected {what}, found `{shown}`"))
}

pub(super) fn flag(text: &Name) -> Result<bool, Diagnostic> {
    match text.trim() {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err(expected("`true` or `false`", text)),
    }
}

pub(super) fn real(text: &Name) -> Result<f64, Diagnostic> {
    let number = text.trim().parse::<f64>().ok().filter(|number| (*number as f32).is_finite());
    number.ok_or_else(|| expected("a number", text))
}

pub(super) fn whole<T: TryFrom<i64>>(text: &Name) -> Result<T, Diagnostic> {
    let number = real(text).ok().filter(|number| number.fract() == 0.0);
    let whole = number.and_then(|number| T::try_from(number as i64).ok());
    whole.ok_or_else(|| expected("a whole number in range", text))
}

/// To the nearest whole one.
pub(super) fn pixels(text: &Name) -> Result<i32, Diagnostic> {
    within_reach(real(text)?, &text.span)
}

/// Holding every distance to this keeps their sums far from overflowing.
pub(super) fn within_reach(pixels: f64, span: &Span) -> Result<i32, Diagnostic> {
    if pixels.abs() <= f64::from(limits::REACH) {
        return Ok((pixels + 0.5).floor() as i32);
    }
    let message = format!(
        "this is more than {} pixels from the map's origin, which is the limit",
        limits::REACH
    );
    Err(Diagnostic::error(Code::Limit, span, message))
}

/// Whole numbers with commas between them, each with its place in the source. JSON's brackets may
/// be round them. A layer has too many for each to be an element.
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
