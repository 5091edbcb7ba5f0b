//! Replaces a file in one step, so that a kill or a full disk leaves the old file or the new
//! one, and never part of one.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A temporary file that replaces its destination on commit, and is thrown away otherwise.
pub struct AtomicFile {
    file: NamedTempFile,
    destination: Destination,
}

enum Destination {
    Missing(PathBuf),
    /// The real file, after any symbolic links.
    File(PathBuf),
    /// A pipe or a device, such as `/dev/stdout`, which can be written but not replaced.
    Stream(File),
}

impl AtomicFile {
    /// Starts an empty replacement for the file at `path`.
    pub fn new(path: &Path) -> io::Result<Self> {
        // A rename checks only the folder's permissions, so open the file to check its own too.
        let existing = match OpenOptions::new().write(true).open(path) {
            Ok(existing) => existing,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let destination = Destination::Missing(path.to_owned());
                return Ok(Self { file: create_beside(path)?, destination });
            }
            Err(error) => return Err(error),
        };
        let metadata = existing.metadata()?;
        if !metadata.is_file() {
            let destination = Destination::Stream(existing);
            return Ok(Self { file: NamedTempFile::new()?, destination });
        }
        let real = fs::canonicalize(path)?;
        let file = create_beside(&real)?;
        file.as_file().set_permissions(metadata.permissions())?;
        Ok(Self { file, destination: Destination::File(real) })
    }

    /// Returns the temporary file, to write and to read back.
    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// Puts the temporary file in place of the destination.
    pub fn commit(self) -> io::Result<()> {
        let Self { mut file, destination } = self;
        file.as_file().sync_all()?;
        match destination {
            Destination::Missing(path) => drop(file.persist_noclobber(path)?),
            Destination::File(path) => drop(file.persist(path)?),
            Destination::Stream(mut stream) => {
                file.rewind()?;
                io::copy(&mut file, &mut stream)?;
            }
        }
        Ok(())
    }
}

/// Creates a hidden file in the folder of `path`, with the permissions of any new file.
fn create_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    tempfile::Builder::new()
        .prefix(".sim-")
        .make_in(folder, |temporary| File::create_new(temporary))
}
