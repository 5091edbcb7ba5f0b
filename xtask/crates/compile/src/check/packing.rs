//! Checks that packing loses nothing. Every encoded frame and map is decoded again and compared
//! with its source, and every pinned RGB565 value is compared with its colour.

use std::collections::HashSet;
use std::ptr;

use gridsprite_model::color::Rgb;
use gridsprite_model::depth::Depth;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::encode::decoder::FrameDecoder;
use gridsprite_model::encode::encoding::PixelFormat;
use gridsprite_model::encode::frame::{EncodedFrame, Form};
use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite, SpriteMovie};
use gridsprite_model::encode::map::{EncodedMaps, words};
use gridsprite_model::encode::movie::{self, Footage};
use gridsprite_model::encode::recipe::Recipe;
use gridsprite_model::encode::{compress, lvgl_picture};
use gridsprite_model::host::{Entry, Host};
use gridsprite_model::limits::{OutOfMemory, out_of_memory};
use gridsprite_model::name::Name;
use gridsprite_model::palette::SlotEntry;
use gridsprite_model::pixmap::{Pixmap, Position};
use gridsprite_model::sprite::Pixels;

use super::input::CheckInput;
use crate::resolve::project::Project;

const REPORT_IT: &str = "this is a fault in gridsprite; please report it with this file";

pub(super) fn check(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    for palette in input.project.palettes_of(input.themes) {
        diagnostics.all(palette.slots.iter().map(pin));
    }
    for encoded in input.encoded {
        check_frames(encoded, &input.project.host, diagnostics);
        diagnostics.ok(check_subpalettes(encoded, input.project));
    }
    diagnostics
        .all(input.encoded.iter().filter_map(|group| group.maps.as_deref()).map(cells_round_trip));
}

fn cells_round_trip(encoded: &EncodedMaps<'_>) -> Result<(), Diagnostic> {
    for (map, grids) in encoded.iter() {
        for (plane, grid) in map.planes.iter().zip(grids) {
            let held = encoded.view(grid);
            let mut cells = words(plane)
                .into_iter()
                .enumerate()
                .map(|(index, word)| (grid.size.position_of(index), word));
            if let Some((at, _)) = cells.find(|(at, word)| held.word(at.x, at.y) != *word) {
                let name = &map.info.name;
                let message = format!(
                    "layer `{}` of `{name}` does not unpack to its source at {at}",
                    plane.layer
                );
                return Err(Diagnostic::error(Code::Packing, &name.span, message).help(REPORT_IT));
            }
        }
    }
    Ok(())
}

/// Checks that tiles in sub-palettes show the group's own pixels, under every skin and theme.
/// [`check_frames`] checks that the stored bytes unpack to those tiles' slots.
fn check_subpalettes(encoded: &EncodedGroup<'_>, project: &Project) -> Result<(), Diagnostic> {
    let Some(packed) = encoded.packed else { return Ok(()) };
    let group = encoded.group;
    let tiles = &group.sprites[0];
    let nominal = |ink: Option<Rgb>| Some(project.display.nominal(ink?));
    let mut checked: HashSet<Vec<Option<Rgb>>> = HashSet::new();
    for theme in &project.themes {
        for skin in 0..group.skins().len() {
            let inks = Vec::from_iter(theme.shown_inks(group, skin).into_iter().map(nominal));
            if !checked.insert(inks.clone()) {
                continue;
            }
            let table = encoded.ink_table(inks.clone());
            for (index, stored) in encoded.frames().enumerate() {
                let subpalette = &table[encoded.first_ink(stored)..][..packed.depth.values()];
                let (source, slots) = (&tiles.frames[index], &packed.sprite.frames[index]);
                let drawn = as_drawn(subpalette, packed.is_zero_clear);
                if let Some(at) = first_wrong_slot(&source.pixels, &inks, &slots.pixels, &drawn) {
                    let name = &tiles.name;
                    let message = format!(
                        "frame {index} of `{name}` has another colour in its sub-palette at {at}"
                    );
                    let error = Diagnostic::error(Code::Packing, &name.span, message);
                    return Err(error.help(REPORT_IT));
                }
            }
        }
    }
    Ok(())
}

/// Returns what a runtime draws for each slot. It skips only slot 0, and an unused slot is black.
fn as_drawn(subpalette: &[Option<Rgb>], is_zero_clear: bool) -> Vec<Option<Rgb>> {
    let mut drawn = Vec::from_iter(subpalette.iter().map(|ink| Some(ink.unwrap_or_default())));
    if is_zero_clear {
        drawn[0] = None;
    }
    drawn
}

