//! Tests fonts whose character set is not Unicode.

use super::truetype::{self, Kerning, PIXEL, shorts};
use super::*;

/// Returns the test BDF, with its `ä` at another code of a named set.
fn in_set(registry: &str, encoding: &str, code: u32) -> String {
    let names =
        format!("CHARSET_REGISTRY \"{registry}\"\nCHARSET_ENCODING \"{encoding}\"\nENDPROP");
    BDF.replace("ENDPROP", &names).replace("228", &code.to_string())
}

#[test]
fn each_old_set_becomes_unicode() {
    for (registry, encoding, code, character) in [
        ("KOI8", "R", 0xE4, 'Д'),
        ("KOI8", "U", 0xAE, '╝'),
        ("IBM", "CP437", 0x81, 'ü'),
        ("IBM", "437", 0x03, '♥'),
        ("Microsoft", "CP1251", 0xC4, 'Д'),
        ("ISO8859", "16", 0xAA, 'Ș'),
        ("ISO8859", "9", 0xF0, 'ğ'),
        ("TIS620.2529", "0", 0xDF, '฿'),
        ("JISX0201.1976", "0", 0xB1, 'ｱ'),
        ("JISX0208.1983", "0", 0x2422, 'あ'),
        ("JISX0208.1983", "0", 0x2141, '\u{301C}'),
        ("JISX0208.1983", "0", 0x2141, '\u{FF5E}'),
        ("JISX0212.1990", "0", 0x3021, '丂'),
        ("GB2312.1980", "0", 0x3021, '啊'),
        ("KSC5601.1987", "0", 0x3021, '가'),
        ("Big5.ETen", "0", 0xA440, '一'),
        ("Apple", "Roman", 0x8A, 'ä'),
    ] {
        let project = project("f.bdf", in_set(registry, encoding, code), "");
        assert_eq!(written(&project, &format!("Aj {character}")), AJ, "{registry}-{encoding}");
    }
}

#[test]
fn an_empty_cell_of_a_chinese_font_is_no_glyph() {
    // GB 2312 leaves this cell empty, and GBK puts `ń` there.
    let font = in_set("GB2312.1980", "0", 0x283D).replace("C0\n", "00\n");
    refuses(&project("f.bdf", font, "chars = 'Ań'"), "missing-glyph assets.toml:6:9", "`ń`");
}

#[test]
fn the_set_may_be_named_only_in_the_font_name() {
    let name = "FONT -Misc-Test-Medium-R-Normal--4-40-75-75-P-30-KOI8-R\nFONTBOUND";
    assert_eq!(written(&project("f.bdf", BDF.replace("FONTBOUND", name), ""), "Aj Д"), AJ);
}

#[test]
fn an_unknown_set_is_refused_until_charset_names_another() {
    let font = in_set("Adobe", "FontSpecific", 228);
    refuses(&project("f.bdf", &font, ""), "font f.bdf:7:1", "`Adobe-FontSpecific`");
    for (name, text) in [("unicode", "Aj ä"), ("cp1251", "Aj д"), ("ISO-8859-7", "Aj δ")] {
        assert_eq!(written(&project("f.bdf", &font, &format!("charset = '{name}'")), text), AJ);
    }
    refuses(&project("f.bdf", &font, "charset = 'mine'"), "value assets.toml:6:11", "`mine`");
}

/// Makes a TrueType font whose one glyph is a dot, at a code of one platform's encoding.
fn with_cmap(platform: i16, encoding: i16, code: u16) -> Vec<u8> {
    let mut tables = truetype::tables(&[('A', PIXEL, [0, 0, PIXEL, PIXEL])], Kerning::Kern);
    let subtable = [6, 12, 0, code.cast_signed(), 1, 1];
    tables.insert(b"cmap", shorts(&[&[0, 1, platform, encoding, 0, 12][..], &subtable].concat()));
    truetype::file(&tables)
}

#[test]
fn each_kind_of_cmap_gives_real_characters() {
    for (platform, encoding, code, expected) in [
        (1, 0, 0x8A, "[[228,228]]"),
        (0, 3, 0x8A, "[[138,138]]"),
        (3, 0, 0xF080, "[[8364,8364],[61568,61568]]"),
        (3, 0, 0x41, "[[65,65],[61505,61505]]"),
    ] {
        let font = with_cmap(platform, encoding, code);
        let project = project("f.ttf", font, "size = 8\nchars = '0x20-0xF0FF'");
        assert_eq!(indexed(&project)["characters"].to_string(), expected);
    }
    refuses(&project("f.ttf", with_cmap(3, 2, 0x41), "size = 8"), "font f.ttf:1:1", "Shift JIS");
}

#[test]
fn a_symbol_font_gives_no_letter_as_a_fallback() {
    let project = project("f.bdf", BDF, "chars = ['0xF042', 'B']\nfallback = 's.ttf'\nsize = 8");
    project.write("s.ttf", with_cmap(3, 0, 0xF042));
    refuses(&project, "missing-glyph assets.toml:6:20", "`B`");
}
