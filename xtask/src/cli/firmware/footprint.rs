//! How much flash and RAM a linked program takes.

use std::path::Path;
use std::{fmt, fs, io};

use object::read::elf::ElfFile32;
use object::{Endianness, Object, ObjectSection, SectionKind};

use crate::diagnostic::Diagnostic;

/// In bytes.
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
    let file = ElfFile32::<Endianness>::parse(&*bytes)
        .map_err(|error| unreadable(io::Error::other(error.to_string())))?;
    let mut footprint = Footprint::default();
    // Sections with no address, such as debug information, are not loaded.
    for section in file.sections().filter(|section| section.address() != 0) {
        let (name, size) = (section.name().unwrap_or_default(), section.size());
        // These only reserve addresses: the rest of RAM, or a second view of the same memory.
        if name == ".stack" || name.ends_with("dummy") || name.ends_with("_gap") {
            continue;
        }
        footprint.flash += section.file_range().map_or(0, |(_, stored)| stored);
        match section.kind() {
            SectionKind::Text if name != ".text" => footprint.code_in_ram += size,
            SectionKind::Data | SectionKind::UninitializedData => footprint.statics += size,
            _ => {}
        }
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
