//! Sorts the bytes of a WebAssembly module into streams, so that it compresses better.
//!
//! Code alternates between opcodes and several kinds of operand. Two functions often have the same
//! opcodes but other locals or offsets, which cuts a compressor's matches short. With a stream for
//! each kind, the matches are long. This is known as split-stream compression.
//!
//! `split` and `join` share one parser, which chooses each byte's stream from the bytes before it.
//! So any input comes back exactly, and an instruction that the parser does not know costs only size.
//!
//! The result is each stream in turn, after its length as a little-endian `u64`.

/// A kind of byte.
#[derive(Clone, Copy)]
enum Stream {
    /// Opcodes, and the operands that are too rare or too regular to gain from a stream of their own.
    Opcodes,
    Labels,
    Callees,
    LocalsRead,
    LocalsWritten,
    Offsets,
    Constants,
    /// Everything but the instructions.
    Rest,
}

const STREAMS: usize = Stream::Rest as usize + 1;

/// The magic number and the version.
const PREAMBLE_BYTES: usize = 8;
const CODE_SECTION: u8 = 10;

/// Sorts a module's bytes into streams.
pub fn split(module: &[u8]) -> Vec<u8> {
    let mut streams: [Vec<u8>; STREAMS] = Default::default();
    let mut bytes = module.iter().copied();
    parse(|stream| {
        let byte = bytes.next()?;
        streams[stream as usize].push(byte);
        Some(byte)
    });

    let mut result = Vec::new();
    for stream in streams {
        result.extend((stream.len() as u64).to_le_bytes());
        result.extend(stream);
    }
    result
}

/// Restores the module that `split` was given. Returns `None` if the streams do not fit together.
pub fn join(mut split: &[u8]) -> Option<Vec<u8>> {
    let mut module = Vec::with_capacity(split.len());
    let mut streams: [&[u8]; STREAMS] = Default::default();
    for stream in &mut streams {
        let (length, rest) = split.split_first_chunk()?;
        (*stream, split) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    }

    parse(|stream| {
        let byte = *streams[stream as usize].split_off_first()?;
        module.push(byte);
        Some(byte)
    });
    let is_used_up = split.is_empty() && streams.iter().all(|stream| stream.is_empty());
    is_used_up.then_some(module)
}

/// Asks `next` for each byte of a module, naming that byte's stream, until it returns `None`.
fn parse(next: impl FnMut(Stream) -> Option<u8>) {
    let mut parser = Parser { next, position: 0 };
    parser.bytes(Stream::Rest, PREAMBLE_BYTES);
    while parser.section().is_some() {}
}

/// Follows the binary format of WebAssembly. Each method returns `None` at the end of the input.
struct Parser<F> {
    next: F,
    position: usize,
}

impl<F: FnMut(Stream) -> Option<u8>> Parser<F> {
    fn section(&mut self) -> Option<()> {
        let id = self.byte(Stream::Rest)?;
        let size = self.number(Stream::Rest)?;
        if id != CODE_SECTION {
            return self.bytes(Stream::Rest, size);
        }
        let functions = self.number(Stream::Rest)?;
        (0..functions).try_for_each(|_| self.function())
    }

    fn function(&mut self) -> Option<()> {
        let size = self.number(Stream::Rest)?;
        let start = self.position;
        // Each run of locals is a count and a type.
        for _ in 0..self.number(Stream::Rest)? {
            self.numbers(Stream::Rest, 2)?;
        }
        while self.position - start < size {
            self.instruction()?;
        }
        Some(())
    }

