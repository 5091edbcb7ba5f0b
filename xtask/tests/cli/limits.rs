//! Tests that input past a limit is refused, within 1 GiB of memory.

use crate::image_files::ase::{
    COMPOSE_GROUPS, Chunk, EMBEDDED, GROUP, Header, INDEXED, LAYER, Layer, RGBA, TILEMAP, Tag,
    chunk, on, tags, tileset,
};
use crate::image_files::bitmap::Bitmap;
use crate::image_files::{aseprite, gif, rgba_png};
use crate::preview::RED;
use crate::project::{Project, Run};

fn capped(project: &Project, arguments: &str) -> Run {
    project.run_in_shell(&format!("ulimit -v 1048576; exec \"$0\" {arguments}"))
}

/// Makes a PNG that claims this size, and holds one pixel.
fn png_of(side: u32) -> Vec<u8> {
    let mut bytes = rgba_png(1, &[RED]);
    bytes[16..24].copy_from_slice(&[side.to_be_bytes(); 2].concat());
    let checksum = crc32fast::hash(&bytes[12..29]);
    bytes[29..33].copy_from_slice(&checksum.to_be_bytes());
    bytes
}

fn gif_of(side: u16, frames: usize) -> Vec<u8> {
    let frame = (0, &[0][..], gif::DisposalMethod::Keep);
    let mut bytes = gif(&[RED, RED], &vec![frame; frames]);
    bytes[6..10].copy_from_slice(&[side.to_le_bytes(); 2].concat());
    bytes
}

/// Makes the usual Aseprite test file, with bytes replaced at an offset.
fn aseprite_with(at: usize, replacement: &[u8]) -> Vec<u8> {
    let mut bytes = aseprite(&[RED; 4]);
    bytes[at..][..replacement.len()].copy_from_slice(replacement);
    bytes
}

fn bmp_of(side: usize) -> Vec<u8> {
    Bitmap { height: side as isize, ..Bitmap::row(side, 24, &[], &[0; 4]) }.bytes()
}

/// Makes an Aseprite file of two pixels, whose many frames each link to one cel of the largest
/// size.
fn many_links() -> Vec<u8> {
    let mut frames: Vec<Vec<Chunk>> = vec![vec![on(0).link(0)]; 100];
    frames[0] = vec![LAYER.chunk(), on(0).compressed(8192, 8192, &[])];
    RGBA.animation(&frames)
}

fn nested_groups(count: usize) -> Vec<u8> {
    let groups: Vec<Chunk> = (0..count).map(|depth| Layer { depth, ..GROUP }.chunk()).collect();
    Header { flags: COMPOSE_GROUPS, ..RGBA }.still(&groups)
}

#[test]
fn a_tiny_image_cannot_declare_its_way_to_much_memory_or_time() {
    let most = &[0xFF; 4][..];
    let long_tag = Tag { name: "t", first: 0, last: 999, direction: 0, repeat: 65535 };
    let endless_palette = chunk(0x2019, &[most, &[0; 4], most, &[0; 8]]);
    let endless_tiles = tileset(EMBEDDED, u32::MAX as usize, [65535, 65535], &[]);
    let one_cel = |cel: Chunk| RGBA.still(&[LAYER.chunk(), cel]);
    for (name, bytes, cause) in [
        ("a.png", png_of(16_001), "16001 x 16001"),
        ("a.png", png_of(1 << 30), "the limit is 256000000 pixels"),
        ("a.bmp", bmp_of(1 << 30), "the limit is 256000000 pixels"),
        ("a.gif", gif_of(65535, 1), "65535 x 65535"),
        ("a.gif", gif_of(8192, 4), "4 frames"),
        ("a.ase", aseprite_with(6, &[0xFF, 0xFF, 0, 1, 0, 1]), "65535 frames"),
        ("a.ase", aseprite_with(8, most), "65535 x 65535"),
        ("a.ase", INDEXED.still(&[endless_palette]), "ends too soon"),
        ("a.ase", RGBA.still(&[tags(&[long_tag])]), "65535001 frames"),
        (
            "a.ase",
            RGBA.still(&[endless_tiles, TILEMAP.chunk(), on(0).tiles(1, &[1])]),
            "one of its layers",
        ),
        ("a.ase", one_cel(on(0).compressed(65535, 65535, &[])), "one of its layers"),
        ("a.ase", one_cel(on(0).compressed(1, 1, &[0; 100_000])), "more pixels than it declares"),
        ("a.ase", many_links(), "2560000000 pixels in all frames"),
        ("a.ase", nested_groups(5000), "100 deep"),
    ] {
        capped(Project::empty().write(name, bytes), &format!("convert {name} -o a.bin"))
            .exits(1)
            .says(cause);
    }
}

