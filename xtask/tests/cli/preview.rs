//! Tests `preview` by the pixels of its pictures. Other tests use `Picture` from here too.

mod all_themes;
#[cfg(target_os = "linux")]
mod in_terminal;
mod one_sprite;
#[cfg(target_os = "linux")]
mod pseudo_terminal;

use std::collections::HashSet;
use std::io::Cursor;

use crate::project::{Project, Run, places};

/// A decoded picture. Its pixels are 0xRRGGBBAA, row by row.
#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<u32>,
}

pub const BLACK: u32 = 0x0000_00FF;
pub const WHITE: u32 = 0xFFFF_FFFF;
pub const RED: u32 = 0xFF00_00FF;
pub const BLUE: u32 = 0x0000_FFFF;

impl Picture {
    /// Runs `preview` with these arguments, and reads the picture that it draws.
    pub fn of(project: &Project, arguments: &str) -> Self {
        project.run(&format!("preview p.png {arguments}")).exits(0);
        Self::read(project, "p.png")
    }

    /// Adds a screen called `s` to the project, generates, and previews that.
    pub fn of_screen(project: &Project, size: [usize; 2], background: &str, items: &str) -> Self {
        let keys =
            format!("name = 's'\nsize = {size:?}\nbackground = '{background}'\nitems = [{items}]");
        project.append("assets.toml", &format!("\n[[screens]]\n{keys}\n")).run("gen").exits(0);
        Self::of(project, "--screen s")
    }

    /// Reads a PNG from the project's folder.
    pub fn read(project: &Project, name: &str) -> Self {
        let bytes = std::fs::read(project.path(name)).unwrap();
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut buffer).unwrap().width as usize;
        Self {
            width,
            pixels: buffer.as_chunks().0.iter().map(|rgba| u32::from_be_bytes(*rgba)).collect(),
        }
    }

    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    /// Asserts that no channel of any pixel is more than `levels` from `expected`. A failure prints
    /// `case`.
    #[track_caller]
    pub fn assert_within(&self, levels: u8, expected: &Self, case: &str) {
        assert_eq!(
            (self.width, self.pixels.len()),
            (expected.width, expected.pixels.len()),
            "{case}"
        );
        for (index, (pixel, wanted)) in self.pixels.iter().zip(&expected.pixels).enumerate() {
            let mut channels = pixel.to_be_bytes().into_iter().zip(wanted.to_be_bytes());
            let at = (index % self.width, index / self.width);
            let is_near = channels.all(|(one, other)| one.abs_diff(other) <= levels);
            assert!(is_near, "{at:?} is {pixel:08X}, not {wanted:08X}, with:\n{case}");
        }
    }
}

/// Makes a project with a board of 7-pixel cells, whose pieces are 2 x 3 blocks.
fn board() -> Project {
    let project = Project::small();
    for piece in ["pawn", "knight", "bishop", "rook", "queen", "king"] {
        project.write(
            &format!("art/{piece}.txt"),
            if piece == "king" { "xo\noo\noo" } else { "oo\noo\noo" },
        );
    }
    project.edit("assets.toml", "skins.plain", "skins.white = { o = 1, x = 0 }\nskins.black");
    project
        .append("assets.toml", "[board]\ncell = 7\nlight = 3\ndark = 'sky'\npieces = 'things'\n");
    project
}

#[test]
fn a1_is_dark_and_pieces_are_enlarged_and_centred() {
    let picture = Picture::of(&board(), "--fen 8/8/8/8/8/8/8/K6p");
    assert_eq!((picture.width, picture.pixels.len()), (56, 56 * 56));
    let row = |y| (0..8).map(|x| picture.at(x, y)).collect::<Vec<_>>();
    assert_eq!(row(49), [BLUE, BLACK, BLACK, WHITE, WHITE, BLUE, BLUE, RED]);
    assert_eq!(row(54), [BLUE, WHITE, WHITE, WHITE, WHITE, BLUE, BLUE, RED]);
    assert_eq!(row(55), [BLUE, BLUE, BLUE, BLUE, BLUE, BLUE, BLUE, RED]);
    assert_eq!(picture.at(52, 52), BLACK);
}

#[test]
fn flip_turns_the_position_and_scale_repeats_pixels() {
    let project = board();
    let plain = Picture::of(&project, "--fen p6K/8/8/8/8/8/8/8");
    assert!(Picture::of(&project, "--flip --fen 8/8/8/8/8/8/8/K6p") == plain);
    let large = Picture::of(&project, "--scale 3 --fen p6K/8/8/8/8/8/8/8");
    assert_eq!(large.width, 168);
    assert!((0..168 * 168).all(|at| large.pixels[at] == plain.at(at % 168 / 3, at / 168 / 3)));
}

