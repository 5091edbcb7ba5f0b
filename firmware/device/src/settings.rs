//! Stores the menu's settings in flash.
//!
//! Two sectors take turns, so if the power fails in a write, the record before it still stands.
//!
//! | Bytes | Holds, little-endian |
//! | --- | --- |
//! | 0..4 | `GSTS` |
//! | 4..8 | The version, 2 |
//! | 8..12 | A serial number; the higher of the two counts |
//! | 12 | The opponent: 0 for a person, then 1 to 3 from Easy |
//! | 13 | The side: 0 for White |
//! | 14 | The clock, in minutes |
//! | 15 | Bit 0: sound is on. Bit 1: pieces move by tapping. Bit 2: by either way |
//! | 16..20 | The CRC-32 of the theme's name, which unlike its number outlasts a new palette |
//! | 20..24 | The CRC-32 of the name of the theme that the firmware was built with |
//! | 24..28 | The CRC-32 of the name of the set of pieces |
//! | 28..32 | The clock's increment in seconds, and three zeros |
//! | 32..36 | The CRC-32 of the rest |
//!
//! Version 1 lacks bytes 24..32, which are read as zeros.

use assets::Theme;
use assets::board::PieceSet;
use embedded_storage::nor_flash::NorFlash;
use game::{Input, Level, Settings, Side, TimeLimit};

use crate::checksum::CHECKSUM;

/// The two sectors after the calibration's.
const ADDRESSES: [u32; 2] = [0xA000, 0xB000];
const MAGIC: Word = *b"GSTS";

const SOUND: u8 = 1;
const TAP: u8 = 2;
const EITHER: u8 = 4;

type Word = [u8; 4];
/// A record without its checksum.
type Body = [Word; 8];
type Record = [Word; 9];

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
    let sound = if settings.has_sound { SOUND } else { 0 };
    let input = match settings.input {
        Input::Drag => 0,
        Input::Tap => TAP,
        Input::Either => EITHER,
    };
    let choices = [
        settings.opponent.map_or(0, |level| level as u8 + 1),
        settings.side.index() as u8,
        settings.clock.minutes(),
        sound | input,
    ];
    let mut record = [
        MAGIC,
        2_u32.to_le_bytes(),
        serial.to_le_bytes(),
        choices,
        hash(settings.theme.name()),
        hash(built_with.name()),
        hash(settings.pieces.name()),
        [settings.clock.increment_seconds(), 0, 0, 0],
        [0; 4],
    ];
    let [body @ .., sum] = &mut record;
    *sum = checksum(body);
    record
}

fn decode(record: &Record, built_with: Theme) -> Option<Settings> {
    let [_, _, _, choices, theme, build, pieces, [increment, ..]] = checked_body(record)?;
    let [opponent, side, minutes, flags] = choices;
    let theme = Theme::ALL.iter().copied().find(|known| hash(known.name()) == theme);
    let pieces = PieceSet::ALL.iter().copied().find(|known| hash(known.name()) == pieces);
    Some(Settings {
        opponent: match opponent.checked_sub(1) {
            Some(level) => Some(*Level::ALL.get(usize::from(level))?),
            None => None,
        },
        side: *Side::ALL.get(usize::from(side))?,
        clock: TimeLimit::new(minutes, increment)?,
        theme: theme.filter(|_| build == hash(built_with.name())).unwrap_or(built_with),
        pieces: pieces.unwrap_or(PieceSet::DEFAULT),
        has_sound: flags & SOUND != 0,
        input: match flags & (TAP | EITHER) {
            0 => Input::Drag,
            TAP => Input::Tap,
            _ => Input::Either,
        },
    })
}

/// Returns the body of a record of either version, if it is whole.
fn checked_body(record: &Record) -> Option<Body> {
    let words = match (record[0], u32::from_le_bytes(record[1])) {
        (MAGIC, 1) => 6,
        (MAGIC, 2) => 8,
        _ => return None,
    };
    let mut body = Body::default();
    body[..words].copy_from_slice(&record[..words]);
    (record[words] == checksum(&record[..words])).then_some(body)
}

fn checksum(body: &[Word]) -> Word {
    CHECKSUM.checksum(body.as_flattened()).to_le_bytes()
}

fn hash(name: &str) -> Word {
    CHECKSUM.checksum(name.as_bytes()).to_le_bytes()
}
