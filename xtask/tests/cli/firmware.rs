//! Tests what `cargo xtask firmware` refuses before it builds anything.

use std::process::Command;

use crate::project::{Project, Run, repository};

fn firmware(project: &Project, arguments: &str) -> Run {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["xtask", "firmware"]).args(arguments.split(' ')).current_dir(repository());
    Run::of(cargo.arg("--manifest").arg(project.path("assets.toml")))
}

#[test]
fn stale_assets_unknown_themes_and_misplaced_flags() {
    let project = Project::small();
    firmware(&project, "c3").exits(1).says("error[stale]");
    project.run("gen").exits(0);
    firmware(&project, "cyd --theme Day+Night").exits(1).says("unknown theme").says("Day, Night");
    firmware(&project, "emulator --script missing.txt").exits(1).says("cannot read `missing.txt`");
    firmware(&project, "emulator --flash").exits(2);
    firmware(&project, "c3 --screenshot a.png").exits(2);
}

#[test]
fn the_installed_command_has_no_chores() {
    Project::small().run("firmware c3").exits(2);
}
