//! Reads and writes files on the computer that runs QEMU, through semihosting.

use core::ffi::CStr;
use core::fmt::Arguments;

use semihosting::fs::File;
use semihosting::io::{self, Read, Write};

pub fn fail(message: Arguments<'_>) -> ! {
    semihosting::eprintln!("{message}");
    semihosting::process::exit(1)
}

pub fn read<'a>(path: &CStr, buffer: &'a mut [u8]) -> &'a str {
    let most = buffer.len();
    let read = File::open(path).and_then(|mut file| {
        let Some(text) = buffer.get_mut(..file.metadata()?.len() as usize) else {
            fail(format_args!("{path:?} is longer than {most} bytes, which is the limit"))
        };
        file.read_exact(text)?;
        str::from_utf8(text).map_err(|_| io::ErrorKind::InvalidData.into())
    });
    read.unwrap_or_else(|error| fail(format_args!("cannot read {path:?}: {error}")))
}

/// Writes `screens.bin`. Each screen is its path, a line feed, and its pixels as little-endian
/// RGB565. The last screen, at the script's end, has an empty path.
pub struct Screens(File);

impl Screens {
    pub fn create() -> io::Result<Self> {
        File::create(c"screens.bin").map(Self)
    }

    // Out of line, so that its buffer is not part of the frame that the firmware runs on.
    #[inline(never)]
    pub fn add(&mut self, path: &str, mut pixels: impl Iterator<Item = u16>) -> io::Result<()> {
        writeln!(self.0, "{path}")?;
        for _ in 0..wires::HEIGHT {
            let row = [(); wires::WIDTH].map(|()| pixels.next().unwrap_or(0).to_le_bytes());
            self.0.write_all(row.as_flattened())?;
        }
        Ok(())
    }
}
