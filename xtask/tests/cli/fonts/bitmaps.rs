//! BDF and BMFont.

use super::*;
use crate::image_files::rgba_png;
use crate::preview::{BLACK, WHITE};

#[test]
fn a_bdf_is_drawn_exactly_however_it_was_saved() {
    let utf16 = format!("\u{FEFF}{BDF}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = BDF.replace("(c)", "©").chars().map(|character| character as u8).collect();
    let texts = [
        BDF.to_owned(),
        BDF.replace('\n', "\r\n"),
        BDF.replace('\n', " \n\n"),
        BDF.replace("E0", "e000"),
        BDF.replace("FONT_ASCENT 3\n", ""),
    ];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(written(&project("f.bdf", saved, ""), "Aj ä"), AJ);
    }
}

#[test]
fn an_old_character_set_becomes_unicode() {
    let koi8 = BDF.replace("ENDPROP", "CHARSET_REGISTRY \"KOI8\"\nCHARSET_ENCODING \"R\"\nENDPROP");
    assert_eq!(written(&project("f.bdf", koi8, ""), "Aj Д"), AJ);
}

#[test]
fn a_character_that_the_font_lacks_is_a_box() {
    assert_eq!(written(&project("f.bdf", BDF, ""), "?"), ".###. .#.#. .###. .....");
}

#[test]
fn spacing_and_line_height_move_glyphs_apart() {
    let project = project("f.bdf", BDF, "spacing = 1\nline_height = 6");
    assert_eq!(written(&project, "ää"), "........ ##..##.. ........ ........ ........ ........");
}

#[test]
fn a_fault_in_a_bdf_has_its_line() {
    for (from, to, place, words) in [
        ("E0\n", "G0\n", "font f.bdf:15:1", "hexadecimal"),
        ("E0\n", "", "font f.bdf:16:1", "2 rows, and its `BBX` says 3"),
        ("BBX 3 3 0 0", "BBX 3 3 0", "font f.bdf:12:1", "needs 4 numbers"),
        ("BBX 3 3 0 0", "BBX 9 3 0 0", "font f.bdf:14:1", "too short for 9 pixels"),
        ("BBX 3 3 0 0", "BBX 3 99999 0 0", "limit f.bdf:12:7", "the limit is 2048"),
        ("ENCODING 65\n", "", "font f.bdf:9:1", "no `ENCODING`"),
        ("ENDFONT", "", "font f.bdf:39:8", "cut short"),
        ("STARTFONT", "", "font f.bdf:1:1", "not a BDF font"),
    ] {
        refuses(&project("f.bdf", BDF.replacen(from, to, 1), ""), place, words);
    }
}

const FNT: &str = "info face=\"A b\" size=3
common lineHeight=3 base=2 pages=1
page id=0 file=\"a page.png\"
char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=86 x=2 y=0 width=1 height=2 xoffset=1 yoffset=1 xadvance=2 page=0 chnl=15
kerning first=65 second=86 amount=-2
";

/// With a page on which `shade` makes white of some alpha.
fn bmfont(content: impl AsRef<[u8]>, shade: fn(u32) -> u32) -> Project {
    let project = project("f.fnt", content, "bpp = 4");
    project.write("a page.png", rgba_png(3, &[255, 0x88, 255, 0, 255, 0x44].map(shade)));
    project
}

fn on_transparency(alpha: u32) -> u32 {
    WHITE & !0xFF | alpha
}

fn as_xml() -> String {
    let element = |line: &str| {
        let quoted = line.split(' ').map(|word| match word.split_once('=') {
            Some((key, value)) if !value.starts_with('"') => format!("{key}='{value}'"),
            _ => word.to_owned(),
        });
        format!("<{}/>\n", quoted.collect::<Vec<_>>().join(" "))
    };
    format!(
        "<?xml version='1.0'?>\n<font>\n{}</font>",
        FNT.lines().map(element).collect::<String>()
    )
}

fn as_binary() -> Vec<u8> {
    let shorts = |numbers: &[i16]| Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes()));
    let blocks = [
        (2, shorts(&[3, 2, 3, 2, 1, 0, 0])),
        (3, b"a page.png\0".to_vec()),
        (4, shorts(&[65, 0, 0, 0, 2, 2, 0, 0, 3, 15 << 8, 86, 0, 2, 0, 1, 2, 1, 1, 2, 15 << 8])),
        (5, shorts(&[65, 0, 86, 0, -2])),
    ];
    let mut file = b"BMF\x03".to_vec();
    for (kind, block) in blocks {
        file.extend([&[kind][..], &(block.len() as u32).to_le_bytes(), &block].concat());
    }
    file
}

#[test]
fn each_form_of_bmfont_gives_the_same_kerned_text() {
    let on_black = |alpha| BLACK | (alpha * 0x0101_0100);
    for content in [FNT.as_bytes().to_vec(), as_xml().into_bytes(), as_binary()] {
        for shade in [on_transparency, on_black] {
            assert_eq!(written(&bmfont(&content, shade), "AVA"), "#8.#8. .##.#. ..4...");
        }
    }
}

#[test]
fn kerning_can_be_turned_off() {
    let project = bmfont(FNT, on_transparency);
    assert_eq!(
        written(project.append("assets.toml", "kerning = false"), "AV"),
        "#8... .#..# ....4"
    );
}

#[test]
fn a_fault_in_a_bmfont_has_its_line() {
    for (from, to, place, words) in [
        ("x=2", "x=3", "font f.fnt:5:1", "outside its page"),
        ("page=0", "page=1", "font f.fnt:4:1", "no page 1"),
        ("xadvance=3", "", "font f.fnt:4:1", "no `xadvance`"),
        ("amount=-2", "amount=two", "font f.fnt:6:1", "found `two`"),
        ("a page", "gone", "missing f.fnt:3:1", "gone.png"),
    ] {
        refuses(&bmfont(FNT.replacen(from, to, 1), on_transparency), place, words);
    }
    bmfont(&as_binary()[..50], on_transparency).run("check").exits(1).says("cut short");
}
