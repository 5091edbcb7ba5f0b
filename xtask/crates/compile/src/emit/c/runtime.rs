//! Gives generated C its runtime: the headers in `gridsprite-runtime`'s `c` folder.
//!
//! `gen` joins them all into one file beside the assets. That file is the same for every output,
//! so outputs can share it. `convert` writes a single file, so it pastes in the headers that it
//! needs.

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::display::Display;
use gridsprite_model::encode::decoder_needs::DecoderNeeds;
use gridsprite_model::encode::encoding::{BitOrder, PixelFormat, Scan};
use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_runtime::foreign::{arduboy, c};

use crate::config::output::{OutputConfig, is_on};
use crate::emit::context::OutputContext;
use crate::emit::headers::HeaderSet;
use crate::output_file::{C_RUNTIME, MARK, OutputFile};

/// Every header that a `c` output can use.
pub(crate) const C_HEADERS: HeaderSet =
    HeaderSet { parts: &[c::HEADERS, arduboy::HEADERS], version_macro: "GSRT_VERSION" };

/// The macro that turns on the runtime's part for an Arduboy. Other programs are spared its names.
const WITH_ARDUBOY: &str = "GSRT_WITH_ARDUBOY";

/// How the runtime draws a group's frames into a buffer of RGB565.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drawing {
    /// It does not: the program hands the pixels to a display driver.
    None,
    /// It looks up inks. `transparent` is 1 if value 0 is not drawn, and otherwise 0.
    Blit { transparent: u8 },
    /// It blends by alpha. Coverage is only alpha, and so has a `bpp` of 0.
    Blend { bpp: u8, alpha_bpp: u8 },
}

impl Drawing {
    /// RGB565 without soft alpha, which a driver takes as it is, is drawn only if `draws_plain_color`.
    pub fn of(encoded: &EncodedGroup<'_>, draws_plain_color: bool) -> Self {
        let encoding = encoded.encoding;
        match (encoding.pixel, encoding.soft_plane()) {
            (PixelFormat::Index(_), None) => {
                Self::Blit { transparent: encoded.is_zero_clear().into() }
            }
            (PixelFormat::Coverage(depth), _) if encoding.scan != Scan::Pages => {
                Self::Blend { bpp: 0, alpha_bpp: depth.bits() }
            }
            (PixelFormat::Index(_) | PixelFormat::Color(Display::RGB565), Some(alpha)) => {
                Self::Blend { bpp: encoding.bits(), alpha_bpp: alpha.bits() }
            }
            (PixelFormat::Color(Display::RGB565), None) if draws_plain_color => {
                Self::Blend { bpp: 16, alpha_bpp: 1 }
            }
            _ => Self::None,
        }
    }
}

/// Spells an output's `gsrt_options` as a C expression.
pub(super) fn options(config: &OutputConfig, groups: &[EncodedGroup<'_>]) -> String {
    let has_scan = |scan: Scan| groups.iter().any(|group| group.encoding.scan == scan);
    let needs: DecoderNeeds = groups.iter().map(EncodedGroup::needs).sum();
    let flags = [
        ("GSRT_PROGMEM", config.is_progmem()),
        ("GSRT_LSB_FIRST", has_scan(Scan::Rows(BitOrder::Lsb))),
        ("GSRT_PAGES", has_scan(Scan::Pages)),
        ("GSRT_SWAPPED", is_on(&config.swap_bytes)),
        ("GSRT_RLE", needs.rle),
        ("GSRT_LZ", needs.lz),
        ("GSRT_CONTEXT_COLORS", needs.context_colors),
        (&format!("GSRT_CONTEXT({})", needs.context_row), needs.has_context()),
    ];
    let set: Vec<&str> =
        flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).collect();
    if set.is_empty() { "0".to_owned() } else { format!("({})", set.join(" | ")) }
}

/// Returns the text by which a generated header gets these headers of the runtime, or `None` if it
/// needs none.
pub(super) fn import(context: &OutputContext<'_>, headers: &[&str]) -> Option<String> {
    if headers.is_empty() {
        return None;
    }
    if !context.writes_support_files() {
        return Some(C_HEADERS.pasted(headers));
    }
    let mut text = C_HEADERS.version_check();
    if arduboy::HEADERS.iter().any(|(name, _)| headers.contains(name)) {
        text += &format!("#define {WITH_ARDUBOY}\n");
    }
    Some(format!("{text}\n#include \"{C_RUNTIME}\""))
}

/// Builds the file that holds the whole runtime.
pub(super) fn file() -> Result<OutputFile, Diagnostic> {
    // Several manifests may write this file to one folder, so it names no project's own command.
    let banner = MARK.join("gridsprite gen");
    let version = C_HEADERS.version_check();
    let [common, for_arduboy] = [c::HEADERS, arduboy::HEADERS].map(|part| {
        Vec::from_iter(part.iter().map(|(_, text)| C_HEADERS.without_includes(text))).join("\n\n")
    });
    let text = format!(
        "// {banner}\n\n{version}\n{common}\n\n#ifdef {WITH_ARDUBOY}\n\n{for_arduboy}\n\n#endif"
    );
    OutputFile::text(C_RUNTIME, &text)
}
