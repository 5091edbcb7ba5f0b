//! Writes an encoded sprite's images, as descriptors in C or as files.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::frame::EncodedFrame;
use gridsprite_model::encode::group::EncodedSprite;
use gridsprite_model::pixmap::Size;

use super::color_format::ColorFormat;
use crate::config::output::LvglVersion;
use crate::emit::context::OutputContext;
use crate::emit::listing::{Listing, inline};
use crate::emit::scope::{Scope, Stem};
use crate::emit::target::POINTER_BYTES;
use crate::output_file::OutputFile;

const PALETTE_BYTES_PER_LINE: usize = 16;
/// LVGL calls an image's array of bytes its map, and reads it as words.
const MAP_ALIGNMENT: usize = 4;
const HEADER_MAGIC: u8 = 0x19;
const FLAG_COMPRESSED: u16 = 0x08;

/// One colouring of a sprite, with an image for each frame.
pub(super) struct LvglSprite<'a> {
    pub group: &'a SpriteGroup,
    pub version: &'a EncodedSprite<'a>,
    pub images: Vec<LvglImage<'a>>,
    pub animation: Option<LvglAnimation>,
}

pub(super) struct LvglAnimation {
    /// The name of the array that points to each frame.
    pub frames: String,
    /// The name of the array that says how long each frame shows. Its items are `ms`.
    pub lengths: String,
    pub ms: String,
    /// The name and the value of the macro for the whole animation's length.
    pub duration: (String, u64),
}

pub(super) struct LvglImage<'a> {
    pub identifier: String,
    pub frame: &'a EncodedFrame,
    pub encoding: Encoding,
    pub format: ColorFormat,
}

/// Measures the descriptors of all the versions of a sprite or, for `.bin` files, their headers.
pub(super) fn table_bytes(context: &OutputContext<'_>, versions: &[EncodedSprite<'_>]) -> usize {
    // Besides its header, a descriptor has the data's size and a pointer to it. LVGL 9 keeps two
    // more pointers in reserve, and before 9.3 one.
    let (header, rest) = match context.config().lvgl_version() {
        LvglVersion::Eight => (4, 4 + POINTER_BYTES),
        LvglVersion::Nine => (12, 4 + 3 * POINTER_BYTES),
    };
    let frames = versions.iter().flat_map(|version| &version.frames);
    if context.is_binary() {
        return header * frames.count();
    }
    // An animation has a pointer and a 16-bit length for each frame.
    let is_animated = versions[0].frames.len() > 1;
    let animation = if is_animated { POINTER_BYTES + size_of::<u16>() } else { 0 };
    let per_frame = header + rest + animation;
    let padding = |length: usize| length.next_multiple_of(MAP_ALIGNMENT) - length;
    frames.map(|frame| per_frame + padding(frame.data.bytes.len())).sum()
}

impl<'a> LvglSprite<'a> {
    pub fn new(
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        version: &'a EncodedSprite<'a>,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let stem: &Stem<'a> =
            &context.sprite_stem(group, version.sprite).coloring(&version.recipe.coloring);
        let encoding = version.recipe.encoding;
        let frames = version.frames.len();
        let mut images: Vec<LvglImage<'a>> = Vec::new();
        for (index, frame) in version.frames.iter().enumerate() {
            images.push(LvglImage {
                identifier: scope.lower(&stem.frame(index, frames), ""),
                frame: &frame.data,
                encoding,
                format: ColorFormat::of(&frame.data, encoding, context.config().lvgl_version()),
            });
        }
        let animation = (frames > 1).then(|| LvglAnimation {
            frames: scope.lower(stem, "frames"),
            lengths: scope.lower(stem, "ms"),
            ms: inline(version.sprite.frame_ms()),
            duration: (scope.upper(stem, "duration_ms"), version.sprite.duration_ms()),
        });
        Self { group, version, images, animation }
    }
}

impl LvglImage<'_> {
    pub fn stride(&self) -> usize {
        self.encoding.stride(self.frame.size.width)
    }

    /// Lists the image's palette, pixels and alpha, in the order in which LVGL reads them.
    pub fn parts(&self) -> [Listing<'_>; 3] {
        [
            Listing::bytes(self.frame.palette(), PALETTE_BYTES_PER_LINE),
            Listing::pixels(self.frame, self.encoding),
            Listing::alpha(self.frame, self.encoding),
        ]
    }

    /// Writes the image as one of LVGL's `.bin` files.
    pub fn file(&self, version: LvglVersion) -> OutputFile {
        let mut bytes = self.header(version);
        bytes.extend(&self.frame.bytes);
        OutputFile::binary(format!("{}.bin", self.identifier), bytes)
    }

    fn header(&self, version: LvglVersion) -> Vec<u8> {
        let Size { width, height } = self.frame.size;
        let format = self.format.number;
        match version {
            LvglVersion::Eight => {
                let fields = u32::from(format) | (width as u32) << 10 | (height as u32) << 21;
                fields.to_le_bytes().into()
            }
            LvglVersion::Nine => {
                let flags = if self.frame.compressed.is_some() { FLAG_COMPRESSED } else { 0 };
                let words = [flags, width as u16, height as u16, self.stride() as u16, 0];
                [&[HEADER_MAGIC, format], words.map(u16::to_le_bytes).as_flattened()].concat()
            }
        }
    }
}
