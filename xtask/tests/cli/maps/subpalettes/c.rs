//! Draws tiles in sub-palettes with generated C, in every way that it has.
#![cfg(unix)]

use super::scene::{
    FRAMES, HEIGHT, MOMENTS, SIDE, THEMES, UNDRAWN, VARIANTS, WIDTH, previews, with_variants,
};
use crate::formats::avr;
use crate::formats::compiler::{self, Language};

/// How many pictures [`pictures`] shows.
const PICTURES: usize = 4 + FRAMES;

/// Writes statements that draw a group in every way, and pass each picture to `show`. The first is
/// the whole map.
fn pictures(group: &str, theme: &str, ms: u32) -> String {
    let (upper, theme) = (group.to_uppercase(), theme.to_uppercase());
    let (data, call) = (format!("assets_{group}"), format!("gridsprite_assets_{group}"));
    let area = WIDTH * HEIGHT;
    format!(
        "{{
        const gridsprite_buffer to = {{ pixels, {WIDTH}, {HEIGHT}, 0, 0 }};
        const uint16_t *inks = {data}_inks[ASSETS_THEME_{theme}];
        uint16_t faded[ASSETS_{upper}_INKS];
        gridsprite_assets_copy_inks(faded, ASSETS_{upper}_INKS, inks);
        gridsprite_assets_fade(faded, ASSETS_{upper}_INKS, 0xFFFF, 100);
        gridsprite_assets_flash(pixels, {area}, {UNDRAWN});
        {call}_draw_map(&to, &{data}_m, GRIDSPRITE_ALL_LAYERS, inks, 0, 0, {ms});
        show(pixels, {area});
        {call}_draw_map(&to, &{data}_m, GRIDSPRITE_ALL_LAYERS, FADED, 3, 1, {ms});
        show(pixels, {area});
        const uint16_t cell = gridsprite_assets_cell_at(&{data}_m, GRIDSPRITE_ALL_LAYERS, {SIDE}, 0);
        {call}_draw_cell(&to, cell, inks, 2, 2, {ms});
        show(pixels, {area});
        for (int frame = 0; frame < {FRAMES}; ++frame) {{
            {call}_draw(&to, &{data}_tiles_frames[frame], inks, -1, 0, frame % 4);
            show(pixels, 2 * {WIDTH});
        }}
        for (int at = 0; at < {FRAMES} * {SIDE}; ++at)
            pixels[at] = (uint16_t)gridsprite_shape_covers({call}_shape(&{data}_tiles_frames[at / {SIDE}], 0, 0, 0), at % {SIDE}, 1);
        show(pixels, {FRAMES} * {SIDE});
        }}\n"
    )
}

const SHOW: &str = r#"#include <stdio.h>
#define FADED faded
static void show(const uint16_t *colors, int count) {
    for (int at = 0; at < count; ++at) printf("%d ", colors[at]);
    puts("");
}"#;

fn draws_what_plain_tiles_and_previews_show(language: Language) {
    for options in ["", "split = true\nprogmem = true\nbit_order = 'lsb'"] {
        let project = with_variants(&format!("format = 'c'\n{options}"));
        project.run("gen").exits(0);
        let previews = previews(&project);
        let mut main = format!("static uint16_t pixels[{}];\n", WIDTH * HEIGHT);
        let mut cases: Vec<(usize, &Vec<u16>)> = Vec::new();
        for n in 0..VARIANTS.len() {
            let moments = THEMES.into_iter().flat_map(|theme| MOMENTS.map(|ms| (theme, ms)));
            for ((theme, ms), preview) in moments.zip(&previews) {
                main += &pictures(&format!("s{n}"), theme, ms);
                main += &pictures(&format!("p{n}"), theme, ms);
                cases.push((n, preview));
            }
        }
        let printed = compiler::run(&project, language, SHOW, &main);
        assert_eq!(printed.len(), 2 * PICTURES * cases.len());
        for (lines, (n, preview)) in printed.chunks(2 * PICTURES).zip(cases) {
            let (packed, plain) = lines.split_at(PICTURES);
            assert!(packed == plain, "s{n}, with {options:?}");
            let words = packed[0].split_whitespace().map(|word| word.parse::<u16>().unwrap());
            assert!(VARIANTS[n].is_soft || words.eq(preview.iter().copied()), "s{n}");
        }
    }
}

#[test]
fn tiles_are_drawn_from_their_subpalettes_in_c() {
    draws_what_plain_tiles_and_previews_show(Language::C);
}

#[test]
#[ignore = "needs a C++ compiler: `.ci/run cpp`"]
fn tiles_are_drawn_from_their_subpalettes_in_cpp() {
    draws_what_plain_tiles_and_previews_show(Language::Cpp);
}

#[test]
#[ignore = "needs a C compiler with sanitizers: `.ci/run sanitizers`"]
fn tiles_are_drawn_from_their_subpalettes_when_sanitized() {
    draws_what_plain_tiles_and_previews_show(Language::SanitizedC);
}

#[test]
#[ignore = "needs avr-gcc and simavr: `.ci/run avr`"]
fn an_avr_draws_from_subpalettes_that_are_in_flash() {
    let project = with_variants("format = 'c'\nprogmem = true");
    project.run("gen").exits(0);
    avr::assert_takes_no_ram(&project, "#include \"assets.h\"");
    let mut main = format!("static uint16_t pixels[{}];\n", WIDTH * HEIGHT);
    // An AVR reads all its inks from flash here, so it cannot draw with the faded copy.
    main += "#define show report\n#define FADED inks\n";
    for group in ["s0", "s3", "s5"] {
        main += &pictures(group, "Night", MOMENTS[1]);
    }
    avr::assert_runs_as_on_a_desktop(&project, &main);
}
