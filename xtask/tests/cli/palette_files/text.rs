//! Tests GIMP, JASC and hex palettes.

use super::outcome::{read, refused};
use crate::project::Project;

const TWO: [u32; 2] = [0x11_2233, 0xFF_8000];

#[test]
fn each_editors_gpl_gives_its_colours_and_names() {
    for text in [
        // GIMP, Krita, Inkscape, Lospec and Aseprite.
        "GIMP Palette\nName: X\nColumns: 0\n#\n 17  34  51\tsea: deep\n255 128   0\tsun\n",
        "GIMP Palette\nName: X\nColumns: 16\n#\n17 34 51\tsea: deep\n255 128 0\tsun\n",
        "GIMP Palette\nName: X\n# by: me\n 17  34  51  sea: deep\n\n  # warm\n255 128   0  sun\n",
        "GIMP Palette\r\n#Colors: 2\r\n17\t34\t51\tsea: deep\r\n255\t128\t0\tsun\r\n",
        "GIMP Palette\nChannels: RGBA\n#\n 17  34  51   0\tsea: deep\n255 128   0 255\tsun\n",
        // Typed by hand.
        "GIMP Palette (version 2)\n17 34 51 sea: deep\n255 128 0 sun",
        "GIMP Palette\nchannels : rgba\n17 34 51 0 sea: deep\n255 128 0 255 sun",
        "GIMP Palette\nChannels: RGB\n17 34 51 sea: deep\n255 128 0 sun\r\n\x1A",
    ] {
        let palette = read("p.gpl", text);
        assert_eq!(palette.colors, TWO, "{text}");
        assert_eq!(palette.names, ["sea: deep", "sun"].map(|name| Some(name.into())), "{text}");
    }
}

#[test]
fn an_unknown_gpl_property_is_refused() {
    for property in ["Author: me", "Channels: CMYK"] {
        let text = format!("GIMP Palette\n{property}\nYear: 1999\n17 34 51\n255 128 0");
        refused("p.gpl", text, "value p.gpl:2:1", "start it with `#`");
    }
}

#[test]
fn text_in_another_encoding_is_refused_at_its_first_invalid_byte() {
    refused("p.gpl", b"GIMP Palette\r\n17 34 51 gr\xFCn", "syntax p.gpl:2:12", "not valid UTF-8");
    refused("p.pal", b"JASC-PAL\n0100\n1\n1 2 3 \xFC\n", "syntax p.pal:4:7", "not valid UTF-8");
    refused("p.hex", b"\xFF\xFE1\0\n\0\0\xD8\n\0", "syntax p.hex:2:1", "not valid UTF-16LE");
    let project = Project::small();
    project.write("palettes/p.txt", b"; gr\xFCn\nFF112233");
    project.run("check").exits(1).says("palettes/p.txt:1:5").says("not valid UTF-8");
}

#[test]
fn a_bad_line_of_levels_says_what_it_should_hold() {
    refused("p.gpl", "GIMP Palette\nChannels: RGBA\n1 2 3 sea", "value p.gpl:3:1", "and alpha");
    refused("p.pal", "JASC-PAL\n1\n1 2 3", "value p.pal:3:1", "`0100`");
    refused("p.pal", "JASC-PAL\n0100\n1\n1 2 3\n4 5 6", "value p.pal:3:1", "this line to 2");
}

#[test]
fn a_jasc_palette_may_have_alpha_or_end_as_in_dos() {
    assert_eq!(read("p.pal", "JASC-PAL\n0100\n2\n17 34 51 0\n255 128 0 255\n").colors, TWO);
    assert_eq!(read("p.pal", "JASC-PAL\r\n0100\r\n2\r\n17 34 51\r\n255 128 0\r\n\x1A").colors, TWO);
}

