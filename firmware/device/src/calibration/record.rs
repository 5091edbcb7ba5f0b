//! Stores a calibration in flash.
//!
//! | Bytes | Holds, little-endian |
//! | --- | --- |
//! | 0..4 | `GSTC` |
//! | 4..8 | The version, 1 |
//! | 8..20 | X and Y at each target, 16 bits each |
//! | 20..24 | The CRC-32 of the rest |

use embedded_graphics::prelude::Point;
use embedded_storage::nor_flash::NorFlash;

use super::Calibration;
use crate::checksum::CHECKSUM;
use crate::touch::RawPoint;

/// The first sector of the `nvs` data partition in the default partition table: after the
/// bootloader and the table, and before the program at 0x10000, so flashing leaves it alone.
const ADDRESS: u32 = 0x9000;
const HEADER: [u8; 8] = *b"GSTC\x01\0\0\0";
const BODY_END: usize = 20;

type Record = [u8; BODY_END + 4];

/// Reads the stored calibration. Returns `None` if it is blank, torn, corrupt or of another
/// version.
pub(crate) fn load(flash: &mut impl NorFlash) -> Option<Calibration> {
    let mut record = Record::default();
    flash.read(ADDRESS, &mut record).ok()?;
    let word = |at: usize| i32::from(u16::from_le_bytes([record[at], record[at + 1]]));
    let calibration =
        Calibration::new([8, 12, 16].map(|at| RawPoint(Point::new(word(at), word(at + 2)))))?;
    (encode(&calibration) == record).then_some(calibration)
}

pub(crate) fn save<F: NorFlash>(flash: &mut F, calibration: &Calibration) -> Result<(), F::Error> {
    flash.erase(ADDRESS, ADDRESS + F::ERASE_SIZE as u32)?;
    flash.write(ADDRESS, &encode(calibration))
}

fn encode(calibration: &Calibration) -> Record {
    let mut record = Record::default();
    let words =
        calibration.0.map(|RawPoint(at)| [at.x, at.y].map(|value| (value as u16).to_le_bytes()));
    record[..HEADER.len()].copy_from_slice(&HEADER);
    record[HEADER.len()..BODY_END].copy_from_slice(words.as_flattened().as_flattened());
    let checksum = CHECKSUM.checksum(&record[..BODY_END]);
    record[BODY_END..].copy_from_slice(&checksum.to_le_bytes());
    record
}
