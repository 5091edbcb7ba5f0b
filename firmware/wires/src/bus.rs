//! Connects the models to drivers, as embedded-hal's SPI devices and pins.

use core::cell::{Cell, RefCell};
use core::convert::Infallible;

use embedded_hal::digital::{self, InputPin, OutputPin};
use embedded_hal::spi::{self, ErrorKind, Operation, SpiDevice};

/// Something on an SPI bus.
pub trait Chip {
    /// Clocks one byte each way.
    fn exchange(&mut self, byte: u8) -> u8;

    /// Chip select has gone high.
    fn deselect(&mut self) {}
}

/// A chip and the bus that leads to it.
pub struct Wired<C> {
    /// The chip.
    pub chip: RefCell<C>,
    /// The bus fails once, after carrying this many more bytes.
    pub fails_after: Cell<Option<u32>>,
}

impl<C: Chip> Wired<C> {
    /// Connects `chip` to a bus that has no fault.
    pub const fn new(chip: C) -> Self {
        Self { chip: RefCell::new(chip), fails_after: Cell::new(None) }
    }

    fn carry(&self, chip: &mut C, byte: u8) -> Result<u8, ErrorKind> {
        if let Some(left) = self.fails_after.take() {
            self.fails_after.set(Some(left.checked_sub(1).ok_or(ErrorKind::Overrun)?));
        }
        Ok(chip.exchange(byte))
    }

    fn operate(&self, chip: &mut C, operation: &mut Operation<'_, u8>) -> Result<(), ErrorKind> {
        match operation {
            Operation::Write(bytes) => {
                bytes.iter().try_for_each(|byte| self.carry(chip, *byte).map(drop))
            }
            Operation::TransferInPlace(bytes) => bytes
                .iter_mut()
                .try_for_each(|byte| self.carry(chip, *byte).map(|reply| *byte = reply)),
            _ => panic!("the model has only writes and transfers in place"),
        }
    }
}

impl<C> spi::ErrorType for &Wired<C> {
    type Error = ErrorKind;
}

impl<C: Chip> SpiDevice for &Wired<C> {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), ErrorKind> {
        let chip = &mut *self.chip.borrow_mut();
        let result = operations.iter_mut().try_for_each(|operation| self.operate(chip, operation));
        chip.deselect();
        result
    }
}

/// One end of a wire, whose level is `true` for high.
#[derive(Clone, Copy)]
pub struct Pin<'a>(pub &'a Cell<bool>);

impl digital::ErrorType for Pin<'_> {
    type Error = Infallible;
}

impl OutputPin for Pin<'_> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.set(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.set(true);
        Ok(())
    }
}

impl InputPin for Pin<'_> {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.get())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(!self.0.get())
    }
}
