//! Tests `sizes` and `max_bytes` against the files on disk, and against what a 32-bit linker keeps.

use std::process::Command;

use elf::ElfBytes;
use elf::abi::{SHF_ALLOC, SHF_EXECINSTR, SHT_PROGBITS};
use elf::endian::LittleEndian;
use serde_json::Value;

use crate::image_files::rgba_png;
use crate::movies::film;
use crate::preview::{BLACK, BLUE, RED, WHITE};
use crate::project::{Project, Run, places, repository};

/// Makes the chess project, with this output in place of its own.
pub fn chess(output: &str) -> Project {
    let project = Project::chess();
    let manifest = project.read("assets.toml");
    let sources = manifest.split("[[outputs]]").next().unwrap();
    project.write("assets.toml", format!("{sources}[[outputs]]\npath = 'out'\n{output}\n"));
    project
}

/// Makes a project whose tables outweigh its pixels: 200 small tiles, a quarter of them repeats,
/// and a masked picture.
pub fn tiles(output: &str) -> Project {
    let project = Project::small();
    let mut rng = fastrand::Rng::with_seed(5);
    let mut grid = String::new();
    for tile in 0..200 {
        if tile % 4 != 3 {
            grid = (0..4).map(|_| format!("{:04b}\n", rng.u8(..16)).replace('1', "3")).collect();
            grid.replace_range(..1, "2");
        }
        project.write(&format!("tiles/t{tile}.txt"), &grid);
    }
    project.write("photo.png", rgba_png(3, &[RED, 0, BLACK].repeat(9)));
    project.edit("assets.toml", "format = \"rust\"", output).append(
        "assets.toml",
        "[[sprites]]\nname = 'tiles'\nfiles = 'tiles/*.txt'\n\
         [[sprites]]\nname = 'photos'\nfiles = 'photo.png'\nbpp = 16\n",
    );
    project
}

/// Returns what `sizes --json` says of the first output.
pub fn sizes(project: &Project) -> Value {
    let printed: Value =
        serde_json::from_str(&project.run("sizes --json").exits(0).stdout).unwrap();
    printed["outputs"][0].clone()
}

pub fn bytes(of: &Value) -> usize {
    of["bytes"].as_u64().unwrap() as usize
}

#[test]
fn for_bin_the_figures_are_the_lengths_of_the_files() {
    for options in
        ["", "bake = true", "share_frames = true", "compress = 'auto'", "bpp = 16\nthemes = ['*']"]
    {
        let output = format!("format = 'bin'\n{options}");
        for project in [chess(&output), tiles(&output)] {
            project.run("gen").exits(0);
            let (sizes, files) = (sizes(&project), project.files("out"));
            assert_eq!((&sizes["format"], &sizes["path"]), (&"bin".into(), &"out".into()));
            for group in sizes["groups"].as_array().unwrap() {
                let file = format!("{}.bin", group["name"].as_str().unwrap());
                assert_eq!(bytes(group), files[&file].len(), "{file}, with {options:?}");
            }
            let bins = files.iter().filter(|(name, _)| name.ends_with(".bin"));
            assert_eq!(bytes(&sizes), bins.map(|(_, bytes)| bytes.len()).sum::<usize>());
        }
    }
}

#[test]
fn shared_frames_are_stored_once_and_found_by_their_offsets() {
    let project = Project::small();
    project.write("art/kite.txt", "oxo.\n\nxxxx\n\noxo.\n").write("art/same.txt", "xxxx\n");
    project.edit("assets.toml", "\"rust\"", "'bin'").run("gen").exits(0);
    assert_eq!(project.files("out")["things.bin"], [0x64, 0xAA, 0x64, 0xAA]);

    project.append("assets.toml", "share_frames = true\n").run("gen").exits(0);
    assert_eq!(project.files("out")["things.bin"], [0x64, 0xAA]);
    let index = project.read("out/index.json");
    let offsets = index.split("\"offset\": ").skip(1).map(|rest| &rest[..1]);
    assert_eq!(offsets.collect::<String>(), "0101");
}

#[test]
fn check_and_report_show_the_same_figures() {
    let project = tiles("format = 'c'");
    let checked = project.run("check").exits(0).stdout;
    project.run("report page.html").exits(0);
    for group in sizes(&project)["groups"].as_array().unwrap() {
        let name = group["name"].as_str().unwrap();
        let row = checked.lines().find(|line| line.starts_with(name)).unwrap();
        assert!(row.ends_with(&format!(" {}", bytes(group))), "{row}");
        assert!(
            project.read("page.html").contains(&format!("<td>{}</td><td>c out</td>", bytes(group)))
        );
    }
}

