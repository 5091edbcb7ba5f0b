//! Measures drawing in Rust and in C on an emulated RV32IMC. It compares that with loops written by
//! hand, and with other image and font libraries for embedded-graphics.
//!
//! Run it with `cargo bench -p gridsprite --bench drawing -- SAMPLES`. Add `--against BINARY` to
//! compare with another build, or one of `--maps`, `--fonts`, `--soft`, `--screens`, `--movies`,
//! `--flash` and `--c` to run only that part. Every count is exact. It fails if a program draws the
//! wrong picture, or if one of the smallest fonts is over its size, but never for another figure.

mod c_case;
mod c_rows;
mod case;
mod flash;
mod fonts;
#[path = "../goal/mod.rs"]
mod goal;
mod machine;
mod maps;
mod movies;
mod peers;
mod picture;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use self::case::{Case, Data};
use self::goal::{Goal, report};
use self::machine::Cost;
use self::picture::Picture;

type Outcome<T> = Result<T, Box<dyn Error>>;

const GRIDSPRITE: &str = env!("CARGO_BIN_EXE_gridsprite");
const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/drawing");
const SCREENS: [&str; 3] = ["battle", "city", "ninja"];
const TILES: &str = "768 opaque tiles of 8 x 8, at 4 bits";
const SPRITES: &str = "32 transparent sprites of 16 x 16, at 4 bits";
const ICON: &str = "An icon of 48 x 48, with 16 levels of alpha";

/// The ways in which the icon is stored, each with its flags.
const SOFT_FORMATS: [(&str, &[&str]); 5] = [
    ("coverage", &["--alpha-bpp", "4", "--tint", "#FFFFFF"]),
    ("coverage, lz", &["--alpha-bpp", "4", "--tint", "#FFFFFF", "--compress", "lz"]),
    ("8-bit coverage", &["--alpha-bpp", "8", "--tint", "#FFFFFF"]),
    ("indexed + alpha", &["--alpha", "keep", "--alpha-bpp", "4", "--bpp", "4"]),
    ("RGB565 + alpha", &["--alpha", "keep", "--alpha-bpp", "8", "--bpp", "16"]),
];

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let outcome = match &arguments[..] {
        [samples, flag, baseline, ..] if flag == Path::new("--against") => {
            bench(samples, Some(baseline))
        }
        [samples, flag, ..] if flag == Path::new("--maps") => maps::bench(samples),
        [samples, flag, ..] if flag == Path::new("--fonts") => fonts::bench(samples),
        [samples, flag, ..] if flag == Path::new("--soft") => soft_alpha(samples),
        [samples, flag, ..] if flag == Path::new("--screens") => whole_screens(samples),
        [samples, flag, ..] if flag == Path::new("--movies") => movies::bench(samples),
        [samples, flag, ..] if flag == Path::new("--flash") => flash::bench(samples),
        [samples, flag, ..] if flag == Path::new("--c") => c_rows::bench(samples),
        [samples, ..] if samples.is_dir() => bench(samples, None),
        _ => Err("give the absolute path of the folder of samples".into()),
    };
    outcome.map(|()| ExitCode::SUCCESS).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn bench(samples: &Path, baseline: Option<&Path>) -> Outcome<()> {
    tiles(&Table::new(TILES, &read_tiles(samples)?)?, baseline)?;
    maps::bench(samples)?;
    fonts::bench(samples)?;
    movies::bench(samples)?;
    machine::lint(Path::new(FOLDER))?;
    sprites(&Table::new(SPRITES, &read_sprites(samples)?)?, baseline)?;
    soft_alpha(samples)?;
    whole_screens(samples)?;
    c_rows::bench(samples)?;
    flash::bench(samples)
}

fn screen_path(samples: &Path, name: &str) -> PathBuf {
    samples.join(format!("assets/screens/{name}.png"))
}

fn read_tiles(samples: &Path) -> Outcome<Picture> {
    Picture::read(&screen_path(samples, "city"), Some(8))
}

fn read_sprites(samples: &Path) -> Outcome<Picture> {
    Picture::read(&samples.join("assets/sheets/enemies_magenta.png"), Some(16))
}

