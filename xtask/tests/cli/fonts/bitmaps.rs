//! Tests BDF fonts.

use super::*;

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
        BDF.replace("ENDFONT", ""),
        BDF.replace("ENDFONT", "").replace("CHARS 4", ""),
        BDF.replace("CHARS 4", "CHARS 700"),
        BDF.replace("ENCODING 65", "ENCODING -1 65\nSWIDTH 1 0\nCOMMENT x\nATTRIBUTES 0"),
        BDF.replace("FONT_ASCENT 3", "FONT_ASCENT 0").replace("DESCENT 1", "DESCENT 0"),
    ];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(written(&project("f.bdf", saved, ""), "Aj ä"), AJ);
    }
}

#[test]
fn shades_of_grey_are_kept() {
    let font = "STARTFONT 2.3\nSIZE 1 75 75 2\nSTARTCHAR a\nENCODING 97\nDWIDTH 4 0\n\
                BBX 4 1 0 0\nBITMAP\n1B\nENDCHAR\nENDFONT\n";
    assert_eq!(written(&project("f.bdf", font, "bpp = 4"), "a"), ".5a#");
}

#[test]
fn the_line_grows_to_hold_a_fallback() {
    let project = project("f.bdf", BDF, "chars = 'AB'\nfallback = 'tall.bdf'");
    let tall = BDF.replace("ENCODING 65", "ENCODING 66").replace("BBX 3 3 0 0", "BBX 3 3 0 2");
    project.write("tall.bdf", &tall);
    let font = indexed(&project);
    assert_eq!([&font["ascent"], &font["line_height"]], [5, 6]);
    project.write("tall.bdf", tall.replace("BBX 3 3 0 2", "BBX 3 3 0 -4"));
    let font = indexed(&project);
    assert_eq!([&font["ascent"], &font["line_height"]], [3, 7]);
}

#[test]
fn a_line_height_moves_the_text_to_fit_or_is_refused() {
    let low = BDF.replace("FONT_DESCENT 1", "FONT_DESCENT 5");
    assert_eq!(written(&project("f.bdf", low, "line_height = 4"), "Aj ä"), AJ);
    refuses(&project("f.bdf", BDF, "line_height = 3"), "value assets.toml:6:15", "line of 4 rows");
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
        ("ENDCHAR\nENDFONT", "", "font f.bdf:38:3", "cut short"),
        ("STARTCHAR j", "STRATCHAR j", "font f.bdf:18:1", "found `STRATCHAR`"),
        ("STARTCHAR j", "ENDFONT\nSTARTCHAR j", "font f.bdf:19:1", "after `ENDFONT`"),
        ("ENCODING 106", "ENCODING 65", "duplicate f.bdf:18:1", "two different glyphs"),
        ("DWIDTH 4 0", "DWIDTH 4 1", "font f.bdf:11:1", "up or down"),
        ("DWIDTH 4 0", "SCALE 2", "font f.bdf:11:1", "no field `SCALE`"),
        ("CHARS 4", "METRICSSET 1", "font f.bdf:8:1", "top to bottom"),
        ("STARTFONT", "", "font f.bdf:1:1", "not a BDF font"),
    ] {
        refuses(&project("f.bdf", BDF.replacen(from, to, 1), ""), place, words);
    }
    let three_glyphs = &BDF[..BDF.find("STARTCHAR adieresis").unwrap()];
    refuses(&project("f.bdf", three_glyphs, ""), "font f.bdf:32:8", "`CHARS` says 4");
}
