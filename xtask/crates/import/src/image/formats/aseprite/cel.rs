//! Reads a cel, which is what one layer holds in one frame. Its pixels stay compressed until used.

use std::borrow::Cow;
use std::io::Read;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use flate2::bufread::ZlibDecoder;
use gridsprite_model::limits::try_with_capacity;
use gridsprite_model::pixmap::Size;

use crate::image::error::DecodeError;

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub x: i16,
    pub y: i16,
    pub opacity: u8,
    /// How many places the cel is moved up the order of layers.
    pub z_index: i16,
    pub content: CelData<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum CelData<'a> {
    Pixels(StoredGrid<'a>),
    Tiles(StoredGrid<'a>, TileFormat),
    /// A type of cel that the specification does not have.
    Unknown,
}

/// A rectangle of pixels or of tilemap entries, as the file stores it.
#[derive(Clone, Copy)]
pub(super) struct StoredGrid<'a> {
    pub size: Size,
    pub data: &'a [u8],
    pub is_compressed: bool,
}

/// What the bits of each entry in a tilemap mean.
#[derive(Clone, Copy)]
pub(super) struct TileFormat {
    pub bits: u16,
    pub id_mask: u32,
    pub x_flip_mask: u32,
    pub y_flip_mask: u32,
    pub diagonal_flip_mask: u32,
}

impl<'a> Cel<'a> {
    /// Reads a cel. For a linked cel, `in_frame` finds the same layer's cel in an earlier frame.
    pub fn new(
        chunk: &CelChunk<'a>,
        in_frame: impl Fn(usize) -> Option<Self>,
    ) -> Result<Self, DecodeError> {
        let size = |width: u16, height: u16| Size { width: width.into(), height: height.into() };
        let content = match chunk.content {
            CelContent::Image(ref image) => CelData::Pixels(StoredGrid {
                size: size(image.width, image.height),
                data: image.data,
                is_compressed: image.compressed,
            }),
            CelContent::LinkedCel { frame_position } => match in_frame(frame_position.into()) {
                Some(linked) => linked.content,
                None => {
                    let cause = format!("a cel links to frame {frame_position}, which has none");
                    return Err(DecodeError::Damaged(cause));
                }
            },
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile,
                bitmask_tile_id,
                bitmask_x_flip,
                bitmask_y_flip,
                bitmask_diagonal_flip,
                data,
            } => {
                let format = TileFormat {
                    bits: bits_per_tile,
                    id_mask: bitmask_tile_id,
                    // aseprite-loader reads these two in the wrong order.
                    x_flip_mask: bitmask_y_flip,
                    y_flip_mask: bitmask_x_flip,
                    diagonal_flip_mask: bitmask_diagonal_flip,
                };
                CelData::Tiles(
                    StoredGrid { size: size(width, height), data, is_compressed: true },
                    format,
                )
            }
            CelContent::Unknown { .. } => CelData::Unknown,
        };
        Ok(Self { x: chunk.x, y: chunk.y, opacity: chunk.opacity, z_index: chunk.z_index, content })
    }
}

impl<'a> StoredGrid<'a> {
    /// Returns the entries row by row, with `entry_length` bytes for each. It never inflates more
    /// than the declared size.
    pub fn bytes(&self, entry_length: usize) -> Result<Cow<'a, [u8]>, DecodeError> {
        let too_few = || DecodeError::Damaged("it holds fewer pixels than it declares".to_owned());
        let length = self.size.area() * entry_length;
        if !self.is_compressed {
            return self.data.get(..length).map(Cow::Borrowed).ok_or_else(too_few);
        }
        // Asking for one more byte finds a surplus, and makes the decoder test its checksum.
        let mut bytes: Vec<u8> = try_with_capacity(length + 1)?;
        let mut stream = ZlibDecoder::new(self.data).take(length as u64 + 1);
        if let Err(error) = stream.read_to_end(&mut bytes) {
            return Err(DecodeError::Damaged(format!("its pixels cannot be inflated: {error}")));
        }
        if bytes.len() > length {
            return Err(DecodeError::Damaged("it holds more pixels than it declares".to_owned()));
        }
        if bytes.len() < length {
            return Err(too_few());
        }
        Ok(Cow::Owned(bytes))
    }
}
