//! Tests `compress` through sizes, errors and `index.json`. Each format's own tests decode it.

use serde_json::Value;

use crate::image_files::indexed_png;
use crate::images::frame_keys;
use crate::preview::{BLACK, RED};
use crate::project::{Project, places};
use crate::sizes::{bytes, chess, sizes, tiles};

/// Each value of `compress`, and whether `mixed` then needs the RLE, LZ and context decoders.
const DECODERS: [(&str, [bool; 3]); 5] = [
    ("none", [false, false, false]),
    ("rle", [true, false, false]),
    ("lz", [false, true, false]),
    ("auto", [true, true, false]),
    ("smallest", [true, true, true]),
];

/// Makes a project with a frame that suits each method: noise, one long run, rows that repeat, and
/// a pattern with flaws.
fn mixed(output: &str) -> Project {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut row = || (0..64).map(|_| rng.char('0'..='3')).collect::<String>() + "\n";
    let noise: String = (0..16).map(|_| row()).collect();
    let repeated = row().repeat(16);
    let mut pixel =
        |at: usize| if rng.u8(..12) == 0 { '3' } else { ['0', '1', '1', '2'][(at + at / 64) % 4] };
    let flawed: String =
        (0..16).map(|y| (0..64).map(|x| pixel(64 * y + x)).collect::<String>() + "\n").collect();
    let grid = [noise, ("3".repeat(64) + "\n").repeat(7), repeated, flawed].join("\n");
    let project = Project::small();
    project.edit("assets.toml", "format = \"rust\"", output).write("mixed.txt", grid);
    project.append("assets.toml", "[[sprites]]\nname = 'g'\nfiles = 'mixed.txt'\n");
    project
}

#[test]
fn auto_and_smallest_take_the_least_of_their_methods_frame_by_frame() {
    let sizes = |choice: &str| {
        let project = mixed("format = 'bin'");
        project.append("assets.toml", &format!("compress = '{choice}'"));
        let sizes = frame_keys(&project, "mixed", "size").into_iter();
        (
            Vec::from_iter(sizes.map(|size| size.as_u64().unwrap())),
            frame_keys(&project, "mixed", "compression"),
        )
    };
    let [none, rle, lz, auto, smallest] = ["none", "rle", "lz", "auto", "smallest"].map(sizes);
    assert_eq!(none.1, [Value::Null, Value::Null, Value::Null, Value::Null]);
    assert_eq!(auto.1, ["none", "rle", "lz", "lz"]);
    assert_eq!(auto.0, [0, 1, 2, 3].map(|frame| none.0[frame].min(rle.0[frame]).min(lz.0[frame])));
    assert_eq!(smallest.1, ["none", "rle", "lz", "context"]);
    assert!(smallest.0[..3] == auto.0[..3] && smallest.0[3] < auto.0[3]);
}

/// Makes a project with two frames that each shrink a little, but then need a table in Rust.
fn barely(output: &str) -> Project {
    let project = mixed(output);
    project.write("art/kite.txt", ["o".repeat(60), "x".repeat(60)].join("\n\n"));
    project
}

#[test]
fn auto_and_smallest_are_never_larger_than_none_in_any_output_or_group() {
    let formats = ["'rust'", "'c'", "'lvgl'", "'lvgl'\ndecoder = true", "'bin'"];
    for (format, choice) in formats.into_iter().flat_map(|it| [(it, "auto"), (it, "smallest")]) {
        for project in [chess, tiles, mixed, barely] {
            let [none, auto] = ["none", choice].map(|choice| {
                sizes(&project(&format!("format = {format}\ncompress = '{choice}'")))
            });
            assert!(bytes(&auto) <= bytes(&none), "{format}");
            for (auto, none) in
                auto["groups"].as_array().unwrap().iter().zip(none["groups"].as_array().unwrap())
            {
                assert!(bytes(auto) <= bytes(none), "{format}: {auto} against {none}");
            }
        }
    }
}

#[test]
fn rust_turns_on_only_the_decoders_that_it_needs() {
    for (choice, needed) in DECODERS {
        let project = mixed(&format!("format = 'rust'\ncompress = '{choice}'"));
        project.run("gen").exits(0);
        let code = project.read("out/assets.rs");
        assert_eq!(
            ["RLE: bool = true", "LZ: bool = true", "CONTEXT: bool = true"]
                .map(|flag| code.contains(flag)),
            needed,
            "{choice}"
        );
    }
}

/// C's runtime file has every decoder, so it is the optimizer that must leave some out.
#[test]
#[cfg(unix)]
fn compiled_c_carries_only_the_decoders_that_it_needs() {
    for (choice, needed) in DECODERS {
        let project = mixed(&format!("format = 'c'\ncompress = '{choice}'"));
        project.run("gen").exits(0);
        // Each decoder is made to call a function of its own, which then shows in the assembly.
        for (start, marker) in [
            ("gsrt_rle_control(gsrt_options options, gsrt_stream *s) {", "uses_rle"),
            ("gsrt_lz_start(gsrt_options options, gsrt_lz_stream *lz) {", "uses_lz"),
            ("gsrt_forget(gsrt_coded_stream *c) {", "uses_context"),
        ] {
            let marked = format!("{start} void {marker}(void); {marker}();");
            project.edit("out/gridsprite-runtime.h", start, &marked);
        }
        project.write(
            "main.c",
            "#include \"out/assets.h\"
            void draw(const gridsprite_buffer *to, int frame) {
                gridsprite_assets_g_draw(to, &assets_g_mixed_frames[frame], assets_g_inks[0], 0, 0, 0);
            }",
        );
        let mut compile = std::process::Command::new("cc");
        compile.args(["-Os", "-S", "main.c"]).current_dir(project.path(""));
        crate::project::Run::of(&mut compile).exits(0);
        let assembly = project.read("main.s");
        assert_eq!(
            ["uses_rle", "uses_lz", "uses_context"].map(|it| assembly.contains(it)),
            needed,
            "{choice}"
        );
    }
}

#[test]
fn a_format_with_no_decoder_says_so_and_its_output_can_opt_out() {
    let project = Project::small_as("pixelroot32", "");
    project.edit("palettes/day.toml", "#000000", "#402000");
    project.edit("assets.toml", "legend =", "compress = 'lz'\nlegend =");
    assert_eq!(places(&project.findings("gen", 1)), ["value assets.toml:13:12"]);
    project.run("gen").says("`pixelroot32` format has no decoder").says("`compress = \"none\"`");
    project.append("assets.toml", "compress = 'none'").run("gen").exits(0);

    project.edit("assets.toml", "'lz'", "'zip'").run("gen").exits(1).says("rle");
}

#[test]
fn convert_says_how_it_stored_the_frames() {
    let project = Project::empty();
    project.write("a.png", indexed_png(8, &[RED, BLACK], &[1; 64]));
    project.run("convert a.png -o a.bin --compress auto").exits(0).says("compression: rle");
    assert_eq!(std::fs::read(project.path("a.bin")).unwrap(), [8, 0xFF]);
    project.run("convert a.png -o b.png --compress lz").exits(2).says("cannot take `--compress`");
    project
        .run("convert a.png -o a.h --format pixelroot32 --compress lz")
        .exits(1)
        .says("no decoder");
}
