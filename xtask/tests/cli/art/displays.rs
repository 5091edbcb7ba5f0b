//! Tests e-paper displays, displays that the user defines, and RGB888.

#[cfg(unix)]
use serde_json::Value;

#[cfg(unix)]
use super::converted;
use super::{packed, png, refused, with_group};
#[cfg(unix)]
use crate::formats::compiler::{self, Language};
use crate::image_files::rgba_png;
use crate::preview::{BLACK, BLUE, Picture, RED, WHITE};
#[cfg(unix)]
use crate::project::Project;

const GREEN: u32 = 0x00FF00FF;
const YELLOW: u32 = 0xFFFF00FF;
const ORANGE: u32 = 0xFF8000FF;

/// The codes are those of GxEPD2 1.6.9: `GxEPD2_3C::drawPixel`, `GxEPD2_7C::color7` and
/// `GxEPD2_730c_GDEP073E01::_convert_to_native`.
#[test]
fn baked_pixels_are_the_controllers_codes_with_or_without_transparency() {
    for (display, colors, codes) in [
        (
            "bwr",
            &[BLACK, WHITE, RED, RED, WHITE, BLACK, BLACK][..],
            &[0b0111_1001, 0b1100_1111][..],
        ),
        ("bwy", &[YELLOW, WHITE, BLACK, BLACK, BLACK, BLACK, BLACK], &[0b1100_0001, 0b0111_1111]),
        ("acep7", &[BLACK, WHITE, GREEN, BLUE, RED, YELLOW, ORANGE], &[0x01, 0x23, 0x45, 0x61]),
        ("spectra6", &[BLACK, WHITE, YELLOW, RED, BLUE, GREEN, GREEN], &[0x01, 0x23, 0x56, 0x61]),
    ] {
        for more in ["", "--colors display", "--dither atkinson", "--colors 7"] {
            let flags = format!("--display {display} {more} --bake");
            assert_eq!(
                packed(&rgba_png(8, &[colors, &[WHITE]].concat()), &flags),
                codes,
                "{flags}"
            );
            // What is not drawn is bare paper, and a mask follows.
            assert_eq!(
                packed(&rgba_png(8, &[colors, &[0]].concat()), &flags),
                [codes, &[0xFE]].concat()
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn previews_and_contrast_have_the_real_inks_and_drivers_get_the_pure_ones() {
    assert_eq!(
        converted("s.png", &png("KWR"), "--display bwr").pixels,
        [0x0A070EFF, 0xADB2AEFF, 0x55180EFF]
    );
    let project = Project::empty();
    project.write("p.hex", "000000\nffffff\nc1121f\n").write("s.txt", "012").write(
        "assets.toml",
        "version = 1\npalettes = 'p.hex'\ndisplay = 'bwr'\nroles.sprite.alert = 2
        sprites = [{ name = 'g', files = 's.txt' }]
        outputs = [{ format = 'c', path = 'out', bake = true }, { format = 'rust', path = 'rs' }, { format = 'bin', path = 'bin', bake = true }]
        contrast = [{ roles = 'alert', on = 0, min_distance = 70 }]",
    );
    project.run("gen").exits(0);
    let main = r#"printf("%X %X %X %X", assets_role_alert[0], assets_role_alert_bwr[0], *assets_g_s_plane_0, *assets_g_s_plane_1);"#;
    assert_eq!(compiler::run(&project, Language::C, "#include <stdio.h>", main), ["F800 2 60 C0"]);
    assert!(project.read("rs/assets.rs").contains("Color::new(255, 0, 0), // Alert"));
    let index: Value = serde_json::from_str(&project.read("bin/index.json")).unwrap();
    assert_eq!([&index["groups"][0]["planes"], &index["groups"][0]["bpp"]], [2, 2]);
    project.edit("assets.toml", "70", "80").run("gen").exits(1).says("are 76.9 apart");
}

const TABLE: &str = "[display]
planes = true
inks.black = { code = 0b00, color = '#000000' }
inks.white = { code = 0b10, color = '#FFFFFF', shows = '#C0C0B0' }
inks.red = { code = 0b11, color = '#FF0000' }
";

#[test]
fn a_panel_may_have_inks_and_codes_of_its_own() {
    let project = with_group(&png("KWR"), TABLE);
    project.edit("assets.toml", "\"rust\"", "'bin'\nbake = true").edit(
        "assets.toml",
        "[[contrast]]\nsprites = \"things\"\non = [\"sky\"]",
        "",
    );
    project.run("gen").exits(0);
    assert_eq!(project.files("out")["g.bin"], [0b0110_0000, 0b0010_0000]);
    assert_eq!(Picture::of(&project, "--sprite g/s").pixels, [BLACK, 0xC0C0B0FF, RED]);
    project.edit("assets.toml", "planes = true", "bpp = 4").run("gen").exits(0);
    assert_eq!(project.files("out")["g.bin"], [0x02, 0x30]);
}

#[test]
fn a_faulty_table_is_located() {
    for (from, to, line, says) in [
        ("0b11", "0b10", 26, "`white` and `red` have the same code"),
        ("'#FF0000'", "'#C0C0B0'", 26, "have the same colour"),
        ("planes = true", "bpp = 1", 26, "code 3 does not fit"),
        ("0b11", "256", 30, "from 0 to 255"),
    ] {
        refused(
            &with_group(&png("K"), &TABLE.replace(from, to)),
            &format!("value assets.toml:{line}"),
            says,
        );
    }
    let no_code = with_group(&png("K"), &TABLE.replace("code = 0b11, ", ""));
    refused(&no_code, "missing assets.toml:30", "missing key `code`");
}

#[cfg(unix)]
#[test]
fn rgb888_loses_nothing() {
    let source = rgba_png(2, &[0x010203FF, 0xFDFEFCFF]);
    assert_eq!(
        converted("s.png", &source, "--display rgb888 --bpp 24").pixels,
        [0x010203FF, 0xFDFEFCFF]
    );
    assert_eq!(packed(&source, "--display rgb888 --bake"), [1, 2, 3, 0xFD, 0xFE, 0xFC]);
    assert_eq!(
        packed(&source, "--display rgb888 --bake --swap-bytes"),
        [3, 2, 1, 0xFC, 0xFE, 0xFD]
    );

    let project = Project::empty();
    project.write("s.png", rgba_png(9, &[[0x010203FF; 8].as_slice(), &[0x040506FF]].concat()));
    for method in ["rle", "lz", "smallest"] {
        project
            .run(&format!(
                "convert s.png -o out/assets.h --display rgb888 --bake --compress {method}"
            ))
            .exits(0);
        let main = r#"uint8_t out[27]; gridsprite_assets_stream s; gridsprite_assets_open(&s, assets_frames);
            gridsprite_assets_read(&s, out, 27);
            for (int at = 18; at < 27; ++at) printf("%d", out[at]);"#;
        assert_eq!(compiler::run(&project, Language::C, "#include <stdio.h>", main), ["123123456"]);
    }
}

#[test]
fn black_icons_are_not_blank_on_black_and_white_paper_and_white_ones_are() {
    let with_display = |display: &str, picture: &str| {
        let project = Project::empty();
        let manifest = format!(
            "version = 1\ndisplay = '{display}'\nsprites = [{{ name = 'g', files = 's.png', colors = 2 }}]\n\
             outputs = [{{ format = 'bin', path = 'out', bake = true }}]"
        );
        project.write("assets.toml", manifest).write("s.png", png(picture));
        project
    };
    with_display("mono", "K.K").run("check").says("set `display = \"bw\"`");
    let paper = with_display("bw", "K.K");
    paper.run("check --deny-warnings").exits(0);
    paper.run("gen").exits(0);
    // A transparent pixel is bare paper, and the mask follows.
    assert_eq!(std::fs::read(paper.path("out/g.bin")).unwrap(), [0b0100_0000, 0b1010_0000]);
    with_display("bw", "W.W").run("check").exits(1).says("bare paper");
}
