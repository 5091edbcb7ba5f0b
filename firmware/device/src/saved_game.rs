//! Stores the game in progress in flash.
//!
//! Records go round a ring of three sectors, and each sector is erased only as the ring comes back
//! to it. That spreads the wear, and if the power fails in a write or an erase, the record before it
//! still stands.
//!
//! | Bytes | Holds, little-endian |
//! | --- | --- |
//! | 0..4 | `GSTG` |
//! | 4..8 | The version, 2 |
//! | 8..12 | A serial number; the highest counts |
//! | 12..396 | The [`SavedGame`] |
//! | 396..400 | The CRC-32 of the rest |
//!
//! In version 1 the game lacks its last four bytes, which are read as zeros.

use embedded_storage::nor_flash::NorFlash;
use game::SavedGame;

use crate::checksum::CHECKSUM;

/// The ring's address. It takes the rest of the data partition, after the settings.
const START: u32 = 0xC000;
const SECTOR_BYTES: u32 = 4096;
const SLOT_BYTES: u32 = 512;
const SLOTS: u32 = 3 * SECTOR_BYTES / SLOT_BYTES;

const HEADER: [u8; 8] = *b"GSTG\x02\0\0\0";
const VERSION_1_HEADER: [u8; 8] = *b"GSTG\x01\0\0\0";
const GAME: usize = 12;
const BODY_END: usize = GAME + size_of::<SavedGame>();
const VERSION_1_BODY_END: usize = GAME + 380;
const ERASED: u8 = 0xFF;

type Record = [u8; BODY_END + 4];

pub(crate) struct GameStore {
    /// The serial number of the newest record.
    serial: u32,
    /// The slot after the newest record.
    next: u32,
}

impl GameStore {
    /// Scans the ring, and returns it with the newest valid game, if there is one.
    pub fn open(flash: &mut impl NorFlash) -> (Self, Option<SavedGame>) {
        let mut ring = Self { serial: 0, next: 0 };
        let mut newest: Option<SavedGame> = None;
        for slot in 0..SLOTS {
            let Some((serial, game)) = read(flash, slot).ok().and_then(|record| decode(&record))
            else {
                continue;
            };
            if serial > ring.serial {
                ring = Self { serial, next: (slot + 1) % SLOTS };
                newest = Some(game);
            }
        }
        (ring, newest)
    }

    /// Writes the next record. A failure does not advance the ring, so the newest valid record is
    /// never erased.
    pub fn save<F: NorFlash>(&mut self, flash: &mut F, game: &SavedGame) -> Result<(), F::Error> {
        let starts_a_sector = |slot: u32| address(slot).is_multiple_of(SECTOR_BYTES);
        let mut slot = self.next;
        // A write that was cut short leaves a slot that cannot be written until it is erased.
        while !starts_a_sector(slot) && read(flash, slot)?.iter().any(|byte| *byte != ERASED) {
            slot = (slot + 1) % SLOTS;
        }
        if starts_a_sector(slot) {
            flash.erase(address(slot), address(slot) + SECTOR_BYTES)?;
        }
        let serial = self.serial.wrapping_add(1);
        flash.write(address(slot), &encode(serial, game))?;
        *self = Self { serial, next: (slot + 1) % SLOTS };
        Ok(())
    }
}

fn address(slot: u32) -> u32 {
    START + slot * SLOT_BYTES
}

fn read<F: NorFlash>(flash: &mut F, slot: u32) -> Result<Record, F::Error> {
    let mut record: Record = [0; _];
    flash.read(address(slot), &mut record)?;
    Ok(record)
}

fn encode(serial: u32, game: &SavedGame) -> Record {
    let mut record: Record = [0; _];
    record[..HEADER.len()].copy_from_slice(&HEADER);
    record[HEADER.len()..GAME].copy_from_slice(&serial.to_le_bytes());
    record[GAME..BODY_END].copy_from_slice(game);
    let checksum = CHECKSUM.checksum(&record[..BODY_END]);
    record[BODY_END..].copy_from_slice(&checksum.to_le_bytes());
    record
}

fn decode(record: &Record) -> Option<(u32, SavedGame)> {
    let body_end = match *record.first_chunk()? {
        HEADER => BODY_END,
        VERSION_1_HEADER => VERSION_1_BODY_END,
        _ => return None,
    };
    let (body, rest) = record.split_at(body_end);
    if !rest.starts_with(&CHECKSUM.checksum(body).to_le_bytes()) {
        return None;
    }
    let (serial, stored) = body[HEADER.len()..].split_first_chunk()?;
    let mut game: SavedGame = [0; _];
    game[..stored.len()].copy_from_slice(stored);
    Some((u32::from_le_bytes(*serial), game))
}