fn read_icon(samples: &Path) -> Outcome<Picture> {
    Picture::coverage(&samples.join("assets/renders/icon_settings.png"))
}

fn ours<'a>(flags: &'a [&'a str]) -> Data<'a> {
    Data::Sprite(Path::new(GRIDSPRITE), flags)
}

fn tiles(table: &Table<'_>, baseline: Option<&Path>) -> Outcome<()> {
    let sprite = table.row(Case::new("Image", "sprite", ours(&[])))?;
    table.baseline(baseline)?;
    let peers = table.peers()?;
    let image_raw = peers[0];
    report(
        "Image, times ImageRaw",
        ratio(sprite.instructions, image_raw.instructions),
        "x",
        Goal::AtMost(1.15),
    );
    report_lead(&[sprite], &peers);
    for (label, is_flipped, is_swapped) in
        [("", false, false), (", flipped", true, false), (", swapped", false, true)]
    {
        table.direct(label, is_flipped, is_swapped)?;
    }
    Ok(())
}

fn sprites(table: &Table<'_>, baseline: Option<&Path>) -> Outcome<()> {
    let sprite = table.row(Case::new("Image", "sprite", ours(&[])))?;
    let copies = table.row(Case::new("Image, lz", "sprite", ours(&["--compress", "lz"])))?;
    report("lz, stack", copies.stack.into(), "B", Goal::AtMost(1280.0));
    let direct = table.direct("", false, false)?;
    table.direct(", flipped", true, false)?;
    if let Some(before) = table.baseline(baseline)? {
        report(
            "Image, times the baseline",
            ratio(sprite.instructions, before.instructions),
            "x",
            Goal::AtMost(0.5),
        );
        report(
            "draw_into, times the baseline",
            ratio(direct.instructions, before.instructions),
            "x",
            Goal::AtMost(0.5),
        );
    }
    Ok(())
}

fn soft_alpha(samples: &Path) -> Outcome<()> {
    let icon = read_icon(samples)?;
    let table = Table::new(ICON, &icon)?;
    for (format, flags) in SOFT_FORMATS {
        for (way, program) in [("draw_into", "direct"), ("over", "over")] {
            let cost = table.row(Case::new(&format!("{way}, {format}"), program, ours(flags)))?;
            report("  instructions a pixel", table.per_pixel(cost), "", Goal::AtMost(35.0));
        }
    }
    Ok(())
}

fn whole_screens(samples: &Path) -> Outcome<()> {
    for name in SCREENS {
        let picture = Picture::read(&screen_path(samples, name), None)?;
        let title = format!("The screen {name}.png");
        let in_strips = whole_screen(&Table::new(&title, &picture)?)?;
        c_rows::whole_screen(&title, picture, in_strips)?;
    }
    Ok(())
}

/// Returns the cost of drawing LZ in strips, which C is compared with.
fn whole_screen(table: &Table<'_>) -> Outcome<Cost> {
    let lz = ours(&["--compress", "lz"]);
    let plain = table.row(Case::new("Image", "sprite", ours(&[])))?;
    let wide = table.row(Case::new("Image, 16 bits", "sprite", ours(&["--bpp", "16"])))?;
    let runs = table.row(Case::new("Image, rle", "sprite", ours(&["--compress", "rle"])))?;
    let copies = table.row(Case::new("Image, lz", "sprite", lz))?;
    table.row(Case { is_flipped: true, ..Case::new("Image, lz, flipped", "sprite", lz) })?;
    let in_strips = table.row(Case::new("RowCursor into strips, lz", "strips", lz))?;
    let coded =
        table.row(Case::new("Image, smallest", "sprite", ours(&["--compress", "smallest"])))?;
    let peers = table.peers()?;
    report_lead(&[plain, wide, runs, copies], &peers);
    report("lz, instructions a pixel", table.per_pixel(copies), "", Goal::AtMost(40.0));
    report("lz, stack", copies.stack.into(), "B", Goal::AtMost(1280.0));
    report("smallest, instructions a pixel", table.per_pixel(coded), "", Goal::AtMost(200.0));
    report("smallest, stack", coded.stack.into(), "B", Goal::AtMost(4096.0));
    Ok(in_strips)
}

fn ratio(ours: u32, theirs: u32) -> f64 {
    f64::from(ours) / f64::from(theirs)
}

/// Reports how many of the other libraries every one of our cases beats, on speed or on size.
fn report_lead(ours: &[Cost], peers: &[Cost]) {
    let is_quicker = |way: &Cost, peer: &Cost| way.instructions < peer.instructions;
    let is_smaller = |way: &Cost, peer: &Cost| way.flash < peer.flash;
    let led = peers
        .iter()
        .filter(|peer| ours.iter().all(|way| is_quicker(way, peer) || is_smaller(way, peer)));
    report("peers led on speed or size", led.count() as f64, "", Goal::AtLeast(peers.len() as f64));
}

/// Prints a table's heading. `unit` is what its instructions are counted per.
fn print_heading(title: &str, unit: &str) {
    println!("\n{title}\n  {:<34}{:>8}{:>8}{:>9}{:>7}", "", unit, "calls", "flash", "stack");
}

fn print_row(label: &str, instructions: f64, Cost { calls, flash, stack, .. }: Cost) {
    println!("  {label:<34}{instructions:>8.1}{calls:>8}{flash:>9}{stack:>7}");
}

/// A table of results, with a row for each way to draw one picture.
struct Table<'a> {
    picture: &'a Picture,
    /// What a program costs that draws nothing.
    nothing: Cost,
}

