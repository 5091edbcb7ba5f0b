//! Times `adopt` on this repository, which has more roles and rules than most projects.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::goal::{Goal, report};
use crate::measure::once;
use crate::{GRIDSPRITE, Outcome, PACKAGE, workloads};

pub fn run(folder: &Path) -> Outcome<()> {
    println!("adopt --nudge into this repository, the slowest of five random palettes");
    let mut rng = fastrand::Rng::with_seed(1);
    for count in [4, 16, 64] {
        let mut slowest: f64 = 0.0;
        for round in 0..5 {
            let project = folder.join(format!("{count}-{round}"));
            workloads::copy_of(&Path::new(PACKAGE).join(".."), &project)?;
            let colors: String =
                (0..count).map(|_| format!("{:06X}\n", rng.u32(..1 << 24))).collect();
            fs::write(project.join("new.hex"), colors)?;
            let arguments = ["adopt", "new.hex", "--nudge"];
            slowest = slowest
                .max(once(Command::new(GRIDSPRITE).current_dir(project).args(arguments))?.ms);
        }
        report(&format!("{count} colours"), slowest, "ms", Goal::AtMost(2000.0));
    }
    Ok(())
}