#[test]
fn pieces_picks_another_of_the_boards_sets() {
    let project = crate::screens::board::two_sets();
    let [default, small, large] =
        ["", "--pieces small", "--pieces Large"].map(|flags| Picture::of(&project, flags));
    assert!(default == small && small != large);
    project.run("preview p.png --pieces larg").exits(1).says("did you mean `large`");
    project.run("preview p.png --pieces large --sheet").exits(2);
    Project::small().run("preview p.png --pieces things").exits(1).says("[board]");

    project.edit("assets.toml", "['small', 'large']", "['large', 'small']");
    assert!(Picture::of(&project, "") == large);
}

#[test]
fn a_mixed_theme_takes_each_role_from_its_own_palette() {
    let project = board();
    project.append("palettes/night.toml", "[roles]\nrim = 3\n");
    project.write("palettes/late.toml", "extends = 'Night'");
    let square_and_rim = |theme| {
        let picture = Picture::of(&project, &format!("{theme} --fen 8/8/8/8/8/8/8/p7"));
        [picture.at(0, 55), picture.at(3, 52)]
    };
    assert_eq!(square_and_rim("night+day"), [0x0000_84FF, BLACK]);
    assert_eq!(square_and_rim("Day+Night"), [BLUE, RED]);
    assert_eq!(square_and_rim("late"), [0x0000_84FF, RED]);
    project.edit("assets.toml", "legend", "palette = 'Day'\nlegend");
    assert_eq!(square_and_rim("Night"), [0x0000_84FF, BLACK]);
}

#[test]
fn a_failing_theme_is_drawn_with_warnings() {
    let project = board();
    project.edit("palettes/night.toml", "#000084", "#000000");
    let findings = project.findings("preview p.png Night", 0);
    assert!(
        findings
            .iter()
            .all(|finding| finding["level"] == "warning" && finding["code"] == "contrast")
    );
    assert!(!findings.is_empty() && project.path("p.png").exists());
    assert!(project.findings("preview p.png Day", 0).is_empty());
}

#[test]
fn one_frame_is_drawn_on_transparency() {
    let project = Project::small();
    assert_eq!(
        Picture::of(&project, "--sprite things/kite").pixels,
        [0, BLACK, 0, BLACK, WHITE, BLACK]
    );
    let second = Picture::of(&project, "--sprite Things/KITE --skin plain --frame 1");
    assert_eq!(second.pixels, [BLACK, BLACK, BLACK, 0, WHITE, 0]);
}

#[test]
fn without_a_legend_digits_are_slots_and_slot_0_never_vanishes() {
    let with = |options: &str, grid: &str| {
        let project = Project::small();
        project
            .append("assets.toml", &format!("[[sprites]]\nname = 'g'\nfiles = 's.txt'\n{options}"));
        project.write("s.txt", grid);
        project
    };
    for (options, grid, bpp, pixels) in [
        ("", ".03", 2, &[0, BLACK, RED][..]),
        ("", "30", 1, &[RED, BLACK]),
        ("", "..", 1, &[0, 0]),
        ("indices = 'slots'", ".3", 2, &[0, RED]),
        ("indices = 'slots'", "02", 2, &[BLACK, BLUE]),
        ("bpp = 8", "1.2", 8, &[WHITE, 0, BLUE]),
        (
            "legend = '█#'\ntransparent = false\nskins.a = { '█' = 3, '#' = 1 }",
            "█#",
            1,
            &[RED, WHITE],
        ),
    ] {
        let project = with(options, grid);
        assert_eq!(Picture::of(&project, "--sprite g/s").pixels, pixels, "{options} {grid}");
        let summary = project.run("check").exits(0).stdout;
        assert_eq!(
            summary.lines().last().unwrap().split_whitespace().nth(3),
            Some(&*bpp.to_string())
        );
    }
    with("indices = 'slots'", ".0").run("check").exits(1).says("slot 0 would vanish");
    with("transparent = false", ".0").run("check").exits(1).says("s.txt:1:1");
    with("", "0A").run("check").exits(1).says("has no slot 10").says("s.txt:1:2");
}

#[test]
fn without_a_board_the_sheet_is_drawn_with_every_swatch() {
    let project = Project::small();
    let sheet = Picture::of(&project, "");
    assert!(sheet == Picture::of(&project, "--sheet"));
    assert!(
        HashSet::from([BLACK, WHITE, RED, BLUE]).is_subset(&sheet.pixels.into_iter().collect())
    );
    project.run("preview p.png --flip").exits(1).says("[board]");
}

