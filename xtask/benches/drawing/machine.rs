//! Builds a program of `firmware/benchmark`, runs it on an emulated RV32IMC, and returns what it
//! costs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use elf::ElfBytes;
use elf::abi::{SHF_ALLOC, SHT_NOBITS};
use elf::endian::LittleEndian;

use crate::Outcome;

const TARGET: &str = "riscv32imc-unknown-none-elf";
const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../firmware/benchmark");
const BUILT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/drawing-target");
const MACHINE: &str =
    "-M virt -bios none -display none -serial none -monitor none -semihosting -icount shift=0";
const GCC: &str = "riscv64-unknown-elf-gcc";
const C_FLAGS: &str = "-march=rv32imc -misa-spec=2.2 -mabi=ilp32 -std=c99 -Wall -Wextra -Werror \
    -ffreestanding -nostdlib -ffunction-sections -fdata-sections -Tmachine.ld \
    -Wl,--gc-sections,--no-warn-rwx-segments";

#[derive(Clone, Copy)]
pub struct Cost {
    pub instructions: u32,
    pub calls: u32,
    pub flash: u32,
    pub stack: u32,
    pub checksum: u32,
}

impl Cost {
    /// Subtracts the flash and stack of a program that draws nothing.
    pub fn beyond(self, nothing: Self) -> Self {
        Self { flash: self.flash - nothing.flash, stack: self.stack - nothing.stack, ..self }
    }
}

/// Builds and runs one of the Rust programs.
pub fn run(program: &str, picture: &Path) -> Outcome<Cost> {
    cargo("build", &["--bin", program], picture)?;
    emulate(program, &Path::new(BUILT).join(TARGET).join("firmware").join(program))
}

/// Builds one of the C programs at a level of optimisation, such as `-O2`, and runs it.
pub fn run_c(program: &str, level: &str, picture: &Path) -> Outcome<Cost> {
    let elf = picture.join("c_program.elf");
    let mut gcc = Command::new(GCC);
    gcc.current_dir(Path::new(CRATE).join("c")).args(C_FLAGS.split_whitespace()).arg(level);
    gcc.arg("-I").arg(picture).arg("-o").arg(&elf);
    gcc.args(["machine.c", &format!("{program}.c"), "-lgcc"]);
    if !gcc.status().map_err(|error| format!("cannot start {GCC}: {error}"))?.success() {
        return Err(format!("cannot compile {program}.c").into());
    }
    emulate(program, &elf)
}

fn emulate(program: &str, elf: &Path) -> Outcome<Cost> {
    let mut qemu = Command::new("qemu-system-riscv32");
    qemu.args(MACHINE.split(' ')).arg("-kernel").arg(elf).stdin(Stdio::null());
    let output = qemu.output().map_err(|error| format!("cannot start QEMU: {error}"))?;
    let printed = String::from_utf8(output.stdout)?;
    let figures: Vec<u32> = printed.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let [instructions, calls, stack, checksum] = figures[..] else {
        return Err(
            format!("`{program}` stopped: {}", String::from_utf8_lossy(&output.stderr)).into()
        );
    };
    Ok(Cost { instructions, calls, flash: flash(elf)?, stack, checksum })
}

/// The programs compile only with a picture's files, so they are linted from here.
pub fn lint(picture: &Path) -> Outcome<()> {
    cargo("clippy", &["--", "-D", "warnings"], picture)
}

fn cargo(command: &str, arguments: &[&str], picture: &Path) -> Outcome<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(CRATE).env("PICTURE", picture).env("CARGO_TARGET_DIR", BUILT);
    cargo.args([command, "--quiet", "--locked", "--profile", "firmware", "--target", TARGET]);
    // A toolchain that lacks the target can still build `core` for it, if this is set.
    if env::var_os("RUSTC_BOOTSTRAP").is_some() {
        cargo.arg("-Zbuild-std=core");
    }
    if cargo.args(arguments).status()?.success() {
        Ok(())
    } else {
        Err(format!("`cargo {command}` failed").into())
    }
}

/// Returns the bytes of a program's code, constants and initial values.
fn flash(elf: &Path) -> Outcome<u32> {
    let bytes = fs::read(elf)?;
    let file =
        ElfBytes::<LittleEndian>::minimal_parse(&bytes).map_err(|error| error.to_string())?;
    let sections = file.section_headers().ok_or("no sections")?.into_iter();
    let stored = sections.filter(|section| {
        section.sh_flags as u32 & SHF_ALLOC != 0 && section.sh_type != SHT_NOBITS
    });
    Ok(stored.map(|section| section.sh_size as u32).sum())
}