#[test]
fn a_project_with_no_output_is_measured_as_rust() {
    let project = Project::small();
    let with_output = bytes(&sizes(&project));
    project.edit("assets.toml", "[[outputs]]\nformat = \"rust\"\npath = \"out\"\n", "");
    assert_eq!(
        (bytes(&sizes(&project)), &sizes(&project)["format"]),
        (with_output, &"rust".into())
    );
}

#[test]
fn a_budget_holds_to_the_byte_and_names_the_largest() {
    for (before, place) in [("legend =", "13:13"), ("path =", "22:13")] {
        let with = |most: usize| {
            let project = Project::small();
            project.write("art/wide.txt", "ox".repeat(20)).edit("assets.toml", "\"rust\"", "'bin'");
            project.edit("assets.toml", before, &format!("max_bytes = {most}\n{before}"));
            project
        };
        with(14).run("gen").exits(0);

        let project = with(13);
        assert_eq!(places(&project.findings("gen", 1)), [format!("budget assets.toml:{place}")]);
        assert!(!project.path("out").exists());
        let run = project.run("check").exits(1).says("takes 14 bytes, which is 1 over its 13");
        run.says("things/wide (10 bytes), things/kite (4 bytes)");
        project.run("sizes").exits(0).says("warning[budget]").says("bin out: 14 bytes");
    }
}

/// Makes a project with a sheet of this many tiles, which has repeats, gaps and uneven timing.
fn sheet(count: usize, output: &str) -> Project {
    let tile = |number: usize| {
        format!("{:016b}\n", number % (count - 7))
            .replace('0', if number.is_multiple_of(3) { "." } else { "0" })
    };
    let lengths: Vec<usize> = (1..=count).collect();
    let project = Project::small();
    project.write("sheet.txt", Vec::from_iter((0..count).map(tile)).join("\n"));
    project.edit("assets.toml", "format = \"rust\"", output).append(
        "assets.toml",
        &format!("[[sprites]]\nname = 'sheet'\nfiles = 'sheet.txt'\nframe_ms = {lengths:?}\n"),
    );
    project
}

#[test]
fn in_rust_a_frame_takes_at_most_six_bytes_of_tables() {
    let tables = |project: &Project| sizes(project)["groups"][1]["tables"].as_u64().unwrap();
    for output in ["format = 'rust'", "format = 'rust'\ncompress = 'lz'"] {
        assert_eq!(tables(&sheet(900, output)) - tables(&sheet(400, output)), 6 * 500);
    }
    let even = sheet(900, "format = 'rust'");
    even.edit("assets.toml", "frame_ms = [1,", "# ");
    assert!(tables(&even) < 5 * 900);
    // With no repeat either, there is only the sprite and its header.
    even.write(
        "sheet.txt",
        Vec::from_iter((0..900).map(|tile| format!("{tile:016b}\n"))).join("\n"),
    );
    assert_eq!(tables(&even), 12 + 14);
}

/// Measures the data in a linked program, without its code.
fn linked_data(project: &Project, program: &str) -> usize {
    let bytes = std::fs::read(project.path(program)).unwrap();
    let program = ElfBytes::<LittleEndian>::minimal_parse(&bytes).unwrap();
    assert_eq!(program.ehdr.class, elf::file::Class::ELF32);
    let sections = program.section_headers().unwrap().into_iter().filter(|section| {
        let flags = section.sh_flags as u32;
        section.sh_type == SHT_PROGBITS && flags & (SHF_ALLOC | SHF_EXECINSTR) == SHF_ALLOC
    });
    sections.map(|section| section.sh_size as usize).sum()
}

/// Makes a project of many small maps with objects, whose tables weigh as much as their cells.
fn rooms(output: &str) -> Project {
    let project = Project::small();
    project.write("tiles/wall.txt", "22\n33\n").write("tiles/floor.txt", "23\n32\n");
    let mut rng = fastrand::Rng::with_seed(6);
    for room in 0..30 {
        let mut row = || {
            String::from_iter(
                (0..9).map(|_| rng.choice("###___..@".as_bytes()).map(|&c| c as char).unwrap()),
            )
        };
        let layers = [[row(), row(), row()].join("\n"), [row(), row(), row()].join("\n")];
        project.write(&format!("rooms/r{room}.txt"), layers.join("\n\n"));
    }
    project.edit("assets.toml", "format = \"rust\"", output).append(
        "assets.toml",
        "[[sprites]]\nname = 'tiles'\nfiles = 'tiles/*.txt'\n\
         [[maps]]\nname = 'rooms'\nfiles = 'rooms/*.txt'\ntiles = 'tiles'\n\
         legend = { '#' = 'wall', _ = 'floor' }\nobjects = { '@' = 'coin' }\n",
    );
    project
}

