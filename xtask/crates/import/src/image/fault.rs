//! Turns a decoder's fault into a diagnostic that names the file.

use std::io::ErrorKind;
use std::path::Path;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::source::{Span, path_name};
use image::ImageError;

use crate::kind::Kind;

/// Why a decoder gave up. Each cause is a clause, such as "it has no pixels".
pub(super) enum Fault {
    /// The file breaks the rules of its format.
    Damaged(String),
    /// The file is sound, but holds something that cannot be drawn, or that viewers disagree on.
    Unsupported {
        cause: String,
        help: &'static str,
    },
    Limit(String),
    Memory,
}

impl Fault {
    pub fn cut_short() -> Self {
        Self::Damaged("it ends too soon".to_owned())
    }

    pub fn located(self, path: &Path, kind: Kind) -> Diagnostic {
        let span = Span::file(path);
        let name = path_name(path);
        match self {
            Self::Damaged(cause) => {
                let message = format!("cannot read `{name}` as {}: {cause}", kind.name());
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
            Self::Memory => limits::no_room(&span),
        }
    }
}

impl From<OutOfMemory> for Fault {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Self::cut_short()
            }
            ImageError::Unsupported(feature) => {
                Self::Unsupported { cause: feature.to_string(), help: "export it as a PNG" }
            }
            error => Self::Damaged(error.to_string()),
        }
    }
}
