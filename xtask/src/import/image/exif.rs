//! A photo as it is stored and its EXIF data in, and the photo the right way up out.

use image::metadata::Orientation;

use crate::limits::OutOfMemory;
use crate::model::raster::Raster;
use crate::transform::orient::Orient;

pub(super) fn upright(stored: Raster, exif: Option<&[u8]>) -> Result<Raster, OutOfMemory> {
    let orient = match exif.and_then(Orientation::from_exif_chunk) {
        None | Some(Orientation::NoTransforms) => return Ok(stored),
        Some(Orientation::Rotate90) => Orient::CLOCKWISE,
        Some(Orientation::Rotate180) => Orient::HALF_TURN,
        Some(Orientation::Rotate270) => Orient::ANTICLOCKWISE,
        Some(Orientation::FlipHorizontal) => {
            Orient { transposed: false, flip_x: true, flip_y: false }
        }
        Some(Orientation::FlipVertical) => {
            Orient { transposed: false, flip_x: false, flip_y: true }
        }
        Some(Orientation::Rotate90FlipH) => {
            Orient { transposed: true, flip_x: false, flip_y: false }
        }
        Some(Orientation::Rotate270FlipH) => {
            Orient { transposed: true, flip_x: true, flip_y: true }
        }
    };
    stored.rearranged(&orient)
}
