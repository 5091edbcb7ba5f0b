//! Parses BMFont's text, XML and binary forms into the entries that they share.

use std::path::Path;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Source, Span};
use gridsprite_model::text;

use crate::font::{number, unreadable};
use crate::xml;

const BINARY_SIGNATURE: &[u8] = b"BMF";
const BINARY_VERSION: u8 = 3;
/// The flag `unicode` in the binary form. BMFont counts its bits from the highest, and other tools
/// from the lowest, and each leaves the other's bit clear.
const UNICODE_BITS: u8 = 0x40 | 0x02;

/// The numbers of a record in the binary form: the name of each, its bytes, and whether it is signed.
type Layout = &'static [(&'static str, usize, bool)];

const INFO: Layout = &[
    ("size", 2, true),
    ("flags", 1, false),
    ("charset", 1, false),
    ("stretchH", 2, false),
    ("aa", 1, false),
    ("padding", 4, true),
    ("spacing", 2, false),
    ("outline", 1, false),
];
const COMMON: Layout = &[
    ("lineHeight", 2, false),
    ("base", 2, false),
    ("scaleW", 2, false),
    ("scaleH", 2, false),
    ("pages", 2, false),
    ("flags", 1, false),
    ("alphaChnl", 1, false),
    ("redChnl", 1, false),
    ("greenChnl", 1, false),
    ("blueChnl", 1, false),
];
const KERNING: Layout = &[("first", 4, true), ("second", 4, true), ("amount", 2, true)];
const CHAR: Layout = &[
    ("id", 4, true),
    ("x", 2, false),
    ("y", 2, false),
    ("width", 2, false),
    ("height", 2, false),
    ("xoffset", 2, true),
    ("yoffset", 2, true),
    ("xadvance", 2, true),
    ("page", 1, false),
    ("chnl", 1, false),
];

pub(super) struct Entry {
    pub tag: String,
    pub span: Span,
    values: Vec<(String, String)>,
}

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Entry>, Diagnostic> {
    if let Some([version, blocks @ ..]) = bytes.strip_prefix(BINARY_SIGNATURE) {
        if *version != BINARY_VERSION {
            let cause = format!("it is in version {version} of BMFont's binary form");
            return Err(unreadable(path, cause).help("export it again, as text"));
        }
        return of_binary(blocks, &Span::file(path)).ok_or_else(|| {
            unreadable(path, "it is cut short, or has a block that BMFont does not write")
        });
    }
    // BMFont writes the face's name in the code page of its machine. That changes no glyph, and
    // every value that does is checked.
    let source = text::decode_own_format(path, bytes)?;
    if source.text.trim_start().starts_with('<') { of_xml(&source) } else { Ok(of_text(&source)) }
}

/// A line is a tag and then `key=value`s. A value in quotes may have spaces.
fn of_text(source: &Arc<Source>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for line in source.text.lines().filter(|line| !line.starts_with(['#', '/'])) {
        let Some((tag, mut rest)) = line.trim().split_once(char::is_whitespace) else { continue };
        let mut values: Vec<(String, String)> = Vec::new();
        while let Some((key, after)) = rest.split_once('=') {
            let value;
            (value, rest) = match after.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            values.push((key.trim().to_owned(), value.to_owned()));
        }
        entries.push(Entry { tag: tag.to_owned(), span: source.span_of(tag), values });
    }
    entries
}

fn of_xml(source: &Arc<Source>) -> Result<Vec<Entry>, Diagnostic> {
    let document = xml::parse(source, "a BMFont file")?;
    let entries = document.descendants().filter(|node| node.is_element()).map(|element| Entry {
        tag: element.tag_name().name().to_owned(),
        span: xml::tag_of(source, element),
        values: element
            .attributes()
            .map(|it| (it.name().to_owned(), it.value().to_owned()))
            .collect(),
    });
    Ok(entries.collect())
}

/// A block is its kind, its length and its records.
fn of_binary(mut blocks: &[u8], span: &Span) -> Option<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut add =
        |tag: &str, values| entries.push(Entry { tag: tag.to_owned(), span: span.clone(), values });
    while let Some((kind, rest)) = blocks.split_first() {
        let (length, rest) = rest.split_first_chunk()?;
        let mut block;
        (block, blocks) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        match kind {
            1 => {
                let is_unicode = block.get(2)? & UNICODE_BITS != 0;
                let mut values = record(&mut block, INFO)?;
                values.push(("unicode".to_owned(), u8::from(is_unicode).to_string()));
                add("info", values);
            }
            2 => add("common", record(&mut block, COMMON)?),
            3 => {
                for (id, name) in
                    block.split(|&byte| byte == 0).take_while(|name| !name.is_empty()).enumerate()
                {
                    let file = String::from_utf8_lossy(name).into_owned();
                    add("page", vec![("id".to_owned(), id.to_string()), ("file".to_owned(), file)]);
                }
            }
            4 | 5 => {
                let (tag, layout) = if *kind == 4 { ("char", CHAR) } else { ("kerning", KERNING) };
                while !block.is_empty() {
                    add(tag, record(&mut block, layout)?);
                }
            }
            _ => return None,
        }
    }
    Some(entries)
}

fn record(bytes: &mut &[u8], layout: Layout) -> Option<Vec<(String, String)>> {
    let mut values: Vec<(String, String)> = Vec::new();
    for &(key, length, is_signed) in layout {
        let field = bytes.split_off(..length)?;
        let sign = if is_signed && field[length - 1] >= 0x80 { -1 } else { 0 };
        let number: i32 = field.iter().rfold(sign, |high, &byte| high << 8 | i32::from(byte));
        values.push((key.to_owned(), number.to_string()));
    }
    Some(values)
}

impl Entry {
    pub fn error(&self, message: String) -> Diagnostic {
        Diagnostic::error(Code::Font, &self.span, message)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    pub fn text(&self, key: &str) -> Result<&str, Diagnostic> {
        self.get(key).ok_or_else(|| self.error(format!("this `{}` has no `{key}`", self.tag)))
    }

    pub fn whole(&self, key: &str) -> Result<i32, Diagnostic> {
        number::whole(self.text(key)?, || self.span.clone())
    }

    /// Takes an empty value, as Littera writes for `unicode`, for one that is left out.
    pub fn whole_or(&self, key: &str, default: i32) -> Result<i32, Diagnostic> {
        if self.get(key).is_some_and(|value| !value.is_empty()) {
            self.whole(key)
        } else {
            Ok(default)
        }
    }

    /// Some tools write fractions, which are rounded.
    pub fn pixels(&self, key: &str) -> Result<i32, Diagnostic> {
        let number = match self.text(key)?.parse::<f32>() {
            Ok(real) if real.is_finite() => real.round() as i32,
            _ => self.whole(key)?,
        };
        number::pixels(number, || self.span.clone())
    }

    /// Reads the ID of a character. One of -1 stands for none.
    pub fn code(&self, key: &str) -> Result<Option<u32>, Diagnostic> {
        Ok(u32::try_from(self.whole(key)?).ok())
    }
}
