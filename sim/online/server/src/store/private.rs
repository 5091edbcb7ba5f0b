//! Keeps the database from other users, since its records hold the seats' tokens.
//!
//! On Windows, files take the access rights of their folder.

use std::fs::{DirBuilder, OpenOptions};
use std::io;
use std::path::Path;

use anyhow::Result;

/// Makes the folder, if it is missing, for its owner alone.
pub(super) fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Makes the file, if it is missing, for its owner alone. SQLite would let everyone read it, and
/// gives each journal the permissions of its database.
pub(super) fn create_file(path: &Path) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}

/// Takes other users' permissions from a database and from the journals beside it.
#[cfg(unix)]
pub(super) fn restrict_database(path: &Path) -> Result<()> {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    use anyhow::Context;

    // SQLite follows a link, and keeps the journals beside the real file.
    let database = fs::canonicalize(path)?;
    for suffix in ["", "-wal", "-shm", "-journal"] {
        let mut file = database.clone();
        file.as_mut_os_string().push(suffix);
        if fs::metadata(&file).is_ok_and(|found| found.permissions().mode() & 0o077 != 0) {
            fs::set_permissions(&file, Permissions::from_mode(0o600))
                .with_context(|| format!("cannot keep other users out of `{}`", file.display()))?;
        }
    }
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn restrict_database(_path: &Path) -> Result<()> {
    Ok(())
}
