//! The `c` format: one C99 header, for Adafruit GFX, TFT_eSPI and plain drivers.

mod fonts;
mod helpers;
mod literal;
mod maps;

use askama::Template;

use self::helpers::{Drawing, Helpers, function_stem};
use self::maps::MapsItem;
use super::job::Job;
use super::listing::{Listing, inline};
use super::options;
use super::scope::{Scope, Stem};
use super::target::{POINTER_BYTES, Target};
use crate::config::output::is_on;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::encode::encoding::{BitOrder, ByteOrder, Encoding, PixelFormat, Scan};
use crate::encode::frame::Container;
use crate::encode::group::{Block, EncodedGroup, EncodedSprite, GroupPlan};
use crate::encode::map::EncodedMaps;
use crate::encode::share::Sharing;
use crate::encode::size::{Bytes, MapBytes};
use crate::model::asset::SpriteGroup;
use crate::model::color::Rgb;
use crate::model::compress::Compress;
use crate::model::display::Display;
use crate::model::font::Font;
use crate::output_file::OutputFile;
use crate::runtime::stream::WINDOW;

/// Two pointers and three 16-bit numbers, padded. A compressed frame's method is in the padding.
const FRAME_BYTES: usize = 2 * POINTER_BYTES + 8;

pub(super) struct C;

impl Target for C {
    fn plan<'a>(
        &self,
        job: &Job<'a>,
        group: &'a SpriteGroup,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        Ok(job.plan(group, options::encoding(job.config(), group, job.project.display)?))
    }

    fn font_bytes(&self, job: &Job<'_>, font: &Font) -> Result<Bytes, Diagnostic> {
        fonts::encode(job, font).map(|encoded| encoded.bytes())
    }

    fn sharing(&self, _: &Job<'_>) -> Sharing {
        Sharing::Planes
    }

    fn container(&self, _: &Job<'_>) -> Option<Container> {
        Some(Container::Planes)
    }

    fn sprite_table_bytes(&self, _: &Job<'_>, groups: &[EncodedGroup<'_>]) -> Vec<usize> {
        let sprites = groups.iter().flat_map(EncodedGroup::by_sprite);
        sprites.map(|versions| versions.iter().map(table_bytes).sum()).collect()
    }

    fn map_bytes(&self, _: &Job<'_>, _: &EncodedGroup<'_>, encoded: &EncodedMaps<'_>) -> MapBytes {
        maps::bytes(encoded)
    }

    fn skin_bytes(&self, job: &Job<'_>, encoded: &EncodedGroup<'_>) -> Bytes {
        let inks = job.skins(encoded.group).len() * job.themes.len() * inks_in_a_row(encoded);
        Bytes::of_palettes(inks * color_bytes(job))
    }

    fn theme_bytes(&self, job: &Job<'_>) -> Bytes {
        let roles = job.project.roles.len() * job.themes.len();
        let slots: usize = job.palettes().iter().map(|palette| palette.slots.len()).sum();
        Bytes::of_palettes((roles + slots) * color_bytes(job))
    }

    fn files<'a>(
        &self,
        job: &Job<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        let mut builder = Builder { job, scope: Scope::new(diagnostics), arrays: Vec::new() };
        let header = Header {
            banner: job.banner(),
            stem: job.stem(),
            own: function_stem(job.stem().lower()),
            helpers: Helpers::new(job.config(), &groups),
            placement: if is_on(&job.config().progmem) { " PROGMEM" } else { "" },
            default_theme: job.default_theme(),
            themes: builder.themes(),
            colors: builder.roles_and_palettes(),
            groups: groups.iter().map(|group| builder.group(group)).collect(),
        };
        let fonts = fonts::header(job, &mut builder.scope);
        let identifiers = builder.scope.into_identifiers();
        let mut files: Vec<_> = Vec::from_iter(fonts);
        // A font that is converted on its own has no colours to go with it.
        if files.is_empty() || !job.config().is_standalone {
            files.insert(0, OutputFile::text(format!("{}.h", header.stem.lower()), &header));
        }
        let mut files: Vec<OutputFile> = diagnostics.all(files)?;
        files[0].identifiers = identifiers;
        Some(files)
    }
}

