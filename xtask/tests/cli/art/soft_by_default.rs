//! Tests what happens to partly transparent pixels when there is no `alpha` key.

use super::{refused, with_group};
use crate::image_files::rgba_png;
use crate::preview::{Picture, RED};
use crate::project::{Project, places};

const EDGE: [u32; 3] = [0xFF00_0040, 0xFF00_00C0, RED];

fn with_outputs(pixels: &[u32], keys: &str, outputs: &[&str]) -> Project {
    let project = with_group(&rgba_png(3, pixels), keys);
    for (number, output) in outputs.iter().enumerate() {
        project.append("assets.toml", &format!("[[outputs]]\npath = 'out{number}'\n{output}\n"));
    }
    project
}

fn shown(project: &Project) -> Vec<u32> {
    Picture::of(project, "--sprite g/s").pixels
}

#[test]
fn it_is_kept_if_every_output_that_takes_the_group_blends() {
    for outputs in [&[][..], &["format = 'lvgl'"], &["format = 'c'\ngroups = 'things'"]] {
        let project = with_outputs(&EDGE, "", outputs);
        assert!(project.findings("gen", 0).is_empty());
        assert_eq!(shown(&project), EDGE, "{outputs:?}");
    }
}

#[test]
fn edges_are_cut_if_one_does_not() {
    for output in
        ["format = 'c'", "format = 'bin'", "format = 'micropython'", "format = 'lvgl'\nbpp = 4"]
    {
        let project = with_outputs(&EDGE, "", &[output]);
        assert_eq!(places(&project.findings("gen", 0)), ["alpha s.png:1:1"]);
        assert_eq!(shown(&project), [0, RED, RED], "{output}");
    }
}

#[test]
fn art_with_no_soft_pixel_stores_no_alpha() {
    let sizes = |keys: &str| with_outputs(&[0, RED, RED], keys, &[]).run("sizes").exits(0).stdout;
    assert_eq!(sizes(""), sizes("alpha = 'cut'"));
}

#[test]
fn kept_art_still_follows_the_theme() {
    let project = with_outputs(&EDGE, "", &[]);
    project.write("palettes/green.toml", "extends = 'Day'\n[slots]\n3 = '#00FF00'");
    assert_eq!(
        Picture::of(&project, "green --sprite g/s").pixels,
        [0x00FF_0040, 0x00FF_00C0, 0x00FF_00FF]
    );
}

#[test]
fn a_faint_pixel_matches_the_colour_that_it_was_rounded_from() {
    assert_eq!(shown(&with_outputs(&[0xF00F_0010, RED, RED], "", &[])), [0xFF00_0010, RED, RED]);
    refused(&with_outputs(&[0x00FF_0040, RED, RED], "", &[]), "color s.png:1", "`alpha = \"cut\"`");
}

#[test]
fn a_translucent_area_is_never_cut_unasked() {
    let mut shadow = [0x0000_0066; 12];
    shadow[11] = RED;
    refused(
        &with_outputs(&shadow, "", &["format = 'c'"]),
        "alpha s.png:1",
        "`alpha = \"keep\"` blends it",
    );
    for keys in ["alpha = 'keep'", "alpha = 'cut'", "alpha_threshold = 100"] {
        assert!(
            with_outputs(&shadow, keys, &["format = 'c'"]).findings("gen", 0).is_empty(),
            "{keys}"
        );
    }
}

#[test]
fn convert_keeps_it_for_lvgl() {
    let project = Project::empty();
    project.write("s.png", rgba_png(3, &EDGE)).run("convert s.png --format lvgl -o s.bin").exits(0);
    assert!(project.files("")["s.bin"].ends_with(&[0x40, 0xC0, 0xFF]));
}
