//! Reads the glyphs of font files, with a module for each format.

pub mod bdf;
pub mod bmfont;
pub mod charset;
pub mod ink;
mod number;
#[cfg(feature = "outline-fonts")]
pub mod opentype;
pub mod pcf;
mod xlfd;

use std::io::Read;
use std::path::Path;

use flate2::read::MultiGzDecoder;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::source::{Span, path_name};

use self::charset::Charset;
use super::kind::extension;

const PCF_SIGNATURE: &[u8] = b"\x01fcp";

/// The kinds of file that are fonts and nothing else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FontKind {
    /// TrueType, OpenType or WOFF, with outlines, bitmaps or both.
    OpenType,
    Bdf,
    Pcf,
    BmFont,
}

/// Says which glyphs of a BDF, a PCF or a BMFont to keep.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub is_wanted: &'a dyn Fn(char) -> bool,
    /// Overrides the character set that the file names.
    pub charset: Option<Charset>,
}

impl FontKind {
    /// Goes by the extension, which `.gz` may follow.
    pub fn promised_by(path: &Path) -> Option<Self> {
        match extension(without_gz(path)).as_str() {
            "ttf" | "otf" | "otb" | "ttc" | "otc" | "woff" | "woff2" => Some(Self::OpenType),
            "bdf" => Some(Self::Bdf),
            "pcf" => Some(Self::Pcf),
            "fnt" => Some(Self::BmFont),
            _ => None,
        }
    }

    /// Goes by the first bytes, for a file whose name says nothing.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"STARTFONT") {
            Some(Self::Bdf)
        } else if bytes.starts_with(PCF_SIGNATURE) {
            Some(Self::Pcf)
        } else {
            None
        }
    }
}

/// Returns the name that a file would have if it were unzipped, without its folder.
pub fn without_gz(path: &Path) -> &Path {
    let name = if extension(path) == "gz" { path.file_stem() } else { path.file_name() };
    Path::new(name.unwrap_or_default())
}

/// Unzips a gzipped file, as X11's fonts usually are. Returns any other file as it is.
pub fn gunzip(path: &Path, bytes: Vec<u8>) -> Result<Vec<u8>, Diagnostic> {
    if !bytes.starts_with(b"\x1F\x8B") {
        return Ok(bytes);
    }
    let mut unzipped: Vec<u8> = Vec::new();
    let mut decoder = MultiGzDecoder::new(&bytes[..]).take(limits::FILE_BYTES + 1);
    if let Err(cause) = decoder.read_to_end(&mut unzipped) {
        return Err(unreadable(path, format!("its gzip data is damaged ({cause})")));
    }
    if unzipped.len() as u64 > limits::FILE_BYTES {
        return Err(unpacks_too_far(path));
    }
    Ok(unzipped)
}

fn unpacks_too_far(path: &Path) -> Diagnostic {
    let message =
        format!("the font unpacks to over {} MiB, which is the limit", limits::FILE_BYTES >> 20);
    Diagnostic::error(Code::Limit, &Span::file(path), message)
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    let message = format!("cannot read `{}` as a font: {cause}", path_name(path));
    Diagnostic::error(Code::Font, &Span::file(path), message)
}
