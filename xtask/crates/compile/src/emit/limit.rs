//! Holds the files of a run's outputs to [`limits::OUTPUT_BYTES`].

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;

use super::context::OutputContext;

/// Source code spells a byte as `0xFF, `.
const SOURCE_PER_BYTE: u64 = 6;
/// The length of a frame's line in a table or an index.
const PER_FRAME: u64 = 100;
const MOST_MIB: u64 = limits::OUTPUT_BYTES >> 20;

/// A running total of bytes.
#[derive(Default)]
pub(super) struct OutputTally(u64);

impl OutputTally {
    /// Adds the files that an output writes for some bytes of data, and for some frames.
    pub fn add(
        &mut self,
        context: &OutputContext<'_>,
        bytes: u64,
        frames: u64,
    ) -> Result<(), Diagnostic> {
        let per_byte = if context.is_binary() { 1 } else { SOURCE_PER_BYTE };
        self.0 += bytes * per_byte + frames * PER_FRAME;
        let help = "compressed pixels count as they are stored, and `bin` takes a sixth of what source code does";
        self.check(context, "the outputs would take", help)
    }

    /// Adds plain bytes that are to be compressed.
    pub fn add_to_compress(
        &mut self,
        context: &OutputContext<'_>,
        bytes: u64,
    ) -> Result<(), Diagnostic> {
        self.0 += bytes;
        self.check(context, "this output would have to compress", "split it in two with `groups`")
    }

    fn check(
        &self,
        context: &OutputContext<'_>,
        subject: &str,
        help: &str,
    ) -> Result<(), Diagnostic> {
        if self.0 <= limits::OUTPUT_BYTES {
            return Ok(());
        }
        let message = format!("{subject} more than {MOST_MIB} MiB, which is the limit");
        let help = format!("{help}; baked pixels are stored again for each skin and theme");
        Err(Diagnostic::error(Code::Limit, &context.config().format.span, message).help(help))
    }
}