#[test]
fn a_project_is_measured_before_any_image_is_decoded() {
    let project = Project::small();
    project.edit("assets.toml", "*.txt", "*");
    for name in ["a", "b", "c", "d"] {
        project.write(&format!("art/{name}.png"), png_of(8192));
    }
    capped(&project, "gen").exits(1).says("more than 256000000 pixels").says("with 1 error");
}

#[test]
fn tiny_cells_cannot_make_endless_frames() {
    let project = Project::small();
    project
        .edit("assets.toml", "*.txt\"]", "*\"]\ncell = [1, 1]")
        .write("art/a.gif", gif_of(1001, 1));
    capped(&project, "gen").exits(1).says("more than 1000000 frames");
    capped(&project, "convert art/a.gif --cell 1x1 -o a.bin")
        .exits(1)
        .says("more than 1000000 frames");
}

#[test]
fn input_within_the_limits_that_needs_too_much_memory_is_an_error_too() {
    let project = Project::small();
    // The last cel is within the limit on pixels, but at four bytes each they need nearly 1 GiB.
    let mut frames: Vec<Vec<Chunk>> = vec![Vec::new(); 3];
    frames[0].push(LAYER.chunk());
    frames[2].push(on(0).compressed(16_000, 16_000, &[]));
    project.write("a.ase", Header { width: 4096, height: 4096, ..RGBA }.animation(&frames));
    capped(&project, "convert a.ase -o a.bin").exits(1).says("not enough memory for `a.ase`");
    capped(project.write("palettes/day.toml", "[".repeat(8 << 20)), "gen")
        .exits(1)
        .says("not enough memory");
}

#[test]
fn deep_nesting_huge_scales_and_long_palettes_are_refused() {
    for text in [
        format!("a = {}", "[".repeat(100_000)),
        "a = {".repeat(100_000),
        "a.".repeat(100_000) + "a = 1",
    ] {
        let run = capped(Project::small().append("assets.toml", &text), "gen").exits(1);
        assert!(run.stderr.len() < 1000 && run.stderr.contains("assets.toml"), "{}", run.stderr);
    }
    let project = Project::small();
    for out in ["p.png", "-"] {
        capped(&project, &format!("preview {out} --scale 100000"))
            .exits(1)
            .says("256 million pixels");
    }
    capped(project.write("palettes/long.hex", "102030\n".repeat(100_000)), "gen")
        .exits(1)
        .says("long.hex:257:1");
}

#[test]
fn a_loop_of_symlinks_ends() {
    let project = Project::small();
    std::os::unix::fs::symlink("..", project.path("art/up")).unwrap();
    capped(project.edit("assets.toml", "art/*.txt", "**/**/*.txt"), "gen").exits(0);
    std::os::unix::fs::symlink("self.txt", project.path("art/self.txt")).unwrap();
    capped(&project, "gen").exits(1).says("cannot read `art/self.txt`");
}

#[test]
fn a_thousand_errors_of_one_cause_are_a_short_report_that_hides_no_other() {
    let project = Project::small();
    for index in 0..1000 {
        project.write(&format!("art/a{index}.txt"), "o?");
    }
    let run = project.write("art/z.txt", "oo\no").run("gen").exits(1);
    assert!(run.stderr.lines().count() < 70, "{}", run.stderr);
    run.says("995 more like this").says("ragged row").says("with 1001 errors");
    assert_eq!(project.findings("gen", 1).len(), 1001);
}

#[test]
fn outputs_past_the_limit_are_refused_before_they_are_encoded() {
    let project = Project::small();
    let skins: String = (0..200).map(|n| format!("skins.s{n} = {{ o = 0, x = 1 }}\n")).collect();
    project.edit("assets.toml", "skins.plain", &format!("{skins}skins.plain"));
    project.write("art/kite.txt", ("o".repeat(2000) + "\n").repeat(2000));
    project.edit("assets.toml", "\"rust\"", "'bin'\nbake = true");
    capped(&project, "gen").exits(1).says("more than 1024 MiB").says("with 1 error");
}

#[test]
fn the_limit_on_outputs_counts_pixels_as_they_are_stored() {
    // As plain source code, these 200 frames would take 1.2 GB.
    let project = Project::small_as("rust", "");
    let held = format!(
        "name = 'g'\nfiles = 'flat.png'\nbpp = 8\ncell = [1000, 1000]\nanimations.held.cells = {:?}\n",
        [0; 200]
    );
    project.write(
        "flat.png",
        crate::image_files::indexed_png(1000, &[crate::preview::RED], &[0; 1_000_000]),
    );
    project.append("assets.toml", &format!("[[sprites]]\n{held}"));
    project
        .run("gen")
        .exits(1)
        .says("more than 1024 MiB")
        .says("compressed pixels count as they are stored");
    project.append("assets.toml", "compress = 'rle'\n").run("gen").exits(0);
    project.append("assets.toml", "deltas = true\n").run("gen").exits(0);
    assert!(project.read("out/assets.rs").len() < 200_000);
}
