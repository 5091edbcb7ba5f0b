//! Reads a base16 or base24 scheme in YAML.
//!
//! The colours are `base00` to `base0F`, or to `base17`. They are at the top level in the original
//! layout, and under `palette` in Tinted Theming's.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::{Source, Span};
use saphyr_parser::{Event, Marker, Parser, ScanError};

use super::file::{TokenFile, Written, no_tokens};
use crate::excerpt::excerpt;

const BASE16_COLORS: u8 = 16;
const BASE24_COLORS: u8 = 24;

/// Checks for the keys of the first colour and the last.
pub(super) fn is_scheme(source: &Source) -> bool {
    let has_key = |key: &str| {
        let mut keys = source.text.lines().filter_map(|line| line.split_once(':'));
        keys.any(|(found, _)| found.trim().trim_matches(['"', '\'']).eq_ignore_ascii_case(key))
    };
    has_key("base00") && has_key("base0F")
}

pub(super) fn read(source: &Arc<Source>) -> Result<TokenFile, Diagnostic> {
    let mut colors: BTreeMap<u8, (Name, Name)> = BTreeMap::new();
    for Entry { key, value, is_in_palette } in entries(source)? {
        let Some(number) = color_number(&key) else {
            if !is_in_palette {
                continue;
            }
            let message = format!("`{}` is not a colour of base16 or base24", excerpt(&key));
            return Err(Diagnostic::error(Code::UnknownName, &key.span, message));
        };
        let value = value.unwrap_or_else(|| key.span.with(String::new()));
        if let Some((first, _)) = colors.insert(number, (key.clone(), value)) {
            return Err(Diagnostic::error(
                Code::Duplicate,
                &key.span,
                format!("`{key}` is given twice"),
            )
            .also(&first.span, "first given here"));
        }
    }
    let Some((&highest, (last, _))) = colors.last_key_value() else {
        return Err(no_tokens(source, "YAML must be a base16 scheme, with `base00` to `base0F`"));
    };
    let count = if highest < BASE16_COLORS { BASE16_COLORS } else { BASE24_COLORS };
    if let Some(missing) = (0..count).find(|number| !colors.contains_key(number)) {
        let message = format!("the scheme has no `base{missing:02X}`");
        return Err(Diagnostic::error(Code::Missing, &last.span, message));
    }

    let mut file = TokenFile::default();
    for (number, (key, value)) in colors {
        let Some(color) = Rgb::parse(&value) else {
            let message = format!("expected six hex digits for `{key}`");
            let span = if value.is_empty() { &key.span } else { &value.span };
            return Err(Diagnostic::error(Code::Value, span, message)
                .help("put the colour in quotes, since `#` otherwise starts a comment"));
        };
        let color = Written::Color(value.span.with(color.to_string()));
        file.define(key.span.with(format!("base{number:02X}")), color)?;
    }
    Ok(file)
}

fn color_number(key: &str) -> Option<u8> {
    let key = key.to_ascii_lowercase();
    let digits = key.strip_prefix("base").filter(|digits| digits.len() == 2)?;
    u8::from_str_radix(digits, 16).ok().filter(|&number| number < BASE24_COLORS)
}

/// A key of the top-level mapping, or of `palette`.
struct Entry {
    key: Name,
    /// This is `None` if the value is a list or a mapping.
    value: Option<Name>,
    is_in_palette: bool,
}

/// A list or a mapping that the parser is inside.
#[derive(Default)]
struct Collection {
    /// True for the two mappings that may hold colours.
    is_listed: bool,
    /// The key whose value comes next.
    key: Option<Name>,
}

fn entries(source: &Arc<Source>) -> Result<Vec<Entry>, Diagnostic> {
    let places = Places::new(source);
    let mut entries: Vec<Entry> = Vec::new();
    let mut anchors: BTreeMap<usize, Name> = BTreeMap::new();
    let mut open: Vec<Collection> = Vec::new();
    for event in Parser::new_from_str(&source.text) {
        let (event, place) = event.map_err(|error| places.syntax_error(&error))?;
        let scalar = match &event {
            Event::Scalar(text, _, anchor, _) => {
                let text = places.span(place.start, place.end).with(text.to_string());
                // No colour is so long that this cuts it, and each alias makes a copy.
                anchors.insert(*anchor, text.span.with(excerpt(&text)));
                Some(text)
            }
            Event::Alias(anchor) => anchors.get(anchor).cloned(),
            Event::MappingStart(..) | Event::SequenceStart(..) => None,
            Event::MappingEnd | Event::SequenceEnd => {
                open.pop();
                continue;
            }
            _ => continue,
        };

        let depth = open.len();
        let mut is_listed = depth == 0;
        if let Some(parent) = open.last_mut().filter(|parent| parent.is_listed) {
            match parent.key.take() {
                None => parent.key = scalar,
                Some(key) => {
                    is_listed = depth == 1 && key.value == "palette";
                    entries.push(Entry { key, value: scalar, is_in_palette: depth > 1 });
                }
            }
        }
        match event {
            Event::MappingStart(..) => open.push(Collection { is_listed, key: None }),
            Event::SequenceStart(..) => open.push(Collection::default()),
            _ => {}
        }
    }
    Ok(entries)
}

/// Converts the parser's places, which count characters, to spans, which count bytes.
struct Places<'a> {
    source: &'a Arc<Source>,
    offsets: Vec<usize>,
}

impl<'a> Places<'a> {
    fn new(source: &'a Arc<Source>) -> Self {
        Self { source, offsets: source.text.char_indices().map(|(offset, _)| offset).collect() }
    }

    fn span(&self, start: Marker, end: Marker) -> Span {
        let offset = |marker: Marker| *self.offsets.get(marker.index()).unwrap_or(&usize::MAX);
        self.source.span(offset(start)..offset(end).max(offset(start)))
    }

    fn syntax_error(&self, error: &ScanError) -> Diagnostic {
        let message = format!("cannot read `{}` as YAML: {}", self.source.name, error.info());
        Diagnostic::error(Code::Syntax, &self.span(*error.marker(), *error.marker()), message)
    }
}
