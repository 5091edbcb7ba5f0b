//! Has LVGL draw large pictures through our decoder, and JPEG files through its own.

use super::library::{EIGHT, Library, NINE};
use super::{BLENDED, SAME, screen};
use crate::jpeg::album;
use crate::movies::film;
use crate::project::Project;
use crate::sizes::decoder_ram;

const START: &str = "is_partial = true;\nstart(0x0000FF);\nassets_lv_decoder_init();\n";
const SCREEN: [usize; 2] = [320, 240];
const HILLS: &str = "{ sprite = 'photos/hills' }";

fn output(library: &Library, is_binary: bool) -> String {
    format!("format = 'lvgl'\n{}\ndecoder = true\nbinary = {is_binary}", library.keys)
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn a_whole_screen_is_drawn_in_strips_in_under_8_kib() {
    for keys in [
        "colors = 200\ncompress = 'smallest'",
        "bpp = 16\ncompress = 'smallest'",
        "colors = 16\ncompress = 'lz'",
    ] {
        for is_binary in [false, true] {
            let project = album(SCREEN, keys, &output(&NINE, is_binary));
            let preview = screen(&project, SCREEN, HILLS);
            let said = decoder_ram(&project, "photos");
            // All of the heap is taken first, but for a block of 8 KiB. So what LVGL itself needs to
            // draw comes out of that too.
            let main = format!(
                "{START}image(&assets_photos_hills, 0, 0);
                lv_obj_update_layout(lv_screen_active());
                void *spare = lv_malloc(8 * 1024);
                for (size_t size = 1 << 22; size; size /= 2) while (lv_malloc(size)) continue;
                lv_free(spare);
                lv_mem_monitor_t before, during;
                lv_mem_monitor(&before);
                lv_refr_now(NULL);
                lv_image_decoder_dsc_t opened;
                lv_area_t all = {{ 0, 0, 319, 239 }}, rows = {{ LV_COORD_MIN, LV_COORD_MIN, LV_COORD_MIN, LV_COORD_MIN }};
                lv_mem_monitor(&during);
                EXPECT(during.free_size == before.free_size);
                EXPECT(lv_image_decoder_open(&opened, &assets_photos_hills, NULL) == LV_RESULT_OK);
                EXPECT(lv_image_decoder_get_area(&opened, &all, &rows) == LV_RESULT_OK);
                lv_mem_monitor(&during);
                // Here pointers have 64 bits, and each block of the heap has a header.
                EXPECT(before.free_size - during.free_size >= {said} && before.free_size - during.free_size < {said} + 200);
                lv_image_decoder_close(&opened);"
            );
            NINE.draw(&project, &preview, &main).assert_within(SAME, &preview, keys);
        }
    }
}

/// Reading a file shows how much is decoded: only the start is read again for each strip.
#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn a_picture_is_decoded_once_though_another_lies_on_it_and_any_part_can_be_redrawn() {
    for library in [&NINE, &EIGHT] {
        let project = album(SCREEN, "bpp = 16\ncompress = 'smallest'", &output(library, true));
        project.write("inset.png", crate::jpeg::photo(60, 50)).edit(
            "assets.toml",
            "'hills.png'",
            "'*.png'",
        );
        let preview = screen(
            &project,
            SCREEN,
            &format!("{HILLS}, {{ sprite = 'photos/inset', at = [99, 101] }}"),
        );
        let size = project.files("out")["assets_photos_hills.bin"].len();
        let main = format!(
            "{START}count_reads();
            image(&assets_photos_hills, 0, 0);
            image(&assets_photos_inset, 99, 101);
            lv_refr_now(NULL);
            EXPECT(bytes_read > {size} && bytes_read < 2 * {size} + 50 * 1200);
            for (int y = 230; y >= 0; y -= 45) {{
                lv_area_t part = {{ y, y, y + 30, y + 9 }};
                for (int row = 0; row < 10; ++row) lv_memset((uint16_t *)pixels + (y + row) * WIDTH + y, 0, 2 * 31);
                lv_obj_invalidate_area(lv_screen_active(), &part);
                lv_refr_now(NULL);
            }}"
        );
        library.draw(&project, &preview, &main).assert_within(SAME, &preview, library.keys);
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn alpha_and_coverage_are_blended_as_previewed() {
    for (library, more) in [(&NINE, ""), (&NINE, "bpp = 24"), (&EIGHT, "")] {
        let keys = format!(
            "{}\npath = 'out'\ndeltas = false\ncompress = 'smallest'\n{more}",
            output(library, false)
        );
        let project: Project = film(&keys);
        let (mut items, mut main) = (String::new(), START.to_owned());
        for (at, group) in ["themed", "masked", "soft", "inked", "tinted"].iter().enumerate() {
            items += &format!("{{ sprite = '{group}/roll', frame = 1, at = [{}, -3] }},", 36 * at);
            let image = format!("image(&assets_{group}_roll_1, {}, -3)", 36 * at);
            main += &if *group == "tinted" && more.is_empty() {
                format!("tint({image}, assets_lv_tinted_tint[0]);")
            } else {
                format!("{image};")
            };
            main += &format!("EXPECT(assets_{group}_roll_1.header.cf == 2);\n");
        }
        main += "EXPECT(gridsprite_lv_overlaps(&assets_soft_roll_1, 0, 0, &assets_soft_roll_1, 0, 0) == -1);";
        let preview = screen(&project, [5 * 36, 33], &items);
        library.draw(&project, &preview, &main).assert_within(BLENDED, &preview, &keys);
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn a_damaged_file_stays_within_its_memory() {
    for library in [&NINE, &EIGHT] {
        for keys in [
            "colors = 40\ncompress = 'smallest'",
            "bpp = 16\ncompress = 'smallest'",
            "bpp = 16\ncompress = 'lz'",
        ] {
            let project = album([90, 40], keys, &output(library, true));
            let preview = screen(&project, [90, 40], HILLS);
            let whole = &project.files("out")["assets_photos_hills.bin"];
            let mut rng = fastrand::Rng::with_seed(1);
            for copy in 0..150 {
                let mut bytes = whole.clone();
                let at = rng.usize(..[40, whole.len()][copy % 2]);
                match copy % 3 {
                    0 => bytes.truncate(at),
                    1 => bytes[at] ^= 1 << rng.u8(..8),
                    _ => rng.fill(&mut bytes[at..]),
                }
                project.write(&format!("out/{copy}.bin"), bytes);
            }
            // With a signature that is damaged, a file would go to LVGL's own decoder.
            let main = format!(
                "{START}only_newest_decoder();
                lv_obj_t *shown = image(&assets_photos_hills, 0, 0);
                for (int copy = 0; copy < 150; ++copy) {{
                    char path[20];
                    sprintf(path, \"A:%d.bin\", copy);
                    lv_image_set_src(shown, path);
                    lv_refr_now(NULL);
                    EXPECT(lv_mem_test() == 1);
                }}
                lv_image_set_src(shown, &assets_photos_hills);"
            );
            library.draw(&project, &preview, &main).assert_within(SAME, &preview, keys);
        }
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn tjpgdec_draws_a_jpeg_as_previewed() {
    /// TJpgDec's arithmetic is coarser than ours, and LVGL rounds down to RGB565, where the preview
    /// rounds to the nearest. Together they come to one step of red or blue.
    const ONE_STEP: u8 = 9;
    for (library, is_binary) in [(&NINE, false), (&NINE, true), (&EIGHT, false), (&EIGHT, true)] {
        for (size, quality) in [([75, 50], 75), ([33, 17], 95), ([16, 16], 20)] {
            let output = format!("format = 'lvgl'\n{}\nbinary = {is_binary}", library.keys);
            let project = album(size, &format!("compress = 'jpeg'\nquality = {quality}"), &output);
            let preview = screen(&project, size, HILLS);
            let main = "start(0x0000FF);\nimage(&assets_photos_hills, 0, 0);";
            library.draw(&project, &preview, main).assert_within(
                ONE_STEP,
                &preview,
                &format!("{output}\n{quality}"),
            );
        }
    }
}
