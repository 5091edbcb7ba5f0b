//! Measures how the C output draws sprites, and compares it with loops written by hand. Its maps are
//! measured beside Rust's.

use std::path::Path;

use crate::c_case::{CCase, LEVELS};
use crate::case::write_panel;
use crate::goal::{Goal, report};
use crate::machine::{self, Cost};
use crate::picture::{PANEL_HEIGHT, PANEL_WIDTH, Picture};
use crate::{FOLDER, ICON, Outcome, SOFT_FORMATS, SPRITES, TILES, ratio};

pub fn bench(samples: &Path) -> Outcome<()> {
    against_by_hand(&CTable::new(TILES, crate::read_tiles(samples)?)?)?;
    let sprites = CTable::new(SPRITES, crate::read_sprites(samples)?)?;
    against_by_hand(&sprites)?;
    sprites.rows(CCase::new("draw, lz", "sprite", &["--compress", "lz"]))?;

    let icon = CTable::new(ICON, crate::read_icon(samples)?.blended_by_c())?;
    for (format, flags) in SOFT_FORMATS {
        let [for_speed, _] = icon.rows(CCase::new(&format!("draw, {format}"), "sprite", flags))?;
        report("  instructions a pixel at -O2", icon.per_pixel(for_speed), "", Goal::AtMost(35.0));
    }
    Ok(())
}

/// Measures a screen under each method. `rust_lz` is what Rust takes to draw it in strips from LZ.
pub fn whole_screen(title: &str, picture: Picture, rust_lz: Cost) -> Outcome<()> {
    let screen = CTable::new(title, picture)?;
    for method in ["none", "rle", "lz", "smallest"] {
        let flags: &[&str] = if method == "none" { &[] } else { &["--compress", method] };
        screen.rows(CCase::new(&format!("draw, {method}"), "sprite", flags))?;
        let costs = screen.rows(CCase::new(&format!("in strips, {method}"), "strips", flags))?;
        for (cost, level) in costs.into_iter().zip(LEVELS) {
            if method == "lz" {
                let times = ratio(cost.instructions, rust_lz.instructions);
                report(&format!("  times Rust at {level}"), times, "x", Goal::AtMost(1.25));
            } else if method == "smallest" {
                report(
                    &format!("  instructions a pixel at {level}"),
                    screen.per_pixel(cost),
                    "",
                    Goal::AtMost(200.0),
                );
            }
        }
    }
    Ok(())
}

/// Measures the draw helper, and compares it with a loop written for just each case.
fn against_by_hand(table: &CTable) -> Outcome<()> {
    let compare = |case: CCase<'_>, by_hand: [Cost; 2]| -> Outcome<()> {
        for ((ours, theirs), level) in table.rows(case)?.iter().zip(by_hand).zip(LEVELS) {
            let times = ratio(ours.instructions, theirs.instructions);
            report(&format!("  times by hand at {level}"), times, "x", Goal::AtMost(1.3));
        }
        Ok(())
    };
    let by_hand = table.rows(CCase::plain("by hand", "by_hand"))?;
    compare(CCase::new("draw", "sprite", &[]), by_hand)?;
    compare(CCase::new("draw, among other depths", "any_depth", &[]), by_hand)?;

    let flipped = |case| CCase { is_flipped: true, ..case };
    let by_hand = table.rows(flipped(CCase::plain("by hand, flipped", "by_hand")))?;
    compare(flipped(CCase::new("draw, flipped", "sprite", &[])), by_hand)
}

/// A table of results, with a row for each way to draw one picture at each level of optimisation.
struct CTable {
    picture: Picture,
    /// What a program costs that draws nothing, at each level.
    nothing: [Cost; 2],
}

impl CTable {
    fn new(title: &str, picture: Picture) -> Outcome<Self> {
        let folder = Path::new(FOLDER);
        crate::print_heading(&format!("{title}, in C"), "a pixel");
        write_panel(PANEL_WIDTH, PANEL_HEIGHT, folder)?;
        CCase::plain("", "nothing").write(&picture, folder)?;
        let [for_speed, for_size] = LEVELS.map(|level| machine::run_c("nothing", level, folder));
        Ok(Self { picture, nothing: [for_speed?, for_size?] })
    }

    /// Measures a case at each level.
    fn rows(&self, case: CCase<'_>) -> Outcome<[Cost; 2]> {
        let folder = Path::new(FOLDER);
        case.write(&self.picture, folder)?;
        let row = |index: usize| -> Outcome<Cost> {
            let label = format!("{}: {}", LEVELS[index], case.label);
            let cost = machine::run_c(case.program, LEVELS[index], folder)?;
            if cost.checksum != self.picture.checksum(case.is_flipped, false) {
                return Err(format!("{label} drew the wrong picture").into());
            }
            let cost = cost.beyond(self.nothing[index]);
            crate::print_row(&label, self.per_pixel(cost), cost);
            Ok(cost)
        };
        Ok([row(0)?, row(1)?])
    }

    fn per_pixel(&self, cost: Cost) -> f64 {
        f64::from(cost.instructions) / self.picture.pixels() as f64
    }
}
