//! Reads fonts from their files, whole and damaged, and compares them with fonts in the program.

use std::cell::{Cell, RefCell};

use embedded_graphics::pixelcolor::Rgb565;
use gridsprite_runtime::external_font::{ExternalFont, OpenFont};
use gridsprite_runtime::font_file::{FontError, ReadAt};

use super::color::random_color_font;
use super::*;

/// A file that, like some flash, can be read only in whole words.
struct Flash<'a>(&'a [u8]);

impl ReadAt for Flash<'_> {
    type Error = &'static str;

    fn read_at(&mut self, offset: u32, buffer: &mut [u8]) -> Result<(), Self::Error> {
        assert!(offset.is_multiple_of(4) && buffer.len().is_multiple_of(4) && buffer.len() <= 64);
        let bytes = self.0.get(offset as usize..).and_then(|rest| rest.get(..buffer.len()));
        buffer.copy_from_slice(bytes.ok_or("past the end")?);
        Ok(())
    }
}

/// Packs a random external font. The rounds cover every depth and coding, with and without colours.
fn random_external(rng: &mut Rng, round: usize) -> (PackedFont, ExternalFont) {
    let make = [random_font, random_color_font][round / 12 % 2];
    let mut font = make(rng, DEPTHS[round % 4]);
    font.external = Some(font.name.span.clone());
    let packed = packed_in_round(&font, round);
    let (length, model) = (packed.data.len() as u32, packed.model().to_vec().leak());
    let external = ExternalFont::modelled(packed.header, length, packed.checksum(), model);
    (packed, external)
}

/// Draws a text in each style, one below the other. Returns the pixels, and the text's measures.
macro_rules! draw_every_style {
    ($font:expr, $text:expr) => {{
        let style = $font.style(Rgb565::YELLOW).underlined();
        let mut pixels = vec![Rgb565::BLUE; 200 * 80];
        let mut buffer = PixelBuffer::new(&mut pixels, 200);
        let (row, top) = (|y: i32| Point::new(3, y), Baseline::Top);
        let Ok(_) = style.draw_string($text, row(0), top, &mut buffer);
        let Ok(_) = style.blended().draw_string($text, row(20), top, &mut buffer.blending());
        let Ok(_) = style.over(Rgb565::RED).scaled(2).draw_string($text, row(40), top, &mut buffer);
        (pixels, style.measure_string($text, Point::zero(), top))
    }};
}

fn drawn(font: &OpenFont<'_, impl ReadAt>, text: &str) -> Vec<Rgb565> {
    draw_every_style!(font, text).0
}

#[test]
fn an_external_font_draws_what_one_in_the_program_does() {
    let mut rng = Rng::with_seed(22);
    for round in 0..64 {
        let (packed, external) = random_external(&mut rng, round);
        let (file, text) = (packed.file(), random_text(&mut rng));
        let inside = runtime::font::Font::new(packed.header, &packed.data);
        let open = external.open(Flash(&file)).unwrap();
        assert!(draw_every_style!(open, &text) == draw_every_style!(inside, &text), "{round}");
        assert!(text.chars().all(|it| open.contains(it) == inside.contains(it)));
        assert_eq!((open.take_error(), open.verify()), (Ok(()), Ok(())));
    }
}

#[test]
fn the_wrong_file_does_not_open() {
    let mut rng = Rng::with_seed(23);
    let (packed, external) = random_external(&mut rng, 0);
    let refusal = |file: &[u8]| external.open(Flash(file)).err();
    let file = packed.file();
    let half = &file[..file.len() / 2];
    assert_eq!(refusal(&random_external(&mut rng, 0).0.file()), Some(FontError::Stale));
    let modelled = random_external(&mut rng, 8).0.file();
    assert_eq!((modelled[3], refusal(&modelled)), (3, Some(FontError::Stale)));
    assert_eq!(refusal(&[0xFF; 4096]), Some(FontError::NotAFont));
    assert_eq!(refusal(&[half, &[0xFF; 4096]].concat()), Some(FontError::Truncated));
    assert_eq!(refusal(half), Some(FontError::Read("past the end")));
}

#[test]
fn a_modelled_glyph_reads_each_block_of_its_stream_once() {
    let (packed, external) = random_external(&mut Rng::with_seed(26), 11);
    let file = packed.file();
    for character in ALPHABET.chars() {
        let offsets: RefCell<Vec<u32>> = RefCell::default();
        let read = |offset: u32, buffer: &mut [u8]| {
            offsets.borrow_mut().push(offset);
            Flash(&file).read_at(offset, buffer)
        };
        let open = external.open(read).unwrap();
        offsets.take();
        Panel::with(&Text::new(&character.to_string(), Point::zero(), open.style(Gray8::WHITE)));
        let mut offsets = offsets.take();
        offsets.retain(|&offset| offset >= 64 + packed.header.pixels);
        assert!(offsets.is_sorted_by(|before, after| before < after), "{offsets:?}");
    }
}

#[test]
fn a_failed_read_reaches_the_caller_and_spoils_nothing_later() {
    for round in [18, 22] {
        recovers_from_each_failed_read(round);
    }
}

fn recovers_from_each_failed_read(round: usize) {
    let (packed, external) = random_external(&mut Rng::with_seed(24), round);
    let file = packed.file();
    let expected = drawn(&external.open(Flash(&file)).unwrap(), ALPHABET);
    for good_reads in 0..40 {
        let reads = Cell::new(0);
        let read = |offset: u32, buffer: &mut [u8]| {
            // Opening takes three reads.
            if reads.replace(reads.get() + 1) == 3 + good_reads {
                buffer.fill(0xAA);
                return Err("no answer");
            }
            Flash(&file).read_at(offset, buffer)
        };
        let open = external.open(read).unwrap();
        drawn(&open, ALPHABET);
        assert_eq!(open.take_error(), Err(FontError::Read("no answer")));
        assert!(drawn(&open, ALPHABET) == expected);
        assert_eq!(open.take_error(), Ok(()));
    }
}

#[test]
fn a_damaged_file_never_panics_and_fails_to_verify() {
    let mut rng = Rng::with_seed(25);
    let mut noticed_while_drawing = 0;
    for round in 0..480 {
        let (packed, external) = random_external(&mut rng, round);
        let mut file = packed.file();
        let data = &mut file[64..64 + packed.data.len()];
        // Half the rounds aim at the tables, where damage does the most harm.
        let start = rng.usize(..[data.len(), packed.header.pixels as usize][round / 24 % 2]);
        let fill = [Some(0), Some(0xFF), None][rng.usize(..3)];
        for byte in data[start..].iter_mut().take(1 << rng.u8(..11)) {
            *byte = fill.unwrap_or_else(|| rng.u8(..));
        }
        let is_changed = data != packed.data;

        let open = external.open(Flash(&file)).unwrap();
        drawn(&open, &random_text(&mut rng));
        if let Err(error) = open.take_error() {
            assert_eq!((error, is_changed), (FontError::Damaged, true));
            noticed_while_drawing += 1;
        }
        assert_eq!(open.verify().err(), is_changed.then_some(FontError::Damaged));
    }
    assert!(noticed_while_drawing > 40, "{noticed_while_drawing}");
}
