//! Models an ILI9341 on four-wire SPI. The ST7789 takes the same commands for all that is modelled.

use core::cell::Cell;

use crate::bus::Chip;

/// Columns of the panel.
pub const WIDTH: usize = 240;
/// Rows of the panel.
pub const HEIGHT: usize = 320;

const SOFTWARE_RESET: u8 = 0x01;
const SLEEP_OUT: u8 = 0x11;
const INVERSION_OFF: u8 = 0x20;
const INVERSION_ON: u8 = 0x21;
const GAMMA_SET: u8 = 0x26;
const DISPLAY_ON: u8 = 0x29;
const COLUMN_ADDRESS: u8 = 0x2A;
const PAGE_ADDRESS: u8 = 0x2B;
const MEMORY_WRITE: u8 = 0x2C;
const MEMORY_ACCESS: u8 = 0x36;
const PIXEL_FORMAT: u8 = 0x3A;

const MIRROR_ROWS: u8 = 0x80;
const MIRROR_COLUMNS: u8 = 0x40;
const EXCHANGE_AXES: u8 = 0x20;
const BGR: u8 = 0x08;

/// How a unit's glass differs from its controller's memory, which the driver has to undo.
#[derive(Clone, Copy, Debug)]
pub struct Glass {
    /// The red and blue filters are exchanged.
    pub bgr: bool,
    /// Colours show as their negatives.
    pub inverted: bool,
    /// Column 0 is on the right.
    pub mirrored: bool,
}

impl Glass {
    /// The CYD with one USB port.
    pub const CYD: Self = Self { bgr: true, inverted: false, mirrored: true };
}

/// The state that a reset clears.
#[derive(Default)]
struct Registers {
    is_awake: bool,
    is_on: bool,
    is_16_bit: bool,
    is_inverted: bool,
    access: u8,
    columns: [usize; 2],
    pages: [usize; 2],
}

/// Decodes the command stream into pixels.
pub struct Ili9341<'a> {
    /// The bytes of pixel data that it has been sent.
    pub pixel_bytes: u64,
    /// The last two gamma curves that were selected, the older first.
    pub gamma_curves: [u8; 2],
    glass: Glass,
    data_command: &'a Cell<bool>,
    memory: [u16; WIDTH * HEIGHT],
    registers: Registers,
    command: u8,
    /// How many data bytes have followed the command, and the last four of them.
    count: usize,
    data: u32,
    cursor: [usize; 2],
}

impl<'a> Ili9341<'a> {
    /// Creates a controller as it is at power-on: asleep, with rubbish in its memory.
    pub fn new(glass: Glass, data_command: &'a Cell<bool>) -> Self {
        Self {
            pixel_bytes: 0,
            gamma_curves: [0; 2],
            glass,
            data_command,
            memory: [0xA5A5; WIDTH * HEIGHT],
            registers: Registers::default(),
            command: 0,
            count: 0,
            data: 0,
            cursor: [0; 2],
        }
    }

    /// The RGB565 colour that an eye sees at each pixel, row by row. It is all white until the
    /// controller is awake and on.
    pub fn seen(&self) -> impl Iterator<Item = u16> {
        let Registers { is_awake, is_on, is_inverted, access, .. } = self.registers;
        (0..WIDTH * HEIGHT).map(move |at| {
            let (x, y) = (at % WIDTH, at / WIDTH);
            let mut color =
                self.memory[y * WIDTH + if self.glass.mirrored { WIDTH - 1 - x } else { x }];
            if (access & BGR != 0) != self.glass.bgr {
                color = color << 11 | color & 0x07E0 | color >> 11;
            }
            if is_inverted != self.glass.inverted {
                color = !color;
            }
            if is_awake && is_on { color } else { u16::MAX }
        })
    }

    fn begin(&mut self, command: u8) {
        (self.command, self.count) = (command, 0);
        let registers = &mut self.registers;
        match command {
            SOFTWARE_RESET => *registers = Registers::default(),
            SLEEP_OUT => registers.is_awake = true,
            DISPLAY_ON => registers.is_on = true,
            INVERSION_OFF | INVERSION_ON => registers.is_inverted = command == INVERSION_ON,
            MEMORY_WRITE => self.cursor = [registers.columns[0], registers.pages[0]],
            _ => {}
        }
    }

    fn take(&mut self, byte: u8) {
        (self.count, self.data) = (self.count + 1, self.data << 8 | u32::from(byte));
        let range = [(self.data >> 16) as usize, (self.data & 0xFFFF) as usize];
        match (self.command, self.count) {
            (MEMORY_WRITE, count) if count.is_multiple_of(2) => self.store(self.data as u16),
            (COLUMN_ADDRESS, 4) => self.registers.columns = range,
            (PAGE_ADDRESS, 4) => self.registers.pages = range,
            (GAMMA_SET, 1) => self.gamma_curves = [self.gamma_curves[1], byte],
            (MEMORY_ACCESS, 1) => self.registers.access = byte,
            (PIXEL_FORMAT, 1) => self.registers.is_16_bit = byte & 0x07 == 0x05,
            _ => {}
        }
    }

    fn store(&mut self, color: u16) {
        let Registers { access, columns, pages, is_16_bit, .. } = self.registers;
        let [column, page] = self.cursor;
        assert!(is_16_bit, "pixels came before the 16-bit format was set");
        assert!(page <= pages[1], "more pixels came than their window holds");
        let (x, y) = if access & EXCHANGE_AXES == 0 { (column, page) } else { (page, column) };
        assert!(x < WIDTH && y < HEIGHT, "a pixel is off the panel");
        let x = if access & MIRROR_COLUMNS == 0 { x } else { WIDTH - 1 - x };
        let y = if access & MIRROR_ROWS == 0 { y } else { HEIGHT - 1 - y };
        self.memory[y * WIDTH + x] = color;
        self.pixel_bytes += 2;
        self.cursor = if column < columns[1] { [column + 1, page] } else { [columns[0], page + 1] };
    }
}

impl Chip for Ili9341<'_> {
    fn exchange(&mut self, byte: u8) -> u8 {
        if self.data_command.get() {
            self.take(byte)
        } else {
            self.begin(byte)
        }
        0
    }
}
