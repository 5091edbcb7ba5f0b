//! Saves screenshots and sound without destroying anyone's file.
//!
//! Each file ends with a seal: a note that names this program, and has the CRC-32 of all the bytes
//! before it. A file whose seal is right was written here and has not been edited, so it may be
//! replaced.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::atomic_file::AtomicFile;

/// The chunk that ends every PNG: no data, its type and its CRC.
const PNG_END: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";

/// A kind of file that the simulator writes.
#[derive(Clone, Copy)]
pub enum Format {
    /// A screenshot.
    Png,
    /// Sound.
    Wav,
}

/// Which files may be replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overwrite {
    /// Only a file that is empty, or that the simulator wrote and nobody has changed.
    OnlyOurs,
    /// Any file.
    Anything,
}

impl Overwrite {
    /// Fails if a file that must be kept is at `path`.
    pub fn check(self, path: &Path, format: Format) -> Result<()> {
        let has_content = path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        if self == Self::Anything || !has_content {
            return Ok(());
        }
        let name = path.display();
        let is_ours = File::open(path).and_then(|mut file| format.is_sealed(&mut file));
        ensure!(
            is_ours.with_context(|| format!("cannot read `{name}`"))?,
            "`{name}` is in the way: the simulator did not write it, or it has been edited since; \
             name another file, or replace it with --force"
        );
        Ok(())
    }
}

/// Seals the file that `write` makes, and puts it at `path` if `overwrite` allows that.
pub(crate) fn save(
    path: &Path,
    format: Format,
    overwrite: Overwrite,
    write: impl FnOnce(&mut File) -> Result<()>,
) -> Result<()> {
    let cannot_write = || format!("cannot write `{}`", path.display());
    let mut replacement = AtomicFile::new(path).with_context(cannot_write)?;
    write(replacement.file()).with_context(cannot_write)?;
    format.seal(replacement.file()).with_context(cannot_write)?;
    overwrite.check(path, format)?;
    replacement.commit().with_context(cannot_write)
}

impl Format {
    /// Adds the seal to a whole file of this format.
    fn seal(self, file: &mut File) -> io::Result<()> {
        let mut length = file.metadata()?.len();
        match self {
            // The seal brings its own end chunk.
            Self::Png => length -= PNG_END.len() as u64,
            // The RIFF header counts all the bytes after its first eight.
            Self::Wav => {
                let size = length - 8 + self.ending(0).len() as u64;
                file.seek(SeekFrom::Start(4))?;
                file.write_all(&u32::try_from(size).map_err(io::Error::other)?.to_le_bytes())?;
            }
        }
        let checksum = checksum(file, length)?;
        file.write_all(&self.ending(checksum))
    }

    fn is_sealed(self, file: &mut File) -> io::Result<bool> {
        let mut ending = self.ending(0);
        let Some(length) = file.metadata()?.len().checked_sub(ending.len() as u64) else {
            return Ok(false);
        };
        let checksum = checksum(file, length)?;
        file.read_exact(&mut ending)?;
        Ok(ending == self.ending(checksum))
    }

    /// Makes a file's last bytes, which hold the seal where the format names the software.
    fn ending(self, checksum: u32) -> Vec<u8> {
        let seal = format!("gridsprite sim {checksum:08x}");
        match self {
            Self::Png => {
                let chunk = format!("tEXtSoftware\0{seal}").into_bytes();
                let size = (chunk.len() as u32 - 4).to_be_bytes();
                let crc = crc32fast::hash(&chunk).to_be_bytes();
                [&size, &chunk[..], &crc, PNG_END].concat()
            }
            Self::Wav => {
                // With its closing zero the text has an even length, so no chunk needs padding.
                let software = riff_chunk(b"ISFT", format!("{seal}\0").as_bytes());
                riff_chunk(b"LIST", &[b"INFO", &software[..]].concat())
            }
        }
    }
}

fn riff_chunk(id: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [id, &(data.len() as u32).to_le_bytes(), data].concat()
}

/// Computes the CRC-32 of a file's first `length` bytes, and leaves its position after them.
fn checksum(file: &mut File, length: u64) -> io::Result<u32> {
    file.rewind()?;
    let mut reader = BufReader::new(file.take(length));
    let mut hasher = crc32fast::Hasher::new();
    loop {
        let bytes = reader.fill_buf()?;
        if bytes.is_empty() {
            return Ok(hasher.finalize());
        }
        hasher.update(bytes);
        let count = bytes.len();
        reader.consume(count);
    }
}