/// Makes a project with a map of 400 cells, whose tiles each have two of the palette's colours and
/// are in sub-palettes.
fn two_tone(output: &str) -> Project {
    let project = Project::small();
    let mut rng = fastrand::Rng::with_seed(7);
    let pixel = |at: usize| {
        let cell = at % 80 / 4 + at / 80 / 4;
        [BLACK, WHITE, BLUE, RED][(cell + rng.usize(..2)) % 4]
    };
    project.write("floor.png", rgba_png(80, &Vec::from_iter((0..80 * 80).map(pixel))));
    project.edit("assets.toml", "format = \"rust\"", output).append(
        "assets.toml",
        "[[maps]]\nname = 'floors'\nfiles = 'floor.png'\ncell = [4, 4]\nsubpalettes = 8\nbpp = 1\n",
    );
    project
}

/// Makes the small project, with a font of a hundred glyphs added.
fn lettered(output: &str) -> Project {
    let project = Project::small();
    let glyph = |number: u32| format!("{number:09b}\n{:09b}\n", 3 * number);
    project.write("font.txt", Vec::from_iter((0..100).map(glyph)).join("\n"));
    let glyphs = String::from_iter(('A'..='Z').chain('\u{B6}'..='\u{FF}'));
    project.edit("assets.toml", "format = \"rust\"", output).append(
        "assets.toml",
        &format!("[[fonts]]\nname = 'f'\nfile = 'font.txt'\nlegend = '01'\nglyphs = '{glyphs}'\n"),
    );
    project
}

fn assert_within_5_percent(project: &Project, linked: usize) {
    let said = bytes(&sizes(project));
    println!("{said} bytes said, {linked} linked");
    assert!(said.abs_diff(linked) * 20 <= linked, "{said} bytes said, {linked} linked");
}

#[test]
#[ignore = "needs a C compiler that can link for 32-bit x86: `.ci/run sizes`"]
fn linked_c_takes_what_sizes_says() {
    for options in [
        "",
        "bake = true",
        "bpp = 16\nswap_bytes = true",
        "compress = 'lz'",
        "compress = 'smallest'",
    ] {
        let output = format!("format = 'c'\n{options}");
        for project in [chess(&output), tiles(&output), rooms(&output), two_tone(&output)] {
            project.run("gen").exits(0);
            let header = project.read("out/assets.h");
            let mut uses = String::new();
            for line in header.lines().filter(|line| line.starts_with("GRIDSPRITE_DATA const")) {
                let name = line.split_once("GRIDSPRITE_ONCE(").unwrap().1.split(')').next();
                uses += &format!("sink = &{};\n", name.unwrap());
            }
            // Two files use everything, and it must still be linked once.
            for (file, function, call) in
                [("main.c", "_start", "other();"), ("other.c", "other", "")]
            {
                let start = "#include \"out/assets.h\"\nstatic const void *volatile sink;\nvoid other(void);";
                project.write(file, format!("{start}\nvoid {function}(void) {{\n{uses}{call}}}\n"));
            }
            let flags = "-m32 -Os -ffreestanding -nostdlib -static -fno-pic -malign-data=abi \
                         -fno-asynchronous-unwind-tables -fdata-sections -Wl,--gc-sections main.c other.c";
            Run::of(Command::new("cc").args(flags.split(' ')).current_dir(project.path("")))
                .exits(0);
            assert_within_5_percent(&project, linked_data(&project, "a.out"));
        }
    }
}

const USES_EVERYTHING: &str = "#![no_std]
#![no_main]
use core::hint::black_box;
include!(\"../out/assets.rs\");

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }

#[no_mangle]
extern \"C\" fn _start() {
    let theme = black_box(Theme::DEFAULT);
    black_box((theme.name(), theme.background_palette(), theme.sprite_palette()));
    black_box(&gridsprite_palettes::roles::COLORS);
";

/// Builds the project for a 32-bit chip with this `main.rs`, and returns the program's path.
fn link_rust(project: &Project, main: String) -> String {
    const TARGET: &str = "riscv32imc-unknown-none-elf";
    project.write("src/main.rs", main).write(
        "Cargo.toml",
        "[package]\nname = 'linked'\nedition = '2021'\n[dependencies]\nembedded-graphics = '0.8'\n\
             [profile.release]\nopt-level = 's'\nlto = true\npanic = 'abort'\n[workspace]\n",
    );
    project.write("Cargo.lock", std::fs::read(repository().join("Cargo.lock")).unwrap());
    let built = concat!(env!("CARGO_TARGET_TMPDIR"), "/linked");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--release",
        "-Zbuild-std=core",
        "--target",
        TARGET,
        "--target-dir",
        built,
    ]);
    Run::of(cargo.current_dir(project.path(""))).exits(0);
    format!("{built}/{TARGET}/release/linked")
}

