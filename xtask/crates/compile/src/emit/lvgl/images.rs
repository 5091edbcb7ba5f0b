//! Writes an encoded sprite's images, as descriptors in C or as files.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::frame::{EncodedFrame, Form};
use gridsprite_model::encode::group::EncodedSprite;
use gridsprite_model::encode::size::ByteCounts;
use gridsprite_model::pixmap::Size;

use super::color_format::ColorFormat;
use super::derived::DerivedImage;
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
    /// The frames, and then an image for each of `derived`.
    pub images: Vec<LvglImage<'a>>,
    derived: &'a [DerivedImage],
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

/// Measures an image's descriptor or, for a `.bin` file, its header.
fn descriptor_bytes(context: &OutputContext<'_>, frame: &EncodedFrame) -> usize {
    // Besides its header, a descriptor has the data's size and a pointer to it. LVGL 9 keeps two
    // more pointers in reserve, and before 9.3 one.
    let (header, rest) = match context.config().lvgl_version() {
        LvglVersion::Eight => (4, 4 + POINTER_BYTES),
        LvglVersion::Nine => (12, 4 + 3 * POINTER_BYTES),
    };
    let padding = frame.bytes.len().next_multiple_of(MAP_ALIGNMENT) - frame.bytes.len();
    match frame.form {
        _ if !context.is_binary() => header + rest + padding,
        Form::Jpeg => 0,
        _ => header,
    }
}

/// Measures the descriptors of all the versions of a sprite, and the arrays of its animation.
pub(super) fn table_bytes(
    context: &OutputContext<'_>,
    group: &SpriteGroup,
    versions: &[EncodedSprite<'_>],
) -> usize {
    // An animation has a pointer and a 16-bit length for each frame.
    let has_arrays = is_animation(group, &versions[0]) && !context.is_binary();
    let animation = if has_arrays { POINTER_BYTES + size_of::<u16>() } else { 0 };
    let frames = versions.iter().flat_map(|version| &version.frames);
    frames.map(|frame| animation + descriptor_bytes(context, &frame.data)).sum()
}

/// Measures derived images, with their descriptors.
pub(super) fn derived_bytes(context: &OutputContext<'_>, images: &[DerivedImage]) -> ByteCounts {
    let bytes = |DerivedImage { frame, .. }: &DerivedImage| ByteCounts {
        pixels: frame.pixels().len(),
        masks: frame.alpha().len(),
        palettes: frame.palette().len(),
        tables: descriptor_bytes(context, frame),
    };
    images.iter().map(bytes).sum()
}

/// The frames of a group's tiles are no animation.
fn is_animation(group: &SpriteGroup, version: &EncodedSprite<'_>) -> bool {
    version.frames.len() > 1 && group.maps.is_none()
}

impl<'a> LvglSprite<'a> {
    pub fn new(
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        version: &'a EncodedSprite<'a>,
        derived: &'a [DerivedImage],
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let stem: &Stem<'a> =
            &context.sprite_stem(group, version.sprite).coloring(&version.recipe.coloring);
        let encoding = version.recipe.encoding;
        let frames = version.frames.len();
        let mut images: Vec<LvglImage<'a>> = Vec::new();
        let own = version.frames.iter().enumerate().map(|(index, frame)| (index, "", &frame.data));
        let further = derived.iter().map(|image| (image.source, &*image.suffix, &image.frame));
        for (index, suffix, frame) in own.chain(further) {
            images.push(LvglImage {
                identifier: scope.lower(&stem.frame(index, frames), suffix),
                frame,
                encoding,
                format: ColorFormat::of(frame, encoding, context.config().lvgl_version()),
            });
        }
        let animation = is_animation(group, version).then(|| LvglAnimation {
            frames: scope.lower(stem, "frames"),
            lengths: scope.lower(stem, "ms"),
            ms: inline(version.sprite.frame_ms()),
            duration: (scope.upper(stem, "duration_ms"), version.sprite.duration_ms()),
        });
        Self { group, version, images, derived, animation }
    }

    pub fn frames(&self) -> &[LvglImage<'a>] {
        &self.images[..self.version.frames.len()]
    }

    /// Lists the image from which each frame of a nine-slice is drawn at any size.
    pub fn widened_frames(&self) -> Vec<&LvglImage<'a>> {
        let mut frames: Vec<&LvglImage<'a>> = self.frames().iter().collect();
        for (derived, image) in self.derived.iter().zip(&self.images[frames.len()..]) {
            frames[derived.source] = image;
        }
        frames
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

    /// Returns true if LVGL's own decoder is to decompress the image.
    pub fn is_compressed_for_lvgl(&self) -> bool {
        matches!(self.frame.form, Form::Streams(_))
    }

    /// Names the image's file. LVGL knows a JPEG by its extension.
    pub fn file_name(&self) -> String {
        let extension = if let Form::Jpeg = self.frame.form { "jpg" } else { "bin" };
        format!("{}.{extension}", self.identifier)
    }

    /// Writes the image as a file: a JPEG as it is, and any other as one of LVGL's `.bin` files.
    pub fn file(&self, version: LvglVersion) -> OutputFile {
        let mut bytes =
            if let Form::Jpeg = self.frame.form { Vec::new() } else { self.header(version) };
        bytes.extend(&self.frame.bytes);
        OutputFile::binary(self.file_name(), bytes)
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
                let flags = if self.is_compressed_for_lvgl() { FLAG_COMPRESSED } else { 0 };
                let words = [flags, width as u16, height as u16, self.stride() as u16, 0];
                [&[HEADER_MAGIC, format], words.map(u16::to_le_bytes).as_flattened()].concat()
            }
        }
    }
}
