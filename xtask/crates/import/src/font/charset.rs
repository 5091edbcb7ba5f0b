//! Converts the codes of older character sets to Unicode.

use encoding_rs::Encoding;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::font::Glyph;
use gridsprite_model::source::Span;
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use oem_cp::code_table_type::TableType;

/// The symbols that an IBM PC shows for the codes from 1 to 31.
const DOS_PICTURES: &str = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";

/// Pairs of characters that share a code: Windows decodes it as the first, and the standard's own
/// table as the second.
const JIS_ALTERNATES: &[(char, char)] =
    &[('\u{FF5E}', '\u{301C}'), ('∥', '‖'), ('－', '−'), ('￠', '¢'), ('￡', '£'), ('￢', '¬')];
const GB_ALTERNATES: &[(char, char)] = &[('\u{B7}', '\u{30FB}'), ('\u{2014}', '\u{2015}')];

/// A character set, by the way in which its codes are converted.
#[derive(Clone, Copy)]
pub enum Charset {
    Unicode,
    Ascii,
    /// A code is the one or two bytes of an encoding.
    Encoded(&'static Encoding),
    /// ISO 8859 and TIS 620. Codes below 0xA0 are kept, since the web's encodings of the same names
    /// put letters in place of the control codes.
    Iso(&'static Encoding),
    /// A code is a row and a cell, which EUC writes with the top bit of each byte set.
    Euc(&'static Encoding),
    Dos(&'static TableType),
    /// KOI8-U as in RFC 2319. The web's version replaces two box-drawing characters with Belarusian
    /// letters.
    Koi8U,
    JisX0201,
    JisX0212,
}

impl Charset {
    /// Finds a set by its X11 name, such as `ISO8859-2`, or by a usual one, such as `cp437`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let (registry, encoding) = name.rsplit_once('-').unwrap_or((&name, ""));
        let registry = registry.replace(['-', '_'], "");
        // A registry may end with the year of its standard.
        let family = registry.trim_end_matches(|it: char| it.is_ascii_digit()).strip_suffix('.');
        let labelled = |label: &str| Encoding::for_label(label.as_bytes());
        Some(match (family.unwrap_or(&registry), encoding) {
            ("iso10646" | "unicode", _) | ("utf", "8") => Self::Unicode,
            ("iso8859" | "latin", "1") | ("latin1", "") => Self::Unicode,
            ("iso646", "irv") | ("ascii", _) => Self::Ascii,
            ("iso8859", part) => Self::Iso(labelled(&format!("iso-8859-{part}"))?),
            ("tis620", _) | ("tis", "620") => Self::Iso(encoding_rs::WINDOWS_874),
            ("koi8", "r") => Self::Encoded(encoding_rs::KOI8_R),
            ("koi8", "ru") => Self::Encoded(encoding_rs::KOI8_U),
            ("koi8", "u") => Self::Koi8U,
            ("apple" | "mac", "roman") | ("macintosh", "") => Self::Encoded(encoding_rs::MACINTOSH),
            ("jisx0201", _) => Self::JisX0201,
            ("jisx0208", _) => Self::Euc(encoding_rs::EUC_JP),
            ("jisx0212", _) => Self::JisX0212,
            ("gb2312", _) => Self::Euc(encoding_rs::GBK),
            ("ksc5601" | "ksx1001", "" | "0" | "1") => Self::Euc(encoding_rs::EUC_KR),
            ("gbk", _) => Self::Encoded(encoding_rs::GBK),
            ("big5" | "big5.eten" | "big5hkscs", _) => Self::Encoded(encoding_rs::BIG5),
            ("shiftjis", _) | ("shift", "jis") => Self::Encoded(encoding_rs::SHIFT_JIS),
            ("microsoft", "ansi") => Self::code_page(1252)?,
            // Cronyx gave this name to its fonts for Windows.
            ("rawin", "r") => Self::code_page(1251)?,
            ("microsoft" | "windows" | "ibm" | "dos" | "cp", page) | (page, "" | "0") => {
                Self::code_page(page.trim_start_matches("cp").parse().ok()?)?
            }
            _ => return None,
        })
    }

    /// Finds a code page of Windows or DOS by its number.
    pub fn code_page(number: u16) -> Option<Self> {
        Some(Self::Encoded(match number {
            874 | 1250..=1258 => Encoding::for_label(format!("windows-{number}").as_bytes())?,
            932 => encoding_rs::SHIFT_JIS,
            936 => encoding_rs::GBK,
            949 => encoding_rs::EUC_KR,
            950 => encoding_rs::BIG5,
            10000 => encoding_rs::MACINTOSH,
            _ => return DECODING_TABLE_CP_MAP.get(&number).map(Self::Dos),
        }))
    }

    /// Lists the characters that a code's glyph serves. There are two where Windows and the
    /// standard disagree on the code, since text may use either.
    pub fn characters(self, code: u32) -> impl Iterator<Item = char> {
        let alternates = match self {
            Self::Euc(encoding) if encoding == encoding_rs::EUC_JP => JIS_ALTERNATES,
            Self::Euc(encoding) if encoding == encoding_rs::GBK => GB_ALTERNATES,
            _ => &[],
        };
        let character = self.character(code);
        let alternate = alternates.iter().find(|(first, _)| Some(*first) == character);
        character.into_iter().chain(alternate.map(|(_, second)| *second))
    }

    /// Returns true for a blank that only fills a cell of an East Asian set's grid. Later editions
    /// of those sets give characters, such as `€`, to cells that a font may have left empty.
    pub fn is_filler(self, character: char, glyph: &Glyph) -> bool {
        matches!(self, Self::Euc(_)) && !character.is_whitespace() && !glyph.has_ink()
    }

    /// Converts a code to its character, or returns `None` if the set does not define it.
    pub fn character(self, code: u32) -> Option<char> {
        match self {
            Self::Unicode => char::from_u32(code),
            Self::Ascii => char::from_u32(code).filter(char::is_ascii),
            Self::Encoded(encoding) => decode(encoding, code),
            Self::Iso(_) if code < 0xA0 => char::from_u32(code),
            Self::Iso(encoding) => decode(encoding, code),
            // Some fonts have ASCII added to their rows and cells.
            Self::Euc(_) | Self::JisX0212 if code <= 0xFF => Self::Ascii.character(code),
            Self::Euc(encoding) => decode(encoding, code | 0x8080),
            Self::JisX0212 => decode(encoding_rs::EUC_JP, code | 0x8F_8080),
            Self::Dos(table) => match code {
                1..=31 => DOS_PICTURES.chars().nth(code as usize - 1),
                0x7F => Some('⌂'),
                _ => table.decode_char_checked(code.try_into().ok()?),
            },
            Self::Koi8U if matches!(code, 0xAE | 0xBE) => decode(encoding_rs::KOI8_R, code),
            Self::Koi8U => decode(encoding_rs::KOI8_U, code),
            Self::JisX0201 => match code {
                0x5C => Some('¥'),
                0x7E => Some('‾'),
                0xA1..=0xDF => decode(encoding_rs::SHIFT_JIS, code),
                _ => Self::Ascii.character(code),
            },
        }
    }
}

/// Decodes a code as one character. Its bytes are taken big-endian, without leading zeros.
fn decode(encoding: &'static Encoding, code: u32) -> Option<char> {
    let unused = (code.leading_zeros() as usize / 8).min(3);
    let bytes = &code.to_be_bytes()[unused..];
    encoding.decode_without_bom_handling_and_without_replacement(bytes)?.parse().ok()
}

/// Makes the error for a character set that cannot be converted.
pub fn unknown(name: &str, span: &Span) -> Diagnostic {
    Diagnostic::error(Code::Font, span, format!("cannot convert the character set `{name}`"))
        .help("use the font's Unicode version, or name its set with `charset`, such as \"cp1251\"")
        .help("for symbols, a `charset` of \"unicode\" keeps the file's own codes")
}