#[test]
#[ignore = "needs the source of `core`, and a toolchain that will build it: `.ci/run firmware`"]
fn linked_rust_decodes_in_the_ram_that_sizes_says() {
    for (method, deltas) in [("lz", true), ("smallest", true), ("smallest", false)] {
        let project = film(&format!(
            "format = 'rust'\npath = 'out'\ncompress = '{method}'\ndeltas = {deltas}"
        ));
        project.run("gen").exits(0);
        // A cursor is an image and its decoder.
        let memory = match deltas {
            true => "size_of::<Player<Color>>()",
            false => "size_of::<RowCursor<Color>>() - size_of::<SpriteImage<Color>>()",
        };
        let start = USES_EVERYTHING.split("    let theme").next().unwrap();
        let said = decoder_ram(&project, "soft");
        link_rust(
            &project,
            format!("{start}let _: [u8; {said}] = black_box([0; {memory}]);\n}}\n"),
        );
    }
}

#[test]
#[ignore = "needs the source of `core`, and a toolchain that will build it: `.ci/run firmware`"]
fn linked_rust_takes_what_sizes_says() {
    for project in [
        chess("format = 'rust'"),
        tiles("format = 'rust'"),
        rooms("format = 'rust'"),
        two_tone("format = 'rust'"),
        lettered("format = 'rust'"),
        sheet(300, "format = 'rust'\ncompress = 'lz'"),
    ] {
        project.run("gen").exits(0);
        let (mut main, mut module) = (USES_EVERYTHING.to_owned(), "");
        let code = project.read("out/assets.rs");
        for line in code.lines() {
            let name = line.split_whitespace().nth(2).unwrap_or_default().trim_end_matches(':');
            if line.starts_with("pub mod ") {
                module = name;
                if !["fonts", "board"].contains(&module) {
                    main +=
                        &format!("black_box(<{module}::Skin as Skin>::inks as fn(_, _) -> _);\n");
                }
            } else if [": Sprite<Skin> =", "pub static ALL: [&Map", "= Font::new("]
                .iter()
                .any(|it| line.contains(it))
            {
                main += &format!("black_box(&{module}::{name});\n");
            }
        }
        assert_within_5_percent(
            &project,
            linked_data(&project, &link_rust(&project, main + "}\n")),
        );
    }
}

/// Returns the RAM that `sizes` gives for the group with this name.
pub fn decoder_ram(project: &Project, group: &str) -> u64 {
    let sizes = sizes(project);
    let named = sizes["groups"].as_array().unwrap().iter().find(|it| it["name"] == group);
    named.unwrap()["decoder_ram"].as_u64().unwrap()
}

#[test]
fn decoder_ram_has_a_column_only_where_something_is_decoded() {
    let project = film("format = 'rust'\npath = 'out'\ncompress = 'smallest'");
    let ram = decoder_ram(&project, "few");
    project.run("sizes").exits(0).says("bytes  decoder RAM\n").says(&format!("  {ram}\n"));
    let plain = Project::small();
    assert!(!plain.run("sizes").exits(0).stdout.contains("RAM"));
    assert!(!sizes(&plain).to_string().contains("decoder_ram"));
}

#[test]
#[ignore = "needs a C compiler that can link for 32-bit x86: `.ci/run sizes`"]
fn linked_c_decodes_in_the_ram_that_sizes_says() {
    for method in ["rle", "lz", "smallest"] {
        for (deltas, group, memory) in [
            (true, "few", "sizeof(gridsprite_assets_player)"),
            (false, "photo", "sizeof(gridsprite_assets_stream)"),
            (false, "soft", "2 * sizeof(gridsprite_assets_stream)"),
        ] {
            let project = film(&format!(
                "format = 'c'\npath = 'out'\ncompress = '{method}'\ndeltas = {deltas}"
            ));
            project.run("gen").exits(0);
            let said = decoder_ram(&project, group);
            project.write(
                "main.c",
                format!("#include \"out/assets.h\"\nchar (*size)[{said}] = (char (*)[{memory}])0;"),
            );
            let flags = "-m32 -ffreestanding -fsyntax-only -Werror main.c";
            Run::of(Command::new("cc").args(flags.split(' ')).current_dir(project.path("")))
                .exits(0);
        }
    }
}