fn first_wrong_slot(
    source: &Pixels,
    inks: &[Option<Rgb>],
    slots: &Pixels,
    subpalette: &[Option<Rgb>],
) -> Option<Position> {
    let size = source.size();
    let is_wrong = |&index: &usize| source.rgba(index, inks) != slots.rgba(index, subpalette);
    (0..size.area()).find(is_wrong).map(|index| size.position_of(index))
}

/// Checks that a slot's colour packs to the RGB565 value that it is pinned to, if any.
fn pin(SlotEntry { color, pin, .. }: &SlotEntry) -> Result<(), Diagnostic> {
    let packed = color.to_rgb565();
    let Some(pin) = pin.as_ref().filter(|pin| pin.value != packed) else { return Ok(()) };
    let [r, g, b] = color.0.map(u16::from);
    let cause = if pin.swap_bytes() == packed {
        "the pinned value has its bytes swapped"
    } else if pin.value == (r >> 3) << 11 | (g >> 2) << 5 | b >> 3 {
        "the pinned value was truncated, and gridsprite rounds"
    } else {
        "the colour or the pin has changed"
    };
    let message = format!("{color} packs to 0x{packed:04X}, but is pinned to 0x{:04X}", pin.value);
    let meant = Rgb::from_rgb565(pin.value);
    Err(Diagnostic::error(Code::Packing, &pin.span, message)
        .help(format!("{cause}; pin 0x{packed:04X}, or use the colour {meant}")))
}

