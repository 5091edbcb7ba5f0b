//! Defines the checksum that every record in flash ends with.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

/// CRC-32, computed without a table to save flash.
pub(crate) const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
