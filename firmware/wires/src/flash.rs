//! Models NOR flash, of which only the data partition may be used.

use core::cell::RefCell;
use core::ops::Range;

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

/// The `nvs` partition of the ESP32's default table. All around it is program.
const DATA: Range<usize> = 0x9000..0xF000;
const SECTOR: usize = 4096;

/// The data partition's content.
#[derive(Clone)]
pub struct Flash {
    /// The partition's bytes, from address 0x9000.
    pub data: [u8; DATA.end - DATA.start],
    /// The power fails after this many more bytes have been written.
    pub fails_after: Option<usize>,
    /// The power fails after this many more bytes have been erased. An erase goes through its
    /// sector from the start.
    pub erase_fails_after: Option<usize>,
    /// How often each of its sectors has been erased.
    pub erases: [u32; (DATA.end - DATA.start) / SECTOR],
}

impl Flash {
    /// A fully erased chip.
    pub const BLANK: Self = Self {
        data: [0xFF; DATA.end - DATA.start],
        fails_after: None,
        erase_fails_after: None,
        erases: [0; _],
    };
}

/// The driver's end of a [`Flash`].
pub struct FlashBus<'a>(pub &'a RefCell<Flash>);

fn within_data(address: u32, length: usize) -> Range<usize> {
    let start = address as usize;
    assert!(
        DATA.start <= start && start + length <= DATA.end,
        "flash outside the data partition was used"
    );
    start - DATA.start..start - DATA.start + length
}

impl ErrorType for FlashBus<'_> {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for FlashBus<'_> {
    const READ_SIZE: usize = 4;

    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), NorFlashErrorKind> {
        nor_flash::check_read(self, address, bytes.len())?;
        bytes.copy_from_slice(&self.0.borrow().data[within_data(address, bytes.len())]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        4 << 20
    }
}

impl NorFlash for FlashBus<'_> {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), NorFlashErrorKind> {
        nor_flash::check_erase(self, from, to)?;
        let flash = &mut *self.0.borrow_mut();
        for at in within_data(from, (to - from) as usize) {
            if let Some(left) = &mut flash.erase_fails_after {
                *left = left.checked_sub(1).ok_or(NorFlashErrorKind::Other)?;
            }
            // Once the power has gone in a write, nothing is erased either.
            if flash.fails_after == Some(0) {
                return Err(NorFlashErrorKind::Other);
            }
            flash.data[at] = 0xFF;
            if at.is_multiple_of(SECTOR) {
                flash.erases[at / SECTOR] += 1;
            }
        }
        Ok(())
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), NorFlashErrorKind> {
        nor_flash::check_write(self, address, bytes.len())?;
        let Flash { data, fails_after, .. } = &mut *self.0.borrow_mut();
        for (cell, byte) in data[within_data(address, bytes.len())].iter_mut().zip(bytes) {
            if let Some(left) = fails_after {
                *left = left.checked_sub(1).ok_or(NorFlashErrorKind::Other)?;
            }
            // Writing can only clear bits.
            *cell &= byte;
        }
        Ok(())
    }
}
