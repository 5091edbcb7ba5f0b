//! Stores the menu's settings in flash.
//!
//! Two sectors take turns, so if the power fails in a write, the record before it still stands.
//!
//! | Bytes | Holds, little-endian |
//! | --- | --- |
//! | 0..4 | `GSTS` |
//! | 4..8 | The version, 1 |
//! | 8..12 | A serial number; the higher of the two counts |
//! | 12 | The opponent: 0 for a person, then 1 to 3 from Easy |
//! | 13 | The side: 0 for White |
//! | 14 | The clock, in minutes |
//! | 15 | Bit 0: sound is on. Bit 1: pieces move by tapping |
//! | 16..20 | The CRC-32 of the theme's name, which unlike its number outlasts a new palette |
//! | 20..24 | The CRC-32 of the name of the theme that the firmware was built with |
//! | 24..28 | The CRC-32 of the rest |

use assets::Theme;
use embedded_storage::nor_flash::NorFlash;
use game::{Input, Level, Settings, Side, TimeLimit};

use crate::checksum::CHECKSUM;

/// The two sectors after the calibration's.
const ADDRESSES: [u32; 2] = [0xA000, 0xB000];
const HEADER: [[u8; 4]; 2] = [*b"GSTS", [1, 0, 0, 0]];

type Record = [[u8; 4]; 7];

pub(crate) struct SettingsStore {
    /// The serial number of the newest record.
    serial: u32,
    built_with: Theme,
}

impl SettingsStore {
    /// Reads both sectors, and returns the store with the newest valid settings, if any. The stored
    /// theme is replaced by `built_with` if the firmware's own theme has changed since, or if the
    /// stored one no longer exists.
    pub fn open(flash: &mut impl NorFlash, built_with: Theme) -> (Self, Option<Settings>) {
        let found = ADDRESSES.into_iter().filter_map(|address| {
            let mut record = Record::default();
            flash.read(address, record.as_flattened_mut()).ok()?;
            Some((u32::from_le_bytes(record[2]), decode(&record, built_with)?))
        });
        let (serial, settings) = found.max_by_key(|(serial, _)| *serial).unzip();
        (Self { serial: serial.unwrap_or(0), built_with }, settings)
    }

    pub fn save<F: NorFlash>(
        &mut self,
        flash: &mut F,
        settings: &Settings,
    ) -> Result<(), F::Error> {
        let serial = self.serial.wrapping_add(1);
        let address = ADDRESSES[serial as usize % ADDRESSES.len()];
        flash.erase(address, address + F::ERASE_SIZE as u32)?;
        flash.write(address, encode(serial, settings, self.built_with).as_flattened())?;
        self.serial = serial;
        Ok(())
    }
}

fn encode(serial: u32, settings: &Settings, built_with: Theme) -> Record {
    let choices = [
        settings.opponent.map_or(0, |level| level as u8 + 1),
        settings.side.index() as u8,
        settings.clock.minutes(),
        u8::from(settings.has_sound) | u8::from(settings.input == Input::Tap) << 1,
    ];
    let mut record = [
        HEADER[0],
        HEADER[1],
        serial.to_le_bytes(),
        choices,
        name_hash(settings.theme),
        name_hash(built_with),
        [0; 4],
    ];
    record[6] = checksum(&record);
    record
}

fn decode(record: &Record, built_with: Theme) -> Option<Settings> {
    let [magic, version, _, [opponent, side, minutes, flags], theme, build, sum] = *record;
    if [magic, version] != HEADER || sum != checksum(record) {
        return None;
    }
    let chosen = Theme::ALL.iter().copied().find(|known| name_hash(*known) == theme);
    Some(Settings {
        opponent: match opponent.checked_sub(1) {
            Some(level) => Some(*Level::ALL.get(usize::from(level))?),
            None => None,
        },
        side: *Side::ALL.get(usize::from(side))?,
        clock: TimeLimit::of_minutes(minutes)?,
        theme: chosen.filter(|_| build == name_hash(built_with)).unwrap_or(built_with),
        has_sound: flags & 1 != 0,
        input: if flags & 2 == 0 { Input::Drag } else { Input::Tap },
    })
}

fn checksum([body @ .., _]: &Record) -> [u8; 4] {
    CHECKSUM.checksum(body.as_flattened()).to_le_bytes()
}

fn name_hash(theme: Theme) -> [u8; 4] {
    CHECKSUM.checksum(theme.name().as_bytes()).to_le_bytes()
}
