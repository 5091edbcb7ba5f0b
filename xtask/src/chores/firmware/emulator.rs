//! Runs the emulator's program under QEMU, and turns its screens into pictures.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::Source;
use gridsprite_model::{limits, text};
use gridsprite_review::render::canvas::Canvas;

use crate::chores::toolchain::{not_started, tool_error};
use crate::disk;
use crate::write::guard::Guard;
use crate::write::named;

const SCREEN: Size = Size::new(240, 320);
const MACHINE: &str =
    "-M virt -bios none -display none -serial none -monitor none -semihosting -icount shift=0";

#[derive(clap::Args)]
#[group(id = "emulation")]
pub(super) struct Arguments {
    /// Play this simulator script, and print what was measured as JSON; `-` is standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Save the screen at the end
    #[arg(long, value_name = "OUT.png")]
    screenshot: Option<PathBuf>,
    /// The first position
    #[arg(long)]
    fen: Option<String>,
    /// Overwrite pictures that gridsprite did not write, or that have been edited since
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn is_asked_for(&self) -> bool {
        self.script.is_some() || self.screenshot.is_some() || self.fen.is_some()
    }

    /// Reads the script to play. Returns `None` if the program is only to be built.
    pub fn script(&self) -> Result<Option<Arc<Source>>, Diagnostic> {
        match &self.script {
            Some(path) if path == Path::new("-") => read_standard_input().map(Some),
            Some(path) => text::decode(path, &disk::read(path)?).map(Some),
            None => Ok(self.is_asked_for().then(|| Source::new("--script", ""))),
        }
    }

    /// Runs the program, and returns its JSON report with the size of its statics added.
    pub fn run(
        &self,
        elf: &Path,
        script: &Arc<Source>,
        statics: u64,
        guard: Guard<'_>,
    ) -> Result<String, Diagnostic> {
        let failed = |error: io::Error| Diagnostic::io("run", elf, &error);
        let folder = tempfile::tempdir().map_err(failed)?;
        fs::write(folder.path().join("script.txt"), &script.text).map_err(failed)?;
        fs::write(folder.path().join("fen.txt"), self.fen.as_deref().unwrap_or_default())
            .map_err(failed)?;

        let mut qemu = Command::new("qemu-system-riscv32");
        qemu.args(MACHINE.split(' ')).arg("-kernel").arg(elf.canonicalize().map_err(failed)?);
        let output = qemu.current_dir(folder.path()).stdin(Stdio::null()).output();
        let output =
            output.map_err(|error| not_started(&qemu, &error, "apt install qemu-system-misc"))?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(script_error(said.trim(), script)
                .unwrap_or_else(|| tool_error(&qemu, format_args!("stopped: {}", said.trim()))));
        }
        let screens = fs::read(folder.path().join("screens.bin")).map_err(failed)?;
        let script_file = Vec::from_iter(self.script.clone());
        self.save_screens(
            &screens,
            &guard.reading(move || script_file.clone()).forced(self.force),
        )?;
        let report = String::from_utf8_lossy(&output.stdout);
        Ok(format!(
            "{},\"static_bytes\":{statics}}}\n",
            report.trim_end().strip_suffix('}').unwrap_or_default()
        ))
    }

    /// Saves the screens that the program wrote. Each is a path, a line feed and little-endian
    /// RGB565 pixels. The last has an empty path, and goes to `--screenshot`.
    fn save_screens(&self, mut screens: &[u8], guard: &Guard<'_>) -> Result<(), Diagnostic> {
        let length = 2 * (SCREEN.width * SCREEN.height) as usize;
        while let Some(end) = screens.iter().position(|byte| *byte == b'\n') {
            let named = PathBuf::from(String::from_utf8_lossy(&screens[..end]).into_owned());
            let pixels;
            (pixels, screens) = screens[end + 1..].split_at(length);
            if let Some(path) = if end == 0 { self.screenshot.as_ref() } else { Some(&named) } {
                named::write(guard, path, &png(pixels))?;
            }
        }
        Ok(())
    }
}

fn read_standard_input() -> Result<Arc<Source>, Diagnostic> {
    let path = Path::new("<stdin>");
    let mut bytes = Vec::new();
    let read = io::stdin().take(limits::FILE_BYTES).read_to_end(&mut bytes);
    read.map_err(|error| Diagnostic::io("read", path, &error))?;
    text::decode(path, &bytes)
}

/// Points at the script's line, if that is what the program complained of.
fn script_error(said: &str, script: &Arc<Source>) -> Option<Diagnostic> {
    let (line, cause) = said.strip_prefix("line ")?.split_once(" of the script: ")?;
    let text = script.text.lines().nth(line.parse::<usize>().ok()?.checked_sub(1)?)?;
    Some(Diagnostic::error(Code::Syntax, &script.span_of(text), cause))
}

fn png(pixels: &[u8]) -> Vec<u8> {
    let colors = pixels
        .as_chunks()
        .0
        .iter()
        .map(|pair| Rgb888::from(Rgb::from_rgb565(u16::from_le_bytes(*pair))));
    let encoded = Canvas::new(SCREEN).and_then(|mut canvas| {
        let Ok(()) = canvas.fill_contiguous(&canvas.bounding_box(), colors);
        canvas.to_png(1)
    });
    encoded.expect("one screen is far below the limit")
}
