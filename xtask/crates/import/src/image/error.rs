//! Defines the error that image readers return, and checks a declared size against the limits.

use std::path::Path;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits::{self, ArtTotals, OutOfMemory};
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::{Span, path_name};

/// Why an image cannot be decoded. Each cause is a clause, such as "it has no pixels".
pub(crate) enum DecodeError {
    /// The file breaks the rules of its format.
    Damaged(String),
    /// The file is valid, but uses a feature that is not supported, or that viewers disagree on.
    Unsupported {
        cause: String,
        help: &'static str,
    },
    /// The file passes one of gridsprite's limits.
    Limit(String),
    OutOfMemory,
}

impl DecodeError {
    pub fn truncated() -> Self {
        Self::Damaged("it ends too soon".to_owned())
    }

    /// Makes a diagnostic that names the file. `format_name` is the format, as in "a PNG image".
    pub fn into_diagnostic(self, path: &Path, format_name: &str) -> Diagnostic {
        let span = Span::file(path);
        let name = path_name(path);
        match self {
            Self::Damaged(cause) => {
                let message = format!("cannot read `{name}` as {format_name}: {cause}");
                Diagnostic::error(Code::Image, &span, message)
                    .help("the file may be cut short or damaged; export it again")
            }
            Self::Unsupported { cause, help } => {
                let message = format!("cannot import `{name}`: {cause}");
                Diagnostic::error(Code::Image, &span, message).help(help)
            }
            Self::Limit(cause) => {
                Diagnostic::error(Code::Limit, &span, format!("`{name}` is too large: {cause}"))
            }
            Self::OutOfMemory => limits::out_of_memory(&span),
        }
    }
}

impl From<OutOfMemory> for DecodeError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

/// Counts a file's frames and pixels, and refuses too many or none. A reader calls this before it
/// allocates anything for pixels.
pub(super) fn checked_extent(size: Size, frames: u64) -> Result<ArtTotals, DecodeError> {
    let area = (size.width as u64).saturating_mul(size.height as u64);
    let pixels = frames.saturating_mul(area);
    if pixels > limits::PIXELS {
        let most = limits::PIXELS;
        return Err(DecodeError::Limit(match frames {
            1 => format!("it is {size}, and the limit is {most} pixels"),
            _ => format!("{frames} frames of {size} pass the limit of {most} pixels"),
        }));
    }
    if frames > limits::FRAMES {
        let most = limits::FRAMES;
        return Err(DecodeError::Limit(format!("it has {frames} frames, and the limit is {most}")));
    }
    if pixels == 0 {
        return Err(DecodeError::Damaged("it has no pixels".to_owned()));
    }
    Ok(ArtTotals { sprites: 1, frames, pixels })
}
