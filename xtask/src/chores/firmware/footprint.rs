//! Measures how much flash and RAM a linked program takes.

use std::path::Path;
use std::{fmt, fs, io};

use elf::abi::{SHF_ALLOC, SHF_EXECINSTR, SHF_WRITE, SHT_NOBITS};
use elf::endian::LittleEndian;
use elf::{ElfBytes, ParseError};
use gridsprite_model::diagnostic::Diagnostic;

/// A program's sizes, in bytes.
#[derive(Default)]
pub(super) struct Footprint {
    /// Code, constants and initial values.
    flash: u64,
    pub statics: u64,
    /// Code that is copied to RAM, to run while flash cannot be read.
    code_in_ram: u64,
}

pub(super) fn of(elf: &Path) -> Result<Footprint, Diagnostic> {
    let unreadable = |error: io::Error| Diagnostic::io("read", elf, &error);
    let bytes = fs::read(elf).map_err(unreadable)?;
    measure(&bytes).map_err(|error| unreadable(io::Error::other(error.to_string())))
}

fn measure(bytes: &[u8]) -> Result<Footprint, ParseError> {
    let (sections, names) =
        ElfBytes::<LittleEndian>::minimal_parse(bytes)?.section_headers_with_strtab()?;
    let (names, mut footprint) = (names.unwrap_or_default(), Footprint::default());
    for section in sections.into_iter().flatten() {
        let (name, size) = (names.get(section.sh_name as usize)?, section.sh_size);
        let has = |flag: u32| section.sh_flags & u64::from(flag) != 0;
        // These only reserve addresses: the rest of RAM, or a second view of the same memory.
        if !has(SHF_ALLOC) || name == ".stack" || name.ends_with("dummy") || name.ends_with("_gap")
        {
            continue;
        }
        footprint.flash += if section.sh_type == SHT_NOBITS { 0 } else { size };
        footprint.statics += if has(SHF_WRITE) { size } else { 0 };
        footprint.code_in_ram += if has(SHF_EXECINSTR) && name != ".text" { size } else { 0 };
    }
    Ok(footprint)
}

impl fmt::Display for Footprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { flash, statics, code_in_ram } = self;
        writeln!(f, "flash {flash:>7} bytes of code and constants")?;
        writeln!(f, "RAM   {statics:>7} bytes of statics, {code_in_ram} of code, and the stack")
    }
}
