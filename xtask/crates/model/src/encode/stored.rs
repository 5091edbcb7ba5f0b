//! Lets the cache keep compressed frames and movies.

use gridsprite_runtime::movie_format::{Delta, ValueFormat};

use super::decoder_needs::DecoderNeeds;
use super::frame::{Compressed, Container, EncodedFrame, Form, Parts};
use super::movie::EncodedMovie;
use crate::host::stored::Stored;

const CONTAINERS: [Container; 4] =
    [Container::Separate, Container::Joined, Container::Lvgl, Container::LvglDecoder];

/// Writes an item as its place in a list of all that there are.
fn write_choice<T: PartialEq>(item: T, all: &[T], out: &mut Vec<u8>) -> Option<()> {
    all.iter().position(|other| *other == item)?.write(out)
}

fn read_choice<T: Copy>(all: &[T], bytes: &mut &[u8]) -> Option<T> {
    all.get(usize::read(bytes)?).copied()
}

impl Stored for DecoderNeeds {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        let Self { rle, wide_runs, lz, context_row, context_colors, context_masks } = *self;
        (context_row, vec![rle, wide_runs, lz, context_colors, context_masks]).write(out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let (context_row, flags): (usize, Vec<bool>) = Stored::read(bytes)?;
        let [rle, wide_runs, lz, context_colors, context_masks] = flags.try_into().ok()?;
        Some(Self { rle, wide_runs, lz, context_row, context_colors, context_masks })
    }
}

impl Stored for Parts {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        (self.pixels_start, (self.alpha_start, self.end)).write(out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let (pixels_start, (alpha_start, end)) = Stored::read(bytes)?;
        Some(Self { pixels_start, alpha_start, end })
    }
}

impl Stored for Form {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        match *self {
            Self::Plain => b'P'.write(out),
            Self::Jpeg => b'J'.write(out),
            Self::Movie { format, needs } => (b'M', (format.0, needs)).write(out),
            Self::Streams(Compressed { method, container, plain, needs }) => {
                (b'S', (plain, needs)).write(out)?;
                write_choice(method, &Delta::METHODS, out)?;
                write_choice(container, &CONTAINERS, out)
            }
        }
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(match u8::read(bytes)? {
            b'P' => Self::Plain,
            b'J' => Self::Jpeg,
            b'M' => {
                Self::Movie { format: ValueFormat(u8::read(bytes)?), needs: Stored::read(bytes)? }
            }
            _ => Self::Streams(Compressed {
                plain: Stored::read(bytes)?,
                needs: Stored::read(bytes)?,
                method: read_choice(&Delta::METHODS, bytes)?,
                container: read_choice(&CONTAINERS, bytes)?,
            }),
        })
    }
}

impl Stored for EncodedFrame {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        let Self { size, bytes, parts, form } = self;
        (*size, (*parts, *form)).write(out)?;
        bytes.write(out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let (size, (parts, form)) = Stored::read(bytes)?;
        Some(Self { size, parts, form, bytes: Stored::read(bytes)? })
    }
}

impl Stored for EncodedMovie {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        let Self { bytes, format, needs } = self;
        (format.0, *needs).write(out)?;
        bytes.write(out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let (format, needs) = Stored::read(bytes)?;
        Some(Self { format: ValueFormat(format), needs, bytes: Stored::read(bytes)? })
    }
}
