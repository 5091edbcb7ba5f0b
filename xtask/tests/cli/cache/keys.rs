//! Tests that an entry is used only for the same content, the same settings and the same program.

use std::fs::{self, File};

use super::{HEIGHT, Outcome, RESIZE, WIDTH, command, count_misses, misses_of_gen};
use super::{photo, photo_pixels, set_keys, with_photo};
use crate::image_files::metadata::{display_p3, iccp, with_chunks};
use crate::image_files::{rgb, rgba_png};
use crate::project::{Project, Run};

/// Tries each case with the entries that the earlier ones left. No two may give the same output,
/// so using another's entry would show.
fn assert_each_has_its_own_result(project: &Project, cases: &[String]) {
    let mut earlier: Vec<Outcome> = Vec::new();
    for keys in cases {
        set_keys(project, keys);
        let expected = Outcome::uncached(project).succeeds();
        Outcome::cached(project).assert_is(&expected, keys);
        assert!(!earlier.contains(&expected), "this changes nothing: {keys}");
        earlier.push(expected);
    }
}

#[test]
fn each_key_that_shapes_a_photo_counts() {
    let cases = [
        "resize = [40, 30]",
        "resize = [30, 40]",
        "resize = [40, 30]\nfit = 'cover'",
        "resize = [40, 30]\nfit = 'stretch'",
        "resize = [40, 30]\nfilter = 'nearest'",
        "resize = [40, 30]\nflip = 'x'",
        "resize = [40, 30]\nrotate = 180",
        "resize = [40, 30]\nmatte = '#FF0000'",
        "resize = [40, 30]\nkey = 'corner'",
        "resize = [40, 30]\nkey = '#0B0014'",
        "resize = [40, 30]\ncell = [260, 490]",
        "resize = [40, 30]\ncell = [260, 490]\nframe = 1",
        "sizes = [8, 16]",
        "crop = [0, 0, 40, 30]",
        "crop = [9, 0, 40, 30]",
    ];
    let cases = cases.map(|keys| format!("bpp = 16\n{keys}"));
    assert_each_has_its_own_result(&with_photo(""), &cases);
}

#[test]
fn each_key_that_chooses_colours_counts() {
    let cases = [
        "colors = 4",
        "colors = 8",
        "colors = 8\nbpp = 1",
        "colors = 8\nbpp = 16",
        "colors = 8\ndither = 'atkinson'",
        "colors = 'display'",
        "match = 'nearest'",
        "match = 'nearest'\ndither = 'atkinson'",
        "match = 'nearest'\ndither = 'floyd-steinberg'",
    ];
    let cases = cases.map(|keys| format!("{RESIZE}\n{keys}"));
    assert_each_has_its_own_result(&with_photo(""), &cases);
}

#[test]
fn the_display_counts_and_so_do_its_threshold_and_inversion() {
    let project = with_photo("colors = 'display'");
    misses_of_gen(&project, "rgb565");
    project.edit("assets.toml", "version = 1", "version = 1\ndisplay = 'mono'");
    assert_eq!(misses_of_gen(&project, "mono"), 1);
    for key in ["threshold = 60\n", "invert = true\n"] {
        assert_eq!(misses_of_gen(project.append("assets.toml", key), key), 1);
    }
}

#[test]
fn a_file_counts_by_its_content_and_not_by_its_name_or_time() {
    let project = with_photo("bpp = 16");
    misses_of_gen(&project, "first");
    let path = project.path("art/b.png");
    fs::rename(project.path("art/a.png"), &path).unwrap();
    project.append("assets.toml", "pivot = 'center'\n");
    assert_eq!(misses_of_gen(&project, "renamed"), 0);

    let time = path.metadata().unwrap().modified().unwrap();
    project.write("art/b.png", photo(1));
    File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    assert_eq!(misses_of_gen(&project, "repainted"), 2);

    fs::rename(path, project.path("art/b.gif")).unwrap();
    Run::of(&mut command(&project, "gen")).exits(1).says("is named as a GIF");
}

#[test]
fn an_animation_keeps_its_frames_and_their_lengths() {
    let (width, height) = (WIDTH as u16, HEIGHT as u16);
    let colors = rgb(&[0xFF00_00FF, 0x00FF_00FF]);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colors).unwrap();
    for delay in [7, 30] {
        let stripes = (0..WIDTH * HEIGHT).map(|index| (index / u32::from(delay) % 2) as u8);
        let buffer = stripes.collect();
        encoder
            .write_frame(&gif::Frame { width, height, delay, buffer, ..Default::default() })
            .unwrap();
    }
    let project = with_photo("colors = 2");
    fs::remove_file(project.path("art/a.png")).unwrap();
    project.write("art/a.gif", encoder.into_inner().unwrap());
    assert_eq!(misses_of_gen(&project, "first"), 3);
    assert_eq!(misses_of_gen(&project, "second"), 0);
}