impl<'a> Table<'a> {
    fn new(title: &str, picture: &'a Picture) -> Outcome<Self> {
        print_heading(title, "a pixel");
        Case::new("", "nothing", Data::Arrays).write(picture, Path::new(FOLDER))?;
        Ok(Self { picture, nothing: machine::run("nothing", Path::new(FOLDER))? })
    }

    fn row(&self, case: Case<'_>) -> Outcome<Cost> {
        case.write(self.picture, Path::new(FOLDER))?;
        let cost = machine::run(case.program, Path::new(FOLDER))?.beyond(self.nothing);
        if cost.checksum != self.picture.checksum(case.is_flipped, case.is_swapped) {
            return Err(format!("{} drew the wrong picture", case.label).into());
        }
        print_row(case.label, self.per_pixel(cost), cost);
        Ok(cost)
    }

    fn per_pixel(&self, cost: Cost) -> f64 {
        f64::from(cost.instructions) / self.picture.pixels() as f64
    }

    /// Measures `draw_into`, and compares it with a loop written for just this case.
    fn direct(&self, label: &str, is_flipped: bool, is_swapped: bool) -> Outcome<Cost> {
        let row = |name: &str, program: &str, data: Data<'_>| {
            self.row(Case {
                is_flipped,
                is_swapped,
                ..Case::new(&format!("{name}{label}"), program, data)
            })
        };
        let direct = row("draw_into", "direct", ours(&[]))?;
        let by_hand = row("By hand", "by_hand", Data::Arrays)?;
        report(
            "  times that",
            ratio(direct.instructions, by_hand.instructions),
            "x",
            Goal::AtMost(1.25),
        );
        Ok(direct)
    }

    fn baseline(&self, binary: Option<&Path>) -> Outcome<Option<Cost>> {
        let case =
            |binary| Case::new("Image, from the baseline", "sprite", Data::Sprite(binary, &[]));
        binary.map(|binary| self.row(case(binary))).transpose()
    }

    /// Measures the other libraries, starting with `ImageRaw`.
    fn peers(&self) -> Outcome<Vec<Cost>> {
        let cases = [
            Case::new("ImageRaw, 16 bits", "image_raw", Data::Arrays),
            Case::new("tinybmp", "tinybmp", Data::Files(peers::bmp)),
            Case::new("tinybmp, RLE", "tinybmp", Data::Files(peers::bmp_rle)),
            Case::new("tinytga", "tinytga", Data::Files(peers::tga)),
            Case::new("tinytga, RLE", "tinytga", Data::Files(peers::tga_rle)),
            Case::new("tinyqoi", "tinyqoi", Data::Files(peers::qoi)),
        ];
        cases.into_iter().map(|case| self.row(case)).collect()
    }
}