#[test]
fn bad_arguments_are_pointed_at_and_keep_the_old_picture() {
    let project = board();
    project.write("p.png", "old");
    for (arguments, place, cause) in [
        ("p.png --fen 8/8/8", "syntax --fen:1:1", "3 ranks"),
        ("p.png --fen 8/8/8/8/8/8/8/4X3", "syntax --fen:1:16", "'X'"),
        ("p.png --fen 8/8/8/8/8/8/8p/8", "syntax --fen:1:13", "rank 2 has 9 squares"),
        ("p.png Noon", "unknown-name THEME:1:1", "Day, Night"),
        ("p.png --sprite things/kites", "unknown-name --sprite:1:1", "mean `kite`?"),
        ("p.png --sprite kite", "unknown-name --sprite:1:1", "things/kite"),
        ("p.png --sprite things/kite --frame 2", "value --frame:1:1", "has 2 frames"),
        ("p.png --scale 100000", "limit p.png:1:1", "256 million"),
        ("no/p.png", "io no/p.png:1:1", "cannot write"),
    ] {
        assert_eq!(places(&project.findings(&format!("preview {arguments}"), 1)), [place]);
        project.run(&format!("preview {arguments}")).says(cause);
    }
    assert_eq!(project.read("p.png"), "old");
}

#[test]
fn vision_recolours_the_picture_and_keeps_its_transparency() {
    let project = Project::small();
    project.edit("assets.toml", "x = 1", "x = 3");
    for (vision, red) in
        [("protanopia", 0x6D5F_00FF), ("Deuteranopia", 0xA390_00FF), ("tritanopia", 0xFF00_0FFF)]
    {
        let picture = Picture::of(&project, &format!("--sprite things/kite --vision {vision}"));
        assert_eq!(picture.pixels, [0, BLACK, 0, BLACK, red, BLACK]);
    }
    project.run("preview p.png --vision dog").exits(2).says("protanopia");
}

#[test]
fn a_dash_draws_in_half_blocks() {
    let project = Project::small();
    let (reset, black) = ("\x1B[0m", "\x1B[38;2;0;0;0m");
    let edge = format!("{reset}{black}▄");
    let drawn = project.run("preview - --sprite things/kite").exits(0).stdout;
    assert_eq!(drawn, format!("{edge}{reset}{black}\x1B[48;2;255;255;255m▀{edge}{reset}\n"));
    assert!(!project.path("-").exists());

    let mut plain = project.command("");
    plain.args(["preview", "-", "--sprite", "things/kite", "--scale", "2"]).env("NO_COLOR", "1");
    assert_eq!(Run::of(&mut plain).exits(0).stdout, "      \n  ██  \n");
}

#[test]
fn a_sheet_of_many_sprites_is_near_square_and_can_be_cut_down_to_a_group() {
    let project = Project::small();
    let alone = Picture::of(&project, "--sheet");
    for index in 0..400 {
        project.write(&format!("many/s{index}.txt"), "13\n31");
    }
    project.append("assets.toml", "[[sprites]]\nname = 'many'\nfiles = 'many/*.txt'\n");
    let sheet = Picture::of(&project, "--sheet");
    let (width, height) = (sheet.width as f64, (sheet.pixels.len() / sheet.width) as f64);
    assert!((0.8..1.25).contains(&(width / height)), "{width} x {height}");
    assert!(Picture::of(&project, "--group things").pixels == alone.pixels);
    project.run("preview p.png --group thing").exits(1).says("did you mean `things`");
}

#[test]
fn light_squares_that_are_darker_are_a_warning() {
    let project = board();
    project.run("check --deny-warnings").exits(0);
    project.edit("assets.toml", "light = 3\ndark = 'sky'", "light = 'sky'\ndark = 3");
    project
        .run("gen")
        .exits(0)
        .says("warning[squares]: in Day, the light squares, #0000FF, are darker");
}

#[test]
fn a_faint_pixel_shows_in_the_terminal_as_over_black() {
    let project = Project::empty();
    project.write("a.png", crate::image_files::rgba_png(2, &[0xFF000066, 0]));
    let group = "name = 'g'\nfiles = ['a.png']\nbpp = 24\nalpha = 'keep'";
    project.write("assets.toml", format!("version = 1\n[[sprites]]\n{group}"));
    let drawn = project.run("preview - --sprite g/a").exits(0).stdout;
    assert_eq!(drawn, "\x1B[0m\x1B[38;2;102;0;0m▀\x1B[0m \n");
}
