//! Tests `colors`, `follows`, and projects that need no palette.

use std::io::Cursor;

use super::{converted, distinct, gradient, letters, packed, png, refused, with_group};
use crate::image_files::{indexed_png, rgba_png};
use crate::preview::{BLACK, BLUE, Picture, RED, WHITE};
use crate::project::Project;

#[test]
fn art_with_no_more_colours_than_asked_for_is_exact_however_close_they_are() {
    let pixels = [0x101010FF, 0x101011FF, 0, 0x111010FF, 0x101010FF, 0xFEFEFEFF];
    for dither in ["none", "floyd-steinberg", "bayer"] {
        let flags = format!("--colors 4 --display rgb888 --dither {dither}");
        assert_eq!(converted("s.png", &rgba_png(3, &pixels), &flags).pixels, pixels);
    }
}

#[test]
fn more_are_reduced_to_the_same_bytes_on_every_system() {
    let source = rgba_png(64, &gradient());
    let mut errors: Vec<u32> = Vec::new();
    for most in [1, 2, 16, 256] {
        let pixels =
            converted("s.png", &source, &format!("--colors {most} --display rgb888")).pixels;
        assert_eq!(distinct(&pixels).len(), most);
        let levels = |pixels: Vec<u32>| pixels.into_iter().flat_map(u32::to_be_bytes);
        let away = levels(pixels).zip(levels(gradient())).map(|(a, b)| u32::from(a.abs_diff(b)));
        errors.push(away.sum::<u32>() / 2048);
    }
    assert!(errors.is_sorted_by(|more, less| more > less) && errors[3] < 16, "{errors:?}");
    let bytes = packed(&source, "--colors 16 --dither floyd-steinberg --bpp 16");
    assert_eq!(crc32fast::hash(&bytes), 0x0981_FCB5);
}

#[test]
fn a_narrow_display_gets_as_many_as_asked_of_those_that_it_can_show() {
    let source = rgba_png(64, &gradient());
    for (display, most) in [("rgb332", 16), ("gray4", 5), ("rgb565", 64)] {
        let codes = packed(&source, &format!("--colors {most} --display {display} --bake"));
        let shown = converted("s.png", &source, &format!("--colors {most} --display {display}"));
        assert_eq!(distinct(&shown.pixels).len(), most, "{display}");
        assert_eq!(
            packed(&rgba_png(64, &shown.pixels), &format!("--display {display} --bake")),
            codes
        );
    }
}

#[test]
fn transparency_is_no_colour_but_takes_a_value() {
    let mut pixels = gradient();
    pixels[5] = 0;
    for (flags, colors) in [("--colors 16", 16), ("--colors 16 --bpp 4", 15), ("--colors 256", 255)]
    {
        let shown =
            converted("s.png", &rgba_png(64, &pixels), &format!("{flags} --display rgb888")).pixels;
        assert_eq!((shown[5], distinct(&shown).len()), (0, colors + 1), "{flags}");
    }
}

#[test]
fn art_with_just_as_many_colours_as_values_gives_one_up_to_transparency() {
    for (count, flags, bits) in [(256, "--colors 256", 8), (16, "--colors 16 --bpp 4", 4)] {
        let greys = (0..count).map(|level| level * 0x0101_0100 + 0xFF);
        let source = rgba_png(count as _, &Vec::from_iter(greys.chain((0..count).map(|_| 0))));
        assert_eq!(packed(&source, flags).len(), 2 * count as usize * bits / 8, "{flags}");
    }
}

#[test]
fn colours_that_were_to_stay_exact_are_not_reduced_to_fit_a_depth() {
    let greys = Vec::from_iter((0..10).map(|level| level * 0x1010_1000 + 0xFF));
    with_group(&rgba_png(10, &greys), "colors = 16\nbpp = 2").run("gen").exits(1).says("needs 10");
}

#[test]
fn a_groups_files_share_one_palette_whatever_the_theme() {
    let project = with_group(&rgba_png(2, &[0x212421FF, 0x292829FF]), "colors = 2");
    project
        .write("t.png", rgba_png(1, &[0x84FF00FF]))
        .edit("assets.toml", "'s.png'", "'[st].png'")
        .run("gen")
        .exits(0);
    for theme in ["Day", "Night"] {
        assert_eq!(
            distinct(&Picture::of(&project, &format!("{theme} --sprite g/s")).pixels).len(),
            1
        );
        assert_eq!(Picture::of(&project, &format!("{theme} --sprite g/t")).pixels, [0x84FF00FF]);
    }
    project.write("u.png.txt", "01").edit("assets.toml", "'[st].png'", "'u.*'");
    refused(&project, "value u.png.txt:1", "takes only images");
}

#[test]
fn a_project_whose_art_has_its_own_colours_needs_no_palette() {
    let project = Project::empty();
    let manifest = "version = 1
        sprites = [
            { name = 'a', files = 's.png', colors = 4 },
            { name = 'b', files = 's.png', bpp = 16 },
            { name = 'c', files = 's.png', tint = '#00FF00', alpha = 'only' },
        ]
        outputs = [{ format = 'rust', path = 'o' }, { format = 'c', path = 'c' }, { format = 'lvgl', path = 'l' },
            { format = 'bin', path = 'o' }, { format = 'pixelroot32', path = 'p', groups = 'a' }]";
    project.write("assets.toml", manifest).write("s.png", png("R.B"));
    for command in ["gen", "check --deny-warnings", "sizes", "preview p.png", "report r.html"] {
        project.run(command).exits(0);
    }
    assert_eq!(letters(&Picture::of(&project, "--sprite a/s")), "R.B");
    for (from, to, line) in [("colors = 4", "bpp = 4", 3), ("'#00FF00'", "0", 5)] {
        project.write("assets.toml", manifest.replace(from, to));
        refused(&project, &format!("missing assets.toml:{line}"), "the project has none");
    }
}

#[test]
fn a_group_may_follow_the_background_palette() {
    let project = with_group(&png("B"), "");
    assert_eq!(Picture::of(&project, "Night+Day --sprite g/s").pixels, [BLUE]);
    project.append("assets.toml", "follows = 'background'");
    assert_eq!(Picture::of(&project, "Night+Day --sprite g/s").pixels, [0x000084FF]);
}

#[test]
fn a_stray_colour_names_the_keys_that_would_cure_it() {
    with_group(&rgba_png(64, &gradient()), "").run("gen").exits(1).says("set `colors`");
    let project = with_group(&rgba_png(64, &gradient()), "colors = 257");
    refused(&project, "value assets.toml:26", "a number from 1 to 256");
    project.run("convert s.png -o s.bin --bpp 4").exits(1).says("`--colors 16`");
}

#[test]
fn an_indexed_picture_stays_indexed_with_the_same_indices() {
    let project = Project::empty();
    project.write("s.png", indexed_png(4, &[WHITE, RED, BLACK, RED, BLUE], &[3, 0, 1, 4]));
    project.run("convert s.png -o out.png").exits(0);
    let bytes = std::fs::read(project.path("out.png")).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut indices = [0; 4];
    assert_eq!(reader.next_frame(&mut indices).unwrap().color_type, png::ColorType::Indexed);
    assert_eq!((indices, reader.info().palette.as_ref().unwrap().len()), ([3, 0, 1, 4], 15));
    assert_eq!(letters(&Picture::read(&project, "out.png")), "RWRB");
}