/// A sprite's table follows its arrays, and is aligned for its pointers.
fn table_bytes(version: &EncodedSprite<'_>) -> usize {
    let arrays = Bytes::of_frames(version).total();
    let padding = arrays.next_multiple_of(POINTER_BYTES) - arrays;
    padding + FRAME_BYTES * version.frames.len()
}

/// How many inks a skin's table has for each theme. Pixels that are colours need none.
fn inks_in_a_row(encoded: &EncodedGroup<'_>) -> usize {
    match encoded.encoding.pixel {
        PixelFormat::Index(depth) => encoded.group.values.characters.len().min(depth.values()),
        PixelFormat::Coverage(_) => 1,
        PixelFormat::IndexWithPalette(_)
        | PixelFormat::Color(_)
        | PixelFormat::Bgra
        | PixelFormat::Rgb565Alpha => 0,
    }
}

/// A colour is there in RGB565 and, for any other display, again as that display's own value.
fn color_bytes(job: &Job<'_>) -> usize {
    match job.project.display {
        Display::RGB565 => 2,
        Display::RGB888 => 2 + 4,
        _ => 2 + 1,
    }
}

#[derive(Template)]
#[template(path = "c/assets.h.txt")]
struct Header<'a> {
    banner: String,
    stem: Stem<'a>,
    /// What its functions start with.
    own: String,
    helpers: Helpers,
    placement: &'static str,
    default_theme: usize,
    themes: Vec<String>,
    colors: Vec<Colors>,
    groups: Vec<GroupItem<'a>>,
}

/// A table of colours, with one row or with one for each theme.
struct Colors {
    c_type: &'static str,
    identifier: String,
    columns: usize,
    rows: Vec<String>,
    is_by_theme: bool,
}

struct GroupItem<'a> {
    layout: String,
    constants: Vec<(String, usize)>,
    function_stem: String,
    /// In each plane.
    bpp: u8,
    /// The bits a pixel of what follows its pixels, if anything can.
    mask_bpp: Option<u8>,
    drawing: Drawing,
    is_compressed: bool,
    /// The suffix of its frames' type.
    frame_type: &'static str,
    inks: Vec<Colors>,
    sprites: Vec<SpriteItem<'a>>,
    maps: Option<MapsItem<'a>>,
}

struct SpriteItem<'a> {
    constants: Vec<(String, isize)>,
    arrays: Vec<(String, Array<'a>)>,
    /// A table of frames for each colouring.
    tables: Vec<(String, Vec<String>)>,
}

enum Array<'a> {
    Own(Listing<'a>),
    SameAs(String),
}

struct Builder<'a, 'd> {
    job: &'a Job<'a>,
    scope: Scope<'a, 'd>,
    /// The identifier of the array that holds each block.
    arrays: Vec<String>,
}

