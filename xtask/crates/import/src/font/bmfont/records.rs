//! Parses BMFont's text, XML and binary forms into one list of tags with keys and values.

use std::path::Path;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Source, Span};
use gridsprite_model::text;

use crate::font::{check_pixels, parse_integer, unreadable};
use crate::xml;

const BINARY_SIGNATURE: &[u8] = b"BMF";
const BINARY_VERSION: u8 = 3;
/// The mask of the `unicode` flag in the binary form. BMFont counts bits from the highest and other
/// tools from the lowest, and each leaves the other's bit clear.
const UNICODE_BITS: u8 = 0x40 | 0x02;

/// The fields of a record in the binary form: the name, the size in bytes, and whether it is
/// signed.
type RecordLayout = &'static [(&'static str, usize, bool)];

const INFO: RecordLayout = &[
    ("size", 2, true),
    ("flags", 1, false),
    ("charset", 1, false),
    ("stretchH", 2, false),
    ("aa", 1, false),
    ("padding", 4, true),
    ("spacing", 2, false),
    ("outline", 1, false),
];
const COMMON: RecordLayout = &[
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
const KERNING: RecordLayout = &[("first", 4, true), ("second", 4, true), ("amount", 2, true)];
const CHAR: RecordLayout = &[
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

/// One line of the text form, one XML element, or one binary record.
pub(super) struct FontRecord {
    pub tag: String,
    pub span: Span,
    values: Vec<(String, String)>,
}

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<FontRecord>, Diagnostic> {
    if let Some([version, blocks @ ..]) = bytes.strip_prefix(BINARY_SIGNATURE) {
        if *version != BINARY_VERSION {
            let cause = format!("it is in version {version} of BMFont's binary form");
            return Err(unreadable(path, cause).help("export it again, as text"));
        }
        return parse_binary(blocks, &Span::file(path)).ok_or_else(|| {
            unreadable(path, "it is cut short, or has a block that BMFont does not write")
        });
    }
    // BMFont writes the face's name in its machine's code page, so invalid UTF-8 is allowed. The
    // name affects no glyph, and every value that does is checked.
    let source = text::decode_own_format(path, bytes)?;
    if source.text.trim_start().starts_with('<') {
        parse_xml(&source)
    } else {
        Ok(parse_text(&source))
    }
}

/// Parses the text form. Each line is a tag and then `key=value` pairs; a quoted value may have
/// spaces.
fn parse_text(source: &Arc<Source>) -> Vec<FontRecord> {
    let mut records: Vec<FontRecord> = Vec::new();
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
        records.push(FontRecord { tag: tag.to_owned(), span: source.span_of(tag), values });
    }
    records
}

fn parse_xml(source: &Arc<Source>) -> Result<Vec<FontRecord>, Diagnostic> {
    let document = xml::parse(source, "a BMFont file")?;
    let records =
        document.descendants().filter(|node| node.is_element()).map(|element| FontRecord {
            tag: element.tag_name().name().to_owned(),
            span: xml::tag_of(source, element),
            values: element
                .attributes()
                .map(|it| (it.name().to_owned(), it.value().to_owned()))
                .collect(),
        });
    Ok(records.collect())
}

/// Parses the binary form. Each block is a kind byte, a 32-bit length and then its records.
fn parse_binary(mut blocks: &[u8], span: &Span) -> Option<Vec<FontRecord>> {
    let mut records: Vec<FontRecord> = Vec::new();
    let mut add = |tag: &str, values| {
        records.push(FontRecord { tag: tag.to_owned(), span: span.clone(), values })
    };
    while let Some((kind, rest)) = blocks.split_first() {
        let (length, rest) = rest.split_first_chunk()?;
        let mut block;
        (block, blocks) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        match kind {
            1 => {
                let is_unicode = block.get(2)? & UNICODE_BITS != 0;
                let mut values = read_fields(&mut block, INFO)?;
                values.push(("unicode".to_owned(), u8::from(is_unicode).to_string()));
                add("info", values);
            }
            2 => add("common", read_fields(&mut block, COMMON)?),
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
                    add(tag, read_fields(&mut block, layout)?);
                }
            }
            _ => return None,
        }
    }
    Some(records)
}

/// Takes one record of little-endian integers from the front of `bytes`.
fn read_fields(bytes: &mut &[u8], layout: RecordLayout) -> Option<Vec<(String, String)>> {
    let mut values: Vec<(String, String)> = Vec::new();
    for &(key, length, is_signed) in layout {
        let field = bytes.split_off(..length)?;
        let sign = if is_signed && field[length - 1] >= 0x80 { -1 } else { 0 };
        let number: i32 = field.iter().rfold(sign, |high, &byte| high << 8 | i32::from(byte));
        values.push((key.to_owned(), number.to_string()));
    }
    Some(values)
}

impl FontRecord {
    pub fn error(&self, message: String) -> Diagnostic {
        Diagnostic::error(Code::Font, &self.span, message)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    pub fn text(&self, key: &str) -> Result<&str, Diagnostic> {
        self.get(key).ok_or_else(|| self.error(format!("this `{}` has no `{key}`", self.tag)))
    }

    pub fn integer(&self, key: &str) -> Result<i32, Diagnostic> {
        parse_integer(self.text(key)?, || self.span.clone())
    }

    /// Reads an integer, or returns `default` if it is missing or empty. Littera writes an empty
    /// `unicode`.
    pub fn integer_or(&self, key: &str, default: i32) -> Result<i32, Diagnostic> {
        if self.get(key).is_some_and(|value| !value.is_empty()) {
            self.integer(key)
        } else {
            Ok(default)
        }
    }

    /// Reads a distance in pixels. Some tools write fractions, which are rounded.
    pub fn pixels(&self, key: &str) -> Result<i32, Diagnostic> {
        let number = match self.text(key)?.parse::<f32>() {
            Ok(real) if real.is_finite() => real.round() as i32,
            _ => self.integer(key)?,
        };
        check_pixels(number, || self.span.clone())
    }

    /// Reads the ID of a character, or returns `None` for -1, which means no character.
    pub fn code(&self, key: &str) -> Result<Option<u32>, Diagnostic> {
        Ok(u32::try_from(self.integer(key)?).ok())
    }
}