    fn instruction(&mut self) -> Option<()> {
        match self.byte(Stream::Opcodes)? {
            // block, loop, if; global.get, global.set; memory.size, memory.grow; i64.const
            0x02..=0x04 | 0x23 | 0x24 | 0x3f | 0x40 | 0x42 => self.numbers(Stream::Opcodes, 1),
            // br, br_if
            0x0c | 0x0d => self.numbers(Stream::Labels, 1),
            // br_table, whose labels are followed by a default one
            0x0e => {
                let labels = self.number(Stream::Labels)?;
                self.numbers(Stream::Labels, labels.saturating_add(1))
            }
            // call
            0x10 => self.numbers(Stream::Callees, 1),
            // call_indirect
            0x11 => self.numbers(Stream::Opcodes, 2),
            // local.get
            0x20 => self.numbers(Stream::LocalsRead, 1),
            // local.set, local.tee
            0x21 | 0x22 => self.numbers(Stream::LocalsWritten, 1),
            // Loads and stores. The alignment comes first, and nearly always follows from the opcode.
            0x28..=0x3e => {
                self.numbers(Stream::Opcodes, 1)?;
                self.numbers(Stream::Offsets, 1)
            }
            // i32.const
            0x41 => self.numbers(Stream::Constants, 1),
            // f32.const
            0x43 => self.bytes(Stream::Opcodes, 4),
            // f64.const
            0x44 => self.bytes(Stream::Opcodes, 8),
            // The prefix of a second opcode
            0xfc => match self.number(Stream::Opcodes)? {
                // memory.copy
                10 => self.numbers(Stream::Opcodes, 2),
                // memory.fill
                11 => self.numbers(Stream::Opcodes, 1),
                _ => Some(()),
            },
            _ => Some(()),
        }
    }

    fn numbers(&mut self, stream: Stream, count: usize) -> Option<()> {
        (0..count).try_for_each(|_| self.number(stream).map(drop))
    }

    /// Reads a LEB128 number. It keeps the low 32 bits, so that every machine parses alike.
    fn number(&mut self, stream: Stream) -> Option<usize> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.byte(stream)?;
            if shift < u32::BITS {
                number |= u32::from(byte & 0x7f) << shift;
                shift += 7;
            }
            if byte < 0x80 {
                return Some(number as usize);
            }
        }
    }

    fn bytes(&mut self, stream: Stream, count: usize) -> Option<()> {
        (0..count).try_for_each(|_| self.byte(stream).map(drop))
    }

    fn byte(&mut self, stream: Stream) -> Option<u8> {
        self.position += 1;
        (self.next)(stream)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A module with a code section of one function, and then a data section.
    #[rustfmt::skip]
    const MODULE: &[u8] = &[
        0, b'a', b's', b'm', 1, 0, 0, 0,
        10, 29, 1, 27, 1, 2, 0x7f,
        0x20, 0,                      // local.get 0
        0x28, 2, 0x90, 1,             // i32.load offset=144
        0x41, 0x7b,                   // i32.const -5
        0x43, 0x20, 0x10, 0x41, 0xc1, // f32.const, with bytes that look like opcodes
        0x10, 7,                      // call 7
        0x22, 1,                      // local.tee 1
        0x0e, 1, 0, 0,                // br_table 0 0
        0x0c, 0,                      // br 0
        0x0b,                         // end
        11, 4, 1, 1, 1, 0x20,
    ];

    #[test]
    fn each_kind_of_operand_has_a_stream() {
        let streams: [&[u8]; STREAMS] = [
            &[0x20, 0x28, 2, 0x41, 0x43, 0x20, 0x10, 0x41, 0xc1, 0x10, 0x22, 0x0e, 0x0c, 0x0b],
            &[1, 0, 0, 0],
            &[7],
            &[0],
            &[1],
            &[0x90, 1],
            &[0x7b],
            &[&MODULE[..15], &[11, 4, 1, 1, 1, 0x20]].concat(),
        ];
        let expected = streams.map(|it| [&(it.len() as u64).to_le_bytes(), it].concat());
        assert_eq!(split(MODULE), expected.concat());
    }

    #[test]
    fn a_module_comes_back_exactly_even_if_it_is_cut_or_invalid() {
        for at in 0..MODULE.len() {
            let cut = &MODULE[..at];
            assert_eq!(join(&split(cut)).as_deref(), Some(cut));
            for byte in 0..=u8::MAX {
                // Six of them make a number of more than 32 bits.
                for count in [1, 6] {
                    let changed = [cut, &[byte; 6][..count], &MODULE[at + 1..]].concat();
                    assert_eq!(join(&split(&changed)), Some(changed));
                }
            }
        }
    }

    #[test]
    fn streams_that_do_not_fit_together_are_refused() {
        let whole = split(MODULE);
        for length in 0..whole.len() {
            assert_eq!(join(&whole[..length]), None);
        }
        assert_eq!(join(&[&whole[..], &[0]].concat()), None);

        // With a `nop` in place of the first opcode, nothing asks for its operand.
        let mut changed = whole;
        changed[size_of::<u64>()] = 0x01;
        assert_eq!(join(&changed), None);
    }
}
