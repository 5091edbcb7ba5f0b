//! Reads a file's bytes or text, within the limit on its size.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Source, Span, Spanned, path_name};
use gridsprite_model::{limits, text};

pub fn read_text(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    text::decode(path, &read_bytes(path)?)
}

pub fn read_standard_input() -> Result<Arc<Source>, Diagnostic> {
    let path = Path::new("<stdin>");
    let mut bytes = Vec::new();
    let read = io::stdin().take(limits::FILE_BYTES).read_to_end(&mut bytes);
    read.map_err(|error| Diagnostic::io("read", path, &error))?;
    text::decode(path, &bytes)
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error: io::Error| Diagnostic::io("read", path, &error);
    let metadata = fs::metadata(path).map_err(unreadable)?;
    // A pipe or a device could block, or never end.
    if !metadata.is_file() {
        return Err(unreadable(io::Error::other("it is not a regular file")));
    }
    let size = metadata.len();
    if size > limits::FILE_BYTES {
        let most = limits::FILE_BYTES >> 20;
        let message = format!("the file has {size} bytes, and the limit is {most} MiB");
        return Err(Diagnostic::error(Code::Limit, &Span::file(path), message));
    }
    // Text is copied as it is decoded, and a grid becomes as many pixels.
    if !limits::has_room(4 * size) {
        return Err(limits::no_room(&Span::file(path)));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    let file = fs::File::open(path).map_err(unreadable)?;
    file.take(size).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// The bytes of a file that another names. `what` it is to that one, such as "tileset".
pub(super) fn read_named(path: &Spanned<PathBuf>, what: &str) -> Result<Vec<u8>, Diagnostic> {
    if !path.exists() {
        let message = format!("the {what} `{}` is not there", path_name(path));
        return Err(Diagnostic::error(Code::Missing, &path.span, message)
            .help("its path counts from the folder of the file that names it"));
    }
    read_bytes(path).map_err(|error| error.at(&path.span))
}

/// With links and `..` resolved. The empty path stands for the working directory.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    Path::new(".").join(path).canonicalize()
}

/// Whether an editor or a file manager left this, so that no folder scan or pattern picks it up.
pub fn is_clutter(path: &Path) -> bool {
    const OF_FILE_MANAGERS: [&str; 4] = ["desktop.ini", "thumbs.db", "ehthumbs.db", "icon\r"];
    const BACKUP_ENDINGS: [&str; 4] = ["~", ".bak", ".orig", ".swp"];
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // `~.txt` and `..txt` are a font's tilde and full stop.
    let is_one_character = path.file_stem().is_some_and(|stem| stem.len() == 1);
    (name.starts_with(['.', '~']) && !is_one_character)
        || (name.starts_with('#') && name.ends_with('#'))
        || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || OF_FILE_MANAGERS.iter().any(|known| name.eq_ignore_ascii_case(known))
}
