//! Turns tokens into colours.

use std::sync::Arc;

use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::color_space::ColorSpace;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::Spanned;

use super::file::{TokenFile, Written};
use super::json::Json;
use super::resolver::{Content, Resolver, Value};
use super::scope::{Found, Scope};
use super::value::{css_color, is_meant_as_color, may_be_color};

/// The other types of the W3C format, and the two that Figma adds.
#[rustfmt::skip]
const OTHER_TYPES: &[&str] = &[
    "dimension", "fontFamily", "fontWeight", "duration", "cubicBezier", "number", "strokeStyle",
    "border", "transition", "shadow", "gradient", "typography", "string", "boolean",
];

/// The tokens of some files. Where several define a token, the last wins.
pub struct Tokens<'a> {
    resolver: Resolver<'a>,
}

impl<'a> Tokens<'a> {
    /// Combines token files. `mode` chooses between values such as a light and a dark one.
    pub fn new(files: &'a [Arc<TokenFile>], mode: Option<&Name>) -> Result<Self, Diagnostic> {
        Ok(Self { resolver: Resolver::new(Scope::new(files, mode)?) })
    }

    /// Returns the colour of the token that a palette names, which must be opaque.
    pub fn color(&mut self, name: &Name) -> Result<Rgb, Diagnostic> {
        let color = self.resolver.token(name).and_then(|value| self.opaque_color(name, &value));
        color.map_err(|error| {
            if *error.span() == name.span { error } else { error.also(&name.span, "needed here") }
        })
    }

    /// Lists every token that is a colour, and refuses more than `most`.
    pub(super) fn colors(&mut self, most: usize) -> Result<Vec<(Name, Spanned<Rgb>)>, Diagnostic> {
        let mut values: Vec<(Name, Value)> = Vec::new();
        for name in self.resolver.scope.groups.names()? {
            if self.is_surely_no_color(&name)? {
                continue;
            }
            let value = self.resolver.token(&name)?;
            if !is_color(&value) {
                continue;
            }
            if values.len() == most {
                let message = format!("the file has more than {most} colours, which is the limit");
                return Err(Diagnostic::error(Code::Limit, &name.span, message));
            }
            values.push((name, value));
        }
        let colors = values.into_iter().map(|(name, value)| {
            let color = name.span.with(self.opaque_color(&name, &value)?);
            Ok((name, color))
        });
        colors.collect()
    }

    /// Checks whether a token can be passed over without following its aliases, which may lead to
    /// another file.
    fn is_surely_no_color(&self, name: &Name) -> Result<bool, Diagnostic> {
        let mut all = self.resolver.scope.definitions(name).map(|it| &it.written).peekable();
        if let Some(Written::Css(_)) = all.peek() {
            return Ok(!all.any(|written| may_be_color(written.text())));
        }
        let Some(Found { path, definition }) = self.resolver.scope.find(name)? else {
            return Ok(false);
        };
        let Written::W3c(token) = &definition.written else { return Ok(false) };
        Ok(self.resolver.declared_kind(&path, token)?.is_some_and(|kind| is_other_type(&kind)))
    }

    fn opaque_color(&mut self, name: &Name, value: &Value) -> Result<Rgb, Diagnostic> {
        if let Some(kind) = value.kind.as_ref().filter(|kind| !is_color_type(kind)) {
            let message = format!("the token `{name}` is not a colour");
            return Err(Diagnostic::error(Code::Value, &name.span, message)
                .also(&kind.span, "it has this type"));
        }
        let (mut color, mut span) = match &value.content {
            Content::Text(text) => {
                (css_color(text, self.resolver.scope.mode.as_deref())?, text.span.clone())
            }
            Content::Json(object) => (self.color_object(object)?, object.span()),
        };
        if let Some(alpha) = &value.alpha {
            (color[3], span) = (self.alpha(alpha)?, alpha.span());
        }
        Rgb::if_opaque(color).ok_or_else(|| {
            let message = format!("the token `{name}` is translucent, and a palette's colours are opaque");
            let percent = u32::from(color[3]) * 100 / 255;
            Diagnostic::error(Code::Alpha, &name.span, message)
                .also(&span, format!("this is {percent}% opaque"))
                .help("use an opaque token, or write the colour that this one makes on its background")
        })
    }

    /// Reads a colour in the form of 2025.10. Its `hex` is only a fallback, and is not used.
    fn color_object(&mut self, object: &Json) -> Result<Rgba, Diagnostic> {
        let (Some(space), Some(components)) =
            (object.member("colorSpace")?, object.member("components")?)
        else {
            return Err(object.expected("a colour in quotes, or its `colorSpace` and `components`"));
        };
        let Content::Text(space) = self.resolver.follow(&space)?.content else {
            return Err(space.expected("the name of a colour space"));
        };
        let Some(space) = ColorSpace::ALL.iter().find(|known| space.is(known.name)) else {
            return Err(space.unknown("colour space", ColorSpace::ALL.iter().map(|it| it.name)));
        };
        let items = match self.resolver.follow(&components)?.content {
            Content::Json(list) => list.items().and_then(|items| <[Json; 3]>::try_from(items).ok()),
            Content::Text(_) => None,
        };
        let items = items.ok_or_else(|| components.expected("three components"))?;
        let numbers = [self.number(&items[0])?, self.number(&items[1])?, self.number(&items[2])?];
        let levels = space.to_srgb(numbers).map_err(|index| {
            let bounds = &space.bounds[index];
            items[index].expected(&format!("a number from {} to {}", bounds.start(), bounds.end()))
        })?;
        let alpha = object.member("alpha")?.map_or(Ok(u8::MAX), |alpha| self.alpha(&alpha))?;
        Ok(Rgb(levels).with_alpha(alpha))
    }

    fn number(&mut self, value: &Json) -> Result<f64, Diagnostic> {
        let number = match self.resolver.follow(value)?.content {
            Content::Json(number) => number.number(),
            Content::Text(text) => (text.value == "none").then_some(0.0),
        };
        number.ok_or_else(|| value.expected("a number"))
    }

    fn alpha(&mut self, value: &Json) -> Result<u8, Diagnostic> {
        let alpha = Some(self.number(value)?).filter(|alpha| (0.0..=1.0).contains(alpha));
        Ok((alpha.ok_or_else(|| value.expected("a number from 0 to 1"))? * 255.0).round() as u8)
    }
}

fn is_color_type(kind: &str) -> bool {
    kind.trim().eq_ignore_ascii_case("color")
}

fn is_other_type(kind: &str) -> bool {
    OTHER_TYPES.iter().any(|other| other.eq_ignore_ascii_case(kind.trim()))
}

/// Goes by a value's type if that is a known one, and otherwise by its look. So a token with no type
/// is read, and one with a misspelt type is reported.
fn is_color(value: &Value) -> bool {
    match (&value.kind, &value.content) {
        (Some(kind), _) if is_color_type(kind) => true,
        (Some(kind), _) if is_other_type(kind) => false,
        (_, Content::Text(text)) => is_meant_as_color(text),
        (_, Content::Json(object)) => matches!(object.member("colorSpace"), Ok(Some(_))),
    }
}