#[test]
fn a_hex_file_may_have_comments_and_words_after_its_colours() {
    for text in [
        "#112233 deep sea\n#FF8000\tsun",
        "# Mine\n#\n112233\n// warm\nFF8000 // sun",
        "0X112233,\n0XFF8000,\n",
    ] {
        assert_eq!(read("p.hex", text).colors, TWO, "{text}");
    }
    let utf16 = "\u{FEFF}112233 sea\nFF8000 sun".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(read("p.hex", utf16.collect::<Vec<u8>>()).colors, TWO);
    refused("p.hex", "112233\n# FF8000", "value p.hex:2:1", "6 or 8 hex digits");
}

#[test]
fn a_second_colour_on_a_line_is_not_dropped_in_silence() {
    for text in ["112233; 445566\nFF8000", "112233, 445566\nFF8000"] {
        refused("p.hex", text, "value p.hex:1:9", "a second colour");
    }
}

#[test]
fn alpha_that_seems_to_be_at_the_other_end_is_refused() {
    for (name, text, order) in [
        ("p.hex", "FF112233\n00FF8001", "read as RRGGBBAA"),
        ("p.txt", "112233FF\nFF8000FF", "read as AARRGGBB"),
        ("p.txt", "#112233AA\n#FF8000BB", "read as AARRGGBB"),
    ] {
        refused(name, text, &format!("value {name}:1:1"), order);
    }
    assert_eq!(read("p.txt", "#FF112233\n#FFFF8000").colors, TWO);
    assert_eq!(read("p.txt", "FF0000FF\nFFFFFFFF").colors, [0x00_00FF, 0xFF_FFFF]);
}

#[test]
fn a_comment_settles_where_alpha_is() {
    for name in ["p.hex", "p.txt", "p.pal"] {
        assert_eq!(read(name, "; AARRGGBB\nFF112233\nFFFF8000").colors, TWO);
        assert_eq!(read(name, "; from paint.net\n;rrggbbaa\n112233FF\nFF8000FF").colors, TWO);
    }
}

#[test]
fn a_bad_first_colour_is_shown_and_not_called_an_empty_palette() {
    let text = "; paint.net Palette File\nFF11223\nFFFF8000";
    refused("p.txt", text, "syntax p.txt:2:1", "6 or 8 hex digits");
    refused("p.txt", "; paint.net Palette File\n", "missing p.txt:1:1", "no colours");
}

#[test]
fn the_folder_takes_text_palettes_and_passes_over_notes() {
    let project = Project::empty();
    project.write("assets.toml", "version = 1").write("palettes/p.txt", "gimp palette\n1 2 3");
    for (index, notes) in
        ["20240131 added red", "#112233 is the sea", "GIMP palettes go here"].iter().enumerate()
    {
        project.write(&format!("palettes/notes{index}.txt"), notes);
    }
    let list = project.findings("palette --json", 0).remove(0);
    assert_eq!(list.as_array().unwrap().len(), 1);
    assert_eq!(list[0]["slots"][0]["color"], "#010203");
}

/// Each of these files has a size that a colour table could have.
#[test]
fn text_is_never_read_as_a_colour_table() {
    let utf16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    refused("p.pal", utf16("JASC-PAL\n0100\n1\n1 2 34\n\n"), "syntax p.pal:1:1", "NUL bytes");
    refused("p.pal", "JASC-PAL\n0100\n1\n1 2 34\n\0", "syntax p.pal:1:1", "NUL bytes");
    refused("p.hex", utf16(&"112233\r\n".repeat(48)), "syntax p.hex:1:1", "NUL bytes");
    let latin1 = b"\"Gr\xFCn\" 99 0 99 0\r\n".repeat(3);
    refused("p.pal", latin1, "syntax p.pal:1:4", "not valid UTF-8");
    let corel = b"\"Red\" 0 9 9 0\r\n\"\" 0\r\n\x1A\x1A\x1A";
    refused("p.pal", corel, "syntax p.pal:1:1", "text of some other kind");
}
