//! Runs `script`, which prints the file that runs `gen` from another build system.

use super::context::Context;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Which build it is for
    build: Build,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Build {
    /// A function for CMake, and so for ESP-IDF, Zephyr and the Pico SDK
    Cmake,
    /// An extra script for PlatformIO
    Platformio,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        context.shell.print(match self.build {
            Build::Cmake => include_str!("../../templates/builds/gridsprite.cmake"),
            Build::Platformio => include_str!("../../templates/builds/gridsprite.py"),
        });
        Some(())
    }
}
