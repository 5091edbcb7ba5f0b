//! Runs `firmware`, which builds the game for a board. It only runs cargo, and links none of the
//! game itself.

mod emulator;
mod footprint;

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::ValueEnum;
use gridsprite_compile::pipeline;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::name::Name;
use gridsprite_model::source::path_name;

use super::toolchain::{self, RISCV, XTENSA, run};
use crate::cli::context::Context;
use crate::generate::{Mode, generate};

/// The cargo profile, which `.cargo/config.toml` defines.
const PROFILE: &str = "firmware";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Board {
    /// The Cheap Yellow Display with one USB port, and an ILI9341
    Cyd,
    /// The Cheap Yellow Display with two USB ports, and an ST7789
    CydSt7789,
    /// An ESP32-C3 wired to an ILI9341 and XPT2046 module
    C3,
    /// QEMU's virt machine, with the C3's instruction set
    Emulator,
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    board: Board,
    /// One of the generated themes [default: the default palette's]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// Leave the computer opponent out
    #[arg(long)]
    no_opponent: bool,
    /// Leave the synthesiser out
    #[arg(long)]
    no_sound: bool,
    /// Leave capture debris out
    #[arg(long)]
    no_particles: bool,
    /// Leave capture shake out
    #[arg(long)]
    no_shake: bool,
    #[command(flatten, next_help_heading = "For a board")]
    hardware: HardwareFlags,
    #[command(flatten, next_help_heading = "For the emulator")]
    emulation: emulator::Arguments,
}

#[derive(clap::Args, Default, PartialEq, Eq)]
struct HardwareFlags {
    /// Flash it with espflash, and show its serial output
    #[arg(long)]
    flash: bool,
    /// For a unit that shows red as blue
    #[arg(long)]
    swap_red_blue: bool,
    /// For a unit that shows negatives
    #[arg(long)]
    invert: bool,
    /// For a unit that shows a mirror image
    #[arg(long)]
    mirror: bool,
    /// For a CYD whose ESP32 is older than revision 3.0
    #[arg(long)]
    old_chip: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        if let Some(message) = self.flags_of_other_boards() {
            return context.wrong_usage("BOARD", message);
        }
        let manifest = context.manifest()?;
        generate(&context.disk, &manifest, Mode::Check, &mut context.diagnostics)?;
        let theme = self.theme(&manifest, context)?;
        let script = context.diagnostics.ok(self.emulation.script())?;

        let elf = context.diagnostics.ok(self.build(manifest.parent()?, &theme))?;
        let footprint = context.diagnostics.ok(footprint::of(&elf))?;
        context.shell.status("Built", &format!("{} ({theme})", path_name(&elf)));
        if let Some(script) = script {
            let guard = context.guard(Path::new("."));
            let report = context.diagnostics.ok(self.emulation.run(
                &elf,
                &script,
                footprint.statics,
                guard,
            ))?;
            context.shell.print(&report);
        } else {
            context.shell.summary(&footprint.to_string());
        }
        if self.hardware.flash {
            context.shell.flush(&std::mem::take(&mut context.diagnostics));
            let mut espflash = Command::new("espflash");
            context.diagnostics.ok(run(
                espflash.args(["flash", "--monitor"]).arg(elf),
                "cargo install espflash --locked",
            ))?;
        }
        Some(())
    }

    /// Returns an error message if a flag is for another kind of board.
    fn flags_of_other_boards(&self) -> Option<&'static str> {
        match self.board {
            Board::C3 | Board::Emulator if self.hardware.old_chip => {
                Some("--old-chip is for a CYD")
            }
            Board::Emulator if self.hardware != HardwareFlags::default() => {
                Some("--flash, --swap-red-blue, --invert and --mirror are for real boards")
            }
            Board::Cyd | Board::CydSt7789 | Board::C3 if self.emulation.is_asked_for() => {
                Some("--script, --screenshot and --fen are for the board `emulator`")
            }
            _ => None,
        }
    }

    /// Returns the chosen theme's name, as the generated code spells it.
    fn theme(&self, manifest: &Path, context: &mut Context) -> Option<String> {
        let project = pipeline::open(&context.disk, manifest, &(), &mut context.diagnostics)?;
        let name = match &self.theme {
            Some(name) => Name::argument("--theme", name),
            None => project.default_palette.as_ref()?.name.clone(),
        };
        let found = name.find("theme", project.themes.iter().map(|theme| &theme.name));
        Some(project.themes[context.diagnostics.ok(found)?].name.value.clone())
    }

    fn build(&self, root: &Path, theme: &str) -> Result<PathBuf, Diagnostic> {
        let (folder, target, board) = match self.board {
            Board::Cyd => ("esp32", XTENSA, "cyd"),
            Board::CydSt7789 => ("esp32", XTENSA, "cyd-st7789"),
            Board::C3 => ("esp32", RISCV, "c3"),
            Board::Emulator => ("emulator", RISCV, ""),
        };
        let features = [
            (board, true),
            ("opponent", !self.no_opponent),
            ("sound", !self.no_sound),
            ("particles", !self.no_particles),
            ("shake", !self.no_shake),
            ("swap-red-blue", self.hardware.swap_red_blue),
            ("invert", self.hardware.invert),
            ("mirror", self.hardware.mirror),
        ];
        let features: Vec<&str> =
            features.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| *name).collect();
        let output =
            std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root.join("target"), PathBuf::from);
        let absolute = std::path::absolute(&output)
            .map_err(|error| Diagnostic::io("find", &output, &error))?;

        let mut cargo =
            if target == XTENSA { toolchain::espressif() } else { toolchain::upstream(target) }?;
        cargo.current_dir(root.join("firmware").join(folder)).env("CHESS_THEME", theme);
        if self.hardware.old_chip {
            cargo.env("ESP_HAL_CONFIG_MIN_CHIP_REVISION", "0");
        }
        cargo
            .args(["--locked", "--profile", PROFILE, "--target", target, "--target-dir"])
            .arg(absolute);
        run(
            cargo.args(["--no-default-features", "--features", &features.join(",")]),
            "rustup default stable",
        )?;
        Ok(output.join(target).join(PROFILE).join(format!("chess-{folder}")))
    }
}
