//! Tests BMFont's text, XML and binary forms.

use super::*;
use crate::image_files::rgba_png;
use crate::preview::{BLACK, WHITE};

const FNT: &str = "info face=\"A b\" size=3
common lineHeight=3 base=2 pages=1
page id=0 file=\"a page.png\"
char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=86 x=2 y=0 width=1 height=2 xoffset=1 yoffset=1 xadvance=2 page=0 chnl=15
kerning first=65 second=86 amount=-2
";

/// Makes a project with this BMFont. `shade` turns a coverage into a pixel of the font's page.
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
        (2, [shorts(&[3, 2, 3, 2, 1]), vec![0; 5]].concat()),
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
        ("kerning", "distanceField", "font f.fnt:6:1", "distances for a shader"),
        ("kerning", "kerming", "font f.fnt:6:1", "no tag `kerming`"),
        ("xadvance=3", "xadvance=-3", "font assets.toml:5:8", "negative advance"),
        ("size=3", "unicode=0 charset=SYMBOL", "font f.fnt:1:1", "`SYMBOL`"),
        ("a page", "gone", "missing f.fnt:3:1", "gone.png"),
    ] {
        refuses(&bmfont(FNT.replacen(from, to, 1), on_transparency), place, words);
    }
    bmfont(&as_binary()[..60], on_transparency).run("check").exits(1).says("cut short");
}

#[test]
fn ids_are_converted_from_the_character_set_that_is_named() {
    for (info, character) in [
        ("unicode=0 charset=\"RUSSIAN\"", 'А'),
        ("unicode=0 charset=\"GREEK\"", 'ΐ'),
        ("unicode=1 charset=\"RUSSIAN\"", 'À'),
        ("unicode=0 charset=\"\"", 'À'),
        ("charset= unicode= outline=0", 'À'),
    ] {
        let font = FNT.replace("size=3", info).replace("=65", "=192");
        let text = format!("{character}V{character}");
        assert_eq!(written(&bmfont(font, on_transparency), &text), "#8.#8. .##.#. ..4...");
    }
}

#[test]
fn the_binary_form_names_its_character_set_by_number() {
    for (flags, character) in [(0, "А"), (0x40, "À"), (0x02, "À")] {
        let mut font = as_binary();
        let id = font.iter().position(|&byte| byte == 65).unwrap();
        font[id] = 192;
        font.extend([1, 15, 0, 0, 0, 3, 0, flags, 204].into_iter().chain([0; 11]));
        assert_eq!(written(&bmfont(font, on_transparency), character), "#8. .#. ...");
    }
}

#[test]
fn a_face_name_may_be_in_any_code_page_and_a_file_name_may_not() {
    let latin1 = |text: String| Vec::from_iter(text.chars().map(|character| character as u8));
    bmfont(latin1(FNT.replace("A b", "Ä")), on_transparency).run("check").exits(0);
    let project = bmfont(latin1(FNT.replace("a page", "ä")), on_transparency);
    refuses(&project, "font f.fnt:3:1", "not valid UTF-8");
}

/// Makes a font of an `O` with an outline around it. `colors` are those of the empty page, of the
/// outline and of the letter.
fn outlined(info: &str, common: &str, chnl: u8, colors: [u32; 3]) -> Project {
    let font = format!(
        "info {info}\ncommon lineHeight=5 base=5 {common}\npage id=0 file=page.png\n\
         char id=79 x=1 y=0 width=5 height=5 xoffset=0 yoffset=0 xadvance=5 chnl={chnl}\n"
    );
    let page = "0111110 0122210 0121210 0122210 0111110".chars().filter_map(|it| it.to_digit(3));
    let project = project("f.fnt", font, "");
    project.write("page.png", rgba_png(7, &Vec::from_iter(page.map(|part| colors[part as usize]))));
    project
}

#[test]
fn a_letter_is_taken_from_whichever_channel_holds_it() {
    const CLEAR_WHITE: u32 = WHITE & !0xFF;
    for (info, common, chnl, colors) in [
        ("outline=1", "alphaChnl=1 redChnl=0", 15, [0, BLACK, WHITE]),
        ("outline=1", "alphaChnl=2 redChnl=4", 15, [CLEAR_WHITE, CLEAR_WHITE | 127, WHITE]),
        ("outline=1", "alphaChnl=2 packed=1", 2, [0, 0x007F_0000, 0x00FF_0000]),
        ("outline=0", "alphaChnl=1 redChnl=3", 15, [0, 0, BLACK]),
        ("outline=0", "alphaChnl=3 redChnl=0", 15, [0, 0, CLEAR_WHITE]),
        // Black text on white is inverted, and other tools draw outlines, with no word of either.
        ("outline=0", "alphaChnl=4 redChnl=0", 15, [WHITE, WHITE, BLACK]),
        ("size=5", "pages=1", 0, [0, BLACK, WHITE]),
    ] {
        let drawn = written(&outlined(info, common, chnl, colors), "O");
        assert_eq!(drawn, "..... .###. .#.#. .###. .....", "{info} {common}");
    }
}

#[test]
fn a_page_with_only_outlines_is_refused() {
    let channels = "alphaChnl=1 redChnl=3 greenChnl=3 blueChnl=3";
    let project = outlined("outline=1", channels, 15, [0, BLACK, BLACK]);
    refuses(&project, "font f.fnt:4:1", "only this glyph's outline");
}

#[test]
fn a_page_of_another_resolution_is_refused() {
    let project = bmfont(FNT.replace("pages=1", "scaleW=3 scaleH=2"), on_transparency);
    project.write("a page.png", rgba_png(6, &[0; 24]));
    refuses(&project, "font f.fnt:3:1", "`scaleW` and `scaleH` say 3 x 2");
}

#[test]
fn at_one_bit_a_faint_stroke_is_kept_and_a_fainter_glyph_is_an_error() {
    let project = project("f.fnt", FNT.replace("height=2", "height=3"), "chars = 'V'");
    project.write("a page.png", rgba_png(3, &[0, 0, 90, 0, 0, 90, 0, 0, 90].map(on_transparency)));
    assert_eq!(written(&project, "V"), ".. .# .# .#");
    project.write("a page.png", rgba_png(3, &[0, 0, 9, 0, 0, 9, 0, 0, 9].map(on_transparency)));
    refuses(&project, "blank assets.toml:5:8", "no ink left in `V` (U+0056)");
}