/// A frame or a movie as an output stores it.
enum Packed<'a> {
    /// A frame, with its number in its sprite.
    Frame(usize, &'a EncodedFrame),
    Movie(&'a [u8]),
}

/// The number of a frame that does not unpack to its source, and where it first differs.
type Fault = (usize, String);

/// Unpacks all of a group's frames or movies, and reports the first fault of each sprite.
fn check_frames(encoded: &EncodedGroup<'_>, host: &Host, diagnostics: &mut Diagnostics) {
    let group = encoded.group;
    let mut jobs: Vec<(&Name, Packed<'_>, Footage<'_>)> = Vec::new();
    for EncodedSprite { sprite, recipe, frames } in &encoded.sprites {
        for (index, (source, stored)) in sprite.frames.iter().zip(frames).enumerate() {
            if !(sprite.repeats_at(index) && stored.data.bytes == frames[index - 1].data.bytes) {
                let footage = encoded.footage(&source.pixels, recipe);
                jobs.push((&sprite.name, Packed::Frame(index, &stored.data), footage));
            }
        }
    }
    for SpriteMovie { sprite, recipe, movie } in &encoded.movies {
        let footage = Footage::of_sprite(group, sprite, recipe);
        jobs.push((&sprite.name, Packed::Movie(&movie.bytes), footage));
    }

    let faults = host.map(&jobs, |job| job.2.area(), |job| packed_fault(&job.1, &job.2, host));
    let mut reported: Option<&Name> = None;
    for (&(name, ..), fault) in jobs.iter().zip(faults) {
        let error = match fault {
            _ if reported.is_some_and(|last| ptr::eq(last, name)) => continue,
            Ok(None) => continue,
            Ok(Some((frame, place))) => {
                let message =
                    format!("frame {frame} of `{name}` does not unpack to its source {place}");
                Diagnostic::error(Code::Packing, &name.span, message).help(REPORT_IT)
            }
            Err(OutOfMemory) => out_of_memory(&name.span),
        };
        diagnostics.push(error);
        reported = Some(name);
    }
}

/// Unpacks a frame or a movie. Decompressing is slow, so the cache remembers which bytes were right.
fn packed_fault(
    packed: &Packed<'_>,
    footage: &Footage<'_>,
    host: &Host,
) -> Result<Option<Fault>, OutOfMemory> {
    let was_right = match *packed {
        Packed::Frame(_, frame) if frame.is_plain() => Entry::default(),
        Packed::Frame(_, frame) => {
            let method = frame.method_name();
            host.entry(
                footage.area(),
                ("frame unpacks", footage, &frame.bytes, frame.alpha(), method),
            )
        }
        Packed::Movie(bytes) => host.entry(footage.area(), ("movie unpacks", footage, bytes)),
    };
    if was_right.get() == Some(true) {
        return Ok(None);
    }
    let at = |position: Position| format!("at {position}");
    let fault = match *packed {
        Packed::Movie(bytes) => {
            movie::first_wrong_pixel(bytes, footage)?.map(|it| (it.0, at(it.1)))
        }
        Packed::Frame(index, frame) => match frame.form {
            Form::Plain | Form::Streams(_) => {
                first_fault(footage.frames[0].0, frame, footage.recipe)
            }
            Form::Movie { .. } => lvgl_picture::first_wrong_pixel(frame, footage)?.map(at),
            // The source's pixels are those that the file decodes to.
            Form::Jpeg => return Ok(None),
        }
        .map(|place| (index, place)),
    };
    if fault.is_none() {
        was_right.put(&true);
    }
    Ok(fault)
}

/// Decodes a frame and describes where it first differs from its source.
fn first_fault(source: &Pixels, stored: &EncodedFrame, recipe: &Recipe<'_>) -> Option<String> {
    if stored.size != source.size().scaled(recipe.scale) {
        return Some("in its size".to_owned());
    }
    let expanded = match stored.form {
        Form::Streams(how) => Some(compress::expand(stored, how, recipe.encoding)),
        _ => None,
    };
    let stored = expanded.as_ref().unwrap_or(stored);
    let mut decoder = FrameDecoder::new(stored, recipe.encoding);
    if decoder.palette().zip(&recipe.coloring.inks).any(|(held, ink)| held != *ink) {
        return Some("in its palette".to_owned());
    }
    let wrong_pixel = match recipe.encoding.pixel {
        PixelFormat::Color(display) => first_wrong_color(source, &mut decoder, &display, recipe),
        PixelFormat::Bgra => first_wrong_color(source, &mut decoder, &Display::RGB888, recipe),
        PixelFormat::Rgb565Alpha => {
            first_wrong_color(source, &mut decoder, &Display::RGB565, recipe)
        }
        PixelFormat::Index(depth) | PixelFormat::IndexWithPalette(depth) => {
            first_wrong_index(source.values()?, &mut decoder, depth, recipe)
        }
        PixelFormat::Coverage(_) => None,
    };
    let position = wrong_pixel.or_else(|| match source {
        Pixels::SoftInks { alpha, .. } | Pixels::Coverage(alpha) => {
            first_wrong_alpha(alpha, &mut decoder)
        }
        Pixels::Inks(_) | Pixels::Direct(_) => None,
    });
    position.map(|position| format!("at {position}"))
}

fn first_wrong_color(
    source: &Pixels,
    decoder: &mut FrameDecoder<'_>,
    display: &Display,
    recipe: &Recipe<'_>,
) -> Option<Position> {
    let size = source.size();
    let mut alpha: Vec<u8> = Vec::new();
    for y in 0..size.height {
        decoder.alpha(y).clone_into(&mut alpha);
        for (x, &code) in decoder.codes(y).iter().enumerate() {
            let color = source.rgba(y * size.width + x, &recipe.coloring.inks);
            let has_color =
                Rgb::if_drawn(color).is_none_or(|color| code == recipe.code(color, display));
            let alpha = if recipe.key == Some(code) { 0 } else { alpha[x] };
            if !has_color || alpha != color[3] {
                return Some(Position { x, y });
            }
        }
    }
    None
}

fn first_wrong_alpha(source: &Pixmap<u8>, decoder: &mut FrameDecoder<'_>) -> Option<Position> {
    source.rows().enumerate().find_map(|(y, row)| {
        let x = decoder.alpha(y).iter().zip(row).position(|(held, alpha)| held != alpha)?;
        Some(Position { x, y })
    })
}

fn first_wrong_index(
    source: &Pixmap<u8>,
    decoder: &mut FrameDecoder<'_>,
    depth: Depth,
    recipe: &Recipe<'_>,
) -> Option<Position> {
    let scale = recipe.scale;
    let stored_as =
        |value: u8| recipe.renumbering.as_ref().map_or(value, |table| table[usize::from(value)]);
    let is_verbatim = scale == 1 && recipe.renumbering.is_none();
    for (y, row) in source.rows().enumerate() {
        for copy in 0..scale {
            let held: &[u8] = decoder.indices(y * scale + copy, depth);
            // Comparing whole rows is many times quicker, and is all that most outputs need.
            if is_verbatim && held == row {
                continue;
            }
            if let Some(x) = (0..held.len()).find(|&x| held[x] != stored_as(row[x / scale])) {
                return Some(Position { x: x / scale, y });
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use gridsprite_model::depth::ColorDepth;
    use gridsprite_model::encode::encoding::{BitOrder, ByteOrder, Encoding, Scan};
    use gridsprite_model::encode::recipe::Coloring;
    use gridsprite_model::pixmap::Size;

    use super::*;

    /// Lists every kind of recipe that an output asks for. In an 8 x 8 frame, no byte is all
    /// padding.
    fn recipes() -> Vec<Recipe<'static>> {
        let plain = Encoding::plain(ColorDepth::Indexed(Depth::One));
        let color = Encoding::plain(ColorDepth::Direct);
        let encodings = [
            plain,
            Encoding { scan: Scan::Pages, ..plain },
            Encoding {
                scan: Scan::Rows(BitOrder::Lsb),
                pixel: PixelFormat::Index(Depth::Four),
                ..plain
            },
            Encoding { pixel: PixelFormat::IndexWithPalette(Depth::One), ..plain },
            Encoding { pixel: PixelFormat::Color(Display::GRAY2), ..plain },
            color,
            Encoding { byte_order: ByteOrder::Little, alpha: Depth::Eight, ..color },
            Encoding::plain(ColorDepth::True),
            Encoding { pixel: PixelFormat::Bgra, byte_order: ByteOrder::Little, ..plain },
            Encoding { pixel: PixelFormat::Rgb565Alpha, ..plain },
            Encoding { pixel: PixelFormat::Color(Display::named("bwr").unwrap()), ..plain },
        ];
        let inks = vec![Some(Rgb([200, 30, 90])), Some(Rgb([10, 250, 130]))];
        let coloring = Coloring { inks, ..Coloring::default() };
        let recipe = |encoding| Recipe {
            coloring: coloring.clone(),
            ..Recipe::new(encoding, Display::RGB565)
        };
        let mut recipes = Vec::from(encodings.map(recipe));
        let swap = Box::new(std::array::from_fn(|value| u8::from(value == 0)));
        recipes.push(Recipe { scale: 2, ..recipe(Encoding { scan: Scan::Words, ..plain }) });
        recipes.push(Recipe { renumbering: Some(swap), ..recipe(plain) });
        recipes
    }

    fn source() -> Pixels {
        let values = (0..64).map(|index| u8::from(index % 3 == 0)).collect();
        Pixels::Inks(Pixmap::new(Size { width: 8, height: 8 }, values))
    }

    #[test]
    fn a_change_to_any_byte_of_any_encoding_is_found() {
        for recipe in recipes() {
            let mut stored = EncodedFrame::new(&source(), &recipe).unwrap();
            assert_eq!(first_fault(&source(), &stored, &recipe), None);
            for at in 0..stored.bytes.len() {
                stored.bytes[at] ^= 0xFF;
                assert!(
                    first_fault(&source(), &stored, &recipe).is_some(),
                    "{:?} {at}",
                    recipe.encoding
                );
                stored.bytes[at] ^= 0xFF;
            }
        }
    }

    #[test]
    fn a_change_to_any_byte_of_alpha_is_found() {
        let values = source().values().unwrap().clone();
        let alpha = values.map(|value| 85 + 170 * value).unwrap();
        let soft = Pixels::SoftInks { values, alpha: alpha.clone() };
        for (source, pixel) in [
            (soft, PixelFormat::Index(Depth::One)),
            (Pixels::Coverage(alpha), PixelFormat::Coverage(Depth::Two)),
        ] {
            let mut recipe = recipes().swap_remove(0);
            recipe.encoding = Encoding { pixel, alpha: Depth::Two, ..recipe.encoding };
            let mut stored = EncodedFrame::new(&source, &recipe).unwrap();
            assert_eq!(first_fault(&source, &stored, &recipe), None);
            for at in 0..stored.bytes.len() {
                stored.bytes[at] ^= 1;
                assert!(first_fault(&source, &stored, &recipe).is_some(), "{pixel:?} {at}");
                stored.bytes[at] ^= 1;
            }
        }
    }

    #[test]
    fn a_slot_with_another_colour_or_transparency_is_located() {
        let tile = |values: [u8; 3]| {
            Pixels::Inks(Pixmap::new(Size { width: 3, height: 1 }, values.to_vec()))
        };
        let (red, blue) = (Some(Rgb([255, 0, 0])), Some(Rgb([0, 0, 255])));
        let wrong_column = |subpalette: [Option<Rgb>; 3], is_zero_clear: bool| {
            let drawn = as_drawn(&subpalette, is_zero_clear);
            first_wrong_slot(&tile([1, 2, 0]), &[None, red, blue], &tile([2, 1, 0]), &drawn)
                .map(|at| at.x)
        };
        assert_eq!(wrong_column([None, blue, red], true), None);
        assert_eq!(wrong_column([None, red, red], true), Some(1));
        assert_eq!(wrong_column([None, blue, red], false), Some(2));
    }

    #[test]
    fn a_wrong_pixel_or_mask_bit_is_located() {
        let indices = &recipes()[0];
        let mut stored = EncodedFrame::new(&source(), indices).unwrap();
        stored.bytes[5] ^= 0b0010_0000;
        assert_eq!(first_fault(&source(), &stored, indices).unwrap(), "at (2, 5)");

        let mut masked = recipes().swap_remove(5);
        masked.coloring.inks[0] = None;
        let mut stored = EncodedFrame::new(&source(), &masked).unwrap();
        stored.bytes[128 + 7] ^= 1;
        assert_eq!(first_fault(&source(), &stored, &masked).unwrap(), "at (7, 7)");
    }
}
