//! Reads the two things in a photo's EXIF data that change how it looks: its orientation, and
//! whether the camera was set to Adobe RGB. XMP data can give an orientation too.

use gridsprite_model::transform::geometry::Orient;

use crate::image::error::DecodeError;
use crate::image::profile::Profile;
use crate::image::reader::Image;

/// The bytes before the EXIF data in a JPEG. Some programs copy them into other formats too.
pub(super) const PREFIX: &[u8] = b"Exif\0\0";

const ENTRY_BYTES: usize = 12;

// Tags, from the EXIF standard.
const INTEROPERABILITY_INDEX: u16 = 0x0001;
const ORIENTATION: u16 = 0x0112;
const EXIF_DIRECTORY: u16 = 0x8769;
const COLOR_SPACE: u16 = 0xA001;
const INTEROPERABILITY_DIRECTORY: u16 = 0xA005;

// Types of value.
const SHORT: u16 = 3;

// Values of `COLOR_SPACE`. The standard has no code for Adobe RGB, but some cameras write one.
const SRGB: u32 = 1;
const ADOBE_RGB: u32 = 2;

/// Finds the orientation in EXIF data, as a number from 1 to 8.
pub(super) fn orientation(exif: &[u8]) -> Option<u32> {
    let tiff = Tiff::new(exif)?;
    tiff.number(tiff.first_directory()?, ORIENTATION)
}

/// Turns each frame the right way up.
///
/// `elsewhere` is an orientation that the file gives outside its EXIF data. Only some viewers
/// follow that, so the file is refused if it asks for a turn and the EXIF data has no orientation.
pub(super) fn upright(
    mut image: Image,
    exif: Option<&[u8]>,
    elsewhere: Option<u32>,
) -> Result<Image, DecodeError> {
    let orient = match exif.and_then(orientation) {
        None if matches!(elsewhere, Some(2..=8)) => {
            return Err(DecodeError::Unsupported {
                cause: "its orientation is only in XMP or a text chunk, which not every viewer \
                        follows"
                    .to_owned(),
                help: "turn it the right way up in an editor, and export it without metadata",
            });
        }
        Some(2) => Orient { transposed: false, flip_x: true, flip_y: false },
        Some(3) => Orient::HALF_TURN,
        Some(4) => Orient { transposed: false, flip_x: false, flip_y: true },
        Some(5) => Orient { transposed: true, flip_x: false, flip_y: false },
        Some(6) => Orient::CLOCKWISE,
        Some(7) => Orient { transposed: true, flip_x: true, flip_y: true },
        Some(8) => Orient::ANTICLOCKWISE,
        _ => return Ok(image),
    };
    for frame in &mut image.frames {
        *frame = frame.rearranged(&orient)?;
    }
    Ok(image)
}

/// Returns the Adobe RGB profile if the camera was set to it. Cameras record that in the EXIF data,
/// and embed no profile.
pub(super) fn profile(exif: Option<&[u8]>) -> Result<Option<Profile>, DecodeError> {
    match exif.and_then(Tiff::new).and_then(is_adobe_rgb) {
        Some(true) => Profile::adobe_rgb(),
        _ => Ok(None),
    }
}

fn is_adobe_rgb(tiff: Tiff<'_>) -> Option<bool> {
    let directory = tiff.number(tiff.first_directory()?, EXIF_DIRECTORY)?;
    match tiff.number(directory, COLOR_SPACE)? {
        SRGB => Some(false),
        ADOBE_RGB => Some(true),
        _ => {
            let interoperability = tiff.number(directory, INTEROPERABILITY_DIRECTORY)?;
            // In the Design rule for Camera File system, `R03` marks an Adobe RGB "option file".
            Some(tiff.entry(interoperability, INTEROPERABILITY_INDEX)?.ends_with(b"R03\0"))
        }
    }
}

/// EXIF data, which has the structure of a TIFF file: directories of tagged values.
#[derive(Clone, Copy)]
struct Tiff<'a> {
    bytes: &'a [u8],
    is_big_endian: bool,
}

impl<'a> Tiff<'a> {
    fn new(exif: &'a [u8]) -> Option<Self> {
        let bytes = exif.strip_prefix(PREFIX).unwrap_or(exif);
        match bytes.get(..4)? {
            b"II*\0" => Some(Self { bytes, is_big_endian: false }),
            b"MM\0*" => Some(Self { bytes, is_big_endian: true }),
            _ => None,
        }
    }

    fn first_directory(self) -> Option<u32> {
        self.long(&self.bytes[4..])
    }

    /// Finds an entry, which holds a tag, a type, a count and four bytes of value.
    fn entry(self, directory: u32, tag: u16) -> Option<&'a [u8]> {
        let directory = self.bytes.get(directory as usize..)?;
        let count = usize::from(self.short(directory)?);
        let mut entries = directory[2..].chunks_exact(ENTRY_BYTES).take(count);
        entries.find(|entry| self.short(entry) == Some(tag))
    }

    /// Reads the value of an entry that holds one 16-bit or 32-bit number.
    fn number(self, directory: u32, tag: u16) -> Option<u32> {
        let entry = self.entry(directory, tag)?;
        match self.short(&entry[2..])? {
            SHORT => self.short(&entry[8..]).map(u32::from),
            _ => self.long(&entry[8..]),
        }
    }

    fn short(self, bytes: &[u8]) -> Option<u16> {
        let read = if self.is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        bytes.first_chunk().copied().map(read)
    }

    fn long(self, bytes: &[u8]) -> Option<u32> {
        let read = if self.is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        bytes.first_chunk().copied().map(read)
    }
}

const XMP_ORIENTATION: (&str, &str) = ("http://ns.adobe.com/tiff/1.0/", "Orientation");

/// Finds the orientation in an XMP packet, which numbers it as EXIF does. Only the top level is
/// searched, since deeper ones belong to pictures that were placed in this one.
pub(super) fn xmp_orientation(packet: &[u8]) -> Option<u32> {
    let document =
        roxmltree::Document::parse(str::from_utf8(packet).ok()?.trim_end_matches('\0')).ok()?;
    let root = document.descendants().find(|node| node.tag_name().name() == "RDF")?;
    root.children().find_map(orientation_property)?.trim().parse().ok()
}

/// Reads the orientation of an XMP description, which may be an attribute or an element.
fn orientation_property<'a>(description: roxmltree::Node<'a, '_>) -> Option<&'a str> {
    let element = description.children().find(|node| node.has_tag_name(XMP_ORIENTATION));
    description.attribute(XMP_ORIENTATION).or_else(|| element?.text())
}