impl<'a> Builder<'a, '_> {
    fn themes(&mut self) -> Vec<String> {
        let stem = self.job.stem().word("theme");
        self.job.themes.iter().map(|theme| self.scope.upper(&stem.name(&theme.name), "")).collect()
    }

    fn roles_and_palettes(&mut self) -> Vec<Colors> {
        let job = self.job;
        let mut tables = Vec::new();
        for (index, role) in job.project.roles.iter().enumerate() {
            let by_theme = job.themes.iter().map(|theme| theme.roles[index].shown).collect();
            tables.extend(self.colors(
                &job.stem().word("role").name(&role.name),
                &[by_theme],
                false,
            ));
        }
        for palette in job.palettes() {
            let slots = palette.colors().map(|color| job.project.display.show(color)).collect();
            let stem = job.stem().word("palette").name(&palette.name);
            tables.extend(self.colors(&stem, &[slots], false));
        }
        tables
    }

    /// The table in RGB565 and, for any other display, again in that display's own values.
    fn colors(&mut self, stem: &Stem<'a>, rows: &[Vec<Rgb>], is_by_theme: bool) -> Vec<Colors> {
        let display = self.job.project.display;
        let byte_order = options::byte_order(self.job.config());
        let mut table =
            |c_type: &'static str, suffix: &str, write: &dyn Fn(&Rgb) -> String| Colors {
                c_type,
                identifier: self.scope.lower(stem, suffix),
                columns: rows[0].len(),
                rows: rows.iter().map(|row| inline(row.iter().map(write))).collect(),
                is_by_theme,
            };
        let word =
            |color: &Rgb| u16::from_be_bytes(byte_order.bytes(display.nominal(*color).to_rgb565()));
        let mut tables = vec![table("uint16_t", "", &|color| format!("0x{:04X}", word(color)))];
        if display == Display::RGB888 {
            let number = |color: &Rgb| format!("0x{:06X}", display.code(*color));
            tables.push(table("uint32_t", display.name, &number));
        } else if display != Display::RGB565 {
            let level = |color: &Rgb| format!("0x{:02X}", display.code(*color));
            tables.push(table("uint8_t", display.name, &level));
        }
        tables
    }

    fn group(&mut self, encoded: &'a EncodedGroup<'a>) -> GroupItem<'a> {
        let EncodedGroup { group, encoding, .. } = *encoded;
        let stem = self.job.group_stem(group);
        let mut constants = vec![(self.scope.upper(&stem, "bpp"), encoding.bits().into())];
        let mut inks: Vec<Colors> = Vec::new();
        let is_compressed = encoded.compress != Compress::None;
        if let Some(alpha) = encoding.soft_plane() {
            constants.push((self.scope.upper(&stem, "alpha_bpp"), alpha.bits().into()));
        }
        if let PixelFormat::Index(_) = encoding.pixel {
            constants
                .push((self.scope.upper(&stem, "transparent"), group.values.transparent.into()));
        }
        if !encoding.holds_colors() {
            for &skin in self.job.skins(group) {
                let rows = self.job.themes.iter().map(|theme| {
                    let row =
                        theme.shown_inks(group, skin).into_iter().take(inks_in_a_row(encoded));
                    row.map(Option::unwrap_or_default).collect()
                });
                let stem = stem.skin(&group.skins()[skin].name).word("inks");
                inks.extend(self.colors(&stem, &rows.collect::<Vec<Vec<Rgb>>>(), true));
            }
        }
        GroupItem {
            layout: describe(encoding),
            constants,
            function_stem: function_stem(stem.lower()),
            bpp: encoding.plane_bits(),
            mask_bpp: (encoding.holds_colors() || encoding.soft_plane().is_some())
                .then_some(encoding.alpha.bits()),
            drawing: Drawing::of(encoded),
            is_compressed,
            frame_type: match (is_compressed, encoding.is_words()) {
                (true, _) => "compressed",
                (false, true) => "frame16",
                (false, false) => "frame8",
            },
            inks,
            sprites: encoded.by_sprite().map(|versions| self.sprite(encoded, versions)).collect(),
            maps: encoded
                .maps
                .as_ref()
                .map(|maps| MapsItem::new(self.job, encoded, maps, &mut self.scope)),
        }
    }

    fn sprite(
        &mut self,
        encoded: &EncodedGroup<'a>,
        versions: &'a [EncodedSprite<'a>],
    ) -> SpriteItem<'a> {
        let sprite = versions[0].sprite;
        let stem = self.job.sprite_stem(encoded.group, sprite);
        let size = sprite.frames[0].size();
        let mut figures: Vec<(&str, isize)> = vec![
            ("width", size.width as isize),
            ("height", size.height as isize),
            ("frames", sprite.frames.len() as isize),
        ];
        if let Some(pivot) = sprite.frames[0].pivot {
            figures.extend([("pivot_x", pivot.x.into()), ("pivot_y", pivot.y.into())]);
        }
        let constants =
            figures.into_iter().map(|(suffix, value)| (self.scope.upper(&stem, suffix), value));
        let mut item =
            SpriteItem { constants: constants.collect(), arrays: Vec::new(), tables: Vec::new() };
        for version in versions {
            self.add_version(
                &mut item,
                &stem.coloring(&version.recipe.coloring),
                version,
                encoded.compress,
            );
        }
        item
    }

    fn add_version(
        &mut self,
        item: &mut SpriteItem<'a>,
        stem: &Stem<'a>,
        version: &'a EncodedSprite<'a>,
        compress: Compress,
    ) {
        let encoding = version.recipe.encoding;
        let mut rows: Vec<String> = Vec::new();
        for (index, frame) in version.frames.iter().enumerate() {
            let stem = stem.frame(index, version.frames.len());
            let mut add = |suffix: &str, block: Block, listing: Listing<'a>| -> String {
                let identifier = self.scope.lower(&stem, suffix);
                item.arrays.push((identifier.clone(), self.array(&identifier, block, listing)));
                identifier
            };
            let data = &frame.data;
            let size = data.size;
            // A stream has other names, so that a program which hands one to a driver fails to compile.
            let is_stream = compress != Compress::None;
            let pixels = if is_stream {
                add("stream", frame.block, Listing::pixels(data, encoding))
            } else if encoding.is_words() {
                add(
                    "pixels",
                    frame.block,
                    Listing::words(data.pixels(), encoding.stride(size.width)),
                )
            } else {
                add("pixels", frame.block, Listing::pixels(data, encoding))
            };
            let mask = if data.has_alpha() {
                // Alpha has a name of its own too, since a driver would take it for a mask.
                let kind = if encoding.soft_plane().is_some() { "alpha" } else { "mask" };
                let suffix = if is_stream { format!("stream_{kind}") } else { kind.to_owned() };
                add(&suffix, frame.alpha_block, Listing::alpha(data, encoding))
            } else {
                "NULL".to_owned()
            };
            if encoding.planes() > 1 && !is_stream {
                let planes = usize::from(encoding.planes());
                for plane in 0..planes {
                    let start = format!("({pixels} + {})", plane * data.pixels().len() / planes);
                    let name = self.scope.lower(&stem, &format!("plane_{plane}"));
                    item.arrays.push((name, Array::SameAs(start)));
                }
            }
            let mut row =
                format!("{pixels}, {mask}, {}, {}, {}", size.width, size.height, frame.ms);
            if is_stream {
                row += &format!(", {}", helpers::number(data.compression()));
            }
            rows.push(row);
        }
        item.tables.push((self.scope.lower(stem, "frames"), rows));
    }

    fn array(&mut self, identifier: &str, block: Block, listing: Listing<'a>) -> Array<'a> {
        if block.is_repeat {
            return Array::SameAs(self.arrays[block.number].clone());
        }
        self.arrays.push(identifier.to_owned());
        Array::Own(listing)
    }
}

/// For whoever reads the header to find out why a picture is garbled.
fn describe(encoding: Encoding) -> String {
    let meaning = match encoding.pixel {
        PixelFormat::Color(display) if display.planes() > 1 => {
            &format!("{}, in {} planes of one bit", display.name, display.planes())
        }
        PixelFormat::Color(display) => display.name,
        PixelFormat::Index(_) | PixelFormat::IndexWithPalette(_) => "an index into the inks",
        PixelFormat::Coverage(_) => "the alpha of the one ink",
        PixelFormat::Bgra | PixelFormat::Rgb565Alpha => unreachable!("only LVGL has these"),
    };
    let order = match encoding.scan {
        Scan::Pages => "in pages of 8 rows, with the top pixel in bit 0",
        Scan::Rows(BitOrder::Msb) => "in padded rows, with the left pixel in the high bits",
        Scan::Rows(BitOrder::Lsb) => "in padded rows, with the left pixel in the low bits",
        Scan::Words => "in a word for each row, with the right pixel in bit 0",
    };
    let swap = match encoding.byte_order {
        ByteOrder::Big => "",
        ByteOrder::Little => " RGB565 has its bytes swapped.",
    };
    format!("A pixel is {meaning}. Bits are {order}.{swap}")
}