#[test]
fn a_colour_profile_is_followed_only_while_the_art_is_outside_the_palettes() {
    let in_p3 =
        |pixels: &[u32]| with_chunks(&rgba_png(WIDTH, pixels), &[("iCCP", &iccp(&display_p3()))]);
    let project = with_photo("bpp = 16");
    project.write("art/a.png", in_p3(&photo_pixels(0)));
    assert_eq!(misses_of_gen(&project, "a photo"), 2);
    project.edit("palettes/day.hex", "C03020", "20C030");
    assert_eq!(misses_of_gen(&project, "a photo, after an edit"), 0);

    project.write("art/a.png", in_p3(&vec![0xC864_32FF; (WIDTH * HEIGHT) as usize]));
    for (from, to) in [("20C030", "C86433"), ("C86433", "C86432"), ("C86432", "C86433")] {
        misses_of_gen(project.edit("palettes/day.hex", from, to), to);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn another_build_of_the_same_version_has_its_own_entries() {
    let project = with_photo("bpp = 16");
    assert_eq!(misses_of_gen(&project, "this build"), 2);

    // `cp` makes the copy, since a file that this process writes may be busy when it is run.
    project.run_in_shell("cp \"$0\" other").exits(0);
    let gen_with_copy =
        || drop(project.run_in_shell("GRIDSPRITE_CACHE=cache ./other gen").exits(0));
    assert_eq!(count_misses(&project, gen_with_copy), 0);

    let program = fs::read(project.path("other")).unwrap();
    let elf = elf::ElfBytes::<elf::endian::AnyEndian>::minimal_parse(&program).unwrap();
    let note = elf.section_header_by_name(".note.gnu.build-id").unwrap();
    // With no build ID, any byte counts. The last is padding in the table of sections.
    let last = note.map_or(program.len() as u64, |note| note.sh_offset + note.sh_size) - 1;
    let flipped = !program[last as usize];
    let patch = format!("printf '\\{flipped:o}' | dd of=other bs=1 seek={last} conv=notrunc");
    project.run_in_shell(&patch).exits(0);
    assert_eq!(count_misses(&project, gen_with_copy), 2);
}

#[test]
fn each_key_that_compresses_a_photo_counts() {
    let cases = [
        "colors = 16\ncompress = 'rle'",
        "colors = 16\ncompress = 'lz'",
        "colors = 4\ncompress = 'lz'",
        "colors = 16\ncompress = 'smallest'",
        "colors = 16\ncompress = 'lz'\ndeltas = true",
        "colors = 16\ncompress = 'smallest'\ndeltas = true",
        "colors = 16\ncompress = 'smallest'\ndeltas = true\nframe_ms = 7",
    ];
    let project = with_photo("");
    assert_each_has_its_own_result(&project, &cases.map(|keys| format!("{RESIZE}\n{keys}")));
    // These reuse what the cases above have left, and so come back as they were made.
    for keys in [cases[1], cases[3], cases[5]] {
        set_keys(&project, &format!("{RESIZE}\n{keys}"));
        assert_eq!(misses_of_gen(&project, keys), 0, "{keys}");
        Outcome::cached(&project).assert_is(&Outcome::uncached(&project), keys);
    }
    for quality in [30, 60, 30] {
        set_keys(&project, &format!("{RESIZE}\ncompress = 'jpeg'\nquality = {quality}"));
        project.edit("assets.toml", "'rust'", "'c'");
        Outcome::cached(&project).assert_is(&Outcome::uncached(&project).succeeds(), "a JPEG");
    }
}

#[test]
fn a_fonts_model_is_kept_for_the_same_glyphs_and_depth() {
    let project = Project::empty();
    for (stripe, bpp, misses) in [(7, 1, 1), (7, 1, 0), (7, 2, 1), (9, 2, 1)] {
        let pixel = |x: usize, y: usize| ['#', '.'][(x + y) / stripe % 2];
        let row = |y: usize| String::from_iter((0..250).map(|x| pixel(x, y))) + "\n";
        let manifest = format!(
            "version = 1\noutputs = [{{ format = 'bin', path = 'out' }}]\n[[fonts]]\nname = 'f'\n\
             file = 'f.txt'\nglyphs = 'A'\nbpp = {bpp}\ncompress = 'smallest'\n"
        );
        project
            .write("f.txt", String::from_iter((0..210).map(row)))
            .write("assets.toml", &manifest);
        assert_eq!(misses_of_gen(&project, &manifest), misses);
    }
}
